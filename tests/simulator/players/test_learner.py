import numpy as np

from simulator.players.games import NO_MOVE, Games, Rewards
from simulator.players.learner import OVER, steps_of
from tests.players_support import edge, turn_after


def test_each_move_gets_its_reward_and_its_next_turn():
    # From 8 sticks: 2, 2, 2 and 2, so the second player wins. Beside it, a game resigned early.
    turns = [turn_after("nim-8", *["a2"] * count) for count in range(4)]
    long = [edge(turn, "a2") for turn in turns]
    moves = np.array([long, [long[0], NO_MOVE, NO_MOVE, NO_MOVE]]).T
    games = Games(
        moves, np.where(moves == NO_MOVE, NO_MOVE, [[0], [1], [0], [1]]), np.array([1, 0])
    )
    rewards = Rewards(win=10, loss=-20, step=-1)

    first = steps_of(turns[0].graph, games, (0,), rewards, discount=0.5)
    assert first.edge.tolist() == [long[2], long[0], long[0]]
    assert first.reward.tolist() == [-21, -1, 9]
    assert first.next_turn.tolist() == [OVER, turns[2].position, OVER]
    assert first.to_come.tolist() == [-21, -11.5, 9]

    second = steps_of(turns[0].graph, games, (1,), rewards, discount=0.5)
    assert second.edge.tolist() == [long[3], long[1]]
    assert second.to_come.tolist() == [9, 3.5]
