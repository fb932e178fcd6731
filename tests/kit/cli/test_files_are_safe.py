"""No flag that names a file can harm one that is not what the command would write."""

import os
import subprocess
import sys
import time
from io import BytesIO
from pathlib import Path
from typing import get_type_hints

import pytest
from PIL import Image

from kit import files
from kit.cli import make_app
from kit.outputs import RECORD, is_users_own, save_build
from simulator.templates import built_in_files
from tests.support import case, run

QUICK = ("--kits", 5, "--games", 5)
# Each flag that names something to write, and a command that ends with it.
WRITERS = {
    ("new", "file"): ("new",),
    ("boxes", "csv"): ("boxes", "hexapawn", "--csv"),
    ("log", "file"): ("log", "hexapawn", "--quick"),
    ("simulate", "log"): ("simulate", "hexapawn", *QUICK, "--no-pictures", "--log"),
    ("train", "out"): ("train", "hexapawn", "q", "--games", 5, "--out"),
    ("play", "save"): ("play", "hexapawn", "--save"),
    ("tune", "out"): ("tune", "hexapawn", "--out"),
}
FOLDERS = {
    "build": (("build", "nim-8"), ["2-labels.pdf", "labels-preview.png"]),
    "simulate": (("simulate", "nim-8", *QUICK),
                 ["forecast-curves.csv", "forecast-score.png", "forecast-learning.gif"]),
    "compare": (("compare", "hexapawn", "games.csv"), ["games-report.pdf", "games-curve.png"]),
    "race": (("race", "nim-8", "--learners", "q", "--games", 5, "--seeds", 1), ["race.png"]),
    "shake": (("shake", "nim-8"), ["shake.png"]),
}  # fmt: skip
FOREIGN = {
    "pawns.yaml": built_in_files()["hexapawn"].read_bytes(),
    "flow.txt": b"heaps: [8]\nend: {cannot move: lose}\nmoves: {take: [1, 2]}\n",
    "marks.csv": b"name,result\nAl,pass\nBo,fail\n",
    "grades.csv": b"name,result\nAl,A\nBo,D\nCy,B\nDi,P\n",
    "blank-marks.csv": b"name,subject,result\n",
    "football.csv": b"date,opponent,result\n2026-09-01,Rovers,W\n2026-09-08,United,L\n",
    "chess.csv": b"game,moves,winner\n1,e4 e5,White\n2,d4 d5,Black\n3,c4 e5,White\n",
    "league.csv": b"game,winner\n1,Lakers\n2,Bulls\n",
    "notes.txt": b"What we need\nmoves\nglue\n",
    "settings.json": b'{"format": "other", "result": 1}',
    "photo.dat": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
}


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(name, *command):
    before = everything()
    ran = run(*command, typed="m")
    assert ran.status == 2 and str(name) in ran.err, ran
    assert everything() == before


def test_every_flag_that_names_a_path_is_covered_here():
    commands = ((c.name, get_type_hints(c.callback)) for c in make_app().registered_commands)
    paths = {
        (name, flag) for name, hints in commands for flag in hints if "Path" in str(hints[flag])
    }
    read_only = {("compare", "logs"), ("build", "from_log"), ("simulate", "from_log")}
    assert paths - read_only == {*WRITERS, *((name, "out") for name in [*FOLDERS, "serve"])}


@pytest.mark.parametrize("name", FOREIGN)
@pytest.mark.parametrize("flag", WRITERS, ids="-".join)
def test_a_foreign_file_keeps_every_byte(flag, name):
    Path(name).write_bytes(FOREIGN[name])
    assert_refused(name, *WRITERS[flag], name)


@pytest.mark.parametrize(
    "text",
    [
        "Our day\n\ngame,  winner,mood\n1,  M,happy\n2,  ???,sad\n",
        "game,beads,winner\n1,,maybe\n",
        "result\nW\nL\nW",
        "name,result,class\nAl,machine,6b\n",
        "game,beads used,winner M/H\n",
        "game,beads,winner\n1,2K,H\n2,,\n3,,\n",
    ],
)
def test_an_untidy_log_is_still_a_log(text):
    Path("log.csv").write_text(text, "utf-8")
    before = run("compare", "hexapawn", "log.csv", "--json").json["logs"][0]
    assert run("log", "hexapawn", "log.csv", "--quick", typed="m").status == 0
    after = run("compare", "hexapawn", "log.csv", "--json").json["logs"][0]
    assert (after["games"], after["problems"]) == (before["games"] + 1, before["problems"])
    pairs = zip(text.splitlines(), Path("log.csv").read_text("utf-8").splitlines(), strict=False)
    assert all(new.startswith(old) for old, new in pairs)


@pytest.mark.parametrize("added", [b"9,human,,1Y,,Red,,,\r\n", b"a note\r\n", b",,,,,,,,,mine\r\n"])
def test_a_simulated_log_is_replaced_only_while_it_is_all_simulated(added):
    command = (*WRITERS["simulate", "log"], "log.csv")
    assert run(*command).status == run(*command, "--seed", 1).status == 0
    Path("log.csv").write_bytes(Path("log.csv").read_bytes() + added)
    assert_refused("log.csv", *command)
    assert_refused(case("simulated-then-real.csv"), *command[:-1], "simulated-then-real.csv")


