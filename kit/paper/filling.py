"""The filling list: what goes in each box."""

from kit.drawing.booklet import Booklet
from kit.drawing.contents import contents_scenes
from kit.drawing.letters import on_paper
from kit.paper.options import PrintOptions
from kit.paper.pages import booklet
from kit.paper.shopping import bead_table
from kit.text.catalogue import number, ranges, t, t_all
from kit.text.kit_words import KitWords
from simulator.machine.boxes import Box
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine


def write_filling(book: Booklet, machine: Machine) -> None:
    """What the boxes hold when they are new: a row for each turn, or else box by box."""
    groups: dict[tuple[int, int | None], list[Box]] = {}
    for box in machine.boxes:
        turn = machine.shown_turn(box)
        groups.setdefault((turn, machine.beads_each(box)), []).append(box)
    if any(each is None for _, each in groups):
        return write_contents(book, machine, machine.start.tolist(), t("guide.filling-heading"))
    rows = [
        [
            str(turn or "-"),
            ranges(box.number for box in boxes),
            str(each),
            number(sum(machine.start[box.slots].sum() for box in boxes)),
        ]
        for (turn, each), boxes in sorted(groups.items())
    ]
    book.table(t_all("rulebook.filling-header"), rows, [1, 2, 3, 2])


def write_contents(
    book: Booklet,
    machine: Machine,
    contents: list[int],
    title: str,
    sparse: bool = False,
) -> None:
    """A `sparse` list leaves out the boxes with nothing in them."""
    first, *rest = contents_scenes(machine, contents, book.width, book.height - 50, sparse)
    book.picture(first)
    for scene in rest:
        book.page_title(t("shopping.continued", title=title), 13)
        book.picture(scene)


@on_paper()
def trained_filling_list(kit: Kit, source: str, options: PrintOptions) -> bytes:
    """What to put in each box to copy or restore a trained kit."""
    machine = kit.machine
    words = KitWords(machine)
    book = booklet(machine, words("shopping.trained-title"), options)
    book.page_title(words("shopping.trained-title"))
    state = "shopping.trained-unbeatable" if kit.is_unbeatable() else "shopping.trained-beatable"
    book.paragraph(words("shopping.trained", source=source))
    book.paragraph(words(state, worst=kit.worst_case()), bold=True)
    write_contents(book, machine, kit.contents, words("shopping.trained-title"))
    book.heading(words("shopping.trained-beads"), room=60)
    bead_table(book, machine, kit.contents, [0] * machine.colours_needed, options)
    return book.to_pdf()
