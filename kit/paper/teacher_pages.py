"""The class pack's pages for the teacher."""

from collections.abc import Iterator

import numpy as np

from kit.drawing.booklet import Designed
from kit.drawing.column import Column
from kit.drawing.contents import contents_scenes
from kit.drawing.layout import panel, stack
from kit.drawing.scene import Scene
from kit.paper.answers import beads_that_must_go, chance_answer
from kit.paper.box_sheet import turns_page
from kit.paper.bundle import TRAINED
from kit.paper.check_list import check_list_blocks
from kit.paper.effort import Effort, effort_words
from kit.paper.options import PrintOptions
from kit.paper.pages import TEACHER_SIZES, Maker, set_pages
from kit.paper.playing_board import needs_a_pencil, pieces_needed
from kit.paper.promise import assumptions_words, promise, promise_notes
from kit.paper.shopping import containers_words
from kit.paper.workbook import CALLS
from kit.text.catalogue import number, t, t_all, variant
from kit.text.kit_words import KitWords
from kit.text.names import bead_words, own_words
from kit.text.rules import Sentences
from simulator.forecast.lesson import Lesson
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine

_PLAN = (3, 4, 5, None, 8)  # minutes; None is the play itself
TEACHING_MINUTES = sum(filter(None, _PLAN))
_TROUBLES = ("board", "forgot", "beaten", "bell")


def wrap_up(machine: Machine) -> list[tuple[str, str]]:
    """Each word of machine learning, and what it was in the lesson."""
    on_sheet = machine.definition.supplies.container.is_sheet
    meanings = t_all("wrap.sheet") if on_sheet else t_all("wrap.beads")
    return list(zip(t_all("wrap.word"), meanings, strict=True))


