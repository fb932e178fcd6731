"""The shape of a board, tabled once. Moves, endings and symmetry only look things up here."""

from collections.abc import Iterator
from itertools import product
from string import ascii_lowercase

import numpy as np

from simulator.arrays import Ints
from simulator.definition.model import BLOCKED, Direction, Rules, Side

Square = int  # counted in reading order from the top left; for heaps, the heap
NOWHERE: Square = -1
DOWN, RIGHT = Direction(-1, 0), Direction(0, 1)  # as the first side sees them


class Geometry:
    def __init__(self, rules: Rules) -> None:
        rows, columns = max(1, rules.rows), rules.columns
        self.places = list(product(range(rows), range(columns)))  # square -> its row and column
        drawn = "".join(rules.board) or "." * columns
        self.squares = [square for square, mark in enumerate(drawn) if mark != BLOCKED]
        self.links = rules.links
        self.letters = [ascii_lowercase[column] for _, column in self.places]
        self.names = [
            letter + (str(rows - row) if rules.board else "")
            for letter, (row, _) in zip(self.letters, self.places, strict=True)
        ]
        at = {self.places[square]: square for square in self.squares}
        # direction -> square -> the next one that way, as the first side sees it
        self.neighbours = {
            Direction(up, right): [
                NOWHERE if self.links else at.get((r - up, c + right), NOWHERE)
                for r, c in self.places
            ]
            for up, right in product((-1, 0, 1), repeat=2)
            if up or right
        }
        for one, other in (pair for link in self.links for pair in (link, link[::-1])):
            down, right = np.sign(np.subtract(self.places[other], self.places[one])).tolist()
            self.neighbours[Direction(-down, right)][one] = other
        grid = np.arange(len(self.places)).reshape(rows, columns)
        self.far_rows = [row[np.isin(row, self.squares)] for row in (grid[0], grid[-1])]  # by side
        # Printed kits rely on this order. `board[turning]` is the turned board.
        turned = [grid, grid[:, ::-1], grid[::-1, ::-1], grid[::-1], np.rot90(grid, -1)]
        turned += [np.rot90(grid), grid.T, grid[::-1, ::-1].T]
        forms = dict.fromkeys(
            tuple(form.ravel().tolist()) for form in turned if form.shape == grid.shape
        )
        self.turnings: list[Ints] = [np.array(form) for form in forms if self._fits(form)]
        self.upside_down: Ints = grid[::-1].ravel()

    def _fits(self, to: tuple[Square, ...]) -> bool:
        """Whether the turned board has its blocked squares and its lines in the same places."""
        links = {frozenset((to[one], to[other])) for one, other in self.links}
        same_squares = {to[square] for square in self.squares} == {*self.squares}
        return same_squares and links == set(map(frozenset, self.links))

    def ray(self, square: Square, direction: Direction, side: Side = 0) -> list[Square]:
        """The square, and those beyond it in a straight run. The sides sit opposite each other."""
        onward = self.neighbours[Direction(*(-part for part in direction)) if side else direction]
        run = [square]
        while onward[run[-1]] != NOWHERE:
            run.append(onward[run[-1]])
        return run

    def lines(self, length: int) -> Iterator[list[Square]]:
        for square, direction in product(self.squares, self.neighbours):
            if direction < (0, 0) and len(run := self.ray(square, direction)) >= length:
                yield run[:length]
