"""Draws a board without its moves: squares or lines, coordinates and pieces."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from math import dist
from typing import NamedTuple

from kit.drawing.fonts import POINT
from kit.drawing.picture import Area, BoardPicture
from kit.drawing.pieces import draw_crown, draw_piece
from kit.drawing.scene import GREY, WHITE, Ink, Point, Scene, pen
from kit.drawing.signs import BLOCKED_SHADE, draw_sign, is_dotted
from simulator.definition.model import FIRST_SIGN, Direction
from simulator.game.geometry import Square
from simulator.game.graph import Graph
from simulator.game.moves import EMPTY, O_KING, X_KING, Move, O
from simulator.machine.machine import Machine

# In squares:
_BORDER = 0.4  # for the coordinates
_EDGE = 0.025  # for the frame's own line
_OFF, _MARGIN = 0.8, 0.45  # how far a piece that leaves is shown to go, and the room for that
_SPARE = 0.18  # outside the pieces on a board of lines, which arrows can use instead
_TINT = "D9D9D9"
_SIDES = (
    Direction(0, -1),
    Direction(1, 0),
    Direction(0, 1),
    Direction(-1, 0),
)  # from the left, round


class BareBoard(NamedTuple):
    picture: BoardPicture
    centres: list[Point]
    unit: float  # a square's height
    inner: Area  # without the coordinates


@lru_cache(maxsize=8)
def names_its_squares(graph: Graph) -> bool:
    """Whether a1 or r1 means anything to a player."""
    table, names = graph.rules.table, graph.referee.geometry.names
    return not table or any(name in move for move in table.names[:50] for name in names)


@lru_cache(maxsize=16)
def _padding(graph: Graph, coordinates: bool) -> tuple[float, ...]:
    """Round the squares, on each of _SIDES."""
    edges = {move.off for move in graph.referee.moves}
    named = (True,) * 4 if graph.rules.ring else (True, False, False, True)
    border = _BORDER if coordinates and names_its_squares(graph) else 0
    only_travels = all(move.travels and not move.off for move in graph.referee.moves)
    is_tight = graph.rules.links and only_travels and not (graph.rules.ring or coordinates)
    least = _EDGE - _SPARE if is_tight else _EDGE
    return tuple(
        least + (_MARGIN if side in edges else 0) + (border if is_named else 0)
        for side, is_named in zip(_SIDES, named, strict=True)
    )


def size_in_squares(machine: Machine, coordinates: bool = False) -> tuple[float, float]:
    rules, (left, top, right, foot) = machine.graph.rules, _padding(machine.graph, coordinates)
    return rules.columns + left + right, rules.rows + top + foot


def journey_ends(move: Move, centres: Sequence[Point], unit: float) -> tuple[Point, Point]:
    x, y = start = centres[move.origin]
    if move.off:
        return start, (x + move.off.right * _OFF * unit, y - move.off.forward * _OFF * unit)
    return start, centres[move.target]


def draw_frame(
    machine: Machine,
    width: float,
    height: float,
    stretch: float = 1,
    coordinates: bool = False,
    tinted: Collection[Square] = (),
) -> BareBoard:
    """The largest empty board that fits. Its squares may be `stretch` times as wide as tall."""
    graph, rules, geometry = machine.graph, machine.graph.rules, machine.graph.referee.geometry
    across, down = size_in_squares(machine, coordinates)
    unit = min(width / across, height / down)
    wide = min(width / across, unit * stretch)
    left, top, right, foot = (unit * side for side in _padding(graph, coordinates))
    squares = left, top, wide * rules.columns, unit * rules.rows
    scene = Scene(left + squares[2] + right, top + squares[3] + foot)
    areas = [(left + c * wide, top + r * unit, wide, unit) for r, c in geometry.places]
    centres = [(x + wide / 2, y + unit / 2) for x, y, _, _ in areas]
    left, top, right, foot = (unit * max(side, _EDGE) for side in _padding(graph, False))
    inner = squares[0] - left, squares[1] - top, left + squares[2] + right, top + squares[3] + foot
    frame = BareBoard(BoardPicture(scene, areas), centres, unit, inner)
    blocked = [] if rules.links else sorted({*range(len(areas))} - {*geometry.squares})
    for shaded, shade in ((tinted, _TINT), (blocked, BLOCKED_SHADE)):
        for square in shaded:
            if rules.ring:
                scene.circle(*centres[square], unit * 0.4, Ink(shade, width=0))
            else:
                scene.rectangle(*areas[square], Ink(shade, width=0))
    if rules.links:
        _draw_links(frame, graph, squares)
    elif not is_dotted(rules):
        _draw_grid(frame, graph, squares)
    if coordinates and names_its_squares(graph):
        (_name_points if rules.ring else _name_rows)(frame, graph)
    return frame


def _draw_links(frame: BareBoard, graph: Graph, squares: Area) -> None:
    scene, centres, unit, rim = frame.picture.scene, frame.centres, frame.unit, graph.rules.ring
    ink = pen(min(0.7, unit * 0.035), GREY)
    if rim:
        middle = squares[0] + squares[2] / 2, squares[1] + squares[3] / 2
        scene.circle(*middle, dist(middle, centres[0]), ink)
    for one, other in (link for link in graph.rules.links if link[1] >= rim):
        scene.line([centres[one], centres[other]], ink)
    for square in graph.referee.geometry.squares:
        scene.circle(*centres[square], min(1.6, unit * 0.075), Ink(GREY, width=0))


def _draw_grid(frame: BareBoard, graph: Graph, squares: Area) -> None:
    scene, unit, (left, top, width, height) = frame.picture.scene, frame.unit, squares
    thin, columns = pen(min(0.5, unit * 0.025)), graph.rules.columns
    for x in (left + column * width / columns for column in range(1, columns)):
        scene.line([(x, top), (x, top + height)], thin)
    for y in (top + row * unit for row in range(1, graph.rules.rows)):
        scene.line([(left, y), (left + width, y)], thin)
    scene.rectangle(*squares, pen(min(0.9, unit * 0.045)))


def _name_rows(frame: BareBoard, graph: Graph) -> None:
    scene, unit, rules = frame.picture.scene, frame.unit, graph.rules
    size, (left, top, _, height) = unit * 0.24 / POINT, frame.inner
    letters = graph.referee.geometry.letters
    for letter, (x, _) in zip(letters, frame.centres[: rules.columns], strict=False):
        scene.text(x, top + height + unit * 0.175, letter, size, anchor="middle")
    for row, (_, y) in enumerate(frame.centres[:: rules.columns]):
        scene.text(left - unit * 0.195, y, str(rules.rows - row), size, anchor="middle")


def _name_points(frame: BareBoard, graph: Graph) -> None:
    """Outside the rim. The hub's name is left out, as any place for it has a spoke."""
    scene, unit = frame.picture.scene, frame.unit
    middle = scene.width / 2
    for name, (x, y) in zip(
        graph.referee.geometry.names, frame.centres[: graph.rules.ring], strict=False
    ):
        out = 1 + 0.54 * unit / dist((x, y), (middle, middle))
        at = middle + (x - middle) * out, middle + (y - middle) * out
        scene.text(*at, name, unit * 0.24 / POINT, anchor="middle")


