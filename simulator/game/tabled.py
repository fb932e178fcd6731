"""Builds the graph of a game that is given as a table of its moves."""

from dataclasses import replace

import numpy as np

from simulator.arrays import Cells, Ints, offsets
from simulator.definition.model import (
    FIRST_NUMBER,
    FIRST_SIGN,
    SYMBOLS,
    THENS,
    MoveTable,
    Rules,
    Side,
)
from simulator.definition.table_rows import row_positions
from simulator.game.geometry import NOWHERE
from simulator.game.graph import Board, Graph
from simulator.game.layers import in_order, with_depths
from simulator.game.moves import EMPTY, LISTED, O_KING, X_KING, Move, Need
from simulator.game.referee import PLAYING, Referee, winner_when
from simulator.game.symmetry import Symmetry, Turning

_ACROSS, _UPRIGHT = SYMBOLS.index("-"), SYMBOLS.index("|")
_OTHER_SIDES = np.array([1, 0, 3, 2, 4])  # by a place in THENS


def _for_either_side(rows: Ints) -> Ints:
    """With the same game begun by the other side."""
    swapped = rows.copy()
    swapped[:, [1, 4]] = _OTHER_SIDES[rows[:, [1, 4]]]
    return np.unique(np.vstack([rows, swapped]), axis=0)


def _marks(table: MoveTable, rows: Ints) -> Ints:
    """row -> the square that a piece leaves, the square that is marked, and what was there.

    A move that fills one square is marked there, and one that only carries a piece gets an arrow.
    It has no mark, and so NOWHERE, if one would not tell it from another move.
    """
    before, after = table.pictures[rows[:, 0]], table.pictures[rows[:, 3]]
    each, changed = np.arange(len(rows)), before != after
    emptied, filled = changed & (after == EMPTY), changed & (before == EMPTY)
    lines = filled & np.isin(after, (_ACROSS, _UPRIGHT))  # a line may bring a piece with it
    filled = np.where(lines.any(axis=1, keepdims=True), lines, filled)
    numbers = changed & (np.maximum(before, after) >= FIRST_NUMBER)
    fills = (filled.sum(axis=1) == 1) & ~(emptied | numbers).any(axis=1)
    origin, arrival = emptied.argmax(axis=1), (changed & ~emptied).argmax(axis=1)
    carries = (changed.sum(axis=1) == 2) & (emptied.sum(axis=1) == 1)
    carries &= (before[each, origin] == after[each, arrival]) & (before[each, origin] < FIRST_SIGN)
    target = np.select([fills, carries], [filled.argmax(axis=1), arrival], NOWHERE)
    origin = np.where(carries, origin, NOWHERE)
    # A side must always put the same thing on a square, or a mark there would not say what.
    spots = np.where(fills, 2 * target + rows[:, 1], -1)
    kinds = np.unique(spots[fills] * len(SYMBOLS) + after[each, target][fills]) // len(SYMBOLS)
    unclear = np.isin(spots, kinds[1:][kinds[1:] == kinds[:-1]])
    width = before.shape[1] + 1
    alike = (row_positions(rows)[0] * width + origin + 1) * width + target + 1
    _, same, count = np.unique(alike, return_inverse=True, return_counts=True)
    unclear |= (count[same] > 1) | (target == NOWHERE)
    return np.where(
        unclear[:, None], NOWHERE, np.column_stack([origin, target, before[each, target]])
    )


def _move(name: str, origin: int, target: int, there: int) -> Move:
    needs = [Need(origin, range(1, FIRST_SIGN)), Need(target, (there,))]
    marked = tuple(sorted(need for need in needs if need.square != NOWHERE))
    return Move(name, target, marked, (), origin=origin, kind=LISTED)


