"""Tables that learn as one machine. Its beads follow from their logs, and are kept nowhere else."""

from collections.abc import Iterable

from kit.logs.class_log import in_order_of_time
from kit.web.table import Table
from simulator.history.shared import calls_of, hear_round
from simulator.machine.kit import Kit
from simulator.machine.sharing import CheckList


def classmates(table: Table, tables: Iterable[Table]) -> list[Table]:
    """With itself, and any that have been put away."""
    return [each for each in tables if each.lesson == table.lesson]


def class_kit(tables: list[Table], check_list: CheckList) -> Kit:
    """Each game's lost beads are called as it ends, and the check list settles them."""
    kit = Kit(check_list.machine)
    hear_round(kit, check_list, calls_of(in_order_of_time(table.teaching for table in tables)))
    return kit
