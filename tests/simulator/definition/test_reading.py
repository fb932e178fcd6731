import unicodedata
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulator.definition.load import load_definition, parse_definition
from simulator.definition.write import recipe_text
from simulator.errors import MatchboxError
from tests.random_kits import machines
from tests.support import built_in, machine_from

CLEAN = """\
name: Café pawns
board: |
  O O O
  . . .
  X X X
moves:
  step: forward
  capture: forward-diagonal
end:
  reach far row: win
  cannot move: lose
machine:
  plays: second
  beads: 1
  after a loss: {last move: -1}
"""
BOARD = "|\n  O O O\n  . . .\n  X X X"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        unicodedata.normalize("NFD", CLEAN).encode(),
    ],
)
def test_any_way_of_saving_reads_the_same(data):
    Path("game.yaml").write_bytes(data)
    assert load_definition("game.yaml") == parse_definition(CLEAN)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        (BOARD, "|\n  o o o\n  . . .\n  x x x"),
        (BOARD, "|\n  OOO\n  ...\n  XXX"),
        (BOARD, "|\n  000  # black\n  …\n\n  X\tX\tX"),
        (BOARD, "\n  O O O\n  . . .\n  X X X"),
        (BOARD, ">\n  O O O\n  . . .\n  X X X"),
        (BOARD, "[OOO, '...', XXX]"),
        ("reach far row", "Reach_Far-Row"),
        ("forward-diagonal", "[Forward Diagonal]"),
        ("plays: second", "plays:second"),
        ("plays: second", "plays:\tSECOND   "),
        ("  plays", "\u00a0\u00a0plays"),
        ("beads: 1", "beads: [1, 1, 01]"),
        ("beads: 1", "beads:"),
        ("-1", "−1"),
        ("name:", "```yaml\nname:"),
        ("move: lose", "move: loss"),
        ("Café pawns", "“Café pawns”"),
        ("name:", "---\nshared pieces: no\nname:"),
    ],
)
def test_any_way_of_typing_reads_the_same(clean, typed):
    assert parse_definition(CLEAN.replace(clean, typed)) == parse_definition(CLEAN)


@pytest.mark.parametrize("name", ["no", "on", "010", "1e3", "2026-01-02", "1:30"])
def test_names_stay_as_typed(name):
    assert parse_definition(CLEAN.replace("Café pawns", name)).name == name


def test_a_leading_zero_is_not_octal():
    assert parse_definition(CLEAN.replace("beads: 1", "beads: 010")).recipe.beads == (10,)


@pytest.mark.parametrize(
    "colours",
    [
        '[red, {teal: "#008080"}]',
        "[red, {name: Teal, hex: #008080}]",
        "\n    red:\n    teal: #008080",
    ],
)
def test_a_colour_value_needs_no_quotes(colours):
    found = parse_definition(f"{CLEAN}supplies:\n  colors: {colours}\n").supplies.colours
    assert [(c.name, c.hex, c.letter) for c in found] == [
        ("red", "B4060E", "R"),
        ("teal", "008080", "T"),
    ]


def test_letters_are_unique_and_never_a_piece():
    text = "supplies: {colours: [orange, amber, {olive: '808000'}, {ox: '111111'}]}"
    assert [c.letter for c in parse_definition(CLEAN + text).supplies.colours] == [*"AMLB"]


