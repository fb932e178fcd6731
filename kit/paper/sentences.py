"""Turns a game's rules and a machine's recipe into the rulebook's sentences."""

from dataclasses import astuple

import numpy as np

from kit.paper.facts import kit_wording
from kit.words import listed, plural
from simulator.definition.model import Direction, Result, Reward
from simulator.definition.schema import DIRECTIONS
from simulator.game.graph import START
from simulator.machine.actions import Action
from simulator.machine.cases import cases_of
from simulator.machine.machine import Machine
from simulator.shake.advice import capacity, shakes_needed


class Sentences:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.rules, self.recipe = machine, machine.graph.rules, machine.recipe
        self.supplies = machine.definition.supplies
        self.cases = cases_of(machine)
        self.words = kit_wording("rules", machine)
        self.fullest = int(np.bincount(machine.slot_box, machine.start).max())

    def sides(self) -> str:
        alike = self.rules.heaps or self.rules.shared_pieces
        side = self.machine.side
        key = f"{'order' if alike else 'sides'} {side}"
        return self.words(key, machine_look=self._look(side), human_look=self._look(1 - side))

    def _look(self, side: int) -> str:
        name, look = astuple(self.machine.definition.pieces[side])
        if (name, look) in (("X", "cross"), ("O", "nought")):
            return ""
        return self.words(f"look {look if look in ('cross', 'nought', 'stick') else side}")

    def _directions(self, directions: tuple[Direction, ...]) -> str:
        left, names = set(directions), []
        for name, covered in DIRECTIONS.items():
            if left >= set(covered):
                left -= set(covered)
                names.append(self.words(f"direction {name}"))
        return listed(names, "or")

    def moves(self) -> list[str]:
        rules, words = self.rules, self.words
        if rules.heaps:
            any_number = rules.take == tuple(range(1, max(rules.heaps) + 1))
            amount = words("any number") if any_number else listed(rules.take, "or")
            return [words("take one" if len(rules.heaps) == 1 else "take", amount=amount)]
        if rules.bite:
            return [words("bite")]
        piece = words("shared piece" if rules.shared_pieces else "own piece")
        ways = [words(f"place {rules.place}", piece=piece)] if rules.place else []
        for kind, directions in (("step", rules.step), ("capture", rules.capture)):
            if directions:
                ways.append(words(kind, piece=piece, directions=self._directions(directions)))
        lines = [words("one way", way=ways[0])] if len(ways) == 1 else [
            words("many ways", ways="; or ".join(ways))
        ]  # fmt: skip
        symmetric = {(-up, right) for up, right in rules.step} == set(rules.step) and {
            (-up, right) for up, right in rules.capture
        } == set(rules.capture)
        return lines if symmetric and rules.far_row is None else [*lines, words("forward")]

    def endings(self) -> list[str]:
        rules, words = self.rules, self.words
        met = self._endings_met()
        lines = [
            words("line", length=length, result=words(f"result {result.word}"))
            for length, result in rules.lines
            if f"{length} in a row" in met
        ]
        if rules.far_row is not None and "reach far row" in met:
            lines.append(words("far row", result=words(f"result {rules.far_row.word}")))
        if "cannot move" in met:
            takes_last = rules.bite or (rules.heaps and rules.take[0] == 1)
            fills = rules.place and not rules.step and not rules.capture
            key = "last piece" if takes_last else "full board" if fills else "cannot move"
            result = rules.cannot_move.opposite if takes_last or fills else rules.cannot_move
            lines.append(words(key, result=words(f"result {result.word}")))
        return lines + ([words("first ending counts")] if len(rules.lines) > 1 else [])

    def _endings_met(self) -> set[str]:
        graph, met = self.machine.graph, set()
        for side in (0, 1):
            boards = graph.cells[(graph.winner >= 0) & (graph.side == side)]
            unexplained = np.ones(len(boards), bool)
            for why, _, ended in graph.referee.endings(boards, side):
                if (ended & unexplained).any():
                    met.add(why)
                unexplained &= ~ended
        return met

    def without_box(self) -> list[str]:
        """In the order in which the operator must check them."""
        order = (Action.OPENING, Action.WINNING, Action.FORCED, Action.HOPELESS, Action.BLOCKING)
        opening = self.recipe.opening and self.move_words(int(self.machine.fixed_edge[START]))
        return [
            self.words(f"no box {action.name.lower()}", opening=opening)
            for action in order
            if action in self.cases.actions
        ]

    def move_words(self, edge: int) -> str:
        move = self.machine.graph.move_of(edge)
        key = "move take one" if len(self.rules.heaps) == 1 else f"move {move.kind}"
        return self.words(key, move=move.name, count=move.count, heap=move.name[0])

    def marks(self) -> str:
        """How a bead's move is shown."""
        rules = self.rules
        kinds = {"heaps": rules.heaps, "bite": rules.bite, "place": rules.place,
                 "arrow": rules.step or rules.capture}  # fmt: skip
        return " ".join(self.words(f"mark {kind}") for kind, used in kinds.items() if used)

    def shake(self) -> str:
        container, bead = self.supplies.container, self.supplies.bead
        holds = capacity(container, bead)
        if holds is None:
            return self.words("draw mat")
        fullest = self.fullest
        shakes = shakes_needed(container, bead, min(fullest, holds))
        most = shakes_needed(container, bead, holds)
        sentence = self.words(f"draw {container.form}", times=plural(shakes, "time"))
        if self.cases.adds_beads and most > shakes:
            sentence += " " + self.words("shake more", times=plural(most, "time"))
        return sentence

    def overflow(self) -> list[str]:
        holds = capacity(self.supplies.container, self.supplies.bead)
        fullest = self.fullest
        if self.cases.adds_beads:
            fullest = max(fullest, self.recipe.most_beads or 10**9)
        return [self.words("overflow", holds=holds)] if holds and fullest > holds else []

    def empty_box(self) -> list[str]:
        if not self.cases.box_can_empty:
            return []
        dries = self.cases.can_run_dry and self.recipe.empty_box == "resign"
        return [self.words(f"empty {self.recipe.empty_box}") + f" {self.words('dry')}" * dries]

    def reward(self, result: Result) -> str:
        reward: Reward | None = self.cases.rewards[result]
        if reward is None:
            return self.words("reward nothing")
        if reward.keep:
            return self.words(f"keep {reward.target}")
        count = abs(reward.beads)
        how = "add" if reward.beads > 0 else "remove one" if count == 1 else "remove"
        more = plural(count if reward.beads > 0 else count - 1, "more bead")
        key = f"{how} {reward.target}"
        if (
            key == "remove one last choice"
            and self.recipe.beads == (1,)
            and not self.cases.adds_beads
        ):
            key = "remove back from empty"
        sentence = self.words(key, more=more)
        if reward.beads > 0 and self.recipe.most_beads:
            sentence += " " + self.words("most beads", most=self.recipe.most_beads)
        if reward.beads < 0 and self.cases.last_bead_stays:
            sentence += " " + self.words("last bead stays")
        return sentence

    def after_game(self) -> list[tuple[str, str]]:
        return [(self.words(f"after {r.word}"), self.reward(r)) for r in self.cases.results]
