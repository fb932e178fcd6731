"""How a network sees the game: from the mover's side, and always the same way round.

As with a matchbox's label, turned and mirrored boards look alike, and so do heaps in another
order. Saved networks depend on every choice made here: never change one.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from simulator.arrays import Cells, Ints
from simulator.definition.model import Direction, Ending, Rules
from simulator.game.graph import Graph
from simulator.game.moves import EMPTY, O_KING, SWAPPED, X_KING, O, X
from simulator.players.games import options

MINE, THEIRS = X, O
_MOST_NAMES = 512  # of a table's moves, for each to have an output
Inputs = NDArray[np.float32]


def has_forward(rules: Rules) -> bool:
    """Whether it matters at which edge of the board a player sits."""
    directed = any(way.directions for way in rules.ways if way.key != "kings")
    return directed or rules.sides_differ or any(end.ending is Ending.FAR_ROW for end in rules.ends)


def _flips(rules: Rules) -> bool:
    """Whether the second side's moves are the first's, on the board upside down."""
    mirrored = all(
        way.key in ("place", "step", "capture")
        and way.setting != "drop"
        and all(isinstance(heading, Direction) for heading in way.directions)
        and (not way.travels or {(up, -right) for up, right in way.setting} == {*way.setting})
        for way in rules.ways
    )
    plain = not (rules.sides_differ or rules.has_blocks or rules.links)
    plain &= not any(end.places for end in rules.ends)
    return has_forward(rules) and mirrored and plain


def from_side(graph: Graph, boards: Cells, sides: Ints) -> Cells:
    """Each board as its side sees it: with that side's pieces as MINE, moving up."""
    rules = graph.rules
    if rules.heaps or rules.table:  # a table does not say what its sides have in common
        return boards
    second = boards if rules.shared_pieces else np.array(SWAPPED, np.uint8)[boards]
    if _flips(rules):
        second = second[:, graph.referee.geometry.upside_down]
    return np.where(sides[:, None] == 1, second, boards)


def _moves_from_side(graph: Graph) -> Ints:
    """edge -> its move, on the board that `from_side` gives the mover."""
    if not _flips(graph.rules):
        return graph.move
    flip = [*graph.referee.geometry.upside_down.tolist(), -1]  # "no square", -1, stays put
    moves = graph.referee.moves
    index = {(move.kind, move.origin, move.target): i for i, move in enumerate(moves)}
    flipped = np.array([index[move.kind, flip[move.origin], flip[move.target]] for move in moves])
    return np.where(graph.side[graph.source] == 1, flipped[graph.move], graph.move)


def _standard_forms(graph: Graph, boards: Cells) -> Cells:
    """Of each board's forms, the one that comes first in a dictionary."""
    if graph.rules.heaps:
        return np.sort(boards, axis=1)
    best, each = boards.copy(), np.arange(len(boards))
    for turning in graph.symmetry.turnings:
        turned = boards[:, turning.source]
        differs = (turned != best).argmax(axis=1)
        earlier = turned[each, differs] < best[each, differs]
        best[earlier] = turned[earlier]
    return best


def _table_outputs(graph: Graph) -> tuple[Cells, Ints]:
    """Each position's first form, and each edge's output: its name there, or else its place."""
    assert graph.rules.table
    first, edges = (
        np.unique(graph.distinct, return_index=True)[1][graph.distinct],
        np.arange(len(graph.child)),
    )
    moves = graph.carried(np.arange(len(graph)), first, edges, graph.source)
    names = {name: number for number, name in enumerate(graph.rules.table.names)}
    if len(names) <= _MOST_NAMES:
        return graph.cells[first], np.array([names[m.name] for m in graph.referee.moves])[moves]
    return graph.cells[first], np.argsort(np.lexsort((moves, graph.source))) - graph.first_edge[
        graph.source
    ]


class View:
    boards: Cells  # by position
    output: Ints  # edge -> the network's output that stands for it

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        if graph.rules.table:
            self.boards, self.output = _table_outputs(graph)
            self.output_count = int(self.output.max()) + 1
        else:
            facing = from_side(graph, graph.cells, graph.side)
            self.boards, moves = _standard_forms(graph, facing), _moves_from_side(graph)
            self.output = graph.symmetry.carry(facing, self.boards, graph.source, moves)
            self.output_count = len(graph.referee.moves)
        self._names_pieces = any(move.becomes for move in graph.referee.moves)
        self.shape: tuple[int, ...] = self.inputs(np.array([0])).shape[1:]

    def inputs(self, positions: Ints) -> Inputs:
        """A plane for each thing that a square can hold. For heaps, each size as one 1."""
        rules, boards = self.graph.rules, self.boards[positions]
        if rules.heaps:
            sizes = boards[:, :, None] == np.arange(max(rules.heaps) + 1)
            side = self.graph.side[positions, None][:, : int(rules.sides_differ)]
            return np.hstack([sizes.reshape(len(boards), -1), side], dtype=np.float32)
        kings = (X_KING, O_KING) if self.graph.referee.has_kings else ()
        cells = rules.table.cells_used if rules.table else (EMPTY, MINE, THEIRS, *kings)
        planes = [boards == cell for cell in cells]
        sides_differ = (
            rules.table or self._names_pieces or (has_forward(rules) and not _flips(rules))
        )
        if sides_differ:
            planes.append(np.broadcast_to(self.graph.side[positions, None] == 1, boards.shape))
        stacked = np.stack(planes, axis=-1, dtype=np.float32)
        rows, columns = (1, boards.shape[1]) if rules.ring else (rules.rows, rules.columns)
        return stacked.reshape(len(boards), rows, columns, -1)

    def legal(self, positions: Ints) -> NDArray[np.bool_]:
        """[position, output] -> whether that output is a legal move there."""
        edges, _ = options(self.graph, positions)  # its padding repeats a legal move
        legal = np.zeros((len(positions), self.output_count), bool)
        np.put_along_axis(legal, self.output[edges], True, axis=1)
        return legal


view_of = lru_cache(maxsize=2)(View)
