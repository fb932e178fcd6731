"""Where each box stands, in a wall of drawers or on a table: in number order, row by row."""

from collections.abc import Container
from math import ceil

from kit.drawing.fonts import fitted_size
from kit.drawing.label import widest_number
from kit.drawing.layout import ACCENT
from kit.drawing.scene import BLACK, GREY, WHITE, Ink, Scene
from simulator.machine.boxes import Box
from simulator.machine.machine import Machine

_SMALL_KIT, _SHORT_ROWS, _LONG_ROWS = 100, range(5, 11), range(16, 21)
_NUMBERS = 7.0  # mm, for those of the rows and places


def boxes_across(machine: Machine) -> int:
    """As many as leave the fewest gaps in the last row."""
    count = len(machine.boxes)
    widths = _SHORT_ROWS if count <= _SMALL_KIT else _LONG_ROWS
    return min(count, min(widths, key=lambda across: (-count % across, -across)))


def rows_of_boxes(machine: Machine) -> int:
    return ceil(len(machine.boxes) / boxes_across(machine))


def shelf_rows(
    machine: Machine, width: float, dark: Container[Box] = (), ringed: Container[Box] = ()
) -> list[Scene]:
    """The numbers of the places, and then each row after its own number."""
    across = boxes_across(machine)
    wide = min(24, (width - _NUMBERS) / across)
    tall, size = min(wide * 0.8, 12), fitted_size(widest_number(machine), 14, wide * 0.72, True)
    head, rows = Scene(width, _NUMBERS * 0.7), list[Scene]()
    for place in range(across):
        x = _NUMBERS + (place + 0.5) * wide
        head.text(x, head.height / 2, str(place + 1), 8, anchor="middle", colour=GREY)
    for box in machine.boxes:
        row, place = divmod(box.index, across)
        if not place:
            rows.append(Scene(width, tall))
            rows[-1].text(_NUMBERS - 1.5, tall / 2, str(row + 1), 8, anchor="end", colour=GREY)
        scene, left = rows[-1], _NUMBERS + place * wide
        fill, colour = (ACCENT, WHITE) if box in dark else (WHITE, BLACK)
        scene.rectangle(left + 0.3, 0.3, wide - 0.6, tall - 0.6, Ink(fill, BLACK))
        middle = left + wide / 2, tall / 2
        scene.text(*middle, str(box.number), size, bold=True, anchor="middle", colour=colour)
        if box in ringed:
            scene.circle(left + wide - 1.3, 1.3, 1.1, Ink(WHITE, BLACK, 0.3))
    return [head, *rows]
