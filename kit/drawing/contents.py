"""Shows what boxes hold: one box with its board, or a list of them all."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from kit.drawing.board import bead_marks, draw_board
from kit.drawing.fonts import POINT, fitted_size, text_width
from kit.drawing.label import widest_number
from kit.drawing.pieces import bead_ink, draw_bead, smallest_bead
from kit.drawing.scene import Scene, pen
from kit.text.catalogue import t
from simulator.machine.boxes import Box
from simulator.machine.machine import Machine

_ROW = 6.2


def draw_box_contents(
    machine: Machine,
    box: Box,
    beads: Sequence[int],
    width: float,
    height: float,
) -> Scene:
    """The board with only the moves that still have beads, and the beads beside it."""
    scene = Scene(width, height)
    marks = list(bead_marks(machine, box.position).items())
    left = dict(mark for mark, count in zip(marks, beads, strict=True) if count)
    board = draw_board(machine, box.position, width * 0.68, height, left).scene
    scene.place(board, 0, (height - board.height) / 2)
    x, room = width * 0.72, width * 0.28
    size = fitted_size("888", height * 0.2 / POINT, room, bold=True)
    scene.text(x + room / 2, height * 0.1, str(box.number), size, bold=True, anchor="middle")
    colours = [machine.colour_of(slot) for slot in np.repeat(box.slots, beads)]
    top, tall = height * 0.25, height * 0.75
    across = 2
    while across < 12 and ceil(len(colours) / across) * room / across > tall:
        across += 1
    step = min(room / across, tall / 3)
    lettered = step > 3.4
    words = t("contents.beads" if colours else "contents.empty", count=len(colours))
    counted = Scene(width, height, scene.parts[:])
    counted.text(
        x + room / 2, top + tall / 3, words, fitted_size(words, size, room), anchor="middle"
    )
    if not colours or ceil(len(colours) / across) * step > tall:
        return counted
    scene.plain = None if lettered else counted
    for index, colour in enumerate(colours):
        row, column = divmod(index, across)
        at = x + step * (column + 0.5), top + step * (row + 0.5)
        if lettered:
            draw_bead(scene, colour, *at, step * 0.44)
        else:
            scene.circle(*at, step * 0.44, bead_ink(colour, step * 0.44))
    return scene


def contents_scenes(
    machine: Machine,
    contents: Sequence[int],
    width: float,
    height: float,
    skip_empty: bool = False,
) -> list[Scene]:
    """Pages that list each box's beads by colour, with a square to tick."""
    radius = smallest_bead(machine.colours) * 1.3
    chip = 2 * radius + 2.2 + text_width(str(max(contents)), 9)
    lead = 7 + text_width(widest_number(machine), 9, bold=True)
    boxes = [b for b in machine.boxes if not skip_empty or any(contents[s] for s in b.slots)]
    held = [[slot for slot in box.slots if contents[slot]] for box in boxes]
    across = min(max(2, *map(len, held)), int((width - lead - 3) // chip))
    columns = max(1, int(width // (lead + chip * across + 3)))
    pitch, row_height = width / columns, max(_ROW, 2 * radius + 1.5)
    lines = [max(1, ceil(len(slots) / across)) for slots in held]
    height = min(height, (ceil(sum(lines) / columns) + max(lines) - 1) * row_height + 0.1)
    pages, column, y = [Scene(width, height)], 0, 0.0
    for box, slots, count in zip(boxes, held, lines, strict=True):
        if y + count * row_height > height:
            column, y = column + 1, 0
        if column == columns:
            pages, column = [*pages, Scene(width, height)], 0
        page, x, middle = pages[-1], column * pitch, y + row_height / 2
        page.rectangle(x + 0.2, middle - 1.4, 2.8, 2.8, pen())
        page.text(x + lead - 2, middle, str(box.number), 9, bold=True, anchor="end")
        if not slots:
            page.text(x + lead, middle, t("contents.empty"), 9)
        for index, slot in enumerate(slots):
            at = x + lead + chip * (index % across) + radius, middle + index // across * row_height
            draw_bead(page, machine.colour_of(slot), *at, radius)
            page.text(at[0] + radius + 0.6, at[1], str(contents[slot]), 9)
        y += count * row_height
        page.line([(x + 0.2, y), (x + pitch - 3, y)], pen(0.1))
    if len(pages) > 1 and column == 0:
        pages[-1].height = y + 0.1
    return pages
