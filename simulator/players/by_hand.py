"""Q-learning as pupils do it with a pencil: a whole number for each colour in each box.

The machine plays a box's highest number. After the game each number that it used goes halfway to
its target. That is `q` with a learning rate of 0.5, no discount and no random moves, but rounded.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simulator.arrays import Ints
from simulator.definition.model import Result
from simulator.forecast.scenario import Scenario
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.machine.boxes import Slot
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine
from simulator.machine.round import Round

REWARD = 8  # which can be halved three times
REWARDS = {Result.WIN: REWARD, Result.DRAW: 0, Result.LOSS: -REWARD}
CLASSES = 200  # that are simulated


def halfway(old: int, target: int) -> int:
    """A half is rounded towards the target, so that it can get there."""
    return target - int((target - old) / 2)


class Sum(NamedTuple):
    """One line of a pupil's working."""

    slot: Slot
    old: int
    ahead: tuple[int, ...]  # the numbers in the next box that was used, if there is one
    target: int
    new: int


class WorkedGame(NamedTuple):
    result: Result
    sums: list[Sum]  # the last move's first


class SimulatedPupils(SimulatedKit):
    """Their `kit` has one bead for each colour whose number is the highest in its box."""

    def __init__(self, machine: Machine, scenario: Scenario, seed: int, stream: int) -> None:
        super().__init__(machine, scenario, seed, stream)
        self.numbers = np.zeros(len(machine.start), int)
        self.worked: list[WorkedGame] = []
        self._favour_the_highest()

    def _favour_the_highest(self) -> None:
        machine = self.machine
        highest = np.maximum.reduceat(self.numbers, machine.first_slot[:-1])[machine.slot_box]
        self.kit = Kit(machine, (self.numbers == highest).astype(int).tolist())

    def _learn(self, game: Round) -> None:
        assert game.result is not None
        sums, ahead = [], tuple[int, ...]()
        for slot in reversed(game.drawn):
            old, target = int(self.numbers[slot]), max(ahead, default=REWARDS[game.result])
            if not self._forgets():
                self.numbers[slot] = halfway(old, target)
            sums.append(Sum(slot, old, ahead, target, int(self.numbers[slot])))
            ahead = tuple(self.numbers[self.machine.box_holding(slot).slots].tolist())
        self.worked.append(WorkedGame(game.result, sums))
        self._favour_the_highest()


@dataclass(frozen=True)
class HandForecast:
    """Each group of a class has its own table."""

    lost: Ints  # [class, game] -> the groups whose machine lost it
    groups: int

    @property
    def half(self) -> int:
        return len(self.lost[0]) // 2

    def halves(self) -> tuple[Ints, Ints]:
        """Each class's defeats in its first games, and in as many of its last."""
        return self.lost[:, : self.half].sum(axis=1), self.lost[:, -self.half :].sum(axis=1)

    def loss_rates(self) -> tuple[float, float]:
        early, late = (float(each.mean()) / self.half / self.groups for each in self.halves())
        return early, late

    @property
    def improves(self) -> float:
        """The share of classes whose totals show that it has learned."""
        early, late = self.halves()
        return float((late < early).mean())


def forecast_by_hand(machine: Machine, scenario: Scenario, games: int, seed: int) -> HandForecast:
    """There must be at least two `games`. A large class is simulated less often."""
    groups = scenario.sets
    lost = np.zeros((max(20, min(CLASSES, 20_000 // (groups * games))), games), int)
    for stream in range(len(lost) * groups):
        pupils = SimulatedPupils(machine, scenario, seed, stream)
        lost[stream // groups] += [game.result == Result.LOSS for game in pupils.rounds(games)]
    return HandForecast(lost, groups)
