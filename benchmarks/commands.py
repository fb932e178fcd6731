"""Times whole commands, and the refusal of games that are too large. Needs Linux or macOS."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from textwrap import wrap

from benchmarks.timing import start
from kit.text.blocks import Blocks, Heading, ReportTable
from simulator import write_table

LINES = "moves: {{place: {}}}\nend: {{{} in a row: win, cannot move: draw}}\n"
# Placing, moving and repeats, in 106,710 positions.
FOUR_EACH = """
board: [...., ...., ....]
moves: {place: anywhere, pieces each: 4, step: straight}
end: {3 in a row: win, cannot move: lose, repeat: draw}
"""
LONG = "simulate menace --opponent random --no-pictures"
COMMANDS = {
    "--help": "`--help`",
    f"{LONG} --kits 5000 --games 500": "2.5 million MENACE games, with no pictures",
    f"{LONG} --kits 50000 --games 5000": "250 million",
    "build hexapawn": "`build hexapawn`",
    "boxes three-by-four --json": "`boxes` for three in a row on 3 by 4",
    "boxes four-each --json": "The same with four pieces each, which then move",
    "boxes long-table --json": "`boxes` for a table of 266,100 moves, with pictures of 4 by 4",
}
REFUSED = {"boxes connect-four": "Refusing Connect Four", "boxes gomoku": "Five in a row, 19 by 19"}
# A child starts with its parent's peak memory, so a small process must start it.
MEASURE = """
import os, subprocess, sys, time
began = time.perf_counter()
child = subprocess.Popen([sys.executable, "-m", "kit", *sys.argv[1:]], stdout=subprocess.DEVNULL)
_, ended, usage = os.wait4(child.pid, 0)
megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
print(time.perf_counter() - began, megabytes, os.waitstatus_to_exitcode(ended))
"""


def measured(
    folder: str, line: str, status: int = 0, tries: int = 3, **environment: str
) -> list[str]:
    command = [sys.executable, "-c", MEASURE, *line.split()]
    given = {"cwd": folder, "env": {**os.environ, **environment}, "capture_output": True}
    runs = (subprocess.run(command, **given).stdout for _ in range(tries))
    seconds, megabytes, ended = min([*map(float, run.split())] for run in runs)
    assert ended == status, line
    return [f"{seconds:.1f}", f"{megabytes:.0f}"]


def stopping(folder: str) -> float:
    running = start(folder, *LONG.split(), "--kits", 100_000, "--games", 1_000_000)
    time.sleep(4)
    started = time.perf_counter()
    running.send_signal(signal.SIGINT)
    running.wait()
    return time.perf_counter() - started


def any_of_five(board: str, turn: str) -> Iterator[tuple[str, str, str]]:
    """Raises one of five figures, until they add up to more than 23."""
    cells = [*board.replace("/", "")]
    for at in (at for at in range(5) if cells[at] < "9"):
        after = "".join([*cells[:at], str(int(cells[at]) + 1), *cells[at + 1 :]])
        then = f"{turn} wins" if sum(map(int, after)) > 23 else "XO".strip(turn)
        yield f"up{at}", "/".join(wrap(after, 4)), then


def section() -> Blocks:
    with tempfile.TemporaryDirectory() as folder:
        for name, rows, columns, rules in (
            ("three-by-four", 3, 4, LINES.format("anywhere", 3)),
            ("connect-four", 6, 7, LINES.format("drop", 4)),
            ("gomoku", 19, 19, LINES.format("anywhere", 5)),
        ):
            board = "board: |\n" + f"  {'.' * columns}\n" * rows
            Path(folder, f"{name}.yaml").write_text(board + rules, encoding="utf-8")
        Path(folder, "four-each.yaml").write_text(FOUR_EACH, encoding="utf-8")
        write_table(Path(folder, "long.csv"), "0000/0000/0000/0000", any_of_five)
        Path(folder, "long-table.yaml").write_text("table: long.csv", encoding="utf-8")
        rows = [
            [title, *measured(folder, line, 2 if line in REFUSED else 0)]
            for line, title in (COMMANDS | REFUSED).items()
        ]
        rows.append(["Stopping after Ctrl-C", f"{stopping(folder):.2f}", ""])
    yield Heading("Commands")
    yield ReportTable(["Once compiled", "Seconds", "Memory, MB"], rows)
    yield "Each is the best of three, from start to end."
