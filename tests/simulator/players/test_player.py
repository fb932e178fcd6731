import pytest

from simulator.errors import MatchboxError
from simulator.players.player import Player, as_chances
from tests.players_support import edge, turn_after


def test_a_turn_shows_the_board_the_side_and_the_moves():
    turn = turn_after("hexapawn", "b1-b2")
    assert turn.board == ("OOO", ".X.", "X.X")
    assert (turn.side, turn.winner) == (1, None)
    assert turn.moves == ["a3-a2", "a3xb2", "c3xb2", "c3-c2"]
    assert turn_after("nim-333", "b2").board == (3, 1, 3)


def test_a_finished_game_has_a_winner_and_no_moves():
    turn = turn_after("menace", "a1", "a2", "b1", "b2", "c1")
    assert (turn.winner, turn.moves) == (0, [])


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ("a2", [0, 1]),
        ("A1", [1, 0]),
        (["a1", "a2"], [0.5, 0.5]),
        ({"a1": 3, "a2": 1}, [0.75, 0.25]),
        (None, [0, 0]),
    ],
)
def test_every_form_of_choice(choice, expected):
    assert as_chances(turn_after("nim-8"), choice).tolist() == expected


@pytest.mark.parametrize(
    "choice", ["a3", 1, [], {"a1": 0}, {"a1": -1, "a2": 2}, {"a1": float("nan")}, {"a1": "x"}]
)
def test_a_choice_that_is_no_legal_move_is_refused(choice):
    with pytest.raises(MatchboxError):
        as_chances(turn_after("nim-8"), choice)


def test_a_policy_comes_from_choose_alone():
    class Greedy(Player):
        def choose(self, turn):
            return turn.moves[-1]

    start = turn_after("nim-8")
    policy = Greedy().policy(start.graph, 0)
    assert (policy[edge(start, "a1")], policy[edge(start, "a2")]) == (0, 1)
    assert not policy[start.graph.side[start.graph.source] == 1].any()
