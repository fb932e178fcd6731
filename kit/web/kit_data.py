"""All that the page knows of a kit. script/kit.js describes it."""

from dataclasses import replace
from typing import Any

import numpy as np

from kit.drawing.shelf import boxes_across
from kit.logs.calls import MOST_GROUPS
from kit.logs.columns import columns_for
from kit.logs.notation import MOST_BEADS
from kit.logs.session import MOST_LETTERS
from kit.logs.vocabulary import words
from kit.reports.forecast_charts import chart_title
from kit.reports.tuning_words import recipe_words
from kit.text.catalogue import catalogue
from kit.text.game_rules import GameRules
from kit.text.names import kit_name, opponent_words, own_words
from kit.web.bands import class_band, score_bands
from kit.web.looks import looks_data
from kit.web.machine_data import TRAINERS, machine_data
from simulator.forecast.scenario import USUAL_GROUPS, USUAL_OPPONENT, USUAL_SLIPS, parse_scenario
from simulator.forecast.summary import SCORES
from simulator.history.shared import MOST_ROUNDS
from simulator.machine.machine import Machine

SERVED_TRAINING = (10, 100)  # games at a time
_OWN_TRAINING = (*SERVED_TRAINING, 1000)
_MOST_FORECAST_GROUPS = 16  # in play.html, which must carry every forecast
_FAMILIES = (
    "board.", "chart.", "curve.", "display.", "game.", "home.", "job.", "mend.", "number.",
    "offline.", "outcome.", "page.", "projector.", "recount.", "score.", "slides.title", "source.",
    "style.", "table.", "teach.", "trainer.", "verdict.rounds", "wall.",
)  # fmt: skip


def _messages() -> dict[str, Any]:
    spoken = catalogue()
    texts = {key: text for key, text in spoken.messages.items() if key.startswith(_FAMILIES)}
    english = sorted(texts.keys() - spoken.spoken) if spoken.spoken else None
    return {"texts": texts, "forms": spoken.forms, "english": english}


def _words(machine: Machine) -> dict[str, Any]:
    rules, ends = GameRules(machine), np.unique(machine.graph.end).tolist()
    who = {name: opponent_words(parse_scenario(name, machine)) for name in TRAINERS}
    return {
        "messages": _messages(),
        "name": kit_name(machine),
        "about": own_words(machine.definition.about),
        "rules": rules.whole(),
        "learning": [*recipe_words(machine.recipe, machine.recipe)][1:],  # the rules say who begins
        "endings": {end: rules.ending(end) for end in ends if end >= 0},
        "trainers": [(name, key, who[name]) for name, key in TRAINERS.items()],
    }


def _forecasts(machine: Machine) -> dict[str, Any]:
    scenarios = {name: parse_scenario(name, machine) for name in TRAINERS}
    scenarios["real"] = replace(scenarios[USUAL_OPPONENT], slips=USUAL_SLIPS)
    groups = range(1, _MOST_FORECAST_GROUPS + 1) if machine.recipe.shared else ()
    return {
        "scoreBands": {
            name: {
                "title": chart_title("chart.running", machine, scenario),
                "bands": score_bands(machine, scenario),
            }
            for name, scenario in scenarios.items()
        },
        "classBands": [class_band(machine, count) for count in groups],
    }


def kit_data(machine: Machine, run: str) -> dict[str, Any]:
    """`run` names the run of its server. Without one, the page must do everything by itself."""
    return {
        "run": run,
        "machine": machine_data(machine, for_passes=not run),
        "looks": looks_data(machine),
        **_words(machine),
        "onSheet": machine.definition.supplies.container.is_sheet,
        "boxesAcross": boxes_across(machine),
        "hasDice": machine.definition.supplies.has_dice,
        "refill": machine.recipe.refill,
        "trainingGames": SERVED_TRAINING if run else _OWN_TRAINING,
        "scores": SCORES.tolist(),
        "columns": columns_for(machine.recipe.either),
        "teamWords": words("read.group"),
        "usual": {"opponent": USUAL_OPPONENT, "groups": USUAL_GROUPS},
        "most": {
            "letters": MOST_LETTERS,
            "groups": MOST_GROUPS,
            "rounds": MOST_ROUNDS,
            "beads": MOST_BEADS,
        },
        **({} if run else _forecasts(machine)),
    }
