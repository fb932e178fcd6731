"""Works out the beads of games that a log left blank, from the beads that were drawn later.

It follows the likeliest versions of the kit. A version fades when a later game draws a bead that
it lacks, or resigns at a box in which it still has beads.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from simulator.arrays import Bools
from simulator.chance import Chance
from simulator.definition.model import Result
from simulator.machine.kit import Kit
from simulator.machine.machine import Box, Machine, Slot
from simulator.machine.rewards import LATER
from simulator.machine.round import Round

MOST_GAPS, LONGEST_FILLED = 60, 1500
_FEWEST_VERSIONS, _SLOTS_AFFORDED = 12, 8000  # a small kit is followed in more versions
_TRIES, _ENOUGH = 3000, 120  # games played to find those that could fill one gap
_SLIP = 0.002  # the chance given to what a version cannot explain
_SURE = 0.95


class Clue(NamedTuple):
    """What a log tells of one game. `drawn` is None for a gap."""

    drawn: tuple[Slot, ...] | None
    result: Result
    finish: int = LATER
    resigned_at: Box | None = None


class Filling(NamedTuple):
    games: dict[int, Clue]  # by each gap's place among the games
    unsure: set[int]  # the indexes of boxes that may hold other colours
    inexact: set[int]  # and of those that may hold other numbers of them


class _Version(NamedTuple):
    weight: float
    kit: Kit
    games: dict[int, Clue]


def _chance(kit: Kit, clue: Clue) -> float:
    """That this kit draws those beads."""
    box_of = kit.machine.box_holding
    chances = [kit.contents[s] / (kit.total(box_of(s)) or 1) or _SLIP for s in clue.drawn or ()]
    return prod(chances) * (_SLIP if clue.resigned_at and kit.total(clue.resigned_at) else 1)


def _after(version: _Version, clue: Clue, prior: float = 1) -> _Version:
    kit, drawn = version.kit.copy(), clue.drawn or ()
    for count, slot in enumerate(drawn):
        kit.open(kit.machine.box_holding(slot), drawn[:count])
    weight = version.weight * prior * _chance(kit, clue)
    kit.learn(drawn, clue.result, clue.finish)
    return _Version(weight, kit, version.games)


def _candidates(kit: Kit, result: Result, chance: Chance) -> dict[Clue, float]:
    """Games of this kit that end so, with the chance of the human's part in each."""
    graph, found = kit.machine.graph, Counter[Clue]()

    def human(game: Round) -> None:
        game.play(chance.choice(graph.edges(game.position)))

    for _ in range(_TRIES):
        game = Round(kit.copy())
        if game.play_out(lambda turn: turn.operate(chance), human) == result:
            found[clue_of(game)] += 1
            if found.total() >= _ENOUGH:
                break
    return {clue: count / _chance(kit, clue) for clue, count in found.items()}


def clue_of(game: Round) -> Clue:
    assert game.result is not None
    last = game.steps[-1]
    box = game.machine.box_at(last.position) if last.edge is None else None
    return Clue(tuple(game.drawn), game.result, game.how_finished, box)


def _best(versions: Sequence[_Version]) -> list[_Version]:
    """Those with the same beads are merged, and the weights add up to 1."""
    merged: dict[tuple[int, ...], _Version] = {}
    for version in sorted(versions, key=lambda version: -version.weight):
        same = merged.setdefault(key := tuple(version.kit.contents), version._replace(weight=0))
        merged[key] = same._replace(weight=same.weight + version.weight)
    most = max(_FEWEST_VERSIONS, _SLOTS_AFFORDED // max(40, len(key)))
    kept = sorted(merged.values(), key=lambda version: -version.weight)[:most]
    total = sum(version.weight for version in kept)
    return [version._replace(weight=version.weight / total) for version in kept]


def fill_gaps(machine: Machine, clues: Sequence[Clue | Mapping[Slot, int]]) -> Filling | None:
    """A mapping is a recount. None if some gap fits no game."""
    versions, chance, place = [_Version(1, Kit(machine), {})], Chance(0), 0
    for clue in clues:
        if not isinstance(clue, Clue):
            for version in versions:
                for slot, beads in clue.items():
                    version.kit.set(slot, beads)
            continue
        if clue.drawn is not None:
            versions = [_after(version, clue) for version in versions]
            total = sum(version.weight for version in versions)
            versions = [version._replace(weight=version.weight / total) for version in versions]
        else:
            # From the fewest beads and from the most, every empty box and every bead can come up.
            beads_of = [version.kit.contents for version in versions]
            candidates: dict[Clue, float] = {}
            for bound in dict.fromkeys(
                tuple(f(beads_of, axis=0).tolist()) for f in (np.min, np.max)
            ):
                candidates |= _candidates(Kit(machine, bound), clue.result, chance)
            if not candidates:
                return None
            versions = _best([
                _after(version._replace(games={**version.games, place: game}), game, prior)
                for version in versions
                for game, prior in candidates.items()
            ])  # fmt: skip
        place += 1
    versions = _best(versions)
    contents = np.array([version.kit.contents for version in versions])
    weights = np.array([version.weight for version in versions])

    def doubtful(differs: Bools) -> set[int]:
        by_box = np.logical_or.reduceat(differs, machine.first_slot[:-1], axis=1)
        return set(np.flatnonzero(weights @ by_box > 1 - _SURE).tolist())

    unsure = doubtful((contents > 0) != (contents[0] > 0))
    return Filling(versions[0].games, unsure, doubtful(contents != contents[0]) - unsure)
