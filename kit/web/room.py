"""All the tables that one server runs. Their files are named by number, never by a user's text."""

import re
import threading
from contextlib import suppress
from pathlib import Path

from kit.files import cannot_write
from kit.logs.session import tidy_name
from kit.text.catalogue import t
from kit.web.memo import Memo
from kit.web.table import Table
from simulator.errors import MatchboxError
from simulator.machine.machine import Machine

MOST_TABLES = 100
_FILE = re.compile(r"(table|virtual)-([1-9][0-9]{0,5})\.(csv|json)")


class Room:
    def __init__(self, machine: Machine, out: Path, seed: int) -> None:
        self.machine, self.seed = machine, seed
        self.folder = out / f"tables-{machine.code}"  # so a changed definition starts new logs
        self.tables: dict[int, Table] = {}  # replaced whole, so that readers need no lock
        self.faults: list[str] = []  # about logs that could not be opened
        self._lock = threading.Lock()
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise cannot_write(self.folder, error) from None
        for number, virtual in self._on_disk():
            try:
                if number in self.tables:
                    cause = f"Another table already has the number {number}."
                    raise MatchboxError(cause, "Rename it.", file=self._log(number, virtual))
                self._open(number, virtual)
            except MatchboxError as error:
                self.faults.append(str(error))

    @property
    def open_tables(self) -> list[Table]:
        return [table for table in self.tables.values() if not table.memo.closed]

    @property
    def real_tables_with_games(self) -> list[Table]:
        return [table for table in self.open_tables if table.standing.results and not table.virtual]

    def _on_disk(self) -> list[tuple[int, bool]]:
        found = (_FILE.fullmatch(path.name.lower()) for path in self.folder.glob("*"))
        return sorted({(int(name[2]), name[1] == "virtual") for name in found if name})

    def _log(self, number: int, virtual: bool) -> Path:
        return self.folder / f"{'virtual' if virtual else 'table'}-{number}.csv"

    def _open(self, number: int, virtual: bool) -> Table:
        table = Table(self.machine, self._log(number, virtual), number, virtual, self.seed)
        self.tables = {**self.tables, number: table}
        return table

    def add(self, typed: str, virtual: bool) -> Table:
        with self._lock:
            name = tidy_name(typed)
            if any(table.name.casefold() == name.casefold() for table in self.open_tables):
                cause = f"There is already a table called '{name}'."
                raise MatchboxError(cause, "Open it from the list, or choose another name.")
            if len(self.tables) >= MOST_TABLES:
                cause = f"This folder is at the limit of {MOST_TABLES} tables."
                raise MatchboxError(cause, "Start the server with another --out folder.")
            number = 1 + max([0, *self.tables, *(number for number, _ in self._on_disk())])
            memo = Memo(name=name or t("table.name", number=number))
            memo.write(self._log(number, virtual).with_suffix(".json"))
            return self._open(number, virtual)

    def close(self) -> None:
        """Keeps unfinished games for the next start."""
        for table in self.tables.values():
            with table.held(), suppress(MatchboxError):
                table.keep()
                table.session.tidy()
