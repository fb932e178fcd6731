"""What stands out in a kit's games."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from simulator.definition.model import Result
from simulator.history.record import Record, score_of
from simulator.machine.machine import Box, Slot

_SHORTEST_RUN = 5  # games without a defeat, to be worth telling


class TurningPoint(NamedTuple):
    game: int
    kind: str
    slot: Slot | None = None
    last: int = 0  # of a run of games


def early_and_late(record: Record) -> tuple[list[int], list[int]]:
    """Wins, draws and losses in the first third of the games, and in the last."""
    games = record.each_game()
    third = max(1, len(games) // 3)
    early, late = games[:third], games[-third:]
    return score_of(game.result for game in early), score_of(game.result for game in late)


def first_box(record: Record) -> Box:
    """Of those of the first turn, the one that was opened most."""
    machine = record.machine
    opened = Counter(machine.slot_box[g.draws[0].slot] for g in record.games if g.draws)
    return max(machine.first_boxes, key=lambda box: opened[box.index])


def turning_points(record: Record, unbeatable_since: int | None) -> list[TurningPoint]:
    results = [] if record.groups else [game.result for game in record.games]
    points = [TurningPoint(unbeatable_since, "unbeatable")] if unbeatable_since else []
    if Result.WIN in results[1:] and results[0] != Result.WIN:
        points.append(TurningPoint(results.index(Result.WIN) + 1, "first-win"))
    stretches = groupby(range(1, len(results) + 1), lambda n: results[n - 1] != Result.LOSS)
    run = max((list(games) for unbeaten, games in stretches if unbeaten), key=len, default=[])
    if len(run) >= _SHORTEST_RUN:
        points.append(TurningPoint(run[0], "run", last=run[-1]))
    box, gone = first_box(record), dict[Slot, int]()
    for number, (game, before) in enumerate(record.walk(), 1):
        gone |= {
            s: number for s, beads in game.changes if s in box.slots and before[s] + beads == 0
        }
    now = record.contents()
    points += [TurningPoint(n, "gone", s) for s, n in gone.items() if record.known and not now[s]]
    return sorted(points, key=lambda point: point.game)