class TableReferee(Referee):
    """A move is a name with a mark, in the order of the names. A `ruling` is the winner plus 1."""

    def __init__(self, rules: Rules, table: MoveTable, rows: Ints) -> None:
        super().__init__(rules)
        self._table, self.start = table, table.pictures[table.start]
        self.highest = table.cells_used[-1]
        self.has_kings = bool({X_KING, O_KING} & {*table.cells_used})
        facts = np.column_stack([rows[:, 2], _marks(table, rows)])
        packed = np.ravel_multi_index(tuple(facts.T + 1), facts.max(axis=0) + 2)
        _, first, self.move_of_row = np.unique(packed, return_index=True, return_inverse=True)
        self.moves = tuple(_move(table.names[name], *mark) for name, *mark in facts[first].tolist())

    @property
    def is_impartial(self) -> bool:
        """No board may have other moves for one side than it has for the other."""
        own, both = (
            row_positions(rows)[0]
            for rows in (self._table.rows, _for_either_side(self._table.rows))
        )
        return not self.rules.has_own_pieces and bool(np.isin(both, own).sum() == len(own))

    def ends_at(self, boards: Cells, side: Side, rulings: Ints) -> Ints:
        found = np.zeros(len(boards), np.int8)
        for index, end in enumerate(self.rules.ends):
            found[np.isin(rulings - 1, [winner_when(s, end.result) for s in end.sides])] = index
        return found


def _images(graph: Graph, source: Ints) -> tuple[Ints, Ints] | None:
    """What each position and each edge becomes, if that turning leaves the table as it is."""
    turned = graph.cells[:, source]
    if len(source) > 1 and abs(source[1] - source[0]) != 1 and graph.rules.columns > 1:
        signs = np.arange(len(SYMBOLS), dtype=np.uint16)
        signs[[_ACROSS, _UPRIGHT]] = _UPRIGHT, _ACROSS  # it is a quarter turn
        turned = signs[turned]
    if ((positions := graph.look_up(turned, graph.side, graph.ruling)) < 0).any():
        return None
    own, moved = (
        to[graph.source] * len(graph) + to[graph.child] for to in (np.arange(len(graph)), positions)
    )
    # Moves with the same result are matched in the order of their names.
    own_order, moved_order = np.argsort(own, kind="stable"), np.argsort(moved, kind="stable")
    if (own[own_order] != moved[moved_order]).any():
        return None
    return positions, own_order[np.argsort(moved_order)]


def _with_symmetry(graph: Graph) -> Graph:
    turnings, least = [], np.arange(len(graph))
    for source in graph.referee.geometry.turnings:
        if images := _images(graph, source):
            turnings.append(Turning(source, images[1]))
            least = np.minimum(least, images[0])
    distinct = np.unique(least, return_inverse=True)[1].astype(np.int32)
    return replace(graph, symmetry=Symmetry(graph.referee, tuple(turnings)), distinct=distinct)


def table_graph(rules: Rules, table: MoveTable, also: tuple[Board, ...]) -> Graph:
    """Of `also`, only the start with the second side to move can add to the table."""
    rows = table.rows
    if (tuple(table.pictures[table.start].tolist()), 1) in also:
        rows = _for_either_side(rows)
    referee, (before, after) = TableReferee(rules, table, rows), row_positions(rows)
    start = table.start * len(THENS)
    ordered = np.concatenate([[start], np.setdiff1d(np.union1d(before, after), [start])])
    number = np.zeros(ordered.max() + 1, np.int32)
    number[ordered] = np.arange(len(ordered))
    picture, then = np.divmod(ordered, len(THENS))
    winner = np.where(then < 2, PLAYING, then - 2).astype(np.int8)
    side, edges = (
        np.where(then < 2, then, 0).astype(np.int8),
        np.argsort(number[before], kind="stable"),
    )
    graph = Graph(
        referee,
        Symmetry(referee),
        cells=table.pictures[picture],
        side=side,
        winner=winner,
        ruling=winner + 1,
        depth=side,
        distinct=side,
        first_edge=offsets(np.bincount(number[before], minlength=len(ordered))),
        child=number[after[edges]],
        move=referee.move_of_row[edges].astype(np.int32),
    )
    return _with_symmetry(in_order(with_depths(graph)))
