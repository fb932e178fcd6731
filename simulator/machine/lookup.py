"""How an operator finds a board's box by looking: which pictures there are, and where to look."""

from collections import defaultdict
from collections.abc import Container, Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from simulator.arrays import Ints
from simulator.definition.model import FIRST_SIGN
from simulator.game.graph import Edge, Graph, Position
from simulator.machine.actions import Action
from simulator.machine.boxes import Box, Slot
from simulator.machine.machine import Machine

AT_A_GLANCE = 12  # pictures
_ONE_PAGE, _TWO_PAGES = 40, 64  # pictures
_SHOWN_WITHOUT_BOX = (Action.OPENING, Action.BLOCKING, Action.HOPELESS)


def _rotations(graph: Graph) -> list[Ints]:
    """The game's turnings that can be made on a desk, without a mirror."""
    if graph.rules.heaps or graph.cells.max() >= FIRST_SIGN:  # numbers would stand on their heads
        return []
    places = np.array(graph.referee.geometry.places)
    places = places - places.mean(axis=0)
    sources = (turning.source for turning in graph.symmetry.turnings)
    return [source for source in sources if np.linalg.det(places.T @ places[source]) > 1e-9]


class Next(NamedTuple):
    """Where to look on the machine's next turn."""

    boxes: list[Box]
    resigns: bool  # among the pictures of boards that are hopeless, too


