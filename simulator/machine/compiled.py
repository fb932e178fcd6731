"""The twin of kit.py, rewards.py and empty_box.py, compiled."""

from typing import NamedTuple

from simulator.compiled.chance import below, happens
from simulator.compiled.jit import Array, inlined
from simulator.compiled.primitives import RUN, larger, run_through, smaller, span
from simulator.definition.model import Result
from simulator.machine.rewards import (
    BLOCK,
    BY_BEAD,
    BY_REPLY,
    EVERY_MOVE,
    LAST_CHOICE,
    LAST_MOVE,
    NOTHING,
)

UNLIMITED = 2**31 - 1
_LOSS = int(Result.LOSS)
TARGET, BEADS, KEEP = 0, 1, 2  # the columns of `Boxes.rewards`


class Boxes(NamedTuple):
    first_slot: Array
    runs_dry: Array  # by box, as in a Machine
    has_heart: Array
    is_refilled: Array
    keeps: Array  # box -> how many beads must stay in it
    box: Array  # slot -> ...
    colour: Array
    start: Array
    leads_to: Array
    ends_game: Array
    blunders: Array
    rewards: Array  # [result, column]
    heeds_finish: bool  # whether any reward depends on how the game ended
    plain: bool  # every bead drawn gains some or loses one, with no limit and none kept
    refills: bool  # by its recipe
    shows_slips: bool
    most_beads: int
    most_of_colour: int
    colour_keeps: int


class Beads(NamedTuple):
    """One kit's changing state."""

    count: Array  # by slot, padded so that a draw may read past the last box
    total: Array  # by box
    peak: Array
    used: Array  # by colour: taken from the bag, less those returned
    most_used: Array
    drawn: Array  # this game's slots
    refill: Array  # by slot: what an empty box gets
    flags: Array  # [DRY], [RESHAPED], [LOST_LAST], [REPAIRS]
    spares: int


# RESHAPED: 1 + the box that a colour has left or returned to
DRY, RESHAPED, LOST_LAST, REPAIRS = range(4)
SEVERAL = -1
USUAL_DRAWS = 4  # in a game


@inlined
def copy(target: Array, source: Array) -> None:
    for index in span(0, len(target)):
        target[index] = source[index]


@inlined
def reset(kit: Beads, new: Beads) -> None:
    copy(kit.count, new.count)
    copy(kit.total, new.total)
    copy(kit.peak, new.total)
    copy(kit.used, new.used)
    copy(kit.most_used, new.used)
    copy(kit.flags, new.flags)


@inlined
def draw(boxes: Boxes, kit: Beads, box: int, state: Array) -> Array:
    # Counting without a branch keeps the processor's guesses right. Slots past the box's end
    # cannot count: the bead is below its total.
    bead, slot = below(state, kit.total[box]), boxes.first_slot[box]
    while True:
        passed, beads = run_through(kit.count, slot, bead)
        bead, slot = bead - beads, slot + passed
        if passed < RUN:
            return slot


@inlined
def note_reshaped(kit: Beads, box: int) -> None:
    kit.flags[RESHAPED] = (
        box + 1 if (kit.flags[RESHAPED] == 0) | (kit.flags[RESHAPED] == box + 1) else SEVERAL
    )


@inlined
def note_emptied(boxes: Boxes, kit: Beads, box: int) -> None:
    """One of its colours has run out."""
    note_reshaped(kit, box)
    kit.flags[DRY] |= (kit.total[box] == 0) & boxes.runs_dry[box]


@inlined
def add(boxes: Boxes, kit: Beads, slot: int, beads: int) -> None:
    """As far as the spares go."""
    box, colour = boxes.box[slot], boxes.colour[slot]
    beads = smaller(beads, kit.spares - kit.used[colour])
    before, total, used = kit.count[slot], kit.total[box] + beads, kit.used[colour] + beads
    kit.count[slot], kit.total[box], kit.used[colour] = before + beads, total, used
    kit.peak[box] = larger(kit.peak[box], total)
    kit.most_used[colour] = larger(kit.most_used[colour], used)
    if before == 0 and beads:
        note_reshaped(kit, box)


@inlined
def take(boxes: Boxes, kit: Beads, slot: int, beads: int) -> None:
    box = boxes.box[slot]
    kit.count[slot] -= beads
    kit.total[box] -= beads
    kit.used[boxes.colour[slot]] -= beads
    if kit.count[slot] == 0 and beads:
        note_emptied(boxes, kit, box)


