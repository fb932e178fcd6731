"""For a fair's boxes: where each stands, labels for cups, fill lines and the overnight recount."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from kit.drawing.booklet import Booklet
from kit.drawing.column import Column
from kit.drawing.diagrams import box_number, crossing_row
from kit.drawing.fonts import fitted_size
from kit.drawing.label import draw_label
from kit.drawing.layout import beside, flow, panel, stack
from kit.drawing.scene import GREY, Scene, pen
from kit.drawing.shelf import boxes_across, rows_of_boxes, shelf_rows
from kit.paper.labels import label_pages, top_size
from kit.paper.options import PrintOptions
from kit.paper.pages import TEACHER_SIZES, booklet, page_room, set_pages, titled_pages
from kit.paper.sheets import plain_sheet
from kit.text.catalogue import number, t, t_all, variant
from kit.text.names import shown_name
from simulator.forecast.lesson import Lesson
from simulator.machine.boxes import Box
from simulator.machine.machine import Machine
from simulator.shake.advice import fill_depth
from simulator.supplies import listed_containers

SHELF, CUPS, LINES = "shelf-plan.pdf", "overflow-cups.pdf", "fill-lines.pdf"
RECOUNT = "overnight-recount.pdf"
_AT_A_GLANCE = 12  # beads
_ROUGHLY = 0.2  # how far out a fill line may be
_ON_A_TABLE, _CUP_ROOM = 5, 20  # mm more than its inside, that a tray and a cup take
_SLEEVE, _PLAY = 3, 4  # mm more than its tray, that a box takes; and more than its boxes, a case
_ROWS_TOGETHER = 20
_RECOUNTED = 12  # boxes, which is a quarter of an hour's work


class Shelving:
    def __init__(self, machine: Machine, lesson: Lesson, options: PrintOptions) -> None:
        self.machine, self.lesson, self.options = machine, lesson, options
        self.supplies, self.cap = machine.definition.supplies, machine.learning.most_beads or 0
        self.cups = [machine.box_numbered[each] for each, *_ in sorted(lesson.overflows())]
        counts = self.cap > _AT_A_GLANCE and lesson.capacity is not None
        self.capped = lesson.boxes_reaching(self.cap) if counts else []

    def books(self) -> dict[str, Booklet]:
        machine, options, files = self.machine, self.options, {}
        if not self.supplies.container.is_sheet:
            pages = set_pages(options.paper, t("shelf.title"), self._shelf, TEACHER_SIZES[:1])
            files[SHELF] = booklet(machine, t("shelf.title"), options, pages)
        if options.days > 1 and not self.supplies.container.is_sheet:
            title, nights = t("overnight.title"), range(1, options.days)
            makers = (partial(self._recount, night=night) for night in nights)
            pages = [
                p for make in makers for p in set_pages(options.paper, title, make, TEACHER_SIZES)
            ]
            files[RECOUNT] = booklet(machine, title, options, pages)
        if self.cups:
            size = max(top_size(listed_containers()["cup"]), top_size(self.supplies.container))
            drawn = [draw_label(machine, box, *size).scene for box in self.cups]
            sheet = plain_sheet(options.paper, size)
            labels = label_pages(machine, drawn, sheet, t("shelf.cups-title"), options)
            files[CUPS] = booklet(machine, t("shelf.cups-title"), options, labels)
        if self.capped:
            width = page_room(options.paper)[0]
            key = variant("lines.how", self._in_cups and "cup")
            how = Column(width, 11).words(
                t(key, most=self.cap, bead=shown_name("bead-kind", self.supplies.bead.name))
            )
            strips = flow([*map(self._strip, self.capped)] * options.sets, width)
            pages = titled_pages(options.paper, t("lines.title"), [how, *strips])
            files[LINES] = booklet(machine, t("lines.title"), options, pages)
        return files

    @property
    def cut_outs(self) -> int:
        """A set's cup labels and fill lines."""
        return len(self.cups) + len(self.capped)

    @property
    def _in_cups(self) -> bool:
        return self.supplies.container.form == "cup" or self.cap > (self.lesson.capacity or 0)

    def _strip(self, box: Box) -> Scene:
        """At its real size, to lie in the tray or to stand in the cup."""
        holder = self.supplies.container
        holder = listed_containers()["cup"] if self._in_cups and holder.form != "cup" else holder
        depth = min(fill_depth(holder, self.supplies.bead, self.cap), 180)
        scene = Scene(min(holder.width - 2, 30), depth + 12)
        scene.rectangle(0.1, 0.1, scene.width - 0.2, scene.height - 0.2, pen(0.15, GREY))
        scene.line([(0.6, 12), (scene.width - 0.6, 12)], pen(0.8))
        for y, text in (
            (3.5, t("page.box", box=box.number)),
            (8.5, t("lines.full", most=self.cap)),
        ):
            size = fitted_size(text, 9, scene.width - 2, bold=True)
            scene.text(scene.width / 2, y, text, size, bold=True, anchor="middle")
        return scene

    def cap_words(self) -> list[str]:
        """For the volunteer."""
        key = variant("script.cap", self._in_cups and "cup")
        return [t(key, numbers=[box.number for box in self.capped])] if self.capped else []

    def cap_report(self) -> str:
        if not self.capped:
            return ""
        caps = [round(self.cap * share) for share in (1 - _ROUGHLY, 1, 1 + _ROUGHLY)]
        fewer, exact, more = map(self.lesson.losses_with_cap, caps)
        losses = {"fewer": fewer, "exact": exact, "more": more, "games": self.lesson.games}
        return t("fair.cap", low=caps[0], most=self.cap, high=caps[2], file=LINES, **losses)

    def _sizes(self) -> Iterator[str]:
        holder = self.supplies.container
        across, rows = boxes_across(self.machine), rows_of_boxes(self.machine)
        spare = _CUP_ROOM if holder.form == "cup" else _ON_A_TABLE
        wide, deep = across * (holder.width + spare), rows * (holder.length + spare)
        yield t("shelf.size", wide=ceil(wide / 10), deep=ceil(deep / 10))
        if holder.form == "tray":
            box = [size + _SLEEVE for size in (holder.width, holder.height, holder.length)]
            case = [box[0] * across + _PLAY, box[1] * rows + _PLAY, box[2]]
            facts = dict(zip(("wide", "high", "deep"), map(ceil, case), strict=True))
            sizes = " × ".join(number(size) for size in box)
            yield t("shelf.case", across=across, rows=rows, sizes=sizes, play=_PLAY, **facts)

    def _shelf(self, column: Column) -> Iterator[Scene]:
        stages = self.lesson.stages()
        busy, share = stages[0] if stages[1:] else ([], 0)
        notes = [*self._sizes(), *([t("shelf.busy", share=share)] if busy else [])]
        yield column.items(notes + ([t("shelf.cups")] if self.cups else []))
        head, *rows = shelf_rows(self.machine, column.width, busy, self.cups)
        for first in range(0, len(rows), _ROWS_TOGETHER):
            yield stack([head, *rows[first : first + _ROWS_TOGETHER]], 0)

    def _recount(self, column: Column, night: int) -> Iterator[Scene]:
        machine, (busiest, covered) = self.machine, self.lesson.busiest()
        boxes = [machine.boxes[index] for index in sorted(busiest[:_RECOUNTED])]
        example = " ".join(f"{machine.bead_name(s)}={machine.start[s]}" for s in boxes[0].slots[:2])
        share = min(1, covered[len(boxes) - 1])
        yield column.words(t("overnight.why", day=night, count=len(boxes), share=share), bold=True)
        yield column.items(t_all("overnight.step", example=example), numbered=True)
        cards = (
            beside([box_number(box, 16), crossing_row(machine, box.slots, 2.6)], 2) for box in boxes
        )
        yield from flow([panel(card, tinted=False) for card in cards], column.width)
