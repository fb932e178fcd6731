"""For a fair's people: a poster and signs for the visitors, and a script for the volunteer."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import ceil

from kit.drawing.booklet import BANNER, Booklet, Designed
from kit.drawing.column import Column, card_rows
from kit.drawing.layout import ACCENT, beside, centred_in, panel, stack
from kit.drawing.scene import Scene
from kit.paper.explained import Explained
from kit.paper.labels import readable_label
from kit.paper.options import PrintOptions
from kit.paper.pages import PUPIL_SIZES, TEACHER_SIZES, Maker, booklet, page_room, set_pages
from kit.paper.sheets import Size
from kit.text.catalogue import t, t_all, variant
from kit.text.names import kit_name
from simulator.definition.model import Result
from simulator.forecast.lesson import Lesson
from simulator.machine.actions import Action
from simulator.machine.cases import cases_of
from simulator.machine.machine import Machine

POSTER, SIGNS, SCRIPT = "poster.pdf", "table-signs.pdf", "volunteer-script.pdf"
_SIGN_SIZES = (30, 26, 22, 20, 18, 16, 14)
_BILLBOARD_SIZES = (80, 72, 66, 60, 54, 48, 40, 32)
_SCORE_ROWS = 8


def _billboard(paper: Size, make: Maker) -> Designed:
    """One page with no title, in the largest letters that fit."""
    width, height = page_room(paper)
    for size in _BILLBOARD_SIZES:
        blocks = list(make(Column(width, size)))
        if (spare := height + BANNER - sum(block.height for block in blocks)) > 4 * len(blocks):
            break
    return Designed("", blocks, max(0, spare / len(blocks)))


class Signs:
    def __init__(
        self, machine: Machine, lesson: Lesson, options: PrintOptions, notes: list[str]
    ) -> None:
        """`notes` are more for the volunteer to keep in mind."""
        self.machine, self.lesson, self.options, self.notes = machine, lesson, options, notes
        self.explained = Explained(machine)
        self.says, self.words = self.explained.says, self.explained.words

    def books(self) -> dict[str, Booklet]:
        machine, options, paper, words = self.machine, self.options, self.options.paper, self.words
        signs: dict[str, Maker] = {
            "sign.rules": self._rules,
            "sign.hands": self._hands_off,
            "sign.score": self._score,
        }
        wide = replace(options, paper=(paper[1], paper[0]))
        poster = [
            _billboard(paper, self._poster),
            *set_pages(paper, t("fair.poster-how"), self._how_it_works, PUPIL_SIZES),
        ]
        cards = [_billboard(wide.paper, self._invitation)]
        for key in [*signs, *["sign.score"] * (options.days - 1)]:
            cards += set_pages(wide.paper, words(key), signs[key], _SIGN_SIZES)
        script = set_pages(paper, t("script.title"), self._script, TEACHER_SIZES)
        return {
            POSTER: booklet(machine, t("fair.poster-page"), options, poster),
            SIGNS: booklet(machine, t("fair.signs-page"), wide, cards),
            SCRIPT: booklet(machine, t("script.title"), options, script),
        }

    @property
    def _help(self) -> str:
        """The detail of a message's key, if the machine does not find all its moves by itself."""
        given = {Action.OPENING, Action.WINNING, Action.BLOCKING} & set(self.says.cases.actions)
        return "guided" if self.machine.recipe.guided else "helped" if given else ""

    def _pile(self, rows: int, width: float) -> Scene:
        """Labels from all through the kit, heaped like the boxes themselves."""
        machine = self.machine
        rows = max(n for n in range(1, rows + 1) if n * (n + 1) // 2 <= len(machine.boxes))
        count = rows * (rows + 1) // 2
        boxes = (machine.boxes[n * len(machine.boxes) // count] for n in range(count))
        framed = (panel(readable_label(machine, box), tinted=False, pad=0.3) for box in boxes)
        pile = stack((beside(islice(framed, n), 1) for n in range(1, rows + 1)), 1, centred=True)
        return pile.scaled(width / pile.width)

    def _poster(self, column: Column) -> Iterator[Scene]:
        yield column.words(self.words("fair.poster"), bold=True, centred=True, colour=ACCENT)
        yield centred_in(self._pile(3, column.width), column.width, column.width * 0.68)
        yield column.scaled(0.5).words(t("sign.play.why"), bold=True, centred=True)

    def _how_it_works(self, column: Column) -> Iterator[Scene]:
        explained, size, small = self.explained, column.size * 2.3, column.scaled(0.9)
        lead = self.words(variant("fair.poster-lead", self._help))
        yield panel(column.less().scaled(1.25).words(lead, bold=True))
        yield column.section(
            kit_name(self.machine),
            *card_rows(small, [explained.start(size), *explained.moves(size)]),
        )
        yield small.words(" ".join([*self.says.told(), *self.says.endings()]))
        yield column.section(
            t("group.turn-heading"), small.cards(explained.turn(size * 0.9)[:3], first=1)
        )
        learns = self.says.after_game(with_slip=False)
        if before := self.says.without_box():
            yield small.items(before)
        yield column.section(t("home.learns"), small.table(None, learns, [1, 3.1]))
        yield column.section(t("teacher.today-heading"), small.words(t("teacher.today")))

    def _invitation(self, column: Column) -> Iterator[Scene]:
        challenge = self.words("sign.play.challenge")
        yield column.words(challenge, bold=True, centred=True, colour=ACCENT)
        size = column.width * 0.27
        pictures = (
            step.picture.scaled(size / step.picture.height) for step in self.explained.turn(40)[:2]
        )
        yield centred_in(
            beside([self._pile(2, size * 1.5), *pictures], 12, centred=True), column.width, size
        )
        minutes = 60 / self.lesson.pace
        yield column.scaled(0.45).words(
            t("sign.play.how", minutes=minutes), bold=True, centred=True
        )

    def _rules(self, column: Column) -> Iterator[Scene]:
        size = column.size * 2
        yield from card_rows(column, [self.explained.start(size), *self.explained.moves(size)])
        yield column.items([*self.says.notes(), *self.says.endings()])

    def _hands_off(self, column: Column) -> Iterator[Scene]:
        yield centred_in(self.explained.turn(column.size * 2.2)[1].picture, column.width)
        yield column.words(t("sign.hands.why"), bold=True, centred=True)
        yield column.words(t("sign.hands.ask"), centred=True)

    def _score(self, column: Column) -> Iterator[Scene]:
        titles = t_all("sign.score-column")
        if Result.DRAW not in cases_of(self.machine).results:
            del titles[2]
        hours = range(
            1, min(_SCORE_ROWS, ceil(self.options.lesson.minutes / self.options.days / 60)) + 1
        )
        rows = ([str(hour), *[""] * len(titles[1:])] for hour in hours)
        yield column.scaled(0.7).table(titles, rows, [1, 3, 3, 3][: len(titles)], 16.5)

    def _script(self, column: Column) -> Iterator[Scene]:
        said = self.words.all("script.say")
        if self._help:
            said[1] = t("script.helped")
        rows = zip(t_all("script.do"), said, strict=True)
        yield column.table(t_all("script.column"), rows, [1, 1.5])
        notes = [*self.notes, *self.says.overflow(), *t_all("script.mind")]
        yield column.section(t("script.mind-heading"), column.items(notes))
        answers = zip(t_all("script.question"), self.words.all("script.answer"), strict=True)
        yield column.section(t("script.questions-heading"), column.table(None, answers, [1, 2.6]))
