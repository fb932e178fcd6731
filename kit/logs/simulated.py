"""Writes a simulated log."""

from typing import TYPE_CHECKING

from kit.logs.log_grid import MOST_BYTES, MOST_ROWS
from kit.logs.rows import Row, game_row, set_row
from kit.logs.store import as_log
from simulator.errors import MatchboxError
from simulator.machine.kit import Kit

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
