"""Blocked squares, boards of lines, changes, and what an inventor is told."""

import json
import re
from pathlib import Path

import jsonschema
import pytest
import yaml

from simulator.definition.json_schema import schema_text
from simulator.definition.load import load_definition, parse_definition
from simulator.definition.write import changed_text
from simulator.errors import MatchboxError
from simulator.game.explore import explore
from simulator.game.unused import unused_ways
from simulator.templates import built_in_files
from tests.support import built_in, case, machine_from, run

PLACING = "\nmoves: {place: anywhere}\nend: {3 in a row: win, cannot move: draw}"
STEPPING = "\nmoves: {step: any}\nend: {cannot move: lose, repeat: draw}"


def drawn(*rows):
    return "board: |\n" + "".join(f"  {row}\n" for row in rows)


def first_moves(text):
    graph = machine_from(text).graph
    return [graph.move_of(edge).name for edge in graph.edges(0)]


@pytest.mark.parametrize(
    "board",
    [
        drawn("# . #", ". . .", "# . #"),
        "board:\n  # . #\n  . . .\n  # . #",
        "board:\n  - # . #\n  - . . .\n  - # . #",
        'board: ["#.#", "...", "#.#"]',
        'board: "#.#\\n...\\n#.#"',
    ],
)
def test_blocked_squares_however_they_are_typed(board):
    assert parse_definition(board + PLACING).rules.board == ("#.#", "...", "#.#")


def test_a_board_that_could_be_read_with_comments_says_which_reading_it_took():
    definition = load_definition(case("blocked-squares.yaml"))
    assert "read as a blocked square" in str(*definition.source.warnings)
    commented = parse_definition(drawn(". . .  # the top", "# a remark", ". . .") + PLACING)
    assert (commented.rules.board, commented.source.warnings) == (("...", "..."), ())


def test_a_board_of_lines_may_be_drawn_wide_or_pointed():
    narrow = drawn(".-.-.", "|\\|/|", ".-.-.", "|/|\\|", ".-.-.")
    wide = drawn(". - . - .", "| \\ | / |", ". - . - .", "| / | \\ |", ".---.---.")
    assert parse_definition(wide + PLACING).rules == parse_definition(narrow + PLACING).rules
    peak = drawn("  X", " / \\", ".-O-.") + STEPPING
    assert first_moves(peak) == ["b2-a1", "b2-c1"]
    assert parse_definition(changed_text(*[parse_definition(peak)] * 2)).rules.links


def test_rows_count_only_along_lines():
    plain = drawn(".-.-.", "| | |", ".-.-.", "| | |", ".-.-.")
    assert len(next(iter(machine_from(plain + PLACING).graph.referee.shapes.values()))[0]) == 6


def test_the_short_ways_are_just_changes():
    changes = "{X . -> . X: forward, X O -> . X: forward-diagonal}"
    long, short = (
        machine_from(f"extends: hexapawn\nmoves: {{change: {changes}}}"),
        built_in("hexapawn"),
    )
    assert [m.name for m in long.graph.referee.moves] == [m.name for m in short.graph.referee.moves]
    assert (long.graph.child == short.graph.child).all()


def test_a_dash_in_a_change_is_an_empty_square():
    game = "board: X . O .\nmoves:\n  change:\n    {}: right\nend: {{cannot move: lose}}"
    assert first_moves(game.format("x - o --> o - x")) == ["a1+c1"]


@pytest.mark.parametrize(
    ("game", "typed", "name"),
    [
        *(("domineering", typed, "a2+a3") for typed in ("a2+a3", "A3 + A2", "a2a3", "a2-a3")),
        *(("wythoff", typed, "all2") for typed in ("all2", "All 2", "both 2")),
        *(("wild", typed, "b2=X") for typed in ("b2=X", "b2x", "Xb2", "b2 = x")),
        ("wild", "b2 o", "b2=O"),
        ("wild", "b2", None),
    ],
)
def test_the_new_moves_are_read_however_they_are_typed(game, typed, name):
    wild = "extends: menace\nmoves: {change: {. -> X: any, . -> O: any}}"
    graph = (machine_from(wild) if game == "wild" else built_in(game)).graph
    edge = graph.find_edge(0, typed)
    assert (None if edge is None else graph.move_of(edge).name) == name


