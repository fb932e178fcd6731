from kit.terminal.text_board import text_board
from tests.support import built_in


def after(game, *moves):
    graph, position = built_in(game).graph, 0
    for move in moves:
        position = int(graph.child[graph.find_edge(position, move)])
    return graph, position


def lines(graph, position, **marks):
    by_edge = {graph.find_edge(position, move): mark for move, mark in marks.items()}
    return text_board(graph, position, by_edge).split("\n")


def test_a1_is_bottom_left():
    assert lines(*after("menace", "a1", "c3")) == [
        "3  .  .  O",
        "2  .  .  .",
        "1  X  .  .",
        "   a  b  c",
    ]


def test_a_placing_move_is_marked_on_its_square():
    assert lines(*after("menace", "a1"), b2="75%") == [
        "3   .    .    .",
        "2   .   75%   .",
        "1   X    .    .",
        "    a    b    c",
    ]


def test_travelling_moves_are_listed_beside_the_board():
    assert lines(*after("hexapawn", "b1b2"), a3a2="1", a3b2="2") == [
        "3  O  O  O    a3-a2: 1",
        "2  .  X  .    a3xb2: 2",
        "1  X  .  X",
        "   a  b  c",
    ]


def test_heaps_show_their_sticks_and_their_own_moves():
    assert lines(*after("nim-333", "b2"), b1="9") == [
        "a  | | | (3)",
        "b  |     (1)   b1: 9",
        "c  | | | (3)",
    ]
