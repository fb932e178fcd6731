"""Sentences that tell the operator about boxes and beads."""

from collections import Counter
from collections.abc import Iterable

from kit.words import listed
from simulator.machine.beads import Change, Kit
from simulator.machine.machine import Box, Machine, Slot

OUTCOMES = ("The machine won", "It was a draw", "The human won")  # by the machine's Result


def colour_name(machine: Machine, slot: Slot) -> str:
    colour = machine.colour_of(slot)
    return f"token {colour.name}" if colour.is_token else f"{colour.name} ({colour.letter})"


def _beads(machine: Machine, slot: Slot, count: int) -> str:
    return (
        f"{count:,}{' of' if machine.colour_of(slot).is_token else ''} {colour_name(machine, slot)}"
    )


def change_lines(machine: Machine, changes: Iterable[Change]) -> list[str]:
    """`Box 7: take away 1 black (K).`, a line for each box."""
    totals: Counter[Slot] = Counter()
    for slot, beads in changes:
        totals[slot] += beads
    boxes: dict[int, list[str]] = {}
    for slot, beads in totals.items():
        if beads:
            job = f"{'add' if beads > 0 else 'take away'} {_beads(machine, slot, abs(beads))}"
            boxes.setdefault(machine.box_holding(slot).number, []).append(job)
    return [f"Box {number}: {listed(jobs)}." for number, jobs in boxes.items()]


def contents_text(kit: Kit, box: Box) -> str:
    """`2 black (K) and 1 white (W)`, or `no beads`."""
    held = (_beads(kit.machine, s, kit.contents[s]) for s in box.slots if kit.contents[s])
    return listed(held) or "no beads"
