"""Turns a game's rules and a machine's recipe into the rulebook's sentences."""

from collections.abc import Iterator
from math import inf

import numpy as np

from kit.text.catalogue import t, variant
from kit.text.kit_words import KitWords
from kit.text.names import move_words
from simulator.definition.model import Ending, Result, Way
from simulator.definition.schema import DIRECTIONS
from simulator.game.graph import START
from simulator.machine.actions import Action
from simulator.machine.cases import cases_of
from simulator.machine.machine import Machine
from simulator.shake.advice import capacity, shakes_needed

_CHECKED = (Action.WINNING, Action.FORCED, Action.HOPELESS, Action.BLOCKING)  # in this order


class Sentences:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.rules, self.learning = machine, machine.graph.rules, machine.learning
        self.supplies = machine.definition.supplies
        self.on_sheet = self.supplies.container.is_sheet
        self._sheet = self.on_sheet and "sheet"
        self.cases = cases_of(machine)
        self.words = KitWords(machine)
        self.fullest = int(np.bincount(machine.slot_box, machine.start).max())
        self.holds = capacity(self.supplies.container, self.supplies.bead)

    def sides(self) -> str:
        side = self.machine.side
        if not self.rules.has_own_pieces:
            return t(f"rules.order-{side}")
        return t(f"rules.sides-{side}", machine=self._look(side), human=self._look(1 - side))

    def _look(self, side: int) -> str:
        piece = self.machine.definition.pieces[side]
        name, look = piece.name, piece.look
        if (name, look) in (("X", "cross"), ("O", "nought")):
            return name
        return t(f"look.{look if look in ('cross', 'nought', 'stick') else side}", name=name)

    def moves(self) -> list[str]:
        """A sentence for each way to move, from the family `way.KEY`."""
        rules, lines = self.rules, list[str]()
        for way in rules.ways:
            every = bool(rules.heaps) and way.setting == tuple(range(1, max(rules.heaps) + 1))
            key = f"way.{way.key}.{way.setting}" if way.key == "place" else f"way.{way.key}"
            key = variant(
                key,
                lines and "or",
                rules.shared_pieces and "shared",
                len(rules.heaps) == 1 and "one",
                every and "any",
            )
            lines.append(t(key, amounts=way.setting, directions=_directions(way)))
        return lines

    def forward(self) -> list[str]:
        """Which way that is, if it matters."""
        rules = self.rules
        ahead = [{*way.setting} for way in rules.ways if way.travels]
        symmetric = all({(-up, right) for up, right in each} == each for each in ahead)
        far_row = any(end.ending is Ending.FAR_ROW for end in rules.ends)
        return [] if symmetric and not far_row else [self.words("rules.forward")]

    def ending(self, index: int) -> str:
        graph = self.machine.graph
        ending, result, length = self.rules.ends[index]
        # Having no move may be just the same as a bare board, or as a full one.
        key, stuck = str(ending), graph.end == index
        pieces = np.count_nonzero(graph.cells, axis=1)
        for name, so in (
            ("last-piece", pieces == 0),
            ("full-board", pieces == graph.cells.shape[1]),
        ):
            alike = so[stuck].all() and (graph.end[so] >= 0).all()
            if ending is Ending.NO_MOVE and alike and (self.rules.board or name == "last-piece"):
                key, result = name, result.opposite
        return t(f"end.{key}.{result.word}", length=length)

    def endings(self) -> list[str]:
        """Those that a game can come to."""
        ends = self.machine.graph.end
        several = sum(end.ending is Ending.LINE for end in self.rules.ends) > 1
        lines = map(self.ending, np.unique(ends[ends >= 0]).tolist())
        return [*lines, *[t("rules.first-ending-counts")] * several]

    def without_box(self) -> list[str]:
        lines = [t(f"rules.no-box-{a.name.lower()}") for a in _CHECKED if a in self.cases.actions]
        if Action.OPENING in self.cases.actions:
            return [
                move_words(self.machine.graph, self.machine.fixed_edge[START], "opening"),
                *lines,
            ]
        return lines

    def marks(self) -> str:
        """How a bead's move is shown."""
        kinds = dict.fromkeys("arrow" if way.travels else way.key for way in self.rules.ways)
        return " ".join(t(f"mark.{kind}") for kind in kinds)

    def shake(self) -> str:
        container, bead = self.supplies.container, self.supplies.bead
        if self.holds is None:
            return t(f"rules.draw-{container.form}")
        shakes = shakes_needed(container, bead, min(self.fullest, self.holds))
        most = shakes_needed(container, bead, self.holds)
        more = [t("rules.shake-more", times=most)] * (self.cases.adds_beads and most > shakes)
        return " ".join([t(f"rules.draw-{container.form}", times=shakes), *more])

    def overflow(self) -> list[str]:
        grows_to = (self.learning.most_beads or inf) if self.cases.adds_beads else 0
        overflows = self.holds is not None and max(self.fullest, grows_to) > self.holds
        return [t("rules.overflow", holds=self.holds)] if overflows else []

    def empty_box(self, *, in_rulebook: bool = True) -> list[str]:
        if not self.cases.box_can_empty:
            return []
        rule = self.learning.empty_box
        dry = [t("rules.dry")] * (in_rulebook and self.cases.can_run_dry and rule.resigns)
        return [" ".join([t(variant(f"rules.empty-{rule.name}", self._sheet)), *dry])]

    def reward(self, result: Result) -> Iterator[str]:
        if (rule := self.cases.rewards[result]) is None:
            yield t(variant("rules.reward-nothing", self._sheet))
            return
        if self.on_sheet:
            key = f"crossing.{rule.message.replace('remove-one', 'remove')}"
            yield t(
                variant(key, result == Result.WIN and self.cases.bead_ends_every_win and "always")
            )
        else:
            # With never two beads of a colour, a rule can often be said more simply.
            single = self.machine.recipe.beads == (1,) and not self.cases.adds_beads
            key = variant(f"reward.{rule.message}", single and "single")
            yield t(key, more=max(rule.beads, -rule.beads - 1))
        if rule.beads > 0 and self.learning.most_beads:
            yield t("rules.most-beads", most=self.learning.most_beads)
        if rule.beads < 0 and self.cases.last_bead_stays:
            yield t(variant("rules.last-bead-stays", self._sheet))

    def after_game(self) -> list[tuple[str, str]]:
        return [(t(f"rules.after-{r.word}"), " ".join(self.reward(r))) for r in self.cases.results]


def _directions(way: Way) -> Iterator[str]:
    left = set(way.setting)
    for name, covered in DIRECTIONS.items():
        if left >= set(covered):
            left -= set(covered)
            yield t(f"rules.direction-{name}")
