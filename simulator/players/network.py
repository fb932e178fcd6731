"""The parts that both networks are made of. Weights are a flat dict of named arrays."""

from abc import abstractmethod
from collections.abc import Callable
from math import prod
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax
from numpy.typing import NDArray

from simulator.arrays import Floats, Ints
from simulator.game.graph import Graph
from simulator.players.games import Rewards
from simulator.players.learner import Scoring, ScoringLearner, finite_numbers
from simulator.players.view import view_of

Array = jax.Array
Weights = dict[str, Any]
ILLEGAL = -1e9  # in place of an illegal move's score: never the best, and never drawn
_ROWS = 64, 512  # JAX compiles a function anew for each size of input, so only these are used
_ADAM = optax.chain(optax.clip_by_global_norm(10), optax.scale_by_adam())


def new_layer(name: str, shape: tuple[int, ...], rng: np.random.Generator, gain: float) -> Weights:
    """Random weights, the last axis for the outputs. A gain of 2 suits a layer before a ReLU."""
    weights = rng.normal(0, (gain / prod(shape[:-1])) ** 0.5, shape)
    return {name: weights.astype(np.float32), f"{name} bias": np.zeros(shape[-1], np.float32)}


def dense(weights: Weights, name: str, inputs: Array) -> Array:
    """Every output is a weighted sum of every input."""
    return jnp.asarray(inputs.reshape(len(inputs), -1) @ weights[name] + weights[f"{name} bias"])


def convolution(weights: Weights, name: str, planes: Array) -> Array:
    """The same weighted sums, of each square and the eight around it, all over the board."""
    _, rows, columns, _ = planes.shape
    edged = jnp.pad(planes, ((0, 0), (1, 1), (1, 1), (0, 0)))
    # On boards this small, one matrix product is quicker than the general `lax.conv`.
    around = [edged[:, r : r + rows, c : c + columns] for r in range(3) for c in range(3)]
    kernel = weights[name].reshape(-1, weights[name].shape[-1])
    return jnp.asarray(jnp.concatenate(around, axis=-1) @ kernel + weights[f"{name} bias"])


def masked(scores: Array, legal: Array) -> Array:
    return jnp.where(legal, scores, ILLEGAL)


def pick(scores: Array, columns: Array) -> Array:
    """One score from each row."""
    return jnp.take_along_axis(scores, columns[:, None], axis=1)[:, 0]


def descend(weights: Weights, slopes: Weights, momentum: Any, rate: float) -> tuple[Weights, Any]:
    """One step of the Adam optimiser, down the slopes."""
    steps, momentum = _ADAM.update(slopes, momentum)
    return jax.tree.map(lambda weight, step: weight - rate * step, weights, steps), momentum


def padded(array: NDArray[Any], rows: int) -> NDArray[Any]:
    """Repeats the rows until there are this many."""
    return array[np.arange(rows) % len(array)]


class NetworkLearner(ScoringLearner[Scoring]):
    """A network with one output for each move that the rules could ever allow."""

    def __init__(self, graph: Graph, rewards: Rewards, seed: int, settings: Scoring) -> None:
        super().__init__(graph, rewards, seed, settings)
        self.view = view_of(graph)
        self.start_from(self.new_weights())

    @abstractmethod
    def new_weights(self) -> Weights: ...

    @abstractmethod
    def outputs(self, inputs: NDArray[np.float32]) -> Array: ...

    def start_from(self, weights: Weights) -> None:
        self.weights: Weights = jax.device_put(weights)
        self.momentum = jax.jit(_ADAM.init)(self.weights)

    def scores(self, edges: Ints) -> Floats:
        return self.scores_by(self.outputs, edges)

    def scores_by(self, network: Callable[[NDArray[np.float32]], Array], edges: Ints) -> Floats:
        """Runs a network once for each distinct position, and reads off the edges' outputs."""
        positions = self.graph.source[edges[:, 0]]
        alike = self.graph.distinct[positions]
        _, first, row = np.unique(alike, return_index=True, return_inverse=True)
        rows = _ROWS[len(first) > _ROWS[0]]
        chunks = (positions[first[start : start + rows]] for start in range(0, len(first), rows))
        outputs = [np.asarray(network(self.view.inputs(padded(c, rows)))) for c in chunks]
        return np.asarray(np.concatenate(outputs)[row[:, None], self.view.output[edges]], float)

    def memory(self) -> dict[str, Any]:
        # By way of text, for the fewest digits that give the same 32-bit number back.
        return {
            name: np.asarray(array).astype(str).astype(float).tolist()
            for name, array in self.weights.items()
        }

    def recall(self, memory: dict[str, Any]) -> None:
        shapes = {name: array.shape for name, array in self.weights.items()}
        if set(memory) != set(shapes):
            raise ValueError("not the layers that were expected")
        stored = {name: finite_numbers(memory[name], shape) for name, shape in shapes.items()}
        self.start_from({name: array.astype(np.float32) for name, array in stored.items()})
