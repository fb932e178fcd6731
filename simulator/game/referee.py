"""Applies the rules to many boards at once: legal moves, their results, and endings."""

import numpy as np

from simulator.arrays import Bools, Cells, Ints
from simulator.definition.model import Result, Rules, Side
from simulator.game.moves import EMPTY, O, Square, X, all_moves

PLAYING, DRAWN = -1, 2  # a `winner` is one of these, or a side


def winner_when(side: Side, result: Result) -> int:
    return (side, DRAWN, 1 - side)[result]


class Referee:
    """Boards are rows of an array: a piece for each square, or a size for each heap."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.moves = moves = all_moves(rules)
        start = rules.heaps or [".XO".index(square) for square in "".join(rules.board)]
        self.start: Cells = np.array(start, np.uint8)
        self.target: Ints = np.array([move.target for move in moves], np.intp)
        self.origin: Ints = np.array([move.origin for move in moves], np.intp)
        self.count: Cells = np.array([move.count for move in moves], np.uint8)
        self.captures: Bools = np.array([move.kind == "capture" for move in moves], bool)
        self.allowed: Bools = np.array([[s in move.sides for move in moves] for s in (0, 1)], bool)
        self.lines = {length: _lines(rules, length) for length, _ in rules.lines}
        row, column = np.divmod(np.arange(len(start)), rules.columns)
        self.bitten: Bools = (row >= row[:, None]) & (column >= column[:, None])

    def piece(self, side: Side) -> int:
        return X if side == 0 or self.rules.shared_pieces else O

    def far_row(self, side: Side) -> range:
        first = 0 if side == 0 else len(self.start) - self.rules.columns
        return range(first, first + self.rules.columns)

    def below(self, square: Square) -> Square:
        """The square that must be filled before a piece can drop here, or -1."""
        under = square + self.rules.columns
        return under if self.rules.place == "drop" and under < len(self.start) else -1

    def legal(self, boards: Cells, side: Side) -> Bools:
        """For each board and move, whether `side` may play it, were the game not over."""
        at_target = boards[:, self.target]
        if self.rules.heaps:
            return at_target >= self.count
        if self.rules.bite:
            return np.asarray(at_target != EMPTY)
        wanted = np.where(self.captures, self.piece(1 - side), EMPTY).astype(np.uint8)
        legal: Bools = (at_target == wanted) & self.allowed[side]
        travels = self.origin >= 0
        legal[:, travels] &= boards[:, self.origin[travels]] == self.piece(side)
        below = np.array([self.below(square) for square in self.target.tolist()], np.intp)
        rests = ~travels & (below >= 0)
        legal[:, rests] &= boards[:, below[rests]] != EMPTY
        return legal

    def play(self, boards: Cells, moves: Ints, side: Side) -> Cells:
        """Each board after its own move."""
        after = boards.copy()
        each, target, origin = np.arange(len(boards)), self.target[moves], self.origin[moves]
        if self.rules.heaps:
            after[each, target] -= self.count[moves]
        elif self.rules.bite:
            after[self.bitten[target]] = EMPTY
        else:
            after[each, target] = self.piece(side)
            after[each[origin >= 0], origin[origin >= 0]] = EMPTY
        return after

    def endings(self, boards: Cells, side: Side) -> list[tuple[str, int, Bools]]:
        """Each way to end, in the order they are checked: why, who wins, and on which boards.

        `side` is to move, so lines and the far row count for the other one.
        """
        mover = 1 - side
        own = np.ascontiguousarray(boards.T) == self.piece(mover)  # by square, for speed
        found = []
        for length, result in self.rules.lines:
            lines = self.lines[length]
            whole = own[lines[:, 0]]
            for squares in lines.T[1:]:
                whole &= own[squares]
            found.append((f"{length} in a row", winner_when(mover, result), whole.any(axis=0)))
        if self.rules.far_row is not None:
            there = own[self.far_row(mover)].any(axis=0)
            found.append(("reach far row", winner_when(mover, self.rules.far_row), there))
        stuck = np.asarray(~self.legal(boards, side).any(axis=1))
        return [*found, ("cannot move", winner_when(side, self.rules.cannot_move), stuck)]

    def winners(self, boards: Cells, side: Side) -> Ints:
        winners = np.full(len(boards), PLAYING, np.int8)
        for _, winner, ended in reversed(self.endings(boards, side)):
            winners[ended] = winner
        return winners


def _lines(rules: Rules, length: int) -> Ints:
    lines = [
        [(row + down * i) * rules.columns + column + right * i for i in range(length)]
        for row in range(rules.rows)
        for column in range(rules.columns)
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
        if row + down * (length - 1) < rules.rows
        and 0 <= column + right * (length - 1) < rules.columns
    ]
    return np.array(lines, np.intp)
