"""Draws a position with its moves marked. Paper, pictures and the web page all use this."""

from collections import Counter
from functools import lru_cache
from string import ascii_lowercase

from kit.drawing.arrows import Arrow, arrow_between, bead_places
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
    travels = bool(rules.step or rules.capture)
    border = 0.4 if coordinates else 0  # in squares
    wide, tall = width / (rules.columns + border + 0.05), height / (rules.rows + border + 0.05)
    unit = min(wide, tall)
    stretch = _STRETCH if travels and not coordinates else 1
    wide, tall = min(wide, unit * stretch), unit
    left, top = unit * (border + 0.025), unit * 0.025
    right, bottom = left + wide * rules.columns, top + tall * rules.rows
    scene = Scene(right + top, bottom + left)
    squares = [
        (left + column * wide, top + row * tall, wide, tall)
        for row in range(rules.rows)
        for column in range(rules.columns)
    ]
    centres = [(x + wide / 2, y + tall / 2) for x, y, _, _ in squares]
    thin = pen(min(0.5, unit * 0.025))
    for column in range(1, rules.columns):
        scene.line([(left + column * wide, top), (left + column * wide, bottom)], thin)
    for row in range(1, rules.rows):
        scene.line([(left, top + row * tall), (right, top + row * tall)], thin)
    scene.rectangle(left, top, right - left, bottom - top, pen(min(0.9, unit * 0.045)))
    if coordinates:
        size = unit * 0.24 / POINT
        for letter, (x, _) in zip(ascii_lowercase, centres[: rules.columns], strict=False):
            scene.text(x, bottom + unit * 0.2, letter, size, anchor="middle")
        for row, (_, y) in enumerate(centres[:: rules.columns]):
            scene.text(left - unit * 0.22, y, str(rules.rows - row), size, anchor="middle")
    arrows = travels and any(marks.values())
    radius = unit * (0.26 if arrows else 0.3 if travels else 0.5 if rules.bite else 0.34)
    if rules.bite and machine.definition.pieces[0].look != "square":
        radius = unit * 0.34
    for cell, centre in zip(cells, centres, strict=True):
        draw_cell(scene, machine, cell, centre, radius)
    picture = BoardPicture(scene, squares)
    moves = {edge: graph.move_of(edge) for edge in marks}
    least = smallest_bead(machine.colours) if any(marks.values()) else 0
    _mark_squares(picture, moves, marks, centres, unit * (0.33 if rules.bite else 0.4), mono)
    _mark_journeys(picture, moves, marks, centres, radius * 1.02, least, mono)
    return picture


def _mark_squares(
    picture: BoardPicture,
    moves: dict[Edge, Move],
    marks: Marks,
    centres: list[Point],
    radius: float,
    mono: bool,
) -> None:
    crowded = any(move.origin >= 0 for move in moves.values())
    radius *= 0.55 if crowded else 1
    for edge, move in moves.items():
        if move.origin >= 0:
            continue
        x, y = centres[move.target]
        if colour := marks[edge]:
            draw_bead(picture.scene, colour, x, y, radius, mono)
            picture.beads[edge], picture.bead_radius = (x, y), radius
        else:
            draw_star(picture.scene, x, y, radius)


@lru_cache(maxsize=4096)
def _lay_arrows(
    ends: tuple[tuple[Point, Point, bool], ...], clear: float, least: float
) -> tuple[list[Arrow], list[Point] | None]:
    """The largest beads that leave everything uncovered. An arrow may have a square to itself."""
    for share in (0.8, 0.72, 0.64, 0.56):
        size = max(clear * share, least) if least < clear * 1.25 else clear * share
        arrows = [
            arrow_between(origin, target, clear, clear * (-0.5 if alone else 1), size)
            for origin, target, alone in ends
        ]
        if places := bead_places(arrows):
            return arrows, places
    return arrows, None


def _mark_journeys(
    picture: BoardPicture,
    moves: dict[Edge, Move],
    marks: Marks,
    centres: list[Point],
    clear: float,
    least: float,
    mono: bool,
) -> None:
    edges = [edge for edge, move in moves.items() if move.origin >= 0]
    if not edges:
        return
    arrivals = Counter(move.target for move in moves.values())
    ends = tuple(
        (centres[m.origin], centres[m.target], m.kind == "step" and arrivals[m.target] == 1)
        for m in (moves[edge] for edge in edges)
    )
    arrows, places = _lay_arrows(ends, clear, least)
    picture.legible = places is not None or not any(marks.values())
    picture.bead_radius = min(picture.bead_radius or arrows[0].size, arrows[0].size)
    for edge, arrow in zip(edges, arrows, strict=True):
        colour = marks[edge]
        arrow.draw(picture.scene, bead_ink(colour, mono, arrow.size) if colour else Ink(BLACK))
    places = places or [arrow.at(arrow.size) for arrow in arrows]
    for edge, arrow, place in zip(edges, arrows, places, strict=True):
        if colour := marks[edge]:
            draw_bead(picture.scene, colour, *place, arrow.size, mono)
            picture.beads[edge] = place
