"""What stands out in a kit's games."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

import numpy as np

from simulator.definition.model import Result
from simulator.history.record import Record, score_of
from simulator.machine.boxes import Box, Slot
from simulator.machine.kit import Kit

ENOUGH_TO_COMPARE = 6  # games, for the early ones against the late
_SHORTEST_RUN = 5  # games without a defeat, to be worth telling


class TurningPoint(NamedTuple):
    game: int
    kind: str
    slot: Slot | None = None
    last: int = 0  # of a run of games


def early_and_late(record: Record) -> tuple[list[int], list[int]]:
    """Wins, draws and losses in the first third of the games, and in the last.

    A tally tells only its first row and its last.
    """
    games = record.each_game()
    third = max(1, len(games) // 3)
    early, late = games[:third], games[-third:]
    if record.tallied:
        early, late = games[: record.tallied[0]], games[[0, *record.tallied][-2] :]
    return score_of(game.result for game in early), score_of(game.result for game in late)


def first_box(record: Record) -> Box:
    """Of those of the first turn, the one that was opened most."""
    machine = record.machine
    opened = Counter(machine.slot_box[g.draws[0].slot] for g in record.games if g.draws)
    return max(machine.first_boxes, key=lambda box: opened[box.index])


def most_changed_box(record: Record) -> Box:
    """The one whose chances have moved furthest from a new box's, weighted by its use."""
    machine, new = record.machine, Kit(record.machine)
    now = Kit(machine, record.contents())
    moved = np.bincount(machine.slot_box, abs(now.slot_chances() - new.slot_chances()))
    moved[np.bincount(machine.slot_box, now.contents) == 0] = 0  # an empty box shows little
    opened = [machine.slot_box[draw.slot] for game in record.games for draw in game.draws]
    weights = moved * (1 + np.bincount(opened, minlength=len(moved)))
    return machine.boxes[int(weights.argmax())] if weights.any() else first_box(record)


def turning_points(record: Record, unbeatable_since: int | None, box: Box) -> list[TurningPoint]:
    """With the moves that this `box` gave up."""
    results = [] if record.groups or record.tallied else [game.result for game in record.games]
    points = [TurningPoint(unbeatable_since, "unbeatable")] if unbeatable_since else []
    if Result.WIN in results[1:] and results[0] != Result.WIN:
        points.append(TurningPoint(results.index(Result.WIN) + 1, "first-win"))
    stretches = groupby(range(1, len(results) + 1), lambda n: results[n - 1] != Result.LOSS)
    run = max((list(games) for unbeaten, games in stretches if unbeaten), key=len, default=[])
    if len(run) >= _SHORTEST_RUN:
        points.append(TurningPoint(run[0], "run", last=run[-1]))
    gone: dict[Slot, int] = {}
    for number, (game, before) in enumerate(record.walk(), 1):
        gone |= {
            s: number for s, beads in game.changes if s in box.slots and before[s] + beads == 0
        }
    now = record.contents()
    points += [TurningPoint(n, "gone", s) for s, n in gone.items() if record.known and not now[s]]
    return sorted(points, key=lambda point: point.game)
