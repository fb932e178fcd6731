"""Times reading, replaying and comparing simulated logs: python benchmarks/logs.py [GAME...]"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from kit.logs.reading import log_bytes, read_log
from simulator.forecast.scenario import parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.machine.machine import load_machine

SIZES = (10_000, 100_000)
COMPARED = 300


def timed(action) -> str:
    """Processor time counts every thread and child process."""
    began, used = time.perf_counter(), sum(os.times()[:4])
    action()
    return f"{time.perf_counter() - began:.1f} s ({sum(os.times()[:4]) - used:.1f} s of processor)"


def compare(game, log, folder):
    command = [sys.executable, "-m", "kit", "compare", game, log, "--out", folder]
    subprocess.run(command, check=True, capture_output=True)


def measure(game, folder):
    machine, log = load_machine(game), folder / "log.csv"
    table = SimulatedKit(machine, parse_scenario("careful:0.5", machine))
    lines = log_bytes(table, max(SIZES)).splitlines(keepends=True)
    log.write_bytes(b"".join(lines[: COMPARED + 1]))
    compare(game, log, folder)  # the first run compiles the simulator
    print(f"{game}: compare {COMPARED} games: {timed(lambda: compare(game, log, folder))}")
    for size in SIZES:
        log.write_bytes(b"".join(lines[: size + 1]))
        print(f"{game}: read and replay {size:,}: {timed(lambda: read_log(machine, log))}")
    print(f"{game}: compare {max(SIZES):,} games: {timed(lambda: compare(game, log, folder))}")


if __name__ == "__main__":
    for name in sys.argv[1:] or ["hexapawn", "menace"]:
        with tempfile.TemporaryDirectory() as temporary:
            measure(name, Path(temporary))
