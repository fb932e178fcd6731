"""The teacher's guide: what to print, what to buy, and the lesson."""

from collections.abc import Sequence

from kit.answers.names import opponent_words
from kit.answers.verdict import headline, quicker_built_in
from kit.drawing.booklet import Booklet
from kit.paper.facts import kit_wording
from kit.paper.options import PrintOptions
from kit.paper.outlook import Outlook
from kit.paper.shopping import write_contents, write_shopping
from kit.paper.table import LOG_ROWS
from kit.words import duration, percent, plural
from simulator.definition.model import Result
from simulator.machine.beads import Kit
from simulator.machine.cases import losing_slots
from simulator.machine.doubts import warning, why_always_beatable
from simulator.machine.machine import Machine

_PLAN = (5, 5, None, 5, 5)  # minutes; None is the play itself
_GLUING_MINUTES = 1.5  # to cut, stick and fill one box


def fit_words(machine: Machine, outlook: Outlook, minutes: float) -> str:
    """Whether the kit fits the lesson."""
    words, best = kit_wording("teacher", machine), outlook.long_runs[0]
    chance = outlook.lessons[0].share
    facts = {
        "minutes": f"{minutes:g}",
        "games": plural(outlook.lesson_games, "game"),
        "chance": percent(chance),
        "who": opponent_words(best.scenario),
    }
    if chance >= 0.5:
        return words("fits", **facts)
    if best.median is None:
        return words("never fits", **facts)
    lessons = plural(-(-best.median // outlook.lesson_games), "lesson")
    return words("does not fit", lessons=lessons, **facts)


def teacher_guide(
    machine: Machine, outlook: Outlook, options: PrintOptions, files: Sequence[Sequence[str]]
) -> bytes:
    words = kit_wording("teacher", machine)
    book = Booklet(words("title"), machine.name, machine.code, options.paper)
    median = outlook.long_runs[0].median
    book.page_title(words("heading"))
    book.paragraph(words("about", time=duration(len(machine.boxes) * _GLUING_MINUTES)))
    book.paragraph(words("opponents"))
    book.paragraph(headline(outlook.long_runs, outlook.pace), bold=True)
    book.paragraph(fit_words(machine, outlook, options.minutes))
    if outlook.lessons[0].share < 0.5 and (quicker := quicker_built_in(machine, median)):
        book.paragraph(quicker)
    if doubt := warning(machine):
        book.paragraph(doubt)
    book.heading(words("print heading"))
    book.table(words.lines("print header"), files, [3, 1.1, 6])
    book.paragraph(words("print notes", groups=plural(options.sets, "group")))
    if (sheets := -(-outlook.shopping_games // LOG_ROWS)) > 1:
        games = plural(outlook.shopping_games, "game")
        book.paragraph(words("more logs", rows=LOG_ROWS, games=games, sheets=sheets))
    book.paragraph(words("estimates"), size=9)
    write_shopping(book, machine, outlook, options)
    room = 90 if len(machine.boxes) <= 30 else book.height - 30
    book.heading(words("filling heading"), room)
    book.paragraph(words("filling"))
    write_contents(book, machine, machine.start.tolist(), words("filling heading"), options.mono)
    _lesson(book, machine, outlook, options)
    _answers(book, machine, options)
    return book.to_pdf()


def _lesson(book: Booklet, machine: Machine, outlook: Outlook, options: PrintOptions) -> None:
    words = kit_wording("teacher", machine)
    lengths = [length or options.minutes for length in _PLAN]
    book.page_title(words("lesson title", minutes=f"{sum(lengths):g}", play=f"{options.minutes:g}"))
    book.paragraph(fit_words(machine, outlook, options.minutes), bold=True)
    games = plural(outlook.lesson_games, "game")
    steps = words.lines("plan", games=games, pace=f"{outlook.pace:g}")
    rows = [[f"{length:g}", step] for length, step in zip(lengths, steps, strict=True)]
    book.table(words.lines("plan header"), rows, [1, 7])
    book.heading(words("expect heading"))
    expected = []
    for lesson, long_run in zip(outlook.lessons, outlook.long_runs, strict=True):
        losses, marks = lesson.runs.mean_results[:, Result.LOSS], lesson.runs.marks
        median = long_run.median
        expected.append(
            [
                opponent_words(lesson.scenario),
                percent(losses[1] / marks[1]),
                percent((losses[-1] - losses[-2]) / (marks[-1] - marks[-2])),
                percent(lesson.share),
                f"over {long_run.games:,}" if median is None else f"{median:,}",
            ]
        )
    book.table(words.lines("expect header", last=outlook.lesson_games), expected, [1] * 5, 9)
    book.heading(words("roles heading"))
    book.items(words.lines("roles"))
    book.heading(words("questions heading"))
    box, graph = machine.boxes[0], machine.graph
    facts = {
        "colours": len(box.slots),
        "worst": percent(Kit(machine).worst_case()),
        "positions": f"{len(graph):,}",
        "value": words(f"value {graph.first_player_gets.word}"),
    }
    lines = words.lines("questions", **facts)
    for question, answer in zip(lines[::2], lines[1::2], strict=True):
        book.paragraph(question, bold=True, size=9.5)
        book.paragraph(answer, size=9.5)


def _answers(book: Booklet, machine: Machine, options: PrintOptions) -> None:
    words, losing = kit_wording("teacher", machine), losing_slots(machine)
    book.page_title(words("gone title"))
    if why_always_beatable(machine):
        book.paragraph(words("gone hopeless"))
    elif not losing.any():
        book.paragraph(words("gone none"))
    else:
        beads = machine.start * losing
        book.paragraph(words("gone", count=plural(int(beads.sum()), "bead")))
        write_contents(book, machine, beads.tolist(), words("gone title"), options.mono, True)
