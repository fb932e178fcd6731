"""The order of the long box finder: a dictionary of real boards.

Boards go by how many pieces there are, then by the squares that the machine's pieces are on,
then by the other side's. Squares are numbered in reading order, so a board reads off as figures.
Pictures with numbers or lines go by their cells, as words do by their letters.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Literal

import numpy as np

from kit.drawing.signs import bare_cells
from kit.paper.box_sheet import needs_finder
from simulator.arrays import Ints
from simulator.definition.model import FIRST_SIGN, SYMBOLS
from simulator.game.graph import Position
from simulator.game.moves import OWN, OWN_KING
from simulator.machine.actions import Action
from simulator.machine.lookup import lookup_of
from simulator.machine.machine import Machine

Key = tuple[int, ...]
Style = Literal["rows", "run", "shared", "reading", "heaps", "sorted heaps"]
_SHORTEST_ROWS = 4
_MOST_WITH_OBVIOUS = 200
OBVIOUS = (Action.WINNING, Action.FORCED)  # left out of a long finder
_MOST_HEAP_ORDERS = 600


@dataclass(frozen=True)
class Entry:
    count: int  # its section: a number of pieces, or the first heap's size
    row: Key  # the machine's squares, where boards are grouped by them
    key: Key
    position: Position


@dataclass(frozen=True)
class FinderIndex:
    style: Style
    entries: list[Entry]

    def groups(self) -> list[list[Entry]]:
        return [list(group) for _, group in groupby(self.entries, lambda e: (e.count, e.row))]

    @cached_property
    def has_sections(self) -> bool:
        return len({entry.count for entry in self.entries}) > 1

    @property
    def uses_numbers(self) -> bool:
        return self.style in ("rows", "run", "shared")


def has_long_finder(machine: Machine) -> bool:
    """Heaps always do, as their sizes are quicker to look up than their pictures."""
    is_long = machine.graph.rules.heaps or not lookup_of(machine).is_by_looking
    return needs_finder(machine) and bool(is_long)


def entry_of(machine: Machine, style: Style, position: Position) -> Entry:
    cells = machine.graph.cells[position].tolist()
    if style in ("heaps", "sorted heaps"):
        sizes = tuple(sorted(cells) if style == "sorted heaps" else cells)
        return Entry(sizes[0] if len(sizes) > 1 else 0, (), sizes, position)
    if style == "reading":
        added = zip(cells, bare_cells(machine.graph), strict=True)
        count = sum(SYMBOLS[cell] in "XOKQ-|" and cell != bare for cell, bare in added)
        return Entry(count, (), tuple(cells), position)
    held = sorted(zip(machine.graph.referee.geometry.numbers, cells, strict=True))
    pieces = [machine.graph.referee.piece(machine.side, kind) for kind in (OWN, OWN_KING)]
    own = tuple(square for square, cell in held if cell in pieces)
    other = tuple(square for square, cell in held if cell not in (0, *pieces))
    if style == "rows":
        return Entry(len(own), own, other, position)
    if style == "run":
        return Entry(len(own), (), own, position)
    return Entry(len(own) + len(other), (), own + other, position)


def finder_index(machine: Machine) -> FinderIndex:
    rules = machine.graph.rules
    shown = machine.reached & (machine.action >= Action.BOX)
    if shown.sum() > _MOST_WITH_OBVIOUS or machine.recipe.guided:
        shown &= ~np.isin(machine.action, (*OBVIOUS, Action.LUCK))
    positions: Ints = np.flatnonzero(shown)
    style: Style = "rows"
    if rules.heaps:
        style = "heaps" if len(positions) <= _MOST_HEAP_ORDERS else "sorted heaps"
    elif rules.table and rules.table.cells_used[-1] >= FIRST_SIGN:
        style = "reading"
    elif rules.shared_pieces:
        style = "shared"
    if style == "sorted heaps":
        forms = np.concatenate([machine.label, positions])
        positions = forms[np.unique(machine.alike[forms], return_index=True)[1]]
    entries = [entry_of(machine, style, position) for position in positions.tolist()]
    if style == "rows" and len(entries) < _SHORTEST_ROWS * len({entry.row for entry in entries}):
        style = "run"  # rows would stand nearly empty, so the boards run on
        entries = [entry_of(machine, style, entry.position) for entry in entries]
    return FinderIndex(style, sorted(entries, key=lambda e: (e.count, e.row, e.key)))
