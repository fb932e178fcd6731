"""simulator.forecast.table, compiled: one game."""

import numpy as np

from simulator.chance import SURE
from simulator.forecast.compiled.beads import draw, learn, open_box
from simulator.forecast.compiled.chance import below, happens
from simulator.forecast.compiled.jit import inlined
from simulator.forecast.compiled.layout import (
    COACH,
    FIRST_BOX,
    LOSS,
    MIXED,
    RIVAL,
    WIN,
    Array,
    Beads,
    Boxes,
    Course,
    Index,
    Plan,
    Trays,
)
from simulator.forecast.compiled.trays import shake_and_draw
from simulator.machine.opponents import EQUAL_CHANCES


@inlined
def coach_move(course: Course, loss: Array, node: Index, state: Array) -> Array:
    first, end = course.first[0, node], course.first[0, node + 1]
    best, equals = 0.0, 0
    for choice in range(first, end):
        best = max(best, loss[course.child[choice]])
    for choice in range(first, end):
        equals += loss[course.child[choice]] >= best - EQUAL_CHANCES
    skip, chosen = below(state, equals), first
    for choice in range(first, end):
        skip -= loss[course.child[choice]] >= best - EQUAL_CHANCES
        chosen += skip >= 0
    return np.uint32(chosen)


@inlined
def opponent_move(
    course: Course, plan: Plan, phase: Index, loss: Array, node: Index, state: Array
) -> Array:
    """Its choice, as an index into `course.child`."""
    style = plan.style[phase]
    if style == MIXED:
        pick, style = below(state, SURE), np.uint32(0)
        for passed in range(COACH):
            style = np.uint32(style + (pick >= plan.thresholds[phase, passed]))
    if style == COACH:
        return coach_move(course, loss, node, state)
    first = course.first[style, node]
    return np.uint32(first + below(state, course.first[style, node + 1] - first))


@inlined
def wrong_bead(
    boxes: Boxes, kit: Beads, trays: Trays | None, box: Index, state: Array
) -> tuple[Index, Index]:
    """The slot drawn from a neighbouring box, and the slot it is read as (-1 if noticed)."""
    wrong = box + 2 * below(state, 2) - 1
    if wrong < 0 or wrong >= len(kit.total) or kit.total[wrong] == 0:
        return -1, -1
    drawn = shake_and_draw(boxes, kit, trays, wrong, state) + 0
    for slot in range(boxes.first_slot[box], boxes.first_slot[box + 1]):
        if boxes.colour[slot] == boxes.colour[drawn]:
            return drawn, slot + 0
    return -1, -1


@inlined
def operate(
    boxes: Boxes, kit: Beads, trays: Trays | None, plan: Plan, box: Index, state: Array
) -> tuple[Index, Index]:
    """The slot drawn and the slot whose move is played; -1 if the machine resigns."""
    if happens(state, plan.wrong_box):
        drawn, read = wrong_bead(boxes, kit, trays, box, state)
        if read >= 0:
            return drawn, read
    if not open_box(boxes, kit, box):
        return -1, -1
    drawn = read = shake_and_draw(boxes, kit, trays, box, state) + 0
    if plan.misread > 0:
        first, others = boxes.first_slot[box], boxes.first_slot[box + 1] - boxes.first_slot[box] - 1
        if others > 0 and happens(state, plan.misread):
            read = first + below(state, others)
            read += read >= drawn
    return drawn, read


@inlined
def move_out(boxes: Boxes, kit: Beads, slot: Index, beads: int) -> None:
    kit.count[slot] -= beads
    kit.total[boxes.box[slot]] -= beads


@inlined
def play(
    course: Course,
    boxes: Boxes,
    kit: Beads,
    trays: Trays | None,
    rival_boxes: Boxes,
    rival: Beads,
    plan: Plan,
    phase: Index,
    loss: Array,
    state: Array,
    traits: Array,
    index: Index,
) -> tuple[Index, Index]:
    """Plays one game and learns from it. Returns the result and how many beads were drawn."""
    node, turns, rival_turns = np.uint32(course.start), 0, 0
    by_bead = rival_by_bead = False
    has_rival = plan.style[phase] == RIVAL
    # A game meets no box twice, so only a wrong box can show that a drawn bead stays out.
    stays_out = plan.wrong_box > 0
    while node >= FIRST_BOX:
        if node < FIRST_BOX + len(kit.total):
            drawn, read = operate(boxes, kit, trays, plan, np.uint32(node - FIRST_BOX), state)
            if drawn < 0:
                node = np.uint32(LOSS)
                break
            kit.drawn[np.uint32(turns)] = drawn
            turns += 1
            if stays_out:
                move_out(boxes, kit, drawn, 1)
            node, by_bead = boxes.leads_to[np.uint32(read)], boxes.ends_game[np.uint32(read)]
        elif not has_rival:
            choice = opponent_move(course, plan, phase, loss, node, state)
            for trait in range(traits.shape[1]):
                traits[index, trait] += plan.traits[choice, trait]
            node = course.child[choice]
        elif plan.rival_box[node] < 0:
            node = plan.rival_leads_to[node]
        elif open_box(rival_boxes, rival, plan.rival_box[node]):
            slot = draw(rival_boxes, rival, plan.rival_box[node], state)
            rival.drawn[rival_turns] = slot
            rival_turns += 1
            node, rival_by_bead = rival_boxes.leads_to[slot], rival_boxes.ends_game[slot]
        else:
            node = np.uint32(WIN)
    if stays_out:
        for turn in range(turns):
            move_out(boxes, kit, kit.drawn[turn], -1)
    learn(boxes, kit, turns, node, by_bead, plan.forget, state)
    if has_rival:
        learn(rival_boxes, rival, rival_turns, np.uint32(LOSS - node), rival_by_bead, 0, state)
    return node, turns
