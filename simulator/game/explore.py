"""Builds the graph by playing every move from every position, a layer at a time."""

from functools import lru_cache
from itertools import count, pairwise
from typing import Any

import numpy as np

from simulator.arrays import Bools, Cells, Ints, Keys, offsets
from simulator.definition.ends import place_of_end
from simulator.definition.model import Definition, End, Rules, Side
from simulator.game.graph import START, Board, Graph
from simulator.game.layers import Unplayable, in_order, with_depths
from simulator.game.referee import PLAYING
from simulator.game.rule_referee import RuleReferee
from simulator.game.size import describe_size
from simulator.game.symmetry import Symmetry, rule_turnings
from simulator.game.tabled import table_graph

MOST_POSITIONS = 250_000  # distinct ones
_FORMS_EACH = 8  # a board has at most eight forms, but heaps can have millions
_MOVES_EACH = 80
_CHUNK_BYTES = 16_000_000


def explore(
    definition: Definition, most_positions: int = MOST_POSITIONS, also: tuple[Board, ...] = ()
) -> Graph:
    """All that can follow from the start, and from the boards in `also`."""
    try:
        return _graph(definition.rules, most_positions, also)
    except Unplayable as refusal:
        cause, remedy, key = refusal.args
        place = place_of_end(key, definition.source) if isinstance(key, End) else (key,)
        remedy = "\nAlso: ".join([remedy, *map(str, definition.source.warnings)])
        raise definition.source.error(cause, remedy, *place) from None


@lru_cache(maxsize=4)
def _graph(rules: Rules, most: int, also: tuple[Board, ...]) -> Graph:
    if rules.table:
        return table_graph(rules, rules.table, also)
    referee, key = RuleReferee(rules), rules.start_key
    start = referee.start[None]
    for end in (
        end for end, both in referee.shapes.items() if end.length and not any(map(len, both))
    ):
        raise Unplayable(
            f"{end.key} cannot fit on this board.", "Remove it, or draw longer lines.", end
        )
    # Either side's line or far row would end the game, but only the first side has to move.
    for side in (1, 0):
        for end in (rules.ends[at] for at, _, ended in referee.endings(start, side) if ended[0]):
            if not (side and end.is_last_resort):
                cause = f"The game is over before it starts ('{end.key}')."
                first = "X moves first." if rules.ring else "X moves first, and up the board."
                raise Unplayable(cause, f"Change the {key}, the moves or the endings. {first}", key)
    search = _Explorer(referee, most)
    search.run(start, 0, 0 if rules.mirror_openings else 2)
    opening = np.concatenate(search.parts["distinct"][:2])
    if also and not (search.joined("child") == START).any():
        search.positions.forget(START)  # it must stay first, so any board before it leads to a copy
    for side in (0, 1):
        if boards := [cells for cells, whose in also if whose == side]:
            search.run(np.array(boards, np.uint8), side)
    graph = with_depths(search.graph())
    if limit := search.limit_passed():
        cause = f"This game is past the limit of {limit}. {describe_size(referee)}".strip()
        raise Unplayable(cause, f"Try smaller {'heaps' if rules.heaps else 'boards'}, or raise the "
                       "limit with --max-positions.", key)  # fmt: skip
    later = graph.repeats or (graph.depth[np.isin(graph.distinct, opening)] > 1).any()
    if later and not (rules.mirror_openings or also):
        cause = (
            "In this game a first position can come up later too, so every move must be allowed."
        )
        raise Unplayable(cause, "Remove this line.", "mirror openings")
    return in_order(graph)


class _Index:
    """Numbers keys in the order in which they are first met."""

    def __init__(self) -> None:
        self.keys: Keys = np.empty(0, np.uint64)  # sorted
        self.numbers: Ints = np.empty(0, np.int32)

    def __len__(self) -> int:
        return len(self.keys)

    def add(self, keys: Keys) -> tuple[Ints, Ints]:
        """Each key's number, and where in `keys` the new ones are."""
        unique, first, inverse = np.unique(keys, return_index=True, return_inverse=True)
        at = np.searchsorted(self.keys, unique)
        known = at < len(self)
        known[known] = self.keys[at[known]] == unique[known]
        numbers = np.empty(len(unique), np.int32)
        numbers[known] = self.numbers[at[known]]
        numbers[~known] = np.arange(len(self), len(self) + (~known).sum())
        self.keys = np.insert(self.keys, at[~known], unique[~known])
        self.numbers = np.insert(self.numbers, at[~known], numbers[~known])
        return numbers[inverse], first[~known]

    def forget(self, number: int) -> None:
        """Its key will count as new."""
        kept = self.numbers != number
        self.keys = np.append(self.keys[kept], np.uint64(2**64 - 1))
        self.numbers = np.append(self.numbers[kept], np.int32(number))


