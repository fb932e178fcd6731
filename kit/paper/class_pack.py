"""Makes a whole lesson: one file to print from first page to last, one to show, one to fill in."""

from dataclasses import replace

from kit.drawing.booklet import Designed
from kit.drawing.letters import on_paper
from kit.drawing.scene import Scene
from kit.paper.box_sheet import needs_finder
from kit.paper.bundle import label_files
from kit.paper.effort import Effort
from kit.paper.finder import finder_pages
from kit.paper.group_pages import GroupPages
from kit.paper.options import MOST_CLASS_BOXES, PrintOptions
from kit.paper.pages import booklet
from kit.paper.second_pack import SECOND_FILES
from kit.paper.slides import Slides
from kit.paper.teacher_pages import TeacherPages
from kit.paper.totals import pack_pdf
from kit.paper.workbook import CALLS, lesson_workbook
from kit.text.catalogue import t
from simulator.errors import MatchboxError
from simulator.forecast.lesson import Lesson, plan_lesson
from simulator.machine.machine import Machine

PACK, SLIDES, WORKBOOK = "class-pack.pdf", "slides.pdf", "lesson.xlsx"
LARGE = "large-print.pdf"


def set_of(name: str) -> str:
    """Builds of one kit can share a folder: each replaces only the files of its own set."""
    if name in SECOND_FILES:
        return "second lesson"
    return "class" if name in (PACK, LARGE, SLIDES, WORKBOOK, CALLS) else "kit"


def _group_pages(machine: Machine, lesson: Lesson, options: PrintOptions) -> list[Designed | Scene]:
    finder = finder_pages(machine, options) if needs_finder(machine) else []
    return [*GroupPages(machine, lesson, options).pages(), *finder]


def plan_class(machine: Machine, options: PrintOptions) -> Lesson:
    if len(machine.boxes) > MOST_CLASS_BOXES:
        raise MatchboxError(
            f"This kit has {len(machine.boxes):,} boxes, and a class pack has at "
            f"most {MOST_CLASS_BOXES}.",
            "'matchbox tune' looks for a kit with fewer. Or leave out --for class.",
            file=machine.definition.source.file,
        )
    return plan_lesson(machine, options.lesson)


@on_paper()
def class_files(
    machine: Machine, options: PrintOptions, lesson: Lesson
) -> tuple[dict[str, bytes], Effort]:
    large, options = options, replace(options, large_print=False)
    group, is_new = _group_pages(machine, lesson, options), options.lesson.start is None
    if is_new and not machine.definition.supplies.container.is_sheet:
        labels, _ = label_files(machine, [machine.boxes], replace(options, sets=1))
        group += [page for pages in labels.values() for page in pages]
    teacher = TeacherPages(machine, lesson, options)
    pack, effort = pack_pdf(machine, options, teacher.pages, group, builds=is_new)
    files = {PACK: pack}
    if large.large_print:
        files[LARGE] = booklet(
            machine, t("group.pages"), large, _group_pages(machine, lesson, large)
        ).to_pdf()
    files[SLIDES] = Slides(machine, options).book().to_pdf()
    if is_new:  # else its log goes on, and a blank one would only lose the earlier rounds
        files[WORKBOOK] = lesson_workbook(machine, options.sets, lesson.games)
    return files, effort
