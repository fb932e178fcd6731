"""Reads the labels back from the pixels of their PDF."""

from itertools import combinations, pairwise
from math import dist
from pathlib import Path

import numpy as np
import pytest

from kit.drawing.arrows import arrow_between, bead_places
from kit.drawing.board import draw_board
from kit.drawing.label import draw_end_label, draw_label
from kit.drawing.scene import Placed, Text
from kit.drawing.style import Style
from kit.paper import labels
from kit.paper.bundle import reprint_files
from kit.paper.options import PrintOptions
from kit.paper.sheets import find_sheet, listed_sheets
from simulator.errors import MatchboxError
from simulator.machine.machine import load_machine
from simulator.templates import built_in_files
from tests.kit.paper.pages import in_any_channel, inked, render, texts
from tests.support import built_in, case, machine_from, run

SCALE = 12  # pixels to the mm
AROUND = np.exp(2j * np.pi * np.arange(16) / 16)


class Printed:
    """One sheet of labels. Only the board's frame is taken from the layout."""

    def __init__(self, machine, boxes, options=None):
        self.machine, self.boxes, options = machine, boxes, options or PrintOptions()
        self.pixels = render(reprint_files(machine, boxes, options)["reprint-labels.pdf"], SCALE)
        self.sheet = labels.top_sheet(machine, options)
        self.labels = labels.top_labels(machine, boxes, options)

    def areas(self, index):
        left, top = np.add(self.sheet.place(index), self.labels[index].board_at)
        return [(left + x, top + y, w, h) for x, y, w, h in self.labels[index].board.squares]

    def at(self, points):
        points = np.atleast_1d(points) * SCALE
        return self.pixels[points.imag.astype(int), points.real.astype(int)]

    def dark(self, points):
        return self.at(points).max(axis=1) < 90

    def discs(self, index, colour, within):
        """The centres of the discs of exactly this colour."""
        areas, radius = within or self.areas(index), self.labels[index].board.bead_radius
        (x0, y0, _, _), (x1, y1, w, h) = areas[0], areas[-1]
        left, top = round(x0 * SCALE), round(y0 * SCALE)
        wide, tall = round((x1 + w - x0) * SCALE), round((y1 + h - y0) * SCALE)
        pad = round(radius * SCALE)
        crop = self.pixels[top - pad : top + tall + pad, left - pad : left + wide + pad]
        same = ~in_any_channel(abs(crop - list(bytes.fromhex(colour.hex))) > 3)
        rim = np.round(0.86 * radius * SCALE * AROUND) + pad * (1 + 1j)
        on_rim = sum(same[int(p.imag) :, int(p.real) :][:tall, :wide].astype(int) for p in rim)
        centres = []
        for row, column in sorted(np.argwhere(on_rim >= 11).tolist(), key=lambda p: -on_rim[*p]):
            place = complex(left + column, top + row) / SCALE
            if all(abs(place - centre) > radius for centre in centres):
                centres.append(place)
        return centres

    def beads(self, index, within=None):
        """{colour: the centre of its disc}, on the board or `within` these areas."""
        found = {colour: self.discs(index, colour, within) for colour in self.machine.colours}
        assert all(len(centres) <= 1 for centres in found.values())
        return {colour: centres[0] for colour, centres in found.items() if centres}


def middle(area):
    return complex(area[0] + area[2] / 2, area[1] + area[3] / 2)


def expected_moves(machine, box):
    return {machine.colour_of(s): machine.graph.move_of(machine.slot_edge[s]) for s in box.slots}


@pytest.mark.parametrize("game", ["menace", "menace-1963"])
def test_placing_labels_read_back(game):
    machine = built_in(game)
    printed = Printed(machine, [machine.boxes[index] for index in range(0, 287, 13)])
    for index, box in enumerate(printed.boxes):
        board, beads = "", {}
        for square, area in enumerate(printed.areas(index)):
            centre, unit = middle(area), area[2]
            rim = printed.at(centre + 0.345 * unit * AROUND)
            for colour in machine.colours:
                if (abs(rim - list(bytes.fromhex(colour.hex))).max(axis=1) <= 3).sum() >= 12:
                    beads[colour] = square
            ring = printed.dark(centre + 0.28 * unit * AROUND).all()
            board += "." if square in beads.values() else "O" if ring else ".X"[
                int(printed.dark(centre)[0])
            ]  # fmt: skip
        assert board == machine.graph.board_text(box.position).replace("/", "")
        assert beads == {c: move.target for c, move in expected_moves(machine, box).items()}


