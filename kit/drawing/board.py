"""Draws a position with its moves marked. Paper, pictures and the web page all use this."""

from collections import Counter

from kit.drawing.arrows import Arrow, Ends, lay_arrows
from kit.drawing.fonts import POINT
from kit.drawing.heaps import draw_heaps
from kit.drawing.picture import BoardPicture, Marks
from kit.drawing.pieces import bead_ink, draw_bead, draw_piece, draw_star, smallest_bead
from kit.drawing.scene import BLACK, Ink, Point, Scene, pen
from simulator.game.graph import Edge, Position
from simulator.game.moves import EMPTY, Move, O
from simulator.machine.machine import Machine
from simulator.supplies import Colour

__all__ = ["BoardPicture", "Marks", "bead_marks", "draw_board", "draw_cell"]

_STRETCH = 1.35  # arrows may widen the squares this much to find room


def bead_marks(machine: Machine, position: Position) -> dict[Edge, Colour | None]:
    """The colours of this position's box, on the real board."""
    return {edge: machine.colour_of(slot) for slot, edge in machine.moves_at(position).items()}


def draw_board(
    machine: Machine,
    position: Position | None,
    width: float,
    height: float,
    marks: Marks | None = None,
    *,
    mono: bool = False,
    coordinates: bool = False,
) -> BoardPicture:
    """The largest picture that fits; its scene may be smaller than `width` and `height`.

    With no position it is the bare board.
    """
    marks, graph = marks or {}, machine.graph
    cells = [EMPTY] * graph.cells.shape[1] if position is None else graph.cells[position].tolist()
    if machine.graph.rules.heaps:
        picture = draw_heaps(machine, cells, width, height, marks, mono)
    else:
        picture = _draw_grid(machine, cells, width, height, marks, mono, coordinates)
    if any(marks.values()):
        picture.legible &= picture.bead_radius >= smallest_bead(machine.colours) - 1e-6
    return picture


def draw_cell(scene: Scene, machine: Machine, cell: int, at: Point, radius: float) -> None:
    if cell != EMPTY:
        look = machine.definition.pieces[cell == O].look
        draw_piece(scene, look, cell == O, *at, radius)


def _draw_grid(
    machine: Machine,
    cells: list[int],
    width: float,
    height: float,
    marks: Marks,
    mono: bool,
    coordinates: bool,
) -> BoardPicture:
    graph, rules = machine.graph, machine.graph.rules
    travels, geometry = rules.travels, graph.referee.geometry
    on_pieces = any(not (move.travels or move.onto_empty) for move in graph.referee.moves[:1])
    border = 0.4 if coordinates else 0  # in squares
    wide, tall = width / (rules.columns + border + 0.05), height / (rules.rows + border + 0.05)
    unit = min(wide, tall)
    stretch = _STRETCH if travels and not coordinates else 1
    wide, tall = min(wide, unit * stretch), unit
    left, top = unit * (border + 0.025), unit * 0.025
    right, bottom = left + wide * rules.columns, top + tall * rules.rows
    scene = Scene(right + top, bottom + left)
    squares = [(left + c * wide, top + r * tall, wide, tall) for r, c in geometry.places]
    centres = [(x + wide / 2, y + tall / 2) for x, y, _, _ in squares]
    thin = pen(min(0.5, unit * 0.025))
    for column in range(1, rules.columns):
        scene.line([(left + column * wide, top), (left + column * wide, bottom)], thin)
    for row in range(1, rules.rows):
        scene.line([(left, top + row * tall), (right, top + row * tall)], thin)
    scene.rectangle(left, top, right - left, bottom - top, pen(min(0.9, unit * 0.045)))
    if coordinates:
        size = unit * 0.24 / POINT
        for letter, (x, _) in zip(geometry.letters, centres[: rules.columns], strict=False):
            scene.text(x, bottom + unit * 0.2, letter, size, anchor="middle")
        for row, (_, y) in enumerate(centres[:: rules.columns]):
            scene.text(left - unit * 0.22, y, str(rules.rows - row), size, anchor="middle")
    picture = BoardPicture(scene, squares)
    moves = {edge: graph.move_of(edge) for edge in marks}
    journeys = {edge: move for edge, move in moves.items() if move.travels}
    fills_square = on_pieces and machine.definition.pieces[0].look == "square"
    radius = unit * (0.3 if travels else 0.5 if fills_square else 0.34)
    if journeys:
        least = smallest_bead(machine.colours) if any(marks.values()) else 0
        radius, arrows, places = lay_arrows(_ends(journeys, centres), unit, least)
        picture.legible = places is not None or not least
    for cell, centre in zip(cells, centres, strict=True):
        draw_cell(scene, machine, cell, centre, radius)
    _mark_squares(picture, moves, marks, centres, unit * (0.33 if on_pieces else 0.4), mono)
    if journeys:
        _mark_journeys(picture, dict(zip(journeys, arrows, strict=True)), places, marks, mono)
    return picture


def _mark_squares(
    picture: BoardPicture,
    moves: dict[Edge, Move],
    marks: Marks,
    centres: list[Point],
    radius: float,
    mono: bool,
) -> None:
    crowded = any(move.travels for move in moves.values())
    radius *= 0.55 if crowded else 1
    for edge, move in moves.items():
        if move.travels:
            continue
        x, y = centres[move.target]
        if colour := marks[edge]:
            draw_bead(picture.scene, colour, x, y, radius, mono)
            picture.beads[edge], picture.bead_radius = (x, y), radius
        else:
            draw_star(picture.scene, x, y, radius)


def _ends(journeys: dict[Edge, Move], centres: list[Point]) -> tuple[Ends, ...]:
    arrivals = Counter(move.target for move in journeys.values())
    return tuple(
        Ends(centres[m.origin], centres[m.target], m.onto_empty and arrivals[m.target] == 1)
        for m in journeys.values()
    )


def _mark_journeys(
    picture: BoardPicture,
    arrows: dict[Edge, Arrow],
    places: list[Point] | None,
    marks: Marks,
    mono: bool,
) -> None:
    for edge, arrow in arrows.items():
        colour = marks[edge]
        arrow.draw(picture.scene, bead_ink(colour, mono, arrow.size) if colour else Ink(BLACK))
        picture.bead_radius = min(picture.bead_radius or arrow.size, arrow.size)
    places = places or [arrow.at(arrow.size) for arrow in arrows.values()]
    for (edge, arrow), place in zip(arrows.items(), places, strict=True):
        if colour := marks[edge]:
            draw_bead(picture.scene, colour, *place, arrow.size, mono)
            picture.beads[edge] = place
