"""The shopping list and the filling list."""

from math import ceil

import numpy as np

from kit.answers.names import opponent_words
from kit.drawing.booklet import Booklet
from kit.drawing.contents import contents_scenes
from kit.drawing.pieces import draw_bead
from kit.drawing.scene import Scene
from kit.paper.facts import kit_wording
from kit.paper.options import PrintOptions
from kit.paper.outlook import Outlook
from kit.words import percent, plural, ranges
from simulator.machine.beads import Kit
from simulator.machine.machine import Machine
from simulator.shake.advice import is_measured
from simulator.supplies import Colour

_STAGES = (0.5, 0.8, 0.95)
_FEW_BOXES = 40
_MOST_OVERFLOW_ROWS = 10


def _swatch(colour: Colour, mono: bool) -> Scene:
    scene = Scene(5, 4.6)
    draw_bead(scene, colour, 2.5, 2.3, 2.1, mono)
    return scene


def _bead_table(
    book: Booklet, machine: Machine, contents: list[int], spares: list[int], options: PrintOptions
) -> None:
    words = kit_wording("shopping", machine)
    inside = np.bincount(machine.slot_colour, contents, machine.colours_needed).astype(int).tolist()
    hama = machine.definition.supplies.bead.name == "hama"
    rows: list[list[str | Scene]] = []
    for colour, start, spare in zip(machine.colours, inside, spares, strict=True):
        name = f"{colour.name} (Hama {colour.hama})" if hama and colour.hama else colour.name
        counts = start, spare, (start + spare + 1) * options.sets  # one more for the colour key
        if start or spare:
            rows.append([_swatch(colour, options.mono), name, *(f"{n:,}" for n in counts)])
    book.table(words.lines("bead header"), rows, [0.6, 3.4, 2, 2, 2])


def write_shopping(
    book: Booklet, machine: Machine, outlook: Outlook, options: PrintOptions
) -> None:
    words, supplies = kit_wording("shopping", machine), machine.definition.supplies
    overflows, games = outlook.overflows(), plural(outlook.shopping_games, "game")
    book.page_title(words("title"))
    book.paragraph(words("for", groups=plural(options.sets, "group"), games=games))
    things = [words("mats")]
    if supplies.container.form != "mat":
        things = [plural(len(machine.boxes) * options.sets, supplies.container.name)]
    if overflows:
        things.append(words("cups", cups=plural(len(overflows) * options.sets, "large cup")))
    book.items([*things, words("beads", bead=supplies.bead.name), *words.lines("other things")])
    spares = outlook.spares()
    _bead_table(book, machine, machine.start.tolist(), spares, options)
    alone = len(outlook.shopping) == 1
    who = opponent_words(outlook.shopping[0].scenario) if alone else words("any opponent")
    book.paragraph(words("spares" if any(spares) else "no spares", games=games, who=who), size=9)

    if outlook.capacity is not None:
        book.heading(words("room heading"))
        known = "measured" if is_measured(supplies.container, supplies.bead) else "scaled"
        book.paragraph(
            words(f"capacity {known}", holds=outlook.capacity) + " "
            + words("overflows" if overflows else "no overflows", games=games,
                    count=plural(len(overflows), "box"))
        )  # fmt: skip
    if overflows:
        shown, rest = overflows[:_MOST_OVERFLOW_ROWS], overflows[_MOST_OVERFLOW_ROWS:]
        rows = [[str(box), percent(share), f"{game:,}" if game else words("from the start")]
                for box, share, game in shown]  # fmt: skip
        book.table(words.lines("overflow header"), rows, [1, 2, 2])
        if rest:
            book.paragraph(words("more overflows", numbers=ranges(row[0] for row in rest)))

    book.heading(words("dry heading"))
    worst = max(outlook.shopping, key=lambda forecast: forecast.ran_dry)
    if worst.ran_dry:
        risks = ", ".join(
            f"{percent(f.ran_dry)} against {opponent_words(f.scenario)}" for f in outlook.shopping
        )
        book.paragraph(words(f"dry {machine.recipe.empty_box}", risks=risks, games=games))
    else:
        book.paragraph(words("never dry", games=games))
    _write_stages(book, machine, outlook)


def _write_stages(book: Booklet, machine: Machine, outlook: Outlook) -> None:
    words, use = kit_wording("shopping", machine), outlook.use()
    busiest = np.argsort(-use, kind="stable")
    covered = np.cumsum(use[busiest])
    book.heading(words("stages heading"))
    if len(busiest) <= _FEW_BOXES:
        count = ceil(len(busiest) / 4)
        numbers = ranges((busiest[:count] + 1).tolist())
        book.paragraph(words("busiest", numbers=numbers, share=percent(min(1, covered[count - 1]))))
        return
    book.paragraph(words("stages"))
    rows, done = [], 0
    for share in _STAGES:
        end = min(len(busiest), int(np.searchsorted(covered, share)) + 1)
        if end > done:
            numbers = ranges((busiest[done:end] + 1).tolist())
            rows.append([f"{end - done:,}", percent(min(1, covered[end - 1])), numbers])
        done = end
    rows.append([f"{len(busiest) - done:,}", "100%", words("the rest")])
    book.table(words.lines("stage header"), rows, [1.2, 1.6, 8], 8.5)


def write_contents(
    book: Booklet,
    machine: Machine,
    contents: list[int],
    title: str,
    mono: bool,
    sparse: bool = False,
) -> None:
    """A `sparse` list leaves out the boxes with nothing in them."""
    first, *rest = contents_scenes(machine, contents, book.width, book.height - 50, mono, sparse)
    book.picture(first)
    for scene in rest:
        book.page_title(kit_wording("shopping", machine)("continued", title=title), 13)
        book.picture(scene)


def trained_filling_list(kit: Kit, source: str, options: PrintOptions) -> bytes:
    """What to put in each box to copy or restore a trained kit."""
    machine = kit.machine
    words = kit_wording("shopping", machine)
    book = Booklet(words("trained title"), machine.name, machine.code, options.paper)
    book.page_title(words("trained title"))
    state = "trained unbeatable" if kit.is_unbeatable() else "trained beatable"
    book.paragraph(words("trained", source=source))
    book.paragraph(words(state, worst=percent(kit.worst_case())), bold=True)
    write_contents(book, machine, kit.contents, words("trained title"), options.mono)
    book.heading(words("trained beads"), room=60)
    _bead_table(book, machine, kit.contents, [0] * machine.colours_needed, options)
    return book.to_pdf()
