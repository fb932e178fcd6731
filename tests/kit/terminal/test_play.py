import io
import json
import re
from pathlib import Path

import pytest

from kit.terminal.named_players import kit_from_player
from tests.support import built_in, run


@pytest.fixture
def play(monkeypatch):
    def typing(typed, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{x}\n" for x in typed.split())))
        return run("play", *arguments, "--seed", 1)

    return typing


def beads(file):
    memory = json.loads(Path(file).read_text("ascii"))["memory"]
    return sum(sum(box.values()) for box in memory.values())


def test_the_kit_shows_its_box_draws_a_bead_and_plays_that_move(play):
    out = play("b1b2", "hexapawn").out
    assert "The machine opens box 2" in out
    key = {letter: move for move, letter in re.findall(r"(a3.{3}): \((\w)\)", out)}
    colour, move = re.search(r"It draws (\w+), and plays (\S+)\.", out).groups()
    assert key[re.search(rf"1 {colour} \((\w)\)", out)[1]] == move


def test_each_loss_costs_a_bead_and_the_kit_is_resumed(play):
    start = int(built_in("nim-8").start.sum())
    out = play("1 " * 40, "nim-8", "--save", "kit.json").out
    losses, games = out.count("You win"), out.count("Score:")
    assert losses > 0
    assert beads("kit.json") == start - losses
    assert f"has played {games} games" in play("quit", "nim-8", "--save", "kit.json").out
    assert (
        beads("kit.json")
        == start - losses
        == sum(kit_from_player(built_in("nim-8"), "kit.json").contents)
    )


def test_a_kit_for_the_other_side_is_resumed_on_that_side(play):
    play("", "hexapawn", "--plays", "first", "--save", "kit.json")
    assert "you play second" in play("", "hexapawn", "--save", "kit.json").out
    refused = play("", "hexapawn", "--save", "kit.json", "--plays", "second")
    assert (refused.status, "only for playing first" in refused.err) == (2, True)


@pytest.mark.parametrize(
    ("game", "side", "is_lost"),
    [("hexapawn", "first", True), ("hexapawn", "second", False), ("menace", "second", False)],
)
def test_a_machine_that_is_given_the_losing_side_says_so(play, game, side, is_lost):
    assert ("it can be beaten" in play("", game, "--plays", side).out) == is_lost


def test_a_mistyped_move_is_asked_for_again(play):
    out = play("z9 a1 a1 resign", "menace", "--plays", "second", "--opponent", "minimax").out
    assert out.count("is not a legal move") == 2
    assert re.search(r"visits [\d,]+ positions and plays b2", out)
    assert "Score: you 0, your opponent 1, drawn 0" in out


def test_show_puts_beads_values_and_chances_on_the_board(play):
    assert len(re.findall(r"8\(\w\)", play("", "menace", "--show").out)) == 3
    assert "a1: loss   a2: win" in play("", "nim-8", "--show", "--opponent", "alphabeta").out
    assert "a1: 25%   a2: 75%" in play("", "nim-8", "--show", "--opponent", "perfect:0.5").out


def test_two_people_can_play(play):
    assert (
        "The first player wins (3 in a row)"
        in play("a1 a2 b1 b2 c1", "menace", "--opponent", "human").out
    )


def test_a_kit_that_always_resigns_does_not_play_for_ever(play):
    Path("quitter.py").write_text("class Q:\n    def choose(self, turn): pass", "utf-8")
    assert play("", "nim-8", "--opponent", "quitter.py").out.count("You win") == 1


def test_saving_never_replaces_something_else(play):
    Path("notes.json").write_text('{"mine": 1}', "utf-8")
    play("", "nim-8", "--save", "kit.json")
    run("train", "nim-8", "q", "--games", 5, "--out", "q.json")
    before = {path: path.read_bytes() for path in Path().glob("*.json")}
    for flags in (["notes.json"], ["q.json"], ["kit.json", "--opponent", "q.json"], ["."]):
        assert play("1 1 1 1", "nim-8", "--save", *flags).status == 2
    assert before == {path: path.read_bytes() for path in Path().glob("*.json")}


def test_a_person_can_train_a_learner_and_play_a_match(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("resign\n" * 3))
    assert "practised 3 games" in run("train", "nim-8", "q", "--opponent", "human").out
    monkeypatch.setattr("sys.stdin", io.StringIO("resign\n" * 2))
    assert "2 games played" in run("match", "nim-8", "human", "random", "--games", 5).out
