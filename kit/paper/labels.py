"""Lays labels out on their sheets."""

from collections.abc import Sequence
from itertools import islice
from math import ceil

from kit.drawing.booklet import CAPTION, caption_page
from kit.drawing.fonts import fitted_size
from kit.drawing.label import MARGIN, Label, draw_end_label, draw_label
from kit.drawing.pdf import UNPRINTED
from kit.drawing.scene import GREY, WHITE, Ink, Point, Scene, pen
from kit.paper.options import RULERS, PrintOptions
from kit.paper.sheets import Sheet, Size, listed_sheets, plain_sheet
from kit.text.catalogue import t
from kit.text.names import kit_name
from simulator.errors import MatchboxError
from simulator.machine.boxes import Box
from simulator.machine.machine import Machine
from simulator.supplies import Container, listed_containers

_LARGEST_TOP = 96, 62
_CUP = 64, 40
_SMALL_CUP = 60, 33  # used where it gets a kit on to one page
_LARGEST_END = 60, 24
_MAT_LABEL = 0.62  # the share of a mat's width that is its label
_PREVIEWED = 20


def top_size(container: Container) -> Size:
    if container.form == "cup":
        return _CUP
    return min(container.length, _LARGEST_TOP[0]), min(container.width, _LARGEST_TOP[1])


def _all_legible(machine: Machine, size: Size) -> bool:
    return all(draw_label(machine, box, *size).board.legible for box in machine.boxes)


def readable_label(machine: Machine, box: Box) -> Scene:
    """For a picture of it: at the smallest size at which its board can be read."""
    container = machine.definition.supplies.container
    width, height = top_size(container) if container.form == "cup" else (48, 32)
    for grow in (1, 1.3, 1.7, 2):
        label = draw_label(machine, box, width * grow, height * grow)
        if label.board.legible:
            break
    return label.scene


def labelled(machine: Machine) -> Container:
    """What the labels go on. A sheet's go on the smallest tray that shows its boards."""
    container = machine.definition.supplies.container
    return smallest_tray(machine) if container.is_sheet else container


def smallest_tray(machine: Machine) -> Container:
    """On whose labels its boards can be read, or else the largest."""
    trays = sorted((c for c in listed_containers().values() if c.form == "tray"), key=top_size)
    return next((tray for tray in trays if _all_legible(machine, top_size(tray))), trays[-1])


def top_sheet(machine: Machine, options: PrintOptions) -> Sheet:
    container = labelled(machine)
    sheet = options.sheet or plain_sheet(options.paper, top_size(container))
    if container.form == "cup" and not sheet.name:
        smaller = plain_sheet(options.paper, _SMALL_CUP)
        if sheet.holds < len(machine.boxes) <= smaller.holds and _all_legible(machine, _SMALL_CUP):
            return smaller
    return sheet


def end_sheet(machine: Machine, options: PrintOptions) -> Sheet | None:
    """Only a tray has an end."""
    container = labelled(machine)
    if options.end_sheet or container.form != "tray":
        return options.end_sheet
    size = min(container.width + 1, _LARGEST_END[0]), min(max(container.height, 7), _LARGEST_END[1])
    return plain_sheet(options.paper, size)


def _label(machine: Machine, box: Box, size: Size, container: Container) -> Label:
    width, height = size
    if container.form != "mat":
        return draw_label(machine, box, width, height)
    label = draw_label(machine, box, width * _MAT_LABEL, height)
    scene, left = label.scene, width * _MAT_LABEL
    scene.width, room = width, width - left - 2 * MARGIN
    scene.rectangle(left, 2 * MARGIN, room, height - 4 * MARGIN, pen(0.3, dash=(1.5, 1.5)))
    words = t("labels.mat-tokens")
    scene.text(left + room / 2, height / 2, words, fitted_size(words, 8, room - 2), anchor="middle")
    return label


