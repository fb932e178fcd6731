"""Makes a whole lesson: one file to print from first page to last, one to show, one to fill in."""

from dataclasses import replace

from kit.drawing.letters import on_paper
from kit.drawing.pdf import to_pdf
from kit.drawing.scene import Scene
from kit.paper.bundle import label_files
from kit.paper.effort import Effort, effort_of
from kit.paper.group_pages import GroupPages
from kit.paper.options import MOST_CLASS_BOXES, PrintOptions
from kit.paper.slides import Slides
from kit.paper.teacher_pages import TeacherPages
from kit.paper.workbook import lesson_workbook
from kit.text.names import kit_name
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
    if not machine.definition.supplies.container.is_sheet:
        labels, _ = label_files(machine, {"": machine.boxes}, replace(options, sets=1))
        group += [page for pages in labels.values() for page in pages]
    teacher, pages = TeacherPages(machine, lesson, options), list[Scene]()
    # The first page counts all the pages, itself among them.
    for _ in range(2):
        effort = effort_of(machine, options, len(pages) + len(group) * options.sets)
        pages = teacher.pages(effort, len(group))
    files = {
        PACK: to_pdf(
            [*pages, *group * options.sets], f"{kit_name(machine)}: {PACK}", options.style
        ),
        SLIDES: to_pdf(Slides(machine).pages(), f"{kit_name(machine)}: {SLIDES}", options.style),
        WORKBOOK: lesson_workbook(machine, options.sets, lesson.games),
    }
    return files, effort
