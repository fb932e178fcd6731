"""The teacher's check list, as it is printed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from kit.drawing.column import Column
from kit.drawing.diagrams import bead_picture, box_number, colour_key, crossing_square
from kit.drawing.layout import beside, centred_in, panel, stack
from kit.drawing.pieces import draw_star
from kit.drawing.scene import Scene
from kit.text.catalogue import t, variant
from simulator.machine.boxes import Box, Slot
from simulator.machine.machine import Machine
from simulator.machine.obstacles import why_always_beatable
from simulator.machine.sharing import CheckList

_RADIUS = 0.27  # of a disc in mm, for each point of text size


class Line(NamedTuple):
    """One box's part of the list."""

    box: Box
    listed: list[Slot]
    must_go: list[Slot]
    starred: list[Slot]  # the last of these stays
    skip_after: list[Slot]


def check_lines(machine: Machine) -> list[Line]:
    checks, lines = CheckList(machine), []
    can_finish = checks.listed[checks.must_go].all() and not why_always_beatable(machine)
    must_go = checks.must_go & can_finish
    # A box matters if it has a move that must go, or is on the way to one that can be skipped.
    matters = {machine.box_holding(slot) for slot in np.flatnonzero(must_go).tolist()}
    while (
        new := {machine.box_holding(s) for b in matters for s in checks.ways_in.get(b, ())}
        - matters
    ):
        matters |= new
    for box in machine.boxes:
        guarded = checks.guarded(box)
        lines.append(
            Line(
                box,
                [slot for slot in box.slots if checks.listed[slot]],
                [slot for slot in box.slots if must_go[slot]],
                guarded if all(checks.listed[guarded]) else [],
                checks.ways_in.get(box, []) if box in matters else [],
            )
        )
    return lines


def _square(machine: Machine, slot: Slot, line: Line, radius: float, crossed: bool) -> Scene:
    """Its colour, and beside that a square to cross out."""
    bead = bead_picture(machine.colour_of(slot), radius * 0.75)
    if slot in line.starred:
        star = Scene(radius, radius)
        draw_star(star, radius / 2, radius / 2, radius / 2)
        bead = beside([star, bead], 0, centred=True)
    side, frame = radius * 2.2, 0.9 if slot in line.must_go else 0.2
    return beside([bead, crossing_square(side, side, crossed, frame)], 0.2, centred=True)


def check_list_blocks(
    machine: Machine, column: Column, contents: Sequence[int] | None = None
) -> Iterator[Scene]:
    """Colours with no beads in `contents` are crossed out already."""
    lines, radius = check_lines(machine), column.size * _RADIUS
    count = sum(len(line.must_go) for line in lines)
    skipped = {line.box for line in lines if line.skip_after}
    all_matter = all(line.must_go == line.listed for line in lines)
    notes = {
        "checks.listed": True,
        "checks.starred": any(line.starred for line in lines),
        "checks.repeat": True,
        variant("checks.must-go", "skip" if skipped else all_matter and "all"): count > 0,
        "checks.skip": any(
            machine.box_holding(s) in skipped for line in lines for s in line.skip_after
        ),
    }
    yield column.items(t(key, count=count) for key, applies in notes.items() if applies)
    yield from colour_key(machine, column.width, column.size)
    cells = []
    for line in lines:
        discs = [
            _square(machine, slot, line, radius, bool(contents and not contents[slot]))
            for slot in line.listed
        ]
        none = centred_in(
            Column(column.size * 1.2, column.size).words(t("finder.none")),
            column.size * 1.4,
            radius * 3,
        )
        parts = [
            beside([box_number(line.box, column.size * 1.1), *(discs or [none])], 0.8, centred=True)
        ]
        if line.skip_after:
            text = t(
                "checks.skip-after",
                beads=[*map(machine.bead_name, line.skip_after)],
                count=len(line.skip_after),
            )
            parts.append(Column(max(parts[0].width, 53), column.size * 0.85).words(text))
        cells.append(stack(parts, 0.3))
    across = max(1, int((column.width + 1.5) // (max(cell.width for cell in cells) + 3.5)))
    for first in range(0, len(cells), across):
        row = cells[first : first + across]
        height = max(radius * 3, *(cell.height for cell in row))
        for cell in row:
            cell.width = (column.width + 1.5) / across - 3.5
        panels = beside((panel(cell, height, tinted=False, pad=1) for cell in row), 1.5)
        panels.width = column.width
        yield panels
