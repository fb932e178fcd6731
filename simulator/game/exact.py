"""Exact answers about a way of playing, by backward passes over the graph.

A policy gives each edge the chance that it is played. Where all of a position's edges have
none, the player resigns.
"""

from typing import Any

import numpy as np

from simulator.arrays import Bools, Floats
from simulator.definition.model import Side
from simulator.game.graph import START, Edge, Graph, Level, Position
from simulator.game.referee import DRAWN, PLAYING

Policy = Floats
HASTE = 0.99  # what a win is worth for each move that it lies ahead, where play could circle


class AtMost(float):
    """An upper bound, which is shown as one."""

    is_bound = True


def as_worst_case(graph: Graph, chance: float) -> float:
    """Where a game repeats, the passes let the machine draw afresh where it would be a draw."""
    return AtMost(chance) if graph.repeats and chance else float(chance)


def uniform_policy(graph: Graph, chosen: Bools) -> Policy:
    return np.asarray(chosen / np.maximum(graph.count_edges(chosen), 1)[graph.source])


def _resigns(graph: Graph, policy: Policy) -> Bools:
    return np.asarray((graph.count_edges(policy > 0) == 0) & (graph.winner == PLAYING))


def loss_chances(graph: Graph, side: Side, policy: Policy, haste: float = 1) -> Floats:
    """position -> the chance that `side` loses from there to an opponent who knows its policy."""
    resigns, own_turn = _resigns(graph, policy).astype(float), graph.side == side

    def combine(level: Level, ahead: Floats) -> Floats:
        own = np.add.reduceat(ahead * policy[level.edges], level.starts) + resigns[level.positions]
        best = np.maximum.reduceat(ahead, level.starts)
        return np.where(own_turn[level.positions], own, best) * haste

    return graph.backward((graph.winner == 1 - side).astype(float), combine)


def weak_spots(graph: Graph, side: Side, policy: Policy) -> Floats:
    """position -> what a coach goes by: the `loss_chances`, but never round in a circle."""
    return loss_chances(graph, side, policy, HASTE if graph.repeats else 1)


def _likeliest_losses(graph: Graph, side: Side, policy: Policy) -> Floats:
    """position -> how likely the likeliest single line that beats `side` is, with HASTE."""
    resigns = _resigns(graph, policy) & (graph.side == side)
    chances = np.where(graph.side[graph.source] == side, policy, 1) * HASTE
    sure = 1e100  # so that the smallest chance is still a change, and the sweeps go on

    def combine(level: Level, ahead: Floats) -> Any:
        best = np.maximum.reduceat(ahead * chances[level.edges], level.starts)
        return best + resigns[level.positions] * sure

    return graph.backward(np.where(graph.winner == 1 - side, sure, 0.0), combine)


def beatable(graph: Graph, side: Side, policy: Policy) -> Bools:
    """position -> whether `side` can lose from there at all. No rounding enters into it."""
    possible = (policy > 0) | (graph.side[graph.source] != side)
    resigns = _resigns(graph, policy) & (graph.side == side)

    def combine(level: Level, ahead: Bools) -> Any:
        risky = np.logical_or.reduceat(ahead & possible[level.edges], level.starts)
        return risky | resigns[level.positions]

    return graph.backward(np.asarray(graph.winner == 1 - side), combine)


def outcome_chances(
    graph: Graph, first: Policy, second: Policy, start: Position = START
) -> tuple[float, float, float]:
    """The chances that the first player wins, of a draw, and that the second wins.

    Where a game repeats, only play that never ends is counted as a draw for that.
    """
    policy = np.where(graph.side[graph.source] == 0, first, second)
    winner = np.where(_resigns(graph, policy), 1 - graph.side, graph.winner)
    settled = np.stack([winner == 0, winner == DRAWN, winner == 1], axis=1).astype(float)

    def combine(level: Level, ahead: Floats) -> Any:
        played = np.add.reduceat(ahead * policy[level.edges, None], level.starts)
        return played + settled[level.positions]

    wins, draws, losses = graph.backward(settled.copy(), combine)[start].tolist()
    return wins, max(0, 1 - wins - losses) if graph.repeats else draws, losses


def beating_line(
    graph: Graph, side: Side, policy: Policy, start: Position = START
) -> list[Edge] | None:
    """The likeliest way for a knowing opponent to win. It may stop where `side` resigns."""
    risky = beatable(graph, side, policy)
    chances = (_likeliest_losses if graph.repeats else loss_chances)(graph, side, policy)
    if not risky[start]:
        return None
    line, position = list[Edge](), start
    while True:
        own = graph.side[position] == side
        options = {
            edge: chances[graph.child[edge]] * (policy[edge] if own else 1)
            for edge in graph.edges(position)
            if risky[graph.child[edge]] and (policy[edge] > 0 or not own)
        }
        if not options:
            return line
        line.append(max(options, key=options.__getitem__))
        position = int(graph.child[line[-1]])


def random_policy(graph: Graph) -> Policy:
    return uniform_policy(graph, np.ones(len(graph.child), bool))
