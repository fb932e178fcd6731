"""The simulator's speed and its time to compile. Needs Linux."""

import random
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from statistics import median

import numba
import numpy as np

from benchmarks.timing import best, finish
from kit.text.blocks import Blocks, Heading, ReportTable
from simulator.forecast.compiled.layout import FIRST_BOX, LOSS
from simulator.forecast.flatten import flatten
from simulator.forecast.runs import cores, run_kits
from simulator.forecast.scenario import parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.machine.machine import load_machine

KITS, GAMES, TURNS = 20_000, 500, 3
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


def millions(opponent: str) -> float:
    return float(subprocess.check_output([sys.executable, "-c", ON_ONE_CORE, opponent]))


def first_build() -> float:
    with tempfile.TemporaryDirectory() as folder:
        places = {"NUMBA_CACHE_DIR": folder, "XDG_CACHE_HOME": folder}
        return best(partial(finish, folder, "build", "hexapawn", **places), 1)


def medians() -> list[list[str]]:
    works = {
        "Million games a second against `random`": partial(millions, "random"),
        "Against `coach`": partial(millions, "coach"),
        "Seconds for the first `build hexapawn`, which compiles": first_build,
    }
    return [[title, f"{median(work() for _ in range(TURNS)):.1f}"] for title, work in works.items()]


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
        "With `--shakes 3`": (kits, ours(shakes=3)),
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
    yield ReportTable(["", f"Median of {TURNS}"], medians())
    yield (
        f"Games are MENACE's, on one core, through `simulate` with all its statistics: {KITS:,} "
        f"kits of {GAMES} games."
    )
    yield ReportTable(["MENACE against `random`, best of five", "Games a second"], other_loops())
