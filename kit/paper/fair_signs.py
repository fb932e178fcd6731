"""For a fair's people: a poster and signs for the visitors, and a script for the volunteer."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from kit.drawing.booklet import Booklet
from kit.drawing.column import Column, card_rows
from kit.drawing.layout import centred_in, panel
from kit.drawing.scene import Scene
from kit.paper.explained import Explained
from kit.paper.options import PrintOptions
from kit.paper.pages import PUPIL_SIZES, TEACHER_SIZES, Maker, booklet, set_pages
from kit.text.catalogue import t, t_all, variant
from kit.text.names import kit_name
from simulator.definition.model import Result
from simulator.forecast.lesson import Lesson
from simulator.machine.cases import cases_of
from simulator.machine.machine import Machine

POSTER, SIGNS, SCRIPT = "poster.pdf", "table-signs.pdf", "volunteer-script.pdf"
_SIGN_SIZES = (30, 26, 22, 20, 18, 16, 14)
_SCORE_ROWS = 8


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
            "sign.play": self._invitation,
            "sign.rules": self._rules,
            "sign.hands": self._hands_off,
            "sign.score": self._score,
        }
        wide = replace(options, paper=(paper[1], paper[0]))
        poster = set_pages(paper, words("fair.poster"), self._poster, PUPIL_SIZES)
        cards = (
            p for key in signs for p in set_pages(wide.paper, words(key), signs[key], _SIGN_SIZES)
        )
        script = set_pages(paper, t("script.title"), self._script, TEACHER_SIZES)
        return {
            POSTER: booklet(machine, t("fair.poster-page"), options, poster),
            SIGNS: booklet(machine, t("fair.signs-page"), wide, cards),
            SCRIPT: booklet(machine, t("script.title"), options, script),
        }

    def _poster(self, column: Column) -> Iterator[Scene]:
        explained, size, small = self.explained, column.size * 2.3, column.scaled(0.9)
        lead = self.words(variant("fair.poster-lead", self.says.machine.recipe.guided and "guided"))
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
        yield column.section(t("home.learns"), small.table(None, learns, [1, 3.1]))
        yield column.section(t("teacher.today-heading"), small.words(t("teacher.today")))

    def _invitation(self, column: Column) -> Iterator[Scene]:
        yield centred_in(self.explained.start(column.size * 2.4).picture, column.width)
        minutes = 60 / self.lesson.pace
        yield column.words(t("sign.play.how", minutes=minutes), bold=True, centred=True)
        yield column.words(t("sign.play.why"), centred=True)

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
        hours = range(1, min(_SCORE_ROWS, ceil(self.options.lesson.minutes / 60)) + 1)
        rows = ([str(hour), *[""] * len(titles[1:])] for hour in hours)
        yield column.scaled(0.7).table(titles, rows, [1, 3, 3, 3][: len(titles)], 16.5)

    def _script(self, column: Column) -> Iterator[Scene]:
        rows = zip(t_all("script.do"), self.words.all("script.say"), strict=True)
        yield column.table(t_all("script.column"), rows, [1, 1.5])
        notes = [*self.notes, *self.says.overflow(), *t_all("script.mind")]
        yield column.section(t("script.mind-heading"), column.items(notes))
        answers = zip(t_all("script.question"), self.words.all("script.answer"), strict=True)
        yield column.section(t("script.questions-heading"), column.table(None, answers, [1, 2.6]))
