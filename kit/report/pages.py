"""The PDF report: the class first if there is one, and then each group."""

from collections.abc import Sequence

from kit.drawing.booklet import Booklet
from kit.drawing.contents import contents_scenes
from kit.drawing.pdf import PAPERS
from kit.report import verdict
from kit.report.charts import class_chart, class_height, curve_chart, worst_case_chart
from kit.report.group import Group
from kit.words import plural, ranges

_MOST_PROBLEMS = 200
_TITLE_ROOM = 36  # mm above the list of what the boxes hold
_SHRINK = 1.25  # that list is drawn this much too large for the page, so that more columns fit


def report_pages(
    groups: Sequence[Group], paper: tuple[float, float] = PAPERS["a4"], seed: int = 0
) -> bytes:
    machine = groups[0].replay.machine
    book = Booklet("Report", machine.name, machine.code, paper, size=10)
    if len(groups) > 1:
        book.page_title(f"{machine.name}: the class")
        book.paragraph(verdict.class_headline(groups), bold=True, size=12)
        book.picture(class_chart(groups, seed).scene(book.width, class_height(groups)))
        rows = map(verdict.class_row, groups)
        book.table(verdict.CLASS_COLUMNS, rows, (36, 14, 11, 23, 21, 16, 13, 18), size=8.5)
        book.paragraph(verdict.CLASS_NOTE)
    for group in groups:
        _verdict(book, group)
        _evidence(book, group)
        _check_sheet(book, group)
    return book.to_pdf()


def _verdict(book: Booklet, group: Group) -> None:
    book.page_title(group.title, 16)
    book.paragraph(verdict.headline(group), bold=True, size=12)
    if group.found.curve and not verdict.misfits(group):
        book.paragraph(verdict.score(group))
        book.picture(curve_chart(group).scene(book.width, 95))
    for question, answer in verdict.findings(group):
        book.heading(question, room=18)
        book.paragraph(answer)


def _evidence(book: Booklet, group: Group) -> None:
    replay, fairness = group.replay, group.found.fairness
    if len(group.found.worst_cases) > 1:
        book.space(4)
        book.picture(worst_case_chart(group).scene(book.width, 75))
    if fairness.drawn.any():
        book.heading("The colours drawn, from boxes that held more than one", room=45)
        counts = zip(replay.machine.colours, fairness.drawn, fairness.expected, strict=True)
        rows = [(c.name, f"{drawn:,}", f"{due:,.1f}") for c, drawn, due in counts if due]
        book.table(("Colour", "Drawn", "Expected from the boxes"), rows, (1, 1, 2))
    if replay.problems or replay.notes or replay.remarks:
        book.heading(f"About the log: {plural(len(replay.problems), 'problem')}")
        book.items([*replay.notes, *replay.remarks, *map(str, replay.problems[:_MOST_PROBLEMS])])
    if (more := len(replay.problems) - _MOST_PROBLEMS) > 0:
        book.paragraph(f"And {more:,} more, which 'matchbox compare --json' lists.")


def _check_sheet(book: Booklet, group: Group) -> None:
    if (kit := group.found.kit) is None or verdict.misfits(group):
        return
    size = book.width * _SHRINK, (book.height - _TITLE_ROOM) * _SHRINK
    pages = contents_scenes(kit.machine, kit.contents, *size)
    book.heading("What each box should hold now", room=pages[0].height / _SHRINK + _TITLE_ROOM)
    if rows := sorted({problem.row for problem in group.replay.problems}):
        book.paragraph(
            f"This list may be wrong until you correct the log's {'rows' if rows[1:] else 'row'} "
            f"{ranges(rows[:8])}{' and more' if rows[8:] else ''}. Do that first.",
            bold=True,
        )
    example = f"{kit.machine.bead_name(0)}=2"
    book.paragraph(
        f"After {plural(len(group.replay.games), 'game')}. Count each box and tick it. If one "
        f"differs, put it right, or add a row to the log with the event 'set' and all that the "
        f"box really holds under 'beads', like this: {example}"
    )
    for page in pages:
        book.picture(page)
