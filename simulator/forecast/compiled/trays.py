"""simulator.shake.places, compiled: a draw from a box that is shaken only so many times."""

import numpy as np

from simulator.compiled.chance import below
from simulator.compiled.jit import Array, Index, inlined
from simulator.forecast.compiled.layout import UNOPENED, Trays
from simulator.machine.compiled import Beads, Boxes, draw
from simulator.shake.places import CHOICES, ODDS, UNSEEN


@inlined
def close_trays(trays: Trays | None) -> None:
    if trays is not None:
        for box in range(len(trays.length)):
            trays.length[box] = UNOPENED


@inlined
def forget(trays: Trays, box: Index, first: Index, end: Index) -> None:
    trays.length[box] = 0
    for slot in range(first, end):
        trays.seen[slot] = 0


@inlined
def insert(trays: Trays, box: Index, place: Index, colour: Index) -> None:
    length = trays.length[box]
    for gap in range(length, place):
        trays.row[box, np.uint32(gap)] = UNSEEN
    for behind in range(length, place, -1):
        trays.row[box, np.uint32(behind)] = trays.row[box, np.uint32(behind - 1)]
    trays.row[box, np.uint32(place)] = colour
    trays.length[box] = max(length, place) + 1


@inlined
def pop(trays: Trays, box: Index, place: Index) -> Index:
    if place >= trays.length[box]:
        return UNSEEN
    colour = trays.row[box, np.uint32(place)]
    trays.length[box] -= 1
    for behind in range(place, trays.length[box]):
        trays.row[box, np.uint32(behind)] = trays.row[box, np.uint32(behind + 1)]
    return colour


@inlined
def catch_up(kit: Beads, trays: Trays, box: Index, first: Index, end: Index, state: Array) -> None:
    beads, lost = 0, False
    for slot in range(first, end):
        beads += min(kit.count[slot], trays.left[slot])
        lost |= kit.count[slot] < trays.left[slot]
    if lost:
        forget(trays, box, first, end)
    for slot in range(first, end):
        for _ in range(kit.count[slot] - trays.left[slot]):
            beads += 1
            place = trays.entries[np.uint32(beads), np.uint32(below(state, CHOICES))]
            insert(trays, box, place, np.int64(slot - first))
            trays.seen[slot] += 1


@inlined
def pick_unseen(kit: Beads, trays: Trays, first: Index, end: Index, state: Array) -> Index:
    unseen = colour = 0
    for slot in range(first, end):
        unseen += kit.count[slot] - trays.seen[slot]
    bead = below(state, unseen)
    for slot in range(first, end):
        bead -= kit.count[slot] - trays.seen[slot]
        colour += bead >= 0
    return colour


@inlined
def draw_partly_mixed(boxes: Boxes, kit: Beads, trays: Trays, box: Index, state: Array) -> Array:
    first, end, beads = boxes.first_slot[box], boxes.first_slot[box + 1], kit.total[box]
    stayed, pick = False, 0
    if trays.length[box] != UNOPENED and beads < len(trays.stays):
        pick = below(state, ODDS * CHOICES)
        stayed = pick // CHOICES < trays.stays[np.uint32(beads)]
    if stayed:
        catch_up(kit, trays, box, first, end, state)
        colour = pop(trays, box, trays.origins[np.uint32(beads), np.uint32(pick % CHOICES)])
        if colour == UNSEEN:
            drawn = np.uint32(first + pick_unseen(kit, trays, first, end, state))
        else:
            drawn = np.uint32(first + colour)
            trays.seen[drawn] -= 1
    else:
        forget(trays, box, first, end)
        drawn = draw(boxes, kit, box, state)
    for slot in range(first, end):
        trays.left[slot] = kit.count[slot]
    trays.left[drawn] -= 1
    return drawn


@inlined
def shake_and_draw(
    boxes: Boxes, kit: Beads, trays: Trays | None, box: Index, state: Array
) -> Array:
    # numba compiles the loop apart for None, so a fair draw pays nothing for the other kind.
    if trays is None:
        return draw(boxes, kit, box, state)
    return draw_partly_mixed(boxes, kit, trays, box, state)
