import re
import sys
from pathlib import Path

import pytest

from tests.support import run

DOCS = Path(__file__).parents[3] / "docs/reference/players.md"


@pytest.fixture(autouse=True)
def _own_import_path(monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])


def write(body, heading="", encoding="utf-8"):
    code = f"{heading}\nclass Mine:\n    def choose(self, turn):\n        {body}\n"
    Path("mine.py").write_text(code, encoding)


def test_the_example_in_the_manual_plays_and_trains():
    name, code = re.search(
        r"```python\n# (\w+\.py)\n(.*?)```", DOCS.read_text("utf-8"), re.S
    ).groups()
    Path(name).write_text(code, "utf-8")
    assert 0.7 < run("match", "menace", name, "random", "--json").json["first"] < 0.99
    assert run("train", "nim-8", name, "--games", 500, "--json").json["worst_case"] == 0
    write("return turn.moves")
    assert run("train", "nim-8", "q", "--opponent", "mine.py", "--json").json["worst_case"] == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_list_of_moves_is_exact_and_printing_does_not_spoil_json(encoding):
    write("print('café'); return turn.moves", encoding=encoding)
    assert run("match", "hexapawn", "mine.py", "random", "--json").json == (
        run("match", "hexapawn", "random", "random", "--json").json
    )


def test_a_player_with_its_own_dice_is_estimated_and_says_so():
    write("return random.choice(turn.moves)", "import random")
    command = "match", "nim-8", "mine.py", "random", "--games", 300, "--json"
    ran, exact = run(*command), run("match", "nim-8", "random", "random", "--json").json
    assert (ran.json["exact"], "estimated" in ran.err) == (False, True)
    assert ran.json["first"] == pytest.approx(exact["first"], abs=0.1)
    assert ran.json == run(*command).json


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return 1 / 0", "mine.py, line 4: ZeroDivisionError"),
        ("return (", "mine.py, line 4: Python cannot read this"),
        ("return 'z9'", "mine.py: 'z9' is not a legal move"),
        ("turn.after('z9')", "mine.py, line 4: 'z9' is not a legal move"),
        ("raise SystemExit", "mine.py, line 4: SystemExit"),
    ],
)
def test_mistakes_are_reported_by_file_and_line(body, message):
    write(body)
    ran = run("match", "nim-8", "mine.py", "random")
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_one_of_several_classes_must_be_named():
    write("return turn.moves[0]", "class Other:\n    def choose(self, turn): return None")
    assert "mine.py:Other, mine.py:Mine" in run("match", "nim-8", "mine.py", "random").err
    assert run("match", "nim-8", "mine.py:Other", "mine.py:Mine", "--json").json["second"] == 1