@pytest.mark.parametrize("sheet", [None, "L7654"])
def test_stepping_labels_read_back(sheet):
    machine = built_in("hexapawn")
    printed = Printed(machine, machine.boxes, PrintOptions(sheet=sheet and find_sheet(sheet)))
    for index, box in enumerate(machine.boxes):
        areas = printed.areas(index)
        centres, unit = [middle(area) for area in areas], areas[0][3]
        # A pawn has a wide foot, and only a black one has a filled head.
        foot = [printed.dark(c + unit * (0.234j + np.array([-0.13, 0.13]))).all() for c in centres]
        head = [printed.dark(centre - 0.16j * unit)[0] for centre in centres]
        board = "".join("XO"[int(h)] if f else "." for f, h in zip(foot, head, strict=True))
        assert board == machine.graph.board_text(box.position).replace("/", "")

        def off_line(point, origin, target):
            along = (point - centres[origin]) / (centres[target] - centres[origin])  # noqa: B023
            return abs(along.imag) + (not 0 < along.real < 1)

        journeys = [(a, b) for a in range(6) for b in range(9) if board[a] == "O" and
                    b // 3 == a // 3 + 1 and abs(a % 3 - b % 3) <= 1]  # fmt: skip
        read = {
            colour: min(journeys, key=lambda journey: off_line(centre, *journey) + (
                journey[0] % 3 != journey[1] % 3 and board[journey[1]] != "X"))
            for colour, centre in printed.beads(index).items()
        }  # fmt: skip
        assert read == {c: (m.origin, m.target) for c, m in expected_moves(machine, box).items()}


@pytest.mark.parametrize("game", ["nim-8", "nim-333"])
def test_heap_labels_read_back(game):
    machine = built_in(game)
    printed, amounts = Printed(machine, machine.boxes), machine.graph.rules.setting("take")
    for index, box in enumerate(machine.boxes):
        rows, radius = printed.areas(index), printed.labels[index].board.bead_radius
        columns = rows[0][0] + rows[0][2] - 2.4 * radius * len(amounts)
        sizes = []
        for x, y, _, height in rows:
            # Only sticks reach this far from the middle of a row.
            scan = np.arange(x, columns, 0.04) + 1j * (y + height / 2 - 0.86 * radius)
            sizes.append(int((np.diff(printed.dark(scan).astype(int)) == 1).sum()))
        assert sizes == machine.graph.cells[box.position].tolist()
        read = {
            colour: (int((at.imag - rows[0][1]) // rows[0][3]),
                     amounts[int((at.real - columns) // (2.4 * radius))])
            for colour, at in printed.beads(index).items()
        }  # fmt: skip
        assert read == {c: (m.target, m.count) for c, m in expected_moves(machine, box).items()}


@pytest.mark.parametrize(
    ("game", "sheet"),
    [
        *(("menace", name) for name in listed_sheets() if listed_sheets()[name].label[1] > 20),
        *((game, "6570") for game in built_in_files() if not game.startswith("menace")),
    ],
)
def test_nothing_comes_within_the_margin_of_a_sticker(game, sheet):
    machine, sheet = built_in(game), find_sheet(sheet)
    ends = find_sheet("L7658" if sheet.paper[0] == 210 else "OL1930")
    boxes = machine.boxes[-sheet.holds :]
    files = reprint_files(machine, boxes, PrintOptions(sheet=sheet, end_sheet=ends))
    for name, used in (("reprint-labels.pdf", sheet), ("reprint-labels-ends.pdf", ends)):
        ink = inked(render(files[name], 6))
        for index in range(len(boxes)):
            left, top = np.round((np.array(used.place(index)) + 1.3) * 6).astype(int)
            right, foot = np.round((np.add(used.place(index), used.label) - 1.3) * 6).astype(int)
            assert ink[top:foot, left:right].any()
            ink[top:foot, left:right] = False
        assert not ink[round(used.corner[1] * 6) :].any()


@pytest.mark.parametrize("game", ["hexapawn", "menace", "nim-333", "chomp"])
@pytest.mark.parametrize("mono", [False, True])
def test_each_bead_has_its_letter_at_seven_points_or_more(game, mono):
    machine = built_in(game)
    for box in machine.boxes[:20]:
        board = draw_label(machine, box, 45.72, 25.4).board
        letters = {
            (t.x, t.y): t for t in Style(mono).applied(board.scene).shapes() if isinstance(t, Text)
        }
        for slot in box.slots:
            letter = letters[board.beads[machine.slot_edge[slot]]]
            assert letter.text == machine.colour_of(slot).letter
            assert letter.size >= 7 - 1e-6


def test_no_bead_covers_another_or_a_piece():
    clobber = "board: [XOX, OXO, XOX]\nmoves: {capture: straight}\nend: {cannot move: lose}"
    breakthrough = "extends: hexapawn\nmoves: {step: [forward, forward-diagonal], "
    breakthrough += "capture: forward-diagonal}\nmachine: {plays: first}"
    for machine in (built_in("hexapawn"), machine_from(clobber), machine_from(breakthrough)):
        drawn = labels.top_labels(machine, machine.boxes, PrintOptions())
        for box, label in zip(machine.boxes, drawn, strict=True):
            board, cells = label.board, machine.graph.cells[box.position]
            pieces = [middle(a) for a, cell in zip(board.squares, cells, strict=True) if cell]
            reach = board.bead_radius + 0.18 * board.squares[0][3]
            for a, b in combinations(board.beads.values(), 2):
                assert dist(a, b) > 2 * board.bead_radius
            assert all(abs(complex(*b) - p) > reach for b in board.beads.values() for p in pieces)


def test_crossing_arrows_keep_their_beads_off_each_other_or_are_refused():
    def crossing(side):
        return [arrow_between((x, 0), (side - x, side), 2, 2, 1.5) for x in (0, side)]

    arrows = crossing(10)
    first, second = bead_places(arrows)
    assert min(arrows[1].distance(first), arrows[0].distance(second)) > 1.8
    assert bead_places(crossing(6)) is None


def test_a_label_too_small_names_one_that_fits():
    machine = built_in("hexapawn")
    with pytest.raises(MatchboxError, match=r"too small.*--sheet avery-l7651"):
        labels.top_labels(machine, machine.boxes, PrintOptions(sheet=find_sheet("L7658")))


def test_a_part_used_sheet_and_offsets():
    machine, sheet = built_in("nim-8"), find_sheet("Avery L7654")

    def ink(**more):
        pdf = reprint_files(machine, machine.boxes[:1], PrintOptions(sheet=sheet, **more))
        return np.argwhere(inked(render(pdf["reprint-labels.pdf"], 10))[200:]).max(axis=0) / 10

    moved = ink(skip=6, offset=(2, -1)) - ink()
    assert moved == pytest.approx([25.4 - 1, 2 * 48.26 + 2], abs=0.2)


def test_the_ruler_is_100_mm_and_viewers_are_told_not_to_scale():
    machine = built_in("nim-8")
    pdf = reprint_files(machine, machine.boxes, PrintOptions())["reprint-labels.pdf"]
    ink = inked(render(pdf, 10))[2700:]
    assert ink.sum(axis=1).max() == pytest.approx(1000, abs=5)
    assert b"/PrintScaling /None" in pdf


def test_a_sheet_of_ones_own():
    text = "paper: A4\nwidth: 50,5 mm\nheight: 30\ncolumns: 3\nrows: 9\nleft: 10\ntop: 12\n"
    Path("mine.yaml").write_text(text, encoding="utf-16")
    assert find_sheet("mine.yaml").place(4) == (60.5, 42)
    Path("mine.yaml").write_text(text.replace("rows: 9", "rows: 10"), encoding="utf-8")
    with pytest.raises(MatchboxError, match=r"mine.yaml, line 5: The rows reach 312.0 mm"):
        find_sheet("mine.yaml")


def test_sets_repeat_the_labels():
    machine = built_in("nim-8")
    plain = reprint_files(machine, machine.boxes, PrintOptions(sets=3))["reprint-labels.pdf"]
    assert [page.count("1 each") for page in texts(plain)] == [7, 7, 7]
    options = PrintOptions(sets=7, sheet=find_sheet("L7654"))
    stickers = reprint_files(machine, machine.boxes, options)["reprint-labels.pdf"]
    assert [page.count("1 each") for page in texts(stickers)] == [40, 9]


def test_the_headings_of_many_amounts_stand_apart():
    machine = load_machine(case("eighteen-moves.yaml"))
    shapes = draw_label(machine, machine.boxes[0]).board.scene.shapes()
    numbers = [s for s in shapes if isinstance(s, Text) and s.text.isdigit()]
    gaps = [(b.left - a.left - a.width) / a.width for a, b in pairwise(numbers) if a.y == b.y]
    assert len(gaps) > 10 and min(gaps) > 0.3


def test_a_printer_that_shrinks_the_page_is_corrected():
    """This printer gives 97% across and 102% down, about the middle of the page."""

    def edges(*flags, printer=(1, 1)):
        assert run("build", "nim-8", "--sheet", "L7654", "--reprint", "1-7", *flags).status == 0
        ink = inked(render(Path("out/nim-8/reprint-labels.pdf").read_bytes(), 8))[160:]
        x, y = ink.any(axis=0).nonzero()[0] / 8 - 105, ink.any(axis=1).nonzero()[0] / 8 - 128.5
        return [x[0] * printer[0], x[-1] * printer[0], y[0] * printer[1], y[-1] * printer[1]]

    corrected = edges("--measured-across", 145.5, "--measured-down", 204, printer=(0.97, 1.02))
    assert corrected == pytest.approx(edges(), abs=0.2)
    assert "--measured-across 148" in texts(Path("out/nim-8/alignment-test.pdf").read_bytes())[0]


@pytest.mark.parametrize("sheet", ["L7654", "3657", "L7160"])
def test_sticker_pages_keep_to_what_every_printer_reaches(sheet):
    assert run("build", "nim-8", "--sheet", sheet, "--reprint", "1-7").status == 0
    for path in Path("out/nim-8").glob("*.pdf"):
        rows = inked(render(path.read_bytes(), 10)).any(axis=1).nonzero()[0]
        assert rows[0] >= 127 and rows[-1] < 2970 - 127, path


def test_stickers_at_the_papers_edge_get_a_warning():
    assert "within 12.7 mm" in run("build", "nim-8", "--sheet", "L7651", "--reprint", 1).err


def nearest_square(areas, point):
    return min(range(len(areas)), key=lambda square: abs(middle(areas[square]) - point))


def coloured(printed, colour, points):
    return abs(printed.at(points) - list(bytes.fromhex(colour.hex))).max(axis=1) <= 3


def test_bars_read_back():
    machine = machine_from("extends: domineering\nmoves: {change: {. . -> X X: straight}}")
    printed = Printed(machine, machine.boxes[::3])
    for index, box in enumerate(printed.boxes):
        areas, read = printed.areas(index), {}
        unit, full = areas[0][3], [int(printed.dark(middle(area))[0]) for area in areas]
        assert full == machine.graph.cells[box.position].tolist()
        for colour, at in printed.beads(index).items():
            ends = [at + np.array([-0.3, 0.3]) * unit * way for way in (1, 1j)]
            [bar] = [pair for pair in ends if coloured(printed, colour, pair).all()]
            read[colour] = [nearest_square(areas, end) for end in bar]
        assert read == {c: move.squares for c, move in expected_moves(machine, box).items()}


def test_a_key_reads_back():
    machine = machine_from("extends: kayles\npieces: {X: {look: cross}}")
    printed, width = Printed(machine, machine.boxes), machine.graph.rules.columns
    for index, box in enumerate(machine.boxes):
        label, corner = printed.labels[index], printed.sheet.place(index)
        left, top = np.add(corner, label.board_at)
        whole = [(left, top, label.board.scene.width, label.board.scene.height)]
        boards = [(left + x, top + y, w, h) for x, y, w, h in label.board.small_boards.values()]
        shown = [int(printed.dark(middle(area))[0]) for area in printed.areas(index)]
        assert shown == machine.graph.cells[box.position].tolist()
        read = {}
        for colour, at in printed.beads(index, whole).items():
            x, y, w, h = min(
                boards,
                key=lambda b: abs(complex(b[0], b[1] + b[3] / 2) - at) + 99 * (b[0] < at.real),
            )
            squares = x + (np.arange(width) + 0.525) * w / (width + 0.05) + 1j * (y + h / 2)
            read[colour] = printed.dark(squares).astype(int).tolist()
        after = machine.graph.cells[machine.graph.child[machine.slot_edge]].tolist()
        assert read == {machine.colour_of(slot): after[slot] for slot in box.slots}


def test_arrows_over_one_row_read_back():
    machine = built_in("toads-and-frogs")
    printed = Printed(machine, machine.boxes)
    for index, box in enumerate(machine.boxes):
        areas = printed.areas(index)
        (x, y, unit, _), read = areas[0], {}
        whole = [(x, y - 1.2 * unit, unit * len(areas), 3.4 * unit)]
        for colour, at in printed.beads(index, whole).items():
            # Its line leaves one square and enters another, and only a head is wide.
            away = 1j * unit * np.sign(at.imag - middle(areas[0]).imag)
            ends = [
                s
                for s, a in enumerate(areas)
                if coloured(printed, colour, middle(a) + 0.8 * away)[0]
            ]
            wide = [
                coloured(printed, colour, middle(areas[s]) + 0.47 * away + 0.14 * unit)[0]
                for s in ends
            ]
            read[colour] = tuple(ends if wide == [False, True] else ends[::-1])
        assert read == {c: (m.origin, m.target) for c, m in expected_moves(machine, box).items()}


@pytest.mark.parametrize("game", ["pong-hau-ki", "morris", "minicheckers"])
def test_lines_kings_and_jumps_read_back(game):
    machine = built_in(game)
    graph = machine.graph
    moving = [
        box for box in machine.boxes if graph.move_of(machine.slot_edge[box.slots[0]]).travels
    ]
    printed = Printed(machine, moving[:: 1 + len(moving) // 24])
    for index, box in enumerate(printed.boxes):
        centres = [middle(area) for area in printed.areas(index)]
        radius = printed.labels[index].board.piece_radius
        for square in graph.referee.geometry.squares:
            ring, body = (printed.dark(centres[square] + r * radius * AROUND) for r in (0.94, 0.76))
            solid, middle_dark = body.mean() > 0.8, printed.dark(centres[square] + 0.2j * radius)[0]
            piece = (1 + solid + 2 * (middle_dark != solid)) * (ring.mean() > 0.8)
            assert piece == graph.cells[box.position, square], (box.number, square)
        legal = [graph.move_of(edge) for edge in graph.edges(box.position)]

        def off_line(move, point):
            along = (point - centres[move.origin]) / (centres[move.target] - centres[move.origin])  # noqa: B023
            return abs(along.imag) + (not 0 < along.real < 1.1)

        read = {
            c: min(legal, key=lambda m: off_line(m, at)) for c, at in printed.beads(index).items()
        }
        assert read == expected_moves(machine, box)


def test_marks_that_would_collide_become_a_key():
    for moves, keyed in (("diagonal", True), ("straight", False)):
        text = f"extends: domineering\nmoves: {{change: {{. . -> X X: {moves}}}}}\n"
        machine = machine_from(text + "machine: {plays: first, twin moves: separate}")
        assert bool(draw_label(machine, machine.boxes[0], 96, 62).board.small_boards) == keyed


@pytest.mark.parametrize(
    ("game", "size", "shown"),
    [("menace", (25.4, 10), True), ("hexapawn", (33, 12), True), ("octapawn", (25.4, 10), False)],
)
def test_a_drawers_end_has_the_board_where_it_can_be_read(game, size, shown):
    machine = built_in(game)
    box = machine.boxes[14]
    end = draw_end_label(machine, box, *size)
    boards = [part.scene for part in end.parts if isinstance(part, Placed)]
    assert len(boards) == shown and str(box.number) in [getattr(p, "text", "") for p in end.parts]
    for board in boards:
        assert board == draw_board(machine, box.position, (size[0] - 3) * 0.45, size[1] - 3).scene
        assert board.height / machine.graph.rules.rows >= 2.2
