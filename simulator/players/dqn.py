"""Double DQN: Q-learning with a network in place of the table.

Two things keep the network steady. It learns from a store of old moves (replay_buffer.py),
and its targets come from a copy of itself that changes slowly. It is "double" because the network
picks the next turn's best move while the copy values it, so that lucky guesses do not add up.
"""

from collections import deque
from functools import cached_property, partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from simulator.arrays import Floats, Ints
from simulator.definition.model import Side
from simulator.game.graph import START, Graph
from simulator.players.dqn_network import new_noise, new_weights, noisy_q_values, q_values
from simulator.players.games import Picker, Rewards, options
from simulator.players.learner import OVER, Steps
from simulator.players.network import (
    Array,
    NetworkLearner,
    Weights,
    descend,
    masked,
    pick,
)
from simulator.players.replay_buffer import ReplayBuffer
from simulator.players.settings import FIXED, DQNSettings, Ramp

NOISY_EXPLORATION = 0.1  # the most random moves, when noisy layers do most of the exploring
FAIRNESS = Ramp(0.5, 1.0)  # see ReplayBuffer.sample
PAST_SELVES = 10  # copies kept as opponents, made at even steps through the training


class Transitions(NamedTuple):
    inputs: Any
    played: Any  # the output that stands for the move
    reward: Any
    next_inputs: Any
    next_legal: Any
    next_worth: Any  # the discount, or 0 where the game ended
    counts: Any


def targets(batch: Transitions, next_q: Array, slow_next_q: Array) -> Array:
    best = masked(next_q, batch.next_legal).argmax(axis=1)
    return jnp.asarray(batch.reward + batch.next_worth * pick(slow_next_q, best))


@jax.jit
def update(
    weights: Weights,
    slow: Weights,
    momentum: Any,
    noise: Weights,
    batch: Transitions,
    rate: float,
    catch_up: float,
) -> tuple[Weights, Weights, Any, Array]:
    wanted = targets(batch, q_values(weights, batch.next_inputs), q_values(slow, batch.next_inputs))

    def loss(weights: Weights) -> tuple[Array, Array]:
        errors = wanted - pick(noisy_q_values(weights, noise, batch.inputs), batch.played)
        return jnp.mean(batch.counts * errors**2), errors

    slopes, errors = jax.grad(loss, has_aux=True)(weights)
    weights, momentum = descend(weights, slopes, momentum, rate)
    return weights, optax.incremental_update(weights, slow, catch_up), momentum, errors


class DQN(NetworkLearner[DQNSettings]):
    kind = "dqn"

    def __init__(self, graph: Graph, rewards: Rewards, seed: int, settings: DQNSettings) -> None:
        super().__init__(graph, rewards, seed, settings)
        self._copies: deque[Weights] = deque(maxlen=PAST_SELVES)

    @cached_property
    def replay(self) -> ReplayBuffer:
        """Made when it is first needed, as a saved player's settings may be changed until then."""
        return ReplayBuffer(self.settings.capacity)

    def new_weights(self) -> Weights:
        shape, moves, given = self.view.shape, self.view.output_count, self.settings
        return new_weights(shape, moves, given.width, given.dueling, given.noisy, self.rng)

    def start_from(self, weights: Weights) -> None:
        super().start_from(weights)
        self.slow = self.weights

    def outputs(self, inputs: Any) -> Array:
        return q_values(self.weights, inputs)  # type: ignore[no-any-return]

    def scores(self, edges: Ints) -> Floats:
        return super().scores(edges) * self.rewards.size

    def practise(self, opponent: Picker | None, side: Side, count: int, done: float) -> Ints:
        if self.settings.past_selves:
            if len(self._copies) <= done * PAST_SELVES:
                self._copies.append(self.weights)
            if self.rng.random() < 0.5:
                copy = self._copies[self.rng.integers(len(self._copies))]
                opponent = partial(
                    self._moves_by, partial(q_values, copy), self.settings.exploration.end
                )
        return super().practise(opponent, side, count, done)

    def explore(self, positions: Ints, done: float) -> Ints:
        network = partial(noisy_q_values, self.weights, new_noise(self.weights, self.rng))
        epsilon = min(
            self.settings.exploration.at(done), NOISY_EXPLORATION if self.settings.noisy else 1
        )
        return self._moves_by(network, epsilon, positions)

    def _moves_by(self, network: Any, epsilon: float, positions: Ints) -> Ints:
        edges, _ = options(self.graph, positions)  # its padding repeats the first move
        best = edges[:, 0] + self.scores_by(network, edges).argmax(axis=1)
        return self.sometimes_random(positions, best, epsilon)

    def learn(self, steps: Steps, done: float) -> None:
        given = self.settings
        self.replay.add(steps)
        rate = given.learning_rate.at(done)
        with self.noting(steps, self.score_of):
            for _ in range(-(-len(steps.edge) * given.replays // given.batch)):
                places, counts = self.replay.sample(given.batch, FAIRNESS.at(done), self.rng)
                batch, noise = self.batch(places, counts), new_noise(self.weights, self.rng)
                self.weights, self.slow, self.momentum, errors = update(
                    self.weights, self.slow, self.momentum, noise, batch, rate, given.catch_up
                )
                self.replay.reprioritise(places, np.asarray(errors))

    def batch(self, places: Ints, counts: Any) -> Transitions:
        edges, next_turns = self.replay.edge[places], self.replay.next_turn[places]
        goes_on = next_turns != OVER
        next_turns = np.where(goes_on, next_turns, START)  # any position will do: it is worth 0
        return Transitions(
            self.view.inputs(self.graph.source[edges]),
            self.view.output[edges],
            self.replay.reward[places] / self.rewards.size,
            self.view.inputs(next_turns),
            self.view.legal(next_turns),
            self.discount * goes_on,
            counts,
        )

    def recall(self, memory: dict[str, Any]) -> None:
        shape = len(memory["hidden bias"]), "position" in memory, "hidden noise" in memory
        self.settings = self.settings.changed(dict(zip(FIXED, shape, strict=True)))
        self.weights = self.new_weights()
        super().recall(memory)
