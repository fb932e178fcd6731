"""Makes all of a kit's files, after checking that it can be printed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from kit.drawing.booklet import Booklet, Designed
from kit.drawing.letters import on_paper, unprintable
from kit.drawing.pdf import UNPRINTED, to_pdf
from kit.drawing.pixels import to_png
from kit.drawing.scene import Scene
from kit.paper import labels
from kit.paper.box_sheet import needs_finder, sheet_pages
from kit.paper.finder import finder_pages
from kit.paper.guide import teacher_guide
from kit.paper.options import Printed, PrintOptions
from kit.paper.pages import booklet
from kit.paper.rulebook import Rulebook
from kit.paper.table_sheets import TableSheets
from kit.text.catalogue import number, t, variant
from kit.text.names import kit_name
from simulator.errors import MatchboxError
from simulator.forecast.lesson import Lesson, plan_lesson
from simulator.machine.boxes import Box
from simulator.machine.machine import Machine

GUIDE = "1-teacher-guide.pdf"
TOPS = "2-labels.pdf"
ENDS = "2-labels-ends.pdf"
RULEBOOK = "3-rulebook.pdf"
BOXES = "4-boxes.pdf"
FINDER = "4-box-finder.pdf"
TABLE = "5-table-sheets.pdf"
TRAINED = "6-trained-filling-list.pdf"
ALIGNMENT = "alignment-test.pdf"
PREVIEW = "labels-preview.png"
_MOST_LABELS = 10  # times the limit on boxes, over all sets


def check_size(machine: Machine, boxes: int, options: PrintOptions) -> None:
    if boxes > options.most_boxes:
        raise MatchboxError(
            f"This kit has {boxes:,} boxes, which is more than anyone should glue "
            f"(the limit is {options.most_boxes:,}).",
            "'matchbox tune' looks for a kit with fewer, and 'matchbox serve' plays this one on "
            f"screen. To print it anyway, add --max-boxes {boxes}.",
            file=machine.definition.source.file,
        )
    if boxes * options.sets > _MOST_LABELS * options.most_boxes:
        cause = f"{options.sets} sets would be {boxes * options.sets:,} boxes."
        raise MatchboxError(cause, "Print fewer sets, or raise the limit with --max-boxes.")


def warnings(machine: Machine, options: PrintOptions) -> Iterator[str]:
    definition, supplies = machine.definition, machine.definition.supplies
    texts = {
        "name": definition.name,
        "about": definition.about,
        "pieces": " ".join(piece.name for piece in definition.pieces),
        "supplies": " ".join(
            [supplies.container.name, supplies.bead.name, *(c.name for c in machine.colours)]
        ),
    }
    for key, text in texts.items():
        if missing := unprintable(text):
            shown = ", ".join(
                f"'{character}' (U+{ord(character):04X})" for character in missing[:5]
            )
            cause = f"The font cannot print {shown} in '{key}'."
            yield str(definition.source.error(cause, "Use Latin, Greek or Cyrillic letters.", key))
    if options.sheet and not labels.sticker_fits(options.sheet, held := labels.labelled(machine)):
        yield f"{options.sheet.name} stickers are larger than a {held.name}."
    for sheet in filter(None, (options.sheet, options.end_sheet)):
        if labels.out_of_reach(sheet, options):
            yield (
                f"The first or last row of {sheet.name} reaches within {UNPRINTED} mm of the "
                "paper's edge, where some printers cannot print. Try a page on plain paper first."
            )
    if machine.colours[0].is_token and not (supplies.numbers or machine.recipe.own_boxes):
        yield f"This kit would need {len(machine.colours)} colours, so it uses numbered tokens."


def choose_boxes(machine: Machine, typed: str) -> list[Box]:
    """`3,7-9`."""
    numbers: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", typed).strip(" ,;")):
        found = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", part)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not (
            found and first <= last and {first, last} <= (known := machine.box_numbered).keys()
        ):
            ends = machine.boxes[0].number, machine.boxes[-1].number
            raise MatchboxError(
                f"'{part}' is not among this kit's boxes, {ends[0]} to {ends[1]}.",
                "Write them as 3,7-9.",
            )
        numbers.update(each for each in known if first <= each <= last)
    return [machine.box_numbered[each] for each in sorted(numbers)]


def label_files(
    machine: Machine, stages: Sequence[Sequence[Box]], options: PrintOptions
) -> tuple[dict[str, list[Scene]], list[Scene]]:
    """The labels run on from stage to stage. If there are several, a marker begins each."""
    form, pages = machine.definition.supplies.container.form, {}
    sheet, ends = labels.top_sheet(machine, options), labels.end_sheet(machine, options)
    boxes = [box for stage in stages for box in stage]
    tops = [label.scene for label in labels.top_labels(machine, boxes, options)]
    title = t("labels.mat-title" if form == "mat" else variant("labels.top-title", form))
    drawn = labels.with_markers(tops, stages, sheet)
    pages[TOPS] = labels.label_pages(machine, drawn, sheet, title, options, options.skip)
    if ends:
        drawn = labels.with_markers(labels.end_labels(machine, boxes, ends), stages, ends)
        title = t("labels.end-title")
        pages[ENDS] = labels.label_pages(machine, drawn, ends, title, options, options.end_skip)
    if stickers := [sheet for sheet in (options.sheet, options.end_sheet) if sheet]:
        pages[ALIGNMENT] = [labels.alignment_page(machine, s, options) for s in stickers]
    return pages, tops


def _pdfs(
    machine: Machine, pages: dict[str, list[Scene]], options: PrintOptions
) -> dict[str, bytes]:
    return {
        name: to_pdf(
            scenes,
            f"{kit_name(machine)}: {name}",
            options.style,
            options.stretch if name in (TOPS, ENDS, ALIGNMENT) else (1, 1),
        )
        for name, scenes in pages.items()
    }


@on_paper()
def reprint_files(
    machine: Machine, boxes: Sequence[Box], options: PrintOptions
) -> dict[str, bytes]:
    check_size(machine, len(boxes), options)
    files = _pdfs(machine, label_files(machine, [boxes], options)[0], options)
    return {re.sub("^2-", "reprint-", name): data for name, data in files.items()}


@on_paper()
def kit_files(machine: Machine, options: PrintOptions | None = None) -> dict[str, bytes]:
    """Each file's name and bytes, in the order to print them."""
    options = options or PrintOptions()
    check_size(machine, len(machine.boxes), options)
    lesson = plan_lesson(machine, options.lesson)
    printed = table_files(machine, options, lesson, [machine.boxes])
    return {GUIDE: teacher_guide(machine, lesson, options, printed), **printed.files}


