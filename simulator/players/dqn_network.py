"""The network of the `dqn` learner: from a board to a Q for each move."""

from math import prod

import jax
import jax.numpy as jnp
import numpy as np

from simulator.players.network import Array, Weights, convolution, dense, new_layer

_NOISY_LAYERS = ("hidden", "moves", "position")
_STARTING_NOISE = 0.5


def new_weights(
    shape: tuple[int, ...],
    moves: int,
    width: int,
    dueling: bool,
    noisy: bool,
    rng: np.random.Generator,
) -> Weights:
    """`shape` is that of the inputs: rows, columns and planes for a board, one length for heaps."""
    if len(shape) == 3:
        filters = width // 4
        weights = new_layer("convolution 1", (3, 3, shape[2], filters), rng, gain=2)
        weights |= new_layer("convolution 2", (3, 3, filters, filters), rng, gain=2)
        seen = prod(shape[:2]) * filters
    else:
        weights, seen = new_layer("heaps", (shape[0], width), rng, gain=2), width
    weights |= new_layer("hidden", (seen, width), rng, gain=2)
    weights |= new_layer("moves", (width, moves), rng, gain=0.01)
    if dueling:
        weights |= new_layer("position", (width, 1), rng, gain=0.01)
    for layer in _NOISY_LAYERS:
        if noisy and layer in weights:
            size = _STARTING_NOISE / len(weights[layer]) ** 0.5
            for name in (layer, f"{layer} bias"):
                weights[f"{name} noise"] = np.full_like(weights[name], size)
    return weights


@jax.jit
def q_values(weights: Weights, inputs: Array) -> Array:
    if "heaps" in weights:
        seen = jax.nn.relu(dense(weights, "heaps", inputs))
    else:
        seen = jax.nn.relu(convolution(weights, "convolution 1", inputs))
        seen = jax.nn.relu(convolution(weights, "convolution 2", seen))
    hidden = jax.nn.relu(dense(weights, "hidden", seen))
    moves = dense(weights, "moves", hidden)
    if "position" not in weights:
        return moves
    # A dueling head: how good the position is, plus how much better each move is than the rest.
    return dense(weights, "position", hidden) + moves - moves.mean(axis=1, keepdims=True)


def new_noise(weights: Weights, rng: np.random.Generator) -> Weights:
    """For each noisy layer, a random number for each input and each output."""

    def numbers(count: int) -> object:
        normal = rng.standard_normal(count, np.float32)
        return np.sign(normal) * np.sqrt(np.abs(normal))

    noisy = (layer for layer in _NOISY_LAYERS if f"{layer} noise" in weights)
    return {layer: [numbers(count) for count in weights[layer].shape] for layer in noisy}


def shaken(weights: Weights, noise: Weights) -> Weights:
    """Noisy layers explore by shaking their weights. How hard to shake each is itself learned."""
    result = dict(weights)
    for layer, (inputs, outputs) in noise.items():
        result[layer] += weights[f"{layer} noise"] * jnp.outer(inputs, outputs)
        result[f"{layer} bias"] += weights[f"{layer} bias noise"] * outputs
    return result


@jax.jit
def noisy_q_values(weights: Weights, noise: Weights, inputs: Array) -> Array:
    return q_values(shaken(weights, noise), inputs)  # type: ignore[no-any-return]
