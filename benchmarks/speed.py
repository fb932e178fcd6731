"""Measures the simulator, the commands and the limits in one run: python benchmarks/speed.py

Run it on an idle machine. Loops are the best of five, and commands of three.
Figures vary by a third on a shared host. Memory figures need Linux or macOS.
"""

import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numba
import numpy as np

from simulator.forecast.compiled.layout import FIRST_BOX, LOSS
from simulator.forecast.flatten import flatten
from simulator.forecast.runs import cores, run_kits
from simulator.forecast.scenario import parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.forecast.summary import usual_detail
from simulator.machine.machine import load_machine

KITS, GAMES = 5000, 500  # what `matchbox simulate menace` runs for each opponent
LINES = "moves: {{place: {}}}\nend: {{{} in a row: win, cannot move: draw}}\n"
# Placing, moving and repeats, in 106,710 positions.
FOUR_EACH = """
board: [...., ...., ....]
moves: {place: anywhere, pieces each: 4, step: straight}
end: {3 in a row: win, cannot move: lose, repeat: draw}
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


def best(work: Callable[[], object], tries: int = 5) -> float:
    times = []
    for _ in range(tries):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def show(what: str, figure: str) -> None:
    print(f"{what:<62}{figure}", flush=True)


def loops() -> None:
    machine = load_machine("menace")
    nodes, boxes = flatten(machine).nodes, len(machine.boxes)
    arrays = [a.astype(np.int64) for a in (nodes.first[0], nodes.child, machine.start)]
    lists = [array.tolist() for array in arrays]
    plain = 100 * GAMES / best(lambda: bare_loop(*lists, boxes, nodes.start, 100, GAMES))
    show("plain Python over the same graph, games a second", f"{plain:,.0f}")
    table = SimulatedKit(machine, parse_scenario("random", machine))
    show("the readable machine", f"{3000 / best(lambda: list(table.rounds(3000))):,.0f}")
    bare = numba.njit(bare_loop)
    seconds = best(lambda: bare(*arrays, boxes, nodes.start, KITS, GAMES))
    show("the plain loop, compiled: no statistics", f"{KITS * GAMES / seconds:,.0f}")
    for opponent in ("random", "coach"):
        scenario, detail = parse_scenario(opponent, machine), usual_detail(machine)
        for kits in (KITS, 10 * KITS):
            one, every = (
                best(lambda n=n, k=kits, s=scenario, d=detail: run_kits(
                    machine, s, k, GAMES, 0, d, workers=n))
                for n in (1, cores())
            )  # fmt: skip
            show(
                f"against {opponent}, {kits:,} kits of {GAMES}, one core",
                f"{kits * GAMES / one:,.0f} ({one / every:.2f} times as many on {cores()})",
            )


def start(folder: str, *arguments: str, **environment: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-m", "kit", *arguments],
        cwd=folder,
        env={**os.environ, **environment},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def command(folder: str, line: str, status: int = 0) -> str:
    memory = []

    def once() -> None:
        _, ended, usage = os.wait4(start(folder, *line.split()).pid, 0)
        assert os.waitstatus_to_exitcode(ended) == status, line
        memory.append(usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))

    return f"{best(once, 3):.2f} s, {max(memory):.0f} MB"


def commands(folder: str) -> None:
    for name, rows, columns, rules in (
        ("three-by-four", 3, 4, LINES.format("anywhere", 3)),
        ("connect-four", 6, 7, LINES.format("drop", 4)),
        ("four-by-four", 4, 4, LINES.format("anywhere", 4)),
        ("gomoku", 19, 19, LINES.format("anywhere", 5)),
    ):
        board = "board: |\n" + f"  {'.' * columns}\n" * rows
        Path(folder, f"{name}.yaml").write_text(board + rules, encoding="utf-8")
    Path(folder, "four-each.yaml").write_text(FOUR_EACH, encoding="utf-8")
    long_run = "simulate menace --opponent random --no-pictures"
    for line in (
        "--help",
        "simulate hexapawn",
        "simulate menace",
        f"{long_run} --kits 5000 --games 500",
        f"{long_run} --kits 50000 --games 5000",
        "build hexapawn",
        "build menace --out menace",
        "boxes three-by-four --json",
        "boxes four-each --json",
    ):
        show(f"matchbox {line}".replace(long_run, "simulate menace ..."), command(folder, line))
    size = sum(file.stat().st_size for file in Path(folder, "menace").iterdir())
    show("the MENACE kit's files", f"{size / 1e6:.1f} MB")
    for game in ("connect-four", "four-by-four", "gomoku"):
        show(f"refusing {game}", command(folder, f"boxes {game}", status=2))

    started = time.perf_counter()
    quick = ["simulate", "nim-8", "--kits", "1", "--no-pictures"]
    start(folder, *quick, NUMBA_CACHE_DIR=str(Path(folder, "cache"))).wait()
    show("a first run, which compiles", f"{time.perf_counter() - started:.1f} s")
    running = start(folder, *long_run.split(), "--kits", "100000", "--games", "1000000")
    time.sleep(4)
    started = time.perf_counter()
    running.send_signal(signal.SIGINT)
    running.wait()
    show("stopping after Ctrl-C", f"{time.perf_counter() - started:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        commands(scratch)  # first, while this process is small: children inherit its peak memory
    loops()
