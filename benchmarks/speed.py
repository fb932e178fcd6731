"""The simulator's speed and its time to compile, beside an earlier release. Needs git and Linux."""

import random
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path
from statistics import median

import numba
import numpy as np

from benchmarks.commands import measured
from benchmarks.timing import best, finish
from kit.text.blocks import Blocks, Heading, ReportTable
from simulator.forecast.compiled.layout import FIRST_BOX, LOSS
from simulator.forecast.flatten import flatten
from simulator.forecast.runs import cores, run_kits
from simulator.forecast.scenario import parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.machine.machine import load_machine

ROOT, RELEASE = Path(__file__).parents[1], "6cd361b"
KITS, GAMES, TURNS = 20_000, 500, 3
COMMANDS = ("simulate hexapawn", "simulate menace", "build menace")  # once compiled
# Only public names, so that it runs in both versions.
ON_ONE_CORE = f"""
import os, sys, time
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
from simulator import load_machine, simulate
machine = load_machine("menace")
simulate(machine, sys.argv[1], kits=10, games={GAMES})
began = time.perf_counter()
simulate(machine, sys.argv[1], kits={KITS}, games={GAMES})
print({KITS * GAMES} / (time.perf_counter() - began) / 1e6)
"""


def bare_loop(first, child, start_beads, boxes, start, kits, games):
    """The same game and rewards, with no statistics or unbeatable test. Also runs uncompiled."""
    drawn, losses = [0] * 9, 0
    for _ in range(kits):
        beads = start_beads.copy()
        for _ in range(games):
            node, turns = start, 0
            while node >= FIRST_BOX:
                choice, end = first[node], first[node + 1]
                if node >= FIRST_BOX + boxes:
                    node = child[choice + int(random.random() * (end - choice))]
                    continue
                total = 0
                for slot in range(choice, end):
                    total += beads[slot]
                if total == 0:
                    node = LOSS
                    break
                bead = int(random.random() * total) - beads[choice]
                while bead >= 0:
                    choice += 1
                    bead -= beads[choice]
                drawn[turns] = choice
                node, turns = child[choice], turns + 1
            losses += node == LOSS
            for turn in range(turns):
                beads[drawn[turn]] += 3 - 2 * node
    return losses


def millions(opponent: str, version: Path) -> float:
    command = [sys.executable, "-c", ON_ONE_CORE, opponent]
    return float(subprocess.check_output(command, cwd=version))


def first_build(version: Path) -> tuple[float, float]:
    """Its seconds, and how many of them a second build saves."""
    with tempfile.TemporaryDirectory() as folder:
        places = {"NUMBA_CACHE_DIR": folder, "XDG_CACHE_HOME": folder, "PYTHONPATH": str(version)}
        first, second = (
            best(partial(finish, folder, "build", "hexapawn", **places), 1) for _ in "12"
        )
    return first, first - second


def running(line: str, version: Path) -> list[float]:
    """A command's seconds and megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        return [*map(float, measured(folder, line, tries=1, PYTHONPATH=str(version)))]


def beside_the_release() -> list[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder)
        runs: dict[Path, list[tuple[float, ...]]] = {Path(folder): [], ROOT: []}
        for _ in range(TURNS):
            for version, found in runs.items():
                speeds = (millions(opponent, version) for opponent in ("random", "coach"))
                whole = (figure for line in COMMANDS for figure in running(line, version))
                found.append((*speeds, *first_build(version), *whole))
    titles = (
        "Million games a second against `random`",
        "Against `coach`",
        "Seconds for the first `build hexapawn`",
        "Of which compiling",
        *(title for line in COMMANDS for title in (f"Seconds for `{line}`", "Its memory, MB")),
    )
    columns = [
        [
            f"{median(each):.1f} ({min(each):.1f} to {max(each):.1f})"
            for each in zip(*found, strict=True)
        ]
        for found in runs.values()
    ]
    return [list(row) for row in zip(titles, *columns, strict=True)]


def other_loops() -> list[list[str]]:
    machine, kits = load_machine("menace"), KITS // 10
    tree, boxes, bare = flatten(machine).tree(), len(machine.boxes), numba.njit(bare_loop)
    first = np.append(tree.nodes["first"], tree.nodes["end"][-1])
    arrays = [a.astype(np.int64) for a in (first, tree.choices["child"], machine.start)]
    lists, start = [array.tolist() for array in arrays], tree.judged[0]
    scenario = parse_scenario("random", machine)
    table = SimulatedKit(machine, scenario)

    def ours(workers=1, **changed):
        return partial(
            run_kits, machine, replace(scenario, **changed), kits, GAMES, workers=workers
        )

    loops = {
        "The simulator, with no curves": (kits, ours()),
        f"The same on {cores()} cores": (kits, ours(cores())),
        **{f"With `--shakes {n}`": (kits, ours(shakes=n)) for n in (1, 3, 10)},
        "A plain loop with no statistics, compiled": (
            kits,
            partial(bare, *arrays, boxes, start, kits, GAMES),
        ),
        "That loop in plain Python": (
            100,
            partial(bare_loop, *lists, boxes, int(start), 100, GAMES),
        ),
        "The readable machine": (6, lambda: list(table.rounds(6 * GAMES))),
    }
    return [[title, f"{count * GAMES / best(work):,.0f}"] for title, (count, work) in loops.items()]


def section() -> Blocks:
    yield Heading("Speed of the simulator")
    yield ReportTable(["", f"Release {RELEASE}", "This version"], beside_the_release())
    yield (
        f"The two versions take {TURNS} turns each; the table gives the median and the range. "
        f"Games are MENACE's, on one core, through `simulate` with all its statistics: {KITS:,} "
        f"kits of {GAMES} games. Compiling is the first build's time less the second's. "
        "The release's `simulate` plays four opponents, and this one also the guide's case."
    )
    yield ReportTable(["MENACE against `random`, best of five", "Games a second"], other_loops())
