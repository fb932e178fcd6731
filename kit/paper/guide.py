"""The teacher's guide: what to print, what to buy, and the lesson."""

from kit.drawing.booklet import Booklet
from kit.drawing.column import Column
from kit.paper.answers import beads_that_must_go, chance_answer
from kit.paper.check_list import check_list_blocks
from kit.paper.effort import Effort, effort_words
from kit.paper.filling import write_contents, write_filling
from kit.paper.options import MOST_CLASS_BOXES, Printed, PrintOptions
from kit.paper.pages import booklet
from kit.paper.promise import assumptions_words, promise, promise_notes
from kit.paper.shopping import write_shopping
from kit.paper.table_sheets import LOG_ROWS
from kit.paper.totals import plan_pdf
from kit.text.catalogue import number, t, t_all
from kit.text.game_rules import GameRules
from kit.text.kit_words import KitWords
from simulator.forecast.lesson import Lesson
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine

_PLAN = (5, 5, None, 5, 5)  # minutes; None is the play itself
_LONGEST_LESSON = 150


def teacher_guide(
    machine: Machine, lesson: Lesson, options: PrintOptions, printed: Printed
) -> bytes:
    notes = list(promise_notes(machine, lesson))

    def write(effort: Effort) -> Booklet:
        said = [effort_words(effort, options.sets), *notes]
        return _guide(machine, lesson, options, printed, said)

    return plan_pdf(machine, options, printed, write)


def _guide(
    machine: Machine,
    lesson: Lesson,
    options: PrintOptions,
    printed: Printed,
    notes: list[str],
) -> Booklet:
    words = KitWords(machine)
    book = booklet(machine, words("guide.title"), options)
    book.page_title(words("guide.heading"))
    book.paragraph(" ".join([words("guide.about"), *GameRules(machine).guidance()]))
    book.paragraph(promise(machine, lesson, options.lesson.minutes), bold=True)
    for note in notes:
        book.paragraph(note)
    if len(machine.boxes) <= MOST_CLASS_BOXES:
        book.paragraph(words("guide.class-pack"))
    book.heading(words("guide.print-heading"))
    book.table(words.all("guide.print-header"), printed.listing, [3, 1.1, 6])
    book.paragraph(words("guide.print-notes", groups=options.sets))
    if (sheets := -(-lesson.shopping_games // LOG_ROWS)) > 1:
        facts = {"games": lesson.shopping_games, "sheets": sheets, "groups": options.sets}
        book.paragraph(words("guide.more-logs", rows=LOG_ROWS, **facts))
    book.paragraph(words("guide.compare"))
    book.paragraph(assumptions_words(lesson.scenario, lesson.pace), size=9)
    write_shopping(book, machine, lesson, options, printed.stickers)
    if not machine.definition.supplies.container.is_sheet:
        book.heading(words("guide.filling-heading"), 50)
        book.paragraph(words("guide.filling"))
        write_filling(book, machine)
    _lesson(book, machine, lesson, options)
    _answers(book, machine, options)
    return book


def _lesson(book: Booklet, machine: Machine, lesson: Lesson, options: PrintOptions) -> None:
    words = KitWords(machine)
    lengths = [length or options.lesson.minutes for length in _PLAN]
    if options.lesson.minutes > _LONGEST_LESSON:
        book.heading(t("fair.title"))
        return book.paragraph(t("guide.fair", minutes=options.lesson.minutes))
    book.page_title(words("guide.lesson-title", minutes=sum(lengths), play=options.lesson.minutes))
    book.paragraph(promise(machine, lesson, options.lesson.minutes), bold=True)
    games = lesson.games
    steps = words.all("guide.plan", games=games, pace=lesson.pace)
    rows = [[number(length), step] for length, step in zip(lengths, steps, strict=True)]
    book.table(words.all("guide.plan-header"), rows, [1, 7])
    if machine.recipe.shared:
        book.paragraph(words("guide.calls"))
    early, late = lesson.loss_rates()
    book.paragraph(words("guide.expect", early=early, late=late, games=games))
    book.heading(words("guide.roles-heading"))
    book.items(words.all("rulebook.people"))
    book.heading(words("guide.questions-heading"))
    box, graph = machine.first_choice, machine.graph
    facts = {
        "worst": Kit(machine).worst_case(),
        "positions": len(graph),
        "value": words(f"guide.value-{graph.first_player_gets.word}"),
    }
    answers = [chance_answer(Kit(machine)), *t_all("guide.answer", **facts)]
    for question, answer in zip(t_all("guide.question", box=box.number), answers, strict=True):
        book.paragraph(question, bold=True, size=9.5)
        book.paragraph(answer, size=9.5)


def _answers(book: Booklet, machine: Machine, options: PrintOptions) -> None:
    if machine.recipe.shared:
        book.page_title(t("checks.title"))
        for block in check_list_blocks(machine, Column(book.width, 12)):
            book.picture(block)
            book.space(2)
        return
    text, beads = beads_that_must_go(Kit(machine))
    book.page_title(t("guide.gone-title")) if beads else book.heading(t("guide.gone-title"))
    book.paragraph(text)
    if beads:
        write_contents(book, machine, beads, t("guide.gone-title"), True)
