"""The games in examples/, in every command."""

import csv
import re
import runpy
import shutil
from pathlib import Path

import pytest

from kit.logs.notation import Notation
from kit.logs.reading import read_log
from kit.logs.simulated import log_bytes
from simulator import load_machine
from simulator.forecast.scenario import parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from tests.kit.paper.pages import layout_faults, texts
from tests.players_support import needs_jax
from tests.support import EXAMPLES, example, example_file, run, table_machine

KINDS = ["mu-torere", "dodgem", "count-to-21", "kalah", "dots-and-boxes"]


@pytest.mark.parametrize("name", [file.stem for file in sorted(EXAMPLES.glob("*.yaml"))])
def test_a_simulated_log_replays(name):
    table = SimulatedKit(machine := example(name), parse_scenario("random", machine))
    Path("log.csv").write_bytes(log_bytes(table, 25))
    replay = read_log(machine, Path("log.csv"))
    assert (replay.problems, replay.kit.contents) == ([], table.kit.contents)


@pytest.mark.parametrize("name", ["mu-torere", "count-to-21", "kalah", "dots-and-boxes"])
def test_it_is_simulated_and_its_log_is_compared(name):
    flags = ("--opponent", "random", "--kits", 4, "--games", 40, "--no-pictures")
    assert run("simulate", example_file(name), *flags, "--log", "log.csv").status == 0
    [log] = run("compare", example_file(name), "log.csv", "--json").json["logs"]
    assert (log["games"], log["problems"]) == (40, [])


@pytest.mark.parametrize(
    ("name", "typed", "moves"),
    [
        (
            "dodgem",
            "a3-b3 b1-b2 b3-c3 b2-b3 c3 off, b3–off",
            "a3-b3 b1-b2 b3-c3 b2-b3 c3-off b3-off",
        ),
        ("mu-torere", "R1 - R0; r8r1", "r1-r0 r8-r1"),
        ("kalah", "1. Pit2, PIT1 2. pit1 and resigns", "pit2 pit1 pit1 resign"),
        ("count-to-21", "3, 4 - 7", "3 4 7"),
    ],
)
def test_moves_are_read_as_people_write_them(name, typed, moves):
    edges = Notation(example(name)).moves(typed)
    names = ("resign" if e is None else example(name).graph.move_of(e).name for e in edges)
    assert " ".join(names) == moves


@pytest.mark.parametrize("name", KINDS)
def test_it_is_played_at_the_terminal(name):
    every = "\n".join(dict.fromkeys(move.name for move in example(name).graph.referee.moves))
    for player in ("matchbox", "minimax"):
        ran = run("play", example_file(name), "--opponent", player, typed="\n".join([every] * 12))
        assert ran.status == 0 and re.search("(You win|wins|It is a draw).*\\(", ran.out)


@pytest.mark.parametrize(
    ("name", "learner"),
    [
        ("count-to-21", "q"),
        ("othello", "q"),
        ("count-to-21", "approx-q"),
        pytest.param("othello", "policy-gradient", marks=needs_jax),
    ],
)
def test_a_learner_masters_it_and_opens_again(name, learner):
    game, side = example_file(name), example(name).side
    assert run("train", game, learner, "--games", 4000, "--out", "saved.json").status == 0
    found = run("match", game, *("saved.json", "random")[:: -1 if side else 1], "--json").json
    assert found["unbeatable"][("first", "second")[side]]


@pytest.mark.parametrize("name", ["kalah", "dots-and-boxes", "mu-torere", "count-to-21"])
def test_its_boxes_come_back_from_a_table_in_which_all_stays_text(name):
    assert run("boxes", example_file(name), "--csv", "own.csv").status == 0
    with Path("own.csv").open(encoding="utf-8-sig") as file:
        boards = [row[1] for row in csv.reader(file)]
    assert not any(re.match(r"[-+=]|\d.*/", board) for board in boards)
    assert run("new", "mine.yaml", "--from", example_file(name)).status == 0
    with Path("mine.yaml").open("a", encoding="utf-8") as file:
        file.write("\nmachine: {own boxes: own.csv}\n")
    assert [*load_machine("mine.yaml").rows()] == [*example(name).rows()]


def test_a_move_that_looks_like_a_date_stays_text_in_the_log():
    machine = table_machine("0,X,mar1,1,O", "0,X,1e5,1,X wins", "1,O,2,2,O wins")
    Path("game.yaml").write_text("table: moves.csv", "utf-8")
    assert run("log", "game.yaml", "log.csv", typed="W\n2\nK\nquit\n").status == 0
    written = Path("log.csv").read_text("utf-8")
    assert "'mar1 2" in written and "'1e5" in written
    assert read_log(machine, Path("log.csv")).score == [1, 0, 1]


def test_the_guides_way_from_a_program_to_a_tuned_and_printed_kit():
    program = (EXAMPLES / "kalah.py").read_text("utf-8")
    Path("kalah.py").write_text(
        program.replace("PITS, SEEDS = 3, 2", "PITS, SEEDS = 3, 1"), "utf-8"
    )
    runpy.run_path("kalah.py")
    shutil.copy(EXAMPLES / "kalah.yaml", ".")
    guide = (EXAMPLES.parent / "docs/guides/table.md").read_text("utf-8")
    assert f"needs {len(load_machine('kalah.yaml').boxes)} boxes" in guide
    Path("tuned").mkdir()
    assert run("tune", "kalah.yaml", "--same-boxes", "--out", "tuned/k.yaml").status == 0
    tuned = load_machine("tuned/k.yaml").definition
    assert tuned.told_rules == load_machine("kalah.yaml").definition.told_rules
    assert run("build", "kalah.yaml").status == 0
    pdfs = {path.name: path.read_bytes() for path in Path("out/kalah").glob("[345]*.pdf")}
    assert tuned.told_rules[2] in texts(pdfs["3-rulebook.pdf"])[0]
    assert [fault for pdf in pdfs.values() for fault in layout_faults(pdf)] == []
