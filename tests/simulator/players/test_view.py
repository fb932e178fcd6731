import numpy as np
import pytest

from simulator.players.view import View
from tests.players_support import edge, turn_after
from tests.support import built_in, machine_from

ODD_GAMES = [
    "board: |\n  . . .\n  . . .\nmoves: {place: drop}\nend: {3 in a row: win, cannot move: draw}",
    "board: |\n  O . .\n  . . .\n  . X X\nmoves: {place: drop, step: forward}\n"
    "end: {reach far row: win, cannot move: draw}",
    "board: |\n  . .\n  . .\n  . .\nmoves: {place: anywhere}\nshared pieces: true\n"
    "end: {reach far row: lose, cannot move: draw}",
    "extends: wythoff\nmoves: {take: 1, X only: {take: 2}, O only: {take alike: any}}",
    'board: ["...", "..."]\nmoves: {change: {". -> X": any, ". -> O": any}}\n'
    "end: {3 in a row: win, cannot move: draw}",
    *("domineering", "toads-and-frogs", "kayles", "wythoff", "morris", "minicheckers"),
]


def test_the_second_player_sees_its_own_pawns_at_the_bottom():
    turn = turn_after("hexapawn", "b1-b2")
    view = View(turn.graph)
    _, mine, theirs = np.moveaxis(view.inputs(np.array([turn.position]))[0], -1, 0)
    assert mine.tolist() == [[0, 0, 0], [0, 0, 0], [1, 1, 1]]
    assert theirs.tolist() == [[1, 0, 1], [0, 1, 0], [0, 0, 0]]
    assert turn.graph.referee.moves[view.output[edge(turn, "a3xb2")]].name == "a1xb2"


def test_only_legal_moves_are_unmasked():
    turn = turn_after("nim-333", "a3", "b2")  # heaps of 0, 1 and 3
    legal = View(turn.graph).legal(np.array([turn.position, 0]))
    assert legal.astype(int).tolist() == [[0, 0, 0, 1, 0, 0, 1, 1, 1], [1] * 9]


@pytest.mark.parametrize("game", ["hexapawn", "menace", "nim-333", "chomp", "notakto", *ODD_GAMES])
def test_what_looks_the_same_to_a_network_is_the_same(game):
    """Equal inputs must offer the same outputs, and each output must lead to the same value."""
    graph = (machine_from(game) if ":" in game else built_in(game)).graph
    view, seen, by_distinct = View(graph), {}, {}
    inputs = view.inputs(np.arange(len(graph)))
    for position in np.flatnonzero(graph.move_count):
        moves = {
            view.output[e]: graph.value_for(graph.side)[graph.child[e]]
            for e in graph.edges(position)
        }
        assert len(moves) == graph.move_count[position]
        looks = inputs[position].tobytes()
        assert seen.setdefault(looks, moves) == moves
        assert by_distinct.setdefault(graph.distinct[position], looks) == looks
