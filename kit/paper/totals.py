"""Files whose first page says how much there is to print. Each is set twice, to count itself."""

from collections.abc import Callable, Sequence

from kit.drawing.booklet import Booklet, Designed
from kit.drawing.scene import Scene
from kit.paper.effort import Effort, effort_of
from kit.paper.options import Printed, PrintOptions
from kit.paper.pages import booklet
from kit.paper.table_sheets import pieces_to_cut
from kit.text.catalogue import t
from simulator.machine.machine import Machine


def plan_pdf(
    machine: Machine,
    options: PrintOptions,
    printed: Printed,
    write: Callable[[Effort], Booklet],
    more_to_cut: int = 0,
) -> bytes:
    """The guide or plan that goes before all that is `printed`. Each set has `more_to_cut`."""
    pieces = pieces_to_cut(machine) + more_to_cut

    def book(own: int) -> Booklet:
        return write(effort_of(machine, options, own + printed.pages, pieces))

    draft = book(0)
    draft.to_pdf()
    return book(draft.pages).to_pdf()


def pack_pdf(
    machine: Machine,
    options: PrintOptions,
    teacher: Callable[[Effort, int], list[Designed]],
    group: Sequence[Designed | Scene],
    *,
    builds: bool,
) -> tuple[bytes, Effort]:
    """The `teacher`'s pages, who is told how many a group has, and then each group's."""

    def effort_with(own: int) -> Effort:
        return effort_of(machine, options, own + len(group) * options.sets, builds=builds)

    effort = effort_with(len(teacher(effort_with(0), len(group))))
    book = booklet(machine, t("teacher.pages"), options, teacher(effort, len(group)))
    for _ in range(options.sets):
        book.new_part(t("group.pages"))
        book.add_pages(group)
    return book.to_pdf(), effort
