"""Finds the turns and flips that leave the rules unchanged. Heaps can be put in any order."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, groupby, takewhile

import numpy as np

from simulator.arrays import Cells, Ints, Keys
from simulator.definition.model import Ending, Side
from simulator.game.moves import Effect, Move, Need
from simulator.game.referee import RULINGS, Referee


@dataclass(frozen=True, eq=False)
class Turning:
    """One way to turn or flip a board: `board[source]` is the turned board."""

    source: Ints
    moves: Ints  # what each move becomes; in a table, each edge


def _state(side: Side | Ints, rulings: Ints | int) -> Keys:
    return np.asarray(side + 2 * rulings).astype(np.uint64)


class Symmetry:
    def __init__(self, referee: Referee, turnings: tuple[Turning, ...] = ()) -> None:
        self.referee, self.turnings = referee, turnings
        self.heaps = bool(referee.rules.heaps)
        radix, size = referee.highest + 1, len(referee.start)
        if radix**size < 2**63 // RULINGS:
            weights = np.array([radix**place for place in range(size)], np.uint64)
        else:
            # Too many boards to number, so hash them: a clash among two million is
            # less likely than one in a million.
            weights = np.random.default_rng(0).integers(2**63, size=size, dtype=np.uint64)
        self._weights = weights * np.uint64(2 * RULINGS)

    def keys(self, boards: Cells, side: Side | Ints, rulings: Ints | int = 0) -> Keys:
        """A number for each position."""
        return np.asarray(np.einsum("ij,j->i", boards, self._weights) + _state(side, rulings))

    def distinct_keys(self, boards: Cells, side: Side, rulings: Ints | int = 0) -> Keys:
        """A number for each position that its turned and flipped forms share."""
        if self.heaps:
            return self.keys(np.sort(boards, axis=1), side, rulings)
        weights = np.array([self._weights[np.argsort(t.source)] for t in self.turnings])
        turned = np.einsum("ij,kj->ki", boards.astype(np.uint64), weights)
        return np.asarray(turned.min(axis=0) + _state(side, rulings))

    def carry(self, boards: Cells, onto: Cells, which: Ints, moves: Ints) -> Ints:
        """Each move on `boards[which]`, as it lies on the matching board of `onto`.

        Where a board matches in several ways the first is used. Printed kits rely on the order.
        """
        if self.heaps:
            rank = np.argsort(np.argsort(boards, axis=1, kind="stable"), axis=1)
            heap = np.take_along_axis(np.argsort(onto, axis=1, kind="stable"), rank, axis=1)
            # Each heap has the same moves in the same order. Those for all heaps come last.
            single = sum(len(move.needs) == 1 for move in self.referee.moves)
            takes, own = max(1, single // len(self.referee.start)), moves < single
            carried = heap[which, np.where(own, moves, 0) // takes] * takes + moves % takes
            return np.where(own, carried, moves)
        matches = [(boards[:, turning.source] == onto).all(axis=1) for turning in self.turnings]
        tables = np.array([turning.moves for turning in self.turnings])
        return np.asarray(tables[np.argmax(matches, axis=0)[which], moves])


def _endings(referee: Referee, to: Ints) -> Iterator[set[object]]:
    """What each side's endings go by, once turned. Like ones in a run count together."""
    for side in (0, 1):
        for (ending, *_), alike in groupby(referee.shapes, lambda end: end[:3]):
            sets = (frozenset(map(frozenset, to[referee.shapes[e][side]].tolist())) for e in alike)
            yield {*sets} if ending is Ending.CONNECT else {*chain(*sets)}


def rule_turnings(referee: Referee) -> tuple[Turning, ...]:
    """Those that take each move to a move, and each ending's shapes to themselves."""

    def meaning(move: Move, to: list[int]) -> object:
        def turned(pairs: tuple[Need, ...] | tuple[Effect, ...]) -> object:
            return frozenset((to[square], what) for square, what in pairs)

        contexts = frozenset(map(turned, move.contexts))
        return move.sides, move.kind, turned(move.needs), contexts, turned(move.effects)

    if referee.rules.heaps:
        return ()
    found, same = [], referee.geometry.turnings[0]
    index = {meaning(move, same.tolist()): number for number, move in enumerate(referee.moves)}
    for source in referee.geometry.turnings:
        goes_to = np.argsort(source)
        to = goes_to.tolist()
        images = list(
            takewhile(lambda at: at >= 0, (index.get(meaning(m, to), -1) for m in referee.moves))
        )
        if len(images) == len(referee.moves) and [*_endings(referee, goes_to)] == [
            *_endings(referee, same)
        ]:
            found.append(Turning(source, np.array(images, np.intp)))
    return tuple(found)
