"""The twin of SimulatedClass and of the teacher's check list, compiled."""

from simulator.compiled.jit import Array, inlined
from simulator.machine.compiled import Beads, change


@inlined
def begin_round(kit: Beads, calls: Array) -> None:
    """A group that finds a box empty gives it the class's beads."""
    for place in range(len(calls)):
        kit.slots[place].refill = calls[place].agreed = kit.slots[place].beads


@inlined
def hear_calls(kit: Beads, calls: Array, is_last: bool, ran_dry: bool) -> None:
    """Checks what one group's game took from `kit`.

    That then becomes the next group's fresh copy or, after the last, the class's new beads.
    """
    for place in range(len(calls)):
        slot, call = kit.slots[place], calls[place]
        if slot.beads < slot.refill and call.listed:
            box, others = kit.boxes[slot.box], False
            for other in range(box.first, box.end):
                others |= calls[other].guarded and calls[other].agreed > 0 and other != place
            if others or not call.guarded:
                call.agreed = min(call.agreed, slot.beads)
        due = call.agreed if is_last else slot.refill
        if slot.beads != due:
            change(kit, place, due - slot.beads)
    # What happened to a group's copy did not happen to the class.
    kit.state.ran_dry, kit.state.repairs = ran_dry, 0
    for box in kit.boxes:
        kit.state.ran_dry |= box.total == 0 and box.runs_dry
