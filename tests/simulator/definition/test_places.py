"""Rings, named places, one side's endings, leaving the board, the compass and counting."""

import pytest

from simulator.definition.load import parse_definition
from simulator.errors import MatchboxError
from simulator.game.unused import unused_ways
from tests.players_support import turn_after
from tests.support import EXAMPLES, example, machine_from

EMPTY = "board: [..., ..., ...]\nmoves: {place: anywhere}\n"
RING = "board: {ring: X X . O O ., hub: .}\n"
STUCK = "cannot move: draw"
HARE = ["  X-.-.", " /|\\|/|\\", "X-.-.-.-O", " \\|/|\\|/", "  X-.-."]


@pytest.mark.parametrize("opening", ["board: |", "board: |2", "board: |-", "board: >", "board:"])
def test_a_first_row_that_is_indented_is_read_as_it_is_typed(opening):
    rest = (EXAMPLES / "hare-and-hounds.yaml").read_text("utf-8").partition("places:")[2]
    board = "".join(f"  {row}\n" for row in HARE)
    assert machine_from(f"{opening}\n{board}places:{rest}").code == example("hare-and-hounds").code


def test_a_wheel_has_all_its_symmetries_and_its_own_text():
    graph = example("mu-torere").graph
    assert (len(graph.symmetry.turnings), graph.board_text(0)) == (16, "XXXXOOOO/.")
    assert turn_after(example("mu-torere")).moves == ["r1-r0", "r4-r0"]
    odd = machine_from(f"board: {{ring: 5}}\nmoves: {{place: anywhere}}\nend: {{{STUCK}}}").graph
    assert (len(odd.symmetry.turnings), odd.board_text(0)) == (10, ".....")


@pytest.mark.parametrize(
    ("end", "turnings"),
    [
        ("reach b2: win", 8),
        ("reach a1: win", 2),
        ("reach a1: win, reach c1: win", 2),
        ("reach a1: win, reach c1: lose", 1),
        ("connect top and bottom: win", 4),
        ("connect top and bottom: win, connect left and right: win", 8),
        ("X only: {connect top and bottom: win}, O only: {connect left and right: win}", 4),
    ],
)
def test_a_turning_must_leave_each_sides_endings_as_they_are(end, turnings):
    graph = machine_from(f"{EMPTY}end: {{{end}, {STUCK}}}\nmachine: {{plays: first}}").graph
    assert len(graph.symmetry.turnings) == turnings


def test_only_a_player_who_had_a_piece_has_none_left():
    game = "board: ...\nmoves: {place: anywhere, capture: sideways}\n"
    machine = machine_from(game + f"end: {{no pieces left: lose, repeat: draw, {STUCK}}}")
    opened, captured = turn_after(machine, "b1"), turn_after(machine, "a1", "b1", "a1xb1")
    assert (opened.board, opened.side) == (captured.board, captured.side)
    assert (opened.winner, captured.winner) == (None, 0)


def test_a_sides_own_ending_replaces_the_common_one():
    game = "heaps: 3\nmoves: {take: [1, 2]}\nend: {cannot move: lose, O only: {cannot move: draw}}"
    machine = machine_from(game)
    assert turn_after(machine, "a1", "a2").winner == 1
    assert turn_after(machine, "a1", "a1", "a1").winner is None


def test_the_compass_is_the_same_for_both_sides():
    game = "board: [X.., O..]\nmoves: {step: east, leave: East}\nend: {cannot move: lose}"
    turn = turn_after(machine_from(game), "a2-b2", "a1-b1", "b2-c2", "b1-c1")
    assert (turn.moves, turn.after("c2 off").board) == (["c2-off"], ("...", "..O"))


def test_what_a_place_is_called_does_not_change_the_code():
    def code(name, squares):
        return machine_from(
            f"{EMPTY}places: {{{name}: {squares}}}\nend: {{fill {name}: win, {STUCK}}}"
        ).code

    assert code("den", "a1 b1") == code("home", "'B1, a1'") != code("den", "a1 a2")


