"""Approximate Q-learning: in place of a table, Q is a weighted sum of a few features.

What it learns in one position carries over to all that look similar. That makes it quick, but a
sum of features cannot describe every game, so it may never become unbeatable.
"""

from typing import Any

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.game.graph import Graph
from simulator.players.features import FeatureTable, feature_table
from simulator.players.games import Rewards
from simulator.players.learner import OVER, ScoringLearner, Steps, Update, finite_numbers
from simulator.players.settings import ApproxQSettings


class ApproxQ(ScoringLearner[ApproxQSettings]):
    kind = "approx-q"

    def __init__(
        self,
        graph: Graph,
        rewards: Rewards,
        seed: int,
        settings: ApproxQSettings,
        features: FeatureTable | None = None,
    ) -> None:
        super().__init__(graph, rewards, seed, settings)
        self.feature_names, self._table, self._rows = features or feature_table(graph)
        self.weights = np.zeros(len(self.feature_names))

    def features(self, edges: Ints) -> Any:
        return self._table[self._rows[edges]]

    def scores(self, edges: Ints) -> Floats:
        return np.asarray(np.einsum("...f,f->...", self.features(edges), self.weights))

    def explore(self, positions: Ints, done: float) -> Ints:
        epsilon = self.settings.exploration.at(done)
        return self.sometimes_random(positions, self.best_moves(positions), epsilon)

    def learn(self, steps: Steps, done: float) -> None:
        ahead, goes_on = np.zeros(len(steps.edge)), steps.next_turn != OVER
        if goes_on.any():
            ahead[goes_on] = self.legal_scores(steps.next_turn[goes_on]).max(1)
        # Weights that feed on their own guesses can run away, so no guess may be more than a
        # game could bring.
        most = self.rewards.size + abs(self.rewards.step) * self.graph.longest
        targets = (steps.reward + self.discount * ahead).clip(-most, most)
        rate = self.settings.learning_rate.at(done)
        for step, features in enumerate(self.features(steps.edge)):
            before = features @ self.weights
            self.weights += rate * (targets[step] - before) * features / (features @ features)
            if self.updates is not None:
                change = before, features @ self.weights, targets[step]
                shown = ahead[step] if goes_on[step] else None
                self.updates.append(Update(steps.edge[step], steps.reward[step], *change, shown))

    def memory(self) -> dict[str, Any]:
        return dict(zip(self.feature_names, self.weights.tolist(), strict=True))

    def recall(self, memory: dict[str, Any]) -> None:
        stored = [memory[name] for name in self.feature_names]
        self.weights = finite_numbers(stored, self.weights.shape)
