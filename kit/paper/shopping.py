"""The shopping list."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from kit.drawing.booklet import Booklet
from kit.drawing.pieces import draw_bead
from kit.drawing.scene import Scene
from kit.paper.options import PrintOptions
from kit.paper.playing_board import needs_a_pencil
from kit.reports.forecast_words import assumptions
from kit.text.catalogue import number, percent, ranges, t, variant
from kit.text.kit_words import KitWords
from kit.text.names import bead_words, colour_name, opponent_words, shown_name
from kit.text.rules import Sentences
from simulator.forecast.lesson import FEW_BOXES, Lesson
from simulator.machine.machine import Machine
from simulator.shake.advice import is_measured
from simulator.supplies import Colour

_MOST_OVERFLOW_ROWS = 10


def _swatch(colour: Colour) -> Scene:
    scene = Scene(5, 4.6)
    draw_bead(scene, colour, 2.5, 2.3, 2.1)
    return scene


def bead_table(
    book: Booklet, machine: Machine, contents: list[int], spares: list[int], options: PrintOptions
) -> None:
    words = KitWords(machine)
    inside = np.bincount(machine.slot_colour, contents, machine.colours_needed).astype(int).tolist()
    hama = machine.definition.supplies.bead.name == "hama"
    rows: list[list[str | Scene]] = []
    for colour, start, spare in zip(machine.colours, inside, spares, strict=True):
        name = colour_name(colour)
        name = t("shopping.hama", colour=name, code=colour.hama) if hama and colour.hama else name
        counts = start, spare, (start + spare + 1) * options.sets  # one more for the colour key
        if start or spare:
            rows.append([_swatch(colour), name, *map(number, counts)])
    book.table(["", *words.all("shopping.bead-header")], rows, [0.6, 3.4, 2, 2, 2])


def containers_words(machine: Machine, sets: int) -> str:
    words, container = KitWords(machine), machine.definition.supplies.container
    if container.form == "mat":
        return words("shopping.mats")
    return words(variant("containers", container.name), count=len(machine.boxes) * sets)


def write_shopping(
    book: Booklet,
    machine: Machine,
    lesson: Lesson,
    options: PrintOptions,
    stickers: Sequence[tuple[str, int]],
    own_page: bool = True,
) -> None:
    words, supplies = KitWords(machine), machine.definition.supplies
    says = Sentences(machine)
    more = [t("sheets.board-pencil")] if needs_a_pencil(machine) else []
    more += [t("shopping.stickers", name=name, sheets=sheets) for name, sheets in stickers]
    overflows, games = lesson.overflows(), lesson.shopping_games
    if supplies.container.is_sheet:
        colours = [bead_words(colour, letter=True) for colour in machine.colours_in_use]
        book.heading(words("shopping.title"))
        key = variant("shopping.sheet", says.drawn_with)
        book.items(
            [
                t(key, groups=options.sets, colours=colours, count=len(colours)),
                t("shopping.sheet-other"),
                *more,
            ]
        )
        return
    if own_page:
        book.page_title(words("shopping.title"))
    else:
        book.heading(words("shopping.title"), room=90)
    book.paragraph(
        words(
            variant("shopping.for", options.sets == 1 and "alone"), groups=options.sets, games=games
        )
    )
    things = [containers_words(machine, options.sets)]
    if overflows:
        things.append(words("shopping.cups", cups=len(overflows) * options.sets))
    book.items(
        [
            *things,
            words(
                variant("shopping.beads", says.drawn_with),
                bead=shown_name("bead-kind", supplies.bead.name),
            ),
            *words.all("shopping.other-things", groups=options.sets),
            *more,
        ]
    )
    spares = lesson.spares()
    bead_table(book, machine, machine.start.tolist(), spares, options)
    alone = len(lesson.shopping) == 1
    who = opponent_words(lesson.shopping[0].scenario) if alone else words("shopping.any-opponent")
    book.paragraph(
        words("shopping.spares" if any(spares) else "shopping.no-spares", games=games, who=who),
        size=9,
    )

    if lesson.capacity is not None:
        book.heading(words("shopping.room-heading"))
        known = "measured" if is_measured(supplies.container, supplies.bead) else "scaled"
        book.paragraph(
            words(f"shopping.capacity-{known}", holds=lesson.capacity) + " "
            + words("shopping.overflows" if overflows else "shopping.no-overflows", games=games,
                    count=len(overflows))
        )  # fmt: skip
    if overflows:
        shown, rest = overflows[:_MOST_OVERFLOW_ROWS], overflows[_MOST_OVERFLOW_ROWS:]
        rows = [
            [str(box), percent(share), number(game) if game else words("shopping.from-the-start")]
            for box, share, game in shown
        ]
        book.table(words.all("shopping.overflow-header"), rows, [1, 2, 2])
        if rest:
            book.paragraph(words("shopping.more-overflows", numbers=[row[0] for row in rest]))

    book.heading(words("shopping.dry-heading"))
    worst = max(lesson.shopping, key=lambda forecast: forecast.ran_dry)
    if worst.ran_dry:
        risks = [
            t("shopping.risk", share=f.ran_dry, who=opponent_words(f.scenario))
            for f in lesson.shopping
        ]
        refilled = machine.is_refilled[machine.runs_dry].all()
        key = "shopping.dry-refill" if refilled else "shopping.dry-resign"
        answer = words(key, risks=risks, games=games)
    else:
        answer = words("shopping.never-dry", games=games)
    book.paragraph(f"{answer} {assumptions(worst.scenario)}".strip())
    _write_stages(book, machine, lesson)


def _write_stages(book: Booklet, machine: Machine, lesson: Lesson) -> None:
    words, (busiest, covered) = KitWords(machine), lesson.busiest()
    book.heading(words("shopping.stages-heading"))
    if len(busiest) <= FEW_BOXES:
        count = ceil(len(busiest) / 4)
        numbers = machine.numbers[busiest[:count]].tolist()
        book.paragraph(words("shopping.busiest", numbers=numbers, share=min(1, covered[count - 1])))
        return
    book.paragraph(words("shopping.stages"))
    rows = [
        [number(len(boxes)), percent(share), ranges(box.number for box in boxes)]
        for boxes, share in lesson.stages()
    ]
    rows[-1][1:] = percent(1), words("shopping.the-rest")
    book.table(words.all("shopping.stage-header"), rows, [1.2, 1.6, 8], 8.5)
