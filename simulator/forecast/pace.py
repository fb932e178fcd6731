"""Estimates how fast a group of children can play a kit.

The timings are set so that a 19-box pawn game runs at 30 to 40 games an hour, and a 304-box
game between the 14 of Michie's tournament and the 19 or so of a science festival.
"""

from math import log2
from typing import Any

import numpy as np

from simulator.arrays import Floats
from simulator.game.exact import random_policy
from simulator.game.graph import Level
from simulator.machine.actions import Action
from simulator.machine.cases import random_games
from simulator.machine.kit import Kit
from simulator.machine.lookup import lookup_of
from simulator.machine.machine import Machine

LESSON_MINUTES = 25  # of play, in a 45-minute lesson
_BETWEEN_GAMES = 45  # seconds to record the result, change beads and set up
_CALLS = 20  # more, when a class calls out its lost beads
_MOVE = 6
_BOX = 16  # to draw a bead, play it and write it down
_PICTURE = 1  # for each among which the board is sought
_PAGE_TURN = 8  # to turn the board until it matches
_COUNT = 4  # to count heaps, which are looked up by their sizes
_LONG_FINDER = 29  # to read a board off as figures, look those up and fetch the box
_LUCK = 15  # to see that there is no box, and let luck choose
_LARGE_SHELF, _EACH_DOUBLING = 304, 6  # boxes; and more seconds each time that a shelf doubles


def _seconds_to_find(machine: Machine) -> float:
    lookup = lookup_of(machine)
    if machine.graph.rules.heaps or machine.is_numbered_by_heap:
        return _COUNT
    if lookup.is_by_looking:
        turning = _PAGE_TURN if lookup.turns_page else 0
        return _PICTURE * float(np.mean(lookup.searches)) + turning
    return _LONG_FINDER + _EACH_DOUBLING * max(0.0, log2(len(machine.label) / _LARGE_SHELF))


def games_an_hour(machine: Machine) -> float:
    """From the mean number of moves and boxes in a new kit's games against random play."""
    graph = machine.graph
    box = _BOX + _seconds_to_find(machine)
    seconds = np.select(
        [machine.action == Action.BOX, machine.action == Action.LUCK], [box, _LUCK], _MOVE
    )
    anything = random_policy(graph)
    policy = np.where(graph.side[graph.source] == machine.side, Kit(machine).policy(), anything)

    def combine(level: Level, ahead: Floats) -> Any:
        return seconds[level.positions] + np.add.reduceat(ahead * policy[level.edges], level.starts)

    if graph.repeats:
        turns = [[step.position for step in played.steps] for played in random_games(machine)]
        game = _BETWEEN_GAMES + np.mean([seconds[positions].sum() for positions in turns])
    else:
        game = (
            _BETWEEN_GAMES + graph.backward(np.zeros(len(graph)), combine)[[*machine.starts]].mean()
        )
    return float(max(1, round(3600 / (game + (_CALLS if machine.recipe.shared else 0)))))


def games_in(minutes: float, pace: float) -> int:
    return max(1, int(minutes * pace / 60 + 1e-9))


def lesson_games(machine: Machine, minutes: float, pace: float | None = None) -> int:
    return games_in(minutes, pace or games_an_hour(machine))
