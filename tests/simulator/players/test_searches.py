from dataclasses import replace

import pytest

from simulator.game.exact import random_policy
from simulator.players.alphabeta import AlphaBeta
from simulator.players.expectimax import Expectimax
from simulator.players.match import chances_against
from simulator.players.minimax import Minimax
from simulator.players.player import Turn, turns_of
from tests.players_support import turn_after
from tests.support import built_in, machine_from

GAMES = ["hexapawn", "menace", "nim-333", "chomp", "notakto"]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("side", [0, 1])
def test_alphabeta_gives_the_values_of_minimax_and_of_the_solver(game, side):
    graph, minimax, alphabeta = built_in(game).graph, Minimax(), AlphaBeta()
    positions = turns_of(graph, side).tolist()
    for position in positions[:: 1 + len(positions) // 40]:
        turn = Turn(graph, position)
        solved = {
            edge: graph.value_for(graph.side[position])[graph.child[edge]]
            for edge in graph.edges(position)
        }
        assert minimax.search(turn) == alphabeta.search(turn) == solved
        assert alphabeta.visited <= minimax.visited
    assert (alphabeta.policy(graph, side) == minimax.policy(graph, side)).all()


def test_minimax_visits_every_position_and_alphabeta_fewer():
    minimax, alphabeta = Minimax(), AlphaBeta()
    for search in (minimax, alphabeta):
        search.choose(turn_after("menace"))
    assert minimax.visited == 5478
    assert 100 < alphabeta.visited < 4000


@pytest.mark.parametrize("search", [Minimax, AlphaBeta, Expectimax])
def test_a_search_never_asks_the_solver(search):
    unsolved = replace(built_in("hexapawn").graph)
    search().policy(unsolved, 1)
    assert "value" not in vars(unsolved)


def test_expectimax_wins_191_of_192_against_random():
    graph = built_in("menace").graph
    result = chances_against(graph, 0, Expectimax().policy(graph, 0), random_policy(graph))
    assert (result.wins, result.losses) == (pytest.approx(191 / 192), 0)


def test_among_winning_moves_it_takes_the_one_that_ends_the_game():
    #  . . .   a3 and others win later; c1 wins now
    #  O . .
    #  X X .
    turn = turn_after("menace", "a1", "a2", "b1", "c3")
    assert sum(value == 1 for value in Minimax().search(turn).values()) > 1
    assert Minimax().choose(turn) == "c1"


def test_a_very_long_game_can_be_searched():
    nim = machine_from("heaps: [250]\nmoves: {take: [1, 2]}\nend: {cannot move: lose}")
    assert AlphaBeta().choose(turn_after(nim)) == "a1"  # leaves a multiple of three
