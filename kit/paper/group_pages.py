"""The class pack's pages for one group of children."""

from collections.abc import Iterator
from math import ceil

from kit.drawing.booklet import Designed
from kit.drawing.column import Column, card_rows
from kit.drawing.diagrams import colour_key
from kit.drawing.fonts import text_width
from kit.drawing.grid import draw_cell, size_in_squares
from kit.drawing.layout import beside, centred_in, flow, panel, rounded, stack
from kit.drawing.scene import GREY, Scene, pen
from kit.paper.box_sheet import sheet_pages
from kit.paper.explained import Explained
from kit.paper.options import PrintOptions
from kit.paper.pages import PUPIL_SIZES, set_pages
from kit.paper.playing_board import needs_a_pencil, pieces_needed, playing_board
from kit.text.catalogue import t, t_all, variant
from kit.text.names import winner_choices
from simulator.definition.model import Result
from simulator.forecast.lesson import Lesson
from simulator.game.moves import O, X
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
        machine, options = self.machine, self.options
        title = self.words("group.rules-title")
        rules = set_pages(options.paper, title, self._rules, PUPIL_SIZES)
        table = set_pages(options.paper, t("group.table-title"), self._table, PUPIL_SIZES)
        sheet = sheet_pages(machine, options) if self.says.on_sheet else []
        return [*rules, *table, *sheet]

    def _rules(self, column: Column) -> Iterator[Scene]:
        explained, says, size = self.explained, self.says, column.size * 2.15
        small = column.scaled(0.92)
        yield column.section(
            t("rulebook.game-heading"),
            *card_rows(small, [explained.start(size), *explained.moves(size)]),
        )
        endings = explained.endings(size * 0.75)
        part = small.part(1 / min(2, len(endings)), min(2, len(endings)) - 1)
        pairs = [
            beside([p, part.less(p.width + 3).words(text)], centred=True) for p, text in endings
        ]
        notes = [small.words(text) for text in says.notes()]
        yield stack([*notes, *flow(pairs, column.width + 0.01, 3)])
        before = says.without_box()
        yield column.section(
            t("group.turn-heading"),
            *([small.items(before)] if before else []),
            small.cards(explained.turn(size * 0.85), first=1),
            small.words(" ".join([explained.marks, *says.empty_box(), *says.instead_of_beads()])),
        )
        after = small.table(None, says.after_game(), [1, 3.1])
        look, overflow = (map(small.words, text) for text in (says.second_look(), says.overflow()))
        yield column.section(t("rulebook.after-heading"), *look, after, *overflow)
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
        if not self.says.on_sheet:
            places = [self._mat_place(n + 1) for n in range(self.says.cases.most_draws)]
            yield column.section(t("sheets.mat-title"), *flow(places, column.width))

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
        yield column.words(t("group.sit"))

    def _record(self, column: Column) -> Scene:
        fewest, most = _ROUNDS
        half = ceil(min(most, max(fewest, self.lesson.games)) / 2)
        draws = Result.DRAW in self.says.cases.results
        part, winner = column.part(0.5).scaled(0.85), "\xa0/\xa0".join(winner_choices(draws))
        if text_width(winner, part.size) > part.width * 0.25:
            part = part.scaled(0.9)
        wide = min(0.55, max(0.26, (text_width(winner, part.size) + 1) / (part.width - 9)))
        tables = [
            part.table(
                t_all("group.record-header"),
                ([str(first + n), "", winner] for n in range(half)),
                [0.2, 0.8 - wide, wide],
                column.size * 0.62,
            )
            for first in (1, half + 1)
        ]
        how = column.scaled(0.92).words(t(variant("group.record", draws and "draws")))
        return stack([how, beside(tables)], 1)

    def _table(self, column: Column) -> Iterator[Scene]:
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
        quarter = small.part(0.25, 3)
        yield stack(
            [
                beside(
                    stack([quarter.words(job, bold=True), quarter.words(text)], 0)
                    for job, text in jobs
                ),
                small.words(t("group.swap")),
            ]
        )
        yield from self._board(column)
        yield self._record(column)
        box = self.machine.first_choice
        questions = t_all("group.question", box=box.number)
        questions[-1] = t("group.explain-guided") if self.machine.recipe.guided else questions[-1]
        for number, question in enumerate(questions, 1):
            asked = small.item(question, number)
            asked.height += column.size * 0.5
            foot = asked.height - 0.2
            asked.line([(small.size * 0.6, foot), (column.width - 0.3, foot)], pen(0.2, GREY))
            yield asked
