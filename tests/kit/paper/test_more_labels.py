"""Reads back the labels of rings, of pieces that leave, and of tables."""

import numpy as np
import pypdfium2
import pytest

from kit.drawing.label import draw_label
from kit.drawing.scene import Text
from kit.paper.bundle import reprint_files
from kit.paper.options import PrintOptions
from tests.kit.paper.test_labels import AROUND, Printed, middle, nearest_square
from tests.support import EXAMPLES, example, table_machine


def some_of(machine):
    """One sheet of them, with the most crowded."""
    crowded = sorted(machine.boxes, key=lambda box: -len(box.slots))
    return Printed(machine, crowded[:: -(-len(crowded) // 12)])


def beads_anywhere(printed, index):
    label = printed.labels[index]
    corner = np.add(printed.sheet.place(index), label.board_at)
    return printed.beads(index, [(*corner, label.board.scene.width, label.board.scene.height)])


def board_after(machine, slot):
    return machine.graph.board_text(machine.graph.child[machine.slot_edge[slot]])


@pytest.mark.parametrize("name", [file.stem for file in EXAMPLES.glob("*.yaml")])
def test_every_examples_labels_fit_a_matchbox_with_letters_of_seven_points(name):
    machine = example(name)
    for box in sorted(machine.boxes, key=lambda box: -len(box.slots))[:60]:
        board = draw_label(machine, box).board
        sizes = [shape.size for shape in board.scene.shapes() if isinstance(shape, Text)]
        assert board.legible and min(sizes) >= 7 - 1e-6


@pytest.mark.parametrize("name", ["mu-torere", "shisima", "dodgem"])
def test_arrows_read_back(name):
    printed = some_of(machine := example(name))
    names = machine.graph.referee.geometry.names
    for index, box in enumerate(printed.boxes):
        areas = printed.areas(index)
        centres, unit = [middle(area) for area in areas], areas[0][3]
        radius = printed.labels[index].board.piece_radius
        corners = [printed.dark(c + 0.45 * radius * AROUND[2::4] * 2**0.5).all() for c in centres]
        rings = [printed.dark(c + 0.82 * radius * AROUND).all() for c in centres]
        board = "".join(
            "O" if o else "X" if x else "." for x, o in zip(corners, rings, strict=True)
        )
        assert board == machine.graph.board_text(box.position).replace("/", "")
        ends = {names[s]: centres[s] for s, piece in enumerate(board) if piece == "."}
        journeys = {
            f"{names[start]}-{end}": (centres[start], point)
            for start in (square for square, piece in enumerate(board) if piece == "X")
            for end, point in [*ends.items(), ("off", centres[start] + 0.99 * unit)]
            if (end != "off" or names[start][0] == "c") and abs(point - centres[start]) < 1.7 * unit
        }

        def off_line(point, origin, target):
            along = (point - origin) / (target - origin)
            return abs(along.imag) + (not 0 < along.real < 1)

        read = {
            colour: min(journeys, key=lambda move: off_line(at, *journeys[move]))
            for colour, at in beads_anywhere(printed, index).items()
        }
        moves = {
            machine.colour_of(s): machine.graph.move_of(machine.slot_edge[s]) for s in box.slots
        }
        assert read == {colour: move.name for colour, move in moves.items()}


def test_dots_and_lines_read_back():
    printed = some_of(machine := example("dots-and-boxes"))
    for index, box in enumerate(printed.boxes):
        areas, board = printed.areas(index), machine.graph.board_text(box.position).replace("/", "")
        marked = {c: nearest_square(areas, at) for c, at in printed.beads(index).items()}
        between = [s for s in range(1, len(board), 2) if s not in marked.values()]
        assert [printed.dark(middle(areas[s]))[0] for s in between] == [
            board[s] != "." for s in between
        ]
        for slot in box.slots:
            square, after = marked[machine.colour_of(slot)], board_after(machine, slot)
            assert board[square] + after.replace("/", "")[square] in (".-", ".|")


@pytest.mark.parametrize("name", ["kalah", "chopsticks", "count-to-21"])
def test_a_key_of_numbers_reads_back(name):
    """The discs come from the pixels, and the figures from where they stand on the page."""
    printed = some_of(machine := example(name))
    pdf = reprint_files(machine, printed.boxes, PrintOptions())["reprint-labels.pdf"]
    page = pypdfium2.PdfDocument(pdf)[0]
    words, points = page.get_textpage(), 72 / 25.4

    def figures(x, y, width, height):
        top = page.get_height() - y * points
        found = words.get_text_bounded(x * points, top - height * points, (x + width) * points, top)
        return "".join(filter(str.isdigit, found))

    for index, box in enumerate(printed.boxes):
        label = printed.labels[index]
        left, top = np.add(printed.sheet.place(index), label.board_at)
        boards = [(left + x, top + y, w, h) for x, y, w, h in label.board.small_boards.values()]
        read = {}
        for colour, at in beads_anywhere(printed, index).items():
            to_the_right = (board for board in boards if board[0] > at.real)
            read[colour] = figures(
                *min(to_the_right, key=lambda b: abs(complex(b[0], b[1] + b[3] / 2) - at))
            )
        assert read == {
            machine.colour_of(slot): "".join(filter(str.isdigit, board_after(machine, slot)))
            for slot in box.slots
        }


def test_moves_that_no_picture_tells_apart_have_their_names_on_the_label():
    machine = table_machine("X.,X,pass,X.,draw", "X.,X,again,XX,X wins", "X.,X,over,XX,O wins")
    shapes = draw_label(machine, machine.boxes[0]).board.scene.shapes()
    assert {"pass", "again", "over"} <= {s.text for s in shapes if isinstance(s, Text)}
