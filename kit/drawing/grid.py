"""Draws a board without its moves: squares or lines, coordinates and pieces."""

from collections.abc import Collection
from typing import NamedTuple

from kit.drawing.fonts import POINT
from kit.drawing.picture import BoardPicture
from kit.drawing.pieces import draw_crown, draw_piece
from kit.drawing.scene import GREY, WHITE, Ink, Point, Scene, pen
from simulator.game.geometry import Square
from simulator.game.moves import EMPTY, O_KING, X_KING, O
from simulator.machine.machine import Machine

_BORDER = 0.4  # in squares, for the coordinates
_BLOCKED, _TINT = "8C8C8C", "D9D9D9"


class BareBoard(NamedTuple):
    picture: BoardPicture
    centres: list[Point]
    unit: float  # a square's height


def size_in_squares(machine: Machine, coordinates: bool = False) -> tuple[float, float]:
    rules, border = machine.graph.rules, (_BORDER if coordinates else 0) + 0.05
    return rules.columns + border, rules.rows + border


def draw_frame(
    machine: Machine,
    width: float,
    height: float,
    stretch: float = 1,
    coordinates: bool = False,
    tinted: Collection[Square] = (),
) -> BareBoard:
    """The largest empty board that fits. Its squares may be `stretch` times as wide as tall."""
    rules, geometry = machine.graph.rules, machine.graph.referee.geometry
    across, down = size_in_squares(machine, coordinates)
    unit = min(width / across, height / down)
    wide = min(width / across, unit * stretch)
    left, top = unit * ((_BORDER if coordinates else 0) + 0.025), unit * 0.025
    right, bottom = left + wide * rules.columns, top + unit * rules.rows
    scene = Scene(right + top, bottom + left)
    areas = [(left + c * wide, top + r * unit, wide, unit) for r, c in geometry.places]
    centres = [(x + wide / 2, y + unit / 2) for x, y, _, _ in areas]
    thin = pen(min(0.5, unit * 0.025))
    blocked = [] if rules.links else sorted({*range(len(areas))} - {*geometry.squares})
    for squares, shade in ((tinted, _TINT), (blocked, _BLOCKED)):
        for x, y, _, _ in (areas[square] for square in squares):
            scene.rectangle(x, y, wide, unit, Ink(shade, width=0))
    if rules.links:
        for one, other in rules.links:
            scene.line([centres[one], centres[other]], pen(min(0.7, unit * 0.035), GREY))
        for square in geometry.squares:
            scene.circle(*centres[square], min(1.6, unit * 0.075), Ink(GREY, width=0))
    else:
        for column in range(1, rules.columns):
            scene.line([(left + column * wide, top), (left + column * wide, bottom)], thin)
        for row in range(1, rules.rows):
            scene.line([(left, top + row * unit), (right, top + row * unit)], thin)
        scene.rectangle(left, top, right - left, bottom - top, pen(min(0.9, unit * 0.045)))
    if coordinates:
        size = unit * 0.24 / POINT
        for letter, (x, _) in zip(geometry.letters, centres[: rules.columns], strict=False):
            scene.text(x, bottom + unit * 0.2, letter, size, anchor="middle")
        for row, (_, y) in enumerate(centres[:: rules.columns]):
            scene.text(left - unit * 0.22, y, str(rules.rows - row), size, anchor="middle")
    return BareBoard(BoardPicture(scene, areas), centres, unit)


def piece_radius(machine: Machine) -> float:
    """In squares, where no arrow needs room."""
    rules = machine.graph.rules
    if rules.travels:
        return 0.3 if rules.rows > 1 else 0.38
    placed = any(way.key == "place" for way in rules.ways)
    return 0.5 if machine.definition.pieces[0].look == "square" and not placed else 0.34


def draw_cell(scene: Scene, machine: Machine, cell: int, at: Point, radius: float) -> None:
    if cell == EMPTY:
        return
    second, rules = cell in (O, O_KING), machine.graph.rules
    look = machine.definition.pieces[second].look
    if rules.links:  # so that no line shows through it
        scene.circle(*at, radius * 0.94, Ink(WHITE, width=0))
    covers = look == "square" and rules.shared_pieces and bool(rules.setting("change"))
    draw_piece(scene, look, second or covers, *at, radius)
    if cell >= X_KING:
        draw_crown(scene, look, second, *at, radius)
