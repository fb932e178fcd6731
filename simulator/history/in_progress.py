"""The game that is being played at a table, with undo. It touches no file."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from simulator.chance import Chance
from simulator.errors import MatchboxError
from simulator.game.exact import as_worst_case
from simulator.game.graph import Edge
from simulator.history.replay import Replay
from simulator.machine.actions import Action
from simulator.machine.boxes import Box, Slot
from simulator.machine.opponents import style_choices
from simulator.machine.round import Round


class Hint(NamedTuple):
    """The human's moves with the best chance of beating the kit, if any has one."""

    edges: tuple[Edge, ...]
    chance: float


class _Waiting(Exception):
    """The entries have run out."""


class GameInProgress:
    """`round` always waits for a choice of move or for a bead; other moves play themselves.

    It is played afresh from its entries after every change, on the kit as `replay` leaves it.
    The table is believed over the record.
    """

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.entries: list[int | None] = []  # edges and slots; None resigns, or finds no bead
        self.starter: int | None = None  # unless it is the side whose turn that is
        self.rebuild()

    def let_begin(self, starter: int) -> None:
        if self.entries or starter not in self.replay.starters:
            raise MatchboxError("That side cannot begin this game now.")
        self.starter = starter
        self.rebuild()

    def move(self, edge: Edge | None) -> None:
        """The human's move, or the machine's where luck chooses it. With None the human resigns."""
        action, legal = self.round.action, edge in self.round.choices
        if action == Action.LUCK and not legal:
            raise MatchboxError("That is not a move that the machine can play now.")
        if action not in (Action.OPPONENT, Action.LUCK) or not (legal or edge is None):
            raise MatchboxError("That is not a move that the human can play now.")
        self.entries.append(edge)
        self.rebuild()

    def bead(self, slot: Slot | None) -> None:
        """The bead drawn; None if the box is empty."""
        if (box := self.round.box) is None or not (slot is None or slot in box.slots):
            raise MatchboxError("That is not a bead of the box that is open now.")
        self.entries.append(slot)
        self.rebuild()

    def shake(self, chance: Chance) -> Slot | None:
        """A bead from the open box of a virtual kit."""
        box, kit, out = self.round.box, self.round.kit, self.round.drawn
        return kit.draw(box, chance, out) if box and any(kit.inside(box, out)) else None

    def undo(self) -> bool:
        """Takes back the last entry. False if there is none."""
        started = bool(self.entries)
        del self.entries[-1:]
        self.rebuild()
        return started

    def hint(self) -> Hint | None:
        """None unless the human is to move and the boxes' contents are known."""
        if self.round.action != Action.OPPONENT or not self.replay.known:
            return None
        kit, graph, position = self.round.kit, self.replay.machine.graph, self.round.position
        spots = self.round.without_repeats(kit.weak_spots())
        edges = style_choices(graph, position, "coach", spots)
        chance = (kit.loss_chances() if graph.repeats else spots)[position]
        can_win = bool(spots[graph.child[edges[0]]] > 0)
        return Hint(tuple(edges), as_worst_case(graph, chance)) if can_win else Hint((), 0.0)

    def rebuild(self) -> None:
        self.round = Round(
            self.replay.kit.copy(),
            self.replay.starters[0] if self.starter is None else self.starter,
        )
        self.before = self.replay.kit.copy()  # as the boxes really were when this game began
        self.corrected: list[Box] = []  # found to differ from the record during this game
        self.refilled = False  # the open box was empty, and the operator must first refill it
        self._left = self.entries[::-1]
        with suppress(_Waiting):
            self.round.play_out(self._operate, lambda game: game.play(self._next()))

    def _next(self) -> int | None:
        if not self._left:
            raise _Waiting
        choice, self.refilled = self._left.pop(), False
        return choice

    def _operate(self, game: Round) -> None:
        """Stops even at a box that should be empty, as the real one may not be."""
        if game.action == Action.LUCK:
            return game.play(self._next() if game.choices[1:] else game.choices[0])
        if (box := game.box) is None:
            return game.play_fixed_move()
        self.refilled |= not game.kit.total(box) and game.open_box()
        if (slot := self._next()) is not None:
            if game.kit.contents[slot] <= game.drawn.count(slot):
                self._believe(box, {slot: game.drawn.count(slot) + 1})
            return game.play_bead(slot)
        if game.machine.recipe.shared and game.machine.has_heart[box.index]:
            self.refilled = True  # as the class has it, which is what the record holds
            return
        if game.open_box():
            self._believe(box, {slot: game.drawn.count(slot) for slot in box.slots})
        self.refilled = game.open_box()
        if not self.refilled:
            game.find_empty()

    def _believe(self, box: Box, contents: Mapping[Slot, int]) -> None:
        """What the box is found to hold takes the place of any refill that it has just had."""
        self.round.refill = []
        for slot in box.slots:
            self.round.kit.set(slot, beads := contents.get(slot, self.round.kit.contents[slot]))
            self.before.set(slot, beads)
        if box.index not in self.replay.unsure and box not in self.corrected:
            self.corrected.append(box)
