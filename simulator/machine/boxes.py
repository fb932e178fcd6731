"""The boxes of a definition, and how each real position finds its box and its moves."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from simulator.arrays import Bools, Ints, offsets
from simulator.definition.model import FIRST_NUMBER, Definition, OwnMove, Result, Side
from simulator.errors import did_you_mean
from simulator.game.explore import MOST_POSITIONS, explore
from simulator.game.graph import START, Board, Edge, Graph, Position
from simulator.machine.actions import (
    Action,
    assign_actions,
    earliest_moves,
    goes_round_by_itself,
    played_edges,
)
from simulator.machine.colours import choose_colours, own_colours
from simulator.machine.own_shelf import check_complete, own_shelf
from simulator.machine.shelf import Shelf, in_box_order, real_edges, turns, usual_shelf
from simulator.supplies import Colour

Slot = int  # one colour in one box, counted through the whole machine


@dataclass(frozen=True)
class Box:
    number: int  # as printed
    turn: int  # the earliest; 0 if play never reaches it
    position: Position  # as its label shows it
    slots: range
    index: int


def _boards_needed(definition: Definition, graph: Graph, side: Side) -> list[Board]:
    """Those of the boxes that the recipe names, and last any second way to begin."""
    recipe, referee = definition.recipe, graph.referee
    cells = [box.cells for box in recipe.own_boxes.boxes] if recipe.own_boxes else []
    if recipe.number_by_heap and graph.rules.heaps:
        cells += [(size + 1,) for size in range(referee.start[0])]
    if recipe.either and not referee.is_impartial:
        cause = "The same boxes can play either side only if both sides have the same moves."
        remedy = "Write 'plays: first' or 'plays: second', or use heaps or shared pieces."
        raise definition.source.error(cause, remedy, "machine", "plays")
    boards: list[Board] = [(each, side) for each in cells]
    return [*boards, (tuple(referee.start.tolist()), 1)] if recipe.either else boards


class Boxes:
    """A machine without its bead rules. Arrays count boxes from 0, by their numbers."""

    def __init__(
        self,
        definition: Definition,
        most_positions: int = MOST_POSITIONS,
        graph: Graph | None = None,
    ) -> None:
        """It keeps a given `graph` of its game, if that has every board that it needs."""
        self.definition, recipe = definition, definition.recipe
        self.name = definition.name
        self.most_positions = most_positions
        graph = graph or explore(definition, most_positions)
        self.side = int(graph.first_player_gets == Result.LOSS)
        if recipe.plays is not None:
            self.side = recipe.plays
        if (graph.find(needed := _boards_needed(definition, graph, self.side)) < 0).any():
            graph = explore(definition, most_positions, tuple(needed))
        self.graph: Graph = graph
        named = graph.find(needed)
        # Where its games begin: with `plays: either`, first the machine's and then the human's.
        self.starts: tuple[Position, ...] = (START, int(named[-1])) if recipe.either else (START,)
        opening = self._opening()
        opening_name = "" if opening is None else graph.move_of(opening).name
        self.recipe = replace(recipe, plays=self.side, opening=opening_name)
        self._shelve(named[:-1] if recipe.either else named, opening)

    def _opening(self) -> Edge | None:
        typed, graph = self.definition.recipe.opening, self.graph
        if not typed or (edge := graph.find_edge(START, typed)) is not None:
            return edge if typed else None
        remedy = did_you_mean(typed, [graph.move_of(edge).name for edge in graph.edges(START)])
        cause = f"'{typed}' is not a legal first move."
        raise self.definition.source.error(cause, remedy, "machine", "opening")

    def _shelve(self, named: Ints, opening: Edge | None) -> None:
        """`named` are the positions of the boxes that the recipe asks for."""
        graph, recipe, own = self.graph, self.recipe, self.recipe.own_boxes
        self._twins = twins = graph.distinct if recipe.symmetry else graph.same
        # position -> a number shared by the positions that this machine cannot tell apart
        self.alike: Ints = twins if len(set(twins[named].tolist())) == len(named) else graph.same
        self.action, self.fixed_edge = assign_actions(graph, self.side, recipe, opening, self.alike)
        if goes_round_by_itself(graph, self.fixed_edge):
            cause = "The machine could move again and again for ever, without opening a box."
            raise self.definition.source.error(
                cause, "Remove 'no box for' and 'opening'.", "machine"
            )
        self._rows: list[OwnMove] = []  # by slot, if the boxes are the user's own
        if own:
            self._shelf, self._rows = own_shelf(graph, own, named, twins)
            if recipe.guided:
                self.action[(self.action == Action.BOX) & (self._shelf.serves < 0)] = Action.LUCK
        self.played = played_edges(graph, self.action, self.fixed_edge)
        if own:
            self.played &= (self.action != Action.BOX)[graph.source] | (self.edge_slot >= 0)
        self.earliest = earliest_moves(graph, self.played, self.starts, self.side)
        self.reached: Bools = self.earliest >= 0
        if not own:
            self._shelf = self._usual_shelf(named)
        self.label, self.numbers, serves, self.slot_edge = self._shelf
        self.box_of: Ints = np.where(self.action == Action.BOX, serves, -1)  # by position
        self.turn = turns(self.box_of, self.earliest, len(self.label))
        if own:
            check_complete(graph, own, self._shelf, self._without_box(), twins, self.starts)
        if not self.turn.any():
            cause = "Play never reaches one of these boxes."
            remedy = "Check 'plays' and 'no box for'."
            if recipe.guided:
                remedy = "If the game has changed, drop 'own boxes' and 'other boards', and tune."
            raise self.definition.source.error(cause, remedy, "machine")
        self._fill_slots()

    def _without_box(self) -> Ints:
        return np.flatnonzero(self.reached & (self.action == Action.BOX) & (self.box_of < 0))

    def _usual_shelf(self, sizes: Ints) -> Shelf:
        """`sizes` are the positions of every size of heap, if the boxes are numbered by that."""
        graph, needs_box = self.graph, self.action == Action.BOX
        if not len(positions := np.flatnonzero(self.reached & needs_box)):
            cause = "This machine never has a choice to make, so it has no boxes."
            remedy = "Let it play the other side, or remove 'no box for' or 'opening'."
            raise self.definition.source.error(cause, remedy, "machine")
        if len(sizes):
            label = sizes[needs_box[sizes]]
            numbers = graph.cells[label, 0].astype(np.int64)
        elif self.recipe.number_by_heap:  # in a game of counting
            label = positions[np.argsort(graph.cells[positions, 0])]
            numbers = graph.cells[label, 0].astype(np.int64) - FIRST_NUMBER
        else:
            label = in_box_order(graph, self.side, positions, self.alike, self.earliest)
            numbers = np.arange(len(label)) + 1
        return usual_shelf(graph, label, numbers, self.alike, self.recipe.merge_twins)

    def _fill_slots(self) -> None:
        graph, by_turn = self.graph, np.array(self.recipe.beads, np.int32)
        self.slot_box: Ints = self._shelf.serves[graph.source[self.slot_edge]].astype(np.int64)
        self.first_slot: Ints = offsets(np.bincount(self.slot_box))
        self.start: Ints = by_turn[np.minimum(self.turn, len(by_turn)) - 1][self.slot_box]
        self.slot_colour: Ints = np.arange(len(self.slot_box)) - self.first_slot[self.slot_box]
        if self._rows:
            self.colours = own_colours(self.definition, {row.colour for row in self._rows})
            for slot, row in enumerate(self._rows):
                self.slot_colour[slot] = self.colours.index(row.colour)
                self.start[slot] = self.start[slot] if row.beads is None else row.beads
        elif self.definition.supplies.colour_by_square:
            moves = [*map(graph.move_of, self.slot_edge)]
            if any(move.travels or not move.needs for move in moves):
                cause = "Colours can go by square only if every move fills one square."
                raise self.definition.source.error(
                    cause, "Write 'colour by: move'.", "supplies", "colour by"
                )
            targets = [move.target for move in moves]
            self.slot_colour = np.searchsorted(graph.referee.geometry.squares, targets)

    @cached_property
    def _real_edges(self) -> tuple[Ints, Bools]:
        return real_edges(self.graph, self._shelf, self._twins)

    @cached_property
    def edge_slot(self) -> Ints:
        """edge -> the slot whose bead stands for it or for its merged twin; else -1."""
        return np.where((self.action == Action.BOX)[self.graph.source], self._real_edges[0], -1)

    @cached_property
    def marked(self) -> Bools:
        """edge -> whether it is the very move that its slot's bead tells the operator to play."""
        return self._real_edges[1] & (self.edge_slot >= 0)

    @cached_property
    def judged(self) -> list[Position]:
        """The starts that count for its worst case: those that can be saved, if any can."""
        value = self.graph.value_for(self.side)
        return [start for start in self.starts if value[start] >= 0] or [START]

    @cached_property
    def is_first(self) -> Bools:
        """box -> whether it belongs to the earliest turn of a start that is `judged`."""
        turn = self.turn
        if self.recipe.either:
            turn = turns(
                self.box_of,
                earliest_moves(self.graph, self.played, self.judged, self.side),
                len(turn),
            )
        turn = turn if turn.any() else self.turn
        return np.asarray(turn == turn[turn > 0].min())

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        first, facts = self.first_slot.tolist(), (self.numbers, self.turn, self.label)
        return tuple(
            Box(number, turn, position, range(first[index], first[index + 1]), index)
            for index, (number, turn, position) in enumerate(np.column_stack(facts).tolist())
        )

    @cached_property
    def box_numbered(self) -> dict[int, Box]:
        return {box.number: box for box in self.boxes}

    @cached_property
    def views(self) -> Ints:
        """Boards that use another's box, though later boxes tell their games apart. Mostly none."""
        positions = np.flatnonzero(self.reached & (self.box_of >= 0))
        return positions[~np.isin(self.alike[positions], self.alike[self.label])]

    @cached_property
    def is_numbered_by_heap(self) -> bool:
        """Whether a box's number is the size of the heap, or the count, that it is for."""
        counts = self.graph.cells[self.label, 0].astype(int) - FIRST_NUMBER
        by_count = self.graph.rules.count_to and (self.numbers == counts).all()
        return bool(self.recipe.number_by_heap or by_count)

    def shows_turn(self, box: Box) -> bool:
        """Whether that helps to find it."""
        return bool(box.turn) and not (self.recipe.either or self.is_numbered_by_heap)

    def shown_turn(self, box: Box) -> int:
        return box.turn if self.shows_turn(box) else 0

    @cached_property
    def colours_in_use(self) -> list[Colour]:
        return [self.colours[n] for n in np.unique(self.slot_colour).tolist()]

    def beads_each(self, box: Box) -> int | None:
        """Of each colour when it is new, if those are all alike."""
        first, *others = set(self.start[box.slots].tolist())
        return None if others else first

    def action_at(self, position: Position) -> Action:
        return Action(self.action[position])

    def box_at(self, position: Position) -> Box | None:
        index = self.box_of[position]
        return self.boxes[index] if index >= 0 else None

    def played_from(self, position: Position) -> list[Edge]:
        return [edge for edge in self.graph.edges(position) if self.played[edge]]

    def box_holding(self, slot: Slot) -> Box:
        return self.boxes[int(self.slot_box[slot])]

    def moves_at(self, position: Position) -> dict[Slot, Edge]:
        """What each bead of this position's box means on the real board, in the label's order."""
        slots, marked = self._real_edges
        return dict(sorted((int(slots[e]), e) for e in self.graph.edges(position) if marked[e]))

    @property
    def colours_needed(self) -> int:
        return int(self.slot_colour.max()) + 1

    @cached_property
    def colours(self) -> tuple[Colour, ...]:
        """What `slot_colour` indexes. Raises if the user owns too few."""
        return choose_colours(self.definition, self.colours_needed)

    def colour_of(self, slot: Slot) -> Colour:
        return self.colours[int(self.slot_colour[slot])]

    @cached_property
    def first_boxes(self) -> list[Box]:
        """Those of its earliest turn."""
        return [self.boxes[index] for index in np.flatnonzero(self.is_first).tolist()]

    @property
    def first_choice(self) -> Box:
        """The earliest box with more than one colour, if there is one."""
        in_play = self.first_boxes + sorted(self.boxes, key=lambda box: (not box.turn, box.turn))
        return next((box for box in in_play if box.slots[1:]), in_play[0])

    def bead_name(self, slot: Slot) -> str:
        """Box and colour as the log writes them: `7K`, or `12#3` for a numbered token."""
        return f"{self.box_holding(slot).number}{self.colour_of(slot).in_log}"

    def rows(self) -> Iterator[tuple[int, str, str, str, int]]:
        """Each slot's box, board, move, colour and starting beads."""
        for slot, (edge, beads) in enumerate(zip(self.slot_edge, self.start.tolist(), strict=True)):
            box, move = self.box_holding(slot), self.graph.move_of(edge).name
            board = self.graph.board_text(box.position)
            yield box.number, board, move, self.colour_of(slot).name, beads
