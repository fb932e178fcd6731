"""Makes a stand for a fair: the kit, built in stages, with a plan for the day and its signs."""

from dataclasses import replace

from kit.drawing.booklet import Booklet
from kit.drawing.letters import on_paper
from kit.paper.bundle import check_size, table_files
from kit.paper.effort import effort_of, effort_words
from kit.paper.fair_shelf import Shelving
from kit.paper.fair_signs import Signs
from kit.paper.filling import write_filling
from kit.paper.options import PrintOptions
from kit.paper.pages import booklet
from kit.paper.promise import assumptions_words
from kit.paper.shopping import write_shopping
from kit.paper.table_sheets import LOG_ROWS, pieces_to_cut
from kit.text.beads import obstacle_words, turn_words
from kit.text.catalogue import number, percent, t, t_all
from kit.text.kit_words import KitWords
from simulator.forecast.lesson import Lesson, plan_lesson
from simulator.machine.boxes import Box
from simulator.machine.machine import Machine
from simulator.machine.obstacles import first_obstacle
from simulator.tuning.goal import Aim

PLAN = "1-fair-plan.pdf"
_MOST_PARTS = 8  # of the day, in its table


def _batches(machine: Machine, lesson: Lesson) -> dict[str, list[Box]]:
    stages, batches = lesson.stages(), dict[str, list[Box]]()
    if not stages[1:]:
        return {"": [*machine.boxes]}
    for stage, (boxes, _) in enumerate(stages, 1):
        for box in sorted(boxes, key=machine.shown_turn):
            parts = t("fair.stage", stage=stage), turn_words(machine, box)
            name = ", ".join(filter(None, parts))
            batches.setdefault(f" ({name})", []).append(box)
    return batches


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
    files, listing, pages = table_files(machine, options, lesson, _batches(machine, lesson), more)
    own = 0
    for _ in range(2):  # its total counts its own pages too
        book = _plan(machine, lesson, options, shelving, listing, pages + own)
        plan, own = book.to_pdf(), book.pages
    return {PLAN: plan, **files}


def _plan(
    machine: Machine,
    lesson: Lesson,
    options: PrintOptions,
    shelving: Shelving,
    listing: list[list[str]],
    pages: int,
) -> Booklet:
    words = KitWords(machine)
    book = booklet(machine, t("fair.title"), options)
    book.page_title(words("fair.heading"))
    _day(book, machine, lesson, options.lesson.minutes)
    book.heading(t("guide.print-heading"))
    book.paragraph(
        effort_words(effort_of(machine, options, pages, pieces_to_cut(machine)), options.sets)
    )
    book.table(t_all("guide.print-header"), listing, [3, 1.1, 6])
    book.heading(t("fair.steps-heading"))
    book.items(words.all("fair.steps", sheets=-(-lesson.games // LOG_ROWS)), numbered=True)
    if cap := shelving.cap_report():
        book.heading(t("fair.cap-heading"))
        book.paragraph(cap)
    book.paragraph(assumptions_words(lesson), size=9)
    write_shopping(book, machine, lesson, options, own_page=False)
    if not machine.definition.supplies.container.is_sheet:
        book.heading(t("guide.filling-heading"), 50)
        write_filling(book, machine)
    return book


def _day(book: Booklet, machine: Machine, lesson: Lesson, minutes: float) -> None:
    run, step = lesson.short_run, 60 * -(-minutes // (60 * _MOST_PARTS))
    ends = [*(step * part for part in range(1, round(minutes / step))), minutes]
    games = [round(lesson.games * end / minutes) for end in ends]
    shares = [run.results_between(*span) for span in zip([0, *games], games, strict=False)]
    facts = {"minutes": minutes, "games": lesson.games, "chance": run.share_at_end}
    said = t("fair.promise", early=shares[0][2], late=shares[-1][2], first=ends[0], **facts)
    book.paragraph(
        said if ends[1:] else t("fair.promise.short", late=shares[0][2], **facts), bold=True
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
        for end, played, each in zip(ends, games, shares, strict=True)
    ]
    book.table(t_all("fair.column"), rows, [2, 1.5, 1.7, 1.4, 1.7, 2])
    if machine.heart_boxes and run.repairs >= 0.1:
        book.paragraph(t("fair.repairs", repairs=run.repairs))
    if run.share_at_end >= 0.2:
        book.paragraph(t("fair.unbeatable"))
