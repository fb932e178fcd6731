"""Narrates one simulated kit's games as its operator would live them."""

from collections.abc import Iterator

from kit.text.beads import held_words, slip_words
from kit.text.catalogue import t
from kit.text.names import bead_words, move_words, opponent_words
from simulator.forecast.simulated_kit import SimulatedClass, SimulatedKit
from simulator.forecast.summary import Forecast
from simulator.machine.machine import Machine
from simulator.machine.round import Step


def _step_words(machine: Machine, step: Step) -> Iterator[str]:
    box, action = machine.box_at(step.position), step.action.name.lower()
    if step.edge is None:
        yield t(f"story.{action}.resigns", box=box and box.number)
        return
    move = move_words(machine.graph, step.edge, "written")
    if step.slot is None or box is None:
        yield t(f"story.{action}", move=move)
        return
    opened, colour = machine.box_holding(step.slot), bead_words(machine.colour_of(step.slot))
    held = held_words(machine, opened, step.held, letter=False)
    yield t("story.refilled" if step.refill else "story.holds", box=opened.number, held=held)
    yield t("story.drawn", colour=colour, move=move)
    if opened != box:
        yield t("story.wrong-box", box=box.number)
    elif machine.edge_slot[step.edge] != step.slot:
        yield t("story.misread")


def narrate(forecast: Forecast, kit: SimulatedKit, games: int) -> Iterator[str]:
    """`kit` is the forecast's first. Of a class: the first group's games, and all the calls."""
    machine = forecast.machine
    yield t("story.title", who=opponent_words(forecast.scenario))
    for count, game in enumerate(kit.rounds(games), 1):
        assert game.result is not None
        yield t("game.number", game=count)
        yield from ("  " + " ".join(_step_words(machine, step)) for step in game.steps)
        if game.slip is not None:
            yield "  " + slip_words(machine.box_holding(game.slip), refilled=bool(game.changes))
        changes = [
            t(
                "story.add" if beads > 0 else "story.remove",
                beads=bead_words(machine.colour_of(slot), abs(beads)),
                box=machine.box_holding(slot).number,
            )
            for slot, beads in game.changes
        ]
        jobs = t("story.changes" if changes else "story.no-change", changes=changes)
        yield f"  {t(f'story.{game.result.word}')} {jobs[0].upper()}{jobs[1:]}"
        for group, slot, stands in kit.calls if isinstance(kit, SimulatedClass) else ():
            yield "  " + t(
                "story.call" if stands else "story.call.undone",
                group=group,
                bead=machine.bead_name(slot),
            )
        if count == forecast.runs.unbeatable_at[0]:
            yield "  " + t("story.unbeatable")
