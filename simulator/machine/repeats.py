"""A kit's game ends when it comes round again. This rule's twin is forecast/compiled/circles.py."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from simulator.arrays import Bools
from simulator.game.graph import START, Edge, Position
from simulator.machine.actions import Action
from simulator.machine.boxes import Boxes


class Met(NamedTuple):
    """What one game has come to so far, up to symmetry."""

    boxes: frozenset[int] = frozenset()  # those on the mat
    turns: frozenset[int] = frozenset()  # the human's and those left to luck, since the last box

    def arriving(self, machine: Boxes, position: Position) -> "Met | None":
        """None if the game is a draw here."""
        if not machine.graph.repeats:
            return self
        action, form = machine.action[position], int(machine.alike[position])
        if action == Action.BOX:
            return None if form in self.boxes else Met(self.boxes | {form})
        if action in (Action.OPPONENT, Action.LUCK):
            return None if form in self.turns else Met(self.boxes, self.turns | {form})
        return self


def moves_until_repeat(
    machine: Boxes, moves: Iterable[Edge | None], start: Position = START
) -> int | None:
    """After how many of these moves the game is a draw, if it comes round again."""
    if not machine.graph.repeats:
        return None
    met = Met().arriving(machine, start)
    for count, edge in enumerate(moves, 1):
        if met is None or edge is None:
            break
        if (met := met.arriving(machine, int(machine.graph.child[edge]))) is None:
            return count
    return None


def on_circles(machine: Boxes, past_boxes: bool = True) -> Bools:
    """position -> whether the machine's games can come round to it again. In doubt, yes."""
    graph = machine.graph
    left: Bools = machine.reached & graph.repeats & (past_boxes | (machine.action != Action.BOX))
    source, child = (machine.alike[ends] for ends in (graph.source, graph.child))
    while left.any():  # drops those that nothing left leads to, or that lead to nothing left
        edges = machine.played & left[graph.source] & left[graph.child]
        kept = left & np.isin(machine.alike, np.intersect1d(source[edges], child[edges]))
        if (kept == left).all():
            break
        left = kept
    return left
