"""Which positions have boxes, in what order, and which bead stands for which move.

Box numbers, label orientation and colours are glued onto real boxes: never change their order.
"""

from typing import Any, NamedTuple

import numpy as np

from simulator.arrays import Bools, Ints, spans
from simulator.definition.model import SYMBOLS, Side
from simulator.game.graph import Graph


class Shelf(NamedTuple):
    label: Ints  # box -> the position that its label shows
    number: Ints
    serves: Ints  # position -> the box for its board, or -1, whether or not it needs one
    slot_edge: Ints  # slot -> the edge that its label marks


def label_edges(graph: Graph, label: Ints) -> tuple[Ints, Ints]:
    """Every edge from these positions, and the box of each."""
    counts = graph.move_count[label]
    return spans(graph.first_edge[label], counts), np.repeat(np.arange(len(label)), counts)


def turns(serves: Ints, earliest: Ints, boxes: int) -> Ints:
    """box -> the machine's earliest turn with it, or 0 if it is never opened."""
    never, met = 2**30, np.flatnonzero((serves >= 0) & (earliest >= 0))
    turn = np.full(boxes, never)
    np.minimum.at(turn, serves[met], earliest[met] + 1)
    return np.where(turn < never, turn, 0)


def in_box_order(graph: Graph, side: Side, positions: Ints, alike: Ints, earliest: Ints) -> Ints:
    """By turn and then by board, one for each box.

    A label shows a form that really occurs, with the machine's pieces nearest the top left.
    """
    cells = graph.cells[positions]
    keys: list[Any]
    if graph.rules.heaps:
        keys = [-cells.sum(axis=1, dtype=np.int64), *cells.T]
    elif graph.rules.table:
        keys = [*np.where(cells == 0, len(SYMBOLS), cells).T]
    else:
        own = graph.referee.owns(cells, side)
        kings = cells.T if graph.referee.has_kings else ()
        keys = [*(~own).T, *(own | (cells == 0)).T, *kings]
    positions = positions[np.lexsort(keys[::-1])]
    _, first, group = np.unique(alike[positions], return_index=True, return_inverse=True)
    turn = turns(group, earliest[positions], len(first))
    return positions[first[np.lexsort((first, turn))]]


def usual_shelf(graph: Graph, label: Ints, numbers: Ints, alike: Ints, merge_twins: bool) -> Shelf:
    """With a slot for each move on these labels."""
    edges, box = label_edges(graph, label)
    if merge_twins:
        outcome = box * len(graph) + alike[graph.child[edges]]
        edges = edges[np.sort(np.unique(outcome, return_index=True)[1])]
    return Shelf(label, numbers, boxes_by(alike, label), edges)


def boxes_by(alike: Ints, label: Ints) -> Ints:
    """position -> the first box whose label is alike, or -1."""
    box = np.full(len(alike), -1, np.int32)
    box[alike[label[::-1]]] = np.arange(len(label))[::-1]
    return box[alike]


def real_edges(graph: Graph, shelf: Shelf, twins: Ints) -> tuple[Ints, Bools]:
    """edge -> the slot for it or for its twin, or -1; and whether it is that slot's very move.

    Moves are twins if their positions share a number in `twins`.
    """
    edges, box = label_edges(graph, shelf.label)
    own = np.full(len(graph.child), -1, np.int32)
    own[shelf.slot_edge] = np.arange(len(shelf.slot_edge))
    outcome = np.unique(box * len(graph) + twins[graph.child[edges]], return_inverse=True)[1]
    of_twin, leads = np.full(len(edges), -1), own[edges] >= 0
    of_twin[outcome[leads][::-1]] = own[edges][leads][::-1]
    slots = np.where(leads, own[edges], of_twin[outcome])

    positions = np.flatnonzero(shelf.serves >= 0)
    real, which = label_edges(graph, positions)
    moves = graph.carried(positions, shelf.label[shelf.serves[positions]], real, which)
    # Label edges are sorted by box and then by move, so each can be found by that pair.
    width = np.int64(len(graph.referee.moves))
    known, wanted = box * width + graph.move[edges], shelf.serves[positions][which] * width + moves
    at = np.minimum(np.searchsorted(known, wanted), len(known) - 1)
    real, at = real[known[at] == wanted], at[known[at] == wanted]
    slot, marked = np.full(len(graph.child), -1, np.int32), np.zeros(len(graph.child), bool)
    slot[real], marked[real] = slots[at], leads[at]
    return slot, marked
