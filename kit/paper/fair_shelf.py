"""For a fair's boxes: where each stands, labels for those that move to cups, and fill lines."""

from collections.abc import Iterator
from math import ceil

from kit.drawing.booklet import Booklet
from kit.drawing.column import Column
from kit.drawing.fonts import fitted_size
from kit.drawing.label import draw_label, widest_number
from kit.drawing.layout import ACCENT, beside, flow, stack
from kit.drawing.scene import BLACK, GREY, WHITE, Ink, Scene, pen
from kit.paper.labels import label_pages, top_size
from kit.paper.options import PrintOptions
from kit.paper.pages import TEACHER_SIZES, booklet, page_room, set_pages, titled_pages
from kit.paper.sheets import plain_sheet
from kit.text.catalogue import t, variant
from kit.text.names import shown_name
from simulator.forecast.lesson import Lesson
from simulator.machine.boxes import Box
from simulator.machine.machine import Machine
from simulator.shake.advice import fill_depth
from simulator.supplies import listed_containers

SHELF, CUPS, LINES = "shelf-plan.pdf", "overflow-cups.pdf", "fill-lines.pdf"
_AT_A_GLANCE = 12  # beads
_ROUGHLY = 0.2  # how far out a fill line may be
_ACROSS = 10, 20  # boxes to a row, in a small kit and a large one
_TRAY_WALLS, _CUP_ROOM = 5, 20  # mm more than its inside, that each takes on the table


class Shelving:
    def __init__(self, machine: Machine, lesson: Lesson, options: PrintOptions) -> None:
        self.machine, self.lesson, self.options = machine, lesson, options
        self.supplies, self.cap = machine.definition.supplies, machine.learning.most_beads or 0
        self.cups = [machine.box_numbered[number] for number, *_ in sorted(lesson.overflows())]
        counts = self.cap > _AT_A_GLANCE and lesson.capacity is not None
        self.capped = lesson.boxes_reaching(self.cap) if counts else []

    def books(self) -> dict[str, Booklet]:
        machine, options, files = self.machine, self.options, {}
        if not self.supplies.container.is_sheet:
            pages = set_pages(options.paper, t("shelf.title"), self._shelf, TEACHER_SIZES[:1])
            files[SHELF] = booklet(machine, t("shelf.title"), options, pages)
        if self.cups:
            size = max(top_size(listed_containers()["cup"]), top_size(self.supplies.container))
            drawn = [draw_label(machine, box, *size).scene for box in self.cups]
            sheet = plain_sheet(options.paper, size)
            files[CUPS] = booklet(machine, t("shelf.cups-title"), options)
            for page in label_pages(machine, drawn, sheet, t("shelf.cups-title"), options):
                files[CUPS].whole_page(page)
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

    def _place(self, box: Box, width: float, busy: bool) -> Scene:
        scene = Scene(width, min(width * 0.72, 11))
        scene.rectangle(
            0.3, 0.3, width - 0.6, scene.height - 0.6, Ink(ACCENT if busy else WHITE, BLACK)
        )
        size = fitted_size(widest_number(self.machine), 12, width * 0.72, bold=True)
        colour = WHITE if busy else BLACK
        scene.text(
            width / 2,
            scene.height / 2,
            str(box.number),
            size,
            bold=True,
            anchor="middle",
            colour=colour,
        )
        if box in self.cups:
            scene.circle(width - 1.3, 1.3, 1.1, Ink(WHITE, BLACK, 0.3))
        return scene

    def _shelf(self, column: Column) -> Iterator[Scene]:
        machine, holder, stages = self.machine, self.supplies.container, self.lesson.stages()
        across = _ACROSS[len(machine.boxes) > 100]
        busy, share = stages[0] if stages[1:] else ([], 0)
        turns: dict[int, list[Box]] = {}
        for box in machine.boxes:
            turns.setdefault(machine.shown_turn(box), []).append(box)
        rows, spare = sum(ceil(len(boxes) / across) for boxes in turns.values()), _TRAY_WALLS
        spare = _CUP_ROOM if holder.form == "cup" else spare
        wide = min(across, max(map(len, turns.values()))) * (holder.width + spare)
        notes = [
            t("shelf.size", wide=ceil(wide / 10), deep=ceil(rows * (holder.length + spare) / 10))
        ]
        if busy:
            notes.append(t("shelf.busy", share=share))
        yield column.words(" ".join(notes + ([t("shelf.cups")] if self.cups else [])))
        for turn, boxes in sorted(turns.items()):
            places = [self._place(box, column.width / across, box in busy) for box in boxes]
            lines = [beside(places[n : n + across], 0) for n in range(0, len(places), across)]
            heading = t("shelf.turn" if turn else "boxes.boxes", turn=turn)
            yield column.section(heading, stack(lines[:10], 0))
            yield from (stack(lines[first : first + 10], 0) for first in range(10, len(lines), 10))