def piece_radius(machine: Machine) -> float:
    """In squares, where no arrow needs room."""
    rules = machine.graph.rules
    if machine.graph.referee.travels:
        return 0.3 if rules.rows > 1 else 0.38
    if is_dotted(rules):
        return 0.55
    placed = rules.table or any(way.key == "place" for way in rules.ways)
    return 0.5 if machine.definition.pieces[0].look == "square" and not placed else 0.34


def draw_cell(
    scene: Scene, machine: Machine, cell: int, at: Point, radius: float, unit: float = 0
) -> None:
    """A piece has that `radius`. All else fits a square of that `unit`, or one the piece fills."""
    if cell == EMPTY:
        return
    second, rules = cell in (O, O_KING), machine.graph.rules
    if cell >= FIRST_SIGN:
        return draw_sign(scene, rules, cell, at, unit or 2 * radius)
    look = machine.definition.pieces[second].look
    if rules.links:  # so that no line shows through it
        scene.circle(*at, radius * 0.94, Ink(WHITE, width=0))
    covers = look == "square" and rules.shared_pieces and bool(rules.setting("change"))
    draw_piece(scene, look, second or covers, *at, radius)
    if cell >= X_KING:
        draw_crown(scene, look, second, *at, radius)


def draw_cells(frame: BareBoard, machine: Machine, cells: Sequence[int], radius: float) -> None:
    for cell, centre in zip(cells, frame.centres, strict=True):
        draw_cell(frame.picture.scene, machine, cell, centre, radius, frame.unit)