class Lookup:
    """The boards that are pictured: every one that play can reach, and none other.

    If the operator `turns_page`, a board that is turned round has no picture of its own.
    """

    def __init__(self, machine: Machine, *, turns_page: bool = False) -> None:
        self.machine = machine
        self._rotations = _rotations(machine.graph) if turns_page else []
        self.turns_page = len(self._rotations) > 1
        # As a list, since numpy's numbers are slow to compare with an enum.
        self._action: list[int] = machine.action.tolist()
        self._pictured: dict[tuple[int, bytes], Position] = {}
        self._known_children: dict[Position, list[Position]] = {}
        self._after: dict[tuple[Box, Slot | None], Next] = {}
        self._shown = self._met()
        self.pictures = int((machine.action[self._shown] == Action.BOX).sum())

    def as_pictured(self, position: Position) -> Position:
        """The board with its page turned: as play first meets it, which saves turning."""
        machine = self.machine
        if not self.turns_page or self._action[position] not in (Action.BOX, *_SHOWN_WITHOUT_BOX):
            return position
        cells = machine.graph.cells[position]
        form = min(cells[source].tobytes() for source in self._rotations)
        return self._pictured.setdefault((int(machine.alike[position]), form), position)

    def _edges(self, position: Position) -> list[Edge]:
        machine, graph = self.machine, self.machine.graph
        if self._action[position] == Action.BOX:
            return [*machine.moves_at(position).values()]
        if self._action[position] not in (Action.FORCED, Action.BLOCKING):
            return machine.played_from(position)
        twin = machine.alike[graph.child[machine.fixed_edge[position]]]
        return [edge for edge in graph.edges(position) if machine.alike[graph.child[edge]] == twin]

    def _children(self, position: Position) -> list[Position]:
        """As pictured."""
        if position not in self._known_children:
            children = self.machine.graph.child[self._edges(position)].tolist()
            self._known_children[position] = [*dict.fromkeys(map(self.as_pictured, children))]
        return self._known_children[position]

    def _ahead(self, starts: Iterable[Position], stops: Container[int] = ()) -> list[Position]:
        """These boards and all that can follow, as pictured, but not past those that `stops` it."""
        found = list(dict.fromkeys(map(self.as_pictured, starts)))
        seen = set(found)
        for position in found:  # which grows
            if self._action[position] not in stops:
                new = [child for child in self._children(position) if child not in seen]
                seen.update(new)
                found += new
        return found

    def _met(self) -> list[Position]:
        if len(self.machine.boxes) > _TWO_PAGES:  # the long finder has mirror images of moves too
            return list(np.flatnonzero(self.machine.reached).tolist())
        for box in self.machine.first_boxes:  # so that a game begins as the labels show it
            self.as_pictured(box.position)
        return sorted(self._ahead(self.machine.starts))

    @property
    def is_by_looking(self) -> bool:
        """Else there are too many pictures, and the long finder puts them in order."""
        return self.pictures <= _TWO_PAGES

    @cached_property
    def boards(self) -> dict[Box, list[Position]]:
        """Each box's pictures. A box that play never reaches has its label's."""
        found = defaultdict(list)
        for position in self._shown:
            found[self.machine.box_at(position)].append(position)
        return {
            box: sorted(found[box] or [box.position], key=lambda p: (p != box.position, p))
            for box in self.machine.boxes
        }

    @property
    def has_twins(self) -> bool:
        return any(boards[1:] for boards in self.boards.values())

    @cached_property
    def without_box(self) -> dict[Action, list[Position]]:
        """Boards for which a picture is easier than the rule, where there are only a few."""
        found = {
            action: [p for p in self._shown if self._action[p] == action]
            for action in _SHOWN_WITHOUT_BOX
        }
        return {action: each for action, each in found.items() if 0 < len(each) <= AT_A_GLANCE}

    def _next(self, starts: Iterable[Position]) -> Next:
        """After a move by luck nearly any box can come, so those are not followed."""
        ahead = self._ahead(starts, (Action.BOX, Action.LUCK))
        boxes = sorted({*filter(None, map(self.machine.box_at, ahead))}, key=lambda box: box.index)
        return Next(boxes, not set(ahead).isdisjoint(self.without_box.get(Action.HOPELESS, ())))

    @cached_property
    def first(self) -> Next:
        return self._next(self.machine.starts)

    def after(self, box: Box, only: Slot | None = None) -> Next:
        """Once a bead has been drawn from it: any, or `only` this one."""
        if (box, only) not in self._after:
            boards, machine = self.boards[box], self.machine
            moves = (move for board in boards for move in machine.moves_at(board).items())
            edges = [edge for slot, edge in moves if only in (None, slot)]
            self._after[box, only] = self._next(machine.graph.child[edges].tolist())
        return self._after[box, only]

    def _count(self, boxes: Iterable[Box]) -> int:
        return sum(len(self.boards[box]) for box in boxes)

    def goes_by_colour(self, box: Box) -> bool:
        """Whether too many pictures, tried each way round, follow it to be listed together.

        Never in a guided kit, where a colour with nothing after it could be told for a bad move.
        """
        tries = self._count(self.after(box).boxes) * max(1, len(self._rotations))
        return not self.machine.recipe.guided and tries > AT_A_GLANCE

    @property
    def points_on(self) -> bool:
        """Whether each box must say which can come next."""
        return self.pictures > AT_A_GLANCE and not self.machine.is_numbered_by_heap

    @cached_property
    def searches(self) -> list[int]:
        """How many pictures there are to look through: at the start, and after each bead."""
        lists = [
            self.after(box, slot if by_colour else None)
            for box, by_colour in ((box, self.goes_by_colour(box)) for box in self.machine.boxes)
            for slot in box.slots
        ]
        return [self._count(boxes) for boxes, _ in (self.first, *lists) if boxes] or [self.pictures]


@lru_cache(maxsize=8)
def lookup_of(machine: Machine) -> Lookup:
    """The easiest way to get the pictures on to one page with short searches, or else on to two."""

    def is_easy(lookup: Lookup) -> bool:
        return lookup.pictures <= _ONE_PAGE and max(lookup.searches) <= AT_A_GLANCE

    still = Lookup(machine)
    if is_easy(still) or len(machine.boxes) > _TWO_PAGES:
        return still
    fitting = [each for each in (still, Lookup(machine, turns_page=True)) if each.is_by_looking]
    return min(fitting, key=lambda e: (not is_easy(e), e.pictures > _ONE_PAGE), default=still)
