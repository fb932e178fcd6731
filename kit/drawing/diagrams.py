"""Small pictures that explain: a move before and after, a draw, a colour crossed out."""

from collections.abc import Container, Iterable, Sequence
from math import cos, radians, sin

import numpy as np

from kit.drawing.board import draw_board, needs_key
from kit.drawing.fonts import POINT, fitted_size, text_width
from kit.drawing.grid import size_in_squares
from kit.drawing.key import plain_board
from kit.drawing.layout import beside, centred_in, flow, panel, rounded, stack
from kit.drawing.picture import Marks
from kit.drawing.pieces import draw_bead, draw_heart
from kit.drawing.scene import BLACK, GREY, WHITE, Ink, Scene, pen
from kit.text.names import colour_name
from simulator.game.graph import Edge, Position
from simulator.machine.boxes import Box, Slot
from simulator.machine.lookup import lookup_of
from simulator.machine.machine import Machine
from simulator.supplies import Colour

_PIPS = (1, -1), (1, 1), (1, 0)  # each with the one opposite


def board_picture(
    machine: Machine,
    position: Position,
    size: float,
    marks: Marks | None = None,
) -> Scene:
    rules = machine.graph.rules
    width = size * (2.2 if not marks and rules.board and rules.columns > 2 * rules.rows else 1.25)
    return draw_board(machine, position, width, size, marks).scene


def move_diagram(machine: Machine, edge: Edge, size: float) -> Scene:
    graph, arrow = machine.graph, Scene(size * 0.16, size * 0.2)
    arrow.polygon([(0, 0), (arrow.width, arrow.height / 2), (0, arrow.height)], Ink(GREY))
    marks: Marks = {} if needs_key(machine, [edge]) else {edge: None}
    is_strip = graph.rules.board and graph.rules.columns > 2 * graph.rules.rows
    width, height = (size * 2.1, size * 0.3) if is_strip else (size, size)
    source, child = int(graph.source[edge]), int(graph.child[edge])
    if marks:
        after = draw_board(machine, child, width, height).scene
        room = (after.width, size) if is_strip else (width, height)
        before = draw_board(machine, source, *room, marks).scene
    else:
        wide, tall = size_in_squares(machine)
        unit = min(width / wide, height / tall)
        before, after = (plain_board(machine, at, unit, edge).scene for at in (source, child))
    if not is_strip:
        return beside([before, arrow, after], size * 0.07, centred=True)
    down = Scene(before.width, size * 0.12)
    corners = (-0.09, 0), (0.09, 0), (0, 0.12)
    down.polygon([(down.width / 2 + x * size, y * size) for x, y in corners], Ink(GREY))
    return stack([before, down, after], size * 0.04)


def turning_diagram(machine: Machine, position: Position, size: float) -> Scene:
    """A board as it may lie, and the same board turned to match its picture."""
    board, arrow = board_picture(machine, position, size), Scene(size * 0.6, size * 0.6)
    curve = [
        (0.3 + 0.24 * cos(radians(a)), 0.36 - 0.24 * sin(radians(a))) for a in range(200, 20, -15)
    ]
    arrow.line([(x * size, y * size) for x, y in curve], pen(size * 0.045))
    head = (0.4, 0.27), (0.58, 0.15), (0.58, 0.38)
    arrow.polygon([(x * size, y * size) for x, y in head], Ink(BLACK))
    lying = board_picture(machine, _turned_back(machine, position), size)
    return beside([lying, arrow, board], size * 0.1, centred=True)


def _turned_back(machine: Machine, position: Position) -> Position:
    lookup, alike = lookup_of(machine), np.flatnonzero(machine.alike == machine.alike[position])
    forms = (p for p in alike.tolist() if p != position and lookup.as_pictured(p) == position)
    return max(forms, default=position)


def bead_picture(colour: Colour, radius: float) -> Scene:
    """With a little room round it."""
    middle = radius * 1.25
    scene = Scene(2 * middle, 2 * middle)
    draw_bead(scene, colour, middle, middle, radius)
    return scene


def crossing_square(width: float, height: float, crossed: bool, line: float = 0.25) -> Scene:
    """It is white, so that a pencil's cross shows across a desk and can be rubbed out."""
    scene = rounded(width, height, Ink(WHITE, BLACK, line), 0.6)
    near, right, foot = height * 0.15, width - height * 0.15, height * 0.85
    for ends in (((near, near), (right, foot)), ((near, foot), (right, near))) if crossed else ():
        scene.line(ends, pen(height * 0.11))
    return scene


