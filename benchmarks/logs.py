"""Times reading, replaying and comparing simulated logs."""

import tempfile
from pathlib import Path

from benchmarks.timing import best, finish
from kit.logs.reading import read_log
from kit.logs.simulated import log_bytes
from kit.text.blocks import Blocks, Heading, ReportTable
from simulator.forecast.scenario import parse_scenario
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.machine.machine import load_machine

SIZES = (300, 10_000, 100_000)


def rows(game: str, folder: Path) -> list[list[str]]:
    machine, log, found = load_machine(game), folder / "log.csv", []
    table = SimulatedKit(machine, parse_scenario("careful:0.5", machine))
    lines = log_bytes(table, max(SIZES)).splitlines(keepends=True)
    for size in SIZES:
        log.write_bytes(b"".join(lines[: size + 1]))
        works = lambda: read_log(machine, log), lambda: finish(folder, "compare", game, log)
        found.append([f"`{game}`", f"{size:,}", *(f"{best(work, 2):.1f}" for work in works)])
    return found


def section() -> Blocks:
    with tempfile.TemporaryDirectory() as folder:
        found = [row for game in ("hexapawn", "menace") for row in rows(game, Path(folder))]
    yield Heading("Long logs")
    yield ReportTable(["Kit", "Games", "Seconds to read and replay", "For all of `compare`"], found)
    yield "The logs are simulated. Each time is the better of two."
