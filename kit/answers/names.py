"""What opponents and moves are called in a sentence."""

from simulator.forecast.scenario import Scenario
from simulator.game.graph import Edge, Graph
from simulator.machine.actions import Action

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


WITHOUT_A_BOX = {
    Action.OPENING: "its opening move",
    Action.WINNING: "it wins at once",
    Action.FORCED: "its only move",
    Action.BLOCKING: "the only move that does not lose straight away",
}


def move_words(graph: Graph, edge: Edge) -> str:
    """A move as the log writes it, spelled out where that looks like a square: `b2 (take 2)`."""
    move = graph.move_of(edge)
    return f"{move.name} (take {move.count})" if move.kind == "take" else move.name


def opponent_words(scenario: Scenario) -> str:
    return _PLAIN.get(scenario.name, f"'{scenario.name}'")
