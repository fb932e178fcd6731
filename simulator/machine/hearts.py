"""Which boxes have a heart: those that the operator refills although the recipe does not say so.

Under a sound recipe they are the boxes that always keep a good move, unless somebody slips.
Under any other they are the boxes at which the kit could resign with no bead to blame.
"""

import numpy as np

from simulator.arrays import Bools
from simulator.machine.actions import Action, earliest_moves
from simulator.machine.blame import safe_positions
from simulator.machine.boxes import Boxes
from simulator.machine.rewards import Learning


def hearts(machine: Boxes, learning: Learning) -> Bools:
    """By box."""
    if not learning.loses_colours:
        return np.zeros(len(machine.label), bool)
    if learning.is_sound:
        return _can_avoid_losing(machine)
    if machine.recipe.shared:  # a group copies the class's box, which keeps only a good move
        return opening_boxes(machine) & _can_avoid_losing(machine)
    has_beads = np.bincount(machine.slot_box, machine.start) > 0
    return np.asarray(opening_boxes(machine) & has_beads & learning.empty_box.resigns)


def opening_boxes(machine: Boxes) -> Bools:
    """box -> whether it can be the first that a game opens, whoever begins."""
    before_a_bead = machine.played & (machine.action != Action.BOX)[machine.graph.source]
    comes_up = earliest_moves(machine.graph, before_a_bead, machine.starts) >= 0
    return np.isin(np.arange(len(machine.label)), machine.box_of[comes_up])


def _can_avoid_losing(machine: Boxes) -> Bools:
    """box -> whether it starts with a bead that need not lose, on any board that uses the box."""
    graph = machine.graph
    by_bead = (machine.edge_slot >= 0) & machine.reached[graph.source]
    good = machine.start > 0
    while True:  # one round settles it, unless several boards that differ later share a box
        spoilt = by_bead & ~safe_positions(machine, good)[graph.child]
        if not good[machine.edge_slot[spoilt]].any():
            return np.asarray((np.bincount(machine.slot_box, good) > 0) & (machine.turn > 0))
        good[machine.edge_slot[spoilt]] = False
