"""Decides whether a file is a log that may be added to."""

import re
from collections.abc import Sequence

from kit.logs.columns import USUAL_COLUMNS, named_columns, read_title
from kit.logs.notation import Notation, kit_code_in
from kit.logs.rows import WINNERS, Row
from kit.logs.store import Store
from simulator.errors import MatchboxError
from simulator.reading.table import Grid

_FEW = 3  # rows that may all be slips of the pen
_OUR_WORDS = {*WINNERS[::2], "m", "h", "computer", "matchbox"}


def _is_readable(row: Row, notation: Notation) -> bool:
    by_name = row.winner == row.player != ""
    return by_name or notation.names_a_side(row.winner) or row.event.lower() in ("set", "reset")


def _why_no_log(grid: Grid, rows: Sequence[Row], notation: Notation) -> str | None:
    games = [row for row in rows if not row.is_blank]
    if any(map(notation.machine.has_had, {kit_code_in(row.kit) for row in games} - {""})):
        return None
    played = [row for row in games if row.is_game and (row.moves or row.beads)]
    if any(
        notation.looks_like_beads(r.beads) or notation.makes_a_game("moves", r.moves)
        for r in played
    ):
        return None
    if len(played) >= _FEW:
        return f"None of its moves or beads fit {notation.machine.name}."
    header = grid.titles
    titles = [read_title(title) for title in header if title.strip()]
    proper = {title.name for title in titles if title.fit == 3}
    unread = sum(not _is_readable(row, notation) for row in games)
    most = len(games) // 2 if "winner" in proper else max(0, len(games) - 1) // 2
    if unread > most and not ("beads" in proper and unread < _FEW):
        return "Most of its rows are not games."
    # Any club's results may be W, L and D.
    foreign = unread or len(titles) > len(named_columns(header)) or (grid.header and not games)
    titled = re.search("winner|bead", " ".join(header), re.I)
    if foreign and not titled and not any(row.winner.lower() in _OUR_WORDS for row in games):
        return "Nothing in it speaks of a machine's games."
    return None


def check_is_log(store: Store, rows: Sequence[Row], notation: Notation) -> None:
    """Titles, other columns and some faulty rows are allowed. `rows` leaves out any tally."""
    grid = store.grid
    if grid.packing and {*USUAL_COLUMNS} - grid.columns.keys():
        cause = "This log has all its titles in one cell, so no column can be added."
        remedy = "Split them with your spreadsheet's 'Text to Columns', and save it."
        raise MatchboxError(cause, remedy, file=store.path, line=grid.header + 1)
    if why := _why_no_log(grid, rows, notation):
        raise MatchboxError(
            f"This does not look like a log of this kit, so it is left as it is. {why}",
            "Give a new name, such as games.csv. In a log, the column 'winner' holds machine, "
            "human or draw.",
            file=store.path,
        )
