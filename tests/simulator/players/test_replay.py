import numpy as np
import pytest

from simulator.players.learner import Steps
from simulator.players.replay_buffer import ReplayBuffer


def replay_of(capacity, *edges):
    replay = ReplayBuffer(capacity)
    replay.add(Steps(*[np.array(edges)] * 4))
    return replay


def test_moves_are_drawn_by_priority_and_counted_to_make_up_for_it():
    replay = replay_of(10, 7, 8)
    replay.reprioritise(np.array([0, 1]), np.array([0.99, -31.99]))  # 1 ** 0.6 and 32 ** 0.6
    assert replay.priority[:3] == pytest.approx([1, 8, 0])
    places, counts = replay.sample(9000, fairness=1, rng=np.random.default_rng(0))
    assert np.bincount(places) == pytest.approx([1000, 8000], abs=100)
    assert counts[places == 0][0] == pytest.approx(8 * counts[places == 1][0])
    assert counts.mean() == pytest.approx(1)


def test_a_new_move_replaces_the_oldest_and_gets_the_top_priority():
    replay = replay_of(3, 7, 8, 9)
    replay.reprioritise(np.arange(3), np.array([0, 31.99, 0.99]))
    replay.add(Steps(*[np.array([5])] * 4))
    assert (len(replay), replay.edge.tolist()) == (3, [5, 8, 9])
    assert replay.priority == pytest.approx([8, 8, 1])
