"""The teacher's guide: what to print, what to buy, and the lesson."""

from collections.abc import Sequence

import numpy as np

from kit.drawing.booklet import Booklet
from kit.paper.options import PrintOptions
from kit.paper.shopping import write_contents, write_shopping
from kit.paper.table_sheets import LOG_ROWS
from kit.reports.forecast_table import games_words
from kit.reports.forecast_words import built_in_words, headline
from kit.text.beads import obstacle_words
from kit.text.catalogue import number, percent, t_all
from kit.text.kit_words import KitWords
from kit.text.names import opponent_words
from simulator.definition.model import Result
from simulator.forecast.advice import quicker_built_in
from simulator.forecast.lesson import Lesson
from simulator.machine.cases import losing_slots
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine
from simulator.machine.obstacles import first_obstacle, why_always_beatable

_PLAN = (5, 5, None, 5, 5)  # minutes; None is the play itself
_GLUING_MINUTES = 1.5  # to cut, stick and fill one box


def fit_words(machine: Machine, lesson: Lesson, minutes: float) -> str:
    """Whether the kit fits the lesson."""
    words, best = KitWords(machine), lesson.long_runs[0]
    chance = lesson.short_runs[0].share
    facts = {
        "minutes": minutes,
        "games": lesson.games,
        "chance": chance,
        "who": opponent_words(best.scenario),
    }
    if chance >= 0.5:
        return words("guide.fits", **facts)
    if best.median is None:
        return words("guide.never-fits", **facts)
    lessons = -(-best.median // lesson.games)
    return words("guide.does-not-fit", lessons=lessons, **facts)


def teacher_guide(
    machine: Machine, lesson: Lesson, options: PrintOptions, files: Sequence[Sequence[str]]
) -> bytes:
    words = KitWords(machine)
    book = Booklet(words("guide.title"), machine.name, machine.code, options.paper)
    median = lesson.long_runs[0].median
    book.page_title(words("guide.heading"))
    book.paragraph(words("guide.about", time=len(machine.boxes) * _GLUING_MINUTES))
    book.paragraph(words("guide.opponents"))
    book.paragraph(headline(lesson.long_runs, lesson.pace), bold=True)
    book.paragraph(fit_words(machine, lesson, options.lesson.minutes))
    if lesson.short_runs[0].share < 0.5 and (quicker := quicker_built_in(machine, median)):
        book.paragraph(built_in_words(quicker))
    if doubt := obstacle_words(machine, first_obstacle(machine)):
        book.paragraph(doubt)
    book.heading(words("guide.print-heading"))
    book.table(words.all("guide.print-header"), files, [3, 1.1, 6])
    book.paragraph(words("guide.print-notes", groups=options.sets))
    if (sheets := -(-lesson.shopping_games // LOG_ROWS)) > 1:
        games = lesson.shopping_games
        book.paragraph(words("guide.more-logs", rows=LOG_ROWS, games=games, sheets=sheets))
    book.paragraph(words("guide.estimates"), size=9)
    write_shopping(book, machine, lesson, options)
    room = 90 if len(machine.boxes) <= 30 else book.height - 30
    book.heading(words("guide.filling-heading"), room)
    book.paragraph(words("guide.filling"))
    write_contents(
        book, machine, machine.start.tolist(), words("guide.filling-heading"), options.mono
    )
    _lesson(book, machine, lesson, options)
    _answers(book, machine, options)
    return book.to_pdf()


def _lesson(book: Booklet, machine: Machine, lesson: Lesson, options: PrintOptions) -> None:
    words = KitWords(machine)
    lengths = [length or options.lesson.minutes for length in _PLAN]
    book.page_title(words("guide.lesson-title", minutes=sum(lengths), play=options.lesson.minutes))
    book.paragraph(fit_words(machine, lesson, options.lesson.minutes), bold=True)
    games = lesson.games
    steps = words.all("guide.plan", games=games, pace=lesson.pace)
    rows = [[number(length), step] for length, step in zip(lengths, steps, strict=True)]
    book.table(words.all("guide.plan-header"), rows, [1, 7])
    book.heading(words("guide.expect-heading"))
    expected = []
    for short, long in zip(lesson.short_runs, lesson.long_runs, strict=True):
        rates = np.diff(short.runs.mean_results[:, Result.LOSS]) / np.diff(short.runs.marks)
        shares = map(percent, (rates[0], rates[-1], short.share))
        expected.append([opponent_words(short.scenario), *shares, games_words(long, long.median)])
    book.table(words.all("guide.expect-header", last=lesson.games), expected, [1] * 5, 9)
    book.heading(words("guide.roles-heading"))
    book.items(words.all("guide.roles"))
    book.heading(words("guide.questions-heading"))
    box, graph = machine.boxes[0], machine.graph
    facts = {
        "colours": len(box.slots),
        "worst": Kit(machine).worst_case(),
        "positions": len(graph),
        "value": words(f"guide.value-{graph.first_player_gets.word}"),
    }
    for question, answer in zip(
        t_all("guide.question"), t_all("guide.answer", **facts), strict=True
    ):
        book.paragraph(question, bold=True, size=9.5)
        book.paragraph(answer, size=9.5)


def _answers(book: Booklet, machine: Machine, options: PrintOptions) -> None:
    words, losing = KitWords(machine), losing_slots(machine)
    book.page_title(words("guide.gone-title"))
    if why_always_beatable(machine):
        book.paragraph(words("guide.gone-hopeless"))
    elif not losing.any():
        book.paragraph(words("guide.gone-none"))
    else:
        beads = machine.start * losing
        book.paragraph(words("guide.gone", count=int(beads.sum())))
        write_contents(book, machine, beads.tolist(), words("guide.gone-title"), options.mono, True)
