"""The slides that go with a class pack."""

from collections.abc import Iterator
from dataclasses import replace

from kit.drawing.booklet import Booklet
from kit.drawing.column import Captioned, Column, card_rows
from kit.drawing.layout import beside, centred_in, panel, stack
from kit.drawing.scene import Scene
from kit.paper.box_sheet import box_pages
from kit.paper.example import Example
from kit.paper.explained import Explained
from kit.paper.options import PrintOptions
from kit.paper.pages import Maker, booklet, page_room, set_pages
from kit.paper.teacher_pages import wrap_up
from kit.text.catalogue import t, t_all, variant
from kit.text.names import kit_name
from simulator.machine.machine import Machine

_SLIDE = 320.0, 200.0  # mm
_SIZES = (26, 24, 22, 20, 18)


class Slides:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.explained, self.example = Explained(machine), Example(machine)
        self.says = self.explained.says

    def book(self, options: PrintOptions) -> Booklet:
        machine = self.machine
        before: dict[str, Maker] = {
            "slides.title": self._opening,
            "slides.moves": self._moves,
            "slides.endings": self._endings,
            "group.turn-heading": self._turn,
            "rulebook.example-title": self._game,
            "rulebook.after-heading": self._after,
        }
        after: dict[str, Maker] = {"slides.wrap": self._words, "wrap.limits-title": self._limits}
        first, last = (
            [page for key, make in part.items() for page in set_pages(_SLIDE, t(key), make, _SIZES)]
            for part in (before, after)
        )
        key = variant("slides.board", machine.recipe.shared and "class")
        intro = Column(page_room(_SLIDE)[0], 14).words(t(key))
        board = box_pages(machine, _SLIDE, t("slides.board-title"), intro, twins=False)
        options = replace(options, paper=_SLIDE)
        return booklet(machine, t("slides.pages"), options, [*first, *board, *last])

    def _opening(self, column: Column) -> Iterator[Scene]:
        picture, text = self.explained.start(column.size * 4.2)
        picture = centred_in(picture, column.width * 0.45, column.size * 5)
        side = column.less(picture.width + 10)
        words = [
            side.scaled(1.3).words(kit_name(self.machine), bold=True),
            side.words(t("slides.opening")),
            side.words(text),
        ]
        yield beside([picture, stack(words, 7)], 10, centred=True)

    def _moves(self, column: Column) -> Iterator[Scene]:
        yield from card_rows(column, self.explained.moves(column.size * 2.7))
        yield from map(column.words, self.says.notes())

    def _endings(self, column: Column) -> Iterator[Scene]:
        yield from card_rows(column, self.explained.endings(column.size * 4))

    def _turn(self, column: Column) -> Iterator[Scene]:
        yield column.cards(self.explained.turn(column.size * 2.3), first=1)
        if before := self.says.without_box():
            yield column.items(before)

    def _game(self, column: Column) -> Iterator[Scene]:
        size, example = column.size * 3.2, self.example
        cards = [Captioned(example.picture(s, size, size), s.text) for s in example.steps()]
        yield from card_rows(column, cards)

    def _after(self, column: Column) -> Iterator[Scene]:
        small = column.scaled(0.85)
        yield small.table(None, self.says.after_game(), [1, 2.8])
        yield panel(
            small.less().words(t("slides.afterwards", what=self.example.afterwards()), bold=True)
        )
        if calls := self.explained.calls():
            yield small.items(calls, numbered=True)

    def _words(self, column: Column) -> Iterator[Scene]:
        yield column.table(None, wrap_up(self.machine), [1, 2.6])

    def _limits(self, column: Column) -> Iterator[Scene]:
        yield from (column.items([limit]) for limit in t_all("wrap.limit"))
        yield panel(column.less().words(t("slides.last"), bold=True))
