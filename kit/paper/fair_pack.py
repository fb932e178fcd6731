"""Makes a stand for a fair: the kit, built in stages, with a plan for the day and its signs."""

from dataclasses import replace
from functools import partial
from itertools import cycle

from kit.drawing.booklet import Booklet
from kit.drawing.letters import on_paper
from kit.paper.bundle import check_size, table_files
from kit.paper.effort import Effort, effort_words
from kit.paper.fair_shelf import LINES, RECOUNT, Shelving
from kit.paper.fair_signs import Signs
from kit.paper.filling import write_filling
from kit.paper.options import Printed, PrintOptions
from kit.paper.pages import booklet
from kit.paper.promise import assumptions_words
from kit.paper.shopping import write_shopping
from kit.paper.table_sheets import log_sheets
from kit.paper.totals import plan_pdf
from kit.text.beads import obstacle_words
from kit.text.catalogue import number, percent, t, t_all, variant
from kit.text.kit_words import KitWords
from simulator.forecast.lesson import Lesson, plan_lesson
from simulator.machine.machine import Machine
from simulator.machine.obstacles import first_obstacle
from simulator.tuning.goal import Aim

PLAN = "1-fair-plan.pdf"
_MOST_PARTS = 8  # of the day, in its table


@on_paper()
def fair_files(machine: Machine, options: PrintOptions) -> dict[str, bytes]:
    check_size(machine, len(machine.boxes), options)
    options = replace(
        options,
        lesson=replace(options.lesson, opponent=options.lesson.opponent or Aim.FAIR.usual_opponent),
    )
    lesson = plan_lesson(machine, options.lesson)
    shelving = Shelving(machine, lesson, options)
    more = shelving.books() | Signs(machine, lesson, options, shelving.cap_words()).books()
    printed = table_files(machine, options, lesson, [boxes for boxes, _ in lesson.stages()], more)
    write = partial(_plan, machine, lesson, options, shelving, printed)
    return {PLAN: plan_pdf(machine, options, printed, write, shelving.cut_outs), **printed.files}


def _plan(
    machine: Machine,
    lesson: Lesson,
    options: PrintOptions,
    shelving: Shelving,
    printed: Printed,
    effort: Effort,
) -> Booklet:
    words = KitWords(machine)
    book = booklet(machine, t("fair.title"), options)
    book.page_title(words("fair.heading"))
    _days(book, machine, lesson, options)
    book.heading(t("guide.print-heading"))
    book.paragraph(effort_words(effort, options.sets))
    book.table(t_all("guide.print-header"), printed.listing, [3, 1.1, 6])
    book.heading(t("fair.steps-heading"))
    steps = words.all("fair.steps", sheets=log_sheets(lesson, options))
    if LINES in printed.files:
        steps[0] += " " + t("fair.glue-lines", file=LINES)
    if options.days > 1:
        steps.insert(
            -1, t(variant("fair.overnight", RECOUNT in printed.files and "recount"), file=RECOUNT)
        )
    book.items(steps, numbered=True)
    if cap := shelving.cap_report():
        book.heading(t("fair.cap-heading"))
        book.paragraph(cap)
    book.paragraph(assumptions_words(lesson.scenario, lesson.pace), size=9)
    write_shopping(book, machine, lesson, options, printed.stickers, own_page=False)
    if not machine.definition.supplies.container.is_sheet:
        book.heading(t("guide.filling-heading"), 50)
        write_filling(book, machine)
    return book


def _days(book: Booklet, machine: Machine, lesson: Lesson, options: PrintOptions) -> None:
    run, total = lesson.short_run, options.lesson.minutes
    minutes = total / options.days
    step = 60 * -(-minutes // (60 * _MOST_PARTS))
    ends = [*(step * part for part in range(1, round(minutes / step))), minutes]
    times = [day * minutes + end for day in range(options.days) for end in ends]
    games = [round(lesson.games * time / total) for time in times]
    shares = [run.results_between(*span) for span in zip([0, *games], games, strict=False)]
    key = variant("fair.promise", "days" if options.days > 1 else not ends[1:] and "short")
    facts = {"minutes": minutes, "games": lesson.games, "days": options.days, "first": ends[0]}
    book.paragraph(
        t(key, early=shares[0][2], late=shares[-1][2], chance=run.share_at_end, **facts), bold=True
    )
    if doubt := obstacle_words(machine, first_obstacle(machine)):
        book.paragraph(doubt)
    rows = [
        [
            t("fair.after", minutes=end),
            number(played),
            *map(percent, each),
            percent(run.unbeatable_by(played)),
        ]
        for end, played, each in zip(cycle(ends), games, shares, strict=False)
    ]
    for day in range(options.days):
        if options.days > 1:
            book.heading(t("fair.day", day=day + 1), room=20 + 6 * len(ends))
        today = rows[day * len(ends) :][: len(ends)]
        book.table(t_all("fair.column"), today, [2, 1.5, 1.7, 1.4, 1.7, 2])
    if machine.heart_boxes and run.repairs >= 0.1:
        book.paragraph(t("fair.repairs", repairs=run.repairs / options.days))
    if run.share_at_end >= 0.2:
        book.paragraph(t("fair.unbeatable"))