def top_labels(machine: Machine, boxes: Sequence[Box], options: PrintOptions) -> list[Label]:
    """Refuses a size on which a board cannot be read, and names one on which it can."""
    container, sheet = labelled(machine), top_sheet(machine, options)
    labels = [_label(machine, box, sheet.label, container) for box in boxes]
    unclear = [box for box, label in zip(boxes, labels, strict=True) if not label.board.legible]
    if not unclear:
        return labels

    def fits(size: Size, holder: Container = container) -> bool:
        return all(_label(machine, b, size, holder).board.legible for b in unclear)

    ways = ["plain paper (leave out --sheet)"] if sheet.name and fits(top_size(container)) else []
    by_area = sorted(listed_sheets().items(), key=lambda pair: pair[1].label[0] * pair[1].label[1])
    ways += [
        f"--sheet {name}"
        for name, other in by_area
        if other.paper == sheet.paper and sticker_fits(other, container) and fits(other.label)
    ][:1]
    ways += [
        f"the line 'container: {name}' under 'supplies:'"
        if "supplies" in machine.definition.source.data
        else f"the line 'supplies: {{container: {name}}}'"
        for name, other in listed_containers().items()
        if not ways and not other.is_sheet and fits(top_size(other), other)
    ][:2]
    raise MatchboxError(
        f"A label of {sheet.label[0]:g} by {sheet.label[1]:g} mm is too small for this game: "
        f"{len(unclear)} of its boards, such as box {unclear[0].number}'s, could not be read.",
        f"It fits with {' or '.join(ways)}."
        if ways
        else "No listed label is large enough: describe a larger sheet, or make the game smaller.",
        file=machine.definition.source.file,
    )


def sticker_fits(sheet: Sheet, container: Container) -> bool:
    """A matchbox's sleeve is a few mm larger than its tray."""
    width, height = sheet.label
    return container.form != "tray" or (
        width <= container.length + 3 and height <= container.width + 3
    )


def end_labels(machine: Machine, boxes: Sequence[Box], sheet: Sheet) -> list[Scene]:
    return [draw_end_label(machine, box, *sheet.label) for box in boxes]


def _marker(stage: int, boxes: int, size: Size) -> Scene:
    scene, (width, height) = Scene(*size), size
    scene.rectangle(
        MARGIN, MARGIN, width - 2 * MARGIN, height - 2 * MARGIN, pen(0.6, dash=(1.5, 1.5))
    )
    for share, key, bold in ((0.36, "labels.stage", True), (0.64, "labels.stage-boxes", False)):
        text = t(key, stage=stage, boxes=boxes)
        points = fitted_size(text, height * 0.6, width - 4 * MARGIN, bold)
        scene.text(width / 2, height * share, text, points, bold=bold, anchor="middle")
    return scene


def with_markers(
    labels: Sequence[Scene], stages: Sequence[Sequence[Box]], sheet: Sheet
) -> list[Scene]:
    if not stages[1:]:
        return [*labels]
    marked, left = [], iter(labels)
    for number, boxes in enumerate(stages, 1):
        marked += [_marker(number, len(boxes), sheet.label), *islice(left, len(boxes))]
    return marked


def _ruler(page: Scene, x: float, y: float, length: float, down: bool = False) -> None:
    def at(along: float, aside: float = 0) -> Point:
        return (x + aside, y + along) if down else (x + along, y - aside)

    page.line([at(0), at(length)], pen(0.25))
    for tick in range(0, int(length) + 1, 5):
        page.line([at(tick), at(tick, 1.5 if tick % 10 else 3)], pen(0.2))


def _caption(page: Scene, machine: Machine, sheet: Sheet, what: str) -> None:
    """Above the stickers, or else below them: where every printer reaches, if there is room."""
    top, foot = sheet.corner[1], sheet.place(sheet.holds - 1)[1] + sheet.label[1]
    y, size = top - 2 if top >= 6 else foot + 2, 8
    if top >= CAPTION + 2:
        y = CAPTION
    elif top >= UNPRINTED + 2.4:
        y, size = UNPRINTED + 1.2, 6
    elif foot <= page.height - CAPTION - 2:
        y = page.height - CAPTION
    if y < page.height - 2:
        caption_page(page, kit_name(machine), machine.code, what, y, 10, size)


def out_of_reach(sheet: Sheet, options: PrintOptions) -> bool:
    """Whether a label's artwork lies where some printers leave the paper blank."""
    top, foot = sheet.corner[1], sheet.place(sheet.holds - 1)[1] + sheet.label[1]
    down = options.offset[1]
    return min(top + down, sheet.paper[1] - foot - down) + MARGIN < UNPRINTED


