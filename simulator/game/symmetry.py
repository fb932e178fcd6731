"""Finds the turns and flips that leave the rules unchanged. Heaps can be put in any order."""

from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from simulator.arrays import Cells, Ints, Keys
from simulator.definition.model import Side
from simulator.game.moves import O_KING, Effect, Move, Need, O
from simulator.game.referee import Referee


@dataclass(frozen=True, eq=False)
class Turning:
    """One way to turn or flip a board: `board[source]` is the turned board."""

    source: Ints
    moves: Ints  # what each move becomes


class Symmetry:
    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.heaps = bool(referee.rules.heaps)
        self.turnings = () if self.heaps else _turnings(referee)
        highest = max(referee.rules.heaps, default=O_KING if referee.has_kings else O)
        radix, size = highest + 1, len(referee.start)
        if radix**size < 2**63:
            weights = np.array([radix**place for place in range(size)], np.uint64)
        else:
            # Too many boards to number, so hash them: a clash among two million is
            # less likely than one in a million.
            weights = np.random.default_rng(0).integers(2**63, size=size, dtype=np.uint64)
        self._weights = weights * np.uint64(2)

    def keys(self, boards: Cells, side: Side) -> Keys:
        """A number for each position."""
        return np.asarray(np.einsum("ij,j->i", boards, self._weights) + np.uint64(side))

    def distinct_keys(self, boards: Cells, side: Side) -> Keys:
        """A number for each position that its turned and flipped forms share."""
        if self.heaps:
            return self.keys(np.sort(boards, axis=1), side)
        weights = np.array([self._weights[np.argsort(t.source)] for t in self.turnings])
        turned = np.einsum("ij,kj->ki", boards.astype(np.uint64), weights)
        return np.asarray(turned.min(axis=0) + np.uint64(side))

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
            carried = heap[which, moves * own // takes] * takes + moves % takes
            return np.where(own, carried, moves)
        matches = [(boards[:, turning.source] == onto).all(axis=1) for turning in self.turnings]
        tables = np.array([turning.moves for turning in self.turnings])
        return np.asarray(tables[np.argmax(matches, axis=0)[which], moves])


def _turnings(referee: Referee) -> tuple[Turning, ...]:
    """Those that take each move to a move, and each ending's shapes to themselves."""

    def meaning(move: Move, to: list[int]) -> object:
        def turned(pairs: tuple[Need, ...] | tuple[Effect, ...]) -> object:
            return frozenset((to[square], what) for square, what in pairs)

        contexts = frozenset(map(turned, move.contexts))
        return move.sides, move.kind, turned(move.needs), contexts, turned(move.effects)

    def shapes(to: Ints) -> list[set[frozenset[int]]]:
        sides = (each for both in referee.shapes.values() for each in both)
        return [set(map(frozenset, to[each].tolist())) for each in sides]

    found, same = [], referee.geometry.turnings[0]
    index = {meaning(move, same.tolist()): number for number, move in enumerate(referee.moves)}
    for source in referee.geometry.turnings:
        goes_to = np.argsort(source)
        to = goes_to.tolist()
        images = list(
            takewhile(lambda at: at >= 0, (index.get(meaning(m, to), -1) for m in referee.moves))
        )
        if len(images) == len(referee.moves) and shapes(goes_to) == shapes(same):
            found.append(Turning(source, np.array(images, np.intp)))
    return tuple(found)
