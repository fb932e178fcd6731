"""Each reward: what it does to the beads, what follows from that, and which message tells it.

Its twin is `learn` in compiled.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from typing import ClassVar

import numpy as np

from simulator.arrays import Bools
from simulator.definition.model import Recipe, Result, Supplies
from simulator.machine.blame import leads_to, passes_back
from simulator.machine.boxes import Boxes
from simulator.machine.empty_box import EMPTY_BOX_RULES

Contents = Sequence[int]  # by slot
NOTHING, EVERY_MOVE, LAST_MOVE, LAST_CHOICE, BLOCK = range(5)
# A `finish`: the game was ended by some later move, by the last bead's own, or by the very next.
LATER, BY_BEAD, BY_REPLY = range(3)


@dataclass(frozen=True)
class EveryMove:
    """After this `result`, each bead drawn gets `beads` more. The other rewards vary this one."""

    result: Result
    beads: int
    target: ClassVar = "every move"
    code: ClassVar = EVERY_MOVE
    keeps: ClassVar = False
    trusts_opponent: ClassVar = False  # it keeps a move just because nobody punished it

    @property
    def twin(self) -> tuple[int, int, bool]:
        return self.code, self.beads, self.keeps

    def chosen(
        self, machine: Boxes, beads: Contents, drawn: Sequence[int], finish: int
    ) -> Sequence[int]:
        """The slots, of those drawn, that it acts on."""
        return drawn

    def changes(
        self, machine: Boxes, learning: "Learning", beads: Contents, slot: int, finish: int
    ) -> list[tuple[int, int]]:
        """The beads to add to each slot for one of those, or to remove if negative."""
        box = machine.box_holding(slot)
        if self.keeps:
            return [(other, -beads[other]) for other in box.slots if other != slot]
        held, total = beads[slot], sum(beads[box.slots.start : box.slots.stop])
        stays = learning.empty_box.keeps_last_bead(machine.is_first[box.index])
        room = max(
            0, min((learning.most_beads or inf) - total, (learning.most_of_colour or inf) - held)
        )
        if learning.empty_box.renews and held + self.beads <= 0:
            return [(slot, int(machine.start[slot]) - held)]
        spare = max(0, min(held - learning.keeps_colours, total - stays))
        return [(slot, int(max(-spare, min(self.beads, room))))]

    @property
    def is_sound(self) -> bool:
        """Whether, without slips, no opponent can make it take a bead that the kit needs.

        A defeat proves the last move wrong, and the last choice too, but nothing earlier.
        A win or a draw proves a move right only if that move ended the game.
        """
        if self.keeps:
            return not self.trusts_opponent and self.result != Result.LOSS
        return self.beads >= 0 or (self.result == Result.LOSS and self.code != EVERY_MOVE)

    def can_act(self, machine: Boxes) -> bool:
        return bool(leads_to(machine, self.result)[machine.graph.child[machine.slot_edge]].any())

    def can_take(self, machine: Boxes, learning: "Learning") -> Bools:
        """edge -> whether it could ever take that move's beads. In doubt, yes."""
        graph = machine.graph
        if learning.keeps_colours:
            return np.zeros(len(graph.child), bool)
        # A machine that can lose its good moves may resign anywhere.
        if self.beads >= 0 or (self._resigns(learning) and learning.loses_good_moves):
            return np.full(len(graph.child), self.beads < 0)
        return self._blamed(machine, learning)[graph.child]

    def _resigns(self, learning: "Learning") -> bool:
        return self.result == Result.LOSS and learning.empty_box.passes_blame

    def _blamed(self, machine: Boxes, learning: "Learning") -> Bools:
        """position -> whether a bead that leads there can be removed."""
        return leads_to(machine, self.result)

    def can_empty(self, machine: Boxes, learning: "Learning") -> Bools:
        """slot -> whether it could take those beads even if they were their box's last."""
        return self.can_take(machine, learning)[machine.slot_edge] & (self.beads < 0)

    @property
    def message(self) -> str:
        how = "add" if self.beads > 0 else "remove-one" if self.beads == -1 else "remove"
        return f"{'keep' if self.keeps else how}.{self.target.replace(' ', '-')}"


class LastMove(EveryMove):
    target, code = "last move", LAST_MOVE

    def chosen(
        self, machine: Boxes, beads: Contents, drawn: Sequence[int], finish: int
    ) -> Sequence[int]:
        return drawn[-1:]

    def _blamed(self, machine: Boxes, learning: "Learning") -> Bools:
        if self._resigns(learning):
            return passes_back(machine, self.result)
        return leads_to(machine, self.result, past_boxes=False)


class LastChoice(EveryMove):
    """The last bead that had a rival in its box, and the beads after it."""

    target, code = "last choice", LAST_CHOICE

    def chosen(
        self, machine: Boxes, beads: Contents, drawn: Sequence[int], finish: int
    ) -> Sequence[int]:
        colours = [sum(beads[s] > 0 for s in machine.box_holding(slot).slots) for slot in drawn]
        choices = [turn for turn, count in enumerate(colours) if count > 1]
        return drawn[choices[-1] :] if choices else []

    def _blamed(self, machine: Boxes, learning: "Learning") -> Bools:
        return (leads_to if learning.loses_good_moves else passes_back)(machine, self.result)

    def can_empty(self, machine: Boxes, learning: "Learning") -> Bools:
        """An earlier box must have had the choice."""
        later, first = machine.reached, machine.first_boxes[0].turn
        if not machine.graph.repeats:
            later = later & (machine.graph.most_moves(machine.side) >= first)
        return super().can_empty(machine, learning) & np.isin(
            machine.slot_box, machine.box_of[later]
        )


