"""A log on disk. A change is whole and flushed before it returns, or it is not made at all.

A spreadsheet that has the log open would overwrite new rows when it next saves. So while it does,
they go to a waiting file beside the log, which readers count and the next writer moves in.
An open spreadsheet is noticed by the system's refusal to write, or by its own lock file. Two of our
programs take turns by a separate lock file, since spreadsheets lock the log itself.

New rows take the log's own delimiter and encoding, and no byte that is there ever changes. A letter
that its code page lacks is written as its number, `&#1054;`, and read back as the letter.
"""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from kit.files import (
    cannot_write,
    flush,
    flush_folder,
    replace_keeping_mode,
    sweep,
    write_file,
)
from kit.logs.log_grid import MOST_BYTES, MOST_ROWS, LogGrid, new_grid, text_grid
from kit.logs.notation import Notation
from kit.logs.rows import Row, rows_of
from kit.logs.workbook import workbook_logs
from kit.text.catalogue import t
from simulator.errors import MatchboxError
from simulator.machine.machine import Machine
from simulator.reading.table import TableFile
from simulator.reading.text import read_bytes
from simulator.reading.workbook import WORKBOOK_ENDINGS, is_workbook

_LOCK_SECONDS = 20
STALE_HOURS = 12  # after which a spreadsheet's lock file is taken to be left from a crash


class OnDisk(NamedTuple):
    log: bytes
    waiting: bytes


