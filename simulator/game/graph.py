"""The game graph: every position on the real board, and every move between them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from simulator.arrays import Bools, Cells, Floats, Ints
from simulator.definition.model import End, Result, Rules, Side
from simulator.game.moves import Move
from simulator.game.referee import DRAWN, PLAYING, Referee
from simulator.game.symmetry import Symmetry
from simulator.game.typed_moves import match_move

Position = int
Edge = int  # one move from one position
Board = tuple[tuple[int, ...], Side]  # cells, and the side to move
START: Position = 0
MOST_SWEEPS, SETTLED = 5000, 1e-7  # for chances in a game that can come round again
A = TypeVar("A", bound=NDArray[Any])


class Level(NamedTuple):
    """Unfinished positions that cannot lead to each other, and their edges."""

    positions: slice
    edges: slice
    starts: Ints  # where each position's edges begin within `edges`, for `reduceat`


def _close(values: Floats, before: Floats) -> bool:
    """However small a new chance is, it must reach the start."""
    return bool(abs(values - before).max() < SETTLED and (before[values != 0] != 0).all())


@dataclass(frozen=True, eq=False)
class Graph:
    """Positions are numbered so that every move leads to a higher number. A side may move twice.

    Where the game `repeats` that cannot be. Its levels are then the two sides' turns, and each
    pass over them is made again until nothing changes.
    """

    referee: Referee
    symmetry: Symmetry
    cells: Cells  # position -> its board
    side: Ints  # position -> the side to move
    winner: Ints  # position -> a side, DRAWN or PLAYING
    depth: Ints  # position -> the most moves that can lead to it; if it `repeats`, its side
    distinct: Ints  # position -> a number that it shares with its symmetric forms
    first_edge: Ints  # position -> its first edge; its last is before the next position's
    child: Ints  # edge -> the position it leads to
    move: Ints  # edge -> its index in `referee.moves`
    ruling: (
        Ints  # position -> 0, or what the move that led there has settled, as the referee has it
    )
    repeats: bool = False  # whether a position can come again

    def __len__(self) -> int:
        return len(self.side)

    @property
    def rules(self) -> Rules:
        return self.referee.rules

    @property
    def distinct_count(self) -> int:
        return int(self.distinct.max()) + 1

    @property
    def longest(self) -> int:
        """No game has more moves than this."""
        return len(self) if self.repeats else int(self.depth[-1])

    def edges(self, position: Position) -> range:
        return range(self.first_edge[position], self.first_edge[position + 1])

    def move_of(self, edge: Edge) -> Move:
        return self.referee.moves[int(self.move[edge])]

    def find(self, boards: Sequence[Board]) -> Ints:
        """Each one's position, or -1."""
        if not boards:
            return np.zeros(0, np.int64)
        cells, sides = (np.array(part, np.uint16) for part in zip(*boards, strict=True))
        return self.look_up(cells, sides)

    def look_up(self, cells: Cells, sides: Ints, rulings: Ints | int = 0) -> Ints:
        keys = self.symmetry.keys(self.cells, self.side, self.ruling)
        order, wanted = np.argsort(keys, kind="stable"), self.symmetry.keys(cells, sides, rulings)
        found = order[np.minimum(np.searchsorted(keys, wanted, sorter=order), len(self) - 1)]
        return np.where(
            (keys[found] == wanted) & (self.cells[found] == cells).all(axis=1), found, -1
        )

    @cached_property
    def same(self) -> Ints:
        """position -> itself. Only the start can have a copy, after an unreached board."""
        copies = (self.cells == self.cells[START]).all(axis=1) & (self.side + self.ruling == 0)
        return np.where(copies, START, np.arange(len(self)))

    def find_edge(self, position: Position, typed: str) -> Edge | None:
        """The legal move that `typed` names, if there is one."""
        edges = self.edges(position)
        index = match_move(typed, [self.move_of(edge) for edge in edges])
        return None if index is None else edges[index]

    def carried(self, positions: Ints, onto: Ints, edges: Ints, which: Ints) -> Ints:
        """The move of each edge from `positions[which]`, as it lies on `onto[which]`."""
        if not self.rules.table:
            return self.symmetry.carry(
                self.cells[positions], self.cells[onto], which, self.move[edges]
            )
        images = np.array([turning.moves[edges] for turning in self.symmetry.turnings])
        first = (self.source[images] == onto[which]).argmax(axis=0)
        return np.asarray(self.move[images[first, np.arange(len(edges))]])

    def changed_squares(self, edge: Edge) -> list[int]:
        before, after = self.cells[[self.source[edge], self.child[edge]]]
        return list(np.flatnonzero(before != after).tolist())

    @property
    def can_be_drawn(self) -> bool:
        return self.repeats or DRAWN in self.winner

    def is_over(self, position: Position) -> bool:
        return bool(self.winner[position] != PLAYING)

    def result(self, position: Position, side: Side) -> Result:
        """How a finished position ended for `side`."""
        winner = self.winner[position]
        return Result.DRAW if winner == DRAWN else Result.WIN if winner == side else Result.LOSS

    @cached_property
    def end(self) -> Ints:
        """position -> which of the rules' `ends` finished the game there, or -1."""
        found = np.full(len(self), -1, np.int8)
        for side in (0, 1):
            over = np.flatnonzero((self.winner != PLAYING) & (self.side == side))
            found[over] = self.referee.ends_at(self.cells[over], side, self.ruling[over])
        return found

    def why_over(self, position: Position) -> End:
        return self.rules.ends[int(self.end[position])]

    def board_text(self, position: Position) -> str:
        return self.rules.text_of(self.cells[position].tolist())

    @cached_property
    def has_extra_turns(self) -> bool:
        return bool(
            (
                (self.side[self.source] == self.side[self.child])
                & (self.winner == PLAYING)[self.child]
            ).any()
        )

    @cached_property
    def move_count(self) -> Ints:
        """position -> how many legal moves it has."""
        return np.diff(self.first_edge)

    @cached_property
    def source(self) -> Ints:
        """edge -> the position it leaves."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.move_count)

    @cached_property
    def levels(self) -> tuple[Level, ...]:
        bounds = np.searchsorted(self.depth, np.arange(self.depth[-1] + 1))
        unfinished = np.bincount(self.depth[self.winner == PLAYING])
        levels = []
        for first, count in zip(bounds.tolist(), unfinished.tolist(), strict=False):
            edges = self.first_edge[first : first + count + 1]
            span = slice(int(edges[0]), int(edges[-1]))
            levels.append(Level(slice(first, first + count), span, edges[:-1] - edges[0]))
        return tuple(levels)

    def backward(self, values: A, combine: Callable[[Level, A], A]) -> A:
        """Fills in `values`, given for finished positions, from the end of the game back.

        `combine` gets a level and the value at the end of each of its edges. A position that no
        ending settles keeps the value that it was given.
        """

        def fill(level: Level) -> None:
            ahead: Any = values[self.child[level.edges]]
            values[level.positions] = combine(level, ahead)

        return self._sweep(values, fill, self.levels[::-1])

    def forward(self, values: A, spread: Callable[[Level], None]) -> A:
        """`spread` carries `values` from a level's positions along its edges, in place."""
        return self._sweep(values, spread, self.levels)

    def _sweep(self, values: A, step: Callable[[Level], None], levels: Sequence[Level]) -> A:
        inexact = values.dtype.kind == "f"
        for _ in range((MOST_SWEEPS if inexact else len(self)) if self.repeats else 1):
            before: Any = values.copy() if self.repeats else values
            for level in levels:
                step(level)
            if self.repeats and (_close(values, before) if inexact else (values == before).all()):
                break
        return values

    def most_moves(self, side: Side) -> Ints:
        """position -> the most moves by that side that lead to it, unless the game repeats."""
        most = np.zeros(len(self), np.int64)

        def spread(level: Level) -> None:
            sources = self.source[level.edges]
            np.maximum.at(
                most, self.child[level.edges], most[sources] + (self.side[sources] == side)
            )

        return self.forward(most, spread)

    def count_edges(self, chosen: Bools) -> Ints:
        """position -> how many of its edges are `chosen`."""
        return np.bincount(self.source[chosen], minlength=len(self))

    @cached_property
    def _value(self) -> Ints:
        """For the first side, which moves to the highest. The other moves to the lowest."""

        def combine(level: Level, ahead: Ints) -> Any:
            highest = np.maximum.reduceat(ahead, level.starts)
            lowest = np.minimum.reduceat(ahead, level.starts)
            return np.where(self.side[level.positions] == 0, highest, lowest)

        ended: Ints = (self.winner == 0).astype(np.int8) - (self.winner == 1)
        return self.backward(ended, combine)

    def value_for(self, side: Side | Ints) -> Ints:
        """position -> 1, 0 or -1: what that side gets when both play their best."""
        return np.where(side == 0, self._value, -self._value)

    @cached_property
    def best(self) -> Bools:
        """edge -> whether it keeps the position's value. If play could circle, wins hurry."""
        keeps: Bools = self._value[self.child] == self._value[self.source]
        if not self.repeats:
            return keeps
        never, winning = len(self), self.value_for(self.side) > 0

        def combine(level: Level, ahead: Ints) -> Any:
            soonest = np.minimum.reduceat(np.where(keeps[level.edges], ahead, never), level.starts)
            latest = np.maximum.reduceat(ahead, level.starts)
            return np.minimum(1 + np.where(winning[level.positions], soonest, latest), never)

        to_go = self.backward(np.where(np.isin(self.winner, (0, 1)), 0, never), combine)
        return keeps & (~winning[self.source] | (to_go[self.child] < to_go[self.source]))

    @property
    def first_player_gets(self) -> Result:
        return Result(1 - self._value[START])

    def is_lost_for(self, side: Side) -> bool:
        return self.first_player_gets == (Result.LOSS, Result.WIN)[side]

    @cached_property
    def wins_at_once(self) -> Bools:
        """edge -> whether it ends the game with a win for the mover."""
        return np.asarray(self.winner[self.child] == self.side[self.source])

    @cached_property
    def can_win(self) -> Bools:
        """position -> whether the mover can win at once."""
        return self.count_edges(self.wins_at_once) > 0

    @cached_property
    def blunders(self) -> Bools:
        """edge -> whether it loses at once, or lets the other side win at once."""
        can_win, other = self.can_win, 1 - self.side[self.source]
        lets_win = can_win[self.child] & (self.side[self.child] == other)
        return np.asarray((self.winner[self.child] == other) | lets_win)