class _Explorer:
    def __init__(self, referee: RuleReferee, most: int) -> None:
        self.referee, self.most = referee, most
        self.symmetry = Symmetry(referee, rule_turnings(referee))
        self.positions, self.distinct = _Index(), _Index()
        self.edge_count = 0
        names = ("cells", "side", "winner", "ruling", "distinct", "move_count", "child", "move")
        self.parts: dict[str, list[Any]] = {name: [] for name in names}

    def joined(self, name: str) -> Any:
        return np.concatenate(self.parts[name])

    def meet(self, boards: Cells, side: Side, rulings: Ints | int = 0) -> Ints:
        """The boards' position numbers; new ones are recorded."""
        numbers, new = self.positions.add(self.symmetry.keys(boards, side, rulings))
        boards, rulings = boards[new], np.broadcast_to(rulings, len(boards))[new].astype(np.int8)
        self.parts["cells"].append(boards)
        self.parts["side"].append(np.full(len(boards), side, np.int8))
        self.parts["ruling"].append(rulings)
        self.parts["winner"].append(self.referee.winners(boards, side, rulings))
        self.parts["distinct"].append(
            self.distinct.add(self.symmetry.distinct_keys(boards, side, rulings))[0]
        )
        return numbers

    def expand(self, boards: Cells, playing: Bools, side: Side, twins: bool) -> None:
        legal = self.referee.legal(boards, side) & playing[:, None]
        which, moves = np.nonzero(legal)
        after = self.referee.play(before := boards[which], moves, side)
        if not twins:
            forms = self.symmetry.distinct_keys(after, side)
            pairs = np.column_stack([which.astype(np.uint64), forms])
            kept = np.sort(np.unique(pairs, axis=0, return_index=True)[1])
            which, moves, before, after = which[kept], moves[kept], before[kept], after[kept]
        children = self.meet(after, 1 - side, self.referee.rulings(before, after))
        self.parts["move_count"].append(np.bincount(which, minlength=len(boards)))
        self.parts["move"].append(moves.astype(np.int16 if len(legal.T) < 2**15 else np.int32))
        self.parts["child"].append(children)
        self.edge_count += len(moves)

    def limit_passed(self) -> str:
        for size, each, what in (
            (len(self.distinct), 1, "distinct positions"),
            (len(self.positions), _FORMS_EACH, "positions, counting every order of the heaps"),
            (self.edge_count, _MOVES_EACH, "moves"),
        ):
            if size > each * self.most:
                return f"{each * self.most:,} {what}"
        return ""

    def run(self, starts: Cells, side: Side, without_twins: int = 0) -> None:
        """Explores until every position is expanded, or a limit is passed.

        The first few moves may be `without_twins`.
        """
        referee, done = self.referee, len(self.parts["cells"])
        chunk = max(1, _CHUNK_BYTES // (len(referee.moves) * (len(referee.start) + 40)))
        self.meet(starts, side)
        for moves in count():
            if done == len(self.parts["cells"]):
                return
            boards, sides, winners = (
                np.concatenate(self.parts[name][done:]) for name in ("cells", "side", "winner")
            )
            done = len(self.parts["cells"])
            # In the order of their numbers, and so in runs with one side to move.
            cuts = {*range(0, len(boards), chunk), *(np.flatnonzero(np.diff(sides)) + 1).tolist()}
            for first, end in pairwise(sorted({*cuts, len(boards)})):
                playing, mover = winners[first:end] == PLAYING, int(sides[first])
                self.expand(boards[first:end], playing, mover, moves >= without_twins)
                if self.limit_passed():
                    return

    def graph(self) -> Graph:
        """Of all that has been met so far, in that order."""
        counts = self.joined("move_count")
        first_edge = offsets(np.pad(counts, (0, len(self.positions) - len(counts))))
        parts = {name: self.joined(name) for name in self.parts if name != "move_count"}
        return Graph(
            self.referee, self.symmetry, depth=parts["side"], first_edge=first_edge, **parts
        )