class TeacherPages:
    def __init__(self, machine: Machine, lesson: Lesson, options: PrintOptions) -> None:
        self.machine, self.lesson, self.options = machine, lesson, options
        self.words, self.shared = KitWords(machine), machine.recipe.shared and "class"
        self.sheet = machine.definition.supplies.container.is_sheet and "sheet"
        self.kit, self.again = Kit(machine, options.lesson.start), options.lesson.start and "again"
        self.is_done = bool(self.again) and self.kit.is_unbeatable()
        self.notes = list(promise_notes(machine, lesson))

    def pages(self, effort: Effort, each: int) -> list[Designed]:
        """`each` is the number of pages for a group."""
        paper = self.options.paper
        parts: dict[str, Maker] = {
            self.words("teacher.title"): lambda column: self._start(column, effort, each),
            t("teacher.during-title"): self._during,
            t("teacher.wrap-title"): self._wrap_up,
        }
        return [
            p for title, make in parts.items() for p in set_pages(paper, title, make, TEACHER_SIZES)
        ]

    def _needs(self) -> Iterator[str]:
        machine, sets = self.machine, self.options.sets
        if self.sheet:
            colours = [bead_words(colour, letter=True) for colour in machine.colours_in_use]
            says = Sentences(machine)
            yield t(
                variant("teacher.needs-cup", says.drawn_with), colours=colours, count=len(colours)
            )
            if machine.suits_a_die and says.drawn_with != "dice":
                yield t("teacher.or-a-die")
        elif self.again:
            yield t("teacher.needs-boxes-again", file=TRAINED)
        else:
            yield t("teacher.needs-boxes", things=containers_words(machine, sets))
            inside = np.bincount(machine.slot_colour, machine.start, machine.colours_needed)
            counts = zip(machine.colours, inside + self.lesson.spares(), strict=True)
            beads = [
                bead_words(colour, int(count) * sets, True) for colour, count in counts if count
            ]
            yield t("teacher.needs-beads", beads=beads)
        coins = len(pieces_needed(machine)) + bool(machine.graph.rules.count_to)
        yield t(variant("teacher.needs-coins", not coins and "none"), coins=coins)
        if needs_a_pencil(machine):
            yield t("sheets.board-pencil")

    def _promise(self) -> Iterator[str]:
        machine, plan = self.machine, self.options.lesson
        if self.again:
            gone = sum(beads == 0 for beads in self.kit.contents) - (machine.start == 0).sum()
            yield t(variant("teacher.so-far", self.shared), rounds=plan.played, moves=max(0, gone))
        if self.is_done:
            yield t("teacher.unbeatable-already")
        else:
            yield promise(machine, self.lesson, plan.minutes)

    def _go_on(self) -> str:
        key = variant("teacher.same-log", self.shared)
        return t(key, first=self.options.lesson.played + 1, file=CALLS, button=t("teach.load"))

    def _start(self, column: Column, effort: Effort, each: int) -> Iterator[Scene]:
        options, words, inside = self.options, self.words, column.less()
        minutes = options.lesson.minutes
        first = inside.scaled(1.1).words(" ".join(self._promise()), bold=True)
        about = filter(None, [own_words(self.machine.definition.about)])
        rest = (
            *about,
            effort_words(effort, options.sets),
            *self.notes,
            *Sentences(self.machine).guidance(),
        )
        yield panel(stack([first, *map(inside.words, rest)]))
        yield column.section(t("teacher.aims-heading"), column.items(t_all("teacher.aims")))
        ready = [
            f"{t('teacher.age')} {t('teacher.print', each=each)}",
            *self._needs(),
            t(variant("teacher.slides", self.shared)),
            *([self._go_on()] if self.again else []),
        ]
        yield column.section(t("teacher.ready-heading"), column.items(ready))
        lengths = [length or minutes for length in _PLAN]
        steps = words.all("teacher.plan")
        if self.again:
            steps[:3] = t_all("teacher.plan-again")
        steps.insert(3, words(variant("teacher.play", self.shared), games=self.lesson.games))
        rows = zip(map(number, lengths), steps, t_all("teacher.say"), strict=True)
        plan = column.table(t_all("teacher.plan-header"), rows, [0.62, 5, 3.6])
        yield column.section(t("teacher.plan-heading", minutes=sum(lengths)), plan)
        yield column.scaled(0.85).words(assumptions_words(self.lesson.scenario, self.lesson.pace))

    def _during(self, column: Column) -> Iterator[Scene]:
        machine = self.machine
        if self.shared:
            steps = [*t_all("teacher.round"), t(variant("teacher.answer-call", self.sheet))]
            yield column.section(t("teacher.round-heading"), column.items(steps, numbered=True))
            notes, *rows = check_list_blocks(machine, column, self.options.lesson.start)
            yield column.section(t("checks.title"), notes)
            yield from (stack(rows[n : n + 8]) for n in range(0, len(rows), 8))
        else:
            text, beads = beads_that_must_go(self.kit)
            lists = contents_scenes(machine, beads, column.width, 200, True) if any(beads) else []
            yield column.section(t("guide.gone-title"), column.words(text))
            yield from lists
        details = (
            self.sheet,
            self.shared,
            machine.recipe.guided and "guided",
            turns_page(machine) and "turned",
        )
        keys = [variant(f"teacher.trouble-{name}", *details) for name in _TROUBLES]
        troubles = [
            (t(f"teacher.wrong-{name}"), t(key)) for name, key in zip(_TROUBLES, keys, strict=True)
        ]
        yield column.section(t("rulebook.trouble-heading"), column.table(None, troubles, [1, 2.7]))

    def _wrap_up(self, column: Column) -> Iterator[Scene]:
        machine, lesson = self.machine, self.lesson
        yield column.words(
            t(
                "teacher.wrap.guided"
                if machine.recipe.guided
                else variant("teacher.wrap", self.shared)
            )
        )
        yield column.table(t_all("wrap.header"), wrap_up(machine), [1, 3.3])
        yield column.section(t("wrap.limits-title"), column.items(t_all("wrap.limit")))
        yield column.section(t("teacher.today-heading"), column.words(t("teacher.today")))
        (early, late), played = lesson.loss_rates(), self.options.lesson.played
        said = [
            t(
                variant("teacher.answer-predict", self.is_done and "done"),
                early=early,
                late=late,
                first=played + 1,
                games=played + lesson.games,
            ),
            chance_answer(self.kit),
            t(variant("teacher.answer-compare", self.is_done and "done")),
            t(variant("teacher.answer-explain", self.sheet)),
        ]
        answers = column.items(said, numbered=True)
        yield column.section(
            t("teacher.answers-heading"),
            answers,
            column.words(t("teacher.last-slide", question=t("slides.last"))),
        )
        if self.sheet:
            yield column.section(
                t("teacher.front-heading"), column.words(self.words("teacher.front"))
            )
