"""The class pack's pages for one group of children."""

from collections.abc import Iterator
from itertools import chain
from math import ceil

from kit.drawing.booklet import Designed
from kit.drawing.column import Column, card_rows
from kit.drawing.diagrams import colour_key
from kit.drawing.fonts import text_width
from kit.drawing.grid import draw_cell, size_in_squares
from kit.drawing.layout import beside, centred_in, flow, panel, rounded, stack
from kit.drawing.scene import GREY, Scene, pen
from kit.paper.answers import box_with_a_choice
from kit.paper.box_sheet import sheet_pages, turns_page
from kit.paper.explained import Explained
from kit.paper.options import PrintOptions
from kit.paper.pages import PUPIL_SIZES, Maker, set_pages
from kit.paper.playing_board import needs_a_pencil, pieces_needed, playing_board
from kit.text.catalogue import t, t_all, variant
from kit.text.names import winner_choices
from simulator.definition.model import Result
from simulator.forecast.lesson import Lesson
from simulator.game.moves import O, X
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine

_SQUARE = 27.0  # mm, for a coin
_BESIDE = 0.58  # the most of a page's width that a board takes with the card beside it
_ROUNDS = 16, 24  # the fewest and most on a record


class GroupPages:
    def __init__(self, machine: Machine, lesson: Lesson, options: PrintOptions) -> None:
        self.machine, self.lesson, self.options = machine, lesson, options
        self.explained = Explained(machine)
        self.says, self.words = self.explained.says, self.explained.words

    def pages(self) -> list[Designed]:
        """A board that is turned has a page to itself, so that the record lies still."""
        machine, options, least = self.machine, self.options, self.options.least_letters
        parts: dict[str, Maker] = {
            t("slides.title") if least else self.words("group.rules-title"): self._rules
        }
        if least or turns_page(machine):
            parts[t("group.board-title")] = self._board_alone
            parts[t("group.record-title")] = lambda column: self._table(column, self._card)
        else:
            parts[t("group.table-title")] = lambda column: self._table(column, self._board)
        sizes = (least * 1.125, least) if least else PUPIL_SIZES
        pages = [
            set_pages(options.room, title, make, sizes, least) for title, make in parts.items()
        ]
        return [*chain(*pages), *(sheet_pages(machine, options) if self.says.on_sheet else [])]

    def _rules(self, column: Column) -> Iterator[Scene]:
        explained, says, size = self.explained, self.says, column.size * 2.15
        small = column.scaled(0.92)
        cards = card_rows(small, [explained.start(size), *explained.moves(size)])
        yield from column.long_section(t("rulebook.game-heading"), cards)
        endings = explained.endings(size * 0.75)
        across = 1 if column.least else min(2, len(endings))
        part, pictures = (
            small.part(1 / across, across - 1),
            [p.enlarged(column.least) for p, _ in endings],
        )
        pairs = [
            beside([picture, part.less(picture.width + 3).words(text)], centred=True)
            for picture, (_, text) in zip(pictures, endings, strict=True)
        ]
        notes = [small.words(text) for text in says.notes()]
        yield stack([*notes, *flow(pairs, column.width + 0.01, 3)])
        before = says.without_box()
        turn = [
            *([small.items(before)] if before else []),
            *card_rows(small, explained.turn(size * 0.85), most=5, first=1),
            small.words(" ".join([explained.marks, *says.instead_of_beads()])),
            stack(map(small.words, says.empty_box()), 0),
        ]
        yield from column.long_section(t("group.turn-heading"), turn)
        after = small.table(None, says.after_game(), [1, 1.7 if column.least else 3.1])
        look, overflow = (map(small.words, text) for text in (says.second_look(), says.overflow()))
        yield from column.long_section(t("rulebook.after-heading"), [*look, after, *overflow])
        if calls := explained.calls():
            inside = small.less()
            yield panel(inside.section(t("calls.heading"), inside.items(calls, numbered=True)))

    def _board(self, column: Column) -> Iterator[Scene]:
        machine, rules = self.machine, self.machine.graph.rules
        wanted = 0 if rules.heaps else _SQUARE * size_in_squares(machine, True)[0]
        wide = min(column.width, max(wanted, column.width * 0.5))
        board = playing_board(machine, wide, max(wide, 80) if wide < column.width else 150)
        shares_row = board.width <= column.width * _BESIDE
        side = column.less(board.width + 4) if shares_row else column
        card = self.explained.challenger_card(side)
        coins = stack(self._coins(side.scaled(0.92)), 0.8)
        key = colour_key(machine, side.width, side.size * 0.85)
        rest = stack([card, stack([coins, *key], 1)], 2.5)
        yield from (
            [beside([board, rest], 4)] if shares_row else [centred_in(board, column.width), rest]
        )
        yield from self._mat(column)

    def _board_alone(self, column: Column) -> Iterator[Scene]:
        board = playing_board(self.machine, column.width * 0.9, column.width * 0.9)
        yield centred_in(board.enlarged(column.least), column.width)
        yield stack(self._coins(column), 2)

    def _card(self, column: Column) -> Iterator[Scene]:
        yield self.explained.challenger_card(column)
        yield from colour_key(self.machine, column.width, column.scaled(0.85).size)
        yield from self._mat(column)

    def _mat(self, column: Column) -> Iterator[Scene]:
        if not self.says.on_sheet:
            places = [
                self._mat_place(n + 1).enlarged(column.least)
                for n in range(self.says.cases.most_draws)
            ]
            yield from column.long_section(t("sheets.mat-title"), flow(places, column.width))

    def _mat_place(self, place: int) -> Scene:
        scene = rounded(40, 24, pen(0.4))
        scene.text(7, 12, str(place), 20, bold=True, anchor="middle")
        scene.circle(26, 12, 9, pen(0.3))
        scene.text(26, 12, t("sheets.bead-place"), 9, anchor="middle")
        return scene

    def _coins(self, column: Column) -> Iterator[Scene]:
        machine = self.machine
        if needs_a_pencil(machine):
            yield column.words(t("sheets.board-pencil"))
            if not pieces_needed(machine):
                return
        if not machine.graph.rules.has_own_pieces:
            yield column.words(
                t("sheets.board.count" if machine.graph.rules.count_to else "group.coins")
            )
            return
        for side, cell in enumerate((X, O)):
            piece = Scene(7, 7)
            draw_cell(piece, machine, cell, (3.5, 3.5), 3)
            who = "machine" if side == machine.side else "human"
            text = self.words(f"group.coin-{side}", who=t(f"group.whose-{who}"))
            yield beside([piece, column.less(9).words(text)], 2, centred=True)
        if machine.graph.referee.has_kings:
            yield column.words(t("group.king"))
        yield column.words(t(variant("group.sit", turns_page(machine) and "turned")))

    @property
    def _rounds(self) -> int:
        """Those of two lessons, if the middle class needs more than one and the page has room."""
        games, median = self.lesson.games, self.lesson.long_run.median
        return 2 * games if median and median > games and turns_page(self.machine) else games

    def _record(self, column: Column) -> Scene:
        (fewest, most), across = _ROUNDS, 1 if column.least else 2
        rows, first = (
            ceil(min(most, max(fewest, self._rounds)) / across),
            self.options.lesson.played + 1,
        )
        rows = min(rows, fewest)  # which fill a page of large print
        draws = Result.DRAW in self.says.cases.results
        part = column.part(1 / across, across - 1).scaled(0.85)
        winner = "\xa0/\xa0".join(winner_choices(draws))
        if text_width(winner, part.size) > part.width * 0.25:
            part = part.scaled(0.9)
        wide = min(0.55, max(0.26, (text_width(winner, part.size) + 1) / (part.width - 9)))
        tables = [
            part.table(
                t_all("group.record-header"),
                ([str(first + table * rows + n), "", winner] for n in range(rows)),
                [0.2, 0.8 - wide, wide],
                column.size * 0.62,
            )
            for table in range(across)
        ]
        how = column.scaled(0.92).words(t(variant("group.record", draws and "draws")))
        return stack([how, beside(tables)], 1)

    def _table(self, column: Column, middle: Maker) -> Iterator[Scene]:
        small = column.scaled(0.92)
        name = column.words(t("group.name"), bold=True)
        start = text_width(t("group.name"), column.size, bold=True) + 2
        name.line([(start, name.height - 0.3), (column.width - 0.3, name.height - 0.3)], pen())
        yield name
        duties = self.words.all("group.job-is")
        duties[2] = (
            t(variant("group.shaker", self.says.drawn_with)) if self.says.drawn_with else duties[2]
        )
        jobs = zip(t_all("group.job"), duties, strict=True)
        part = small.part(0.5) if column.least else small.part(0.25, 3)
        each = [stack([part.words(job, bold=True), part.words(text)], 0) for job, text in jobs]
        yield stack([*flow(each, column.width + 0.01, 3), small.words(t("group.swap"))])
        yield from middle(column)
        yield self._record(column)
        box = box_with_a_choice(Kit(self.machine, self.options.lesson.start))
        questions = t_all("group.question", box=box.number)
        questions[-1] = t("group.explain-guided") if self.machine.recipe.guided else questions[-1]
        if self.options.lesson.start:
            questions[0] = t("group.predict-again")
        for number, question in enumerate(questions, 1):
            asked = small.item(question, number)
            asked.height += column.size * 0.5
            foot = asked.height - 0.2
            asked.line([(small.size * 0.6, foot), (column.width - 0.3, foot)], pen(0.2, GREY))
            yield asked
