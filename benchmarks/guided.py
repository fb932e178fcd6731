"""What `matchbox tune` makes of games that are too large, and how the guided built-ins learn."""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from kit.text.blocks import Blocks, Heading, ReportTable
from kit.text.catalogue import percent
from simulator.forecast.lesson import LessonOptions, plan_lesson
from simulator.machine.machine import load_machine
from simulator.templates import built_in_files
from simulator.tuning.box_sets import box_set_of
from tests.simulator.tuning.test_guided import DROPPED, TAPATAN
from tests.support import EXAMPLES

GAMES = {
    "Hex, 3 by 3": "hex.yaml",
    "Kalah, 3 pits of 2 seeds": "kalah.yaml",
    "Three in a row, dropped, 4 by 3": "dropped.yaml",
    "Othello, 4 by 4": "othello.yaml",
    "Hare and Hounds": "hare-and-hounds.yaml",
    "Tapatan": "tapatan.yaml",
    "Noughts and crosses": "menace",
}
GROUPS, MINUTES = 7, 50


def write_games(folder: Path) -> None:
    shutil.copytree(EXAMPLES, folder, dirs_exist_ok=True)
    (folder / "dropped.yaml").write_text(DROPPED, "utf-8")
    (folder / "tapatan.yaml").write_text(TAPATAN, "utf-8")
    othello = (folder / "othello.py").read_text("utf-8").replace('.XO."', '.XO./...."', 1)
    (folder / "othello.py").write_text(othello, "utf-8")
    for program in ("kalah.py", "othello.py"):
        subprocess.run([sys.executable, program], cwd=folder, check=True, capture_output=True)


def tuned(folder: Path, name: str) -> list[str]:
    command = [sys.executable, "-m", "kit", "tune", GAMES[name], "--boxes=40", "--colours=3"]
    started = time.perf_counter()
    ran = subprocess.run([*command, "--json"], cwd=folder, check=True, capture_output=True)
    seconds, shown = time.perf_counter() - started, json.loads(ran.stdout)
    best = shown["finalists"][0]
    sizes = shown["present"]["boxes"], best["boxes"], best["colours"]
    return [name, *(f"{n:,}" for n in sizes), percent(best["new_loses"]), f"{seconds:.0f}"]


def in_class(name: str) -> list[str]:
    machine = load_machine(name)
    lesson = plan_lesson(machine, LessonOptions(sets=GROUPS, minutes=MINUTES))
    counts = len(machine.boxes), box_set_of(machine).mistakes, lesson.long_run.median, lesson.games
    return [f"`{name}`", *map(str, counts), percent(lesson.chance), f"{lesson.long_run.kits:,}"]


def section() -> Blocks:
    yield Heading("Guided kits")
    with TemporaryDirectory() as folder:
        write_games(Path(folder))
        rows = [tuned(Path(folder), name) for name in GAMES]
    header = ["Game", "Boxes in full", "Boxes after `tune`", "Colours"]
    yield ReportTable([*header, "Games that a new kit loses to the coach", "Seconds"], rows)
    yield "Each row is one run of `matchbox tune GAME --boxes 40 --colours 3`, timed whole."
    header = ["Kit", "Boxes", "Bad moves", "Rounds that half of classes need"]
    header += [f"Rounds in {MINUTES} minutes", "Unbeatable by then", "Classes simulated"]
    guided = [name for name in built_in_files() if load_machine(name).recipe.guided]
    yield ReportTable(header, [*map(in_class, guided)])
    yield f"These are the class pack's own figures for {GROUPS} groups, slips included."
