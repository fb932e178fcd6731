"""Reads the table that `own boxes` names: a row for each move of a kit that someone owns."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from simulator.definition.board import SQUARES
from simulator.definition.model import BLOCKED, PIECES, BoxList, OwnBox, OwnMove, Rules, Supplies
from simulator.definition.schema import MOST_BEADS
from simulator.definition.supplies_schema import colours_named
from simulator.definition.table_rows import read_picture
from simulator.errors import MatchboxError, did_you_mean
from simulator.reading.cells import Cells, tidy, whole_number
from simulator.reading.document import plain_word
from simulator.reading.fields import Mistake
from simulator.reading.table import Fault, Grid, TableFile, in_quotes, refusal
from simulator.reading.text import one_line, read_bytes
from simulator.supplies import Colour, listed_colours, token

TITLES = ("box", "board", "move", "colour", "beads")
MOST_MOVES = 50_000
_MOST_BYTES, _MOST_NUMBER = 5_000_000, 999_999
_NONE_FITS = (
    "No board in this table fits. If the game has changed, take 'own boxes' and 'other boards' out "
    "of its definition. 'matchbox tune GAME --boxes 40 --out FILE' can then write a new table."
)
_OTHER_TITLES = {"number": "box", "no": "box", "cup": "box", "matchbox": "box", "position": "board",
                 "heap": "board", "take": "move", "token": "colour", "count": "beads"}  # fmt: skip
_COUNTING = re.compile(
    r"\b(beads?|quantity|qty|amount|counts?|how many|number of|no of"
    r"|perlen|anzahl|menge|perles|quantit.|nombre de|cuentas|bolitas|cantidad)\b"
)


def _columns(titles: Cells) -> dict[str, int]:
    """Proper titles go before others that mean the same, and those before misspelt ones."""
    words = [re.findall(r"[^\W\d_]+", plain_word(title[:80])) for title in titles[:200]]
    readings: list[Callable[[list[str]], str]] = [
        " ".join,
        lambda some: some[0] if some[0] in TITLES else _OTHER_TITLES.get(some[0], ""),
        lambda some: "".join(get_close_matches(some[0], TITLES, 1, 0.75)),
    ]
    columns: dict[str, int] = {}
    for reading in readings:
        for place, some in enumerate(words):
            if some and place not in columns.values() and (name := reading(some)) in TITLES:
                columns.setdefault(name, place)
    return columns


def _fit(titles: Cells) -> int:
    if len(titles) < 4 or not _columns(titles).keys() >= {*TITLES[:4]}:
        return 0
    return 1 + len({*map(plain_word, titles)} & {*TITLES})


def _cell(cells: Cells, place: int) -> str:
    return one_line(tidy("".join(cells[place : place + 1])))


def _numeric_columns(grid: Grid) -> list[int]:
    """Of those that are not in use, the ones that hold mostly whole numbers."""
    found = []
    for place in grid.unused({line for line, _ in grid.body()}).columns:
        texts = [text for _, cells in grid.body() if (text := _cell(cells, place))]
        if 2 * sum(whole_number(text) is not None for text in texts) > len(texts):
            found.append(place)
    return found


def _titled(grid: Grid) -> Grid:
    return replace(grid, columns={name: (at,) for name, at in _columns(grid.titles).items()})


def _with_counts(grid: Grid) -> Grid:
    """The beads' column may have any title that speaks of how many there are."""
    counts = [
        place
        for place in _numeric_columns(grid)
        if _COUNTING.search(re.sub(r"\W+", " ", plain_word(_cell(grid.titles, place)[:80])))
    ]
    if "beads" in grid.columns or len(counts) != 1:
        return grid
    return replace(grid, columns={**grid.columns, "beads": (counts[0],)})


def _rows(grid: Grid) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's number, and its cells by title."""
    for line, cells in grid.body():
        row = {name: _cell(cells, place) for name, (place,) in grid.columns.items()}
        if (row["move"] or row["colour"] or row["board"]) and cells != grid.titles:
            yield line, row


def _warnings(grid: Grid, file: Path) -> Iterator[MatchboxError]:
    """For all that the file holds besides boxes."""
    unused = grid.describe_unused({line for line, _ in _rows(grid)})
    remedy = "If that holds only notes, all is well."
    if "beads" not in grid.columns and _numeric_columns(grid):
        remedy = "If a column counts the beads, give it the title 'beads'."
    if unused:
        read = (
            f"The boxes are read from sheet {in_quotes(grid.sheet)}. " if grid.other_sheets else ""
        )
        yield MatchboxError(f"{read}Not used: {unused}.", remedy, file=file)


def _whole(typed: str, what: str, most: int) -> int:
    number = whole_number(re.sub(r"^(box|cup|no\.?|#)", "", typed, flags=re.I))
    if number is None or number > most:
        raise Mistake(f"'{typed[:40]}' is not {what}.", f"Write a whole number from 0 to {most:,}.")
    return number


