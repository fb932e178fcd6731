"""Which positions can be blamed for a result. The rewards go by these."""

from collections.abc import Callable
from typing import Any

import numpy as np

from simulator.arrays import Bools
from simulator.definition.model import Result
from simulator.game.graph import Level
from simulator.game.referee import winner_when
from simulator.machine.actions import Action
from simulator.machine.boxes import Boxes
from simulator.machine.repeats import on_circles


def ends_in(machine: Boxes, result: Result) -> Bools:
    ended: Bools = machine.graph.winner == winner_when(machine.side, result)
    if result == Result.DRAW and machine.graph.repeats:
        return ended | on_circles(machine)
    return ended | (machine.action == Action.HOPELESS) if result == Result.LOSS else ended


def _back_from(machine: Boxes, result: Result, through_box: Callable[[Bools, Bools], Any]) -> Bools:
    """`through_box` is told whether some of a box's moves lead there, and whether all do."""
    ended = ends_in(machine, result)

    def combine(level: Level, ahead: Bools) -> Any:
        some = np.logical_or.reduceat(ahead & machine.played[level.edges], level.starts)
        box = through_box(
            some, np.logical_and.reduceat(ahead | ~machine.played[level.edges], level.starts)
        )
        at_box = machine.action[level.positions] == Action.BOX
        return np.where(at_box, box, some) | ended[level.positions]

    return machine.graph.backward(ended.copy(), combine)


def leads_to(machine: Boxes, result: Result, past_boxes: bool = True) -> Bools:
    """position -> whether the game can end so from there, if need be without another bead."""
    return _back_from(machine, result, lambda some, every: some & past_boxes)


def passes_back(machine: Boxes, result: Result) -> Bools:
    """The same, where blame passes through a box only when all its moves can be blamed."""
    return _back_from(machine, result, lambda some, every: every)


def safe_positions(machine: Boxes, slots: Bools) -> Bools:
    """position -> whether the machine can avoid losing from there, drawing only these slots."""
    drawn = machine.marked & slots[machine.edge_slot]

    def combine(level: Level, safe: Bools) -> Any:
        some_bead = np.logical_or.reduceat(safe & drawn[level.edges], level.starts)
        every_move = np.logical_and.reduceat(safe | ~machine.played[level.edges], level.starts)
        action = machine.action[level.positions]
        return np.where(action == Action.BOX, some_bead, every_move & (action != Action.HOPELESS))

    return machine.graph.backward(~ends_in(machine, Result.LOSS), combine)
