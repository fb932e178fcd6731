"""A simulated log: writing one, and knowing one that may be replaced."""

from pathlib import Path
from typing import TYPE_CHECKING

from kit.logs.columns import COLUMNS, USUAL_COLUMNS, columns_for
from kit.logs.log_grid import MOST_BYTES, MOST_ROWS
from kit.logs.rows import Row, game_row, set_row
from kit.logs.store import Store, as_log
from simulator.errors import MatchboxError
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine

if TYPE_CHECKING:
    from simulator.forecast.simulated_kit import SimulatedKit


def log_bytes(played: "SimulatedKit", games: int) -> bytes:
    """A simulated log. A `set` row gives beads that it did not get from its own games."""
    machine, source, rows = played.machine, "simulated", list[Row]()
    own = Kit(machine)
    for number in range(1, games + 2):
        if own.contents != played.kit.contents:
            boxes = [box for box in machine.boxes if own.inside(box) != played.kit.inside(box)]
            rows.append(set_row(played.kit, boxes))
        if number <= games:
            rows.append(game_row(game := played.play())._replace(game=str(number)))
            own = game.kit
    data = as_log([row._replace(kit=machine.code, source=source) for row in rows])
    if len(rows) > MOST_ROWS or len(data) > MOST_BYTES:
        cause = f"A log holds at most {MOST_ROWS:,} rows and {MOST_BYTES // 10**6} MB."
        raise MatchboxError(cause, "Ask for fewer games.")
    return data


def check_is_simulated(path: Path, machine: Machine) -> None:
    """Raises unless the file is a simulated log of this kit, to which nobody has added a thing."""
    store = Store(path, machine)
    store.load()
    grid = store.grid
    titles = columns_for(machine.recipe.either)
    if grid.rows[0] != list(titles) or not grid.raw or grid.torn or store.waiting:
        raise MatchboxError("It is not a simulated log of this kit.")
    for line, cells in enumerate(grid.rows[1:], 2):
        ours = ["", "", machine.code, "simulated"]
        if (
            any(cells)
            and [*cells[COLUMNS.index("player") : len(USUAL_COLUMNS)], *cells[len(titles) :]]
            != ours
        ):
            raise MatchboxError(f"It is not a simulated log of this kit: see row {line}.")
