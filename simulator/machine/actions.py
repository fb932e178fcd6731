"""What the operator does in each position, and which positions can therefore come up."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from simulator.arrays import Bools, Ints
from simulator.definition.model import Recipe, Side
from simulator.game.graph import START, Edge, Graph, Level, Position
from simulator.game.referee import PLAYING


class Action(IntEnum):
    OVER = 0
    OPPONENT = 1
    BOX = 2
    OPENING = 3
    WINNING = 4
    FORCED = 5
    BLOCKING = 6
    HOPELESS = 7  # the machine resigns
    LUCK = 8  # it takes a win, or else any move


def assign_actions(
    graph: Graph, side: Side, recipe: Recipe, opening: Edge | None, alike: Ints
) -> tuple[Ints, Ints]:
    """Each position's Action, and the edge played there without a box (else -1)."""
    action = np.where(graph.side == side, Action.BOX, Action.OPPONENT).astype(np.int8)
    action[graph.winner != PLAYING] = Action.OVER
    fixed = np.full(len(graph), -1, np.int64)
    if opening is not None:
        # The first position can come again, and then perhaps turned or mirrored.
        same = (alike == alike[START])[graph.source] & (alike == alike[graph.child[opening]])[
            graph.child
        ]
        edges = np.append(np.flatnonzero(same)[::-1], opening)
        action[graph.source[edges]], fixed[graph.source[edges]] = Action.OPENING, edges
    for reason in recipe.no_box_for:
        new_action, applies, playable = _exception(graph, reason)
        applies = applies & (action == Action.BOX)
        action[applies] = new_action
        last_first = np.flatnonzero(playable & applies[graph.source])[::-1]
        fixed[graph.source[last_first]] = last_first  # so the first in reading order stays
    return action, fixed


def _exception(graph: Graph, reason: str) -> tuple[Action, Bools, Bools]:
    """Where a `no box for` reason applies, and which edges it lets the operator play."""
    if reason == "winning moves":
        return Action.WINNING, graph.can_win, graph.wins_at_once
    if reason == "forced moves":
        return Action.FORCED, graph.move_count == 1, np.ones(len(graph.child), bool)
    safe = ~graph.blunders
    if reason == "hopeless positions":
        return Action.HOPELESS, graph.count_edges(safe) == 0, safe
    return Action.BLOCKING, (graph.count_edges(safe) == 1) & (graph.move_count > 1), safe


def goes_round_by_itself(graph: Graph, fixed: Ints) -> bool:
    """Whether moves that need no box can follow each other for ever."""
    if not (graph.repeats and graph.has_extra_turns):
        return False
    lands = np.where(fixed >= 0, graph.child[fixed], np.arange(len(graph)))
    for _ in range(len(graph).bit_length()):
        lands = lands[lands]
    return bool((fixed[lands] >= 0).any())


def played_edges(graph: Graph, action: Ints, fixed: Ints) -> Bools:
    """edge -> whether the opponent or the machine might play it."""
    played: Bools = ((action == Action.OPPONENT) | (action == Action.BOX))[graph.source]
    played[fixed[fixed >= 0]] = True
    if (by_luck := action == Action.LUCK).any():
        can_win = graph.can_win
        played |= by_luck[graph.source] & (graph.wins_at_once | ~can_win[graph.source])
    return played


def earliest_moves(graph: Graph, played: Bools, starts: Sequence[Position], side: Side = 0) -> Ints:
    """The fewest moves by that side that lead to each position, along these edges; else -1."""
    never = np.iinfo(np.int32).max
    earliest = np.full(len(graph), never, np.int64)
    earliest[[*starts]] = 0

    def spread(level: Level) -> None:
        edges = np.flatnonzero(played[level.edges]) + level.edges.start
        sources = graph.source[edges]
        np.minimum.at(
            earliest, graph.child[edges], earliest[sources] + (graph.side[sources] == side)
        )

    return np.where(graph.forward(earliest, spread) < never, earliest, -1)
