"""A log's rows by column name, and the rows that record a game."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from html import unescape
from typing import NamedTuple

from kit.logs.columns import COLUMNS, named_columns
from kit.logs.notation import STAR
from kit.logs.vocabulary import pattern
from kit.text.catalogue import t, variant
from simulator.machine.boxes import Box
from simulator.machine.kit import Kit
from simulator.machine.round import Round
from simulator.reading.cells import BLANKS, as_text, joined, tidy, whole_number
from simulator.reading.table import Grid

WINNERS = ("machine", "draw", "human")  # by the machine's Result
STARTERS = ("machine", "human")  # of a kit that plays either side
_PLAYED = [COLUMNS.index(name) for name in ("winner", "moves", "beads", "event")]
_PLAYER = COLUMNS.index("player")
_LETTER_NUMBER = re.compile(r"&#(\d{3,6});")
_LIST_ITEMS = re.compile(
    r"(\s*+(\d++\s*+#?\w++\*?|[a-z]\d+[-x]?([a-z]\d+)?|resigns?)(?!\w))*+\s*", re.I
)


class Row(NamedTuple):
    game: str = ""
    winner: str = ""
    moves: str = ""
    beads: str = ""
    event: str = ""
    player: str = ""
    time: str = ""
    kit: str = ""
    source: str = ""
    began: str = ""
    line: int = 0  # its number in a spreadsheet
    tallied: bool = False  # it is one of several games that its line counts, in no known order

    @property
    def number(self) -> int | None:
        text = self.game
        if not text.isdecimal():
            text = re.sub(f"^(#|{pattern('read.game')})", "", text, flags=re.I)
        return whole_number(text)

    @property
    def is_blank(self) -> bool:
        return not (self.winner or self.moves or self.beads or self.event)

    @property
    def is_game(self) -> bool:
        return self.event.lower() in ("", "game")

    def cells(self) -> dict[str, str]:
        texts = {"player": as_text(self.player), "moves": as_text(self.moves)}
        return {name: getattr(self, name) for name in COLUMNS} | texts


class Problem(NamedTuple):
    """What is wrong with a row, and what was done about it."""

    row: int
    cause: str
    part: str = ""  # the file, tab or group, where a kit's log has several

    def __str__(self) -> str:
        return t(variant("problem.row", self.part and "in-part"), **self._asdict())


def rows_of(grid: Grid) -> Iterator[Row]:
    """Every row below the header that holds anything, but for the header itself again."""
    titles, columns = grid.titles, grid.columns
    places = [columns.get(name, ()) for name in COLUMNS]
    listing = next((n for n in ("beads", "moves") if len(titles) - 1 in columns.get(n, ())), "")
    key = next(columns[name][0] for name in ("winner", "moves", "event") if name in columns)
    title = joined(titles, [key]).lower()
    for line, cells in grid.body():
        if (
            title
            and joined(cells, [key]).lower() == title
            and named_columns(cells) == named_columns(titles)
        ):
            continue  # at the top of another page
        texts = [
            joined(cells, at) if at[1:] else tidy(cells[at[0]]) if at and at[0] < len(cells) else ""
            for at in places
        ]
        if listing and (more := cells[len(titles) :]) and _LIST_ITEMS.fullmatch(" ".join(more)):
            spilled = sorted({*columns[listing], *range(len(titles), len(cells))})
            texts[COLUMNS.index(listing)] = joined(cells, spilled)  # `1R, 7K` without quotes
        for place in _PLAYED:
            if texts[place].lower() in BLANKS:
                texts[place] = ""
        if "&#" in texts[_PLAYER]:
            texts[_PLAYER] = _LETTER_NUMBER.sub(lambda found: unescape(found[0]), texts[_PLAYER])
        yield Row._make([*texts, line, False])


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def game_row(played: Round) -> Row:
    assert played.result is not None
    starred, name = played.starred, played.machine.bead_name
    beads = " ".join(name(slot) + (STAR if slot in starred else "") for slot in played.drawn)
    began = STARTERS[played.starter] if played.machine.recipe.either else ""
    return Row("", WINNERS[played.result], " ".join(played.move_names()), beads, began=began)


def set_row(kit: Kit, boxes: Iterable[Box]) -> Row:
    """Records the whole contents of these boxes."""
    slots = (slot for box in boxes for slot in box.slots)
    beads = " ".join(f"{kit.machine.bead_name(slot)}={kit.contents[slot]}" for slot in slots)
    return Row(event="set", beads=beads)
