"""Puts a game's positions in the order of play, or finds that it can go on for ever."""

from dataclasses import replace
from typing import Any

import numpy as np

from simulator.arrays import Bools, Ints, offsets, spans
from simulator.game.graph import Graph
from simulator.game.referee import PLAYING, Referee


class Unplayable(Exception):
    """Carries a cause, a remedy and a key up to the code that knows the file."""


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


def with_depths(graph: Graph) -> Graph:
    """For a graph whose positions are in any order, with the start first."""
    referee, edges = graph.referee, (graph.first_edge, graph.child)
    depth = _depths(*edges)
    repeats = bool((depth < 0).any())
    if repeats and not referee.rules.repeat:
        cause = _describe_repeat(referee, *edges, graph.move, depth < 0)
        remedy = "Add 'repeat: draw' under 'end', or remove the moves that can be undone."
        raise Unplayable(cause, remedy, "table" if referee.rules.table else "moves")
    return replace(graph, depth=graph.side.astype(np.int32) if repeats else depth, repeats=repeats)


def in_order(graph: Graph) -> Graph:
    """By its depths, with the finished positions of each depth last."""
    order = np.lexsort((graph.winner != PLAYING, graph.depth))
    number = np.argsort(order).astype(np.int32)
    counts = graph.move_count[order]
    edges = spans(graph.first_edge[order], counts)
    by_position = ("cells", "side", "winner", "ruling", "depth", "distinct")
    return replace(
        graph,
        **{name: getattr(graph, name)[order] for name in by_position},
        first_edge=offsets(counts),
        child=number[graph.child[edges]],
        move=graph.move[edges],
    )
