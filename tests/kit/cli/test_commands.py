import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from simulator.templates import built_in_files
from tests.kit.paper.pages import texts
from tests.support import built_in, run

OWN_GAME = """\
name: Connect three
board: |
  . . .
  . . .
  . . .
moves: {place: drop}
end: {3 in a row: win, cannot move: draw}
"""
QUICK = ("--kits", 200, "--no-pictures")


def contents(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_games_lists_every_built_in():
    listed = {game["game"]: game["boxes"] for game in run("games", "--json").json}
    assert list(listed) == list(built_in_files()) and listed["menace"] == 304
    first, every = run("games").out, run("games", "--all").out
    assert all(game in every for game in listed) and "--all" in first
    assert first.index("To teach a lesson") < first.index("hexapawn-class") < first.index("nim-8")
    assert first.count("menace") == 2


@pytest.mark.parametrize("game", built_in_files())
def test_new_writes_a_commented_file_for_the_same_kit(game):
    assert run("new", "my game", "--from", game).status == 0
    text = Path("my game.yaml").read_text(encoding="utf-8")
    assert "extends:" not in text and text.count("#") > 2
    boxes = run("boxes", "my game.yaml", "--json").json
    assert (boxes["name"], boxes["code"]) == ("my game", built_in(game).code)


@pytest.mark.parametrize(
    "text",
    [
        "  heaps: [5]\n  moves: {take: 1 2}\n  end: {cannot move: win}",
        "{heaps: [5], moves: {take: [1, 2]}, end: {cannot move: win}}",
    ],
)
def test_new_copies_a_file_however_it_is_laid_out(text):
    Path("old.yaml").write_text(text, encoding="utf-8")
    assert run("new", "new.yaml", "--from", "old.yaml").status == 0
    old, new = (run("boxes", name, "--json").json for name in ("old.yaml", "new.yaml"))
    assert new == {**old, "name": "new"}


def test_new_never_overwrites():
    Path("mine.yaml").write_bytes(b"precious")
    assert run("new", "mine.yaml").status == 2
    assert Path("mine.yaml").read_bytes() == b"precious"


def test_boxes():
    found = run("boxes", "nim-8", "--json").json
    assert (found["positions"], found["value"]) == (16, "win")
    moves = [
        {"move": "a1", "colour": "black", "beads": 1},
        {"move": "a2", "colour": "white", "beads": 1},
    ]
    assert found["boxes"][0] == {"id": 1, "turn": 1, "board": "8", "heart": True, "moves": moves}
    assert "19 boxes and 45 beads" in run("boxes", "hexapawn").out


def test_a_mistake_exits_with_2_and_writes_nothing():
    Path("bad.yaml").write_text(OWN_GAME.replace("drop", "dorp"), encoding="utf-8")
    for command in ("boxes", "build", "simulate"):
        ran = run(command, "bad.yaml")
        assert (ran.status, ran.out) == (2, "")
        assert "bad.yaml, line 6" in ran.err and "Did you mean 'drop'" in ran.err
    assert list(contents()) == [Path("bad.yaml")]
    assert "Did you mean 'menace'" in run("boxes", "menance").err


def test_a_warning_stays_out_of_the_json():
    Path("first.yaml").write_text("extends: hexapawn\nmachine: {plays: first}", encoding="utf-8")
    ran = run("boxes", "first.yaml", "--json")
    assert len(ran.json["boxes"]) == 18 and "cannot avoid losing" in ran.err


def test_simulate_explains_the_opponent_that_never_teaches_it():
    ran = run("simulate", "hexapawn", "--no-pictures", "--details")
    assert re.search(r"Opponent +explorer +random +careful +perfect +coach", ran.out)
    assert "never tries the moves" in ran.out and "This line still beats it" in ran.out


def test_simulate_is_plain_about_menace():
    ran = run("simulate", "menace", "--kits", 500, "--no-pictures", "--details")
    answer, _, faultless = ran.out.splitlines()[:3]
    assert "does not become unbeatable" in answer and "learns to draw against perfect" in faultless
    _, _, _, dry, _ = re.findall(r"\S+%", re.search(r"kits that ran dry.*", ran.out)[0])
    assert faultless.endswith(f"perfect play, {dry} of kits run dry on the way.")
    assert "still beats it: machine" in ran.out and "matchbox tune menace" in ran.out


def test_simulate_json_and_seeds():
    def forecast(seed):
        ran = run("simulate", "nim-8", "--opponent", "random", "--games", 25, "--seed", seed,
                  "--json", *QUICK)  # fmt: skip
        return ran.json["forecasts"]

    [found] = forecast(1)
    assert found["unbeatable"]["p10"] <= 25 and found["unbeatable"]["median"] is None
    assert sum(found["mean"].values()) == pytest.approx(25)
    assert [found] == forecast(1) != forecast(2)


def test_simulate_draws_its_pictures_and_curves():
    Path("mine.yaml").write_text(OWN_GAME, encoding="utf-8")
    ran = run(
        "simulate", "mine.yaml", "--opponent", "coach", "--kits", 100, "--games", 30, "--json"
    )
    files = {Path(name).name: Path(name) for name in ran.json["files"]}
    assert len(files) == 8 and {path.parent for path in files.values()} == {Path("out/mine")}
    assert Image.open(files["forecast-learning.gif"]).n_frames == 31
    with files["forecast-curves.csv"].open(encoding="utf-8-sig") as file:
        losses = sum(float(row["loss rate"] or 0) for row in csv.DictReader(file))
    assert losses == pytest.approx(ran.json["forecasts"][0]["mean"]["losses"], abs=1e-3)


def test_the_trace_and_the_log_tell_of_the_same_simulated_kit():
    ran = run("simulate", "hexapawn", "--opponent", "coach", "--games", 60, "--trace", "--log",
              "kit.csv", *QUICK)  # fmt: skip
    [log] = run("compare", "hexapawn", "kit.csv", "--json").json["logs"]
    assert (log["games"], log["problems"]) == (60, [])
    assert ran.out.count("The machine loses. Remove 1") == log["losses"]
    assert ran.out.split("now unbeatable")[0].count("\nGame ") == log["unbeatable_since"]
    assert Path("kit.csv").read_text(encoding="utf-8-sig").count("simulated") == 60
    assert "already unbeatable" in run("simulate", "hexapawn", "--from-log", "kit.csv", *QUICK).out
    built = run("build", "hexapawn", "--from-log", "kit.csv", "--json").json
    assert built["worst_case"] == 0
    assert "This kit is unbeatable" in texts(Path(built["files"][-1]).read_bytes())[0]


def test_simulate_never_overwrites_a_real_log():
    Path("real.csv").write_bytes(b"winner\nhuman\n")
    assert run("simulate", "nim-8", "--log", "real.csv", *QUICK).status == 2
    assert contents() == {Path("real.csv"): b"winner\nhuman\n"}


def test_the_run_covers_the_lesson():
    ran = run("simulate", "nim-8", "--minutes", 600, "--pace", 60, "--json", *QUICK)
    assert {(f["games"], f["unbeatable_in_lesson"]) for f in ran.json["forecasts"]} == {(600, 1)}


def test_slips_slow_a_kit_down():
    def median(*flags):
        ran = run("simulate", "nim-8", "--opponent", "coach", "--json", *QUICK, *flags)
        return ran.json["forecasts"][0]["unbeatable"]["median"]

    assert median("--forget", 0.5) > 1.5 * median()
    said = run("simulate", "nim-8", "--forget", 0.5, "--spares", 3, *QUICK).out
    assert "a forgotten change 50% of the time and only 3 spare beads" in said


def test_build_replaces_only_its_own_files():
    Path("kit").mkdir()
    Path("kit/games.csv").write_bytes(b"winner\nhuman\n")
    first = run("build", "nim-8", "--out", "kit", "--sheet", "L7654")
    assert (
        "Print 1-teacher-guide.pdf first" in first.out and Path("kit/alignment-test.pdf").exists()
    )
    assert run("build", "nim-8", "--out", "kit").status == 0
    assert not Path("kit/alignment-test.pdf").exists()
    whole = contents("kit")
    assert run("build", "nim-8", "--out", "kit", "--reprint", "2, 4-5").status == 0
    assert texts(Path("kit/reprint-labels.pdf").read_bytes())[0].count(" each") == 3
    assert all(path.read_bytes() == data for path, data in whole.items() if path.suffix != ".json")
    Path("kit/3-rulebook.pdf").write_bytes(b"my notes")
    before = contents("kit")
    refused = run("build", "nim-8", "--out", "kit", "--mono")
    assert refused.status == 2 and "3-rulebook.pdf" in refused.err
    assert contents("kit") == before and before[Path("kit/games.csv")] == b"winner\nhuman\n"


@pytest.mark.parametrize("failing", [1, 4, 9])
def test_a_failed_build_leaves_the_previous_one_whole(monkeypatch, failing):
    run("build", "nim-8")
    before, replace, calls = contents(), Path.replace, []

    def busy(self, target):
        calls.append(self)
        if len(calls) == failing:
            raise PermissionError(13, "Permission denied")
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", busy)
    ran = run("build", "nim-8", "--mono")
    assert ran.status == 2 and "Permission denied" in ran.err
    assert contents() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["octapawn"], "2,943 boxes"),
        (["few.yaml"], "needs 7 colours"),
        (["nim-8", "--reprint", "8"], "1 to 7"),
        (["nim-8", "--paper", "a5"], "a4, letter"),
        (["nim-8", "--sheet", "L7654", "--skip", 40], "only 40"),
        (["nim-8", "--opponent", "nobody"], "not an opponent"),
    ],
)
def test_build_refuses_before_making_any_paper(arguments, message):
    Path("few.yaml").write_text("extends: menace\nsupplies: {colours: [red]}", encoding="utf-8")
    ran = run("build", *arguments)
    assert ran.status == 2 and message in ran.err and not Path("out").exists()


def test_a_console_without_unicode():
    Path("ёж.yaml").write_text("extends: nim-8\nname: Ёж", encoding="utf-8")
    plain = {
        **os.environ,
        "PYTHONIOENCODING": "ascii",
        "PYTHONPATH": str(Path(__file__).parents[3]),
    }

    def output(*arguments):
        command = [sys.executable, "-m", "kit", *arguments]
        return subprocess.run(command, env=plain, capture_output=True, check=True).stdout

    assert b"needs 7 boxes" in output("boxes", "ёж.yaml")
    assert json.loads(output("boxes", "ёж.yaml", "--json"))["name"] == "Ёж"
    assert b"hexapawn" in output("games") and b"simulate" in output("--help")
