"""Prioritised replay: old moves are studied again, the surprising ones most often."""

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.players.learner import Steps

SHARPNESS = 0.6  # 0 would replay all moves equally, and 1 in proportion to their errors
LEAST_ERROR = 0.01  # so that no move is dropped for good


class ReplayBuffer:
    """The latest moves, in a ring: a new one takes the place of the oldest."""

    def __init__(self, capacity: int) -> None:
        self.edge, self.next_turn = np.zeros(capacity, int), np.zeros(capacity, int)
        self.reward, self.priority = np.zeros(capacity), np.zeros(capacity)
        self.added = 0

    def __len__(self) -> int:
        return min(self.added, len(self.edge))

    def add(self, steps: Steps) -> None:
        """New moves get the highest priority there is, so that they are soon studied."""
        places = (self.added + np.arange(len(steps.edge))) % len(self.edge)
        self.edge[places], self.next_turn[places] = steps.edge, steps.next_turn
        self.reward[places] = steps.reward
        self.priority[places] = self.priority.max() or 1
        self.added += len(places)

    def sample(self, count: int, fairness: float, rng: np.random.Generator) -> tuple[Ints, Floats]:
        """Places in the ring, and how much each should count.

        Favouring rare surprises would make them seem common. With a `fairness` of 1, a move that
        is drawn twice as often counts half as much, which puts that right.
        """
        running = self.priority[: len(self)].cumsum()
        places = np.searchsorted(running, rng.random(count) * running[-1])
        counts = self.priority[places] ** -fairness
        return places, counts / counts.mean()

    def reprioritise(self, places: Ints, errors: Floats) -> None:
        self.priority[places] = (np.abs(errors) + LEAST_ERROR) ** SHARPNESS
