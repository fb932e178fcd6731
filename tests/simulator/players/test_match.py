import numpy as np
import pytest

from simulator.errors import MatchboxError
from simulator.machine.kit import Kit
from simulator.players.games import Rewards, parse_rewards
from simulator.players.match import chances_against, play_out, policies
from simulator.players.matchbox import Matchbox
from simulator.players.minimax import Minimax
from tests.players_support import stock
from tests.support import built_in, variant


def exact(graph, *players):
    first, second = policies(graph, players)
    return chances_against(graph, 0, first, second), chances_against(graph, 1, second, first)


def played(graph, *players, games=20_000, rewards=None, seed=0):
    return play_out(graph, players, policies(graph, players), games, rewards or Rewards(), seed)


def test_random_noughts_and_crosses_has_the_known_chances():
    first, second = exact(built_in("menace").graph, stock("random"), stock("random"))
    assert (first.wins, first.draws, first.losses) == pytest.approx((737 / 1260, 8 / 63, 121 / 420))
    assert (second.wins, second.losses) == (first.losses, first.wins)


def test_games_played_out_agree_with_the_exact_chances():
    graph, players = built_in("menace").graph, (stock("random"), stock("careful"))
    first, _ = exact(graph, *players)
    tally = played(graph, *players)
    shares = np.array([tally.first, tally.draw, tally.second]) / 20_000
    assert shares == pytest.approx([first.wins, first.draws, first.losses], abs=0.012)
    rewards = [1] * tally.first + [0] * tally.draw + [-1] * tally.second
    assert tally.mean_reward == pytest.approx((np.mean(rewards), -np.mean(rewards)))
    assert tally.reward_spread == pytest.approx((np.std(rewards),) * 2)
    assert tally == played(graph, *players) != played(graph, *players, seed=1)


def test_each_side_pays_for_its_own_steps():
    # A drawn game of noughts and crosses has five moves by X and four by O.
    rewards = Rewards(draw=2, step=-0.1)
    tally = played(built_in("menace").graph, Minimax(), Minimax(), games=3, rewards=rewards)
    assert tally.mean_reward == pytest.approx((1.5, 1.6))


def test_the_coach_achieves_a_kits_worst_case():
    kit = Kit(built_in("hexapawn"))
    coach, machine = exact(kit.machine.graph, stock("coach"), Matchbox(kit))
    assert coach.wins == pytest.approx(machine.worst_case) == kit.worst_case()


def test_an_empty_kit_resigns():
    machine = variant("nim-8", "plays: second")  # after a perfect move, no box has a heart
    empty = Matchbox(Kit(machine, np.zeros_like(machine.start)))
    assert not empty.kit.policy()[
        machine.graph.value_for(machine.graph.side)[machine.graph.source] < 0
    ].any()
    assert played(machine.graph, stock("perfect"), empty, games=50).first == 50


def test_two_coaches_are_refused():
    with pytest.raises(MatchboxError, match="two coaches"):
        exact(built_in("nim-8").graph, stock("coach"), stock("coach:0.5"))


@pytest.mark.parametrize(
    "typed", ["loss=-2,step=-.1", "Loss = −2  step: -0.1", "step=-0.1;loss=-2"]
)
def test_rewards_as_people_type_them(typed):
    assert parse_rewards(typed) == Rewards(1, 0, -2, -0.1)


@pytest.mark.parametrize(
    "typed", ["lose=1", "win", "win=nan", "draw=0,5", "win=1,win=2", "win=9999"]
)
def test_unclear_rewards_are_refused(typed):
    with pytest.raises(MatchboxError):
        parse_rewards(typed)
