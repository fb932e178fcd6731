"""A log on disk. A change is whole and flushed before it returns, or it is not made at all.

A spreadsheet that has the log open would overwrite new rows when it next saves. So while it does,
they go to a waiting file beside the log, which readers count and the next writer moves in.
"""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from kit.files import cannot_write, stage, write_file
from kit.logs.rows import Row, rows_of
from kit.logs.table import MOST_BYTES, MOST_ROWS, Table, parse_table
from kit.logs.workbook import is_workbook
from simulator.errors import MatchboxError
from simulator.reading.text import read_bytes

_LOCK_SECONDS = 20
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._real = real = Path(os.path.realpath(path))
        self.waiting_path = real.parent / f"{real.name}.waiting.txt"
        self.rescued_path = real.parent / f"{real.name}.rescued.txt"
        self.table = Table(delimiter="\t" if path.suffix.lower() == ".tsv" else ",")
        self._empty = self.table
        self.waiting: list[Row] = []
        self._seen: tuple[bytes, bytes] | None = None

    def load(self) -> bool:
        """Reads the files if they have changed, and says whether they had."""
        # In this order, rows that a writer moves meanwhile are seen twice and never missed.
        waiting = _bytes_if_any(self.waiting_path)
        data = _bytes_if_any(self.path)
        if (data, waiting) == self._seen:
            return False
        table = parse_table(data, self.path) if data else self._empty
        rows = list(rows_of(parse_table(waiting, self.waiting_path)))
        moved = {_identity(row) for row in rows_of(table)} if rows else set()
        self.table, self._seen = table, (data, waiting)
        self.waiting = [row for row in rows if _identity(row) not in moved]
        return True

    def rows(self) -> list[Row]:
        after = enumerate(self.waiting, len(self.table.rows) + 1)
        return [*rows_of(self.table), *(row._replace(line=line) for line, row in after)]

    def __len__(self) -> int:
        return len(self.table.rows) + len(self.waiting)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other writers out. Load, then change, inside this."""
        from filelock import FileLock, Timeout

        if self.path.suffix.lower() in _WORKBOOKS or is_workbook((self._seen or [b""])[0]):
            raise MatchboxError(
                "Games can be added to a CSV file, but not to a workbook.",
                "Save the log as CSV, and give that name.",
                file=self.path,
            )
        if self.path.exists() and not self.path.is_file():
            raise MatchboxError("This is not a file.", "Give a name like log.csv.", file=self.path)
        lock = FileLock(self._real.with_name(f".{self._real.name}.lock"), _LOCK_SECONDS)
        try:
            self._real.parent.mkdir(parents=True, exist_ok=True)
            with lock:
                yield
        except Timeout:
            cause = "Another program has been writing to this log for too long."
            raise MatchboxError(cause, "Close it, and try again.", file=self.path) from None
        except OSError as error:
            raise cannot_write(self.path, error) from None

    def append(self, rows: Sequence[Row]) -> None:
        """Adds rows, after any that are waiting."""
        rows = [*self.waiting, *rows]
        table = self.table.with_rows(row.cells() for row in rows)
        if len(table.rows) - table.header - 1 > MOST_ROWS:
            raise self._full()
        if not self._held_open():
            with suppress(PermissionError):  # as Windows answers while Excel has the file
                self._write(table)
                self.waiting = []
                with suppress(OSError):  # the rows are saved, and readers skip their old copies
                    self._wait([])
                return
        self._wait(rows)

    def remove(self, lines: Sequence[int]) -> None:
        """Takes out the rows with these numbers."""
        first = len(self.table.rows) + 1
        waiting = [row for line, row in enumerate(self.waiting, first) if line not in lines]
        if min(lines) < first:
            if self._held_open():
                cause = "A spreadsheet has this log open."
                raise MatchboxError(cause, "Close it there, and try again.", file=self.path)
            kept = [cells for line, cells in enumerate(self.table.rows, 1) if line not in lines]
            self._write(replace(self.table, rows=kept, torn=""))
        self._wait(waiting)

    def rescue(self, text: str) -> None:
        """Keeps text that is leaving the log without anyone having asked."""
        _append(self.rescued_path, text.encode("utf-8"))

    def _full(self) -> MatchboxError:
        cause = f"This log is at the limit of {MOST_ROWS:,} rows or {MOST_BYTES // 10**6} MB."
        return MatchboxError(cause, "Start another.", file=self.path)

    def _held_open(self) -> bool:
        marks = (f".~lock.{self._real.name}#", f"~${self._real.name}")  # LibreOffice's, Excel's
        return self._real.exists() and any(self._real.with_name(mark).exists() for mark in marks)

    def _write(self, table: Table) -> None:
        assert self._seen is not None
        old, new = self._seen[0], table.to_bytes()
        if len(new) > MOST_BYTES:
            raise self._full()
        if old:
            self._real.open("ab").close()  # a rename would not notice a read-only file
        if self.table.torn:
            self.rescue(self.table.torn + "\n")
        if old and new.startswith(old) and new.count(b"\n", len(old)) <= 1:
            _append(self._real, new[len(old) :])
        else:
            _replace(self._real, new)
        self.table, self._seen = table, (new, self._seen[1])

    def _wait(self, rows: list[Row]) -> None:
        assert self._seen is not None
        data = Table().with_rows(row.cells() for row in rows).to_bytes() if rows else b""
        if rows:
            write_file(self.waiting_path, data)
            _flush_folder(self.waiting_path)
        else:
            self.waiting_path.unlink(missing_ok=True)
        self.waiting, self._seen = rows, (self._seen[0], data)


def _identity(row: Row) -> Row:
    return row._replace(line=0)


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
            os.fsync(file.fileno())
        except OSError:
            file.truncate(size)
            raise


def _replace(path: Path, data: bytes) -> None:
    staged = stage(path, data)
    try:
        with suppress(OSError):
            shutil.copymode(path, staged)
        staged.replace(path)
    finally:
        staged.unlink(missing_ok=True)
    _flush_folder(path)


def _flush_folder(path: Path) -> None:
    """Makes a rename survive a power cut, on the systems that can."""
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
