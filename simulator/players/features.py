"""Facts about the board that a move leaves, worked out from the rules for whoever made the move.

Saved players hold a weight for each name here, so never rename a feature or change its meaning.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulator.arrays import Bools, Cells, Ints
from simulator.definition.model import FIRST_NUMBER, SIDES, SYMBOLS
from simulator.game.graph import Graph
from simulator.game.referee import DRAWN, PLAYING
from simulator.players.view import MINE, THEIRS, from_side

Features = Iterator[tuple[str, NDArray[Any]]]
# The features' names, a table of their values, and each edge's row in that.
FeatureTable = tuple[list[str], NDArray[np.float32], Ints]


@lru_cache(maxsize=2)
def feature_table(graph: Graph) -> FeatureTable:
    outcomes = 2 * graph.distinct[graph.child].astype(np.int64) + graph.side[graph.source]
    _, edges, rows = np.unique(outcomes, return_index=True, return_inverse=True)
    positions, mover = graph.child[edges], graph.side[graph.source[edges]]
    winner, theirs = graph.winner[positions], graph.side[positions] != mover
    can_win, choice = (
        graph.can_win[positions],
        graph.move_count[positions],
    )
    facts = _heap_features if graph.rules.heaps else _picture if graph.rules.table else _board
    boards = from_side(graph, graph.cells[positions], mover)
    going_on = {
        "the game goes on": np.ones(len(positions)),
        "they can win at once": can_win & theirs,
        "they have one move": (choice == 1) & theirs,
        "their choice of moves": choice / graph.move_count.max() * theirs,
        **dict(facts(graph, boards)),
    }
    if graph.has_extra_turns:
        going_on |= {"I move again": ~theirs, "I can then win at once": can_win & ~theirs}
    if (
        graph.rules.sides_differ or graph.rules.table
    ):  # what is good for one side says little about the other
        going_on = {
            f"{name}, as {SIDES[side]}": values * (mover == side)
            for side in (0, 1)
            for name, values in going_on.items()
        }
    features = {
        "I have won": winner == mover,
        "I have lost": winner == 1 - mover,
        "it is a draw": winner == DRAWN,
        **{name: values * (winner == PLAYING) for name, values in going_on.items()},
    }
    return list(features), np.stack(list(features.values()), axis=1, dtype=np.float32), rows


def _heap_features(graph: Graph, heaps: Cells) -> Features:
    for size in range(max(graph.rules.heaps) + 1):
        count = (heaps == size).sum(axis=1)
        yield f"heaps of {size}", count / heaps.shape[1]
        if heaps.shape[1] > 1:
            yield f"an odd number of heaps of {size}", count % 2
    yield "an odd number of sticks", heaps.sum(axis=1) % 2


def _families(graph: Graph) -> Iterator[tuple[str, Bools]]:
    """Squares that a turn or a flip can swap share a feature, named after the first of them."""
    family = np.min([turning.source for turning in graph.symmetry.turnings], axis=0)
    for square in np.unique(family).tolist():
        yield f"squares like {graph.referee.geometry.names[square]}", family == square


def _picture(graph: Graph, boards: Cells) -> Features:
    assert graph.rules.table
    numbers = np.maximum(boards.astype(int) - FIRST_NUMBER, 0)
    for name, squares in _families(graph):
        for cell in (cell for cell in graph.rules.table.cells_used if 0 < cell < FIRST_NUMBER):
            yield f"{SYMBOLS[cell]} on {name}", (boards[:, squares] == cell).mean(axis=1)
        if numbers[:, squares].any():
            yield f"the numbers on {name}", numbers[:, squares].mean(axis=1) / numbers.max()
    for number in np.unique(numbers).tolist() if numbers.any() else ():
        yield f"cells with {number}", (boards == FIRST_NUMBER + number).mean(axis=1)


def _board(graph: Graph, boards: Cells) -> Features:
    rules = graph.rules
    owners = {"": MINE} if rules.shared_pieces else {"my ": MINE, "their ": THEIRS}
    rows = {
        end.length: max(both, key=len) for end, both in graph.referee.shapes.items() if end.length
    }
    for whose, piece in owners.items():
        held = graph.referee.owns(boards, piece - MINE)
        if graph.referee.has_kings:
            yield f"{whose}kings", (held & (boards != piece)).mean(axis=1)
        for name, squares in _families(graph):
            yield f"{whose}pieces on {name}", held[:, squares].mean(axis=1)
        for length, lines in rows.items():
            unblocked = (boards[:, lines] != MINE + THEIRS - piece).all(axis=2)
            filled = held[:, lines].sum(axis=2) * unblocked
            for count in range(1, length):
                open_lines = (filled == count).sum(axis=1)
                yield f"{whose}lines with {count} of {length}", open_lines / len(lines)
            nearly = (filled == length - 1).sum(axis=1)
            yield f"two of {whose or 'the '}lines lack one of {length}", nearly > 1
    if rules.shared_pieces:
        yield "an odd number of pieces", (boards == MINE).sum(axis=1) % 2
