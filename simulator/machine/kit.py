"""A kit: one machine with its own beads."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Self

import numpy as np

from simulator.arrays import Floats
from simulator.chance import Chance
from simulator.definition.model import Result
from simulator.errors import MatchboxError
from simulator.game import exact
from simulator.game.graph import Edge
from simulator.machine.actions import Action
from simulator.machine.boxes import Box, Slot
from simulator.machine.machine import Machine
from simulator.machine.rewards import LATER
from simulator.pictures import Pictured


class Change(NamedTuple):
    """Beads of one colour added to one box, or removed if negative."""

    slot: Slot
    beads: int


def net_changes(changes: Iterable[Change]) -> Counter[Slot]:
    totals: Counter[Slot] = Counter()
    for slot, beads in changes:
        totals[slot] += beads
    return totals


def _counts(machine: Machine, contents: Iterable[int]) -> list[int]:
    given, remedy = list(contents), "Give one count for each move that 'matchbox boxes' shows."
    if len(given) != len(machine.start):
        cause = f"This kit needs {len(machine.start):,} counts of beads, not {len(given):,}."
        raise MatchboxError(cause, remedy)
    for slot, count in enumerate(given):
        try:
            whole = int(count) == float(count) >= 0
        except (TypeError, ValueError, OverflowError):
            whole = False
        if not whole:
            cause = (
                f"Box {machine.box_holding(slot).number} cannot hold {count!r} beads of a colour."
            )
            raise MatchboxError(cause, f"Count {slot + 1} must be a whole number, 0 or more.")
    return [int(count) for count in given]


class Kit(Pictured):
    """`contents` counts each slot's beads, including any that are out on the table."""

    def __init__(
        self, machine: Machine, contents: Iterable[int] | None = None, spares: int | None = None
    ) -> None:
        self.machine = machine
        self.contents: list[int] = (
            machine.start.tolist() if contents is None else _counts(machine, contents)
        )
        # Spare beads by colour; None is a bag that never runs out.
        self.bag = None if spares is None else [spares] * machine.colours_needed
        self.ran_dry = bool(self.dry_boxes())  # at any time so far
        self.repairs = 0  # refills that the recipe does not ask for
        self.lost_last = False  # the latest game
        self.class_beads: Sequence[int] | None = None  # what a group copies into an empty box

    def __repr__(self) -> str:
        return f"<Kit of {self.machine.name}: {sum(self.contents):,} beads>"

    def dry_boxes(self) -> list[Box]:
        """The first boxes that are empty now."""
        firsts = np.flatnonzero(self.machine.runs_dry).tolist()
        return [box for index in firsts if not self.total(box := self.machine.boxes[index])]

    def resigns_at(self, box: Box) -> bool:
        return not (self.total(box) or self.machine.when_empty[box.slots].any())

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), contents=self.contents[:], bag=self.bag and self.bag[:])
        return twin

    def total(self, box: Box) -> int:
        return sum(self.contents[box.slots.start : box.slots.stop])

    def inside(self, box: Box, out: Sequence[Slot] = ()) -> list[int]:
        """The beads in a box by slot, while the beads `out` lie on the table."""
        return [self.contents[slot] - out.count(slot) for slot in box.slots]

    def draw(self, box: Box, chance: Chance, out: Sequence[Slot] = ()) -> Slot:
        """Shakes a box that is not empty and draws a bead."""
        inside = self.inside(box, out)
        bead = chance.below(sum(inside))
        for slot, count in zip(box.slots, inside, strict=True):
            if (bead := bead - count) < 0:
                return slot
        raise ValueError(f"box {box.number} is empty")

    def open(self, box: Box, out: Sequence[Slot] = ()) -> list[Change]:
        """Refills a box that is opened empty, if the rulebook says so."""
        if not self.machine.is_refilled[box.index] or any(self.inside(box, out)):
            return []
        self.repairs += not self.machine.learning.empty_box.refills
        beads = self.class_beads or self.machine.when_empty
        return self._change_all((slot, int(beads[slot])) for slot in box.slots)

    def slip_shown_by(self, drawn: Sequence[Slot], result: Result) -> Slot | None:
        """The last bead from a box with a heart, if the game was lost and it had no rival there.

        In faultless play that bead is a losing move, and its box still has a good one.
        """
        machine = self.machine
        if result != Result.LOSS or not machine.learning.shows_slips:
            return None
        for slot in reversed(drawn):
            box = machine.box_holding(slot)
            if machine.has_heart[box.index]:
                return slot if self.contents[slot] == self.total(box) else None
        return None

    def repair(self, box: Box, forgets: Callable[[], bool] = lambda: False) -> list[Change]:
        """After a defeat that shows a slip. Most such slips were in that very game.

        So the box is taken to be stuck on a wrong bead only after two defeats running.
        """
        if not self.lost_last or forgets():
            return []
        self.repairs += 1
        self.ran_dry |= bool(self.machine.runs_dry[box.index])
        start = self.machine.start
        return self._change_all(
            (slot, int(start[slot]) - self.contents[slot]) for slot in box.slots
        )

    def learn(
        self,
        drawn: Sequence[Slot],
        result: Result,
        finish: int = LATER,
        forgets: Callable[[], bool] = lambda: False,
        dead_ends: Sequence[int] = (),
    ) -> list[Change]:
        """Adds or removes beads after a game. `finish` is how soon after the last bead it ended.

        The `dead_ends` are the turns whose beads led to an empty box, at which the kit played on.
        """
        rule = self.machine.learning.rewards[result]
        leaving = (drawn[turn] for turn in dead_ends if not forgets())
        changes = self._change_all((slot, -min(1, self.contents[slot])) for slot in leaving)
        drawn = drawn[max(dead_ends, default=-1) + 1 :]
        if rule is None:
            return changes
        for slot in rule.chosen(self.machine, self.contents, drawn, finish):
            if not forgets():
                changes += self._change_all(
                    rule.changes(self.machine, self.machine.learning, self.contents, slot, finish)
                )
        return changes

    def _change_all(self, wanted: Iterable[tuple[Slot, int]]) -> list[Change]:
        changes = []
        for slot, beads in wanted:
            if self.bag is not None:
                colour = self.machine.slot_colour[slot]
                beads = min(beads, self.bag[colour])
                self.bag[colour] -= beads
            if beads:
                self.set(slot, self.contents[slot] + beads)
                changes.append(Change(slot, beads))
        return changes

    def set(self, slot: Slot, beads: int) -> None:
        """Makes a slot hold this many, as after a recount."""
        self.contents[slot] = beads
        if not beads:
            box = self.machine.box_holding(slot)
            self.ran_dry |= bool(self.machine.runs_dry[box.index]) and self.total(box) == 0

    def slot_chances(self) -> Floats:
        """slot -> the chance that it is drawn when its box is opened."""
        machine, beads = self.machine, np.array(self.contents, float)
        empty = np.bincount(machine.slot_box, beads) == 0
        beads = np.where(empty[machine.slot_box], machine.when_empty, beads)
        totals = np.maximum(np.bincount(machine.slot_box, beads), 1)
        return np.asarray(beads / totals[machine.slot_box])

    def policy(self) -> exact.Policy:
        machine = self.machine
        policy = np.where(machine.marked, self.slot_chances()[machine.edge_slot], 0)
        policy[machine.fixed_edge[machine.fixed_edge >= 0]] = 1
        if machine.recipe.guided:
            by_luck = machine.played & (machine.action == Action.LUCK)[machine.graph.source]
            policy += exact.uniform_policy(machine.graph, by_luck)
        return policy

    def loss_chances(self) -> Floats:
        """position -> the worst case from there."""
        return exact.loss_chances(self.machine.graph, self.machine.side, self.policy())

    def weak_spots(self) -> Floats:
        """position -> what a coach goes by."""
        return exact.weak_spots(self.machine.graph, self.machine.side, self.policy())

    def worst_case(self) -> float:
        """The exact chance of losing to an opponent who knows every box.

        In a game that can come round again it is an upper bound, which is 0 only if that chance is.
        """
        return exact.as_worst_case(
            self.machine.graph, self.loss_chances()[self.machine.judged].max()
        )

    def is_unbeatable(self) -> bool:
        machine = self.machine
        return not exact.beatable(machine.graph, machine.side, self.policy())[machine.judged].any()

    def beating_line(self) -> list[Edge] | None:
        """The likeliest game in which this kit is beaten; None if it is unbeatable."""
        machine, chances = self.machine, self.loss_chances()
        start = max(machine.judged, key=lambda position: chances[position])
        return exact.beating_line(machine.graph, machine.side, self.policy(), start)
