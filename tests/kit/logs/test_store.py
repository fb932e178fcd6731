"""No finished game is lost, whatever happens to the program or the file."""

import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from kit.logs.reading import read_log
from kit.logs.session import Session
from simulator.definition.model import Result
from simulator.errors import MatchboxError
from tests.kit.logs.playing import LOST_1Y, LOST_2K, enter
from tests.support import built_in

LOG = Path("log.csv")
HEXAPAWN = built_in("hexapawn")
WRITER = """
import sys
from pathlib import Path
from kit.logs.session import Session
from simulator.definition.model import Result
from simulator.machine.machine import load_machine
session = Session(load_machine("hexapawn"), Path("log.csv"))
session.player = sys.argv[1]
print(flush=True)
sys.stdin.readline()
for _ in range(int(sys.argv[2])):
    print(session.record_result(Result.WIN).number, flush=True)
"""


class Killed(BaseException):
    pass


def games():
    return len(read_log(HEXAPAWN, LOG).games)


def start_writers(count, *names):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, n, str(count)], **pipes) for n in names
    ]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.close()
    return writers


def test_a_killed_program_has_saved_every_game_that_it_confirmed():
    [writer] = start_writers(10**6, "a")
    with writer:
        confirmed = [writer.stdout.readline() for _ in range(25)]
        writer.kill()
        confirmed += writer.stdout.readlines()
    saved = games()
    assert len(confirmed) <= saved <= len(confirmed) + 1
    assert Session(HEXAPAWN, LOG).record_result(Result.WIN).number == saved + 1


def test_two_programs_share_one_log():
    numbers = []
    for writer in start_writers(40, "a", "b"):
        with writer:
            numbers += map(int, writer.stdout)
    replay = read_log(HEXAPAWN, LOG)
    assert (sorted(numbers), len(replay.games), replay.problems) == (list(range(1, 81)), 80, [])


@pytest.mark.parametrize("held", [False, True])
def test_a_kill_at_any_line_of_the_store_loses_and_doubles_nothing(held, tmp_path):
    """With `held`, the kill comes as a waiting game is moved into the log."""
    for fatal in range(1, 1000):
        log, lines = tmp_path / f"{fatal}.csv", iter(range(1, 10**6))
        session = Session(HEXAPAWN, log)
        enter(session, LOST_2K)
        if held:
            (mark := tmp_path / f"~${log.name}").touch()
            session.record_result(Result.WIN)
            mark.unlink()

        def trace(frame, event, _, lines=lines, fatal=fatal):
            if frame.f_code.co_name not in ("append", "_write", "_wait", "_append", "_replace"):
                return None
            if event == "line" and next(lines) == fatal:
                raise Killed
            return trace

        before = sys.gettrace()
        sys.settrace(trace)
        try:
            confirmed = enter(session, LOST_1Y)
        except Killed:
            confirmed = None
        finally:
            sys.settrace(before)
        after = Session(HEXAPAWN, log).replay
        assert after.problems == []
        assert len(after.games) - held in ((2,) if confirmed else (1, 2))
        if confirmed:
            break
    assert 20 < fatal < 999


def test_a_last_line_cut_anywhere():
    session = Session(HEXAPAWN, LOG)
    session.player = "Zoë, B"
    enter(session, LOST_2K)
    whole = len(LOG.read_bytes())
    enter(session, LOST_1Y)
    data = LOG.read_bytes()
    for cut in range(whole + 1, len(data) - 2):
        LOG.write_bytes(data[:cut])
        resumed = Session(HEXAPAWN, LOG)
        assert [problem.row for problem in resumed.replay.problems] == [3]
        assert enter(resumed, LOST_1Y).number == 2
        assert read_log(HEXAPAWN, LOG).problems == []
        assert LOG.read_bytes().startswith(data[:whole])
    assert "a1-a2 c3-c2 a2xb3" in Path("log.csv.rescued.txt").read_text("utf-8")


@pytest.mark.parametrize("earlier", [0, 1])
def test_a_full_disk_leaves_the_log_whole_and_the_game_ready_to_save(monkeypatch, earlier):
    session = Session(HEXAPAWN, LOG)
    if earlier:
        enter(session, LOST_2K)
    before = LOG.read_bytes() if earlier else None

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(MatchboxError, match="No space left"):
            enter(session, LOST_1Y)
    assert (LOG.read_bytes() if LOG.exists() else None) == before
    assert session.save().number == games() == earlier + 1


def test_a_disk_that_fills_in_mid_row():
    resource = pytest.importorskip("resource")
    session = Session(HEXAPAWN, LOG)
    enter(session, LOST_2K)
    before, limits = LOG.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (len(before) + 10, limits[1]))
    try:
        with pytest.raises(MatchboxError, match="Cannot write"):
            enter(session, LOST_1Y)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert LOG.read_bytes() == before