def _cells(typed: str, rules: Rules) -> tuple[int, ...]:
    if rules.table:
        return tuple(map(ord, read_picture(typed, (rules.rows, rules.columns))[1]))
    if rules.heaps:
        sizes = tuple(map(int, re.findall("[0-9]{1,9}", re.sub(r"\.0$", "", typed))))
        if len(sizes) == len(rules.heaps) and max(sizes) <= max(rules.heaps):
            return sizes
        example = " ".join(map(str, rules.heaps))
        remedy = f"Write each heap's size, of at most {max(rules.heaps)}, as in {example}."
        raise Mistake(f"'{typed[:40]}' is not a position of this game.", remedy)
    squares, start = re.sub("[/|,;]", "", typed.translate(SQUARES)).upper(), "".join(rules.board)
    pieces = PIECES[: 5 if rules.setting("kings") else 2 if rules.shared_pieces else 3]
    if len(squares) != len(start) or not all(
        square in (f".{BLOCKED}" if there == BLOCKED else pieces)
        for square, there in zip(squares, start, strict=True)
    ):
        remedy = f"Write its rows from the top down, as in {'/'.join(rules.board)}. "
        remedy += "X is for the side that begins, and O for the other."
        raise Mistake(f"'{typed[:40]}' is not a board of this game.", remedy)
    return tuple(max(0, PIECES.find(square)) for square in squares)


def _is_a_board(typed: str, rules: Rules) -> bool:
    try:
        _cells(typed, rules)
    except Mistake:
        return False
    return True


def _palette(typed: Iterable[str], supplies: Supplies) -> dict[str, Colour]:
    """By what is typed for each: a name, a letter or a token's number."""
    listed, owned, found = listed_colours(), supplies.colours, dict[str, str]()
    words = {text: plain_word(text).replace("gray", "grey") for text in typed}
    for text, word in words.items():
        word = re.sub(r"\s*\(\w\)$", "", word)  # as a label's key shows it
        known = (c.name for c in (*owned, *listed.values()) if word in (c.name, c.letter.lower()))
        found[text] = next(known, "")
    new = [
        name for name in listed if name in found.values() and name not in (c.name for c in owned)
    ]
    colours = {colour.name: colour for colour in colours_named(new, owned)}
    numbers = {
        text: re.fullmatch(r"(?:#|token)?\s*0*([1-9][0-9]{0,2})(\.0)?", w)
        for text, w in words.items()
    }
    return {text: colours[name] for text, name in found.items() if name} | {
        text: token(int(number[1])) for text, number in numbers.items() if number
    }


def _colour(typed: str, palette: dict[str, Colour], first: Colour | None) -> Colour:
    if typed not in palette:
        own = f'{{{typed.lower()[:20] or "teal"}: "#008080"}}'
        remedy = f"For a colour of your own, add {own} to 'colours' under 'supplies'."
        raise Mistake(
            f"'{typed[:40]}' is not a known colour.",
            f"{did_you_mean(typed, listed_colours())} {remedy}",
        )
    if first and first.is_token != palette[typed].is_token:
        raise Mistake("The table mixes colours with numbered tokens.", "Use one kind throughout.")
    return palette[typed]


def _add(boxes: dict[int, OwnBox], box: OwnBox, move: OwnMove) -> None:
    known = boxes.get(box.number, box)
    if known.cells != box.cells:
        cause = f"Box {box.number} has another board in row {known.moves[0].row}."
        raise Mistake(cause, "Give all of a box's rows one board, or this box another number.")
    for other in (other for other in known.moves if other.colour == move.colour):
        cause = f"Box {box.number} already has {move.colour.name}, in row {other.row}."
        raise Mistake(cause, "Give each move of a box a colour of its own.")
    boxes[box.number] = known._replace(moves=(*known.moves, move))


def read_box_list(file: Path, rules: Rules, supplies: Supplies) -> BoxList:
    names = [colour.name for colour in supplies.colours]
    grids = list(map(_titled, TableFile(read_bytes(file, _MOST_BYTES), file, names).grids(_fit)))
    if not grids:
        cause = "No row has the titles box, board, move and colour."
        raise MatchboxError(
            cause, "'matchbox boxes GAME --csv FILE' writes such a table.", file=file
        )
    best = _with_counts(max(grids, key=lambda grid: (not grid.hidden, _fit(grid.titles))))
    earlier = []
    for grid in grids:
        if grid != best:  # the best sheet too, as it was read without its counts
            with suppress(MatchboxError):
                earlier.append(_boxes_in(grid, file, rules, supplies))
    return replace(
        _boxes_in(best, file, rules, supplies),
        warnings=tuple(_warnings(best, file)),
        earlier_readings=tuple(earlier),
    )


def _boxes_in(grid: Grid, file: Path, rules: Rules, supplies: Supplies) -> BoxList:
    """An empty box or board is the one above, as merged cells are."""
    rows, boxes, faults = list(_rows(grid)), dict[int, OwnBox](), list[Fault]()
    if not 0 < len(rows) <= MOST_MOVES:
        cause = f"The table has {len(rows):,} moves."
        raise MatchboxError(cause, f"It needs 1 to {MOST_MOVES:,}, each on a row.", file=file)
    palette, number, first = _palette({row["colour"] for _, row in rows}, supplies), "", None
    boards: dict[str, str] = {}
    for line, row in rows:
        number = row["box"] or number
        board = boards[number] = row["board"] or boards.get(number, "")
        try:
            box = OwnBox(_whole(number, "a box's number", _MOST_NUMBER), _cells(board, rules), ())
            colour = _colour(row["colour"], palette, first)
            beads = _whole(row["beads"], "a count", MOST_BEADS) if row.get("beads") else None
            _add(boxes, box, OwnMove(line, row["move"], colour, beads))
            first = first or colour
        except Mistake as mistake:
            faults.append((line, f"{mistake.cause} {mistake.remedy}"))
    if faults and not any(_is_a_board(board, rules) for board in boards.values()):
        faults = [(faults[0][0], f"{faults[0][1]} {_NONE_FITS}")]
    if faults:
        raise refusal(file, faults)
    return BoxList(tuple(boxes[number] for number in sorted(boxes)), file)