def _for_each_set(
    machine: Machine, title: str, options: PrintOptions, pages: Sequence[Designed | Scene]
) -> Booklet:
    book = booklet(machine, title, options)
    for _ in range(options.sets):
        book.new_part()
        book.add_pages(pages)
    return book


def table_files(
    machine: Machine,
    options: PrintOptions,
    lesson: Lesson,
    stages: Sequence[Sequence[Box]],
    more: Mapping[str, Booklet] | None = None,
) -> Printed:
    """All that it takes to build the kit and to run it, and any `more` booklets by file."""
    on_sheet = machine.definition.supplies.container.is_sheet and "sheet"
    pages, tops = label_files(machine, stages, replace(options, sets=1) if on_sheet else options)
    files = _pdfs(machine, pages, options)
    counts = {name: len(scenes) for name, scenes in pages.items()}
    books: dict[str, Booklet] = {
        RULEBOOK: Rulebook(machine, options).book,
        TABLE: TableSheets(machine, lesson, options).book,
        **(more or {}),
    }
    if on_sheet:
        books[BOXES] = _for_each_set(
            machine, t("boxes.title"), options, sheet_pages(machine, options)
        )
    if needs_finder(machine):
        books[FINDER] = _for_each_set(
            machine, t("finder.title"), options, finder_pages(machine, options)
        )
    for name, book in books.items():
        files[name], counts[name] = book.to_pdf(), book.pages
    order = [
        name
        for name in (ALIGNMENT, TOPS, ENDS, RULEBOOK, BOXES, FINDER, TABLE, *(more or ()))
        if name in files
    ]
    papers = {TOPS: options.sheet, ENDS: options.end_sheet}
    paper = {
        name: sheet.name if (sheet := papers.get(name)) else t("guide.plain-paper")
        for name in order
    }
    listing = [
        [
            name,
            number(counts[name]),
            t(variant(f"guide.file.{name[:-4]}", on_sheet), paper=paper[name]),
        ]
        for name in order
    ]
    stickers = [
        (sheet.name, counts[name]) for name, sheet in papers.items() if sheet and name in counts
    ]
    preview = {PREVIEW: to_png(options.style.applied(labels.preview(tops)), 250 / tops[0].width)}
    return Printed(
        {name: files[name] for name in order} | preview, listing, sum(counts.values()), stickers
    )
