"""Makes the second lesson, from beads to modern AI: a pack to print, and slides."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import ceil

from kit.drawing.booklet import Designed
from kit.drawing.column import Captioned, Column
from kit.drawing.diagrams import move_diagram
from kit.drawing.layout import beside, centred_in, panel, stack
from kit.drawing.letters import on_paper
from kit.drawing.neurons import network_picture
from kit.drawing.scene import Scene
from kit.paper.box_sheet import number_pages
from kit.paper.effort import Effort, effort_words
from kit.paper.options import PrintOptions
from kit.paper.pages import PUPIL_SIZES, TEACHER_SIZES, Maker, booklet, set_pages
from kit.paper.promise import assumptions_words
from kit.paper.second_parts import SecondParts
from kit.paper.slides import SLIDE, slides_of
from kit.paper.totals import pack_pdf
from kit.text.catalogue import number, signed, t, t_all, variant
from kit.text.kit_words import KitWords
from simulator.errors import MatchboxError
from simulator.machine.lookup import lookup_of
from simulator.machine.machine import Machine
from simulator.players.second_lesson import plan_second_lesson

SECOND_PACK, SECOND_SLIDES = "lesson-2-pack.pdf", "lesson-2-slides.pdf"
SECOND_LARGE = "lesson-2-large-print.pdf"
SECOND_FILES = (SECOND_PACK, SECOND_LARGE, SECOND_SLIDES)
SECOND_MINUTES = 20  # of play, in a lesson of 45
_PLAN = (3, 8, None, 8, 6)  # minutes; None is the play itself
SECOND_TEACHING = sum(filter(None, _PLAN))


def _side_by_side(column: Column, left: Maker, right: Maker) -> Iterator[Scene]:
    """Or, in large print, one after the other."""
    if column.least:
        yield from (*left(column), *right(column))
    else:
        yield beside(stack(make(column.part(0.5))) for make in (left, right))


class SecondPages(SecondParts):
    def group(self, options: PrintOptions) -> list[Designed]:
        least = options.least_letters
        sizes = (least,) if least else (*PUPIL_SIZES, 9)
        work = set_pages(options.room, t("second.title"), self._work, sizes, least)
        return [*work, *number_pages(self.machine, options)]

    def _work(self, column: Column) -> Iterator[Scene]:
        lesson = self.lesson

        def example(part: Column) -> list[Scene]:
            words = part.words(f"{t('second.example')} {self.story(lesson.example)}")
            return [words, self.sums(part, lesson.example, answers=True)]

        def exercise(part: Column) -> list[Scene]:
            words = part.item(f"{self.story(lesson.exercise)} {t('second.ask-sums')}", 1)
            return [words, self.sums(part, lesson.exercise, answers=False)]

        def scores(part: Column) -> list[Scene]:
            return [part.item(t("second.ask-scores"), 4), self.scores(part, answers=False)]

        yield column.section(t("second.numbers"), self.method(column))
        yield from _side_by_side(column, example, exercise)
        yield stack([column.item(t("second.ask-play"), 2), self._record(column)])
        sizes = [t("second.size", game=game, positions=count) for game, count in self.sizes()]
        yield column.section(
            t("second.too-large"), column.item(" ".join([*sizes, t("second.ask-time")]), 3)
        )
        yield column.section(t("second.network"), column.words(t("second.neuron")))
        yield from _side_by_side(column, lambda part: [self.neuron(part)], scores)
        yield column.section(t("second.reward"), column.item(t("second.ask-reward"), 5))

    def _record(self, column: Column) -> Scene:
        across = 1 if column.least else 3
        part, rows = column.part(1 / across, across - 1), ceil(self.lesson.games / across)
        titles, height = t_all("second.record-column"), column.size * 0.6
        numbers = (
            [[str(table * rows + n + 1), "", ""] for n in range(rows)] for table in range(across)
        )
        return beside(part.table(titles, each, [1, 2.2, 1.5], height) for each in numbers)

    def teacher(self, options: PrintOptions, effort: Effort, each: int) -> list[Designed]:
        title = KitWords(self.machine)("second.teacher-title")
        return set_pages(
            options.paper, title, lambda c: self._plan(c, options, effort, each), TEACHER_SIZES
        )

    def _promise(self, minutes: float) -> str:
        by_hand = self.lesson.by_hand
        early, late = by_hand.loss_rates()
        facts = {"early": early, "late": late, "half": by_hand.half, "chance": by_hand.improves}
        return t("second.promise", minutes=minutes, games=self.lesson.games, **facts)

    def _answers(self) -> list[str]:
        machine, lesson = self.machine, self.lesson
        sums = [
            t(
                "second.answer-sum",
                move=machine.bead_name(s.slot),
                target=signed(s.target),
                new=signed(s.new),
            )
            for s in lesson.exercise.sums
        ]
        moves = lesson.neuron.moves
        scores = [
            f"{machine.colour_of(move.slot).letter} = {signed(move.score, 1)}" for move in moves
        ]
        highest = max(move.score for move in moves)
        best = [machine.colour_of(move.slot).letter for move in moves if move.score == highest]
        chosen = t(variant("second.answer-scores", best[1:] and "tie"), scores=scores, best=best)
        return [
            " ".join(sums),
            t("second.answer-play", half=lesson.by_hand.half),
            t("second.answer-time"),
            f"{chosen} {self.neuron_words()}",
            f"{self.reward_words()} {t('second.moral')}",
        ]

    def _plan(
        self, column: Column, options: PrintOptions, effort: Effort, each: int
    ) -> Iterator[Scene]:
        inside, minutes = column.less(), options.lesson.minutes
        first = inside.words(self._promise(minutes), bold=True)
        yield panel(stack([first, inside.words(effort_words(effort, options.sets))]))
        yield column.section(
            t("teacher.ready-heading"), column.items(t_all("second.ready", each=each))
        )
        lengths = [length or minutes for length in _PLAN]
        rows = zip(map(number, lengths), t_all("second.plan"), strict=True)
        plan = column.table(t_all("teacher.plan-header")[:2], rows, [0.62, 8])
        yield column.section(t("teacher.plan-heading", minutes=sum(lengths)), plan)
        yield column.section(
            t("teacher.answers-heading"), column.items(self._answers(), numbered=True)
        )
        assumed = assumptions_words(options.lesson.scenario(self.machine), self.lesson.pace)
        yield column.scaled(0.85).words(f"{assumed} {t('second.credits')}")

    def slides(self) -> list[Designed]:
        return slides_of(
            {
                "second.numbers": lambda column: [self.method(column)],
                "rulebook.example-title": self._worked,
                "second.totals": self._totals,
                "second.too-large": self._too_large,
                "second.network": lambda c: [c.words(t("second.neuron")), self.neuron(c)],
                "second.neuron-plays": lambda c: [
                    self.scores(c.scaled(1.2), answers=True),
                    c.words(self.neuron_words()),
                ],
                "second.deep": self._deep,
                "second.reward": self._question,
                "second.reward-answer": self._bad_reward,
            }
        )

    def _worked(self, column: Column) -> Iterator[Scene]:
        for game in (self.lesson.example, self.lesson.exercise):
            answers = game is self.lesson.example
            yield stack([column.words(self.story(game)), self.sums(column, game, answers=answers)])

    def _totals(self, column: Column) -> Iterator[Scene]:
        rows = [[text, ""] for text in t_all("second.half", half=self.lesson.by_hand.half)]
        yield column.words(t("second.add-up"))
        yield column.table(t_all("second.totals-column"), rows, [1, 1.6], 42)

    def _too_large(self, column: Column) -> Iterator[Scene]:
        yield column.table(t_all("second.size-column"), self.sizes(), [1, 1.6], 16)
        yield panel(column.less().words(t("second.no-room"), bold=True))

    def _deep(self, column: Column) -> Iterator[Scene]:
        half = column.part(0.5).scaled(0.9)
        yield beside(
            [network_picture(half.width - 8, 135), half.items(t_all("second.layers"))],
            11,
            centred=True,
        )

    def _question(self, column: Column) -> Iterator[Scene]:
        inside = column.less().scaled(1.4)
        yield centred_in(
            panel(inside.words(t("second.ask-reward"), bold=True, centred=True)), column.width, 135
        )

    def _bad_reward(self, column: Column) -> Iterator[Scene]:
        small = column.scaled(0.85)
        if edges := self.lesson.passed_over:
            pairs = zip(edges, t_all("second.paid"), strict=True)
            yield small.cards(
                [Captioned(move_diagram(self.machine, e, 52), text) for e, text in pairs]
            )
        yield (small if edges else column.scaled(1.2)).words(self.reward_words())
        yield panel(small.less().words(t("second.moral"), bold=True))


@on_paper()
def second_files(machine: Machine, options: PrintOptions) -> tuple[dict[str, bytes], Effort]:
    if not lookup_of(machine).is_by_looking:
        raise MatchboxError(
            "The second lesson needs a kit whose boxes can be pictured on a page or two.",
            "'matchbox tune' looks for a kit with fewer boxes.",
            file=machine.definition.source.file,
        )
    pages = SecondPages(machine, plan_second_lesson(machine, options.lesson))
    large, options = options, replace(options, large_print=False)
    teacher = partial(pages.teacher, options)
    pack, effort = pack_pdf(machine, options, teacher, pages.group(options), builds=False)
    files = {SECOND_PACK: pack}
    if large.large_print:
        files[SECOND_LARGE] = booklet(machine, t("group.pages"), large, pages.group(large)).to_pdf()
    slides = booklet(machine, t("slides.pages"), replace(options, paper=SLIDE), pages.slides())
    return {**files, SECOND_SLIDES: slides.to_pdf()}, effort
