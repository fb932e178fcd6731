"""The games of the wider language in every command."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings

from kit.logs.reading import read_log
from kit.logs.simulated import log_bytes
from simulator.forecast.scenario import parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.tuning.finalists import tune
from simulator.tuning.goal import Goal
from tests.kit.logs.playing import keep_columns
from tests.random_kits import machines
from tests.support import built_in, machine_from, run, variant

SMALL = ["domineering", "toads-and-frogs", "kayles", "wythoff", "pong-hau-ki"]
GAMES = [*SMALL, "morris", "minicheckers"]


@pytest.mark.parametrize("game", GAMES)
def test_it_learns_and_its_log_is_compared(game):
    machine = built_in(game)
    assert game not in SMALL or len(machine.boxes) <= 40
    flags = ("--opponent", "coach", "--kits", 20, "--games", 120, "--no-pictures")
    ran = run("simulate", game, *flags, "--log", "log.csv")
    assert (ran.status, "Warning" in ran.err) == (0, False) and "becomes unbeatable" in ran.out
    [log] = run("compare", game, "log.csv", "--json").json["logs"]
    assert (log["games"], log["problems"], log["worst_case"]) == (120, [], 0)


@settings(max_examples=60)
@given(machines)
def test_any_games_log_replays_from_its_moves_or_from_its_beads(machine):
    table = SimulatedKit(machine, parse_scenario("random", machine))
    Path("log.csv").write_bytes(data := log_bytes(table, 25))
    replay = read_log(machine, Path("log.csv"))
    assert (replay.problems, replay.kit.contents) == ([], table.kit.contents)
    # Beads alone may not tell whether the very next move won.
    if all(game.draws for game in replay.games) and not machine.learning.minds_replies:
        Path("log.csv").write_bytes(data)
        keep_columns(Path("log.csv"), "beads", "winner")
        by_beads = read_log(machine, Path("log.csv"))
        assert (by_beads.problems, by_beads.score) == ([], replay.score)


@pytest.mark.parametrize("game", GAMES)
def test_it_is_logged_and_played_at_the_terminal(game):
    machine = built_in(game)
    for played in SimulatedKit(machine, parse_scenario("random", machine)).rounds(1):
        typed = [
            machine.graph.move_of(step.edge).name
            if step.slot is None
            else machine.colour_of(step.slot).letter
            for step in played.steps
            if step.slot is not None or step.action.name == "OPPONENT"
        ]
    assert run("log", game, "log.csv", typed="\n".join([*typed, "quit", ""])).status == 0
    assert [each.result for each in read_log(machine, Path("log.csv")).games] == [played.result]
    every = "\n".join(dict.fromkeys(move.name for move in machine.graph.referee.moves))
    for player in ("matchbox", "minimax"):
        ran = run("play", game, "--opponent", player, typed="\n".join([every] * 25))
        assert ran.status == 0 and re.search("(You win|wins|It is a draw).*\\(", ran.out)


def test_moves_after_the_game_has_come_round_are_a_problem():
    circle = "a3-b2 a1-a3 b2-a1 a3-b2 a1-a3 b2-a1"
    Path("log.csv").write_text(f"moves,winner\n{circle},draw\n{circle} a3-b2,draw\n", "utf-8")
    replay = read_log(built_in("pong-hau-ki"), Path("log.csv"))
    assert replay.score == [0, 2, 0] and [problem.row for problem in replay.problems] == [3]


@pytest.mark.parametrize("game", ["domineering", "toads-and-frogs", "wythoff", "pong-hau-ki"])
def test_q_learning_masters_it(game):
    assert run("train", game, "q", "--games", 3000, "--out", "q.json").status == 0
    players = ("q.json", "random")[:: -1 if built_in(game).side else 1]
    found = run("match", game, *players, "--json").json
    assert found["unbeatable"][("first", "second")[built_in(game).side]]
    assert found["exact"] != built_in(game).graph.repeats


def test_a_match_that_is_sampled_says_so():
    said = " ".join(run("match", "pong-hau-ki", "random", "perfect").out.split())
    assert "10,000 sampled games" in said and "at most" in said


def test_boxes_says_the_rules_as_they_were_understood():
    said = " ".join(run("boxes", "minicheckers").out.split())
    assert "If you can take an enemy piece, you must." in said and "already on the mat" in said


def test_tune_settles_a_machine_that_would_wander():
    plain = variant(
        "morris", "after a win: nothing", "after a loss: {last move: -1}", "empty box: resign"
    )
    found = tune(plain, Goal(parse_scenario("coach", plain), same_boxes=True), effort=0.02)
    best = next(iter(found.finalists.values()))
    assert best.machine.learning.heals and best.figure < 40 < found.present.figure


def test_changed_rules_do_not_inherit_the_sentence_that_tells_the_old_ones():
    assert "wins" in machine_from("extends: nim-cups\nmachine: {beads: 2}").definition.about
    assert not machine_from("extends: nim-cups\nend: {cannot move: win}").definition.about
    assert "The cover will say: Take one" in run("boxes", "nim-cups").out


@pytest.mark.parametrize("typed", ["1-3", "1 to 3", "[1, 2-3]"])
def test_amounts_may_be_a_range(typed):
    machine = machine_from(f"heaps: 7\nmoves:\n  take: {typed}\nend: {{cannot move: lose}}")
    assert [*machine.graph.rules.amounts] == [1, 2, 3]
    assert machine.graph.find_edge(0, "Take 2") == machine.graph.find_edge(0, "a2") is not None


@pytest.mark.parametrize(
    ("moves", "end", "hint"),
    [
        ("take: 1 2 or 3", "cannot move: lose", "a list such as [1, 2, 3]"),
        ("take: any", "take the last one: lose", "If it loses, write 'cannot move: win'"),
        ("take: any", "board full: draw", "'cannot move: draw'"),
        ("eat: forward", "cannot move: lose", "'capture' or 'jump'"),
    ],
)
def test_a_childs_own_words_get_the_key_to_write(moves, end, hint):
    Path("mine.yaml").write_text(f"heaps: 7\nmoves:\n  {moves}\nend:\n  {end}", "utf-8")
    assert hint in " ".join(run("boxes", "mine.yaml").err.split())
    assert "Did you mean 'build'?" in run("print", "mine.yaml").err


def test_a_tuned_kit_is_the_same_game():
    assert run("tune", "pong-hau-ki", "--same-boxes", "--out", "tuned.yaml").status == 0
    rules = run("boxes", "tuned.yaml", "--json").json["rules"]
    assert "only if a line joins them" in " ".join(rules)