def test_a_sides_own_moves_add_to_those_of_both():
    game = drawn(". O .", ". X .", ". . .") + "moves: {step: sideways, X only: {step: backward}}"
    machine = machine_from(game + "\nend: {cannot move: lose, repeat: draw}")
    assert [machine.graph.move_of(e).name for e in machine.graph.edges(0)] == [
        "b2-a2",
        "b2-c2",
        "b2-b1",
    ]
    assert machine.graph.move_count[machine.graph.child[0]] == 2


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("extends: nim-8\ndice: 2", "line 2: 'dice' is not possible.*choose the number"),
        ("extends: nim-8\nmoves: {take: 1, roll: 6}", "dice, cards"),
        ("extends: nim-8\nend: {cannot move: lose, highest score: win}", "a score.*a 'table'"),
        ("extends: menace\nmoves: {place: anywhere, extra turn: yes}", "move twice.*a 'table'"),
        ("extends: menace\nend: {cannot move: draw, connect sides: win}", "Name two places"),
        ("extends: menace\nplayers: 3", "exactly two players"),
        ("extends: hexapawn\nmoves: {step: knight}", "one straight line"),
        ("extends: nim-333\nmoves: {take: [any, both]}", "'both' is not.*'take alike: any'"),
        ("extends: hexapawn\nmoves: {step: any}", "go on for ever.*'repeat: draw'"),
        ("extends: morris\nend: {cannot move: lose, repeat: lose}", "can only be a draw"),
        ("extends: hexapawn\nmoves: {stpe: forward}", "Did you mean 'step'"),
        ("extends: hexapawn\nmoves: {X . -> . X: any}", "belongs under 'change:'"),
        ("extends: hexapawn\nmoves:\n  change:\n    X . -> X: any", "line 4: .*2 squares"),
        ("extends: hexapawn\nmoves: {change: X . -> . X}", "has no direction"),
        ("extends: hexapawn\nmoves: {change: {X -> X: any}}", "changes nothing"),
        ("extends: kayles\nmoves: {change: {X O -> . .: any}}", "no enemy"),
        ("extends: hexapawn\nmoves: {step: any, kings: any, change: {X -> O: any}}", "cannot go"),
        ("extends: morris\nmoves: {place: anywhere, pieces each: 2, jump: any}", "removes pieces"),
        ("extends: hexapawn\nmoves: {step: forward, must capture: yes}", "needs a 'capture'"),
        ("extends: nim-8\nmoves: {take alike: any}", "two heaps"),
        (drawn("X-.", "|/", ". O-") + STEPPING, "line 4: A line drawn with '-'"),
        (drawn("X-.-.", "|", "O") + "moves: {place: drop}\nend: {cannot move: lose}", "of squares"),
        (drawn(". # .", "# . #") + PLACING, "3 in a row cannot fit"),
    ],
)  # fmt: skip
def test_an_inventor_is_told_what_cannot_be_done(text, said):
    with pytest.raises(MatchboxError, match=said):
        machine_from(text)


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        ("step: forward\n  jump: backward", "line 4: 'jump' can never be played"),
        ("step: forward\n  O only:\n    change: {X O X -> . . .: left}",
         "line 5: 'X O X -> . . .' .* by O"),
        ("step: forward\n  kings: any", "No piece can ever become a king"),
    ],
)  # fmt: skip
def test_a_move_that_can_never_be_played_is_pointed_out(moves, said):
    Path("game.yaml").write_text(f"extends: hexapawn\nmoves:\n  {moves}\n", "utf-8")
    assert re.search(said, " ".join(run("boxes", "game.yaml").err.split()))


@pytest.mark.parametrize("game", built_in_files())
def test_every_built_in_fits_the_schema_and_uses_all_its_moves(game):
    jsonschema.validate(
        yaml.safe_load(built_in_files()[game].read_bytes()), json.loads(schema_text())
    )
    assert not list(unused_ways(built_in(game).definition, built_in(game).graph))


@pytest.mark.parametrize(
    "wrong", ["dice: 2", "moves: {step: forwards}", "end: {3 in a row: win}", "machine: {beads: 0}"]
)
def test_the_schema_finds_mistakes(wrong):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(
            yaml.safe_load(f"extends: hexapawn\n{wrong}"), json.loads(schema_text())
        )


def test_the_schema_comes_with_a_new_game_and_with_the_docs():
    assert run("new", "mine.yaml", "--from", "morris", "--schema").status == 0
    assert "$schema=matchbox.schema.json" in Path("mine.yaml").read_text("utf-8")
    assert load_definition("mine.yaml").rules == built_in("morris").graph.rules
    shipped = Path(__file__).parents[3] / "docs/matchbox.schema.json"
    assert Path("matchbox.schema.json").read_bytes() == shipped.read_bytes()


def test_a_piece_that_is_pushed_on_to_its_far_row_wins_at_once():
    moves = "moves: {step: forward, X only: {change: {X O -> O X: forward}}}"
    board = drawn(". .", ". O", "O .", "X .")
    graph = explore(
        parse_definition(f"{board}{moves}\nend: {{reach far row: win, cannot move: lose}}")
    )
    assert graph.winner[graph.child[graph.find_edge(0, "a1+a2")]] == 1


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("board: X-.-.-.-O" + STEPPING, "read as an empty square"),
        ("extends: morris\nmoves: {place: anywhere, pieces each: 2, step: any}", "can end by"),
        ("extends: hexapawn\nmoves: {step: forward, O only: {change: {. O -> O .: left}}}",
         "write X"),
    ],
)  # fmt: skip
def test_a_likely_misunderstanding_is_pointed_out(text, said):
    Path("game.yaml").write_text(text, "utf-8")
    assert said in " ".join(run("boxes", "game.yaml").err.split())
