"""Builds the graph by playing every move from every position, a layer at a time."""

from dataclasses import replace
from functools import lru_cache
from itertools import count, pairwise
from typing import Any

import numpy as np

from simulator.arrays import Bools, Cells, Ints, Keys, offsets, spans
from simulator.definition.model import Definition, Rules, Side
from simulator.game.graph import START, Board, Graph
from simulator.game.referee import PLAYING, Referee
from simulator.game.size import describe_size
from simulator.game.symmetry import Symmetry

MOST_POSITIONS = 250_000  # distinct ones
_FORMS_EACH = 8  # a board has at most eight forms, but heaps can have millions
_MOVES_EACH = 80
_CHUNK_BYTES = 16_000_000


class _Refusal(Exception):
    """Carries a cause, a remedy and a key up to the code that knows the file."""


def explore(
    definition: Definition, most_positions: int = MOST_POSITIONS, also: tuple[Board, ...] = ()
) -> Graph:
    """All that can follow from the start, and from the boards in `also`."""
    try:
        return _graph(definition.rules, most_positions, also)
    except _Refusal as refusal:
        cause, remedy, *place = refusal.args
        remedy = "\nAlso: ".join([remedy, *map(str, definition.source.warnings)])
        raise definition.source.error(cause, remedy, *place) from None


@lru_cache(maxsize=4)
def _graph(rules: Rules, most: int, also: tuple[Board, ...]) -> Graph:
    referee = Referee(rules)
    key = "heaps" if rules.heaps else "board"
    start = referee.start[None]
    for end in (end for end, both in referee.shapes.items() if end.length and not len(both[0])):
        cause = f"{end.key} cannot fit on this board."
        raise _Refusal(cause, "Remove it, or draw longer lines.", "end", end.key)
    # Either side's line or far row would end the game, but only the first side has to move.
    for end, _, ended in [*referee.endings(start, 1)[:-1], *referee.endings(start, 0)]:
        if ended[0]:
            cause = f"The game is over before it starts ('{end.key}')."
            raise _Refusal(cause, f"Change the {key}, the moves or the endings. "
                           "X moves first, and up the board.", key)  # fmt: skip
    search = _Explorer(referee, most)
    search.run(start, 0, 0 if rules.mirror_openings else 2)
    opening = np.concatenate(search.parts["distinct"][:2])
    if also and not (search.joined("child") == START).any():
        search.positions.forget(START)  # it must stay first, so any board before it leads to a copy
    for side in (0, 1):
        if boards := [cells for cells, whose in also if whose == side]:
            search.run(np.array(boards, np.uint8), side)
    first_edge, child, move = search.edges()
    depth = _depths(first_edge, child)
    repeats = bool((depth < 0).any())
    if repeats and not rules.repeat:
        cause = _describe_repeat(referee, first_edge, child, move, depth < 0)
        remedy = "Add 'repeat: draw' under 'end', or remove the moves that can be undone."
        raise _Refusal(cause, remedy, "moves")
    if limit := search.limit_passed():
        cause = f"This game is past the limit of {limit}. {describe_size(referee)}".strip()
        raise _Refusal(cause, f"Try smaller {'heaps' if rules.heaps else 'boards'}, or raise the "
                       "limit with --max-positions.", key)  # fmt: skip
    later = repeats or (depth[np.isin(search.joined("distinct"), opening)] > 1).any()
    if later and not (rules.mirror_openings or also):
        cause = (
            "In this game a first position can come up later too, so every move must be allowed."
        )
        raise _Refusal(cause, "Remove this line.", "mirror openings")
    graph = _renumbered(
        search, first_edge, child, move, search.joined("side") if repeats else depth
    )
    return replace(graph, repeats=repeats)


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
    def __init__(self, referee: Referee, most: int) -> None:
        self.referee, self.most = referee, most
        self.symmetry = Symmetry(referee)
        self.positions, self.distinct = _Index(), _Index()
        self.edge_count = 0
        names = ("cells", "side", "winner", "distinct", "move_count", "child", "move")
        self.parts: dict[str, list[Any]] = {name: [] for name in names}

    def joined(self, name: str) -> Any:
        return np.concatenate(self.parts[name])

    def meet(self, boards: Cells, side: Side) -> Ints:
        """The boards' position numbers; new ones are recorded."""
        numbers, new = self.positions.add(self.symmetry.keys(boards, side))
        boards = boards[new]
        self.parts["cells"].append(boards)
        self.parts["side"].append(np.full(len(boards), side, np.int8))
        self.parts["winner"].append(self.referee.winners(boards, side))
        self.parts["distinct"].append(
            self.distinct.add(self.symmetry.distinct_keys(boards, side))[0]
        )
        return numbers

    def expand(self, boards: Cells, playing: Bools, side: Side, twins: bool) -> None:
        legal = self.referee.legal(boards, side) & playing[:, None]
        which, moves = np.nonzero(legal)
        after = self.referee.play(boards[which], moves, side)
        if not twins:
            forms = self.symmetry.distinct_keys(after, side)
            pairs = np.column_stack([which.astype(np.uint64), forms])
            kept = np.sort(np.unique(pairs, axis=0, return_index=True)[1])
            which, moves, after = which[kept], moves[kept], after[kept]
        movers, children = (
            self.referee.next_movers(after, moves, side),
            np.zeros(len(moves), np.int32),
        )
        for mover in np.unique(movers).tolist():
            children[movers == mover] = self.meet(after[movers == mover], mover)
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

    def edges(self) -> tuple[Ints, Ints, Ints]:
        counts = self.joined("move_count")
        counts = np.pad(counts, (0, len(self.positions) - len(counts)))
        return offsets(counts), self.joined("child"), self.joined("move")


