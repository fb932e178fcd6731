"""simulator.shake.places, compiled: a draw from a box that is shaken only so many times."""

from simulator.compiled.chance import below
from simulator.compiled.jit import Array, Record, as_signed, inlined
from simulator.forecast.compiled.layout import UNOPENED, Trays
from simulator.machine.compiled import Beads, draw
from simulator.shake.places import CHOICES, ODDS, UNSEEN


@inlined
def forget(trays: Trays, box: int, first: int, end: int) -> None:
    trays.length[box] = 0
    for slot in range(first, end):
        trays.seen[slot] = 0


@inlined
def insert(trays: Trays, box: int, place: int, colour: int) -> None:
    length = trays.length[box]
    for gap in range(length, place):
        trays.row[box, gap] = UNSEEN
    for back in range(length - place):
        trays.row[box, length - back] = trays.row[box, length - back - 1]
    trays.row[box, place] = colour
    trays.length[box] = max(length, place) + 1


@inlined
def pop(trays: Trays, box: int, place: int) -> Array:
    if place >= trays.length[box]:
        return UNSEEN
    colour = trays.row[box, place]
    trays.length[box] -= 1
    for behind in range(place, trays.length[box]):
        trays.row[box, behind] = trays.row[box, behind + 1]
    return colour


@inlined
def catch_up(kit: Beads, trays: Trays, box: int, first: int, end: int, chance: Record) -> None:
    beads, lost = 0, False
    for slot in range(first, end):
        beads += min(kit.slots[slot].beads, trays.left[slot])
        lost |= kit.slots[slot].beads < trays.left[slot]
    if lost:
        forget(trays, box, first, end)
    for slot in range(first, end):
        for _ in range(kit.slots[slot].beads - trays.left[slot]):
            beads += 1
            place = trays.entries[beads, below(chance, CHOICES)]
            insert(trays, box, place, slot - first)
            trays.seen[slot] += 1


@inlined
def pick_unseen(kit: Beads, trays: Trays, first: int, end: int, chance: Record) -> int:
    unseen = colour = 0
    for slot in range(first, end):
        unseen += kit.slots[slot].beads - trays.seen[slot]
    bead = below(chance, unseen)
    for slot in range(first, end):
        bead -= kit.slots[slot].beads - trays.seen[slot]
        colour += bead >= 0
    return colour


@inlined
def draw_partly_mixed(kit: Beads, trays: Trays, box: int, chance: Record) -> int:
    first, end, beads = (
        as_signed(kit.boxes[box].first),
        as_signed(kit.boxes[box].end),
        kit.boxes[box].total,
    )
    stayed, pick = False, 0
    if trays.length[box] != UNOPENED and beads < len(trays.stays):
        pick = below(chance, ODDS * CHOICES)
        stayed = pick // CHOICES < trays.stays[beads]
    if stayed:
        catch_up(kit, trays, box, first, end, chance)
        colour = pop(trays, box, trays.origins[beads, pick % CHOICES])
        if colour == UNSEEN:
            drawn = first + pick_unseen(kit, trays, first, end, chance)
        else:
            drawn = first + colour
            trays.seen[drawn] -= 1
    else:
        forget(trays, box, first, end)
        drawn = first + draw(kit.slots, kit.boxes[box], chance)
    for slot in range(first, end):
        trays.left[slot] = kit.slots[slot].beads
    trays.left[drawn] -= 1
    return int(drawn)


@inlined
def shake_and_draw(kit: Beads, trays: Trays | None, box: int, chance: Record) -> int:
    if trays is None:
        return int(kit.boxes[box].first + draw(kit.slots, kit.boxes[box], chance))
    return draw_partly_mixed(kit, trays, box, chance)
