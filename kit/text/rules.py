"""Turns a machine's recipe into the rulebook's sentences."""

from collections.abc import Iterator
from math import inf

import numpy as np

from kit.text.catalogue import t, variant
from kit.text.game_rules import GameRules
from kit.text.names import move_words
from simulator.definition.model import Result
from simulator.game.graph import START
from simulator.machine.actions import Action
from simulator.machine.cases import cases_of
from simulator.machine.machine import Machine
from simulator.shake.advice import capacity, shakes_needed

_CHECKED = (Action.WINNING, Action.FORCED, Action.HOPELESS, Action.BLOCKING, Action.LUCK)


class Sentences(GameRules):
    def __init__(self, machine: Machine) -> None:
        super().__init__(machine)
        self.learning = machine.learning
        self.supplies = machine.definition.supplies
        self.on_sheet = self.supplies.container.is_sheet
        self._sheet = self.on_sheet and "sheet"
        self.cases = cases_of(machine)
        # With never two beads of a colour, a rule can often be said more simply.
        self._single = machine.recipe.one_bead_each and not self.cases.adds_beads
        self.fullest = int(np.bincount(machine.slot_box, machine.start).max())
        self.holds = capacity(self.supplies.container, self.supplies.bead)

    def without_box_rules(self) -> Iterator[tuple[Action | None, str]]:
        """In the order in which to check them, each with any action that it is for."""
        machine, actions = self.machine, self.cases.actions
        if Action.OPENING in actions:
            yield Action.OPENING, move_words(machine.graph, machine.fixed_edge[START], "opening")
            returns = machine.played & machine.reached[machine.graph.source]
            if (machine.action[machine.graph.child[returns]] == Action.OPENING).any():
                yield None, t("rules.opening-again")
        graph = machine.graph
        no_own_goals = not (graph.winner[graph.child] == 1 - graph.side[graph.source]).any()
        for action in (each for each in _CHECKED if each in actions):
            yield (
                action,
                t(variant(f"rules.no-box-{action.name.lower()}", no_own_goals and "plain")),
            )
        yield from ((None, text) for text in self.extra_turns())

    def without_box(self) -> list[str]:
        return [text for _, text in self.without_box_rules()]

    def shake(self) -> str:
        container, bead = self.supplies.container, self.supplies.bead
        if self.holds is None:
            return t(variant(f"rules.draw-{container.form}", self.drawn_with))
        shakes = shakes_needed(container, bead, min(self.fullest, self.holds))
        most = shakes_needed(container, bead, self.holds)
        more = (
            [t("rules.shake-more", times=most)] if self.cases.adds_beads and most > shakes else []
        )
        return " ".join([t(f"rules.draw-{container.form}", times=shakes), *more])

    def instead_of_beads(self) -> list[str]:
        """What the pages' beads and colours stand for, and how a die can take their place."""
        has_tokens, has_dice = self.machine.colours[0].is_token, self.supplies.has_dice
        notes = {
            "rules.tokens": has_tokens and not has_dice,
            "rules.counters": self.supplies.bead.name == "counters" and not has_tokens,
            "rules.or-a-die": self.machine.suits_a_die and not has_dice,
        }
        return [t(key) for key, applies in notes.items() if applies]

    @property
    def drawn_with(self) -> str:
        """The detail of a message's key, where that is not a bead of some colour."""
        if self.supplies.has_dice:
            return "dice"
        if self.machine.colours[0].is_token:
            return "tokens"
        return "counters" if self.supplies.bead.name == "counters" else ""

    def overflow(self) -> list[str]:
        by_colour = (self.learning.most_of_colour or inf) * np.diff(self.machine.first_slot).max()
        grows_to = min(self.learning.most_beads or inf, by_colour) if self.cases.adds_beads else 0
        overflows = self.holds is not None and max(self.fullest, grows_to) > self.holds
        return [t("rules.overflow", holds=self.holds)] if overflows else []

    def empty_box(self) -> list[str]:
        rule, hearts = self.learning.empty_box, bool(self.machine.heart_boxes)
        shared = self.machine.recipe.shared and "class"
        if refill := self.machine.recipe.refill:
            return (
                [t("rules.empty-refill-with", beads=refill)] if self.learning.loses_colours else []
            )
        if not rule.passes_blame:
            in_use = self.cases.box_can_empty or self.learning.loses_colours
            return [t(variant("rules.empty-refill", self._sheet, shared))] if in_use else []
        lines = [t(variant("rules.empty-heart", self._sheet, shared))] if hearts else []
        if self.cases.box_can_empty:
            details = self._sheet, hearts and "other"
            plays_on = rule.plays_on and variant("rules.empty-any-move", *details)
            lines.append(t(plays_on or variant("rules.empty-resign", *details)))
        return lines

    def heart_list(self) -> list[str]:
        """For labels that were printed without hearts."""
        numbers = [box.number for box in self.machine.heart_boxes]
        return [t("rules.hearts", numbers=numbers, count=len(numbers))] if numbers else []

    def second_look(self) -> list[str]:
        removes = any(
            rule and (rule.beads < 0 or rule.keeps) for rule in self.cases.rewards.values()
        )
        return [t(variant("rules.second-look", self._sheet))] if removes else []

    def reward(self, result: Result) -> Iterator[str]:
        if (rule := self.cases.rewards[result]) is None:
            yield t(variant("rules.reward-nothing", self._sheet))
            return
        if self.on_sheet:
            key = f"crossing.{rule.message.replace('remove-one', 'remove')}"
            yield t(
                variant(key, result == Result.WIN and self.cases.bead_ends_every_win and "always")
            )
            if key == "crossing.remove.block":
                yield t("crossing.how-to-check")
                if Action.HOPELESS in self.cases.actions:
                    yield t("crossing.resigned")
        else:
            key = variant(f"reward.{rule.message}", self._single and "single")
            yield t(key, more=max(rule.beads, -rule.beads - 1))
        if rule.beads > 0 and self.learning.most_beads:
            yield t("rules.most-beads", most=self.learning.most_beads)
        if rule.beads > 0 and self.learning.most_of_colour:
            yield t("rules.most-of-colour", most=self.learning.most_of_colour)
        if rule.beads < 0 and self.learning.empty_box.renews:
            yield t("recipe.empty.refill-each-colour")
        elif rule.beads < 0 and self.cases.last_bead_stays:
            key = variant("rules.last-bead-stays", self.learning.empty_box.keeps, self._sheet)
            yield t(
                key,
                numbers=(first := [b.number for b in self.machine.first_boxes]),
                count=len(first),
            )

    def after_game(self, with_slip: bool = True) -> list[tuple[str, str]]:
        """Each result, and what to do. Visitors need not read about slips."""
        rows = [(t(f"rules.after-{r.word}"), " ".join(self.reward(r))) for r in self.cases.results]
        shows_slips = self.learning.shows_slips and self.machine.heart_boxes
        if with_slip and shows_slips and Result.LOSS in self.cases.results:
            *rows, (lost, as_usual) = rows
            rows += [
                (lost, t(variant("rules.slip-check", self._sheet or (self._single and "single")))),
                (t("rules.if-slip"), t(variant("rules.slip", self._sheet))),
                (t("rules.if-no-slip"), as_usual),
            ]
        return rows
