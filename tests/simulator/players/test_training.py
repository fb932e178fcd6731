from dataclasses import replace

import pytest

from simulator.game.exact import random_policy
from simulator.players.catalogue import new_learner
from simulator.players.games import Rewards
from simulator.players.match import Chances, chances_against
from simulator.players.matchbox import machine_for
from simulator.players.q import Q
from simulator.players.race import Entrant
from simulator.players.settings import QSettings
from simulator.players.training import Check, check_points, train, unbeatable_since
from tests.players_support import EVERY_LEARNER, stock
from tests.support import built_in, machine_from


@pytest.mark.parametrize("kind", EVERY_LEARNER)
def test_each_learner_learns_a_small_game_without_the_solver(kind):
    machine = built_in("nim-8" if kind == "policy-gradient" else "hexapawn")
    unsolved = replace(machine.graph)  # a copy, on which nothing has been worked out
    learner = new_learner(kind, machine, machine.side, seed=1)
    if kind != "matchbox":
        learner = type(learner)(unsolved, Rewards(), 1, learner.settings)
    games = 400
    checks = train(learner, stock("careful:0.5"), (machine.side,), games, seed=1)
    assert not checks[0].standing.unbeatable
    assert checks[-1].standing.unbeatable
    assert (learner.games, learner.sides) == (games, {machine.side})
    assert "value" not in vars(unsolved)


def test_self_play_teaches_both_sides():
    graph = built_in("nim-8").graph
    learner = Q(graph, Rewards(), 0, QSettings())
    train(learner, None, (0, 1), 1000)
    for side in (0, 1):
        chosen = learner.policy(graph, side) > 0
        can_win = graph.value_for(graph.side)[graph.source[chosen]] == 1
        assert can_win.any()
        assert (graph.cells[graph.child[chosen][can_win]] % 3 == 0).all()


@pytest.mark.parametrize("side", [0, 1])
def test_a_check_loses_nothing_by_skipping_positions_that_never_come_up(side):
    graph = built_in("menace").graph
    learner = Q(graph, Rewards(), 0, QSettings())
    checked = train(learner, None, (side,), 100)[-1].standing
    whole = learner.policy(graph, side)
    assert checked == chances_against(graph, side, whole, random_policy(graph))
    assert learner.policy_in_play(side).sum() < whole.sum() / 4


def test_the_coach_keeps_up_with_a_learner():
    """Hexapawn's machine learns only by losing, and a coach that stood still would stop winning."""
    learner = new_learner("matchbox", built_in("hexapawn"), 1)
    assert train(learner, stock("coach"), (1,), 60)[-1].standing.unbeatable


def test_the_same_seed_gives_the_same_player():
    def memory(seed):
        learner = new_learner("q", built_in("hexapawn"), 1, seed=seed)
        train(learner, stock("random"), (1,), 50, seed)
        return learner.memory()

    assert memory(3) == memory(3) != memory(4)


def test_a_kit_for_the_other_side_drops_the_opening_and_the_owners_colours():
    assert machine_for(built_in("menace-pocket"), 1).recipe.opening == ""
    three = machine_from(
        "extends: nim-8\nheaps: [3]\nmoves: {take: any}\nsupplies: {colours: [red]}"
    )
    assert [colour.letter for colour in machine_for(three, 1).colours] == ["1", "2"]


@pytest.mark.parametrize("games", [1, 2, 999])
def test_checks_run_from_the_start_to_the_end(games):
    points = check_points(built_in("nim-8").graph, games)
    assert (points[0], points[-1]) == (0, games)
    assert points == sorted(set(points))


def run_of(*unbeatable):
    return [Check(10 * n, n, Chances(0, 0, 0, 0, flag)) for n, flag in enumerate(unbeatable)]


def test_a_relapse_starts_the_count_again():
    assert unbeatable_since(run_of(False, True, False, True, True)).games == 30
    assert unbeatable_since(run_of(True, False)) is None


def test_runs_that_never_got_there_count_towards_the_median():
    early, late, never = run_of(True, True), run_of(False, True), run_of(False, False)
    assert Entrant("q", [early, late, never]).games_until_unbeatable == 10
    assert Entrant("q", [early, never, never]).games_until_unbeatable is None
