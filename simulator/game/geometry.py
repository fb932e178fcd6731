"""The shape of a board, tabled once. Moves, endings and symmetry only look things up here."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import cos, sin, tau

import numpy as np

from simulator.arrays import Ints
from simulator.definition.model import Direction, Heading, Rules, Side
from simulator.definition.places import open_squares, square_names

Square = int  # counted in reading order from the top left; for heaps, the heap
NOWHERE: Square = -1
DOWN, RIGHT = Direction(-1, 0), Direction(0, 1)  # as the board is drawn
_STEPS = [Direction(up, right) for up, right in product((-1, 0, 1), repeat=2) if up or right]
_RIM = 0.375  # of a square, from a ring's points to the edge of its picture


class Geometry:
    """What every board has."""

    places: list[tuple[float, float]]  # square -> its row and column
    turnings: list[Ints]  # `board[turning]` is the turned board. Printed kits rely on their order

    def __init__(self, rules: Rules) -> None:
        self.squares, self.names = open_squares(rules), square_names(rules)
        self.letters = [name[0] for name in self.names]
        self.links = rules.links
        self.numbers = [*range(1, len(self.names) + 1)]  # as the finder counts the squares
        self.far_rows: list[Ints] = []  # by side
        self.upside_down: Ints = np.arange(len(self.names))

    def runs(
        self, square: Square, headings: Iterable[Heading], side: Side = 0
    ) -> Iterator[list[Square]]:
        """For each way to go, the square and those beyond it in a straight run."""
        raise NotImplementedError

    def beside(self, square: Square) -> list[Square]:
        return [one + other - square for one, other in self.links if square in (one, other)]

    def lines(self, length: int) -> Iterator[list[Square]]:
        for square in self.squares:
            for run in self.runs(square, _STEPS):
                if len(run) >= length and run[0] < run[length - 1]:
                    yield run[:length]


class GridGeometry(Geometry):
    """Squares, or points of a grid that are joined by lines. Heaps are one row."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        rows, columns = max(1, rules.rows), rules.columns
        self.places = list(product(range(rows), range(columns)))
        at = {self.places[square]: square for square in self.squares}
        self._next = {  # direction -> square -> the next one that way
            step: [
                NOWHERE if self.links else at.get((r - step.forward, c + step.right), NOWHERE)
                for r, c in self.places
            ]
            for step in _STEPS
        }
        for one, other in (pair for link in self.links for pair in (link, link[::-1])):
            down, right = np.sign(np.subtract(self.places[other], self.places[one])).tolist()
            self._next[Direction(-down, right)][one] = other
        grid = np.arange(len(self.places)).reshape(rows, columns)
        self.far_rows = [row[np.isin(row, self.squares)] for row in (grid[0], grid[-1])]
        turned = [grid, grid[:, ::-1], grid[::-1, ::-1], grid[::-1], np.rot90(grid, -1)]
        turned += [np.rot90(grid), grid.T, grid[::-1, ::-1].T]
        forms = dict.fromkeys(
            tuple(form.ravel().tolist()) for form in turned if form.shape == grid.shape
        )
        self.turnings = [np.array(form) for form in forms if self._fits(form)]
        self.upside_down = grid[::-1].ravel()

    def _fits(self, to: tuple[Square, ...]) -> bool:
        """Whether the turned board has its blocked squares and its lines in the same places."""
        links = {frozenset((to[one], to[other])) for one, other in self.links}
        same_squares = {to[square] for square in self.squares} == {*self.squares}
        return same_squares and links == set(map(frozenset, self.links))

    def runs(
        self, square: Square, headings: Iterable[Heading], side: Side = 0
    ) -> Iterator[list[Square]]:
        for heading in headings:
            run, onward = [square], self._next[heading.as_drawn(side)]
            while onward[run[-1]] != NOWHERE:
                run.append(onward[run[-1]])
            yield run

    def beside(self, square: Square) -> list[Square]:
        straight = (self._next[step][square] for step in _STEPS if 0 in step)
        return super().beside(square) if self.links else [s for s in straight if s != NOWHERE]


class RingGeometry(Geometry):
    """Its rim's points come first, clockwise from the top, and then any hub."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._rim = rim = rules.ring
        middle, radius = (rules.rows - 1) / 2, rules.rows / 2 - _RIM
        angles = (tau * point / rim for point in range(rim))
        hub = self.squares[rim:]
        self.places = [(middle - radius * cos(a), middle + radius * sin(a)) for a in angles]
        self.places += [(middle, middle) for _ in hub]
        self.numbers = [int(name[1:]) for name in self.names]
        self.turnings = [
            np.array([*((by + way * point) % rim for point in range(rim)), *hub])
            for way in (1, -1)
            for by in range(rim)
        ]

    def runs(
        self, square: Square, headings: Iterable[Heading], side: Side = 0
    ) -> Iterator[list[Square]]:
        """It has no directions, so all the ways to go are given."""
        rim = self._rim
        for other in self.beside(square):
            through_hub = other == rim and rim % 2 == 0
            yield [square, other, *([(square + rim // 2) % rim] if through_hub else [])]


def geometry_of(rules: Rules) -> Geometry:
    return RingGeometry(rules) if rules.ring else GridGeometry(rules)
