"""What commands print. Users' text is never read as markup, and cannot steer the terminal."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from kit.text.blocks import Heading, ReportTable, Unbroken
from kit.text.catalogue import speaking, t
from simulator.reading.text import without_controls

if TYPE_CHECKING:
    from rich.console import Console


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


def warn(text: object) -> None:
    tell(t("console.warning", text=str(text)))


def say_json(make: Callable[[], object]) -> None:
    """Programs read it, so it is made in English."""
    with speaking(None):
        value = make()
    sys.stdout.write(json.dumps(value, indent=1, allow_nan=False) + "\n")


def show(blocks: Iterable[str | ReportTable]) -> None:
    for block in blocks:
        if isinstance(block, ReportTable):
            _say_table(*block)
        else:
            say(block, bold=isinstance(block, Heading), wrap=not isinstance(block, Unbroken))


def _say_table(header: Sequence[str], rows: Iterable[Sequence[str]], left: int) -> None:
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
def progress(key: str, **facts: object) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with the share done. Shows on stderr, and only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Progress(*columns, console=_console(sys.stderr), transient=True) as bar:
        task = bar.add_task(without_controls(t(key, **facts)), total=None)
        yield lambda share: bar.update(task, total=1, completed=share)
