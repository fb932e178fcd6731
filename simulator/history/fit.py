"""Fits an opponent to the humans' own moves: the mixture of styles that makes them likeliest."""

from functools import lru_cache
from itertools import islice

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.forecast.flatten import flatten
from simulator.game.exact import uniform_policy
from simulator.game.graph import Graph
from simulator.history.record import Record
from simulator.machine.opponents import EQUAL_CHANCES, STYLES, Opponent, style_edges

_COACH_GAMES = 1000  # each costs a pass over the machine
_COACH_EVIDENCE = 5.0  # log-likelihood that the coach must add; chance does so once in 1,000 logs


@lru_cache(maxsize=4)
def style_chances(graph: Graph) -> Floats:
    """[edge, style] -> the chance that it is played, for the styles that ignore the beads."""
    return np.stack([uniform_policy(graph, style_edges(graph, s)) for s in STYLES[:-1]], axis=1)


def best_mixture(chances: Floats) -> tuple[Floats, float]:
    """The shares that make these [move, style] chances likeliest, and their log-likelihood."""
    kinds, counts = np.unique(chances, axis=0, return_counts=True)
    shares = np.full(chances.shape[1], 1 / chances.shape[1])
    for _ in range(5000):  # expectation-maximisation
        before, shares = shares, shares * ((counts / (kinds @ shares)) @ kinds) / len(chances)
        if abs(shares - before).max() < 1e-6:
            break
    return shares, float(counts @ np.log(kinds @ shares))


def human_moves(record: Record) -> Ints:
    return np.array([edge for game in record.games for edge in game.human_moves or ()], np.intp)


def _with_coach(record: Record) -> Floats:
    """[move, style] for all four styles, in games where the beads are known."""
    graph, flat = record.machine.graph, flatten(record.machine)
    edges, coach = [], []
    for game, contents in islice(record.walk(), 0, None, 1 + len(record.games) // _COACH_GAMES):
        if game.known and game.human_moves:
            losses = flat.values(contents).loss
            for edge in game.human_moves:
                choices = graph.edges(int(graph.source[edge]))
                ahead = losses[flat.node_of[graph.child[choices.start : choices.stop]]]
                best = ahead >= ahead.max() - EQUAL_CHANCES
                edges.append(edge)
                coach.append(best[edge - choices.start] / best.sum())
    return np.column_stack([style_chances(graph)[edges], coach])


def fit_opponent(*records: Record) -> Opponent:
    """The records must hold a human move. The coach joins in only on strong evidence."""
    moves = np.concatenate([human_moves(record) for record in records])
    shares = np.append(best_mixture(style_chances(records[0].machine.graph)[moves])[0], 0)
    chances = np.concatenate([_with_coach(record) for record in records])
    if len(chances):
        coached, likelihood = best_mixture(chances)
        if likelihood - best_mixture(chances[:, :-1])[1] > _COACH_EVIDENCE:
            shares = coached
    shares = np.where(shares < 1e-4, 0, shares)
    return Opponent("fitted", tuple((shares / shares.sum()).tolist()))


def skill_scores(graph: Graph, moves: Ints) -> Floats:
    """[edge, style] -> how far that move would pull the fit to `moves` towards that style.

    This is the likelihood's gradient, so moves with equal sums get the same fitted opponent.
    """
    chances = style_chances(graph)
    mixed = chances @ best_mixture(chances[moves])[0]
    return np.asarray(chances / np.maximum(mixed, 1e-9)[:, None] - 1)
