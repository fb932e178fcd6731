"""Finds the turns and flips that leave the rules unchanged. Heaps can be put in any order."""

from dataclasses import dataclass

import numpy as np

from simulator.arrays import Cells, Ints, Keys
from simulator.definition.model import Side
from simulator.game.referee import Referee


@dataclass(frozen=True, eq=False)
class Turning:
    """One way to turn or flip a board: `board[source]` is the turned board."""

    name: str
    source: Ints
    moves: Ints  # what each move becomes


class Symmetry:
    def __init__(self, referee: Referee) -> None:
        self.referee = referee
        self.heaps = bool(referee.rules.heaps)
        self.turnings = () if self.heaps else _turnings(referee)
        radix, size = max(referee.rules.heaps, default=2) + 1, len(referee.start)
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
            takes = len(self.referee.rules.take)
            return np.asarray(heap[which, moves // takes] * takes + moves % takes)
        matches = [(boards[:, turning.source] == onto).all(axis=1) for turning in self.turnings]
        tables = np.array([turning.moves for turning in self.turnings])
        return np.asarray(tables[np.argmax(matches, axis=0)[which], moves])


def _turnings(referee: Referee) -> tuple[Turning, ...]:
    rules = referee.rules
    grid = np.arange(rules.rows * rules.columns).reshape(rules.rows, rules.columns)
    candidates = {
        "as it is": grid,
        "mirrored": grid[:, ::-1],
        "upside down": grid[::-1, ::-1],
        "flipped": grid[::-1],
        "turned right": np.rot90(grid, -1),
        "turned left": np.rot90(grid),
        "reflected": grid.T,
        "reflected back": grid[::-1, ::-1].T,
    }
    found: list[Turning] = []
    for name, turned in candidates.items():
        source = turned.ravel()
        if turned.shape != grid.shape or any((source == seen.source).all() for seen in found):
            continue
        if (moves := _moves_under(referee, np.argsort(source))) is not None:
            found.append(Turning(name, source, moves))
    return tuple(found)


def _moves_under(referee: Referee, goes_to: Ints) -> Ints | None:
    """What each move becomes when squares move so, or None if that changes the rules.

    Lines need no check: every turn or flip of a grid keeps them.
    """
    to = [*goes_to.tolist(), -1]  # so that "no square", -1, stays put
    squares = range(len(goes_to))
    if any(to[referee.below(square)] != referee.below(to[square]) for square in squares):
        return None
    if referee.rules.bite and (referee.bitten[np.ix_(goes_to, goes_to)] != referee.bitten).any():
        return None
    if referee.rules.far_row is not None:
        for side in (0, 1):
            if {to[square] for square in referee.far_row(side)} != set(referee.far_row(side)):
                return None
    index = {(m.kind, m.origin, m.target, m.sides): i for i, m in enumerate(referee.moves)}
    images = [index.get((m.kind, to[m.origin], to[m.target], m.sides)) for m in referee.moves]
    return None if None in images else np.array(images, np.intp)
