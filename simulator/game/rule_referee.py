"""Applies the rules to many boards at once: legal moves, their results, and endings."""

import numpy as np

from simulator.arrays import Bools, Cells, Ints, offsets
from simulator.definition.model import CAPTURES, PIECES, End, Ending, Rules, Side
from simulator.game.moves import ENEMY, O_KING, O, all_moves
from simulator.game.referee import PLAYING, Referee, winner_when


class RuleReferee(Referee):
    """A `ruling` has a bit for each side that has just lost its last piece."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.moves = moves = all_moves(rules, self.geometry)
        start = rules.heaps or [max(0, PIECES.find(square)) for square in "".join(rules.board)]
        self.start = np.array(start, np.uint8)
        self.allowed: Bools = np.array([[s in move.sides for move in moves] for s in (0, 1)], bool)
        self.has_kings = bool(rules.setting("kings"))
        self.highest = max(rules.heaps, default=O_KING if self.has_kings else O)
        self.makes_enemies = any(value == ENEMY for move in moves for _, value in move.effects)
        self.shapes = {
            end: [_table(self._sets(end, side) if side in end.sides else []).T for side in (0, 1)]
            for end in rules.ends
            if end.ending not in (Ending.NO_PIECES, Ending.NO_MOVE)
        }
        self._may_run_out = [s for e in rules.ends if e.ending is Ending.NO_PIECES for s in e.sides]
        # Each different need is tested once on all squares. A move's needs are rows of that.
        options = [move.needs + context for move in moves for context in move.contexts]
        self._tests = list(dict.fromkeys(need.values for needs in options for need in needs))
        row = {values: index * len(start) for index, values in enumerate(self._tests)}
        self._needs = _table([[row[values] + at for at, values in needs] for needs in options])
        self._first_option = offsets(np.array([len(move.contexts) for move in moves], int))
        self._places: Bools = np.array([move.kind == "place" for move in moves], bool)
        self._captures: Bools = np.array([move.kind in CAPTURES for move in moves], bool)
        self._changed = _table([[effect.square for effect in move.effects] for move in moves])
        self._values = _table([[effect.value for effect in move.effects] for move in moves])
        self._effects: Ints = np.array([len(move.effects) for move in moves])

    @property
    def is_impartial(self) -> bool:
        same_ends = all(np.array_equal(one, other) for one, other in self.shapes.values())
        same_limits = not self.rules.sides_differ
        alike = self.allowed.all() and same_ends and same_limits and self.rules.mirror_openings
        return bool(alike and not (self.rules.has_own_pieces or self.has_kings))

    def _sets(self, end: End, side: Side) -> list[list[int]]:
        """A side must hold all of one, or for `connect` join the two."""
        if end.ending is Ending.LINE:
            return list(self.geometry.lines(end.length))
        if end.ending is Ending.FILL:
            return [*map(list, end.places[0].sets)]
        if end.ending is Ending.CONNECT:
            return [place.squares for place in end.places]
        goals = end.places[0].squares if end.places else self.geometry.far_rows[side].tolist()
        return [[square] for square in goals]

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

    def rulings(self, before: Cells, after: Cells) -> Ints | int:
        """A board alone cannot tell whether a side that has no piece ever had one."""
        rulings: Ints | int = 0
        for side in self._may_run_out:
            had, has = (self.owns(boards, side).any(axis=1) for boards in (before, after))
            rulings |= np.where(had & ~has, 1 + side, 0)
        return rulings

    def endings(
        self, boards: Cells, side: Side, rulings: Ints | int = 0
    ) -> list[tuple[int, int, Bools]]:
        """Each way to end in the order checked: its place in `ends`, who wins, and on which boards.

        `side` is to move. The other has just moved, and comes first if an ending happens to both.
        """
        mover, found = 1 - side, list[tuple[int, int, Bools]]()
        by_square = np.ascontiguousarray(boards.T) if self.shapes else boards
        for index, end in enumerate(self.rules.ends):
            for who in (who for who in (mover, side) if who in end.sides):
                if end.ending is Ending.NO_PIECES:
                    ended = np.broadcast_to(rulings & (1 + who) > 0, len(boards))
                elif end.ending is Ending.NO_MOVE and who == side:
                    ended = np.asarray(~self.legal(boards, side).any(axis=1))
                elif end in self.shapes and (who == mover or self.makes_enemies):
                    ended = self._achieves(end, by_square, who)
                else:
                    continue
                is_either_line = end.length and len(end.sides) == 2  # it counts for its maker
                found.append(
                    (index, winner_when(mover if is_either_line else who, end.result), ended)
                )
        return found

    def _achieves(self, end: End, by_square: Cells, side: Side) -> Bools:
        own, sets = self.owns(by_square, side), self.shapes[end][side]
        if end.ending is Ending.CONNECT:
            return self._joins(own, *sets)
        whole = np.ones((len(sets), own.shape[1]), bool)
        for squares in sets.T:
            whole &= own[squares]
        return np.asarray(whole.any(axis=0))

    def _joins(self, own: Bools, one: Ints, other: Ints) -> Bools:
        beside = {square: self.geometry.beside(square) for square in self.geometry.squares}
        joined, before = np.zeros_like(own), np.zeros_like(own)
        joined[one] = own[one]
        while (joined != before).any():
            before = joined.copy()
            for square, near in beside.items():
                joined[square] |= own[square] & joined[near].any(axis=0)
        return np.asarray(joined[other].any(axis=0))

    def winners(self, boards: Cells, side: Side, rulings: Ints | int = 0) -> Ints:
        winners = np.full(len(boards), PLAYING, np.int8)
        for _, winner, ended in reversed(self.endings(boards, side, rulings)):
            winners[ended] = winner
        return winners

    def ends_at(self, boards: Cells, side: Side, rulings: Ints) -> Ints:
        found = np.zeros(len(boards), np.int8)
        for index, _, ended in reversed(self.endings(boards, side, rulings)):
            found[ended] = index
        return found


def _table(lists: list[list[int]]) -> Ints:
    """[place in a list, move]. A short list repeats its last entry."""
    width = max(map(len, lists), default=0)
    rows = [[*row, *row[-1:] * (width - len(row))] for row in lists]
    return np.array(rows, np.int32).reshape(len(lists), width).T