def test_a_game_goes_on_top_of_another_writers():
    one, other = Session(HEXAPAWN, LOG), Session(HEXAPAWN, LOG)
    enter(one, "a1-a2 Y")
    enter(other, LOST_2K)
    assert enter(one, "a2xb3").number == 2
    assert one.kit.contents[:4] == [1, 1, 0, 0]
    with pytest.raises(MatchboxError, match="just changed"):
        other.undo_game()
    assert games() == 2


@pytest.mark.parametrize("mark", [".~lock.log.csv#", "~$log.csv"])
def test_games_wait_while_a_spreadsheet_has_the_log(mark):
    session = Session(HEXAPAWN, LOG)
    enter(session, LOST_2K)
    Path(mark).touch()
    its_copy = LOG.read_bytes()
    enter(session, LOST_1Y)
    session.record_result(Result.WIN)
    assert ["open in a spreadsheet" in notice for notice in session.take_notices()] == [True]
    session.undo_game()
    LOG.write_bytes(its_copy.replace(b",", b";"))
    assert games() == session.log_file().count(b"human") == 2
    Path(mark).unlink()
    Session(HEXAPAWN, LOG)
    assert LOG.read_bytes().count(b";human;") == games() == 2
    assert not Path("log.csv.waiting.txt").exists()


def test_games_wait_while_the_system_refuses_the_file(monkeypatch):
    session, opens = Session(HEXAPAWN, LOG), Path.open
    enter(session, LOST_2K)

    def refuse(path, mode="r", *rest, **options):
        if path.name == LOG.name and mode != "rb":
            raise PermissionError(errno.EACCES, "in use")
        return opens(path, mode, *rest, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refuse)
        enter(session, LOST_1Y)
    assert (LOG.read_bytes().count(b"human"), games()) == (1, 2)
    session.tidy()
    assert LOG.read_bytes().count(b"human") == games() == 2


def rolled_back():
    """Returns the session that saved two games, and the log as it was then."""
    session = Session(HEXAPAWN, LOG)
    enter(session, LOST_2K)
    older = LOG.read_bytes()
    enter(session, LOST_1Y)
    session.correct({0: 4})
    whole = LOG.read_bytes()
    LOG.write_bytes(older)
    return session, whole


@pytest.mark.parametrize("running", [True, False])
def test_rows_that_an_older_copy_overwrites_are_offered_until_they_are_put_back(running):
    session, whole = rolled_back()
    if not running:
        Session(HEXAPAWN, LOG)  # which ends without an answer
        session = Session(HEXAPAWN, LOG)
    session.refresh()
    assert [row.beads for row in session.vanished] == ["1Y", "1K=4 1W=0 1Y=0"]
    session.restore()
    assert LOG.read_bytes() == whole and session.kit.contents[:4] == [4, 0, 0, 0]
    assert Session(HEXAPAWN, LOG).vanished == [] and not Path("log.csv.rescued.txt").exists()


def test_playing_on_leaves_them_out_keeps_a_copy_and_names_their_boxes():
    rolled_back()
    session = Session(HEXAPAWN, LOG)
    enter(session, LOST_2K)
    assert [box.number for box in session.mending.boxes(HEXAPAWN)] == [1]
    assert "log.csv.rescued.txt" in session.take_notices()[0]
    assert "a1-a2 c3-c2 a2xb3" in Path("log.csv.rescued.txt").read_text("utf-8")
    assert Session(HEXAPAWN, LOG).vanished == []


def test_a_game_that_was_taken_back_or_corrected_by_hand_is_not_offered():
    session = Session(HEXAPAWN, LOG)
    for game in (LOST_2K, LOST_1Y, LOST_1Y):
        enter(session, game)
    session.undo_game()
    assert (again := Session(HEXAPAWN, LOG)).vanished == [] == again.take_notices()
    LOG.write_bytes(LOG.read_bytes().replace(b"a1-a2 c3-c2 a2xb3", b""))
    assert (again := Session(HEXAPAWN, LOG)).vanished == []
    assert "changed or removed 1 row" in again.take_notices()[0]
    assert Session(HEXAPAWN, LOG).take_notices() == []


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_a_resaved_log_keeps_its_form_and_its_own_columns(encoding):
    LOG.write_bytes("Our games\nWinner;Beads;Mood\nH;2K;café".encode(encoding))
    session = Session(HEXAPAWN, LOG)
    enter(session, LOST_1Y)
    lines = LOG.read_text(encoding).splitlines()
    assert lines[:3] == ["Our games", "Winner;Beads;Mood;game;moves;time;kit", "H;2K;café"]
    assert lines[3].startswith("human;1Y;;2;a1-a2 c3-c2 a2xb3;")
    session.player = "Оля"
    session.record_result(Result.WIN)
    replay = read_log(HEXAPAWN, LOG)
    assert (replay.last_row.player, replay.problems, len(replay.games)) == ("Оля", [], 3)
    assert any("cannot hold" in said for said in session.take_notices()) == (encoding == "cp1252")
    session.record_result(Result.WIN)
    assert session.take_notices() == []
