"""Facts about the board that a move leaves, worked out from the rules for whoever made the move.

Saved players hold a weight for each name here, so never rename a feature or change its meaning.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulator.arrays import Cells
from simulator.definition.model import SIDES
from simulator.game.graph import Graph
from simulator.game.referee import DRAWN, PLAYING
from simulator.players.view import MINE, THEIRS, from_side

Features = Iterator[tuple[str, NDArray[Any]]]


@lru_cache(maxsize=2)
def feature_table(graph: Graph) -> tuple[list[str], NDArray[np.float32]]:
    """The features' names, and a row of their values for each distinct position."""
    _, positions = np.unique(graph.distinct, return_index=True)
    mover, winner = 1 - graph.side[positions], graph.winner[positions]
    boards = from_side(graph, graph.cells[positions], mover)
    going_on = {
        "the game goes on": np.ones(len(positions)),
        "they can win at once": graph.count_edges(graph.wins_at_once)[positions] > 0,
        "they have one move": graph.move_count[positions] == 1,
        "their choice of moves": graph.move_count[positions] / graph.move_count.max(),
        **dict(_heap_features(graph, boards) if graph.rules.heaps else _board(graph, boards)),
    }
    if graph.rules.sides_differ:  # what is good for one side says little about the other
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
    return list(features), np.stack(list(features.values()), axis=1, dtype=np.float32)


def _heap_features(graph: Graph, heaps: Cells) -> Features:
    for size in range(max(graph.rules.heaps) + 1):
        count = (heaps == size).sum(axis=1)
        yield f"heaps of {size}", count / heaps.shape[1]
        if heaps.shape[1] > 1:
            yield f"an odd number of heaps of {size}", count % 2
    yield "an odd number of sticks", heaps.sum(axis=1) % 2


def _board(graph: Graph, boards: Cells) -> Features:
    rules = graph.rules
    owners = {"": MINE} if rules.shared_pieces else {"my ": MINE, "their ": THEIRS}
    # Squares that a turn or a flip can swap share a feature, named after the first of them.
    family = np.min([turning.source for turning in graph.symmetry.turnings], axis=0)
    rows = {end.length: both[0] for end, both in graph.referee.shapes.items() if end.length}
    for whose, piece in owners.items():
        held = graph.referee.owns(boards, piece - MINE)
        if graph.referee.has_kings:
            yield f"{whose}kings", (held & (boards != piece)).mean(axis=1)
        for square in np.unique(family).tolist():
            name = f"{whose}pieces on squares like {graph.referee.geometry.names[square]}"
            yield name, held[:, family == square].mean(axis=1)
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
