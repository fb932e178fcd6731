"""Fits an opponent to the humans' own moves: the styles and habits that make them likeliest.

A habit or the challenger's card joins the mixture only if it makes the moves 7.4 times as likely,
which chance alone does once in 40 logs. The coach must make them 148 times as likely.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.definition.model import Result
from simulator.forecast.flatten import flatten
from simulator.game.exact import uniform_policy
from simulator.game.graph import Graph
from simulator.history.record import Record
from simulator.machine.opponents import (
    OPPONENTS,
    STYLES,
    Memory,
    Opponent,
    style_choices,
    style_edges,
)

_MOST_GAMES = 3000  # of one record; each can cost a pass over the machine
_COACH = OPPONENTS.index("coach")
# The log-likelihood that each must add. Chance adds 2 once in 40 logs, and 5 once in 1,000.
# The coach needs most, as it alone could explain away a kit that does not learn.
_EVIDENCE = {"coach": 5.0, "explorer": 2.0, "repeats": 2.0, "varies": 2.0}


class Turns(NamedTuple):
    """The humans' turns. Each array is the chance of the move that was made, by [turn, style]."""

    plain: Floats
    repeating: Floats  # for someone who always repeats, and so on
    varying: Floats


class Fit(NamedTuple):
    shares: Floats
    repeats: float
    varies: float
    likelihood: float


@lru_cache(maxsize=4)
def style_chances(graph: Graph, no_box_for: tuple[str, ...] = ()) -> Floats:
    """[edge, style] -> the chance that it is played. The coach's, which need beads, are 0."""
    chances = np.zeros((len(graph.child), len(OPPONENTS)))
    for index, style in enumerate(OPPONENTS):
        if index != _COACH:
            chances[:, index] = uniform_policy(graph, style_edges(graph, style, None, no_box_for))
    return chances


def best_fit(turns: Turns) -> Fit:
    """By expectation-maximisation. A habit that makes no difference in any turn gets 0."""
    rows, counts = np.unique(np.hstack(turns), axis=0, return_counts=True)
    plain, *by_habit = np.hsplit(rows, 3)
    matters: Floats = np.array([(chances != plain).any(axis=1) for chances in by_habit], float)
    pulls = np.array(by_habit) - plain  # no turn is open to both habits
    habitual = np.array(by_habit) * matters[:, :, None]
    shares, habits = np.full(plain.shape[1], 1 / plain.shape[1]), matters.max(axis=1) / 2
    for _ in range(500):
        chances = plain + habits[0] * pulls[0] + habits[1] * pulls[1]
        weights, before = counts / (chances @ shares), np.append(shares, habits)
        habits = habits * ((habitual @ shares) @ weights) / np.maximum(matters @ counts, 1)
        shares = shares * (weights @ chances) / counts.sum()
        if abs(np.append(shares, habits) - before).max() < 1e-6:
            break
    return Fit(shares, habits[0], habits[1], float(counts @ np.log(counts / weights)))


def human_moves(record: Record) -> Ints:
    return np.array([edge for game in record.games for edge in game.human_moves or ()], np.intp)


def _turns(record: Record) -> Iterator[tuple[Floats, Floats, Floats]]:
    machine, graph, flat = record.machine, record.machine.graph, flatten(record.machine)
    styles, memory = style_chances(graph, machine.recipe.no_box_for), Memory(graph, machine.alike)
    for _, (game, contents) in zip(range(_MOST_GAMES), record.walk(), strict=False):
        losses = flat.weak_spots(contents) if game.known and game.human_moves else None
        for edge in game.human_moves or ():
            edges = graph.edges(position := int(graph.source[edge]))
            chances = styles[edges.start : edges.stop].copy()
            chances[:, _COACH] = chances[:, 0]
            if losses is not None:
                best = np.isin(edges, style_choices(graph, position, "coach", losses))
                chances[:, _COACH] = best / best.sum()
            plain = repeating = varying = chances[edge - edges.start]
            same, won = memory.recall(position)
            if won:
                repeating = np.full(len(plain), (edge in same) / len(same))
            elif 0 < len(same) < len(edges):
                spared = chances[np.subtract(same, edges.start)].sum(axis=0)
                varying = plain + spared / (len(edges) - len(same))
                if edge in same:
                    varying = np.zeros(len(plain))
            yield plain, repeating, varying
        memory.note(game.human_moves or (), game.result == Result.LOSS)


def fit_opponent(*records: Record) -> Opponent:
    """The records must hold a human move. Each part in _EVIDENCE joins in only if they show it."""
    turns = Turns(*np.array([turn for r in records for turn in _turns(r)]).swapaxes(0, 1))

    def fitted(parts: set[str]) -> Fit:
        used = np.array([style in parts or style not in _EVIDENCE for style in OPPONENTS])
        fit = best_fit(Turns(
            turns.plain * used,
            (turns.repeating if "repeats" in parts else turns.plain) * used,
            (turns.varying if "varies" in parts else turns.plain) * used,
        ))  # fmt: skip
        return fit._replace(likelihood=fit.likelihood - sum(_EVIDENCE[part] for part in parts))

    parts, fit = set[str](), fitted(set())
    while True:
        others = {part: fitted(parts ^ {part}) for part in _EVIDENCE}
        best = max(others, key=lambda part: others[part].likelihood)
        if others[best].likelihood <= fit.likelihood:
            break
        parts, fit = parts ^ {best}, others[best]
    shares = np.where(fit.shares < 1e-4, 0, fit.shares)
    no_box_for, habits = records[0].machine.recipe.no_box_for, map(float, fit[1:3])
    return Opponent("fitted", tuple((shares / shares.sum()).tolist()), no_box_for, *habits)


def skill_scores(graph: Graph, moves: Ints, opponent: Opponent) -> Floats:
    """[edge, style] -> how far that move would pull a fit to `moves` towards that style.

    This is the likelihood's gradient, so moves with equal sums get the same mixture of styles.
    """
    explores = opponent.shares[-1] > 0
    styles = [*range(len(STYLES) - 1), *([len(STYLES)] if explores else [])]
    chances = style_chances(graph, opponent.no_box_for)[:, styles]
    mixed = chances @ best_fit(Turns(*[chances[moves]] * 3)).shares
    return np.asarray(chances / np.maximum(mixed, 1e-9)[:, None] - 1)
