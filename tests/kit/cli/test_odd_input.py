"""Odd definitions, arguments and caches get the right answer or a message, never a traceback."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from simulator import Kit, MatchboxError
from simulator.compiled.jit import cache_folder
from simulator.definition.load import load_definition, parse_definition
from tests.support import built_in, case, run

RULES = "moves: {place: anywhere}\nend: {2 in a row: win, cannot move: draw}\n"


@pytest.mark.parametrize(
    "board",
    [
        "|\n  # . #\n  . . .\n  # . #",
        "|\n  . . #\n  . . #",
        "|  # the board\n  ..#\n  ...",
        "\n  # . .\n  . . .\n  . . .",
        "\n  - . . #\n  - . . #",
        ". . # . .",
        '["# . .", ". . ."]',
    ],
)
def test_blocked_squares_are_never_taken_for_comments(board):
    rows = parse_definition(f"board: {board}\n{RULES}").rules.board
    assert "".join(rows) == re.sub(r"# the board|[^.#]", "", board)


@pytest.mark.parametrize("board", ["|\n  . . . # top\n  . . .", "|\n  # ours\n  ...\n  ...\n###"])
def test_comments_on_a_board_stay_comments(board):
    assert parse_definition(f"board: {board}\n{RULES}").rules.board == ("...", "...")


@pytest.mark.parametrize(
    ("line", "warned"),
    [
        ("name: Pawns #science", True),
        ("about: It's for us #science fair", True),
        ("pieces:\n  X: Team #science", True),
        ("name: Pawns # science", False),
        ('name: "Pawns #science"', False),
        ("machine:\n  beads: 2 #science", False),
    ],
)
def test_text_that_a_comment_cuts_short_gets_a_warning(line, warned):
    Path("game.yaml").write_text(f"extends: hexapawn\n{line}\n", "utf-8")
    ran = run("boxes", "game.yaml")
    assert (ran.status, "#science" in ran.err and "game.yaml, line" in ran.err) == (0, warned)


def test_line_separators_and_escaped_emoji():
    assert load_definition(case("line-separator.yaml")).about == "Hi"
    assert run("new", "copy.yaml", "--from", "line-separator.yaml").status == 0
    assert load_definition(case("escaped-emoji.yaml")).name == "Pawns 🎲"
    assert "U+1F3B2" in run("build", "escaped-emoji.yaml").err
    for escape in (r"\ud83c", r"\UFFFFFFFF"):
        with pytest.raises(MatchboxError, match="escape"):
            parse_definition(f'extends: hexapawn\nname: "{escape}"')


@pytest.mark.parametrize(("page", "name"), [("cp1251", "Пешки"), ("cp1252", "Þór’s grün 3×3")])
def test_a_definition_in_a_code_page(page, name):
    Path("game.yaml").write_bytes(f"extends: hexapawn\nname: {name}\n".encode(page))
    assert load_definition("game.yaml").name == name


def test_control_characters_never_reach_the_terminal():
    text = (
        'extends: nim-8\nname: "a\\e[2Jb"\nsupplies: {colours: [red, {"x\\e]0;y\\a": "#008080"}]}'
    )
    Path("game.yaml").write_text(text, "utf-8")
    Path("log\x1b[1m.csv" if os.name == "posix" else "log.csv").write_text(
        "winner,\x9b2J\nM,x\n", "utf-8"
    )
    log = next(Path().glob("log*"))
    for command in (
        ("boxes", "game.yaml"),
        ("simulate", "game.yaml", "--kits", 3, "--trace", "--no-pictures"),
        ("compare", "game.yaml", log),
        ("log", "game.yaml", log),
        ("play", "game.yaml"),
        ("boxes", "no\x1b[2Jsuch"),
    ):
        ran = run(*command, typed="player \x1b[2J\n\x1b[2J\nquit\n")
        assert ran.out + ran.err and not set(ran.out + ran.err) & set("\x1b\x07\x9b"), command


@pytest.mark.parametrize("contents", [[-1] + [1] * 44, [1] * 44, [1] * 46, [0.5] * 45, [None] * 45])
def test_a_kit_refuses_impossible_contents(contents):
    with pytest.raises(MatchboxError, match=r"Box 1 cannot hold|needs 45 counts"):
        Kit(built_in("hexapawn"), contents)


@pytest.mark.parametrize("flag", ["--minutes", "--pace", "--right", "--measured-down"])
def test_nan_is_no_number(flag):
    ran = run("build", "nim-8", flag, "nan")
    assert ran.status == 2 and flag in ran.err


def test_a_damaged_compile_cache_is_compiled_again(tmp_path):
    script = (
        "from simulator import load_machine; from simulator.forecast.flatten import assess;"
        "m = load_machine('hexapawn'); print(assess(m, m.start)[0])"
    )
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    for damaged, keep in ((None, 0), ("*.nbc", 0.5), ("*.nbi", 0)):
        for path in tmp_path.rglob(damaged) if damaged else ():
            path.write_bytes(path.read_bytes()[: int(keep * path.stat().st_size)])
        assert (
            subprocess.check_output([sys.executable, "-c", script], env=environment).strip()
            == b"0.875"
        )
        subprocess.check_output([sys.executable, "-c", script], env=environment)
        assert all(next(tmp_path.rglob(kind)).stat().st_size for kind in ("*.nbi", "*.nbc"))


def test_with_nowhere_to_write_no_compiled_code_is_kept_where_it_could_go_stale(tmp_path):
    Path("a-file").touch()
    Path("own.py").write_text(
        "from simulator.compiled.jit import compiled\nprint(compiled(lambda n: n + 1)(1))", "utf-8"
    )
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "a-file" / "cache")}
    assert subprocess.check_output([sys.executable, "own.py"], env=environment).strip() == b"2"
    assert not [*tmp_path.rglob("*.nbc")]


def test_the_cache_is_named_after_every_source():
    names = set()
    for number, constant in enumerate(["SURE = 1", "SURE = 2", "SURE = 1"]):
        (room := Path(f"copy-{number}", "room")).mkdir(parents=True)
        (room / "chance.py").write_text(constant, "utf-8")
        names.add(cache_folder(room.parent.resolve()).name)
    assert len(names) == 2


@pytest.mark.parametrize("sets", [1, 4])
def test_a_guide_for_a_short_lesson_against_a_second_kit(sets):
    ran = run(
        "build", "hexapawn", "--opponent", "kit", "--minutes", 5, "--games", 9, "--sets", sets
    )
    assert ran.status == 0, ran.err


@pytest.mark.parametrize("command", ["boxes", "compare nim-8", "match nim-8 coach", "new"])
def test_a_name_too_long_for_a_file_gets_a_message(command):
    ran = run(*command.split(), "x" * 300)
    assert ran.status == 2 and ran.err.startswith("Error: ")


def test_piped_entries_may_begin_with_a_byte_order_mark():
    run("log", "hexapawn", "log.csv", "--quick", typed="\ufeffm\nh\n")
    assert len(Path("log.csv").read_text("utf-8").splitlines()) == 1 + 2


def test_two_people_hear_the_winner_once():
    ran = run("match", "nim-8", "human", "human", "--games", 1, typed="resign\n")
    assert (ran.out + ran.err).count("The second player wins.") == 1


def test_rewards_alone_have_games_played():
    ran = run("match", "nim-8", "perfect", "perfect", "--rewards", "win=2", "--json")
    assert sorted(ran.json["played"]["mean_reward"].values()) == [-1, 2]


def test_a_class_pack_refuses_a_correction_that_it_would_ignore():
    ran = run("build", "hexapawn-class", "--for", "Class", "--measured-down", 197)
    assert ran.status == 2 and "--measured-down does not apply" in ran.err


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("compare games.csv hexapawn", "Name the game first"),
        ("boxes game.py", "'table: FILE.csv'"),
        ("boxes noughts-and-crosses", "'matchbox games' lists"),
        ("build hex --groups=7", "--sets"),
        ("boxes bare.yaml", "write 'board: |' on line 1"),
    ],
)
def test_an_ordinary_slip_gets_its_own_remedy(line, remedy):
    Path("bare.yaml").write_text("board:\n  O . O\n  . # .\n  X . X\n", "utf-8")
    ran = run(*line.split())
    assert ran.status == 2 and remedy in ran.err


def test_a_large_games_rules_stay_on_the_screen():
    lines = run("boxes", "octapawn").out.splitlines()
    assert len(lines) < 50 and "first 20 of 2,943" in lines[-1]


def test_a_squares_number_is_told_its_name():
    assert "Square 7 is a1" in run("log", "menace-mini", "a.csv", typed="7\nquit\n").out


def test_a_build_names_what_it_removes():
    run("build", "nim-8", "--reprint", 1)
    assert "have been removed: reprint-labels" in run("build", "nim-8").err
