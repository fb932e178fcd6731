"""The long box finder: every real board in order, with its box and its colours in place."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

from kit.drawing.board import bead_marks, draw_board, may_stretch, needs_key
from kit.drawing.booklet import CAPTION, Designed, caption_page
from kit.drawing.fonts import POINT, fitted_size, text_width
from kit.drawing.grid import draw_cell, size_in_squares
from kit.drawing.heaps import heaps_shape
from kit.drawing.picture import Marks
from kit.drawing.scene import BLACK, WHITE, Ink, Point, Scene, pen
from kit.drawing.signs import is_dotted
from kit.paper.box_sheet import marks_without_box, picture_finder_pages
from kit.paper.finder_index import OBVIOUS, Entry, Key, finder_index, has_long_finder
from kit.paper.options import PrintOptions
from kit.text.catalogue import t, variant
from kit.text.kit_words import KitWords
from kit.text.names import kit_name, layout_of
from simulator.errors import MatchboxError
from simulator.machine.actions import Action
from simulator.machine.machine import Machine

_SIDE, _TOP, _FOOT = 9.0, 20.0, 17.0
_GUIDE = 14.0  # the column that shows the machine's squares
_SECTION = 6.5
_LARGEST = 44.0
_KEY_SHAPE = 0.9
_PAGES = (1, 2, 4, 8, 16)  # it takes the fewest of these that it can, and fills them


@dataclass
class Spot:
    """A run of entries on a page; `heads` if it starts its section."""

    top: float
    entries: list[Entry]
    heads: bool


@dataclass
class Layout:
    width: float  # of a board
    height: float
    across: int
    pitch: float
    pages: list[list[Spot]] = field(default_factory=list)

    @property
    def caption(self) -> float:
        return min(5.5, max(2.7, self.width * 0.2))

    @property
    def row(self) -> float:
        return self.height + self.caption + min(3, max(0.6, (self.width - 11.3) * 0.75))


def _figures(key: Key, machine: Machine) -> str:
    close = max(machine.graph.referee.geometry.numbers) <= 9 and not machine.graph.rules.heaps
    return ("" if close else " ").join(map(str, key))


class Finder:
    def __init__(self, machine: Machine, options: PrintOptions) -> None:
        self.machine, self.options = machine, options
        self.index = finder_index(machine)
        self.words, self.style = KitWords(machine), self.index.style.replace(" ", "-")
        self.left = _SIDE + (_GUIDE if self.index.style == "rows" else 0)
        marks = (self.marks(entry) for entry in self.index.entries)
        self.keyed = any(needs_key(machine, each) for each in marks)
        self.intro = self._intro()
        self.layout = self._best_layout()

    def marks(self, entry: Entry) -> Marks:
        marks = marks_without_box if self._has_no_box(entry) else bead_marks
        return marks(self.machine, entry.position)

    def _has_no_box(self, entry: Entry) -> bool:
        return bool(self.machine.action[entry.position] != Action.BOX)

    def _board(self, entry: Entry, width: float, height: float) -> Scene | None:
        picture = draw_board(self.machine, entry.position, width, height, self.marks(entry))
        return picture.scene if picture.legible else None

    def _shape(self) -> float:
        """A board's height over its width."""
        rules = self.machine.graph.rules
        if rules.heaps:
            return heaps_shape(self.machine)
        if self.keyed:
            return _KEY_SHAPE
        if rules.rows == 1 and rules.travels:
            return 3.6 / rules.columns  # with its arrows above and below
        wide, tall = size_in_squares(self.machine)
        return (tall - 0.05) / (wide - 0.05) / (1.2 if may_stretch(self.machine.graph) else 1)

    def _smallest(self) -> float:
        """The narrowest board on which every entry can be read."""
        rules, width = self.machine.graph.rules, 10.0
        hardest = sorted(
            self.index.entries, key=lambda e: -self.machine.graph.move_count[e.position]
        )
        for entry in (
            hardest if rules.heaps or rules.table or rules.travels or self.keyed else hardest[:20]
        ):
            while self._board(entry, width, width * self._shape()) is None:
                width *= 1.02
                if max(width, width * self._shape()) > 150:
                    raise MatchboxError("The boards are too crowded for a box finder.",
                                        "Make the game smaller.")  # fmt: skip
        return width

    def _lay(self, width: float) -> Layout:
        paper_width, paper_height = self.options.paper
        room = paper_width - self.left - _SIDE
        across = max(1, int(room // (width * 1.1 + 1.6)))
        groups = self.index.groups()
        # No more columns than the longest group needs for its rows, so that rows look alike.
        longest = max(map(len, groups))
        if self.index.style == "rows" and longest > across:
            across = ceil(longest / ceil(longest / across))
        layout = Layout(width, width * self._shape(), across, room / across, [[]])
        top, bottom, count = _TOP + self.intro.height, paper_height - _FOOT, None
        for group in groups:
            whole = ceil(len(group) / across) * layout.row
            together = self.index.style == "rows" and whole < (bottom - _TOP) / 2
            while group:
                heads = group[0].count != count and self._section(group[0]) != ""
                first = top + (_SECTION if heads else 0)
                rows = int((bottom - first + 1e-6) // layout.row)
                if rows < (ceil(len(group) / across) if together else 1):
                    layout.pages.append([])
                    top = _TOP
                    continue
                run, group = group[: rows * across], group[rows * across :]
                layout.pages[-1].append(Spot(first, run, heads))
                top, count = first + ceil(len(run) / across) * layout.row + 0.5, run[0].count
        return layout

    def _best_layout(self) -> Layout:
        least = self._smallest()
        widths = [least * 1.02**step for step in range(75)]
        layouts = [
            self._lay(w) for w in widths if w == least or max(w, w * self._shape()) < _LARGEST
        ]
        fewest = len(layouts[0].pages)
        # Small kits get boards that are easy on the eye, rather than the fewest pages.
        easy = next((len(lay.pages) for lay in layouts if lay.width >= 1.35 * least), fewest)
        wanted = next((n for n in _PAGES if n >= (easy if easy <= 8 else fewest)), fewest)
        return next(layout for layout in reversed(layouts) if len(layout.pages) <= wanted)

    def _section(self, entry: Entry) -> str:
        if self.index.style == "heaps" and len(entry.key) == 1:
            return ""
        if self.index.style == "reading" and not self.index.has_sections:
            return ""
        return t(f"finder.section-{self.style}", count=entry.count)

    def _intro(self) -> Scene:
        style, words = self.style, self.words
        width = self.options.paper[0] - 2 * _SIDE
        scene, keypad = Scene(width, 0), self._keypad()
        scene.place(keypad, width - keypad.width, 1)
        one = "-one" if style == "reading" and not self.index.has_sections else ""
        if style == "heaps" and len(self.machine.graph.rules.heaps) == 1:
            one += "-one"
        steps = words.all(f"finder.steps-{style}{one}", example=_figures((1, 5), self.machine))
        if not self.machine.graph.rules.heaps:
            steps[0] = f"{t(variant('finder.sit', layout_of(self.machine.graph)))} {steps[0]}"
        steps += words.all("finder.last-steps")
        actions = {self.machine.action_at(entry.position) for entry in self.index.entries}
        if actions - {Action.BOX, Action.HOPELESS}:
            moves = self.machine.graph.referee.moves
            signs = sorted({"arrow" if move.travels else "star" for move in moves}, reverse=True)
            starred = (self.marks(e) for e in self.index.entries if self._has_no_box(e))
            keys = {needs_key(self.machine, marks) for marks in starred if marks}
            if False in keys:
                steps.append(t(f"finder.no-box.{'.'.join(signs)}"))
            if True in keys:
                steps.append(t("finder.no-box.star.key"))
        met = self.machine.action[self.machine.reached]
        unlisted = [Action.LUCK] if Action.LUCK in met else OBVIOUS  # the first covers the others
        steps += [t(f"finder.{a.name.lower()}") for a in unlisted if a in met and a not in actions]
        top = 0.0
        for number, step in enumerate(steps, 1):
            scene.text(0, top + 2.2, f"{number}.", 9.5, bold=True)
            top = scene.paragraph(6, top, step, width - keypad.width - 10, 9.5) + 0.6
        scene.height = max(top, keypad.height) + 3
        return scene

    def _outlines(
        self, scene: Scene, left: float, top: float, unit: float, line: float
    ) -> list[Point]:
        """Draws a box for each square, or a circle on a ring, and gives their middles."""
        places = self.machine.graph.referee.geometry.places
        middles = [(left + unit * (c + 0.5), top + unit * (r + 0.5)) for r, c in places]
        for x, y in middles:
            if self.machine.graph.rules.ring:
                scene.circle(x, y, unit * 0.36, pen(line))
            else:
                scene.rectangle(x - unit / 2, y - unit / 2, unit, unit, pen(line))
        return middles

    def _keypad(self) -> Scene:
        if not self.index.uses_numbers:
            return Scene(0, 0)
        rules = self.machine.graph.rules
        unit = min(8, 44 / rules.columns, 32 / rules.rows)
        scene = Scene(unit * rules.columns + 0.3, unit * rules.rows)
        geometry = self.machine.graph.referee.geometry
        for square, centre in enumerate(self._outlines(scene, 0, 0, unit, 0.25)):
            if square in geometry.squares:
                scene.text(*centre, str(geometry.numbers[square]), unit * 1.4, anchor="middle")
        return scene

    def _guide(self, entry: Entry) -> Scene:
        """The machine's squares, as figures and as a picture."""
        rules, scene = self.machine.graph.rules, Scene(_GUIDE, self.layout.row)
        text = _figures(entry.row, self.machine) or self.words("finder.none")
        room = _GUIDE - 2.5
        scene.text(0, 2.6, text, fitted_size(text, 12, room, bold=True), bold=True)
        unit = min(room / rules.columns, (self.layout.row - 6.2) / rules.rows)
        piece = self.machine.graph.referee.piece(self.machine.side)
        numbers = self.machine.graph.referee.geometry.numbers
        for number, centre in zip(numbers, self._outlines(scene, 0.2, 5.2, unit, 0.1), strict=True):
            if number in entry.row:
                draw_cell(scene, self.machine, piece, centre, unit * 0.4)
        return scene

    def entry_scene(self, entry: Entry) -> Scene:
        layout, machine = self.layout, self.machine
        board = draw_board(
            machine, entry.position, layout.width, layout.height, self.marks(entry)
        ).scene
        scene = Scene(layout.width, layout.height + layout.caption)
        scene.place(board, 0, layout.caption)
        size, y = layout.caption * 0.95 / POINT, layout.caption / 2 + 0.1
        action = machine.action_at(entry.position)
        box = machine.box_at(entry.position) if action == Action.BOX else None
        name = self.words("finder.resign" if action == Action.HOPELESS else "finder.play")
        name = str(box.number) if box else name
        size = size if box else size * 0.85
        badge = text_width(name, size, bold=bool(box)) + 1
        right = max(board.width, layout.width * 0.6)
        if box:
            scene.rectangle(right - badge, 0.1, badge, layout.caption, Ink(BLACK))
        scene.text(right - 0.5, y, name, size, bold=bool(box), anchor="end",
                   colour=WHITE if box else BLACK)  # fmt: skip
        if self.index.uses_numbers or self.index.style == "sorted heaps":
            key = _figures(entry.key, machine)
            indent = (
                layout.caption * 0.62 if self.index.style in ("rows", "run") and bool(key) else 0
            )
            small = fitted_size(key, layout.caption * 0.92 / POINT, right - badge - indent - 0.3)
            if small >= 5:
                scene.text(indent, y, key, small)
            if small >= 5 and indent:  # so that the figures are not taken for a box's number
                whose = 1 - machine.side if self.index.style == "rows" else machine.side
                piece = machine.graph.referee.piece(whose)
                draw_cell(scene, machine, piece, (indent * 0.45, y), indent * 0.45)
        rules = machine.graph.rules
        if rules.rows <= 1 or self.keyed or rules.links or is_dotted(rules):
            scene.rectangle(-0.6, 0.1, right + 0.6, layout.caption + board.height + 0.2, pen(0.15))
        return scene

    def _running_head(self, spots: list[Spot]) -> str:
        """Guide words, as at the top of a dictionary's page."""
        if not spots:
            return ""
        if self.index.style == "reading" and not self.index.has_sections:
            outer = spots[0].entries[0], spots[-1].entries[-1]
            start, end = (self.machine.graph.board_text(entry.position) for entry in outer)
            return self.words("finder.head-shared", start=start, end=end)
        if not self.index.uses_numbers:
            section = "" if spots[0].heads else self._section(spots[0].entries[0])
            return section and self.words("finder.continued", section=section)
        ends = spots[0].entries[0], spots[-1].entries[-1]
        keys = (entry.row if self.index.style == "rows" else entry.key for entry in ends)
        start, end = (_figures(key, self.machine) or self.words("finder.none") for key in keys)
        return self.words(f"finder.head-{self.index.style}", start=start, end=end)

    def pages(self) -> list[Scene]:
        layout, pages = self.layout, []
        for number, spots in enumerate(layout.pages, 1):
            page = Scene(*self.options.paper)
            right = page.width - _SIDE
            page.text(_SIDE, 15.6, self.words("finder.title"), 13, bold=True)
            head = self._running_head(spots)
            page.text(right, 15.6, head, fitted_size(head, 15, 150, True), bold=True, anchor="end")
            if number == 1:
                page.place(self.intro, _SIDE, _TOP)
            for spot in spots:
                if spot.heads:
                    page.text(_SIDE, spot.top - 3.2, self._section(spot.entries[0]), 10, bold=True)
                page.line([(_SIDE, spot.top - 0.5), (right, spot.top - 0.5)], pen(0.35))
                if self.index.style == "rows":
                    page.place(self._guide(spot.entries[0]), _SIDE, spot.top)
                for place, entry in enumerate(spot.entries):
                    row, column = divmod(place, layout.across)
                    x = self.left + (column + 0.5) * layout.pitch - layout.width / 2
                    page.place(self.entry_scene(entry), x, spot.top + row * layout.row)
            what = self.words("finder.page", page=number, pages=len(layout.pages))
            caption_page(
                page, kit_name(self.machine), self.machine.code, what, page.height - CAPTION, _SIDE
            )
            pages.append(page)
        return pages


def finder_pages(machine: Machine, options: PrintOptions) -> Sequence[Scene | Designed]:
    """Whichever finder the kit has. The long one cannot be set in large print."""
    if has_long_finder(machine) and not options.large_print:
        return Finder(machine, options).pages()
    return picture_finder_pages(machine, options)
