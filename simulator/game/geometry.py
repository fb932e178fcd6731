"""The shape of a board, tabled once. Moves, endings and symmetry only look things up here."""

from collections.abc import Iterator
from itertools import product
from string import ascii_lowercase

import numpy as np

from simulator.arrays import Ints
from simulator.definition.model import Direction, Rules, Side

Square = int  # counted in reading order from the top left; for heaps, the heap
NOWHERE: Square = -1
DOWN, RIGHT = Direction(-1, 0), Direction(0, 1)  # as the first side sees them


class Geometry:
    def __init__(self, rules: Rules) -> None:
        rows, columns = max(1, rules.rows), rules.columns
        self.places = list(product(range(rows), range(columns)))  # square -> its row and column
        self.squares = range(len(self.places))
        self.letters = [ascii_lowercase[column] for _, column in self.places]
        self.names = [
            letter + str(rows - row) * bool(rules.board)
            for letter, (row, _) in zip(self.letters, self.places, strict=True)
        ]
        at = dict(zip(self.places, self.squares, strict=True))
        # direction -> square -> the next one that way, as the first side sees it
        self.neighbours = {
            Direction(up, right): [at.get((r - up, c + right), NOWHERE) for r, c in self.places]
            for up, right in product((-1, 0, 1), repeat=2)
            if up or right
        }
        grid = np.arange(len(at)).reshape(rows, columns)
        self.far_rows = grid[0], grid[-1]  # by side
        # Printed kits rely on this order. `board[turning]` is the turned board.
        turned = [grid, grid[:, ::-1], grid[::-1, ::-1], grid[::-1], np.rot90(grid, -1)]
        turned += [np.rot90(grid), grid.T, grid[::-1, ::-1].T]
        forms = dict.fromkeys(tuple(form.flat) for form in turned if form.shape == grid.shape)
        self.turnings: list[Ints] = [np.array(form) for form in forms]
        self.upside_down: Ints = grid[::-1].ravel()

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
