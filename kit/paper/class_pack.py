"""Makes a whole lesson: one file to print from first page to last, one to show, one to fill in."""

from dataclasses import replace

from kit.drawing.booklet import Designed
from kit.drawing.letters import on_paper
from kit.paper.box_sheet import needs_finder
from kit.paper.bundle import label_files
from kit.paper.effort import Effort, effort_of
from kit.paper.finder import Finder
from kit.paper.group_pages import GroupPages
from kit.paper.options import MOST_CLASS_BOXES, PrintOptions
from kit.paper.pages import booklet
from kit.paper.slides import Slides
from kit.paper.teacher_pages import TeacherPages
from kit.paper.workbook import lesson_workbook
from kit.text.catalogue import t
from simulator.errors import MatchboxError
from simulator.forecast.lesson import plan_lesson
from simulator.machine.machine import Machine

PACK, SLIDES, WORKBOOK = "class-pack.pdf", "slides.pdf", "lesson.xlsx"


def is_class_file(name: str) -> bool:
    return name in (PACK, SLIDES, WORKBOOK)


@on_paper()
def class_files(machine: Machine, options: PrintOptions) -> tuple[dict[str, bytes], Effort]:
    if len(machine.boxes) > MOST_CLASS_BOXES:
        raise MatchboxError(
            f"This kit has {len(machine.boxes):,} boxes, and a class pack has at "
            f"most {MOST_CLASS_BOXES}.",
            "'matchbox tune' looks for a kit with fewer. Or leave out --for class.",
            file=machine.definition.source.file,
        )
    lesson = plan_lesson(machine, options.lesson)
    group = GroupPages(machine, lesson, options).pages()
    pictures = Finder(machine, options).pages() if needs_finder(machine) else []
    if not machine.definition.supplies.container.is_sheet:
        labels, _ = label_files(machine, {"": machine.boxes}, replace(options, sets=1))
        pictures += [page for pages in labels.values() for page in pages]
    teacher, own = TeacherPages(machine, lesson, options), list[Designed]()
    each = len(group) + len(pictures)
    for _ in range(2):  # the first page counts all the pages, itself among them
        effort = effort_of(machine, options, len(own) + each * options.sets)
        own = teacher.pages(effort, each)
    pack = booklet(machine, t("teacher.pages"), options, own)
    for _ in range(options.sets):
        pack.new_part(t("group.pages"))
        pack.designed(group)
        for page in pictures:
            pack.whole_page(page)
    files = {
        PACK: pack.to_pdf(),
        SLIDES: Slides(machine).book(options).to_pdf(),
        WORKBOOK: lesson_workbook(machine, options.sets, lesson.games),
    }
    return files, effort
