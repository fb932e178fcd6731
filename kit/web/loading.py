"""Turns a file that somebody has chosen into logs from which tables can carry on."""

from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from kit.files import csv_bytes
from kit.logs.guard import check_is_log
from kit.logs.log_grid import LogGrid
from kit.logs.parts import Part, log_parts
from kit.logs.replaying import replay_parts
from kit.logs.store import Store
from simulator.errors import MatchboxError
from simulator.machine.machine import Machine
from simulator.reading.cells import as_text


class LoadedLog(NamedTuple):
    team: str  # empty if the file holds just one kit's games
    virtual: bool
    data: bytes


def _without(grid: LogGrid, lines: Collection[int]) -> bytes:
    """A text file keeps all its other bytes, and a workbook's sheet all its other cells."""
    if grid.raw:
        return grid.without_rows(lines).to_bytes()
    rows = (cells for line, cells in enumerate(grid.rows, 1) if line not in lines)
    return csv_bytes([as_text(c) if c.startswith((*"=+-@",)) else c for c in row] for row in rows)


def _loaded(machine: Machine, store: Store, part: Part, parts: list[Part]) -> LoadedLog:
    replay = replay_parts(machine, [part], [""])
    check_is_log(store, replay.rows, replay.notation)
    if not replay.games or replay.other_kits or replay.sources not in ({""}, {"virtual"}):
        cause = "A table can carry on only from this kit's real games, or from its virtual ones."
        raise MatchboxError(cause, "Choose another log.")
    others = {row.line for other in parts if other is not part for row in other.rows}
    return LoadedLog(part.team, replay.source == "virtual", _without(store.grid, others))


def logs_in(machine: Machine, name: str, data: bytes) -> list[LoadedLog]:
    """One for each team that has boxes of its own."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, "log.csv")).write_bytes(data)
        try:
            (store := Store(path, machine)).load()
            parts = log_parts(machine, store, by_team=True)
            return [_loaded(machine, store, part, parts) for part in parts]
        except MatchboxError as error:
            raise MatchboxError(error.cause, error.remedy, file=name, line=error.line) from None
