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
_COLUMN = 10.5


@dataclass
class Label:
    scene: Scene
    board: BoardPicture
    board_at: Point


def widest_number(machine: Machine) -> str:
    return "8" * len(str(machine.boxes[-1].number))


def draw_label(machine: Machine, box: Box, width: float = 48, height: float = 32) -> Label:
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
    y, reach = top + tall * 0.83, 1.1 * grow
    x = middle - 2.4 * grow
    scene.polygon([(x, y - reach), (x + reach, y + reach), (x - reach, y + reach)], Ink(BLACK))
    room = left + column - 0.2 - x - reach * 1.5
    scene.text(x + reach * 1.5, y, t("labels.up"), fitted_size(t("labels.up"), 7 * grow, room))
    return Label(scene, board, board_at)


def draw_end_label(machine: Machine, box: Box, width: float, height: float) -> Scene:
    """Large enough to read along a shelf."""
    scene = Scene(width, height)
    inner_width, inner_height = width - 2 * MARGIN, height - 2 * MARGIN
    size = min(inner_height * 0.92 / CAP_HEIGHT / POINT, 60)
    size = fitted_size(widest_number(machine), size, inner_width * 0.62, bold=True)
    scene.text(MARGIN + inner_width * 0.31, height / 2, str(box.number), size, bold=True,
               anchor="middle")  # fmt: skip
    turn = turn_words(machine, box)
    small = fitted_size(turn, 9, inner_width * 0.35)
    scene.text(width - MARGIN, height / 2, turn, small, anchor="end")
    return scene
