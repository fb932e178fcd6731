"""A class that is one machine: the teacher's check list, which keeps one slip from spoiling it."""

from functools import cached_property
from heapq import heappop, heappush

import numpy as np

from simulator.arrays import Bools
from simulator.machine.boxes import Box, Slot
from simulator.machine.cases import losing_slots
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine


class CheckList:
    """Arrays are by slot. `allows` has twins in forecast/compiled/calls.py and play/calls.js."""

    def __init__(self, machine: Machine) -> None:
        self.machine, graph = machine, machine.graph
        self.good: Bools = ~machine.doomed[graph.child[machine.slot_edge]]
        self.listed: Bools = np.zeros(len(self.good), bool)  # faultless play could remove it
        for rule in machine.learning.in_use:
            self.listed |= rule.can_take(machine, machine.learning)[machine.slot_edge]

    def guarded(self, box: Box) -> list[Slot]:
        """The slots of which the last must stay in this box."""
        good = [slot for slot in box.slots if self.good[slot]]
        return good or (list(box.slots) if self.machine.keeps_last_bead[box.index] else [])

    def allows(self, kit: Kit, slot: Slot) -> bool:
        """Whether a group's call stands, given the beads that the class's `kit` still has."""
        left = [each for each in self.guarded(self.machine.box_holding(slot)) if kit.contents[each]]
        return bool(self.listed[slot]) and left != [slot]

    def why_not(self, slot: Slot) -> str:
        """For a call that does not stand. It ends a message's key."""
        if self.listed[slot]:
            return "last-good" if self.good[slot] else "last"
        return "good" if self.good[slot] else "unlisted"

    @cached_property
    def must_go(self) -> Bools:
        return losing_slots(self.machine)

    @cached_property
    def ways_in(self) -> dict[Box, list[Slot]]:
        """For a box that the machine can stop reaching, the good beads that lead to it.

        Its losing moves do not matter once each of those is gone, or is in such a box itself.
        """
        machine, graph = self.machine, self.machine.graph
        before = {
            start: {-1} for start in machine.judged
        }  # position -> the beads drawn just before
        ways: dict[Box, set[Slot]] = {}
        waiting = sorted(before)
        while waiting:  # in the order of the positions, so that only a repeat is visited again
            if box := machine.box_at(position := heappop(waiting)):
                ways.setdefault(box, set()).update(before[position])
            for edge in graph.edges(position):
                slot, child = int(machine.edge_slot[edge]), int(graph.child[edge])
                beads, known = {slot} if box else before[position], before.setdefault(child, set())
                if machine.played[edge] and (not box or self.good[slot]) and not beads <= known:
                    known |= beads
                    heappush(waiting, child)
        closing: dict[Box, list[Slot]] = {}
        while new := {
            box: sorted(slots)
            for box, slots in ways.items()
            if box not in closing
            and all(s >= 0 and (self.listed[s] or machine.box_holding(s) in closing) for s in slots)
        }:
            closing |= new
        return closing
