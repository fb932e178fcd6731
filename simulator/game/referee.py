"""Applies the rules to many boards at once: legal moves, their results, and endings."""

from functools import reduce

import numpy as np

from simulator.arrays import Bools, Cells, Ints, offsets
from simulator.definition.model import CAPTURES, PIECES, End, Ending, Result, Rules, Side
from simulator.game.geometry import Geometry
from simulator.game.moves import ENEMY, OWN, OWN_KING, SWAPPED, Values, all_moves

PLAYING, DRAWN = -1, 2  # a `winner` is one of these, or a side


def winner_when(side: Side, result: Result) -> int:
    return (side, DRAWN, 1 - side)[result]


class Referee:
    """Boards are rows of an array: a piece for each square, or a size for each heap."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.geometry = rules, Geometry(rules)
        self.moves = moves = all_moves(rules, self.geometry)
        start = rules.heaps or [max(0, PIECES.find(square)) for square in "".join(rules.board)]
        self.start: Cells = np.array(start, np.uint8)
        self.allowed: Bools = np.array([[s in move.sides for move in moves] for s in (0, 1)], bool)
        self.adds_pieces = any(move.onto_empty and not move.travels for move in moves)
        self.has_kings = bool(rules.setting("kings"))
        self.makes_enemies = any(value == ENEMY for move in moves for _, value in move.effects)
        # end -> for each side, the sets of squares that end the game when it holds one whole
        self.shapes = {end: self._shapes(end) for end in rules.ends[:-1]}
        # Each different need is tested once on all squares. A move's needs are rows of that.
        options = [move.needs + context for move in moves for context in move.contexts]
        self._tests = list(dict.fromkeys(need.values for needs in options for need in needs))
        row = {values: index * len(start) for index, values in enumerate(self._tests)}
        self._needs = _table([[row[values] + at for at, values in needs] for needs in options])
        self._first_option = offsets(np.array([len(move.contexts) for move in moves], int))
        self._places: Bools = np.array([move.kind == "place" for move in moves], bool)
        self._captures: Bools = np.array([move.kind in CAPTURES for move in moves], bool)
        self._again: Bools = np.array([move.again for move in moves], bool)
        self._changed = _table([[effect.square for effect in move.effects] for move in moves])
        self._values = _table([[effect.value for effect in move.effects] for move in moves])
        self._effects: Ints = np.array([len(move.effects) for move in moves])

    @property
    def is_impartial(self) -> bool:
        """Whether it makes no difference which side is to move."""
        same_ends = all(np.array_equal(one, other) for one, other in self.shapes.values())
        same_limits = all(len(way.sides) == 2 for way in self.rules.ways)
        alike = self.allowed.all() and same_ends and same_limits and self.rules.mirror_openings
        return bool(alike and not (self.rules.has_own_pieces or self.has_kings))

    def _shapes(self, end: End) -> list[Ints]:
        if end.ending is Ending.FAR_ROW:
            return [row[:, None] for row in self.geometry.far_rows]
        return [np.array(list(self.geometry.lines(end.length)), int).reshape(-1, end.length)] * 2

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

    def legal(self, boards: Cells, side: Side) -> Bools:
        """For each board and move, whether `side` may play it, were the game not over."""
        by_square = np.ascontiguousarray(boards.T)  # so that each step copies whole rows
        allowed = np.repeat(self.allowed[side], np.diff(self._first_option))
        legal = np.repeat(allowed[:, None], len(boards), axis=1)
        if self.moves:
            holds = np.concatenate([self._holds(by_square, test, side) for test in self._tests])
            for needs in self._needs:
                legal &= holds[needs]
        if len(legal) > len(self.moves):
            legal = np.logical_or.reduceat(legal, self._first_option[:-1])
        if most := self.rules.setting("pieces each", side):
            legal &= self._places[:, None] == (self.owns(by_square, side).sum(axis=0) < most)
        if self.rules.setting("must capture", side):
            legal[~self._captures] &= ~legal[self._captures].any(axis=0)
        return legal.T

    def play(self, boards: Cells, moves: Ints, side: Side) -> Cells:
        """Each board after its own move."""
        after, each = boards.copy(), np.arange(len(boards))
        pieces = np.array([self.piece(side, value) for value in range(len(PIECES))], np.uint8)
        for done, (squares, values) in enumerate(zip(self._changed, self._values, strict=True)):
            if done:
                more = self._effects[moves] > done
                each, moves = each[more], moves[more]
            at, value = (each, squares[moves]), values[moves]
            after[at] = np.where(value < 0, after[at] + value, pieces[np.maximum(value, 0)])
        return after

    def next_movers(self, after: Cells, moves: Ints, side: Side) -> Ints:
        """Who is to move on each board, which `side` has just made with its move.

        A move that makes a line or reaches the far row always hands over, as `endings` expects.
        """
        again = self._again[moves]
        for shapes in self.shapes.values() if again.any() else ():
            again &= ~self._holds_one(after.T, side, shapes[side])
        return np.where(again, side, 1 - side)

    def endings(self, boards: Cells, side: Side) -> list[tuple[End, int | Ints, Bools]]:
        """Each way to end, in the order they are checked, with who wins and on which boards.

        `side` is to move, so a line counts for the other one. The far row counts for the piece's
        owner, and for the mover if both have just got there.
        """
        mover, found = 1 - side, list[tuple[End, int | Ints, Bools]]()
        by_square = np.ascontiguousarray(boards.T) if self.shapes else boards
        for end, shapes in self.shapes.items():
            ended = self._holds_one(by_square, mover, shapes[mover])
            winner: int | Ints = winner_when(mover, end.result)
            if self.makes_enemies:
                if end.ending is Ending.FAR_ROW:
                    winner = np.where(ended, winner, winner_when(side, end.result))
                ended |= self._holds_one(by_square, side, shapes[side])
            found.append((end, winner, ended))
        end, stuck = self.rules.ends[-1], np.asarray(~self.legal(boards, side).any(axis=1))
        return [*found, (end, winner_when(side, end.result), stuck)]

    def _holds_one(self, by_square: Cells, side: Side, shapes: Ints) -> Bools:
        own, (first, *rest) = self.owns(by_square, side), shapes.T
        whole = own[first]
        for squares in rest:
            whole &= own[squares]
        return np.asarray(whole.any(axis=0))

    def winners(self, boards: Cells, side: Side) -> Ints:
        winners = np.full(len(boards), PLAYING, np.int8)
        for _, winner, ended in reversed(self.endings(boards, side)):
            np.copyto(winners, winner, "unsafe", ended)
        return winners


def _table(lists: list[list[int]]) -> Ints:
    """[place in a list, move]. A short list repeats its last entry."""
    width = max(map(len, lists), default=0)
    return np.array([[*row, *row[-1:] * (width - len(row))] for row in lists], np.int32).T
