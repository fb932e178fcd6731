"""Shows moves that cannot be marked on the board as a key: what each colour leaves."""

from math import ceil
from typing import NamedTuple

from kit.drawing.fonts import POINT, fitted_size
from kit.drawing.grid import draw_cells, draw_frame, piece_radius, size_in_squares
from kit.drawing.picture import BoardPicture, Marks, mark_move
from kit.drawing.pieces import smallest_bead
from kit.drawing.scene import GREY, Scene, pen
from kit.drawing.signs import smallest_square
from simulator.game.graph import Edge, Graph, Position
from simulator.machine.machine import Machine

_LARGER = 1.45  # the board itself, beside those in the key
_GAP, _NAME = 0.3, 1.3  # in small squares; a move's name stands below its board


class _Sizes(NamedTuple):
    unit: float  # a small square
    bead: float
    across: int
    beside: bool  # the key stands beside the board, and not below it


def plain_board(
    machine: Machine, position: Position, unit: float, edge: Edge | None, coordinates: bool = False
) -> BoardPicture:
    """With the squares tinted that `edge` has just changed."""
    graph, (wide, tall) = machine.graph, size_in_squares(machine, coordinates)
    changed = [] if edge is None or graph.rules.count_to else graph.changed_squares(edge)
    frame = draw_frame(machine, wide * unit, tall * unit, 1, coordinates, changed)
    draw_cells(
        frame, machine, graph.cells[position].tolist(), unit * max(0.38, piece_radius(machine))
    )
    return frame.picture


def needs_names(graph: Graph, position: Position) -> bool:
    """Whether a move here changes nothing, or leaves the same picture as another."""
    boards = graph.cells[[position, *graph.child[graph.edges(position)]]]
    return bool(graph.rules.table) and len({board.tobytes() for board in boards}) < len(boards)


class _Key:
    def __init__(
        self, machine: Machine, position: Position, marks: Marks, coordinates: bool
    ) -> None:
        graph = machine.graph
        self.square = smallest_square(graph.rules, graph.cells[graph.child[[*marks]]].max())
        self.name = _NAME if needs_names(graph, position) else 0
        self.count, self.least = len(marks), smallest_bead(machine.colours)
        self.small = size_in_squares(machine)
        self.large = [side * _LARGER for side in size_in_squares(machine, coordinates)]

    def entry(self, layout: _Sizes) -> tuple[float, float]:
        unit, bead, (wide, tall) = layout.unit, layout.bead, self.small
        return 2.3 * bead + (wide + 2 * _GAP) * unit, max(
            2.1 * bead, (tall + self.name) * unit
        ) + _GAP * unit

    def corner(self, layout: _Sizes) -> tuple[float, float]:
        """Where the key starts."""
        wide, tall = ((side + 2 * _GAP) * layout.unit for side in self.large)
        return (wide + _GAP * layout.unit, 0) if layout.beside else (0, tall)

    def size(self, layout: _Sizes) -> tuple[float, float]:
        (x, y), (wide, tall), unit = self.corner(layout), self.entry(layout), layout.unit
        right, foot = x + wide * layout.across, y + tall * ceil(self.count / layout.across)
        return max(right - 1.9 * _GAP * unit, self.large[0] * unit), max(foot, self.large[1] * unit)

    def largest(self, width: float, height: float, across: int, beside: bool) -> _Sizes:
        low, high, fitting = 0.0, max(width, height), _Sizes(0.01, 0.01, across, beside)
        for _ in range(14):
            unit = (low + high) / 2
            bead = max(min(self.least, unit * self.least / self.square), unit * 0.46)
            wide, tall = self.size(layout := _Sizes(unit, bead, across, beside))
            if wide <= width and tall <= height:
                low, fitting = unit, layout
            else:
                high = unit
        return fitting


def draw_key(
    machine: Machine,
    position: Position,
    width: float,
    height: float,
    marks: Marks,
    coordinates: bool,
) -> BoardPicture:
    graph = machine.graph
    key = _Key(machine, position, marks, coordinates)
    columns = range(1, min(len(marks), 8) + 1)
    layouts = [key.largest(width, height, n, beside) for n in columns for beside in (False, True)]
    layout = max(layouts, key=lambda each: each.unit)
    board = plain_board(machine, position, layout.unit * _LARGER, None, coordinates)
    picture = BoardPicture(Scene(*key.size(layout)), board.squares, bead_radius=layout.bead)
    picture.legible = layout.unit >= key.square
    scene, (left, top), (wide, tall) = picture.scene, key.corner(layout), key.entry(layout)
    scene.place(board.scene, 0, 0)
    x, y = left - 1.5 * _GAP * layout.unit, top - 0.8 * _GAP * layout.unit
    ends = (
        [(x, 0.1), (x, scene.height - 0.1)] if layout.beside else [(0.1, y), (scene.width - 0.1, y)]
    )
    scene.line(ends, pen(0.15, GREY))
    for place, (edge, colour) in enumerate(marks.items()):
        row, column = divmod(place, layout.across)
        x, y = left + column * wide, top + (row + 0.5) * tall
        after = plain_board(machine, int(graph.child[edge]), layout.unit, edge)
        corner = x + 2.3 * layout.bead, y - (after.scene.height + key.name * layout.unit) / 2
        scene.place(after.scene, *corner)
        if key.name:
            name, room = graph.move_of(edge).name, key.name * layout.unit
            size = fitted_size(name, room * 0.96 / POINT, after.scene.width)
            scene.text(corner[0], corner[1] + after.scene.height + room / 2, name, size)
        if layout.across > 1:  # ties each disc to its own board
            scene.line([(x + layout.bead, y), (corner[0], y)], pen(layout.bead * 0.5, GREY))
        picture.small_boards[edge] = *corner, after.scene.width, after.scene.height
        mark_move(picture, edge, colour, (x + 1.05 * layout.bead, y), layout.bead)
    return picture