class Store:
    def __init__(self, path: Path, machine: Machine) -> None:
        self.path = path
        self._notation = Notation(machine)
        self._real = real = Path(os.path.realpath(path))
        self.waiting_path = real.parent / f"{real.name}.waiting.txt"
        self.rescued_path = real.parent / f"{real.name}.rescued.txt"
        self.grid = new_grid("\t" if path.suffix.lower() == ".tsv" else ",")
        self._empty = self.grid
        self.waiting: list[Row] = []
        self._swept = False
        self._seen: OnDisk | None = None

    def load(self) -> bool:
        """Reads the files if they have changed, and says whether they had."""
        saved = self.saved()
        if saved == self._seen:
            return False
        grids = self.grids_in(self.table(saved.log), saved.log)
        if grids[1:]:
            cause = f"More than one sheet holds a log: {', '.join(grid.sheet for grid in grids)}."
            raise MatchboxError(cause, "Save each sheet as a file of its own.", file=self.path)
        self.take(grids[0], saved)
        return True

    def saved(self) -> OnDisk:
        # In this order, rows that a writer moves meanwhile are seen twice and never missed.
        waiting = _bytes_if_any(self.waiting_path)
        return OnDisk(_bytes_if_any(self.path), waiting)

    def table(self, data: bytes, path: Path | None = None) -> TableFile:
        return TableFile(_without_padding(data), path or self.path, self._notation.known_words())

    def grids_in(self, table: TableFile, data: bytes) -> list[LogGrid]:
        if table.is_workbook:
            return workbook_logs(table, self._notation)
        return [text_grid(table, _without_padding(data), self._notation) if data else self._empty]

    def take(self, grid: LogGrid, saved: OnDisk) -> None:
        """Makes this grid the log's, with any waiting rows that it lacks."""
        rows = []
        if saved.waiting:
            table = self.table(saved.waiting, self.waiting_path)
            rows = list(rows_of(self.grids_in(table, saved.waiting)[0]))
        moved = {_identity(row) for row in rows_of(grid)} if rows else set()
        self.grid, self._seen = grid, saved
        self.waiting = [row for row in rows if _identity(row) not in moved]

    def rows(self) -> list[Row]:
        after = enumerate(self.waiting, len(self.grid.rows) + 1)
        return [*rows_of(self.grid), *(row._replace(line=line) for line, row in after)]

    def __len__(self) -> int:
        return len(self.grid.rows) + len(self.waiting)

    def check_form(self) -> None:
        """Refuses a place to which no row can be added."""
        if self.path.exists() and not self.path.is_file():
            raise MatchboxError("This is not a file.", "Give a name like log.csv.", file=self.path)
        if self.path.suffix.lower() in WORKBOOK_ENDINGS or is_workbook(
            _bytes_if_any(self.path) if self._seen is None else self._seen.log
        ):
            raise MatchboxError(
                "Games can be added to a CSV file, but not to a workbook.",
                "Save the log as CSV, and give that name.",
                file=self.path,
            )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other writers out. Load, then change, inside this."""
        from filelock import FileLock, Timeout

        self.check_form()
        lock = FileLock(self._real.with_name(f".{self._real.name}.lock"), _LOCK_SECONDS)
        try:
            self._real.parent.mkdir(parents=True, exist_ok=True)
            with lock:
                if not self._swept:
                    sweep(self._real.parent)
                    self._swept = True
                yield
        except Timeout:
            cause = "Another program has been writing to this log for too long."
            raise MatchboxError(cause, "Close it, and try again.", file=self.path) from None
        except OSError as error:
            raise cannot_write(self.path, error) from None

    def append(self, rows: Sequence[Row]) -> None:
        """Adds rows, after any that are waiting."""
        rows = [*self.waiting, *rows]
        grid = self.grid.with_rows(row.cells() for row in rows)
        if len(grid.rows) - grid.header - 1 > MOST_ROWS:
            raise self._full()
        if not self.held_open():
            with suppress(PermissionError):  # as Windows answers while Excel has the file
                self._write(grid)
                if self.lock_file():  # in case that spreadsheet is still open after all
                    self.rescue(as_log(rows).decode("utf-8-sig"))
                self.waiting = []
                with suppress(OSError):  # the rows are saved, and readers skip their old copies
                    self._wait([])
                return
        self._wait(rows)

    def remove(self, lines: Sequence[int]) -> None:
        """Takes out the rows with these numbers."""
        first = len(self.grid.rows) + 1
        waiting = [row for line, row in enumerate(self.waiting, first) if line not in lines]
        if min(lines) < first:
            if self.held_open():
                cause = "A spreadsheet has this log open."
                remedy = f"Close it there, and try again. If none has, delete {self.lock_file()}."
                raise MatchboxError(cause, remedy, file=self.path)
            self._write(self.grid.without_rows(lines))
        self._wait(waiting)

    def rescue(self, text: str) -> None:
        """Keeps text that is leaving the log without anyone having asked."""
        _append(self.rescued_path, text.encode("utf-8"))

    def _full(self) -> MatchboxError:
        cause = f"This log is at the limit of {MOST_ROWS:,} rows or {MOST_BYTES // 10**6} MB."
        return MatchboxError(cause, "Start another.", file=self.path)

    def lock_file(self) -> Path | None:
        """The file by which LibreOffice or Excel says that it has the log open."""
        names = (f".~lock.{self._real.name}#", f"~${self._real.name}")
        marks = (self._real.with_name(name) for name in names if self._real.exists())
        return next((mark for mark in marks if mark.exists()), None)

    def with_lock_advice(self, text: str) -> str:
        return f"{text} {t('note.lock', lock=mark)}" if (mark := self.lock_file()) else text

    def held_open(self) -> bool:
        with suppress(OSError):
            if mark := self.lock_file():
                return time.time() - mark.stat().st_mtime < STALE_HOURS * 3600
        return False

    def _write(self, grid: LogGrid) -> None:
        assert self._seen is not None
        old, new = self._seen.log, grid.to_bytes()
        if len(new) > MOST_BYTES:
            raise self._full()
        if old:
            self._real.open("ab").close()  # a rename would not notice a read-only file
        if self.grid.torn:
            self.rescue(self.grid.torn + "\n")
        if old and new.startswith(old) and new.count(b"\n", len(old)) <= 1:
            _append(self._real, new[len(old) :])
        else:
            replace_keeping_mode(self._real, new)
        self.grid, self._seen = grid, self._seen._replace(log=new)

    def _wait(self, rows: list[Row]) -> None:
        assert self._seen is not None
        data = as_log(rows) if rows else b""
        if rows:
            write_file(self.waiting_path, data)
            flush_folder(self.waiting_path)
        else:
            self.waiting_path.unlink(missing_ok=True)
        self.waiting, self._seen = rows, self._seen._replace(waiting=data)


def as_log(rows: Sequence[Row]) -> bytes:
    return new_grid().with_rows(row.cells() for row in rows).to_bytes()


def _identity(row: Row) -> Row:
    return row._replace(line=0)


def _without_padding(data: bytes) -> bytes:
    """A power cut can leave zeros at the end. Where there are others too, they are no padding."""
    shorter = data.rstrip(b"\0\x1a")
    return data if b"\0" in shorter else shorter


def _bytes_if_any(path: Path) -> bytes:
    try:
        return read_bytes(path, MOST_BYTES)
    except MatchboxError:
        if os.path.lexists(path):
            raise
        return b""


def _append(path: Path, data: bytes) -> None:
    with path.open("ab", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        try:
            while data:
                data = data[file.write(data) :]
            flush(file)
        except OSError:
            file.truncate(size)
            raise