def _depths(first_edge: Ints, child: Ints) -> Ints:
    """The most moves that can lead to each position; -1 at and after a repetition."""
    waiting = np.bincount(child, minlength=len(first_edge) - 1)
    counts = np.diff(first_edge)
    depth = np.full(len(waiting), -1, np.int32)
    ready, level = np.flatnonzero(waiting == 0), 0
    while len(ready):
        depth[ready] = level
        met, times = np.unique(child[spans(first_edge[ready], counts[ready])], return_counts=True)
        waiting[met] -= times
        ready, level = met[waiting[met] == 0], level + 1
    return depth


def _describe_repeat(
    referee: Referee, first_edge: Ints, child: Ints, move: Ints, stuck: Bools
) -> str:
    source = np.repeat(np.arange(len(stuck), dtype=np.int32), np.diff(first_edge))

    def earliest_edges_into(edges: Ints) -> Ints:
        into = np.zeros(len(stuck), np.int64)
        into[child[edges[::-1]]] = edges[::-1]
        return into

    # Every stuck position has a stuck parent, so walking back must come round.
    into = earliest_edges_into(np.flatnonzero(stuck[source]))
    position, walked = int(np.argmax(stuck)), dict[int, int]()
    while position not in walked:
        walked[position] = into[position]
        position = int(source[into[position]])
    loop = list(walked.values())[list(walked).index(position) :]
    into, lead = earliest_edges_into(np.arange(len(child))), []
    while position:
        lead.append(into[position])
        position = int(source[into[position]])

    def names(edges: list[Any]) -> str:
        return " ".join(referee.moves[move[edge]].name for edge in reversed(edges))

    opening = f"after {names(lead)}" if lead else "from the start"
    return f"This game can go on for ever: {opening}, the moves {names(loop)} repeat a position."


def _renumbered(search: _Explorer, first_edge: Ints, child: Ints, move: Ints, depth: Ints) -> Graph:
    winner = search.joined("winner")
    order = np.lexsort((winner != PLAYING, depth))
    number = np.argsort(order).astype(np.int32)
    counts = np.diff(first_edge)[order]
    edges = spans(first_edge[order], counts)
    return Graph(
        referee=search.referee,
        symmetry=search.symmetry,
        cells=search.joined("cells")[order],
        side=search.joined("side")[order],
        winner=winner[order],
        depth=depth[order].astype(np.int32),
        distinct=search.joined("distinct")[order],
        first_edge=offsets(counts),
        child=number[child[edges]],
        move=move[edges],
    )
