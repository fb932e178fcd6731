"""What is known of a game besides its graph: its board, its pieces and its moves."""

from abc import ABC, abstractmethod
from functools import cached_property, reduce

import numpy as np

from simulator.arrays import Bools, Cells, Ints
from simulator.definition.model import End, Result, Rules, Side
from simulator.game.geometry import geometry_of
from simulator.game.moves import OWN, OWN_KING, SWAPPED, Move, Values

PLAYING, DRAWN = -1, 2  # a `winner` is one of these, or a side
RULINGS = 4  # a position's `ruling` is 0, or what the move that led there has settled


def winner_when(side: Side, result: Result) -> int:
    return (side, DRAWN, 1 - side)[result]


class Referee(ABC):
    """Boards are rows of an array: a piece for each square, or a size for each heap."""

    moves: tuple[Move, ...]
    start: Cells
    highest: int  # that a cell can hold
    has_kings: bool
    makes_enemies = False

    def __init__(self, rules: Rules) -> None:
        self.rules, self.geometry = rules, geometry_of(rules)
        # end -> for each side, the sets of squares that it goes by
        self.shapes: dict[End, list[Ints]] = {}

    @property
    @abstractmethod
    def is_impartial(self) -> bool:
        """Whether it makes no difference which side is to move."""

    @abstractmethod
    def ends_at(self, boards: Cells, side: Side, rulings: Ints) -> Ints:
        """Which of the rules' `ends` has finished each of these games."""

    @cached_property
    def travels(self) -> bool:
        return any(move.travels for move in self.moves)

    @cached_property
    def adds_pieces(self) -> bool:
        return any(move.onto_empty and not move.travels for move in self.moves)

    def piece(self, side: Side, whose: int = OWN) -> int:
        """What a move's value stands for when `side` plays it."""
        return SWAPPED[whose] if side == 1 and self.rules.has_own_pieces else whose

    def owns(self, cells: Cells, side: Side) -> Bools:
        """Which cells hold a piece of this side, king or not."""
        return self._holds(cells, (OWN, OWN_KING) if self.has_kings else (OWN,), side)

    def _holds(self, cells: Cells, values: Values, side: Side) -> Bools:
        if isinstance(values, range):
            return cells >= values.start
        return np.asarray(reduce(np.logical_or, [cells == self.piece(side, v) for v in values]))
