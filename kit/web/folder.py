"""A room's files. They are named by number, never by a user's text."""

import re
from pathlib import Path
from typing import NamedTuple

from kit.files import cannot_write
from kit.web.memo import Memo
from simulator.machine.machine import Machine

_TABLE_FILE = re.compile(r"(table|virtual)-([1-9][0-9]{0,5})\.(csv|json)")
_CLASS_FILE = re.compile(r"(virtual-)?class-([1-9][0-9]{0,5})\.json")


class OtherLog(NamedTuple):
    code: str
    name: str
    path: Path


class Folder:
    """It is named by the kit's code, so that a changed definition starts new logs."""

    def __init__(self, machine: Machine, out: Path) -> None:
        paths = [out / f"tables-{code}" for code in (machine.code, *machine.earlier_codes)]
        self.path = next(filter(Path.is_dir, paths), paths[0])
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise cannot_write(self.path, error) from None

    def log(self, number: int, virtual: bool) -> Path:
        return self.path / f"{'virtual' if virtual else 'table'}-{number}.csv"

    def memo(self, number: int, virtual: bool) -> Path:
        return self.log(number, virtual).with_suffix(".json")

    def class_memo(self, lesson: int, virtual: bool) -> Path:
        return self.path / f"{'virtual-' if virtual else ''}class-{lesson + 1}.json"

    def tables(self) -> list[tuple[int, bool]]:
        """The number of each one that has a file, and whether it is virtual."""
        found = (_TABLE_FILE.fullmatch(path.name.lower()) for path in self.path.glob("*"))
        return sorted({(int(name[2]), name[1] == "virtual") for name in found if name})

    def classes(self) -> list[tuple[int, bool]]:
        """The same for each class's lesson."""
        found = (_CLASS_FILE.fullmatch(path.name) for path in self.path.glob("*"))
        return [(int(name[2]) - 1, bool(name[1])) for name in found if name]

    def other_logs(self) -> dict[str, OtherLog]:
        """Those beside it that have another kit's code, by that code and their file's name."""
        found = {}
        for path in sorted(self.path.parent.glob("tables-*/*.csv")):
            if path.parent != self.path and _TABLE_FILE.fullmatch(path.name):
                code, memo = (
                    path.parent.name.removeprefix("tables-"),
                    Memo.read(path.with_suffix(".json")),
                )
                found[f"{code}/{path.name}"] = OtherLog(
                    code, memo.name if memo else path.name, path
                )
        return found
