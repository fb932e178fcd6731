"""What a log holds besides its games: tallies, headings and other columns. All of it is named."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from kit.logs.columns import named_columns
from kit.logs.notation import Notation, quote
from kit.logs.rows import Row
from kit.logs.vocabulary import pattern, printed
from kit.text.catalogue import ranges, t, variant
from simulator.definition.model import Result
from simulator.reading.table import Grid, Unused

_FIGURE = re.compile(r"-?[0-9]+([.,][0-9]+)? ?%?")
_MOST_NAMED = 20


def is_total(cell: str) -> bool:
    counted = "games|wins|won|losses|lost|draws|score|played|results"
    label = rf"(grand |sub|overall )?{pattern('read.total')}( of)?( ({counted}))*\W*"
    return bool(re.fullmatch(label, cell, re.I))


def tally_rows(rows: Sequence[Row], grid: Grid, notation: Notation) -> set[int]:
    """The numbers of the rows that add games up, and are none."""
    found: set[int] = set()
    counts: Counter[Result] = Counter()
    block: list[tuple[Row, Result, list[str]]] = []  # neighbours that may be a tally
    above: Row | None = None  # the last row that is surely a game

    def close_block() -> None:
        for start in range(max(0, len(block) - len(Result)), len(block)):
            tail = block[start:]
            before = counts + Counter(result for _, result, _ in block[:start])
            barer = above and not start and (above.game or above.beads or above.moves)
            apart = above and not start and tail[0][0].line > above.line + 1
            right = all(str(before[result]) in figures for _, result, figures in tail)
            once_each = len({result for _, result, _ in tail}) == len(tail)
            labelled = tail[0][0].line - 1 in found
            if once_each and (labelled or (barer and apart) or (right and (barer or tail[1:]))):
                found.update(row.line for row, _, _ in tail)
                break
        counts.update(result for row, result, _ in block if row.line not in found)
        block.clear()

    for row in rows:
        cells = [cell.strip() for cell in grid.rows[row.line - 1]]
        goes_on = row.number is not None and row.number > ((above and above.number) or 0)
        played = any(text and not _FIGURE.fullmatch(text) for text in (row.beads, row.moves))
        bare = not (goes_on or played or row.kit or row.event)
        result = notation.result(row.winner) if notation.names_a_side(row.winner) else None
        figures = [cell for cell in cells if _FIGURE.fullmatch(cell)] if bare else []
        label = bare and any(is_total(c) for c in cells if c != row.player or result is None)
        if block and (label or not figures or result is None or row.line > block[-1][0].line + 1):
            close_block()
        if label:
            found.add(row.line)
        elif figures and result is not None:
            block.append((row, result, figures))
        elif result is not None or row.moves:
            above = row
            counts.update([] if result is None else [result])
    close_block()
    return found


def _numbers(lines: Collection[int]) -> str:
    shown = sorted(lines)
    runs = ranges(shown).split(", ")
    return ", ".join(runs[:_MOST_NAMED]) + (" ..." if runs[_MOST_NAMED:] else "")


def reading_notes(grid: Grid, tallies: Collection[int]) -> Iterator[str]:
    """Choices that change what the log says."""
    named = named_columns(grid.titles)
    for name, places in grid.columns.items():
        if places != named.get(name, ())[:1] and name != "time":
            columns = [grid.column_name(place, quote) for place in places]
            yield t(
                "note.columns", name=printed(f"read.{name}"), count=len(columns), columns=columns
            )
    if tallies:
        yield t("note.tally", count=len(tallies), rows=_numbers(tallies))


def unused_in_log(grid: Grid, rows: Sequence[Row], named: Collection[int]) -> Unused:
    """The rows `named` are spoken of elsewhere."""
    width = len(grid.titles)
    spilled = {
        (row.line, place)
        for row in rows
        for place, cell in enumerate(grid.rows[row.line - 1][width:], width)
        if cell.strip() in f"{row.beads} {row.moves}"
    }
    return grid.unused({*(row.line for row in rows if not row.is_blank), *named}, spilled)


def remarks(grid: Grid, unused: Unused, holding: str = "") -> Iterator[str]:
    """On all that the table holds and that is not used. It is `holding` calls, or else games."""
    if unused.rows:
        yield t(variant("note.rows", holding), count=len(unused.rows), rows=_numbers(unused.rows))
    if columns := [grid.column_name(place, quote) for place in unused.columns[:_MOST_NAMED]]:
        more = ["..."] if unused.columns[_MOST_NAMED:] else []
        yield t("note.unused", count=len(columns), columns=columns + more)
    if sheets := list(map(quote, unused.sheets)):
        yield t("note.sheets", count=len(sheets), sheets=sheets)
    if grid.guess:
        yield t("note.guess", page=grid.guess)