def _beside(machine: Boxes, kept: Bools) -> Bools:
    """edge -> whether its box has another move, which is one of these."""
    keepers, slot = kept[machine.slot_edge], machine.edge_slot
    others = np.bincount(machine.slot_box, keepers)[machine.slot_box] - keepers
    return np.asarray((slot >= 0) & (others > 0)[slot])


class KeepWinningMove(LastMove):
    keeps = True

    def chosen(
        self, machine: Boxes, beads: Contents, drawn: Sequence[int], finish: int
    ) -> Sequence[int]:
        return drawn[-1:] if finish == BY_BEAD else []

    def can_act(self, machine: Boxes) -> bool:
        return bool(machine.graph.wins_at_once[machine.slot_edge].any())

    def can_take(self, machine: Boxes, learning: "Learning") -> Bools:
        return _beside(machine, machine.graph.wins_at_once)


class KeepLastChoice(LastChoice):
    keeps = trusts_opponent = True

    def can_take(self, machine: Boxes, learning: "Learning") -> Bools:
        return _beside(machine, leads_to(machine, self.result)[machine.graph.child])


class KeepTheBlock(LastMove):
    """If the very next move won, all moves of that box that lose as quickly leave with the bead."""

    target, code = "block", BLOCK

    def changes(
        self, machine: Boxes, learning: "Learning", beads: Contents, slot: int, finish: int
    ) -> list[tuple[int, int]]:
        slots = machine.box_holding(slot).slots if finish == BY_REPLY else ()
        blunders = [each for each in slots if machine.graph.blunders[machine.slot_edge[each]]]
        last = [] if slot in blunders else super().changes(machine, learning, beads, slot, finish)
        return [*((each, -beads[each]) for each in blunders), *last]


_RULES = (EveryMove, LastMove, LastChoice, KeepWinningMove, KeepLastChoice, KeepTheBlock)
RewardRule = EveryMove


class Learning:
    """A recipe's bead rules. Nothing else reads them from the recipe."""

    def __init__(self, recipe: Recipe) -> None:
        kinds = {(rule.target, rule.keeps): rule for rule in _RULES}
        self.rewards = [  # by Result
            kinds[reward.target, reward.keep](result, reward.beads) if reward else None
            for result, reward in zip(Result, map(recipe.reward, Result), strict=True)
        ]
        self.empty_box = next(rule for rule in EMPTY_BOX_RULES if rule.name == recipe.empty_box)
        self.most_beads, self.most_of_colour = recipe.most_beads, recipe.most_of_colour
        self.keeps_colours = self.empty_box.keeps == "colour"
        self.in_use = list(filter(None, self.rewards))
        self.adds_beads = any(rule.beads > 0 for rule in self.in_use)
        self.trusts_opponent = any(rule.trusts_opponent for rule in self.in_use)
        # A defeat then undoes whatever was kept on the way to it.
        loss = self.rewards[Result.LOSS]
        self.heals = bool(
            loss and loss.code == EVERY_MOVE and loss.beads < 0 and self.empty_box.refills
        )
        self.is_sound = all(rule.is_sound for rule in self.in_use)
        self.loses_colours = not self.keeps_colours and any(
            rule.beads < 0 or rule.keeps for rule in self.in_use
        )
        # Then a defeat can prove a slip. In a class, the teacher's check list sees to those.
        self.shows_slips = self.is_sound and self.loses_colours and not recipe.shared
        self.minds_replies = any(rule.code == BLOCK for rule in self.in_use)
        # Then a move is either there or gone, and can be crossed out or called out.
        self.only_loses_moves = recipe.one_bead_each and not (
            self.adds_beads or self.empty_box.refills or self.keeps_colours
        )
        # Whether it can lose a good move without even losing a game.
        self.loses_good_moves = not self.keeps_colours and any(
            not r.is_sound and r.result != Result.LOSS for r in self.in_use
        )


def why_not_allowed(recipe: Recipe, supplies: Supplies) -> tuple[str, str, str, str] | None:
    """A cause, a remedy and a place, if these bead rules do not go with the rest of the kit."""
    learning = Learning(recipe)
    need = "the kit must start with one bead a move and only lose beads"
    remedy = "Write 'beads: 1', add no beads after a game, and do not refill; or"
    if supplies.has_dice and not learning.only_loses_moves:
        cause = f"A die gives each open move on a sheet the same chance, so {need}."
        return cause, f"{remedy} use beads.", "supplies", "bead"
    if supplies.container.is_sheet and not learning.only_loses_moves:
        cause = f"On a sheet a move can only be crossed out, so {need}."
        return cause, f"{remedy} choose another container, such as cup.", "supplies", "container"
    if recipe.shared and not learning.only_loses_moves:
        cause = f"A class shares its learning by calling out lost beads, so {need}."
        return cause, f"{remedy} write 'learns from: own games'.", "machine", "learns from"
    if learning.minds_replies and learning.empty_box.keeps:
        cause = f"'block: keep' can empty a box, which 'empty box: {recipe.empty_box}' forbids."
        return cause, "Write 'empty box: resign'.", "machine", "empty box"
    if learning.keeps_colours and any(rule.keeps for rule in learning.in_use):
        cause = f"'keep' takes whole colours out, which 'empty box: {recipe.empty_box}' forbids."
        return cause, "Write 'empty box: never'.", "machine", "empty box"
    return None