def crossing_row(
    machine: Machine,
    slots: Iterable[Slot],
    radius: float,
    crossed: Container[Slot] = (),
    *,
    faces: bool = False,
) -> Scene:
    """Each colour over its square. With `faces`, a die's face counts its place in its box."""

    def column(slot: Slot) -> Scene:
        top = Scene(2 * radius, 2 * radius)
        draw_bead(top, machine.colour_of(slot), radius, radius, radius)
        if faces:
            die = die_picture(1 + machine.box_holding(slot).slots.index(slot), radius * 1.85)
            top = beside([top, die], radius * 0.1, centred=True)
        square = crossing_square(radius * 3.95, radius * 3.05, slot in crossed)
        return stack([top, square], radius * 0.15, centred=True)

    return beside(map(column, slots), radius * 0.5)


def die_picture(face: int, size: float) -> Scene:
    scene = rounded(size, size, pen(size * 0.05), size * 0.15)
    pips = [(x * way, y * way) for x, y in _PIPS[: face // 2] for way in (1, -1)]
    if face % 2:
        pips.append((0, 0))
    for x, y in pips:
        scene.circle(
            size * (0.5 + 0.25 * x), size * (0.5 + 0.25 * y), size * 0.09, Ink(BLACK, width=0)
        )
    return scene


def colour_key(machine: Machine, width: float, size: float) -> list[Scene]:
    """Rows of each colour's disc and name, for those who say the one and write the other."""
    entries = []
    for colour in machine.colours_in_use:
        if not colour.is_token:
            name = Scene(text_width(colour_name(colour), size) + 0.1, size * POINT * 1.28)
            name.text(0, name.height / 2, colour_name(colour), size)
            entries.append(beside([bead_picture(colour, size * 0.27), name], 0.5, centred=True))
    return flow(entries, width, 4)


def box_number(box: Box, size: float, heart: bool = False) -> Scene:
    """White on black, as in the finder."""
    text = str(box.number)
    width = text_width(text, size, True) + size * 0.25
    scene = rounded(width + (size * 0.3 if heart else 0), size * 0.46, Ink(BLACK, width=0), 1)
    scene.text(width / 2, scene.height / 2, text, size, bold=True, anchor="middle", colour=WHITE)
    if heart:
        draw_heart(scene, width + size * 0.07, scene.height / 2, size * 0.135, WHITE)
    return scene


def shake_diagram(machine: Machine, colours: Sequence[Colour], drawn: Colour, size: float) -> Scene:
    """A tray or a cup, shaking, with one bead coming out."""
    scene, ink = Scene(100, 100), Ink(WHITE, BLACK, 2)
    if machine.definition.supplies.container.form == "tray":
        scene.rectangle(16, 50, 68, 44, ink)
    else:
        scene.polygon([(18, 42), (82, 42), (73, 98), (27, 98)], ink)
    for x, out in ((11, -1), (5, -1), (89, 1), (95, 1)):
        scene.line([(x, 58), (x + 2 * out, 68), (x, 78)], pen(1.5, GREY))
    others = [colour for colour in colours if colour != drawn]
    for other, (x, y) in zip(others, ((39, 83), (61, 83), (39, 61), (61, 61)), strict=False):
        scene.place(bead_picture(other, 2), x - 12, y - 12, 4.8)
    scene.place(bead_picture(drawn, 2), 30, 0, 8)
    return centred_in(scene, size, size)


def matchbox_picture(top: Scene, end: Scene) -> Scene:
    """From above, with its drawer pulled out and the drawer's end folded into view."""
    end = end.scaled(top.height * 0.92 / end.width)
    drawer = rounded(top.width * 0.16, top.height * 0.92, pen(0.4), 0.5)
    framed = (panel(label, tinted=False, pad=0.2) for label in (top, end))
    sleeve, face = framed
    return beside([beside([sleeve, drawer], 0, centred=True), face], 3, centred=True)


def note_diagram(text: str, size: float) -> Scene:
    """Something written on lined paper."""
    scene = rounded(size, size * 0.75, pen(0.35), 0.8)
    for share in (0.5, 0.63):
        scene.line([(size * 0.1, size * share), (size * 0.9, size * share)], pen(0.2, GREY))
    points = fitted_size(text, size, size * 0.8, bold=True)
    scene.text(size / 2, size * 0.32, text, points, bold=True, anchor="middle")
    return scene
