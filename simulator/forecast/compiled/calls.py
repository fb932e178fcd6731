"""The twin of SimulatedClass and of the teacher's check list, compiled."""

import numpy as np

from simulator.compiled.jit import inlined
from simulator.forecast.compiled.layout import FIRST_BOX, Extras, Nodes, Values
from simulator.forecast.compiled.values import mark_stale
from simulator.machine.compiled import DRY, Beads, Boxes, change, copy


@inlined
def begin_round(kit: Beads, extras: Extras) -> None:
    copy(extras.before, kit.count)
    copy(extras.agreed, kit.count)


@inlined
def hear_calls(boxes: Boxes, kit: Beads, extras: Extras, dry: int) -> None:
    """Checks what one group's game took from `kit`, and makes it a fresh copy for the next."""
    for slot in range(len(boxes.box)):
        if kit.count[slot] >= extras.before[slot]:
            continue
        box, others = boxes.box[slot], False
        for other in range(boxes.first_slot[box], boxes.first_slot[box + 1]):
            others |= extras.guarded[other] and extras.agreed[other] > 0 and other != slot
        if extras.listed[slot] and (others or not extras.guarded[slot]):
            extras.agreed[slot] = min(extras.agreed[slot], kit.count[slot])
        change(boxes, kit, slot, extras.before[slot] - kit.count[slot])
    kit.flags[DRY] = dry


@inlined
def end_round(nodes: Nodes, boxes: Boxes, kit: Beads, extras: Extras, values: Values) -> None:
    for slot in range(len(boxes.box)):
        if extras.agreed[slot] < kit.count[slot]:
            change(boxes, kit, slot, extras.agreed[slot] - kit.count[slot])
            mark_stale(nodes, values, np.uint32(FIRST_BOX + boxes.box[slot]))
