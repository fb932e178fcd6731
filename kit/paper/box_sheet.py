"""All of a kit's boxes on one page, with a row of colours to cross out in each."""

from collections import defaultdict

import numpy as np

from kit.drawing.board import bead_marks, draw_board
from kit.drawing.booklet import Designed
from kit.drawing.column import Column
from kit.drawing.diagrams import box_number, colour_row
from kit.drawing.fonts import text_width
from kit.drawing.layout import beside, flow, panel, stack
from kit.drawing.pieces import smallest_bead
from kit.drawing.scene import Scene
from kit.paper.options import PrintOptions
from kit.paper.pages import page_room, titled_pages
from kit.paper.sheets import Size
from kit.text.beads import turn_words
from kit.text.catalogue import t, variant
from simulator.errors import MatchboxError
from simulator.game.graph import Position
from simulator.machine.actions import Action
from simulator.machine.boxes import Box
from simulator.machine.machine import Machine

_MOST_BOARDS = 40  # that can be searched by eye
_LARGEST, _SMALLEST, _CROWDED = 48, 13, 90  # mm, for a board's height
_PAD = 1.0


def real_boards(machine: Machine) -> dict[Box, list[Position]]:
    """Every way in which each box's board can lie on the table, its label's first."""
    found = defaultdict(list)
    for position in np.flatnonzero(machine.reached & (machine.action == Action.BOX)).tolist():
        found[machine.box_at(position)].append(position)
    return {
        box: sorted({box.position, *found[box]}, key=lambda p: (p != box.position, p))
        for box in machine.boxes
    }


def needs_finder(machine: Machine) -> bool:
    if machine.is_numbered_by_heap:
        return False
    boards = sum(map(len, real_boards(machine).values()))
    has_twins = boards > len(machine.boxes)
    return not machine.definition.supplies.container.is_sheet or (
        has_twins and boards > _MOST_BOARDS
    )


def _card(machine: Machine, box: Box, positions: list[Position], size: float) -> Scene | None:
    """None if its boards could not be read."""
    boards = [draw_board(machine, p, size * 1.08, size, bead_marks(machine, p)) for p in positions]
    if not all(board.legible for board in boards):
        return None
    pictures = beside((board.scene for board in boards), 1.5)
    radius = max(smallest_bead(machine.colours) * 1.3, size / max(12, 2.5 * machine.most_moves + 3))
    colours = colour_row(machine, box.slots, radius, faces=machine.suits_a_die)
    number = box_number(box, radius * 5, machine.has_heart[box.index])
    head = beside([number, colours], 1, centred=True)
    turn = turn_words(machine, box)
    if head.width + text_width(turn, 7) + 1 < pictures.width:
        head.width = pictures.width
        head.text(head.width, head.height / 2, turn, 7, anchor="end")
    return panel(stack([head, pictures], 0.3), tinted=False, pad=_PAD)


def box_pages(
    machine: Machine, paper: Size, title: str, intro: Scene, *, twins: bool
) -> list[Designed]:
    """One page, unless the boards would be too small to read."""
    boards = real_boards(machine) if twins else {box: [box.position] for box in machine.boxes}
    width, best = page_room(paper)[0], list[Designed]()
    for size in (*range(_LARGEST, _SMALLEST, -1), *range(_LARGEST + 6, _CROWDED, 6)):
        if best and size > _LARGEST:
            break
        cards = [_card(machine, box, positions, size) for box, positions in boards.items()]
        if not all(cards):
            continue
        rows = flow(list(filter(None, cards)), width, 1.5)
        pages = titled_pages(paper, title, [intro, *rows], 1.2)
        if len(pages) == 1 and max(card.width for card in cards if card) <= width:
            return pages
        best = pages if not best or len(pages) < len(best) or len(pages) == 1 else best
    if not best:
        raise MatchboxError("The boards are too crowded for a sheet.", "Make the game smaller.")
    return best


def sheet_pages(machine: Machine, options: PrintOptions) -> list[Designed]:
    finder = needs_finder(machine)
    has_twins = any(boards[1:] for boards in real_boards(machine).values())
    text = t(variant("boxes.intro", (finder and "finder") or (not has_twins and "single")))
    intro = Column(page_room(options.paper)[0], 10.5).words(text)
    return box_pages(machine, options.paper, t("boxes.title"), intro, twins=not finder)
