import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

from simulator import MatchboxError, environment, match
from tests.random_kits import random_machine
from tests.support import built_in, machine_from


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "game", ["menace", "hexapawn", "nim-333", "kalah", "mu-torere", *range(12)]
)
def test_it_passes_gymnasiums_own_checker(game):
    machine = built_in(game) if isinstance(game, str) else random_machine(game)
    env = environment(machine)
    check_env(env, skip_render_check=True)
    observation, info = env.reset(seed=1)
    assert observation in env.observation_space and info["action_mask"].any()


@pytest.mark.parametrize(("game", "opponent"), [("menace", "careful"), ("kalah", "random")])
def test_random_play_gets_the_exact_chances(game, opponent):
    """In Kalah a side may move twice running."""
    env, rewards = environment(machine := built_in(game), opponent), []
    env.reset(seed=0)
    env.action_space.seed(0)
    for _ in range(1500):
        (_, info), over = env.reset(), False
        while not over:
            assert np.array_equal(info["action_mask"], env.action_masks())
            _, reward, over, cut, info = env.step(env.action_space.sample(info["action_mask"]))
            assert not cut and (over or reward == 0)
        rewards.append(reward)
    exact = match(machine, *(("random", opponent) if machine.side == 0 else (opponent, "random")))
    chances = [exact.wins, exact.draws, exact.losses][:: -1 if machine.side else 1]
    assert [rewards.count(each) / 1500 for each in (1, 0, -1)] == pytest.approx(chances, abs=0.04)


def test_the_observation_is_the_board_and_an_illegal_action_loses():
    env = environment(built_in("menace"), "perfect")
    env.reset(seed=0)
    centre = env.moves.index("b2")
    observation, *_, info = env.step(centre)
    board = "".join(".XO"[kind] for kind in observation.reshape(9, 3).argmax(axis=1))
    assert board == env.render().replace("\n", "") and board[4] == "X" and board.count("O") == 1
    assert info["action_mask"].sum() == 7
    assert env.step(centre)[1:3] == (-1, True)
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_a_game_that_is_over_before_its_turn_gets_a_message():
    machine = machine_from("extends: nim-8\nheaps: [2]\nmachine: {plays: second}")
    with pytest.raises(MatchboxError, match="before the machine's first turn"):
        environment(machine, "perfect").reset()
