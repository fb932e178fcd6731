"""One game of a new kit, told step by step."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from kit.drawing.board import bead_marks, draw_board
from kit.drawing.picture import Marks
from kit.drawing.scene import Scene
from kit.text.catalogue import t, variant
from kit.text.kit_words import KitWords
from kit.text.names import MoveForm, bead_words, colour_name, move_words, repeat_words
from kit.text.rules import Sentences
from simulator.definition.model import Result
from simulator.forecast.simulated_kit import worked_game
from simulator.game.graph import Position
from simulator.machine.actions import Action
from simulator.machine.lookup import lookup_of
from simulator.machine.machine import Machine
from simulator.machine.round import Step

_FIRST_STEPS, _LAST_STEPS = 6, 3  # that are shown of a long game


class Panel(NamedTuple):
    position: Position | None  # None stands for the steps that are left out
    marks: Marks
    text: str


class Example:
    def __init__(self, machine: Machine) -> None:
        self.machine, self.words = machine, KitWords(machine)
        self.game = worked_game(machine)
        self.lookup = lookup_of(machine)
        self.sheet = machine.definition.supplies.container.is_sheet and "sheet"

    def _told(self, step: Step, drawn: int) -> Panel:
        machine, words, edge = self.machine, self.words, step.edge
        who: MoveForm = "human" if step.action == Action.OPPONENT else "machine"
        move = "" if edge is None else move_words(machine.graph, edge, who)
        box = machine.box_at(step.position)
        if step.slot is None or not box:
            text = words(f"rulebook.example-{step.action.name.lower()}", move=move)
            return Panel(step.position, {} if edge is None else {edge: None}, text)
        text = words(
            variant("rulebook.example-bead", self.sheet),
            box=box.number,
            colour=bead_words(machine.colour_of(step.slot), letter=True),
            move=move,
            place=drawn,
            bead=machine.bead_name(step.slot),
        )
        if box.position != step.position and not self.sheet:
            text += " " + words("rulebook.example-turned")
        return Panel(step.position, bead_marks(machine, step.position), text)

    def steps(self) -> list[Panel]:
        """The last one is the result."""
        told, drawn = [], 0
        for step in self.game.steps:
            is_turned = self.lookup.as_pictured(step.position) != step.position
            drawn += step.slot is not None
            panel = self._told(step, drawn)
            first = [t("rulebook.example-turn-page")] if is_turned else []
            told.append(panel._replace(text=" ".join([*first, panel.text])))
        last = step.position if step.edge is None else int(self.machine.graph.child[step.edge])
        assert self.game.result is not None
        end = int(self.machine.graph.end[self.game.position])
        why = [Sentences(self.machine).ending(end)] if end >= 0 else []
        if self.game.repeated:
            why = [repeat_words(self.machine, self.game.position)]
        result = t(f"rulebook.example-{self.game.result.word}")
        told.append(Panel(last, {}, " ".join([*why, result])))
        told = [step._replace(text=f"{n}. {step.text}") for n, step in enumerate(told, 1)]
        if len(told) > 2 * (_FIRST_STEPS + _LAST_STEPS):
            told[_FIRST_STEPS:-_LAST_STEPS] = [Panel(None, {}, t("rulebook.example-goes-on"))]
        return told

    def picture(self, step: Panel, width: float, height: float) -> Scene:
        if step.position is None:
            return Scene(1, 1)
        return draw_board(
            self.machine, step.position, width, height, step.marks, coordinates=True
        ).scene

    def _crossings(self) -> Iterator[str]:
        for box, changes in groupby(self.game.changes, lambda c: self.machine.box_holding(c[0])):
            colours = [bead_words(self.machine.colour_of(s), letter=True) for s, _ in changes]
            yield t("rulebook.crossed", colour=colours, box=box.number)
        if not self.game.changes:
            yield t("rules.reward-nothing.sheet")

    def _bead_fates(self) -> Iterator[str]:
        machine, changes = self.machine, dict(self.game.changes)
        many = len(self.game.drawn) > _FIRST_STEPS + _LAST_STEPS
        hearts = [
            box for box in map(machine.box_holding, self.game.drawn) if machine.has_heart[box.index]
        ]
        if hearts and machine.learning.shows_slips and self.game.result == Result.LOSS:
            yield t("rulebook.example-no-slip", box=hearts[-1].number)
        for place, slot in enumerate(self.game.drawn, 1):
            box, beads = machine.box_holding(slot), changes.get(slot, 0)
            fate = "bead-added" if beads > 0 else "bead-removed" if beads == -1 else "beads-removed"
            others = [s for s in box.slots if s != slot and s in changes]
            if not beads:
                fate = "bead-kept" if others else "bead-back"
            if not (many and fate == "bead-back"):
                colour, count = colour_name(machine.colour_of(slot)), max(beads, -beads - 1)
                yield t(f"rulebook.{fate}", colour=colour, place=place, box=box.number, count=count)
            if beads and others:
                colours = [colour_name(machine.colour_of(other)) for other in others]
                yield t("rulebook.others-removed", colours=colours, box=box.number)
        if many:
            yield self.words("rulebook.other-beads-back")

    def afterwards(self) -> str:
        """What the boxes learn from it, and what the recorder writes."""
        game = self.game
        assert game.result is not None
        logged = " ".join(map(self.machine.bead_name, game.drawn))
        log = t("rulebook.example-end", drawn=logged, winner=t(f"circled.{game.result.word}"))
        return " ".join([*(self._crossings() if self.sheet else self._bead_fates()), log])
