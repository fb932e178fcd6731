"""The slides that go with a class pack."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from kit.drawing.booklet import Booklet, Designed
from kit.drawing.column import Captioned, Column, even_rows
from kit.drawing.layout import beside, centred_in, panel, stack
from kit.drawing.scene import Scene
from kit.paper.box_sheet import BoxCards
from kit.paper.example import Example
from kit.paper.explained import Explained
from kit.paper.options import PrintOptions
from kit.paper.pages import Maker, booklet, page_room, set_pages
from kit.paper.teacher_pages import wrap_up
from kit.text.catalogue import t, t_all, variant
from kit.text.names import kit_name
from simulator.machine.machine import Machine

SLIDE = 320.0, 200.0  # mm
SLIDE_SIZES = (26, 24, 22, 20, 18)
_PICTURES = (120, 105, 90, 75, 60, 50)  # mm
_ACROSS = 4


def slides_of(makers: dict[str, Maker]) -> list[Designed]:
    return [p for key, make in makers.items() for p in set_pages(SLIDE, t(key), make, SLIDE_SIZES)]


def _cards(make: Callable[[float], list[Captioned]], notes: list[str] | None = None) -> Maker:
    """A slide for each row of them, with the largest pictures that leave room for the words."""

    def blocks(column: Column) -> Iterator[Scene]:
        below, sized = [*map(column.words, notes or ())], [*map(make, _PICTURES)]
        room = page_room(SLIDE)[1] - sum(block.height + 3 for block in below)
        for part in even_rows(len(sized[0]), _ACROSS):
            inside = column.scaled(1 if len(sized[0][part]) < 3 else 0.8)
            rows = (inside.cards(cards[part]) for cards in sized)
            yield next((row for row in rows if row.height <= room), inside.cards(sized[-1][part]))
        yield from below

    return blocks


class Slides:
    def __init__(self, machine: Machine, options: PrintOptions) -> None:
        self.machine, self.options = machine, options
        self.explained, self.example = Explained(machine), Example(machine)
        self.says = self.explained.says

    def book(self) -> Booklet:
        machine, explained, start = self.machine, self.explained, self.options.lesson.start
        before: dict[str, Maker] = {
            variant("slides.title", start and "again"): self._opening,
            "slides.moves": _cards(explained.moves, self.says.notes()),
            "slides.endings": _cards(explained.endings),
            "group.turn-heading": self._turn,
            **({"slides.no-box": _cards(explained.without_box)} if self.says.without_box() else {}),
            "rulebook.example-title": _cards(self._game),
            "rulebook.after-heading": self._after,
        }
        key = variant("slides.board", machine.recipe.shared and "class")
        intro = Column(page_room(SLIDE)[0], 14).words(t(key))
        cards = BoxCards(machine, False, start or machine.start.tolist())
        pages = [
            *slides_of(before),
            *cards.pages(SLIDE, t("slides.board-title"), intro),
            *slides_of({"slides.wrap": self._words, "wrap.limits-title": self._limits}),
        ]
        return booklet(machine, t("slides.pages"), replace(self.options, paper=SLIDE), pages)

    def _opening(self, column: Column) -> Iterator[Scene]:
        picture, text = self.explained.start(column.size * 5)
        picture = centred_in(picture, column.width * 0.45, column.size * 5.4)
        side, lesson = column.less(picture.width + 10), self.options.lesson
        words = [
            side.scaled(1.3).words(kit_name(self.machine), bold=True),
            side.words(
                t(variant("slides.opening", lesson.start and "again"), rounds=lesson.played)
            ),
            side.words(text),
        ]
        yield beside([picture, stack(words, 7)], 10, centred=True)

    def _turn(self, column: Column) -> Iterator[Scene]:
        yield column.cards(self.explained.turn(column.size * 2.3), first=1)
        yield from map(column.scaled(0.85).words, self.says.empty_box())

    def _game(self, size: float) -> list[Captioned]:
        example = self.example
        return [Captioned(example.picture(s, size, size), s.text) for s in example.steps()]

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
