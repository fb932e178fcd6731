import numpy as np
import pytest

jax = pytest.importorskip("jax")
pytest.importorskip("optax")

from simulator.players import dqn_network  # noqa: E402
from simulator.players.dqn import DQN, Transitions, targets  # noqa: E402
from simulator.players.games import Rewards  # noqa: E402
from simulator.players.learner import OVER, Steps  # noqa: E402
from simulator.players.network import convolution  # noqa: E402
from simulator.players.settings import DQNSettings  # noqa: E402
from simulator.players.training import train  # noqa: E402
from tests.players_support import stock, turn_after  # noqa: E402


def test_the_network_picks_among_legal_moves_and_the_slow_copy_values():
    legal = np.array([[True, True, False]] * 2)
    batch = Transitions(None, None, np.array([0.1, -1]), None, legal, np.array([0.5, 0]), None)
    network, slow = np.array([[1.0, 2, 9]] * 2), np.array([[8.0, 4, 7]] * 2)
    assert np.asarray(targets(batch, network, slow)) == pytest.approx([0.1 + 0.5 * 4, -1])


def test_a_finished_game_has_no_next_turn_to_count():
    learner = DQN(turn_after("nim-8").graph, Rewards(), 0, DQNSettings())
    last_stick = turn_after("nim-8", "a2", "a2", "a2", "a1").position
    learner.replay.add(Steps(np.array([0, 1]), np.ones(2), np.array([OVER, last_stick]), None))
    batch = learner.batch(np.array([0, 1]), None)
    assert batch.next_worth.tolist() == [0, 0.99]
    assert batch.next_legal[1].tolist() == [True, False]


def test_the_convolution_is_the_usual_one():
    rng = np.random.default_rng(0)
    planes, kernel = rng.normal(size=(2, 3, 4, 3)), rng.normal(size=(3, 3, 3, 5))
    usual = jax.lax.conv_general_dilated(
        planes, kernel, (1, 1), "SAME", dimension_numbers=("NHWC", "HWIO", "NHWC")
    )
    ours = jax.jit(convolution, static_argnums=1)({"c": kernel, "c bias": np.ones(5)}, "c", planes)
    assert np.asarray(ours) == pytest.approx(np.asarray(usual) + 1, abs=1e-4)


def test_a_dueling_head_adds_the_positions_value_to_each_moves_advantage():
    weights = dqn_network.new_weights((2,), 3, 4, True, False, np.random.default_rng(0))
    weights |= {"moves bias": np.array([1.0, 2, 6]), "position bias": np.array([10.0])}
    values = dqn_network.q_values(weights, np.zeros((1, 2)))
    assert np.asarray(values).tolist() == [[8, 9, 13]]


def test_noise_is_the_product_of_an_inputs_and_an_outputs():
    weights = {"a": np.ones((2, 2)), "a noise": np.full((2, 2), 0.5)}
    weights |= {"a bias": np.zeros(2), "a bias noise": np.full(2, 0.25)}
    shaken = dqn_network.shaken(weights, {"a": [np.array([1, -2.0]), np.array([4, 6.0])]})
    assert np.asarray(shaken["a"]).tolist() == [[3, 4], [-3, -5]]
    assert np.asarray(shaken["a bias"]).tolist() == [1, 1.5]


def test_it_learns_with_every_option_on():
    graph = turn_after("nim-8").graph
    learner = DQN(
        graph,
        Rewards(win=100, loss=-100, step=-1),
        0,
        DQNSettings(dueling=True, noisy=True, past_selves=True),
    )
    noise, asked = np.asarray(learner.weights["hidden noise"]), []
    assert train(learner, stock("random"), (0, 1), 300)[-1].standing.unbeatable
    assert learner.legal_scores(np.array([0])).max() == pytest.approx(95, abs=25)
    assert (np.asarray(learner.weights["hidden noise"]) != noise).any()

    def opponent(positions):
        asked.append(graph.depth[positions[0]])
        return graph.first_edge[positions]

    for _ in range(40):
        learner.practise(opponent, 1, count=1, done=1)
    assert 10 < asked.count(0) < 30  # its past selves opened the other games
