"""The boxes of a definition, and how each real position finds its box and its moves.

Box numbers, label orientation and colours are glued onto real boxes: never change their order.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from typing import Any

import numpy as np

from simulator.arrays import Bools, Ints, offsets, spans
from simulator.definition.load import load_definition
from simulator.definition.model import Definition, Recipe, Result
from simulator.errors import did_you_mean
from simulator.game.explore import MOST_POSITIONS, explore
from simulator.game.graph import START, Edge, Graph, Position
from simulator.machine.actions import Action, assign_actions, earliest_moves, played_edges
from simulator.machine.code import kit_code
from simulator.machine.colours import choose_colours
from simulator.machine.rewards import Learning, why_not_allowed
from simulator.supplies import Colour

Slot = int  # one colour in one box, counted through the whole machine


@dataclass(frozen=True)
class Box:
    number: int  # from 1, as printed
    turn: int
    position: Position  # as its label shows it
    slots: range

    @property
    def index(self) -> int:
        return self.number - 1


class Machine:
    """Boxes and rules, without beads. Arrays count boxes from 0."""

    def __init__(self, definition: Definition, most_positions: int = MOST_POSITIONS) -> None:
        self.definition = definition
        self.name = definition.name
        self.most_positions = most_positions
        if refusal := why_not_allowed(definition.recipe, definition.supplies.container):
            raise definition.source.error(*refusal)
        self.graph: Graph = explore(definition, most_positions)
        graph, recipe = self.graph, definition.recipe
        self.side = int(graph.first_player_gets == Result.LOSS)
        if recipe.plays is not None:
            self.side = recipe.plays
        opening = self._opening()
        opening_name = "" if opening is None else graph.move_of(opening).name
        self.recipe = replace(recipe, plays=self.side, opening=opening_name)
        self.learning = Learning(self.recipe)
        # position -> a number shared by the positions that this machine cannot tell apart
        self.alike: Ints = graph.distinct if recipe.symmetry else np.arange(len(graph))
        self.action, self.fixed_edge = assign_actions(graph, self.side, recipe, opening, self.alike)
        self.played = played_edges(graph, self.action, self.fixed_edge)
        self.earliest = earliest = earliest_moves(graph, self.played)
        self.reached: Bools = earliest >= 0
        self.label, self.turn = self._shelve(earliest)  # box -> its position, its turn
        self._fill_slots()

    def _opening(self) -> Edge | None:
        typed, graph = self.definition.recipe.opening, self.graph
        if not typed or (edge := graph.find_edge(START, typed)) is not None:
            return edge if typed else None
        remedy = did_you_mean(typed, [graph.move_of(edge).name for edge in graph.edges(START)])
        cause = f"'{typed}' is not a legal first move."
        raise self.definition.source.error(cause, remedy, "machine", "opening")

    def _shelve(self, earliest: Ints) -> tuple[Ints, Ints]:
        """Orders the boxes by turn and then by board, and picks the board for each label.

        A label shows a form that really occurs, with the machine's pieces nearest the top left.
        """
        positions = np.flatnonzero(self.reached & (self.action == Action.BOX))
        if not len(positions):
            cause = "This machine never has a choice to make, so it has no boxes."
            remedy = "Let it play the other side, or remove 'no box for' or 'opening'."
            raise self.definition.source.error(cause, remedy, "machine")
        cells = self.graph.cells[positions]
        keys: list[Any]
        if self.graph.rules.heaps:
            keys = [-cells.sum(axis=1, dtype=np.int64), *cells.T]
        else:
            own = self.graph.referee.owns(cells, self.side)
            kings = cells.T if self.graph.referee.has_kings else ()
            keys = [*(~own).T, *(own | (cells == 0)).T, *kings]
        positions = positions[np.lexsort(keys[::-1])]
        _, first, group = np.unique(self.alike[positions], return_index=True, return_inverse=True)
        turn = np.full(len(first), len(self.graph))
        np.minimum.at(turn, group, earliest[positions] // 2 + 1)
        order = np.lexsort((first, turn))
        return positions[first[order]], turn[order]

    def _fill_slots(self) -> None:
        graph, label = self.graph, self.label
        edges = spans(graph.first_edge[label], graph.move_count[label])
        box = np.repeat(np.arange(len(label)), graph.move_count[label])
        leader = np.arange(len(edges))  # the first of each edge's twins
        if self.recipe.merge_twins:
            outcome = box * len(graph) + self.alike[graph.child[edges]]
            _, first, group = np.unique(outcome, return_index=True, return_inverse=True)
            leader = first[group]
        leads = leader == np.arange(len(edges))
        self.slot_edge: Ints = edges[leads]  # slot -> the edge that its label marks
        self.slot_box: Ints = box[leads]
        self.first_slot: Ints = offsets(np.bincount(self.slot_box))
        self._label_edges = edges, (np.cumsum(leads) - 1)[leader], leads
        by_turn = np.array(self.recipe.beads, np.int32)
        self.start: Ints = by_turn[np.minimum(self.turn, len(by_turn)) - 1][self.slot_box]
        self.slot_colour: Ints = np.arange(len(self.slot_box)) - self.first_slot[self.slot_box]
        if self.definition.supplies.colour_by_square:
            targets = [graph.move_of(edge).target for edge in self.slot_edge]
            self.slot_colour = np.searchsorted(graph.referee.geometry.squares, targets)

    @cached_property
    def box_of(self) -> Ints:
        """position -> its box, or -1."""
        box = np.full(len(self.graph), -1, np.int32)
        box[self.alike[self.label]] = np.arange(len(self.label))
        return box[self.alike]

    @cached_property
    def _real_edges(self) -> tuple[Ints, Bools]:
        graph = self.graph
        positions = np.flatnonzero(self.box_of >= 0)
        labels = self.label[self.box_of[positions]]
        counts = graph.move_count[positions]
        edges = spans(graph.first_edge[positions], counts)
        which = np.repeat(np.arange(len(positions)), counts)
        moves = graph.symmetry.carry(
            graph.cells[positions], graph.cells[labels], which, graph.move[edges]
        )
        # Label edges are sorted by box and then by move, so each can be found by that pair.
        label_edges, slots, leads = self._label_edges
        width = np.int64(len(graph.referee.moves))
        known = self.box_of[graph.source[label_edges]] * width + graph.move[label_edges]
        at = np.searchsorted(known, self.box_of[positions][which] * width + moves)
        slot, marked = np.full(len(graph.child), -1, np.int32), np.zeros(len(graph.child), bool)
        slot[edges], marked[edges] = slots[at], leads[at]
        return slot, marked

    @property
    def edge_slot(self) -> Ints:
        """edge -> the slot whose bead stands for it or for its merged twin; else -1."""
        return self._real_edges[0]

    @property
    def marked(self) -> Bools:
        """edge -> whether it is the very move that its slot's bead tells the operator to play."""
        return self._real_edges[1]

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        first = self.first_slot.tolist()
        return tuple(
            Box(index + 1, turn, position, range(first[index], first[index + 1]))
            for index, (turn, position) in enumerate(
                zip(self.turn.tolist(), self.label.tolist(), strict=True)
            )
        )

    def action_at(self, position: Position) -> Action:
        return Action(self.action[position])

    def box_at(self, position: Position) -> Box | None:
        index = self.box_of[position]
        return self.boxes[index] if index >= 0 else None

    def box_holding(self, slot: Slot) -> Box:
        return self.boxes[int(self.slot_box[slot])]

    def moves_at(self, position: Position) -> dict[Slot, Edge]:
        """What each bead of this position's box means on the real board, in the label's order."""
        edges = (edge for edge in self.graph.edges(position) if self.marked[edge])
        return dict(sorted((int(self.edge_slot[edge]), edge) for edge in edges))

    @property
    def colours_needed(self) -> int:
        return int(self.slot_colour.max()) + 1

    @cached_property
    def colours(self) -> tuple[Colour, ...]:
        """What `slot_colour` indexes. Raises if the user owns too few."""
        return choose_colours(self.definition, self.colours_needed)

    def colour_of(self, slot: Slot) -> Colour:
        return self.colours[int(self.slot_colour[slot])]

    @property
    def first_boxes(self) -> list[Box]:
        """Those of its earliest turn. A kit has run dry when one of them is empty."""
        return [box for box in self.boxes if box.turn == self.boxes[0].turn]

    @property
    def first_choice(self) -> Box:
        """The first box with more than one colour, if there is one."""
        return next((box for box in self.boxes if box.slots[1:]), self.boxes[0])

    def with_recipe(self, recipe: Recipe, numbered: bool = False) -> "Machine":
        """Another machine for this game. `numbered` gives it tokens, so that colours never lack."""
        supplies = self.definition.supplies
        supplies = replace(supplies, colours=(), numbers=True) if numbered else supplies
        return Machine(
            replace(self.definition, recipe=recipe, supplies=supplies), self.most_positions
        )

    def bead_name(self, slot: Slot) -> str:
        """Box and colour as the log writes them: `7K`, or `12#3` for a numbered token."""
        colour = self.colour_of(slot)
        return f"{self.slot_box[slot] + 1}{'#' if colour.is_token else ''}{colour.letter}"

    @cached_property
    def code(self) -> str:
        by_square = self.definition.supplies.colour_by_square
        return kit_code(self.graph.rules, self.recipe, self.colours, by_square)


def load_machine(game: str | PathLike[str], most_positions: int = MOST_POSITIONS) -> Machine:
    """The machine of a built-in's name or a definition file."""
    return Machine(load_definition(game), most_positions)
