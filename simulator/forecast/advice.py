"""Why kits did not become unbeatable, and what would: found by simulating other kits."""

from dataclasses import replace
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from simulator.definition.load import load_definition
from simulator.definition.model import Definition, Recipe, Result
from simulator.forecast.runs import run_kits
from simulator.forecast.scenario import Scenario, parse_scenario
from simulator.forecast.summary import Forecast, quantile, suitable_games
from simulator.game.exact import outcome_chances
from simulator.machine.machine import Machine
from simulator.machine.obstacles import why_never_unbeatable
from simulator.templates import built_in_files

_RARELY = 0.02
_SMALL = 60  # boxes
_MOST_BOXES_TO_RETRY = 1000


class Reason(StrEnum):
    CANNOT = "cannot"
    RUNS_DRY = "runs-dry"
    STOPS_LOSING = "stops-losing"
    RARELY_LOSES = "rarely-loses"
    STILL_LOSES = "still-loses"


class BuiltIn(NamedTuple):
    games: int  # until it is unbeatable
    name: str
    boxes: int


def typical_chances(forecast: Forecast) -> tuple[float, ...]:
    """By Result, for one more game of the typical kit. A second kit's are the mean over the run."""
    if not forecast.scenario.phases:
        return tuple(forecast.runs.mean_results[-1] / forecast.games)
    kit = forecast.typical_kit()
    graph, side = kit.machine.graph, kit.machine.side
    other = forecast.scenario.phases[-1].opponent.policy(graph, kit.weak_spots())
    if side:
        return outcome_chances(graph, other, kit.policy())[::-1]
    return outcome_chances(graph, kit.policy(), other, kit.machine.judged[0])


def why_not(forecast: Forecast) -> Reason:
    """Why the middle kit is still beatable after the last game."""
    machine, late = forecast.machine, forecast.late_loss_rate
    if why_never_unbeatable(machine):
        return Reason.CANNOT
    if machine.learning.empty_box.resigns and forecast.ran_dry > max(0.05, late / 2):
        return Reason.RUNS_DRY
    if typical_chances(forecast)[Result.LOSS] == 0:
        return Reason.STOPS_LOSING
    return Reason.RARELY_LOSES if late < _RARELY else Reason.STILL_LOSES


def median_games(machine: Machine, scenario: Scenario | None = None) -> int | None:
    """Until it is unbeatable; by default against the coach."""
    scenario = scenario or parse_scenario("coach", machine)
    kits = 4000 // scenario.groups(machine) if len(machine.boxes) <= _SMALL else 200
    runs = run_kits(
        machine, scenario, kits, suitable_games(machine, scenario), until_unbeatable=True
    )
    return quantile(runs.unbeatable_at, 0.5)


def games_with_plain_rules(machine: Machine) -> int | None:
    """The same for these boxes, with one bead a move and only the last one removed."""
    if len(machine.boxes) > _MOST_BOXES_TO_RETRY:
        return None
    return median_games(machine.with_recipe(machine.recipe.with_beads_of(Recipe())))


@cache
def _built_ins() -> dict[str, Definition]:
    return {name: load_definition(path) for name, path in built_in_files().items()}


def quicker_built_in(
    machine: Machine, than: int | None = None, scenario: Scenario | None = None
) -> BuiltIn | None:
    """The small built-in of this game that is unbeatable soonest, if clearly sooner."""
    if scenario and scenario.rival:  # it was made for this machine's graph and side
        return None
    rules = replace(machine.graph.rules, mirror_openings=True)
    siblings = [
        (n, Machine(d))
        for n, d in _built_ins().items()
        if replace(d.rules, mirror_openings=True) == rules
    ]
    found = [
        BuiltIn(games, name, len(sibling.boxes))
        for name, sibling in siblings
        if len(sibling.boxes) <= _SMALL and (games := median_games(sibling, scenario))
    ]
    return min(found) if found and not (than and min(found).games > 0.8 * than) else None
