"""The board that real pieces are played on."""

from cmath import rect
from math import ceil, sqrt

from kit.drawing.board import draw_board
from kit.drawing.fonts import fitted_size
from kit.drawing.grid import draw_cell
from kit.drawing.picture import BoardPicture
from kit.drawing.scene import GREY, Point, Scene, pen
from kit.drawing.signs import bare_cells
from kit.paper.finder_index import finder_index, has_long_finder
from kit.text.catalogue import t
from simulator.definition.model import FIRST_SIGN
from simulator.game.graph import START
from simulator.game.moves import O_KING, X_KING, O, X
from simulator.machine.machine import Machine


def pieces_needed(machine: Machine) -> list[int]:
    """A cell for each piece that can be in play at once."""
    graph = machine.graph
    if graph.rules.heaps:
        return [X] * sum(graph.rules.heaps)
    return [
        cell
        for cell in (X, O, X_KING, O_KING)
        for _ in range((graph.cells == cell).sum(axis=1).max())
    ]


def _heaps(machine: Machine, width: float, height: float) -> Scene:
    heaps, names = machine.graph.rules.heaps, machine.graph.referee.geometry.names
    row = min(42, height / len(heaps))
    scene = Scene(width, row * len(heaps))
    for heap, size in enumerate(heaps):
        y = heap * row
        scene.rectangle(12, y + 1, width - 13, row - 2, pen(0.6))
        scene.text(1, y + row / 2, names[heap], 24, bold=True)
        scene.text(14, y + row * 0.15 + 1, t("sheets.heap", size=size), max(9, row * 0.4))
    return scene


def _track(target: int, width: float, height: float) -> Scene:
    """Every number of a game of counting, for one counter to move along."""
    across = max(5, min(10, ceil(sqrt((target + 1) * width / height))))
    down = ceil((target + 1) / across)
    unit = min((width - 1) / across, (height - 1) / down, 30)
    scene = Scene(unit * across + 1, unit * down + 1)
    for number in range(target + 1):
        x, y = (0.5 + unit * part for part in divmod(number, across)[::-1])
        scene.rectangle(x, y, unit, unit, pen(0.9 if number == target else 0.3))
        size = fitted_size(str(target), unit * 1.2, unit * 0.8, bold=True)
        scene.text(
            x + unit / 2, y + unit / 2, str(number), size, bold=number == target, anchor="middle"
        )
    return scene


def _place_names(machine: Machine) -> dict[int, str]:
    """By square, for each place of the author's own that is one set."""
    places = (place for end in machine.graph.rules.ends for place in end.places)
    own = (place for place in places if not (place.built_in or place.sets[1:]))
    return {square: place.name for place in own for square in place.squares}


def _start_mark(machine: Machine, picture: BoardPicture, square: int) -> Point:
    """In a corner, clear of any line."""
    (x, y, unit, _), rules = picture.squares[square], machine.graph.rules
    if square < rules.ring:
        middle = complex(picture.scene.width, picture.scene.height) / 2
        inside = middle + (complex(x + unit / 2, y + unit / 2) - middle) * rect(0.87, 0.14)
        return inside.real, inside.imag
    across, down = (0.79, 0.63) if rules.links else (0.86, 0.86)
    return x + unit * across, y + unit * down


def playing_board(machine: Machine, width: float, height: float) -> Scene:
    """Each square's corners show the piece that starts there, and any number in the finder."""
    graph, geometry = machine.graph, machine.graph.referee.geometry
    if graph.rules.heaps:
        return _heaps(machine, width, height)
    if graph.rules.count_to:
        return _track(graph.rules.count_to, width, height)
    numbered, names = has_square_numbers(machine), _place_names(machine)
    picture = draw_board(machine, None, width, height, coordinates=True)
    scene, has_lines = picture.scene, bool(graph.rules.links)
    for square in geometry.squares:
        x, y, unit, _ = picture.squares[square]
        if numbered:
            at = (
                (x + unit * 0.14, y + unit * 0.39)
                if has_lines
                else (x + unit * 0.05, y + unit * 0.1)
            )
            scene.text(*at, str(geometry.numbers[square]), unit * 0.32)
        if square in names:
            size = fitted_size(names[square], unit * 0.45, unit * 0.4)
            scene.text(
                x + unit * 0.04,
                y + unit * (0.63 if has_lines else 0.88),
                names[square],
                size,
                colour=GREY,
            )
        if (cell := int(graph.cells[START, square])) != bare_cells(graph)[square]:
            draw_cell(scene, machine, cell, _start_mark(machine, picture, square), unit * 0.1)
    return scene


def needs_a_pencil(machine: Machine) -> bool:
    """Whether play changes more than pieces."""
    graph = machine.graph
    changing = graph.cells[:, (graph.cells != graph.cells[START]).any(axis=0)]
    return bool(machine.definition.table_file and (changing >= FIRST_SIGN).any())


def has_square_numbers(machine: Machine) -> bool:
    """A ring's points have them in their names."""
    return (
        not machine.graph.rules.ring
        and has_long_finder(machine)
        and finder_index(machine).uses_numbers
    )
