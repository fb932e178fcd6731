"""The comparison's files: a chart, and a PDF with the class first and then each group."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from kit.drawing.booklet import Booklet
from kit.drawing.chart import Chart
from kit.drawing.chart_files import chart_bytes
from kit.drawing.contents import contents_scenes
from kit.drawing.letters import on_paper, unprintable
from kit.drawing.pdf import PAPERS
from kit.drawing.style import IN_COLOUR, Style
from kit.files import slug
from kit.reports import comparison_words as verdict
from kit.reports.comparison_charts import class_chart, class_height, curve_chart, worst_case_chart
from kit.reports.comparison_group import Group
from kit.reports.comparison_poster import poster
from kit.text.catalogue import number, t, t_all, variant
from kit.text.names import colour_name, kit_name

_MOST_PROBLEMS = 200
_TITLE_ROOM = 36  # mm above the list of what the boxes hold
_SHRINK = 1.25  # that list is drawn this much too large for the page, so that more columns fit


def printable_name(name: str, place: int) -> str:
    """A name that the font lacks letters for must still tell its group from the others."""
    if not (lacking := unprintable(name)):
        return name
    rest = " ".join("".join(" " if letter in lacking else letter for letter in name).split())
    return t(
        variant("report.unnamed", re.search(r"\w", rest) and "partly"), number=place, rest=rest
    )


@on_paper()
def comparison_files(
    groups: Sequence[Group], paper: tuple[float, float], seed: int, charts: str, style: Style
) -> dict[str, bytes]:
    stem = slug(Path(groups[0].name).stem) if len(groups) == 1 else "class"
    groups = [replace(g, name=printable_name(g.name, n)) for n, g in enumerate(groups, 1)]
    all_curves = class_chart(groups, seed) if len(groups) > 1 else None
    files = {f"{stem}-report.pdf": report_pages(groups, paper, style, all_curves)}
    if all_curves:
        scene = all_curves.scene(height=class_height(groups))
        files[f"{stem}-curve.{charts}"] = chart_bytes(style.applied(scene), charts)
    elif groups[0].found.curve:
        files[f"{stem}-curve.{charts}"] = chart_bytes(
            style.applied(curve_chart(groups[0]).scene()), charts
        )
    return files


@on_paper()
def report_pages(
    groups: Sequence[Group],
    paper: tuple[float, float] = PAPERS["a4"],
    style: Style = IN_COLOUR,
    all_curves: Chart | None = None,
) -> bytes:
    """Give the class's chart if it is made already, as its band takes a simulation."""
    machine = groups[0].replay.machine
    book = Booklet(t("report.title"), kit_name(machine), machine.code, paper, 10, style)
    if len(groups) > 1:
        book.page_title(t("report.class", name=kit_name(machine)))
        book.paragraph(verdict.class_headline(groups), bold=True, size=12)
        all_curves = all_curves or class_chart(groups)
        book.picture(all_curves.scene(book.width, class_height(groups)))
        rows = map(verdict.class_row, groups)
        book.table(t_all("class.column"), rows, (36, 14, 11, 23, 21, 16, 13, 18), size=8.5)
        book.paragraph(" ".join(verdict.class_notes(groups)))
    for group in groups:
        _verdict(book, group)
        _evidence(book, group)
        _check_sheet(book, group)
    return book.to_pdf()


def _verdict(book: Booklet, group: Group) -> None:
    if group.found.curve and not verdict.misfits(group):
        book.new_page()
        book.picture(poster(group, book.width, book.height))
        book.page_title(t("report.checks", name=group.title), 16)
    else:
        book.page_title(group.title, 16)
        book.paragraph(verdict.headline(group), bold=True, size=12)
        if group.replay.games and not verdict.misfits(group):
            book.paragraph(verdict.score(group))
    for question, answer in verdict.findings(group):
        book.heading(question, room=18)
        book.paragraph(answer)


def _evidence(book: Booklet, group: Group) -> None:
    replay, fairness = group.replay, group.found.fairness
    if group.found.worst_case is not None and len(group.found.worst_cases) > 1:
        book.space(4)
        book.picture(worst_case_chart(group).scene(book.width, 75))
    if fairness.drawn.any():
        book.heading(t("report.drawn"), room=45)
        counts = zip(replay.machine.colours, fairness.drawn, fairness.expected, strict=True)
        rows = [(colour_name(c), number(drawn), number(due, 1)) for c, drawn, due in counts if due]
        book.table(t_all("report.colours"), rows, (1, 1, 2))
    if replay.problems or replay.notes or replay.remarks:
        book.heading(t("report.about", count=len(replay.problems)))
        book.items([*replay.notes, *replay.remarks, *map(str, replay.problems[:_MOST_PROBLEMS])])
    if (more := len(replay.problems) - _MOST_PROBLEMS) > 0:
        book.paragraph(t("report.more", more=more))


def _check_sheet(book: Booklet, group: Group) -> None:
    if (kit := group.found.kit) is None or verdict.misfits(group):
        return
    size = book.width * _SHRINK, (book.height - _TITLE_ROOM) * _SHRINK
    pages = contents_scenes(kit.machine, kit.contents, *size)
    book.heading(t("report.boxes"), room=pages[0].height / _SHRINK + _TITLE_ROOM)
    if rows := sorted({problem.row for problem in group.replay.problems}):
        key = "report.doubtful.many" if rows[8:] else "report.doubtful"
        book.paragraph(t(key, count=len(rows), rows=rows[:8]), bold=True)
    book.paragraph(
        verdict.words_for(
            group.found,
            "report.count",
            games=len(group.replay.games),
            bead=kit.machine.bead_name(0),
        )
    )
    for page in pages:
        book.picture(page)
