"""What can be seen, without simulating, to stand between a machine and being unbeatable."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Any

import numpy as np

from simulator.arrays import Bools
from simulator.definition.model import Result
from simulator.errors import MatchboxError
from simulator.game.graph import START, Level
from simulator.machine.actions import Action
from simulator.machine.blame import ends_in
from simulator.machine.machine import Machine

_MOST_NAMED = 5


class Obstacle(StrEnum):
    LOSING_SIDE = "losing-side"
    LOSING_OPENING = "losing-opening"
    NOTHING_REMOVED = "nothing-removed"
    BLAME_STOPS = "blame-stops"  # at a box of losing moves, which never resigns
    KEEPS_COLOURS = "keeps-colours"
    LACKS_MOVES = "lacks-moves"  # its owner's list leaves out every good move of some box
    TRUSTS_OPPONENT = "trusts-opponent"  # only a risk


def why_always_beatable(machine: Machine) -> Obstacle | None:
    """Why no choice of beads would make this machine unbeatable, if that is so."""
    graph = machine.graph
    loses = graph.value_for(machine.side) < 0
    if not machine.recipe.either and loses[START]:
        return Obstacle.LOSING_SIDE
    if machine.recipe.opening and loses[graph.child[machine.fixed_edge[START]]]:
        return Obstacle.LOSING_OPENING
    if machine.recipe.own_boxes and not _is_safe_without(
        machine, (machine.action == Action.BOX)[graph.source]
    ):
        return Obstacle.LACKS_MOVES
    return None


def why_never_unbeatable(machine: Machine) -> Obstacle | None:
    """Why no run of games can make this machine unbeatable, if that is so."""
    if (doomed := why_always_beatable(machine)) or _can_be_made_safe(machine):
        return doomed
    if machine.learning.keeps_colours:
        return Obstacle.KEEPS_COLOURS
    loss = machine.learning.rewards[Result.LOSS]
    return Obstacle.BLAME_STOPS if loss and loss.beads < 0 else Obstacle.NOTHING_REMOVED


def first_obstacle(machine: Machine) -> Obstacle | None:
    """What a user should know before building or trusting this machine."""
    if machine.learning.trusts_opponent and not machine.learning.heals:
        return why_always_beatable(machine) or Obstacle.TRUSTS_OPPONENT
    return why_never_unbeatable(machine)


def _can_be_made_safe(machine: Machine) -> bool:
    """Whether every losing bead on some way of playing could ever be removed.

    It errs towards yes, so that the warning is never a false alarm.
    """
    if machine.learning.loses_good_moves:
        return True
    graph = machine.graph
    removable = np.zeros(len(graph.child), bool)
    for rule in machine.learning.in_use:
        removable |= (
            rule.can_take(machine, machine.learning) & (machine.action == Action.BOX)[graph.source]
        )
    return _is_safe_without(machine, removable)


def _is_safe_without(machine: Machine, removable: Bools) -> bool:
    """Whether it could be unbeatable, if any of these edges lost its beads."""
    graph, played = machine.graph, machine.played & (machine.edge_slot < 0)
    played |= (machine.edge_slot >= 0) & (machine.start > 0)[machine.edge_slot]

    def combine(level: Level, safe: Bools) -> Any:
        settled = safe | ~played[level.edges] | removable[level.edges]
        some_safe = np.logical_or.reduceat(safe & played[level.edges], level.starts)
        return np.logical_and.reduceat(settled, level.starts) & some_safe

    return bool(graph.backward(~ends_in(machine, Result.LOSS), combine)[machine.judged].all())


def unplayed_moves(machine: Machine) -> Iterator[MatchboxError]:
    """A warning, since a row may have been lost by mistake."""
    if not (listed := machine.recipe.own_boxes) or machine.recipe.guided:
        return
    graph = machine.graph
    lost = [
        f"{graph.move_of(edge).name} in box {box.number}"
        for box in machine.boxes
        for edge in graph.edges(box.position)
        if box.turn and not machine.played[edge]
    ]
    if lost:
        named = ", ".join(lost[:_MOST_NAMED])
        if more := len(lost[_MOST_NAMED:]):
            named += f" and {more} more"
        cause = f"No colour stands for {named}, so the machine never plays that."
        remedy = "If your kit is so, all is well. If not, add a row for each."
        yield MatchboxError(cause, remedy, file=listed.file)
