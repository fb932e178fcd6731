"""Draws heaps as a table: a row for each heap, and a column for each amount to take."""

from math import ceil
from typing import NamedTuple

from kit.drawing.fonts import POINT, fitted_size
from kit.drawing.picture import BoardPicture, Marks, mark_move
from kit.drawing.pieces import SMALLEST_BEAD, draw_piece
from kit.drawing.scene import Scene, pen
from kit.text.catalogue import t
from simulator.machine.machine import Machine

# Lengths here are in bead radii.
_ROW, _HEAD, _COLUMN = 2.6, 2.0, 2.4
_LETTERS = 1.65  # their size, in a bead's radii
_MOST_PIECES = 12
_COMFORTABLE = 1.2 * SMALLEST_BEAD  # in mm


class _Layout(NamedTuple):
    """It depends on the kit and not on the position, so that all of a kit's labels look alike."""

    name: float  # the widths of a heap's name, its size, and each of its pieces
    size: float
    piece: float
    pile: float  # all that stands left of the columns
    across: int
    blocks: int  # when the amounts do not fit in one line
    heaps: int  # rows

    @property
    def width(self) -> float:
        return self.pile + _COLUMN * self.across

    @property
    def block(self) -> float:
        return (_HEAD if self.across else 0) + _ROW * self.heaps

    def radius(self, width: float, height: float) -> float:
        return min(width / self.width, height / (self.block * self.blocks), max(width, height) / 9)


def _table(machine: Machine, across: int, pieces: bool) -> _Layout:
    heaps, amounts = machine.graph.rules.heaps, len(machine.graph.rules.amounts)
    alike = bool(across and machine.graph.rules.setting("take alike"))  # has a row of its own
    name, size = (1.9 if len(heaps) > 1 else 0), 1.5 * len(str(max(heaps))) + 0.5
    piece = 0.8 if machine.definition.pieces[0].look == "stick" else 1.9
    if not pieces or max(heaps) > _MOST_PIECES:
        piece = 0
    pile = max(name + size + piece * max(heaps) + 0.4, 4.4)
    blocks = ceil(amounts / across) if across else 1
    return _Layout(name, size, piece, pile, across, blocks, len(heaps) + alike)


def heaps_shape(machine: Machine) -> float:
    """A comfortable height for the picture, as a share of its width."""
    table = _table(machine, min(len(machine.graph.rules.amounts), 10), True)
    return table.block * table.blocks / table.width


def draw_heaps(
    machine: Machine, sizes: list[int], width: float, height: float, marks: Marks
) -> BoardPicture:
    graph, amounts = machine.graph, machine.graph.rules.amounts
    for pieces in (True, False):  # the pieces give way before the letters get too small
        tables = [_table(machine, n + 1 if marks else 0, pieces) for n in range(len(amounts))]
        # The fewest blocks that leave the beads a comfortable size.
        table = max(tables, key=lambda t: (min(t.radius(width, height), _COMFORTABLE), t.across))
        if not marks or table.radius(width, height) >= SMALLEST_BEAD:
            break
    unit = table.radius(width, height)
    scene = Scene(table.width * unit, table.block * table.blocks * unit)
    picture, points = BoardPicture(scene, bead_radius=unit), _LETTERS * unit / POINT
    head, names = _HEAD if marks else 0, graph.referee.geometry.names

    def place(heap: int, amount: int) -> tuple[float, float]:
        block, column = divmod(amounts.index(amount), table.across)
        y = block * table.block + head + (heap + 0.5) * _ROW
        return (table.pile + (column + 0.5) * _COLUMN) * unit, y * unit

    used = {0, *(amounts.index(graph.move_of(edge).count) // table.across for edge in marks)}
    for block in sorted(used):
        top = block * table.block * unit
        if marks:
            word = t("labels.take")
            scene.text((table.pile - 0.3) * unit, top + unit, word, points, anchor="end")
        for heap, count in enumerate(sizes):
            y = top + (head + heap * _ROW) * unit
            _head_row(scene, table, names[heap], y, unit, ruled=bool(heap or marks))
            if not block:
                picture.squares.append((0, y, scene.width, _ROW * unit))
                _draw_pile(scene, machine, table, count, y + _ROW / 2 * unit, unit)
        if table.heaps > len(sizes):
            y = top + (head + len(sizes) * _ROW) * unit
            scene.line([(0.1, y), (scene.width - 0.1, y)], pen(unit * 0.06))
            scene.text(0.2 * unit, y + _ROW / 2 * unit, t("labels.all-heaps"), points)
    for amount in (n for at, n in enumerate(amounts) if marks and at // table.across in used):
        x, y = place(0, amount)
        size = fitted_size(str(amount), points, _COLUMN * unit * 0.72, bold=True)
        scene.text(x, y - (_ROW + _HEAD) / 2 * unit, str(amount), size, bold=True, anchor="middle")
    for edge, colour in marks.items():
        move = graph.move_of(edge)
        at = place(len(sizes) if move.needs[1:] else move.target, move.count)
        mark_move(picture, edge, colour, at, unit)
    return picture


def _head_row(scene: Scene, table: _Layout, name: str, y: float, unit: float, ruled: bool) -> None:
    if ruled:
        scene.line([(0.1, y), (scene.width - 0.1, y)], pen(unit * 0.06))
    if table.name:
        scene.text(0.2 * unit, y + _ROW / 2 * unit, name, _LETTERS * unit / POINT)


def heap_parts(machine: Machine, width: float) -> tuple[BoardPicture, dict[int, Scene]]:
    """The rows with nothing in them, and a picture the size of a row for each size of heap."""
    table, names = _table(machine, 0, True), machine.graph.referee.geometry.names
    unit = width / table.width
    rows, piles = BoardPicture(Scene(width, table.block * unit)), {}
    for heap, name in enumerate(names):
        y = heap * _ROW * unit
        rows.squares.append((0, y, width, _ROW * unit))
        _head_row(rows.scene, table, name, y, unit, ruled=heap > 0)
    for count in range(max(machine.graph.rules.heaps) + 1):
        piles[count] = Scene(width, _ROW * unit)
        _draw_pile(piles[count], machine, table, count, _ROW / 2 * unit, unit)
    return rows, piles


def _draw_pile(
    scene: Scene, machine: Machine, table: _Layout, count: int, y: float, unit: float
) -> None:
    points = _LETTERS * unit / POINT
    scene.text(table.name * unit, y, str(count), points * 1.25, bold=True)
    for piece in range(count if table.piece else 0):
        x = (table.name + table.size + table.piece * (piece + 0.5)) * unit
        draw_piece(scene, machine.definition.pieces[0].look, False, x, y, unit * 0.9)
