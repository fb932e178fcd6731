"""The boxes of a definition, and how each real position finds its box and its moves."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike

import numpy as np

from simulator.arrays import Bools, Ints, offsets
from simulator.definition.load import load_definition
from simulator.definition.model import Definition, OwnMove, Recipe, Result, Side
from simulator.errors import MatchboxError, did_you_mean
from simulator.game.explore import MOST_POSITIONS, explore
from simulator.game.graph import START, Board, Edge, Graph, Position
from simulator.machine.actions import Action, assign_actions, earliest_moves, played_edges
from simulator.machine.code import kit_code
from simulator.machine.colours import choose_colours, own_colours
from simulator.machine.hearts import hearts, opening_boxes
from simulator.machine.own_shelf import check_complete, own_shelf
from simulator.machine.rewards import Learning, why_not_allowed
from simulator.machine.shelf import real_edges, turns, usual_shelf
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
    cells += [(size + 1,) for size in range(referee.start[0] * recipe.number_by_heap)]
    if recipe.either and not referee.is_impartial:
        cause = "The same boxes can play either side only if both sides have the same moves."
        remedy = "Write 'plays: first' or 'plays: second', or use heaps or shared pieces."
        raise definition.source.error(cause, remedy, "machine", "plays")
    return [
        *((each, side) for each in cells),
        *[(tuple(referee.start.tolist()), 1)] * recipe.either,
    ]


class Machine:
    """Boxes and rules, without beads. Arrays count boxes from 0, in the order of their numbers."""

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
        if refusal := why_not_allowed(recipe, definition.supplies.container):
            raise definition.source.error(*refusal)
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
        self.learning = Learning(self.recipe)
        self._shelve(named[: len(named) - recipe.either], opening)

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
        self.played = played_edges(graph, self.action, self.fixed_edge)
        self._rows: list[OwnMove] = []  # by slot, if the boxes are the user's own
        if own:
            self._shelf, self._rows = own_shelf(graph, own, named, twins)
            self.played &= (self.action != Action.BOX)[graph.source] | (self.edge_slot >= 0)
        self.earliest = earliest_moves(graph, self.played, self.starts)
        self.reached: Bools = self.earliest >= 0
        if not own:
            self._shelf = usual_shelf(self, named)
        self.label, self.numbers, serves, self.slot_edge = self._shelf
        self.box_of: Ints = np.where(self.action == Action.BOX, serves, -1)  # by position
        self.turn = turns(self.box_of, self.earliest, len(self.label))
        if own:
            check_complete(self, own, twins)
        if not self.turn.any():
            cause = "Play never reaches one of these boxes."
            raise self.definition.source.error(cause, "Check 'plays' and 'no box for'.", "machine")
        self._fill_slots()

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
            targets = [graph.move_of(edge).target for edge in self.slot_edge]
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
        lost = (
            self.graph.value[s] == (1, -1)[int(self.graph.side[s] == self.side)]
            for s in self.starts
        )
        return [s for s, so in zip(self.starts, lost, strict=True) if not so] or [START]

    @cached_property
    def is_first(self) -> Bools:
        """box -> whether it belongs to the earliest turn of a start that is `judged`."""
        turn = self.turn
        if self.recipe.either:
            turn = turns(
                self.box_of, earliest_moves(self.graph, self.played, self.judged), len(turn)
            )
        turn = turn if turn.any() else self.turn
        return np.asarray(turn == turn[turn > 0].min())

    @cached_property
    def keeps_last_bead(self) -> Bools:
        """By box."""
        keeps = self.learning.empty_box.keeps
        return self.is_first if keeps == "first" else np.full(len(self.label), bool(keeps))

    @cached_property
    def has_heart(self) -> Bools:
        """By box. It is no part of the recipe, nor of the kit code."""
        return hearts(self)

    @cached_property
    def heart_boxes(self) -> list[Box]:
        return [self.boxes[index] for index in np.flatnonzero(self.has_heart).tolist()]

    @cached_property
    def is_refilled(self) -> Bools:
        """box -> whether it gets its starting beads if it is opened empty. Else the kit resigns."""
        starts_with_beads = np.bincount(self.slot_box, self.start) > 0
        return self.has_heart | (starts_with_beads & (not self.learning.empty_box.resigns))

    @cached_property
    def runs_dry(self) -> Bools:
        """box -> whether the kit has run dry when it is empty."""
        return self.is_first | (self.has_heart & opening_boxes(self))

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

    def shows_turn(self, box: Box) -> bool:
        """Whether that helps to find it."""
        return bool(box.turn) and not (self.recipe.either or self.recipe.number_by_heap)

    def shown_turn(self, box: Box) -> int:
        return box.turn * self.shows_turn(box)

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

    def with_recipe(self, recipe: Recipe, numbered: bool = False) -> "Machine":
        """Another machine for this game. `numbered` gives it tokens, so that colours never lack."""
        supplies = self.definition.supplies
        supplies = replace(supplies, colours=(), numbers=True) if numbered else supplies
        other = replace(self.definition, recipe=recipe, supplies=supplies)
        return Machine(other, self.most_positions, self.graph)

    def bead_name(self, slot: Slot) -> str:
        """Box and colour as the log writes them: `7K`, or `12#3` for a numbered token."""
        colour = self.colour_of(slot)
        return f"{self.box_holding(slot).number}{'#' if colour.is_token else ''}{colour.letter}"

    def rows(self) -> Iterator[tuple[int, str, str, str, int]]:
        """Each slot's box, board, move, colour and starting beads."""
        for slot, (edge, beads) in enumerate(zip(self.slot_edge, self.start.tolist(), strict=True)):
            box, move = self.box_holding(slot), self.graph.move_of(edge).name
            board = self.graph.board_text(box.position)
            yield box.number, board, move, self.colour_of(slot).name, beads

    @cached_property
    def code(self) -> str:
        by_square = self.definition.supplies.colour_by_square
        rows = list(self.rows()) if self._rows else []
        return kit_code(self.graph.rules, self.recipe, self.colours, by_square, rows)

    @cached_property
    def earlier_codes(self) -> list[str]:
        """Those that its paper and logs may carry from when its table of boxes was misread."""
        own, codes = self.recipe.own_boxes, []
        for reading in own.earlier_readings if own else ():
            recipe = replace(self.definition.recipe, own_boxes=reading)
            with suppress(MatchboxError):
                definition = replace(self.definition, recipe=recipe)
                codes.append(Machine(definition, self.most_positions).code)
        return codes

    def has_had(self, code: str) -> bool:
        return code == self.code or code in self.earlier_codes


def load_machine(game: str | PathLike[str], most_positions: int = MOST_POSITIONS) -> Machine:
    """The machine of a built-in's name or a definition file."""
    return Machine(load_definition(game), most_positions)
