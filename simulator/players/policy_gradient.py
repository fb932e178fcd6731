"""Vanilla policy gradient (REINFORCE): a network gives each move a chance, like beads in a box.

After some games, moves that did better than expected are made likelier, and the others less so.
It is the matchboxes' rule, but one network stands in for all the boxes.
"""

from math import prod
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from simulator.arrays import Floats, Ints
from simulator.game.graph import Edge
from simulator.players.games import draw_columns
from simulator.players.learner import Steps
from simulator.players.network import (
    Array,
    NetworkLearner,
    Weights,
    dense,
    descend,
    masked,
    new_layer,
    padded,
    pick,
)
from simulator.players.player import Thoughts, Turn
from simulator.players.settings import PolicyGradientSettings


class Batch(NamedTuple):
    inputs: Any
    legal: Any
    played: Any  # the output that stands for the move
    to_come: Any  # the rewards that followed it
    counts: Any  # 0 for a row that only fills the batch up


@jax.jit
def network(weights: Weights, inputs: Array) -> tuple[Array, Array]:
    """A preference for each move, and the reward that it expects from the position."""
    hidden = jax.nn.relu(dense(weights, "hidden 1", inputs))
    hidden = jax.nn.relu(dense(weights, "hidden 2", hidden))
    return dense(weights, "moves", hidden), dense(weights, "expected", hidden)[:, 0]


def loss(weights: Weights, batch: Batch, curiosity: float) -> Array:
    preferences, expected = network(weights, batch.inputs)
    log_chances = jax.nn.log_softmax(masked(preferences, batch.legal))
    surprise = batch.to_come - expected
    reinforcement = pick(log_chances, batch.played) * jax.lax.stop_gradient(surprise)
    entropy = -jnp.sum(jnp.exp(log_chances) * log_chances, axis=1)
    each = -reinforcement - curiosity * entropy + surprise**2 / 2
    return jnp.sum(each * batch.counts) / len(each)


@jax.jit
def update(
    weights: Weights, momentum: Any, batch: Batch, curiosity: float, rate: float
) -> tuple[Weights, Any]:
    return descend(weights, jax.grad(loss)(weights, batch, curiosity), momentum, rate)


class PolicyGradient(NetworkLearner[PolicyGradientSettings]):
    kind = "policy-gradient"
    games_at_once = 24
    notes_chances = True

    def new_weights(self) -> Weights:
        width, rng = self.settings.width, self.rng
        return {
            **new_layer("hidden 1", (prod(self.view.shape), width), rng, gain=2),
            **new_layer("hidden 2", (width, width), rng, gain=2),
            **new_layer("moves", (width, self.view.output_count), rng, gain=0.01),
            **new_layer("expected", (width, 1), rng, gain=0.01),
        }

    def outputs(self, inputs: Any) -> Array:
        return network(self.weights, inputs)[0]  # type: ignore[no-any-return]

    def move_chances(self, positions: Ints) -> Floats:
        """The softmax of the legal moves' preferences."""
        preferences = self.legal_scores(positions)
        weights = np.exp(preferences - preferences.max(axis=1, keepdims=True))
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    def explore(self, positions: Ints, done: float) -> Ints:
        drawn = draw_columns(self.move_chances(positions), self.rng)
        return np.asarray(self.graph.first_edge[positions] + drawn)

    def chance_of(self, edge: Edge) -> float:
        position = self.graph.source[edge]
        return float(
            self.move_chances(np.array([position]))[0, edge - self.graph.first_edge[position]]
        )

    def learn(self, steps: Steps, done: float) -> None:
        with self.noting(steps, self.chance_of):
            self._descend(
                steps, self.settings.exploration.at(done), self.settings.learning_rate.at(done)
            )

    def _descend(self, steps: Steps, curiosity: float, rate: float) -> None:
        shuffled, size = self.rng.permutation(len(steps.edge)), self.settings.batch
        for part in np.array_split(shuffled, -(-len(shuffled) // size)):
            rows = padded(part, size)
            edges = steps.edge[rows]
            positions = self.graph.source[edges]
            batch = Batch(
                self.view.inputs(positions),
                self.view.legal(positions),
                self.view.output[edges],
                steps.to_come[rows] / self.rewards.size,
                np.arange(size) < len(part),
            )
            self.weights, self.momentum = update(
                self.weights, self.momentum, batch, curiosity, rate
            )

    def recall(self, memory: dict[str, Any]) -> None:
        self.settings = self.settings.changed({"width": len(memory["hidden 1 bias"])})
        self.weights = self.new_weights()
        super().recall(memory)

    def thoughts(self, turn: Turn) -> Thoughts:
        chances = self.move_chances(np.array([turn.position]))[0]
        by_edge = zip(self.graph.edges(turn.position), chances, strict=True)
        marks = {edge: f"{chance:.0%}" for edge, chance in by_edge}
        return Thoughts(marks, "network")
