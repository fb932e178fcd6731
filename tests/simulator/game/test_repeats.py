"""Games that come round again, held against a search that remembers the mat."""

from functools import cache

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from kit.text.catalogue import percent
from simulator.chance import Chance
from simulator.definition.model import Result
from simulator.forecast.scenario import parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.game.exact import random_policy
from simulator.game.referee import DRAWN
from simulator.machine.actions import Action
from simulator.machine.cases import cases_of
from simulator.machine.kit import Kit
from simulator.machine.opponents import parse_opponent
from simulator.machine.round import Round
from simulator.players.alphabeta import AlphaBeta
from simulator.players.expectimax import Expectimax
from simulator.players.games import play_games, policy_picker
from simulator.players.match import chances_against
from simulator.players.minimax import Minimax
from simulator.players.stock import Stock
from tests.random_kits import random_machine
from tests.support import built_in, machine_from

repeating = st.integers(0, 99).map(lambda seed: random_machine(4 * seed + 3))


def true_worst_case(kit):
    machine, graph, policy = kit.machine, kit.machine.graph, kit.policy()

    @cache
    def loses(position, mat, since):
        form, action = machine.alike[position], machine.action[position]
        if action == Action.OVER:
            return float(graph.winner[position] == 1 - machine.side)
        if form in mat | since:
            return 0
        if action == Action.OPPONENT:
            return max(loses(graph.child[e], mat, since | {form}) for e in graph.edges(position))
        mat, since = (mat | {form}, frozenset()) if action == Action.BOX else (mat, since)
        ahead = [
            policy[e] * loses(graph.child[e], mat, since)
            for e in graph.edges(position)
            if policy[e]
        ]
        return sum(ahead) if ahead else 1

    return loses(0, frozenset(), frozenset())


@settings(max_examples=40)
@given(repeating, st.integers(0, 99))
def test_the_worst_case_is_an_upper_bound_and_unbeatable_is_exact(machine, seed):
    assume(len(machine.boxes) <= 12)
    kit = Kit(machine, np.random.default_rng(seed).choice([0, 1, 1, 3], len(machine.start)))
    truth = true_worst_case(kit)
    assert truth <= kit.worst_case() + 1e-4
    assert kit.is_unbeatable() == (truth == 0) == (kit.worst_case() == 0)
    game = Round(kit)
    for edge in kit.beating_line() or ():
        assert game.result is None
        game.play(edge)
    assert truth == 0 or game.result in (None, Result.LOSS)


@settings(max_examples=40)
@given(repeating)
def test_no_game_opens_a_box_twice_and_the_rulebook_knows_how_it_can_end(machine):
    cases = cases_of(machine)
    for game in SimulatedKit(machine, parse_scenario("random", machine)).rounds(30):
        assert len({machine.slot_box[slot] for slot in game.drawn}) == len(game.drawn)
        if game.repeated:
            assert Result.DRAW in cases.results
            assert (
                cases.box_comes_again
                if machine.box_at(game.position)
                else cases.circles_without_box
            )


def test_a_circle_of_forced_moves_is_a_draw():
    board = "board: X . . # . O\nmoves: {step: any}\nend: {cannot move: lose, repeat: draw}\n"
    machine = machine_from(board + "machine: {no box for: forced moves}")
    game = Round(Kit(machine))
    game.play_out(
        lambda g: g.operate(Chance(0)), lambda g: g.play(machine.graph.edges(g.position)[0])
    )
    assert (game.result, game.repeated) == (Result.DRAW, True)


def test_the_worst_case_is_shown_as_a_bound():
    assert percent(Kit(built_in("pong-hau-ki")).worst_case()).startswith("at most ")
    assert percent(Kit(built_in("hexapawn")).worst_case()) == "88%"


@pytest.mark.parametrize("player", [Stock(parse_opponent("perfect")), Minimax(), AlphaBeta()])
def test_a_player_who_can_win_does_not_circle(player):
    graph = built_in("morris").graph
    for other in (random_policy(graph), Minimax().policy(graph, 1)):
        assert chances_against(graph, 0, player.policy(graph, 0), other, 300).wins == 1


def test_the_coach_wins_at_once_against_a_kit_that_is_sure_to_lose():
    """With one bead a box the kit has no luck, so any game that is not lost was wasted."""
    machine, tried = built_in("minicheckers"), 0
    for seed in range(12):
        beads = np.zeros(len(machine.start), int)
        beads[
            [np.random.default_rng([seed, box.index]).choice(box.slots) for box in machine.boxes]
        ] = 1
        table = SimulatedKit(machine, parse_scenario("coach", machine), seed)
        table.kit = Kit(machine, beads)
        if not table.kit.is_unbeatable():
            tried += 1
            coach = Stock(parse_opponent("coach"))
            coach.study(machine.graph, 0, table.kit.policy())
            chances = chances_against(
                machine.graph, 0, table.kit.policy(), coach.policy(machine.graph, 1), 20
            )
            assert chances.losses == 1 and table.play().result == Result.LOSS
    assert tried > 8


def test_without_boxes_a_position_that_comes_again_is_a_draw():
    graph = built_in("pong-hau-ki").graph
    picker = policy_picker(graph, random_policy(graph), np.random.default_rng(0))
    games = play_games(graph, (picker, picker), 200)
    for moves, winner in zip(games.moves.T, games.winner, strict=True):
        positions = [0, *graph.child[moves[moves >= 0]]]
        assert len(positions) - len(set(positions)) == (winner == DRAWN)
    assert 0 < (games.winner == DRAWN).mean() < 1


def test_expectimax_beats_random_play():
    graph = built_in("morris").graph
    assert (
        chances_against(graph, 0, Expectimax().policy(graph, 0), random_policy(graph), 300).wins
        > 0.97
    )
