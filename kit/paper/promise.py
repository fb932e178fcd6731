"""What a guide or a class pack may promise, from the simulation of its own plan."""

from collections.abc import Iterator
from dataclasses import replace

from kit.reports.forecast_words import built_in_words
from kit.text.beads import obstacle_words
from kit.text.catalogue import t, variant
from kit.text.game_rules import GameRules
from kit.text.kit_words import KitWords
from kit.text.names import opponent_words
from simulator.forecast.advice import median_games, quicker_built_in
from simulator.forecast.lesson import Lesson
from simulator.forecast.scenario import SLIP_RATE, Scenario
from simulator.machine.machine import Machine
from simulator.machine.obstacles import first_obstacle


def promise(machine: Machine, lesson: Lesson, minutes: float) -> str:
    """The answer first: whether it is unbeatable before the bell."""
    long, words = lesson.long_run, KitWords(machine)
    shared = machine.recipe.shared and long.scenario.sets > 1 and "class"
    facts = {
        "minutes": minutes,
        "games": lesson.games,
        "chance": lesson.chance,
        "median": long.median,
    }
    if long.median is None:
        more = words("promise.never")
    elif long.median > lesson.games:
        more = words(
            variant("promise.lessons", shared), lessons=-(-long.median // lesson.games), **facts
        )
    else:
        most = long.games_until_unbeatable(0.95)
        more = words(variant("promise.usual", shared, most and "most"), most=most, **facts)
    return f"{words(variant('promise', shared), **facts)} {more}"


def promise_notes(machine: Machine, lesson: Lesson) -> Iterator[str]:
    """What stands in the way, and a kit that does better."""
    scenario = lesson.scenario
    if doubt := obstacle_words(machine, first_obstacle(machine)):
        yield doubt
    yield from GameRules(machine).lost_start()
    if machine.recipe.shared and scenario.sets == 1:
        yield t("promise.alone")
    if lesson.chance < 0.5 and scenario.start is None:  # no advice to start again
        could_share = scenario.sets > 1 and not scenario.rival and scenario.shakes is None
        if could_share and machine.learning.only_loses_moves and not machine.recipe.shared:
            sharing = machine.with_recipe(replace(machine.recipe, shared=True))
            if rounds := median_games(sharing, scenario):
                yield t("promise.share", rounds=rounds)
        quicker = quicker_built_in(machine, lesson.long_run.median, scenario)
        if quicker:
            yield built_in_words(quicker, opponent_words(scenario))
        elif lesson.chance < 0.25:  # else a second lesson will do
            yield t("promise.tune")


def assumptions_words(scenario: Scenario, pace: float) -> str:
    key = variant("promise.assumes", scenario.name == "explorer" and "card")
    return t(key, who=opponent_words(scenario), slips=SLIP_RATE, pace=pace)
