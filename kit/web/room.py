"""All the tables that one server runs. Their files are named by number, never by a user's text."""

import re
import threading
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from kit.files import cannot_write, write_file
from kit.logs.guard import check_is_log
from kit.logs.replaying import replay_store
from kit.logs.session import tidy_name
from kit.logs.store import Store, as_log
from kit.text.catalogue import t
from kit.web.memo import Memo
from kit.web.sharing import class_kit, classmates
from kit.web.table import Table
from simulator.errors import MatchboxError
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine
from simulator.machine.sharing import CheckList

MOST_TABLES = 100
_FILE = re.compile(r"(table|virtual)-([1-9][0-9]{0,5})\.(csv|json)")


class Room:
    def __init__(self, machine: Machine, out: Path, seed: int) -> None:
        self.machine, self.seed = machine, seed
        # Named by the code, so that a changed definition starts new logs.
        folders = [out / f"tables-{code}" for code in (machine.code, *machine.earlier_codes)]
        self.folder = next(filter(Path.is_dir, folders), folders[0])
        self.tables: dict[int, Table] = {}  # replaced whole, so that readers need no lock
        self.faults: list[str] = []  # about logs that could not be opened, or were renamed
        self._lock = threading.Lock()
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise cannot_write(self.folder, error) from None
        found = self._on_disk()
        # A log with a memo was made here, and keeps its number. One without was copied in.
        for number, virtual in sorted(found, key=lambda key: not self._memo(*key).exists()):
            try:
                self._open(*self._adopted(number, virtual))
            except MatchboxError as error:
                self.faults.append(str(error))

    @property
    def open_tables(self) -> list[Table]:
        return [table for table in self.tables.values() if not table.memo.closed]

    @property
    def real_tables_with_games(self) -> list[Table]:
        return [table for table in self.open_tables if table.standing.results and not table.virtual]

    @cached_property
    def _check_list(self) -> CheckList:
        return CheckList(self.machine)

    def class_kit(self, table: Table) -> Kit:
        return class_kit(classmates(table, self.tables.values()), self._check_list)

    def lesson_for(self, virtual: bool) -> int:
        """That of the open tables of its kind. Once they are all put away, a new one begins."""
        alike = [table for table in self.tables.values() if table.virtual == virtual]
        going = [table.memo.lesson for table in alike if not table.memo.closed]
        return max(going or [1 + table.memo.lesson for table in alike] or [0])

    def _on_disk(self) -> list[tuple[int, bool]]:
        found = (_FILE.fullmatch(path.name.lower()) for path in self.folder.glob("*"))
        return sorted({(int(name[2]), name[1] == "virtual") for name in found if name})

    def _log(self, number: int, virtual: bool) -> Path:
        return self.folder / f"{'virtual' if virtual else 'table'}-{number}.csv"

    def _memo(self, number: int, virtual: bool) -> Path:
        return self._log(number, virtual).with_suffix(".json")

    def _free_number(self) -> int:
        if len(self.tables) >= MOST_TABLES:
            cause = f"This folder is at the limit of {MOST_TABLES} tables."
            raise MatchboxError(cause, "Start the server with another --out folder.")
        return 1 + max([0, *self.tables, *(number for number, _ in self._on_disk())])

    def _adopted(self, number: int, virtual: bool) -> tuple[int, bool]:
        """A log that was copied in gets a free number, and the name that suits its games."""
        log, store = self._log(number, virtual), Store(self._log(number, virtual), self.machine)
        if self._memo(number, virtual).exists() and number not in self.tables:
            return number, virtual
        store.load()
        sources = {row.source.lower() for row in store.rows() if not row.is_blank}
        kind = sources == {"virtual"} if sources else virtual
        if number in self.tables or (kind != virtual and (number, kind) in self._on_disk()):
            new = self._free_number()
        elif kind == virtual:
            return number, virtual
        else:
            new = number
        try:
            for old in filter(Path.exists, (log, self._memo(number, virtual))):
                old.rename(self._log(new, kind).with_suffix(old.suffix))
        except OSError as error:
            raise cannot_write(log, error) from None
        self.faults.append(t("home.renamed", old=log.name, new=self._log(new, kind).name))
        return new, kind

    def _open(self, number: int, virtual: bool) -> Table:
        table = Table(self, self._log(number, virtual), number, virtual)
        self.tables = dict(sorted({**self.tables, number: table}.items()))
        return table

    def free_name(self, typed: str, owner: Table | None = None) -> str:
        name = tidy_name(typed)
        if name.casefold() in (
            each.name.casefold() for each in self.open_tables if each is not owner
        ):
            cause = f"There is already a table called '{name}'."
            raise MatchboxError(cause, "Open it from the list, or choose another name.")
        return name

    def add(self, typed: str, virtual: bool, log: bytes = b"") -> Table:
        with self._lock:
            name, number = self.free_name(typed), self._free_number()
            memo = Memo(
                name=name or t("table.name", number=number), lesson=self.lesson_for(virtual)
            )
            if log:
                write_file(self._log(number, virtual), log)
            memo.write(self._memo(number, virtual))
            return self._open(number, virtual)

    def load(self, name: str, data: bytes, lost: Table | None) -> Table:
        """Carries on from any log that `compare` reads, at a new table or a `lost` one."""
        with TemporaryDirectory() as folder:
            (path := Path(folder, "log.csv")).write_bytes(data)
            try:
                (store := Store(path, self.machine)).load()
                replay = replay_store(self.machine, store)
                check_is_log(store, replay.rows, replay.notation)
            except MatchboxError as error:
                raise MatchboxError(error.cause, error.remedy, file=name, line=error.line) from None
        virtual = replay.source == "virtual"
        if not replay.games or replay.other_kits or replay.sources not in ({""}, {"virtual"}):
            cause = (
                "A table can carry on only from this kit's real games, or from its virtual ones."
            )
            raise MatchboxError(cause, "Choose another log.", file=name)
        if lost is None:
            stem = tidy_name(Path(name).stem)
            taken = any(table.name.casefold() == stem.casefold() for table in self.open_tables)
            return self.add("" if taken else stem, virtual, as_log(replay.rows))
        with lost.held():
            if not lost.lost_its_log or lost.virtual != virtual:
                raise MatchboxError("This log does not belong here.", "Load it on the first page.")
            write_file(lost.session.path, as_log(replay.rows))
            lost.notices = []
        return lost

    def remove(self, table: Table) -> None:
        """Only one that has no games."""
        with self._lock, table.held():
            if not table.is_unused:
                raise MatchboxError("This table has games.", "Put it away instead.")
            self.tables = {
                number: each for number, each in self.tables.items() if each is not table
            }
            for path in (table.session.path, self._memo(table.number, table.virtual)):
                path.unlink(missing_ok=True)

    def close(self) -> None:
        """Keeps unfinished games for the next start."""
        for table in self.tables.values():
            with table.held(), suppress(MatchboxError):
                table.keep()
                table.session.tidy()
