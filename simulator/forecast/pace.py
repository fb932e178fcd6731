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
from simulator.machine.machine import Machine

LESSON_MINUTES = 25  # of play, in a 45-minute lesson
_BETWEEN_GAMES = 45  # seconds to record the result, change beads and set up
_CALLS = 20  # more, when a class calls out its lost beads
_MOVE = 6
_BOX = 20
_LUCK = 15  # to see that there is no box, and let luck choose
_EACH_DOUBLING = 6  # more seconds to find a box, each time the shelf doubles from 16


def games_an_hour(machine: Machine) -> float:
    """From the mean number of moves and boxes in a new kit's games against random play."""
    graph = machine.graph
    box = _BOX + _EACH_DOUBLING * max(0.0, log2(len(machine.label) / 16))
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