@pytest.mark.parametrize(
    ("clean", "typed", "message"),
    [
        ("moves:", "movs:", "line 6: 'movs' is not a key here. Did you mean 'moves'"),
        ("step: forward", "step: foward", "line 7: 'foward' .* Did you mean 'forward'"),
        ("  beads: 1", "  beads: 1\n  Beads: 2", "line 15: 'beads' is given twice.*line 14"),
        ("  beads: 1", "\tbeads: 1", "line 14: The line is indented with a tab"),
        ("beads: 1", "beads: yes", "line 14: 'yes' .* whole number from 1 to 1000"),
        ("beads: 1", "beads:\n    - 1\n    - 0", "line 16: '0' is not allowed"),
        ("beads: 1", "beads: [1, 2", "line 14: .*closed"),
        (". . .", ". Q .", "line 4: The board holds 'Q'"),
        ("X X X", "X X", "line 5: This row has 2 squares"),
        ("  cannot move: lose\n", "", "line 9: 'cannot move' is missing"),
        ("cannot move", "cant move", "line 11: .*Did you mean 'cannot move'"),
        ("reach far row", "3 in row", "line 10: .*Did you mean '3 in a row'"),
        ("reach far row", "5 in a row", "line 10: 5 in a row cannot fit"),
        ("{last move: -1}", "-1", "line 15: Cannot tell which beads change"),
        ("{last move: -1}", "{last move: keep}", "line 15: .*cannot be used after a loss"),
        ("{last move: -1}", "{last move:-1}", "line 15: .*space after the colon"),
        ("machine:\n", "beads: 2\nmachine:\n", "line 12: .*belongs under 'machine:'"),
        ("step: forward", "take: any", "line 7: 'take' needs 'heaps'"),
        ("name:", "heaps: [3]\nname:", "line 1: A game has a 'board' or 'heaps', not both"),
        ("Café pawns", "Pawns: the game", "line 1: .*in quotes"),
        ("Café pawns", "Kit #2", "line 1: The # after 'Kit' starts a comment"),
        ("name:", "extends: hexapown\nname:", "line 1: .*Did you mean 'hexapawn'"),
        ("beads: 1", "opening: a1-a2", "line 14: .*second cannot have an 'opening'"),
        ("plays: second", "opening: a1-a3", "line 13: 'a1-a3' is not a legal first move"),
        ("O O O", "O X O", "line 2: The game is over before it starts"),
        ("machine:", "supplies: {colours: [read]}\nmachine:", "line 12: .*Did you mean 'red'"),
        ("machine:", "supplies: {colour by: square}\nmachine:", "line 12: Colours can go by"),
        ("machine:", "supplies: {container: 5 x 5 x 5}\nmachine:", "line 12: '5' is not allowed"),
        ("machine:", "pieces: {O: {look: cross}}\nmachine:", "line 12: Both sides' pieces"),
        ("Café", "\x07", "line 1: .*control character"),
    ],
)
def test_a_mistake_is_named_with_its_line(clean, typed, message):
    with pytest.raises(MatchboxError, match=f"^game.yaml, {message}"):
        machine_from(CLEAN.replace(clean, typed))


@pytest.mark.parametrize(
    "text",
    [
        "a0: &a0 [x, x]\n"
        + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30)),
        "a: &a [*a]",
        "a: " + "[" * 5000,
    ],
)
def test_runaway_files_are_refused(text):
    with pytest.raises(MatchboxError, match=r"aliases|nest too deeply"):
        parse_definition(text)


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"", "no keys"), (b"#" * 200_000, "limit of 100 kB"), (b"PK\3\4\0\0\x81", "not plain text")],
    ids=["empty", "huge", "binary"],
)
def test_files_that_are_not_definitions(data, message):
    Path("game.yaml").write_bytes(data)
    with pytest.raises(MatchboxError, match=f"game.yaml.*{message}"):
        load_definition("game.yaml")


def test_several_mistakes_are_reported_together():
    text = CLEAN.replace("p: forward", "p: ahead").replace("beads: 1", "beads: lots")
    with pytest.raises(MatchboxError, match=r"line 7: 'ahead'.*\nAlso: game.yaml, line 14: 'lots'"):
        machine_from(text)


def test_extends_replaces_machine_keys_one_by_one_and_removes_empty_ones():
    recipe = parse_definition("extends: menace\nmachine:\n  beads: 2\n  after a win:\n").recipe
    assert recipe == replace(built_in("menace").recipe, beads=(2,), after_win=None)
    heaps = "extends: menace\nboard:\nheaps: 3, 4\nmoves: {take: any}\nend: {cannot move: lose}"
    assert parse_definition(heaps).rules.heaps == (3, 4)


@settings(max_examples=40)
@given(machines)
def test_a_written_recipe_reads_back(machine):
    assert (
        parse_definition("extends: nim-8\n" + recipe_text(machine.recipe)).recipe == machine.recipe
    )


@settings(max_examples=300)
@given(
    st.integers(0, len(CLEAN)), st.integers(0, 12), st.text(" \n:-[]{},#|>&*!'\"?X3", max_size=4)
)
def test_no_slip_of_the_keys_gives_a_traceback(at, dropped, typed):
    try:
        machine = machine_from(CLEAN[:at] + typed + CLEAN[at + dropped :])
    except MatchboxError as error:
        assert error.file == "game.yaml"
    else:
        assert machine.boxes
