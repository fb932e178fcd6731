import numpy as np
import pytest

from simulator.players.approx_q import ApproxQ
from simulator.players.features import feature_table
from simulator.players.games import Rewards
from simulator.players.learner import OVER, Steps
from simulator.players.settings import ApproxQSettings
from tests.players_support import edge, turn_after


def features_after(game, *moves):
    turn = turn_after(game, *moves)
    names, table, rows = feature_table(turn.graph)
    row = table[rows[turn.graph.child == turn.position][0]].tolist()
    return {name: value for name, value in zip(names, row, strict=True) if value}


def test_the_features_of_a_board_counted_by_hand():
    #  . . .
    #  . O .
    #  X X .   X has just moved
    assert features_after("menace", "a1", "b2", "b1") == pytest.approx(
        {
            "the game goes on": 1,
            "their choice of moves": 6 / 9,
            "my pieces on squares like a3": 1 / 4,
            "my pieces on squares like b3": 1 / 4,
            "my lines with 1 of 3": 1 / 8,
            "my lines with 2 of 3": 1 / 8,
            "their pieces on squares like b2": 1,
            "their lines with 1 of 3": 2 / 8,
        }
    )


def test_a_finished_game_has_only_its_result():
    assert features_after("nim-8", "a2", "a2", "a2", "a2") == {"I have won": 1}


def test_an_update_corrects_its_share_of_the_error():
    start = turn_after("menace")
    learner, move = (
        ApproxQ(start.graph, Rewards(), 0, ApproxQSettings()),
        np.array([edge(start, "b2")]),
    )
    learner.learn(Steps(move, np.array([-1.0]), np.array([OVER]), np.zeros(1)), done=0)
    assert learner.scores(move[None])[0, 0] == pytest.approx(-0.3)
