"""A side may move twice running."""

import random
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from simulator import write_table
from simulator.arrays import offsets
from simulator.forecast.scenario import Slips, parse_scenario
from simulator.game import exact
from simulator.game.graph import Graph
from simulator.game.referee import DRAWN, PLAYING
from simulator.players.games import Rewards, play_games, policy_picker
from simulator.players.learner import OVER, steps_of
from tests.simulator.forecast.test_agreement import check_agreement
from tests.support import machine_from


def random_graph(seed):
    """Layers of positions, each with either side to move, and the finished ones last."""
    pick, layers = random.Random(seed), []
    for depth in range(7):
        going = 0 if depth == 6 else 1 if depth == 0 else pick.randint(1, 4)
        ends = [pick.choice([0, 1, DRAWN]) for _ in range(pick.randint(1, 2) if depth else 0)]
        layers += [(depth, winner) for winner in [*[PLAYING] * going, *ends]]
    depth, winner = np.array(layers).T
    children = [
        sorted({pick.choice(np.flatnonzero(depth > d).tolist()[:8]) for _ in range(3)})
        if w == PLAYING
        else []
        for d, w in layers
    ]
    side = np.array([0, *(pick.randrange(2) for _ in layers[1:])])
    child, each = np.concatenate(children).astype(int), np.arange(len(layers))
    first_edge = offsets(np.array([*map(len, children)]))
    return Graph(None, None, None, side, winner, depth, each, first_edge, child, child, 0), children


@pytest.mark.parametrize("seed", range(40))
def test_values_and_worst_cases_against_plain_minimax(seed):
    graph, children = random_graph(seed)

    @cache
    def minimax(position, side):
        if not children[position]:
            return {side: 1, DRAWN: 0, 1 - side: -1}[graph.winner[position]]
        best = max if graph.side[position] == side else min
        return best(minimax(child, side) for child in children[position])

    @cache
    def loses_at_random(position, side):
        if not (ahead := [loses_at_random(child, side) for child in children[position]]):
            return float(graph.winner[position] == 1 - side)
        return sum(ahead) / len(ahead) if graph.side[position] == side else max(ahead)

    for side in (0, 1):
        assert graph.value_for(side).tolist() == [minimax(p, side) for p in range(len(graph))]
        chances = [loses_at_random(position, side) for position in range(len(graph))]
        policy = exact.random_policy(graph)
        assert exact.loss_chances(graph, side, policy) == pytest.approx(chances)
        assert exact.beatable(graph, side, policy).tolist() == [each > 0 for each in chances]
    for edge, (source, child) in enumerate(zip(graph.source, graph.child, strict=True)):
        mover = graph.side[source]
        assert graph.best[edge] == (minimax(child, mover) == minimax(source, mover))
        replies = children[child] if graph.side[child] != mover else []
        assert graph.blunders[edge] == (1 - mover in graph.winner[[child, *replies]])


@pytest.mark.parametrize("seed", range(10))
def test_games_and_a_learners_steps_follow_whoever_moves(seed):
    graph, _ = random_graph(seed)
    policy = exact.random_policy(graph)
    picker = policy_picker(graph, policy, np.random.default_rng(seed))
    games = play_games(graph, (picker, picker), 3000)
    shares = [np.mean(games.winner == winner) for winner in (0, DRAWN, 1)]
    assert shares == pytest.approx(exact.outcome_chances(graph, policy, policy), abs=0.04)
    rewards = Rewards(step=-0.25)
    for side in (0, 1):
        expected = []
        for edges, winner in zip(games.moves.T[:50].tolist(), games.winner, strict=False):
            own = [edge for edge in edges if edge >= 0 and graph.side[graph.source[edge]] == side]
            result = {side: 1, DRAWN: 0, 1 - side: -1}[winner]
            turns = [*graph.source[own[1:]].tolist(), OVER]
            expected += [(e, turns[n], result - 0.25 * (len(own) - n)) for n, e in enumerate(own)]
        some = replace(
            games, moves=games.moves[:, :50], movers=games.movers[:, :50], winner=games.winner[:50]
        )
        steps = steps_of(graph, some, (side,), rewards, 1)
        found = zip(steps.edge.tolist(), steps.next_turn.tolist(), steps.to_come, strict=True)
        assert sorted(found) == sorted(expected)


def taking_two_moves_again(board, turn):
    for take in range(1, min(3, int(board)) + 1):
        mover, other = (turn, "XO".strip(turn))[:: 1 if take == 2 else -1]
        yield f"take{take}", int(board) - take, mover if take < int(board) else f"{other} wins"


@pytest.mark.parametrize("no_box", ["[]", "[forced moves, winning moves]"])
def test_a_kit_for_a_game_in_which_a_move_gives_another(no_box):
    write_table("nim.csv", "9", taking_two_moves_again)
    recipe = f"plays: first, after a loss: {{block: keep}}, no box for: {no_box}"
    machine = machine_from(f"table: nim.csv\nmachine: {{{recipe}}}")
    graph = machine.graph

    @cache
    def mover_wins(heap):
        takes = (take for take in (1, 2, 3) if take <= heap)
        return any(mover_wins(heap - take) == (take == 2) for take in takes)

    playing = np.flatnonzero(graph.move_count)
    wins = [mover_wins(int(graph.board_text(position))) for position in playing]
    assert (graph.value_for(graph.side) > 0)[playing].tolist() == wins
    turns = {int(graph.board_text(box.position)): box.turn for box in machine.boxes}
    assert [turns[heap] for heap in (9, 7, 5)] == [1, 2, 2]
    for opponent in ("coach", "careful", "kit"):
        slips = Slips(0.1, 0.1, 0.1)
        check_agreement(machine, replace(parse_scenario(opponent, machine), slips=slips), 0)
