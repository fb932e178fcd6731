import csv
from pathlib import Path

import pytest

from kit.logs.reading import read_log
from kit.logs.session import Session
from simulator.chance import Chance
from simulator.definition.model import Result
from simulator.errors import MatchboxError
from simulator.machine.kit import Kit
from tests.kit.logs.playing import LOST_1Y, LOST_2K, enter, play, play_one
from tests.support import built_in, case, variant

LOG = Path("log.csv")


@pytest.fixture
def session():
    return Session(built_in("hexapawn"), LOG)


def rows():
    with LOG.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_game_is_saved_with_its_changes(session):
    saved = enter(session, LOST_2K)
    assert (saved.number, saved.result, saved.changes) == (1, Result.LOSS, ((3, -1),))
    [row] = rows()
    assert [row[name] for name in ("game", "winner", "moves", "beads", "kit")] == [
        *("1", "human", "b1-b2 a3-a2 b2xc3", "2K", session.machine.code)
    ]
    assert Session(session.machine, LOG).number == session.number == 2


@pytest.mark.parametrize("game", ["hexapawn", "menace-pocket", "nim-8"])
def test_unbeatable_is_announced_at_exactly_that_game(game):
    session, chance = Session(built_in(game), LOG), Chance(3)
    while not (saved := play_one(session, chance)).became_unbeatable:
        assert read_log(session.machine, LOG).kit.worst_case() > 0
    assert read_log(session.machine, LOG).kit.worst_case() == 0
    assert session.game.hint().chance == 0 if session.game.hint() else session.unbeatable
    assert not play_one(session, chance).became_unbeatable
    assert saved.number == len(rows()) - 1


def test_the_hint_is_the_best_way_to_beat_the_present_beads(session):
    session.correct({3: 1})  # box 2 keeps only the move that loses at once
    hint = session.game.hint()
    assert [session.machine.graph.move_of(edge).name for edge in hint.edges] == ["b1-b2"]
    assert hint.chance == 1


def test_undo_within_a_game(session):
    enter(session, "a1-a2 K")
    assert session.game.undo()
    assert session.round.box.number == 1
    assert session.game.undo()
    assert not session.game.undo()
    assert not LOG.exists()


def test_undo_of_a_game_restores_the_file_and_the_beads(session):
    enter(session, LOST_2K)
    before = LOG.read_bytes()
    enter(session, LOST_1Y)
    undone = session.undo_game()
    assert (undone.number, undone.dropped) == (2, False)
    assert (LOG.read_bytes(), session.kit.contents[:4]) == (before, [1, 1, 1, 0])
    session.undo_game()
    with pytest.raises(MatchboxError, match="no game to undo"):
        session.undo_game()
    assert session.take_notices() == []


def test_a_bead_that_should_not_be_there_is_believed(session):
    enter(session, LOST_2K)
    assert enter(session, LOST_2K).changes == ((3, -1),)
    assert [(row["event"], row["beads"]) for row in rows()][1] == ("set", "2K=1 2W=1")
    assert read_log(session.machine, LOG).problems == []
    session.undo_game()
    assert len(rows()) == 1


def test_a_box_found_empty_resigns(session):
    enter(session, "b1-b2 K c1-c2")
    saved = session.play_bead(None)
    assert (saved.result, saved.changes) == (Result.LOSS, ((3, -1),))
    assert rows()[0]["beads"] == "5K=0 5W=0"
    assert read_log(session.machine, LOG).problems == []


def test_a_box_found_empty_is_refilled_if_the_recipe_says_so():
    session = Session(variant("hexapawn", "empty box: refill"), LOG)
    enter(session, "b1-b2")
    assert not session.game.refilled
    assert session.play_bead(None) is None
    assert session.game.refilled
    assert enter(session, "K b2xc3").changes == ((3, -1),)
    assert read_log(session.machine, LOG).kit.contents[3:5] == [0, 1]


def test_a_recount_in_mid_game_keeps_the_game(session):
    enter(session, "b1-b2")
    session.correct({3: 5, 4: 2})
    enter(session, "K b2xc3")
    assert read_log(session.machine, LOG).kit.contents[3:5] == [4, 2]


def test_after_quick_games_the_operator_is_still_told_what_to_remove(session):
    enter(session, LOST_2K)
    session.record_result(Result.LOSS)
    assert session.game.hint() is None
    assert enter(session, LOST_2K).changes == ((3, -1),)
    session.reset()
    assert session.game.hint().chance == pytest.approx(Kit(session.machine).worst_case())


def test_entries_out_of_turn_are_refused(session):
    for wrong in (lambda: session.play_bead(0), lambda: session.play_move(99), session.save):
        with pytest.raises(MatchboxError):
            wrong()
    assert not session.game.entries


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+44", "-x", "@A1", "007", "1/2", "TRUE", "May 3", "'t Hooft", 'A;"B",C', "Оля"],
)
def test_a_name_stays_text(session, name):
    session.player = name
    session.record_result(Result.WIN)
    assert rows()[0]["player"] == (name if name in ('A;"B",C', "Оля") else f"'{name}")
    assert read_log(session.machine, LOG).last_row.player == name


def test_logs_of_other_kits_and_sources_are_refused(session):
    virtual = Session(session.machine, LOG, "virtual")
    virtual.record_rounds(play(virtual.kit.copy(), 10))
    before = LOG.read_bytes()
    with pytest.raises(MatchboxError, match="holds virtual games"):
        session.record_result(Result.WIN)
    with pytest.raises(MatchboxError, match=f"from kit {session.machine.code}"):
        Session(built_in("hexapawn-reward"), LOG, "virtual")
    with pytest.raises(MatchboxError, match="not to a workbook"):
        Session(session.machine, Path("log.xlsx"))
    assert (LOG.read_bytes(), len(rows())) == (before, 10)


@pytest.mark.parametrize(("counted", "then"), [(0, 1), (1, 1), (3, 3)])
def test_taking_a_game_back_gives_no_bead_that_a_recount_shows_never_left(session, counted, then):
    enter(session, LOST_1Y)
    session.correct({0: 1, 1: 1, 2: counted})
    session.undo_game()
    assert session.kit.contents[:3] == [1, 1, then]


@pytest.mark.parametrize("typed", ["one-gap.csv", "game,beads,winner\n1,1Y,H\n2,,H\n3,,H\n4,,M\n"])
def test_the_boxes_are_the_same_after_a_restart_whatever_was_typed_before(typed):
    LOG.write_bytes(case(typed).read_bytes() if typed.endswith(".csv") else typed.encode())
    session, chance = Session(built_in("hexapawn"), LOG), Chance(3)
    session.correct({0: 1, 1: 1, 3: 1, 4: 2})
    for _ in range(10):
        session.record_rounds(play(session.kit.copy(), 1, seed=chance.below(999)))
        again = Session(session.machine, LOG)
        assert again.kit.contents == session.kit.contents
        assert again.replay.unsure == session.replay.unsure
