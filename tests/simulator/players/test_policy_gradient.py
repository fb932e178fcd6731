import numpy as np
import pytest

jax = pytest.importorskip("jax")
pytest.importorskip("optax")

from simulator.players.games import Rewards  # noqa: E402
from simulator.players.policy_gradient import Batch, PolicyGradient, loss  # noqa: E402
from simulator.players.settings import PolicyGradientSettings  # noqa: E402
from tests.players_support import turn_after  # noqa: E402


def test_the_gradient_by_hand():
    """With zero weights the biases are the preferences: chances 1/4, 3/4 and one illegal move."""
    shapes = {"hidden 1": (1, 1), "hidden 2": (1, 1), "moves": (1, 3), "expected": (1, 1)}
    weights = {name: np.zeros(shape) for name, shape in shapes.items()}
    weights |= {f"{name} bias": np.zeros(shape[1]) for name, shape in shapes.items()}
    weights["moves bias"], weights["expected bias"] = np.log([1, 3, 50]), np.array([0.2])
    legal = np.array([[True, True, False]] * 2)
    batch = Batch(np.ones((2, 1)), legal, np.array([0, 1]), np.array([1, 9.0]), np.array([1, 0]))
    slopes_for = jax.jit(jax.grad(loss))

    slopes = slopes_for(weights, batch, 0.0)  # the second row does not count, but halves the mean
    assert np.asarray(slopes["moves bias"]) == pytest.approx([-0.8 * 0.75 / 2, 0.8 * 0.75 / 2, 0])
    assert np.asarray(slopes["expected bias"]) == pytest.approx([-0.8 / 2])

    curiosity = slopes_for(weights, batch, 1.0)["moves bias"] - slopes["moves bias"]
    evening_out = 0.25 * 0.75 * np.log(3) / 2
    assert np.asarray(curiosity) == pytest.approx([-evening_out, evening_out, 0], abs=1e-6)


def test_it_never_tries_an_illegal_move_however_much_it_would_like_to():
    last_stick = turn_after("nim-8", "a2", "a2", "a2", "a1")
    learner = PolicyGradient(last_stick.graph, Rewards(), 0, PolicyGradientSettings())
    learner.weights["moves bias"] = np.array([-50, 50], np.float32)
    positions = np.array([last_stick.position, 0])
    assert learner.move_chances(positions) == pytest.approx(np.array([[1, 0], [0, 1]]))
    assert learner.choose(last_stick) == "a1"
