"""The twin of kit.py, rewards.py and empty_box.py, compiled."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from simulator.arrays import Ints
from simulator.compiled.chance import below, happens
from simulator.compiled.jit import Array, Record, inlined, record, record_type, records
from simulator.definition.model import Result
from simulator.machine.machine import Machine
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
NO_BOX, SEVERAL = -1, -2
_LOSS = int(Result.LOSS)

BOX = record_type(
    first=np.uint32,  # its slots
    end=np.uint32,
    total=np.int32,
    peak=np.int32,  # the most that it has held
    stays=np.int32,  # how many beads must stay in it
    runs_dry=bool,  # these three are as in a Machine
    has_heart=bool,
    is_refilled=bool,
    resigns=bool,  # if it is empty
)
SLOT = record_type(
    beads=np.int32,
    box=np.uint32,
    colour=np.uint32,
    at_first=np.int32,  # when the run began
    start=np.int32,  # by its label
    when_empty=np.int32,  # as in a Machine
    refill=np.int32,  # what it gets if its box is found empty, which in a class may differ
    blunders=bool,
)
COLOUR = record_type(used=np.int64, most_used=np.int64)  # taken from the bag, less those returned
REWARD = record_type(target=np.int64, beads=np.int64, keep=bool)
RULES = record_type(
    refills=bool,  # by its recipe
    plays_on=bool,
    renews=bool,
    shows_slips=bool,
    most_beads=np.int64,
    most_of_colour=np.int64,
    colour_keeps=np.int64,
    spares=np.int64,
)
STATE = record_type(
    ran_dry=bool,
    lost_last=bool,
    changed=bool,  # whether any bead has come or gone, since the kit was last judged
    repairs=np.int64,
    reshaped=np.int64,  # the box that a colour has left or returned to, NO_BOX or SEVERAL
)


class Beads(NamedTuple):
    """One kit, with its bead rules."""

    boxes: Array
    slots: Array
    colours: Array
    rewards: Array  # by Result
    drawn: Array  # this game's slots
    dead_ends: Array  # by turn, as in a Round
    rules: Record
    state: Record


def new_beads(
    machine: Machine, start: Sequence[int] | Ints | None = None, spares: int | None = None
) -> Beads:
    learning, beads = machine.learning, machine.start if start is None else np.asarray(start)
    rewards = [rule.twin if rule else (NOTHING, 0, False) for rule in learning.rewards]
    most_turns = min(machine.graph.longest, len(machine.label))
    return Beads(
        boxes=records(
            BOX,
            len(machine.label),
            first=machine.first_slot[:-1],
            end=machine.first_slot[1:],
            stays=machine.keeps_last_bead,
            runs_dry=machine.runs_dry,
            has_heart=machine.has_heart,
            is_refilled=machine.is_refilled,
            resigns=np.bincount(machine.slot_box, machine.when_empty) == 0,
        ),
        slots=records(
            SLOT,
            len(beads),
            box=machine.slot_box,
            colour=machine.slot_colour,
            at_first=beads,
            start=machine.start,
            when_empty=machine.when_empty,
            refill=machine.when_empty,
            blunders=machine.graph.blunders[machine.slot_edge],
        ),
        colours=records(COLOUR, machine.colours_needed),
        rewards=np.array(rewards, REWARD),
        drawn=np.zeros(most_turns, np.uint32),
        dead_ends=np.zeros(most_turns, bool),
        rules=record(
            RULES,
            refills=learning.empty_box.refills,
            plays_on=learning.empty_box.plays_on,
            renews=learning.empty_box.renews,
            shows_slips=learning.shows_slips,
            most_beads=learning.most_beads or UNLIMITED,
            most_of_colour=learning.most_of_colour or UNLIMITED,
            colour_keeps=learning.keeps_colours,
            spares=2**62 if spares is None else spares,
        ),
        state=record(STATE),
    )


@inlined
def reset(kit: Beads) -> None:
    """Gives it the beads that a run begins with."""
    state = kit.state
    state.ran_dry, state.lost_last, state.repairs, state.reshaped = False, False, 0, NO_BOX
    for box in kit.boxes:
        total = 0
        for place in range(box.first, box.end):
            slot = kit.slots[place]
            slot.beads = slot.at_first
            total += slot.beads
        box.total = box.peak = total
        state.ran_dry |= total == 0 and box.runs_dry
    for colour in kit.colours:
        colour.used = colour.most_used = 0


@inlined
def draw(slots: Array, box: Record, chance: Record) -> int:
    """Which of its slots, counted from its first."""
    bead, passed = below(chance, box.total), 0
    for place in range(box.first, box.end):
        bead -= slots[place].beads
        passed += bead >= 0  # with no branch for the processor to guess wrong
    return passed


@inlined
def change(kit: Beads, place: int, beads: int) -> None:
    """Adds beads to a slot as far as the spares go, or takes them if negative."""
    slot, state = kit.slots[place], kit.state
    box, colour, before = kit.boxes[slot.box], kit.colours[slot.colour], slot.beads
    beads = min(beads, kit.rules.spares - colour.used)
    slot.beads += beads
    box.total += beads
    colour.used += beads
    box.peak = max(box.peak, box.total)
    colour.most_used = max(colour.most_used, colour.used)
    state.changed |= beads != 0
    if (before == 0) != (slot.beads == 0):
        alone = state.reshaped == NO_BOX or state.reshaped == slot.box
        state.reshaped = slot.box if alone else SEVERAL
        state.ran_dry |= box.total == 0 and box.runs_dry


@inlined
def refill(kit: Beads, box: Record) -> None:
    """For a box that is found empty, if it is one that gets refilled."""
    if box.is_refilled:
        kit.state.repairs += not kit.rules.refills
        for place in range(box.first, box.end):
            change(kit, place, kit.slots[place].refill)


@inlined
def _had_choice(kit: Beads, turn: int) -> bool:
    slot = kit.slots[kit.drawn[turn]]
    return bool(slot.beads < kit.boxes[slot.box].total)


@inlined
def _slipped_box(kit: Beads, drawn: int) -> int:
    """After a defeat: the box that shows a slip, or NO_BOX."""
    found = NO_BOX
    for turn in range(drawn):
        box = kit.slots[kit.drawn[turn]].box
        if kit.boxes[box].has_heart:
            found = NO_BOX if _had_choice(kit, turn) else box
    return found


@inlined
def _repair(kit: Beads, box: Record) -> None:
    kit.state.repairs += 1
    kit.state.ran_dry |= box.runs_dry
    for place in range(box.first, box.end):
        change(kit, place, kit.slots[place].start - kit.slots[place].beads)


@inlined
def learn(kit: Beads, drawn: int, result: int, finish: int, forget: int, chance: Record) -> None:
    """After a game in which this many beads were `drawn`. `forget` is the odds of that slip."""
    rules, reward = kit.rules, kit.rewards[result]
    lost_last, kit.state.lost_last = kit.state.lost_last, result == _LOSS
    slipped = _slipped_box(kit, drawn) if rules.shows_slips and result == _LOSS else NO_BOX
    if slipped != NO_BOX:
        if lost_last and not happens(chance, forget):
            _repair(kit, kit.boxes[slipped])
        return
    target, keep, earliest = reward.target, reward.keep, 0
    for turn in range(drawn if rules.plays_on else 0):
        if kit.dead_ends[turn]:
            earliest = turn + 1
            if not happens(chance, forget):
                change(kit, kit.drawn[turn], -min(1, kit.slots[kit.drawn[turn]].beads))
    if target == NOTHING or (keep and target == LAST_MOVE and finish != BY_BEAD):
        return
    first = earliest if target == EVERY_MOVE else drawn - 1
    while target == LAST_CHOICE and first >= earliest and not _had_choice(kit, first):
        first -= 1
    blocks = target == BLOCK and finish == BY_REPLY
    for turn in range(first if first >= earliest else drawn, drawn):
        if happens(chance, forget):
            continue
        place = kit.drawn[turn]
        slot = kit.slots[place]
        box = kit.boxes[slot.box]
        if keep or blocks:
            for other in range(box.first, box.end):
                if other != place if keep else kit.slots[other].blunders:
                    change(kit, other, -kit.slots[other].beads)
        room = min(rules.most_beads - box.total, rules.most_of_colour - slot.beads)
        spare = min(slot.beads - rules.colour_keeps, box.total - box.stays)
        beads = max(-max(0, spare), min(reward.beads, max(0, room)))
        runs_out = rules.renews and slot.beads + reward.beads <= 0
        change(kit, place, slot.start - slot.beads if runs_out else beads)
