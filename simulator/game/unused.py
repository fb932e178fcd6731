"""Finds what a definition can hardly mean: moves and endings that never come, or a win at once."""

from collections.abc import Iterator

import numpy as np

from simulator.definition.ends import place_of_end
from simulator.definition.model import LIMITS, Definition
from simulator.definition.ways import place_of
from simulator.errors import MatchboxError
from simulator.game.graph import START, Graph
from simulator.game.moves import X_KING


def unused_ways(definition: Definition, graph: Graph) -> Iterator[MatchboxError]:
    """Warnings, since such a line is most often a misunderstanding."""
    if graph.rules.table:
        return
    moves = [graph.referee.moves[move] for move in np.flatnonzero(np.bincount(graph.move))]
    used = {way for move in moves for way in move.ways}
    for way in graph.rules.ways:
        what = " -> ".join(map(" ".join, way.setting[:2])) if way.key == "change" else way.key
        whose = f" by {'XO'[way.sides[0]]}" if len(way.sides) == 1 else ""
        cause = f"'{what}' can never be played{whose} in this game."
        remedy = "Check the board, and its direction: forward is up for X and down for O."
        if graph.rules.heaps:
            remedy = "Check it against the sizes of the heaps."
        if way.key == "kings" and not (graph.cells >= X_KING).any():
            cause, remedy = "No piece can ever become a king.", "One must reach the far row."
        elif way in used or way.key in LIMITS:
            continue
        yield definition.source.error(cause, remedy, *place_of(way, definition.source))
    for index, end in enumerate(graph.rules.ends):
        if index not in graph.end and not end.is_last_resort:
            remedy = "Check that the moves can bring it about, and before any other ending."
            yield definition.source.error(
                f"No game can end by '{end.key}'.", remedy, *place_of_end(end, definition.source)
            )


def won_at_once(definition: Definition, graph: Graph) -> Iterator[MatchboxError]:
    """A warning, since there is then little game to learn."""
    winning = [graph.move_of(edge).name for edge in graph.edges(START) if graph.wins_at_once[edge]]
    if winning:
        cause = f"The first move wins at once: {' or '.join(winning[:3])} ends the game."
        start = graph.rules.start_key
        yield definition.source.error(cause, "Check the starting position and the ending.", start)
