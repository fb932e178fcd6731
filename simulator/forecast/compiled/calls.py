"""The twin of SimulatedClass and of the teacher's check list, compiled."""

from simulator.compiled.jit import Array, inlined
from simulator.compiled.primitives import smaller, span
from simulator.forecast.compiled.layout import Calls, Nodes, Values
from simulator.forecast.compiled.values import mark_box
from simulator.machine.compiled import DRY, REPAIRS, Beads, Boxes, add, copy, take


@inlined
def begin_round(kit: Beads, calls: Calls) -> Array:
    """Returns whether the kit has run dry. With no groups, the arrays of `calls` are empty."""
    copy(calls.agreed, kit.count)
    if calls.groups:
        copy(kit.refill, kit.count)
    return kit.flags[DRY]


@inlined
def hear_calls(boxes: Boxes, kit: Beads, calls: Calls, dry: int) -> None:
    """Checks what one group's game took from `kit`, and makes it a fresh copy for the next.

    `kit.refill` has the class's beads as the round began.
    """
    for slot in span(0, len(boxes.box)):
        if kit.count[slot] >= kit.refill[slot]:
            take(boxes, kit, slot, kit.count[slot] - kit.refill[slot])
            continue
        box, others = boxes.box[slot], False
        for other in span(boxes.first_slot[box], boxes.first_slot[box + 1]):
            others |= calls.guarded[other] and calls.agreed[other] > 0 and other != slot
        if calls.listed[slot] and (others or not calls.guarded[slot]):
            calls.agreed[slot] = smaller(calls.agreed[slot], kit.count[slot])
        add(boxes, kit, slot, kit.refill[slot] - kit.count[slot])
    kit.flags[DRY], kit.flags[REPAIRS] = dry, 0


@inlined
def end_round(nodes: Nodes, boxes: Boxes, kit: Beads, calls: Calls, values: Values) -> None:
    for slot in span(0, len(calls.agreed)):
        if calls.agreed[slot] < kit.count[slot]:
            take(boxes, kit, slot, kit.count[slot] - calls.agreed[slot])
            mark_box(nodes, values, boxes.box[slot])
