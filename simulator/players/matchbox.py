"""The matchbox machine as a player and a learner. Its rules are the kit's own."""

from dataclasses import replace
from typing import Any

import numpy as np

from simulator.arrays import Ints
from simulator.chance import Chance
from simulator.definition.model import Side
from simulator.errors import MatchboxError
from simulator.game.exact import Policy
from simulator.game.graph import Graph
from simulator.game.referee import winner_when
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine
from simulator.machine.round import Round, Seat
from simulator.players.games import NO_MOVE, Picker
from simulator.players.learner import Saveable
from simulator.players.player import Choice, Thoughts, Turn, as_choice

_MOST_BEADS = 10**9


def machine_for(machine: Machine, side: Side) -> Machine:
    """The machine itself, or one with the same bead rules for the other side."""
    if side == machine.side:
        return machine
    other = machine.with_recipe(
        replace(machine.definition.recipe.for_side(side), number_by_heap=False)
    )
    try:
        other.colours  # noqa: B018
    except MatchboxError:  # nobody will build this one, so it need not make do with their colours
        return other.with_recipe(other.definition.recipe, numbered=True)
    return other


def seated(picker: Picker) -> Seat:
    """Lets any player take the opponent's turns in a kit's game."""

    def play(game: Round) -> None:
        edge = int(picker(np.array([game.position]))[0])
        game.play(None if edge == NO_MOVE else edge)

    return play


class Matchbox(Saveable):
    kind = "matchbox"
    games_at_once = 1

    def __init__(self, kit: Kit, seed: int = 0) -> None:
        super().__init__(kit.machine.graph)
        self.kit = kit
        self.sides = {kit.machine.side}
        self.chance = Chance(seed)

    def policy(self, graph: Graph, side: Side) -> Policy:
        return self.kit.policy()

    def choose(self, turn: Turn) -> Choice:
        return as_choice(turn, self.kit.policy())

    def thoughts(self, turn: Turn) -> Thoughts:
        machine = self.kit.machine
        moves = machine.moves_at(turn.position)
        marks = {edge: str(self.kit.contents[slot]) for slot, edge in moves.items()}
        return Thoughts(marks, "beads")

    def practise(self, opponent: Picker | None, side: Side, count: int, done: float) -> Ints:
        assert opponent is not None
        return np.array([self._play(opponent) for _ in range(count)])

    def _play(self, opponent: Picker) -> int:
        game = Round(self.kit)
        result = game.play_out(lambda game: game.operate(self.chance), seated(opponent))
        game.finish()
        return winner_when(self.kit.machine.side, result)

    def memory(self) -> dict[str, Any]:
        """`{"7": {"a3-a2": 1}}`: by box, the beads for each move on its label."""
        return {
            str(box.number): {self._move_name(slot): self.kit.contents[slot] for slot in box.slots}
            for box in self.kit.machine.boxes
        }

    def recall(self, memory: dict[str, Any]) -> None:
        machine = self.kit.machine
        contents = [
            memory[str(box.number)][self._move_name(slot)]
            for box in machine.boxes
            for slot in box.slots
        ]
        if not all(type(beads) is int and 0 <= beads <= _MOST_BEADS for beads in contents):
            raise ValueError("not counts of beads")
        self.kit = Kit(machine, contents)

    def _move_name(self, slot: int) -> str:
        return self.graph.move_of(int(self.kit.machine.slot_edge[slot])).name
