"""A machine: its boxes, with the rules for their beads."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from os import PathLike

import numpy as np

from simulator.arrays import Bools, Ints
from simulator.definition.load import load_definition
from simulator.definition.model import Definition, Recipe
from simulator.errors import MatchboxError
from simulator.game.explore import MOST_POSITIONS
from simulator.game.graph import Graph
from simulator.machine.blame import safe_positions
from simulator.machine.boxes import Box, Boxes
from simulator.machine.code import kit_code
from simulator.machine.colours import fewer_colours
from simulator.machine.hearts import hearts, opening_boxes
from simulator.machine.rewards import Learning, why_not_allowed
from simulator.pictures import Pictured
from simulator.supplies import FACES


class Machine(Boxes, Pictured):
    """Boxes and rules, without beads."""

    def __init__(
        self,
        definition: Definition,
        most_positions: int = MOST_POSITIONS,
        graph: Graph | None = None,
    ) -> None:
        if refusal := why_not_allowed(definition.recipe, definition.supplies):
            raise definition.source.error(*refusal)
        super().__init__(definition, most_positions, graph)
        self.learning = Learning(self.recipe)
        if definition.supplies.has_dice and not self.suits_a_die:
            cause = f"A die has {FACES} faces, but a box of this kit has {self.most_moves} moves."
            command = fewer_colours(definition, FACES)
            remedy = f"Remove this line. To find a kit that suits a die, then run: {command}"
            raise definition.source.error(cause, remedy, "supplies", "bead")

    @property
    def most_moves(self) -> int:
        """In one box."""
        return int(np.diff(self.first_slot).max())

    @property
    def suits_a_die(self) -> bool:
        return self.definition.supplies.container.is_sheet and self.most_moves <= FACES

    def __repr__(self) -> str:
        return f"<Machine for {self.name}: {len(self.label):,} boxes>"

    @cached_property
    def keeps_last_bead(self) -> Bools:
        """By box."""
        return np.array([self.learning.empty_box.keeps_last_bead(first) for first in self.is_first])

    @cached_property
    def has_heart(self) -> Bools:
        """By box. It is no part of the recipe, nor of the kit code."""
        return hearts(self, self.learning)

    @cached_property
    def heart_boxes(self) -> list[Box]:
        return [self.boxes[index] for index in np.flatnonzero(self.has_heart).tolist()]

    @cached_property
    def is_refilled(self) -> Bools:
        """box -> whether it gets beads if it is opened empty. Else the kit resigns, or plays on."""
        starts_with_beads = np.bincount(self.slot_box, self.start) > 0
        return self.has_heart | (starts_with_beads & (not self.learning.empty_box.passes_blame))

    @cached_property
    def when_empty(self) -> Ints:
        """slot -> its refill, if its box is empty; or 1 if the kit plays on, and else 0."""
        refills = np.full_like(self.start, self.recipe.refill) if self.recipe.refill else self.start
        return np.where(
            self.is_refilled[self.slot_box], refills, int(self.learning.empty_box.plays_on)
        )

    def plays_on_at(self, box: Box) -> bool:
        """If it is found empty."""
        return self.learning.empty_box.plays_on and not self.is_refilled[box.index]

    @cached_property
    def doomed(self) -> Bools:
        """position -> whether it loses from there to good play. Luck is no way to avoid that."""
        if self.recipe.guided:
            return ~safe_positions(self, self.start > 0)
        return self.graph.value_for(self.side) < 0

    @cached_property
    def runs_dry(self) -> Bools:
        """box -> whether the kit has run dry when it is empty."""
        return self.is_first | (self.has_heart & opening_boxes(self))

    def with_recipe(self, recipe: Recipe, numbered: bool = False) -> "Machine":
        """Another machine for this game. `numbered` gives it tokens, so that colours never lack."""
        supplies = self.definition.supplies
        if numbered:
            supplies = replace(supplies.without_dice(), colours=(), numbers=True)
        other = replace(self.definition, recipe=recipe, supplies=supplies)
        return Machine(other, self.most_positions, self.graph)

    @cached_property
    def code(self) -> str:
        by_square = self.definition.supplies.colour_by_square
        rows = list(self.rows()) if self.recipe.own_boxes else []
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


def check_machine(given: object) -> None:
    """For the public functions, which are often given a game's name in its place."""
    if not isinstance(given, Machine):
        raise MatchboxError(f"{given!r} is not a machine.", "Give what load_machine(GAME) returns.")


def load_machine(game: str | PathLike[str], most_positions: int = MOST_POSITIONS) -> Machine:
    """The machine of a built-in's name or a definition file."""
    return Machine(load_definition(game), most_positions)
