"""All the tables and classes that one server keeps."""

import threading
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from kit.files import cannot_write, write_file
from kit.logs.session import Session, tidy_name
from kit.logs.store import Store
from kit.text.catalogue import t
from kit.web.edits import Edit
from kit.web.folder import Folder
from kit.web.kept_table import KeptTable
from kit.web.loading import logs_in
from kit.web.memo import ClassMemo, Memo, PageMemo
from kit.web.sharing import SharedClass
from simulator.errors import MatchboxError
from simulator.machine.machine import Machine
from simulator.machine.sharing import CheckList

MOST_TABLES = 100
ClassKey = tuple[int, bool]  # its lesson, and whether its tables are virtual


class Room:
    def __init__(self, machine: Machine, out: Path, seed: int) -> None:
        self.machine, self.seed, self.files = machine, seed, Folder(machine, out)
        self.folder = self.files.path
        self.tables: dict[int, KeptTable] = {}  # replaced whole, so that readers need no lock
        self.faults: list[str] = []  # about logs that could not be opened, or were renamed
        self.lock = threading.RLock()  # for adding and naming. Take it before a table's
        self._classes: dict[ClassKey, SharedClass] = {}
        # A log with a memo was made here, and keeps its number. One without was copied in.
        for key in sorted(self.files.tables(), key=lambda key: not self.files.memo(*key).exists()):
            try:
                self._open(*self._adopted(*key))
            except MatchboxError as error:
                self.faults.append(str(error))

    @property
    def open_tables(self) -> list[KeptTable]:
        return [table for table in self.tables.values() if not table.memo.closed]

    @property
    def real_tables_with_games(self) -> list[KeptTable]:
        """Where they share, only the latest class's."""
        shared = self.machine.recipe.shared
        tables = self.tables_of(self.latest_class(False)) if shared else self.open_tables
        return [table for table in tables if table.standing.results and not table.virtual]

    @cached_property
    def _check_list(self) -> CheckList:
        return CheckList(self.machine)

    def class_keys(self) -> set[ClassKey]:
        return {*self.files.classes(), *((t.memo.lesson, t.virtual) for t in self.tables.values())}

    def latest_class(self, virtual: bool) -> ClassKey:
        return max((key for key in self.class_keys() if key[1] == virtual), default=(0, virtual))

    def shown_class(self) -> ClassKey:
        """The latest real one, unless only virtual tables are playing."""
        real, virtual = self.latest_class(False), self.latest_class(True)
        playing = {(table.memo.lesson, table.virtual) for table in self.open_tables}
        is_idle = real not in playing and not self.shared_class(real).memo.calls
        return virtual if is_idle and virtual in playing else real

    def shared_class(self, key: ClassKey) -> SharedClass:
        if key not in self._classes:
            self._classes[key] = SharedClass(self._check_list, self.files.class_memo(*key))
        return self._classes[key]

    def tables_of(self, key: ClassKey) -> list[KeptTable]:
        return [each for each in self.tables.values() if (each.memo.lesson, each.virtual) == key]

    def add_class(self, memo: ClassMemo) -> None:
        """Puts away the tables of the one before."""
        with self.lock:
            lessons = [lesson for lesson, virtual in self.class_keys() if not virtual]
            self.shared_class((1 + max(lessons, default=-1), False)).keep(memo)
            for table in self.open_tables:
                with table.held():
                    table.commit(PageMemo(**{**vars(table.memo), "closed": True}), None)

    def _lesson_for(self, virtual: bool) -> int:
        """The latest class's. One that was only its tables ends when they are all put away."""
        lesson, _ = key = self.latest_class(virtual)
        tables = self.tables_of(key)
        is_over = tables and all(table.memo.closed for table in tables)
        return lesson + 1 if is_over and not self.shared_class(key).memo.calls else lesson

    def _hear_class(self, table: KeptTable) -> None:
        """Only between games, so that none is disturbed."""
        if self.machine.recipe.shared and table.is_between_games and not table.memo.closed:
            key = table.memo.lesson, table.virtual
            self.shared_class(key).tell(table, self.tables_of(key))

    def _free_number(self, wanted: int = 1) -> int:
        if len(self.tables) + wanted > MOST_TABLES:
            cause = f"This folder is at the limit of {MOST_TABLES} tables."
            raise MatchboxError(cause, "Start the server with another --out folder.")
        return 1 + max([0, *self.tables, *(number for number, _ in self.files.tables())])

    def _adopted(self, number: int, virtual: bool) -> tuple[int, bool]:
        """A log that was copied in gets a free number, and the name that suits its games."""
        files = self.files
        log, store = files.log(number, virtual), Store(files.log(number, virtual), self.machine)
        if files.memo(number, virtual).exists() and number not in self.tables:
            return number, virtual
        store.load()
        sources = {row.source.lower() for row in store.rows() if not row.is_blank}
        kind = sources == {"virtual"} if sources else virtual
        if number in self.tables or (kind != virtual and (number, kind) in files.tables()):
            new = self._free_number()
        elif kind == virtual:
            return number, virtual
        else:
            new = number
        try:
            for old in filter(Path.exists, (log, files.memo(number, virtual))):
                old.rename(files.log(new, kind).with_suffix(old.suffix))
            if store.waiting_path.exists():
                store.waiting_path.rename(Store(files.log(new, kind), self.machine).waiting_path)
        except OSError as error:
            raise cannot_write(log, error) from None
        self.faults.append(t("home.renamed", old=log.name, new=files.log(new, kind).name))
        return new, kind

    def _open(self, number: int, virtual: bool) -> KeptTable:
        session = Session(
            self.machine, self.files.log(number, virtual), "virtual" if virtual else ""
        )
        memo = Memo.read(self.files.memo(number, virtual)) or self._new_memo("", number, virtual)
        table = KeptTable(session, memo, number, self.seed, self._hear_class)
        self.tables = dict(sorted({**self.tables, number: table}.items()))
        return table

    def _is_taken(self, name: str, number: int) -> bool:
        others = (table for table in self.open_tables if table.number != number)
        return any(table.name.casefold() == name.casefold() for table in others)

    def _distinct(self, name: str, number: int) -> str:
        return f"{name} ({number})" if self._is_taken(name, number) else name

    def _new_memo(self, name: str, number: int, virtual: bool) -> Memo:
        name = self._distinct(name or t("table.name", number=number), number)
        return Memo(name=name, lesson=self._lesson_for(virtual))

    def _create(self, name: str, number: int, virtual: bool, log: bytes = b"") -> KeptTable:
        if log:
            write_file(self.files.log(number, virtual), log)
        self._new_memo(name, number, virtual).write(self.files.memo(number, virtual))
        return self._open(number, virtual)

    def add(self, typed: str, virtual: bool) -> KeptTable:
        with self.lock:
            if self._is_taken(name := tidy_name(typed), 0):
                raise MatchboxError(t("table.taken", name=name))
            return self._create(name, self._free_number(), virtual)

    def load(self, name: str, data: bytes, lost: KeptTable | None) -> list[KeptTable]:
        """Carries on from any log that `compare` reads, at new tables or at a `lost` one."""
        logs = logs_in(self.machine, name, data)
        if lost is None:
            with self.lock:
                return [
                    self._create(tidy_name(team or Path(name).stem), number, virtual, log)
                    for number, (team, virtual, log) in enumerate(
                        logs, self._free_number(len(logs))
                    )
                ]
        with lost.held():
            if not lost.lost_its_log or [log.virtual for log in logs] != [lost.virtual]:
                raise MatchboxError("This log does not belong here.", "Load it on the first page.")
            write_file(lost.session.path, logs[0].data)
            lost.notices = []
        return [lost]

    def commit(self, table: KeptTable, page: PageMemo, edit: Edit | None) -> None:
        """The table must be held. One that is brought back may find its name taken."""
        page.name = tidy_name(page.name) or table.name
        if page.name != table.name and self._is_taken(page.name, table.number):
            raise MatchboxError(t("table.taken", name=page.name))
        returns = table.memo.closed and not page.closed
        page.name = self._distinct(page.name, table.number) if returns else page.name
        table.commit(page, edit)

    def remove(self, table: KeptTable, switch: bool = False) -> None:
        """Only one that has no games. With `switch`, one of the other kind takes its place."""
        if not table.is_unused:
            raise MatchboxError("This table has games.", "Put it away instead.")
        if switch:
            self._create(table.name, table.number, not table.virtual)
        else:
            self.tables = {n: each for n, each in self.tables.items() if each is not table}
        for path in (table.session.path, table.memo_path):
            path.unlink(missing_ok=True)

    def close(self) -> None:
        for table in self.tables.values():
            with table.held(), suppress(MatchboxError):
                table.session.tidy()
