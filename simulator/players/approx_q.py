"""Approximate Q-learning: in place of a table, Q is a weighted sum of a few features.

What it learns in one position carries over to all that look similar. That makes it quick, but a
sum of features cannot describe every game, so it may never become unbeatable.
"""

from typing import Any

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.game.graph import Graph
from simulator.players.features import feature_table
from simulator.players.games import Rewards
from simulator.players.learner import OVER, ScoringLearner, Steps, decayed, finite_numbers

EXPLORATION = 1.0, 0.3  # the share of random moves, at the start and at the end
LEARNING_RATE = 0.3, 0.003  # the share of its error that one move corrects


class ApproxQ(ScoringLearner):
    kind = "approx-q"
    discount = 0.99

    def __init__(self, graph: Graph, rewards: Rewards, seed: int) -> None:
        super().__init__(graph, rewards, seed)
        self.feature_names, self._table, self._rows = feature_table(graph)
        self.weights = np.zeros(len(self.feature_names))

    def features(self, edges: Ints) -> Any:
        return self._table[self._rows[edges]]

    def scores(self, edges: Ints) -> Floats:
        return np.asarray(np.einsum("...f,f->...", self.features(edges), self.weights))

    def explore(self, positions: Ints, done: float) -> Ints:
        epsilon = decayed(*EXPLORATION, done)
        return self.sometimes_random(positions, self.best_moves(positions), epsilon)

    def learn(self, steps: Steps, done: float) -> None:
        targets, goes_on = steps.reward.astype(float), steps.next_turn != OVER
        if goes_on.any():
            targets[goes_on] += self.discount * self.legal_scores(steps.next_turn[goes_on]).max(1)
        # Weights that feed on their own guesses can run away, so no guess may be more than a
        # game could bring.
        most = self.rewards.size + abs(self.rewards.step) * self.graph.longest
        rate = decayed(*LEARNING_RATE, done)
        for features, target in zip(
            self.features(steps.edge), targets.clip(-most, most), strict=True
        ):
            error = target - features @ self.weights
            self.weights += rate * error * features / (features @ features)

    def memory(self) -> dict[str, Any]:
        return dict(zip(self.feature_names, self.weights.tolist(), strict=True))

    def recall(self, memory: dict[str, Any]) -> None:
        stored = [memory[name] for name in self.feature_names]
        self.weights = finite_numbers(stored, self.weights.shape)
