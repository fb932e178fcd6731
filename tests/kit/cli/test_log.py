import io
import os
import sys
from pathlib import Path

import pytest

from kit.logs.reading import read_log
from tests.support import built_in, run


@pytest.fixture
def typing(monkeypatch):
    def type_lines(lines, *flags, game="hexapawn"):
        monkeypatch.setattr(sys, "stdin", io.StringIO(lines.replace("|", "\n") + "\n"))
        return run("log", game, "log.csv", *flags)

    return type_lines


def winners(game="hexapawn"):
    return [game.result.word for game in read_log(built_in(game), Path("log.csv")).games]


def test_a_game_on_a_mirrored_board(typing):
    ran = typing("c1c2|yellow|C2xB3", "--player", "Red table")
    assert ran.status == 0
    for line in [
        "Shake box 1 and draw a bead",
        "yellow (Y)  a3-a2",
        "The machine plays a3-a2.",
        "Game 1 saved. The human won.",
        "Box 1: take away 1 yellow (Y).",
    ]:
        assert line in ran.out
    assert ",c1-c2 a3-a2 c2xb3,1Y,,Red table," in Path("log.csv").read_text("utf-8")


def test_mistakes_undo_and_resuming(typing):
    ran = typing("b1b3|b1b2|pink|y|w|undo|k|b2c3|a1a2|y|a2b3|undo|undo game|a1a2|quit|y")
    for line in [
        "'b1b3' is not a legal move",
        "'pink' is not a colour",
        "Box 2 has no yellow",
        "Box 1 must hold 1 black (K), 1 white (W) and 1 yellow (Y).",
        "unfinished game is not recorded",
    ]:
        assert line in ran.out
    assert winners() == ["loss"]
    ran = typing("box 2|hint|b1b2|k|b2c3")
    assert "Box 2 should hold 1 white (W)." in ran.out
    assert "Try a1-a2 or c1-c2." in ran.out
    assert "record a correction" in ran.out
    assert winners() == ["loss", "loss"]


def test_the_game_that_makes_it_unbeatable_is_announced(typing):
    # The machine wins Nim by leaving a multiple of 3. One bead that does not is left: 6K.
    ran = typing("set 1W=1 3W=1 4K=1|w|1|w|2|k|w|1|w|1|k|1", game="nim-8")
    assert winners("nim-8") == ["win", "loss"]
    assert ran.out.count("unbeatable") == ran.out.count("After game 2 the kit is unbeatable") == 1


def test_quick_mode(typing):
    ran = typing("m|h|x|hhu|draw|q|m", "--quick")
    assert winners() == ["win", "loss", "loss", "draw"]
    assert "Press one of" in ran.out


def test_leaving_with_a_game_unsaved_is_an_error_that_gives_its_moves(typing, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    ran = typing("b1b2|k|b2c3||quit")
    assert "NOT saved" in ran.out
    assert "Game 1 saved" not in ran.out
    assert (ran.status, "b1-b2 a3-a2 b2xc3" in ran.err) == (2, True)


@pytest.mark.parametrize(("answer", "flags"), [("restore", []), ("r", ["--quick"])])
def test_games_that_vanished_between_two_runs_are_offered(typing, answer, flags):
    typing("b1-b2|K|b2xc3")
    older = Path("log.csv").read_bytes()
    typing("a1-a2|Y|a2xb3")
    Path("log.csv").write_bytes(older)
    said = typing(answer, *flags).out
    assert said.count("Game 2 was saved in this log, and has vanished") == 1
    assert "1 row is back" in said and winners() == ["loss", "loss"]
