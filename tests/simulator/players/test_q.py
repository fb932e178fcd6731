import numpy as np
import pytest

from simulator.players.games import Rewards
from simulator.players.learner import OVER, Steps
from simulator.players.q import Q
from simulator.players.settings import QSettings
from simulator.players.training import train
from tests.players_support import edge, stock, turn_after


def step(turn, move, reward, next_turn=OVER):
    return Steps(*(np.array([value]) for value in (edge(turn, move), reward, next_turn, 0)))


def test_two_updates_by_hand():
    start, later = turn_after("nim-8"), turn_after("nim-8", "a2", "a2")
    q = Q(start.graph, Rewards(), 0, QSettings())
    q.learn(step(later, "a1", 0.5), done=0)
    q.learn(step(start, "a2", -0.1, later.position), done=0)
    first = -0.1 + 0.99 * 0.5
    assert q.legal_scores(np.array([0]))[0] == pytest.approx([0, first])
    q.learn(step(start, "a2", -1), done=0)
    assert q.legal_scores(np.array([0]))[0, 1] == pytest.approx(first + (-1 - first) / 2**0.7)


def test_twin_moves_share_a_number():
    start = turn_after("menace")
    q = Q(start.graph, Rewards(), 0, QSettings())
    q.learn(step(start, "a1", 1), done=0)
    assert q.legal_scores(np.array([0]))[0].tolist() == [1, 0, 1, 0, 0, 0, 1, 0, 1]


def test_it_explores_less_as_it_goes():
    q = Q(turn_after("nim-8").graph, Rewards(), 0, QSettings())
    strays = [(q.explore(np.zeros(4000, int), done) != 0).mean() for done in (0, 1)]
    assert strays == pytest.approx([0.5, 0.15], abs=0.03)  # half of its random moves are the best


def test_rewards_steer_it():
    graph = turn_after("nim-8").graph
    checks = train(Q(graph, Rewards(win=-1, loss=1), 0, QSettings()), stock("random"), (0,), 500)
    assert checks[-1].standing.losses > 0.7