def label_pages(
    machine: Machine,
    labels: Sequence[Scene],
    sheet: Sheet,
    title: str,
    options: PrintOptions,
    skip: int = 0,
) -> list[Scene]:
    """Stickers run on from set to set; on plain paper each set starts a page."""
    if skip >= sheet.holds:
        cause = f"Cannot skip {skip} labels: a sheet has only {sheet.holds}."
        raise MatchboxError(cause, "Count the ones used on the first sheet, row by row.")
    places: list[Scene | None] = [None] * skip
    if sheet.name:
        places += [*labels] * options.sets
    else:
        # Pages share the labels evenly, so that the last is never left with one or two.
        one_set = [*places, *labels]
        count = ceil(len(one_set) / sheet.holds)
        few = 0 < len(one_set) % sheet.holds <= sheet.columns
        each = ceil(len(one_set) / count) if few else sheet.holds
        runs = [one_set[first : first + each] for first in range(0, len(one_set), each)]
        places = [
            p for run in runs for p in [*run, *[None] * (sheet.holds - len(run))]
        ] * options.sets
    pages = [Scene(*sheet.paper) for _ in range(ceil(len(places) / sheet.holds))]
    for index, label in enumerate(places):
        if label is not None:
            page, (x, y) = pages[index // sheet.holds], sheet.place(index % sheet.holds)
            x, y = x + options.offset[0], y + options.offset[1]
            page.place(label, x, y)
            if not sheet.name:
                page.rectangle(x, y, *sheet.label, pen(0.12, GREY))
    for number, page in enumerate(pages, 1):
        what = t("labels.sheet", title=title, page=number, pages=len(pages))
        _caption(page, machine, sheet, what)
        if not sheet.name:
            _ruler(page, page.width / 2 - 50, page.height - CAPTION - 3, 100)
            ruler = t("labels.ruler")
            page.text(page.width / 2, page.height - CAPTION, ruler, 7.5, anchor="middle")
    return pages


def alignment_page(machine: Machine, sheet: Sheet, options: PrintOptions) -> Scene:
    page, offset = Scene(*sheet.paper), options.offset
    for index in range(sheet.holds):
        x, y = sheet.place(index)
        page.rectangle(x + offset[0], y + offset[1], *sheet.label, pen(0.15))
    (across, down), white = RULERS, pen(0.4)._replace(fill="FFFFFF")
    left, top = (page.width - across) / 2, (page.height - down) / 2
    page.rectangle(left - 6, top - 9, 16, down + 15, white)
    page.rectangle(left - 6, top - 9, across + 12, 82, white)
    page.rectangle(left - 5.8, top + 70, 15.6, 6, Ink(WHITE))
    _ruler(page, left, top, across)
    _ruler(page, left, top, down, down=True)
    corrected = options.measured != RULERS
    facts = {"across": across, "down": down}
    used = "--measured-across {:g} --measured-down {:g}".format(*options.measured)
    y = page.paragraph(
        left + 8,
        top + 5,
        f"{sheet.name}: {t('labels.alignment-title')}",
        across - 10,
        13,
        bold=True,
    )
    steps = (
        t("labels.alignment-print"),
        t(
            "labels.alignment-corrected" if corrected else "labels.alignment-size",
            used=used,
            **facts,
        ),
        t("labels.alignment"),
    )
    for number, step in enumerate(steps, 1):
        page.text(left + 8, y + 4.8, f"{number}.", 10, bold=True)
        y = page.paragraph(left + 14, y + 2.5, step, across - 14, 10)
    _caption(page, machine, sheet, t("labels.alignment-title"))
    return page


def preview(labels: Sequence[Scene]) -> Scene:
    """Some labels from all through the kit, side by side."""
    count = min(len(labels), _PREVIEWED)
    columns = 5 if count > 8 else min(count, 4)
    width, height = labels[0].width + 2, labels[0].height + 2
    scene = Scene(columns * width + 2, ceil(count / columns) * height + 2)
    for place in range(count):
        label = labels[place * len(labels) // count]
        x, y = 2 + place % columns * width, 2 + place // columns * height
        scene.place(label, x, y)
        scene.rectangle(x, y, label.width, label.height, pen(0.2, GREY))
    return scene
