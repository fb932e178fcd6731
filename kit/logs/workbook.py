"""Picks the logs among a workbook's sheets."""

from contextlib import suppress
from dataclasses import replace

from kit.logs.columns import log_fit
from kit.logs.log_grid import LogGrid, NoLog, as_log_grid
from kit.logs.notation import Notation
from simulator.reading.table import Grid, TableFile


def workbook_logs(table: TableFile, notation: Notation) -> list[LogGrid]:
    """Of the sheets with a log's titles, those that are not hidden, empty or a summary."""
    logs = []
    for grid in table.grids(log_fit):
        with suppress(NoLog):
            logs.append(as_log_grid(grid, table.path, notation))
    if not logs:
        raise NoLog(table.path)
    ranks = {log.sheet: _rank(log, notation) for log in logs}
    top = max(ranks.values())
    best = [log for log in logs if ranks[log.sheet] == top][: None if top[0] > 0 else 1]
    # A group that played only a few games is less sure, but is no summary beside these.
    if best[1:]:
        best = [log for log in logs if ranks[log.sheet] >= min(top, (2, True))]
    used = {log.sheet for log in best}
    others = tuple(name for name in best[0].other_sheets if name not in used)
    return [replace(log, other_sheets=others) for log in best]


def _rank(grid: Grid, notation: Notation) -> tuple[int, bool]:
    sureness = _holds_games(grid, notation)
    if grid.hidden:  # drop-down values, unless it surely holds games
        return 2 if sureness == 3 else -1, False
    return sureness, True


def _holds_games(grid: Grid, notation: Notation) -> int:
    """How sure that is: 3 if it does, less if it may be a summary or a list, 0 if it is empty."""
    winners, numbers, beads, moves = (
        [text for line, _ in grid.body() if (text := grid.text(line, name))]
        for name in ("winner", "game", "beads", "moves")
    )
    sides = [word.lower() for word in winners if notation.names_a_side(word)]
    played = bool(sides) and any(notation.makes_a_game("beads", text) for text in beads[:50])
    played |= any(notation.makes_a_game("moves", text) for text in moves[:50])
    counted = sides and numbers[:2] == ["1", "2"][: len(numbers) or 2]
    if played or len(sides) > len(set(sides)):
        return 3
    return 2 if counted else int(bool(winners or moves))
