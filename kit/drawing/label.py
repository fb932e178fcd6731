"""A box's labels: the one on its top, and the one on its drawer's end."""

from dataclasses import dataclass

from kit.drawing.board import bead_marks, draw_board
from kit.drawing.fonts import CAP_HEIGHT, POINT, fitted_size
from kit.drawing.picture import BoardPicture
from kit.drawing.pieces import draw_heart
from kit.drawing.scene import BLACK, Ink, Point, Scene, pen
from kit.text.beads import each_words, turn_words
from kit.text.catalogue import t
from simulator.machine.boxes import Box
from simulator.machine.machine import Machine

MARGIN = 1.5  # printers drift, so artwork keeps this far inside a label
_COLUMN, _HEADING = 10.5, 5.2
_WIDE = 1.6
_SMALLEST_SQUARE = 2.2  # mm, at which pieces can be told apart at arm's length


@dataclass
class Label:
    scene: Scene
    board: BoardPicture
    board_at: Point


def widest_number(machine: Machine) -> str:
    return "8" * len(str(machine.boxes[-1].number))


def _draw_up(scene: Scene, x: float, y: float, right: float, grow: float) -> None:
    reach = 1.1 * grow
    scene.polygon([(x, y - reach), (x + reach, y + reach), (x - reach, y + reach)], Ink(BLACK))
    size = fitted_size(t("labels.up"), 7 * grow, right - x - reach * 1.5)
    scene.text(x + reach * 1.5, y, t("labels.up"), size)


def draw_label(machine: Machine, box: Box, width: float = 48, height: float = 32) -> Label:
    """Arrows on a board that is much wider than tall need the label's whole width."""
    rules = machine.graph.rules
    is_wide = machine.graph.referee.travels and 1 < rules.rows <= rules.columns / _WIDE
    return (_with_heading if is_wide else _with_column)(machine, box, width, height)


def _with_heading(machine: Machine, box: Box, width: float, height: float) -> Label:
    """The number and facts stand in a line, and the board fills the rest."""
    scene, inner_width = Scene(width, height), width - 2 * MARGIN
    grow = min(inner_width / 45, max(1, (height - 2 * MARGIN) / 29))
    top, marks = MARGIN + _HEADING * grow, bead_marks(machine, box.position)
    board = draw_board(machine, box.position, inner_width, height - MARGIN - top, marks)
    board_at = (width - board.scene.width) / 2, (top + height - MARGIN - board.scene.height) / 2
    scene.place(board.scene, *board_at)
    left, y = width / 2 - 22.5 * grow, MARGIN + 2.4 * grow
    size = fitted_size(widest_number(machine), 16 * grow, 13.5 * grow, bold=True)
    scene.text(left, y, str(box.number), size, bold=True)
    if machine.has_heart[box.index]:
        draw_heart(scene, left + 16.3 * grow, y, 2 * grow)
    facts = [
        (19.5, -1.3, turn_words(machine, box), 7, False),
        (19.5, 1.3, each_words(machine, box), 7, True),
        (35, 1.5, machine.code, 4.5, False),
    ]
    for along, below, text, size, bold in facts:
        size = fitted_size(text, size * grow, min(15, 45 - along) * grow, bold)
        scene.text(left + along * grow, y + below * grow, text, size, bold=bold)
    _draw_up(scene, left + 36.2 * grow, y - 1.2 * grow, left + 45 * grow, grow)
    return Label(scene, board, board_at)


def _with_column(machine: Machine, box: Box, width: float, height: float) -> Label:
    """The number and facts stand in a column, and the board fills the rest."""
    scene = Scene(width, height)
    inner_width, inner_height = width - 2 * MARGIN, height - 2 * MARGIN
    grow = max(1, min(inner_width / 45, inner_height / 29))
    room = inner_width - _COLUMN * grow - 1
    board = draw_board(machine, box.position, room, inner_height, bead_marks(machine, box.position))
    column = min(inner_width - board.scene.width - 1, 18 * grow)
    left = MARGIN + (inner_width - column - 1 - board.scene.width) / 2
    board_at = left + column + 1, (height - board.scene.height) / 2
    scene.place(board.scene, *board_at)

    if machine.graph.rules.heaps:  # so that the box's number is not read as a heap's size
        scene.line([(left + column, MARGIN + 0.2), (left + column, height - MARGIN - 0.2)], pen())

    middle, tall = left + column / 2, min(inner_height, 29 * grow)
    top = (height - tall) / 2
    widest = widest_number(machine)
    size = fitted_size(widest, tall * 0.28 / CAP_HEIGHT / POINT, column - 1, bold=True)
    scene.text(middle, top + tall * 0.15, str(box.number), size, bold=True, anchor="middle")
    if machine.has_heart[box.index]:
        draw_heart(scene, middle, top + tall * 0.405, tall * 0.085)
    facts = [
        (0.565, turn_words(machine, box), 7.5, False),
        (0.695, each_words(machine, box), 7.5, True),
        (0.96, machine.code, 4.5, False),
    ]
    for share, text, size, bold in facts:
        size = fitted_size(text, size * grow, column - 0.4, bold)
        scene.text(middle, top + tall * share, text, size, bold=bold, anchor="middle")
    _draw_up(scene, middle - 2.4 * grow, top + tall * 0.83, left + column - 0.2, grow)
    return Label(scene, board, board_at)


def _smallest_place(board: BoardPicture) -> float:
    """The side of a square, or the height of a heap's row."""
    return min(min(width, height) for _, _, width, height in board.squares)


def draw_end_label(machine: Machine, box: Box, width: float, height: float) -> Scene:
    """Large enough to read along a shelf, with the board wherever that can be read too."""
    scene = Scene(width, height)
    inner_width, inner_height = width - 2 * MARGIN, height - 2 * MARGIN
    board = draw_board(machine, box.position, inner_width * 0.45, inner_height)
    share = 0.62
    if board.legible and _smallest_place(board) >= _SMALLEST_SQUARE:
        share = 1 - (board.scene.width + 1) / inner_width
        scene.place(
            board.scene, width - MARGIN - board.scene.width, (height - board.scene.height) / 2
        )
    else:
        turn = turn_words(machine, box)
        small = fitted_size(turn, 9, inner_width * 0.35)
        scene.text(width - MARGIN, height / 2, turn, small, anchor="end")
    size = min(inner_height * 0.92 / CAP_HEIGHT / POINT, 60)
    size = fitted_size(widest_number(machine), size, inner_width * share, bold=True)
    middle = MARGIN + inner_width * share / 2
    scene.text(middle, height / 2, str(box.number), size, bold=True, anchor="middle")
    return scene
