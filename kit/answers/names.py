"""What opponents are called in a sentence."""

from simulator.forecast.scenario import Scenario

_PLAIN = {
    "random": "random play",
    "careful": "careful play",
    "perfect": "perfect play",
    "coach": "the coach",
    "kit": "a second kit",
}
MEANINGS = {
    "random": "plays any legal move",
    "careful": "takes a win and avoids an instant loss, as most people do",
    "perfect": "never makes a mistake, but sets no traps",
    "coach": "looks in the boxes and aims at the weakest spot",
}


def opponent_words(scenario: Scenario) -> str:
    return _PLAIN.get(scenario.name, f"'{scenario.name}'")
