"""Games, machines and forecasts. Only `__all__` is public; see docs/reference/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

from simulator.errors import MatchboxError

if TYPE_CHECKING:
    from simulator.definition.table_file import write_table
    from simulator.forecast.summary import Forecast, simulate
    from simulator.machine.kit import Kit
    from simulator.machine.machine import Machine, load_machine
    from simulator.players.public import environment, match, race, train

__all__ = [
    "Forecast",
    "Kit",
    "Machine",
    "MatchboxError",
    "environment",
    "load_machine",
    "match",
    "race",
    "simulate",
    "train",
    "write_table",
]

_HOMES = {
    "Forecast": "forecast.summary",
    "Kit": "machine.kit",
    "Machine": "machine.machine",
    "environment": "players.public",
    "load_machine": "machine.machine",
    "match": "players.public",
    "race": "players.public",
    "simulate": "forecast.summary",
    "train": "players.public",
    "write_table": "definition.table_file",
}


def __getattr__(name: str) -> object:
    """Imports on first use, so that the command line starts at once."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