def test_a_saved_player_gives_way_only_to_its_own_kind():
    command = (*WRITERS["train", "out"], "kit.json")
    assert run(*command).status == run(*command).status == 0
    assert_refused("kit.json", "train", "nim-8", "q", "--out", "kit.json")
    assert_refused("kit.json", "train", "hexapawn", "matchbox", "--out", "kit.json")
    assert_refused("kit.json", "play", "nim-8", "--save", "kit.json")
    assert run("play", "hexapawn", "--save", "box.json", typed="quit").status == 0
    assert_refused("box.json", "train", "hexapawn-reward", "matchbox", "--out", "box.json")
    Image.new("RGB", (9, 9), "white").save("kit-curve.png")
    assert_refused("kit-curve.png", *command)


def test_a_tuned_definition_is_replaced_only_while_it_is_unchanged():
    command = ("tune", "nim-8", "--same-boxes", "--out", "kit.yaml")
    assert run(*command).status == 0
    assert_refused("kit.yaml", "tune", "hexapawn", "--out", "kit.yaml")
    text = Path("kit.yaml").read_text("utf-8")
    Path("kit.yaml").write_text(text + "supplies: {container: cup}\n", "utf-8")
    assert_refused("kit.yaml", *command)
    Path("kit.yaml").write_text(text, "utf-8")
    assert run(*command).status == 0


def test_a_picture_that_only_looks_like_ours_is_kept():
    Path("out/nim-8").mkdir(parents=True)
    Image.new("RGB", (90, 90), "red").save("out/nim-8/forecast-score.png", compress_level=4)
    assert_refused("forecast-score.png", "simulate", "nim-8", *QUICK)


def test_a_build_leaves_the_charts_in_its_folder_to_the_command_that_drew_them():
    simulate = ("simulate", "nim-8", *QUICK, "--out", "here")
    assert run(*simulate).status == 0
    for game in ("nim-8", "hexapawn-pocket"):
        assert run("build", game, "--out", "here").status == 0
        assert Path("here/forecast-score.png").exists()
    assert run(*simulate, "--seed", 1).status == 0


KILLED = """
import os, sys
from pathlib import Path
from kit.outputs import save_build
left, rename = int(sys.argv[1]), os.replace
def replace(*paths):
    global left
    if (left := left - 1) < 0:
        os._exit(9)
    rename(*paths)
os.replace = replace
save_build(Path("kit"), dict.fromkeys(["a.pdf", "b.pdf", "lesson.xlsx"], b"new"), "X", bool)
"""


@pytest.mark.parametrize("renames", range(8))
def test_a_rebuild_that_is_killed_midway_disowns_nothing(renames):
    names = ["a.pdf", "b.pdf", "lesson.xlsx"]
    save_build(Path("kit"), dict.fromkeys(names, b"old"), "X", bool)
    assert subprocess.run([sys.executable, "-c", KILLED, str(renames)], check=False).returncode == 9
    assert not is_users_own(Path("kit/lesson.xlsx"))
    save_build(Path("kit"), dict.fromkeys(names, b"newer"), "X", bool)
    assert {path.name for path in Path("kit").iterdir()} == {*names, RECORD}
    assert {Path("kit", name).read_bytes() for name in names} == {b"newer"}


@pytest.mark.parametrize("name", FOLDERS)
def test_only_our_own_pictures_and_reports_are_replaced(name, monkeypatch):
    monkeypatch.setattr("simulator.shake.measure.has_engine", lambda: False)  # its film is slow
    Path("games.csv").write_text("winner\nM\nH\n", "utf-8")
    command, outputs = (*FOLDERS[name][0], "--out", "here"), FOLDERS[name][1]
    assert run(*command).status == run(*command, "--seed", 1).status == 0
    for path in (Path("here", output) for output in outputs):
        ours, theirs = path.read_bytes(), BytesIO()
        if path.suffix in (".png", ".gif"):  # as if opened in an editor, and saved
            Image.open(path).save(theirs, path.suffix[1:])
        else:
            theirs.write(ours + b"my notes\r\n%%EOF\r\n")
        path.write_bytes(theirs.getvalue())
        assert_refused(path, *command)
        path.write_bytes(ours)


def test_what_a_killed_run_left_is_cleared_away():
    ended = subprocess.Popen([sys.executable, "-c", ""])
    ended.wait()
    kept = [Path(f".a.png.matchbox-{os.getppid()}.part"), Path(f".film.mp4.{ended.pid}.part")]
    for path in [*kept, Path(f".b.pdf.matchbox-{ended.pid}.part")]:
        path.write_bytes(b"half")
    Path(f".c.pdf.matchbox-{ended.pid}.old").write_bytes(b"whole")
    files.write_file(Path("new.txt"), b"new")
    assert everything() == {Path("new.txt"): b"new", Path("c.pdf"): b"whole"} | dict.fromkeys(
        kept, b"half"
    )


def test_a_lock_file_is_named_and_grows_stale():
    command = ("log", "hexapawn", "log.csv", "--quick")
    run(*command, typed="m")
    (lock := Path(".~lock.log.csv#")).touch()
    assert lock.name in run(*command, typed="h").out
    assert lock.name in run("compare", "hexapawn", "log.csv").out
    assert b"human" not in Path("log.csv").read_bytes()
    os.utime(lock, (time.time() - 13 * 3600,) * 2)
    assert lock.name in run(*command, typed="h").out
    assert Path("log.csv").read_bytes().count(b"human") == 2 and lock.exists()


def test_a_mac_is_asked_to_empty_the_drives_own_memory(monkeypatch):
    fcntl, asked = pytest.importorskip("fcntl"), []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda file, request: asked.append(request))
    files.write_file(Path("a.txt"), b"a")
    assert asked == [51]
