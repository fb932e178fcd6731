"""What commands print. Users' text is never read as markup, and cannot steer the terminal."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from simulator.reading.text import without_controls

if TYPE_CHECKING:
    from rich.console import Console

    from simulator.machine.machine import Machine


@cache
def _console(stream: object) -> "Console":
    from rich.console import Console

    stderr = stream is sys.stderr
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else 100
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, width=width)


def say(text: str = "", *, bold: bool = False, wrap: bool = True) -> None:
    console = _console(sys.stdout)
    wraps = wrap and console.is_terminal
    if not (wraps or bold):  # rich is slow over thousands of lines
        return print(without_controls(text), flush=True)
    console.print(without_controls(text), style="bold" if bold else None, soft_wrap=not wraps)


def tell(text: str) -> None:
    """A warning or a note, kept out of stdout."""
    _console(sys.stderr).print(without_controls(text), soft_wrap=True)


def say_json(value: object) -> None:
    sys.stdout.write(json.dumps(value, indent=1, allow_nan=False) + "\n")


def say_table(header: Sequence[str], rows: Iterable[Sequence[str]], left: int = 1) -> None:
    """The first `left` columns are aligned left, and the rest right."""
    from rich import box
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for index, title in enumerate(header):
        table.add_column(
            without_controls(title), justify="left" if index < left else "right", overflow="fold"
        )
    for row in rows:
        table.add_row(*map(without_controls, row))
    _console(sys.stdout).print(table)


@contextmanager
def progress(doing: str) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with the share done. Shows on stderr, and only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Progress(*columns, console=_console(sys.stderr), transient=True) as bar:
        task = bar.add_task(without_controls(doing), total=None)
        yield lambda share: bar.update(task, total=1, completed=share)


def open_machine(game: str, max_positions: int | None = None) -> "Machine":
    """Loads GAME, with a warning if it may never become unbeatable."""
    from simulator.game.explore import MOST_POSITIONS
    from simulator.machine.doubts import warning
    from simulator.machine.machine import load_machine

    with progress("Working out the game"):
        machine = load_machine(game, max_positions or MOST_POSITIONS)
    for misread in machine.definition.source.warnings:
        tell(f"Warning: {misread}")
    if doubt := warning(machine):
        tell(f"Warning: {machine.definition.source.file}: {doubt}")
    return machine


def out_folder(game: str, chosen: Path | None) -> Path:
    """The folder that was asked for, or else out/GAME."""
    from kit.files import OUT, slug

    return chosen or OUT / slug(Path(game).stem)


def announce_compiling() -> None:
    """Call before simulating, so that the first run's wait is explained."""
    from simulator.forecast.compiled.jit import before_compiling

    notice = "Compiling the simulator. This takes about 10 seconds, once for each kind of run."
    before_compiling(lambda: tell(notice))