@inlined
def open_box(boxes: Boxes, kit: Beads, box: int) -> bool:
    """Whether the box has a bead to give, after any refill."""
    if kit.total[box] > 0:
        return True
    if boxes.is_refilled[box]:
        kit.flags[REPAIRS] += not boxes.refills
        for slot in span(boxes.first_slot[box], boxes.first_slot[box + 1]):
            add(boxes, kit, slot, kit.refill[slot])
    return bool(kit.total[box] > 0)


@inlined
def had_choice(boxes: Boxes, kit: Beads, slot: int) -> bool:
    return bool(kit.count[slot] < kit.total[boxes.box[slot]])


@inlined
def slipped_box(boxes: Boxes, kit: Beads, drawn: int) -> int:
    """After a defeat: the box that shows a slip, or -1."""
    found = -1
    for turn in span(0, drawn):
        slot = kit.drawn[turn]
        if boxes.has_heart[boxes.box[slot]]:
            found = -1 if had_choice(boxes, kit, slot) else boxes.box[slot]
    return found


@inlined
def repair(boxes: Boxes, kit: Beads, box: int) -> None:
    kit.flags[REPAIRS] += 1
    kit.flags[DRY] |= boxes.runs_dry[box]
    for slot in span(boxes.first_slot[box], boxes.first_slot[box + 1]):
        lacking = boxes.start[slot] - kit.count[slot]
        add(boxes, kit, slot, larger(lacking, 0))
        take(boxes, kit, slot, larger(-lacking, 0))


@inlined
def learn_plainly(boxes: Boxes, kit: Beads, drawn: int, result: int) -> None:
    """`learn`, for `plain` boxes and endless spares.

    Wins and losses take the same steps, and a short game is padded with turns that change nothing,
    so the processor has little to guess.
    """
    beads, emptied = boxes.rewards[result, BEADS], False
    for turn in span(0, larger(drawn, USUAL_DRAWS)):
        slot, change = kit.drawn[turn], beads * (turn < drawn)
        box, colour, count = boxes.box[slot], boxes.colour[slot], kit.count[slot] + change
        total, used = kit.total[box] + change, kit.used[colour] + change
        kit.count[slot], kit.total[box], kit.used[colour] = count, total, used
        kit.peak[box] = larger(kit.peak[box], total)
        kit.most_used[colour] = larger(kit.most_used[colour], used)
        emptied |= (count == 0) & (change != 0)
    for turn in span(0, drawn * emptied):
        if kit.count[kit.drawn[turn]] == 0:
            note_emptied(boxes, kit, boxes.box[kit.drawn[turn]])


@inlined
def learn(
    boxes: Boxes, kit: Beads, drawn: int, result: int, finish: int, forget: int, state: Array
) -> None:
    lost_last, kit.flags[LOST_LAST] = kit.flags[LOST_LAST], result == _LOSS
    if result == _LOSS and boxes.shows_slips:
        slipped = slipped_box(boxes, kit, drawn)
        if slipped >= 0:
            if lost_last and not happens(state, forget):
                repair(boxes, kit, slipped)
            return
    target, beads = boxes.rewards[result, TARGET], boxes.rewards[result, BEADS]
    keep = boxes.rewards[result, KEEP]
    if target == NOTHING or (keep and target == LAST_MOVE and finish != BY_BEAD):
        return
    first = 0 if target == EVERY_MOVE else drawn - 1
    while target == LAST_CHOICE and first >= 0 and not had_choice(boxes, kit, kit.drawn[first]):
        first -= 1
    first = first if first >= 0 else drawn
    if beads > 0:  # the usual case, in a loop with nothing else in it
        for turn in span(first, drawn):
            if not happens(state, forget):
                slot = kit.drawn[turn]
                in_box = boxes.most_beads - kit.total[boxes.box[slot]]
                room = smaller(in_box, boxes.most_of_colour - kit.count[slot])
                add(boxes, kit, slot, larger(0, smaller(beads, room)))
        return
    blocks = target == BLOCK and finish == BY_REPLY
    for turn in span(first, drawn):
        if happens(state, forget):
            continue
        slot = kit.drawn[turn]
        box = boxes.box[slot]
        if keep or blocks:
            for other in span(boxes.first_slot[box], boxes.first_slot[box + 1]):
                if other != slot if keep else boxes.blunders[other]:
                    take(boxes, kit, other, kit.count[other])
        spare = smaller(kit.count[slot] - boxes.colour_keeps, kit.total[box] - boxes.keeps[box])
        take(boxes, kit, slot, 0 if keep else larger(0, smaller(-beads, spare)))