def test_a_box_has_the_number_that_it_is_opened_on():
    machine = example("count-to-21")
    assert [box.number for box in machine.boxes] == [*range(1, 21)]
    assert (turn_after(machine, "3").board, turn_after(machine, "3").moves) == ((3,), [*"456"])
    either = machine_from(
        "count to: 5\nmoves: {add: 1-2}\nend: {cannot move: lose}\nmachine: {plays: either}"
    )
    assert [box.number for box in either.boxes] == [0, 1, 2, 3, 4]


def test_a_list_of_single_squares_is_doubted_only_where_it_is_filled():
    def warnings(verb):
        text = f"{EMPTY}places: {{goal: [a1, c3]}}\nend: {{{verb} goal: win, {STUCK}}}"
        return [str(each) for each in parse_definition(text).source.warnings]

    assert warnings("reach") == [] and "line 3: 'goal' is a list of single" in warnings("fill")[0]


def test_an_ending_that_never_comes_is_named_on_its_own_line():
    ends = "end:\n  cannot move: lose\n  O only:\n    reach c2: win"
    machine = machine_from("board: [O.., ..X]\nmoves: {step: west}\n" + ends)
    said = [str(each) for each in unused_ways(machine.definition, machine.graph)]
    assert any("line 6: No game can end by 'reach c2'" in each for each in said)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("board: {ring: X O}\nmoves: {step: any}", "line 1: The ring has 2 points"),
        ("board: {ring: X O . ., centre: .}\nmoves: {step: any}", "'centre' is not a key"),
        ("board: {ring: X O . ., hub: . .}\nmoves: {step: any}", "single point"),
        (RING + "moves: {step: forward}", "line 2: A ring has no directions"),
        (RING + "moves: {step: any, leave: any}", "needs an edge"),
        (RING + "moves: {step: any, to top: from beside an enemy}", "no place called 'top'"),
        (RING + "moves: {step: any, to hub: never}", "The only such limit is"),
        (RING + "moves: {step: any}\nend: {reach far row: win, STUCK}", "A ring has no far row"),
        ("board: {ring: 5, hub: .}\nmoves: {place: anywhere}\nend: {3 in a row: win, STUCK}",
         "between opposite points"),
        (EMPTY + "places: {den: d4}", "line 3: This board has no 'd4'"),
        (EMPTY + "places: {den: a1, b1}", "'b1' has no squares"),
        (EMPTY + "places: {top: a1}", "'top' already means something"),
        (EMPTY + "places: {den: a1}\nend: {reach dan: win, STUCK}", "Did you mean 'den'"),
        (EMPTY + "end: {connect top: win, STUCK}", "Name two places"),
        (EMPTY + "end: {X only: {cannot move: win}}", "'cannot move' is missing for O"),
        (EMPTY + "end: {X only: {repeat: draw}, STUCK}", "directly under 'end:'"),
        ("board: X.O\nmoves: {step: up}", "'north' for both sides alike"),
        ("board: ...\nmoves: {place: anywhere, pieces each: 1, leave: east}",
         "'pieces each' cannot go with a 'leave'"),
        ("heaps: 4\nmoves: {add: 1}", "'add' needs 'count to'"),
        ("heaps: 4\nmoves: {take: 1}\nend: {no pieces left: win, STUCK}", "If taking it wins"),
        ("count to: 9\nmoves: {take: 1}", "'take' cannot go with 'count to'"),
        ("count to: 9\nheaps: 3\nmoves: {add: 1}", "not both"),
        ("count to: 3\nmoves: {add: 4}", "over before it starts"),
        (EMPTY + "rules: [Take turns.]", "only with 'table'"),
        *((f"{EMPTY}{key}: true", "as a 'table' of its moves")
          for key in ("score", "pass", "extra turn", "sow")),
        (EMPTY + "dice: 1", "another game, in which the other side may be the one that wins"),
    ],
)  # fmt: skip
def test_a_mistake_gets_its_cause_and_a_remedy(text, said):
    text += "" if "end:" in text else "\nend: {STUCK}"
    with pytest.raises(MatchboxError) as refusal:
        machine_from(text.replace("STUCK", STUCK))
    assert said in str(refusal.value) and refusal.value.remedy
