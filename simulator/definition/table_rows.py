"""Checks the rows of a table of moves, from a file or a program, and puts them in order."""

import json
import re
from hashlib import sha256

import numpy as np

from simulator.arrays import Bools, Ints, offsets
from simulator.definition.board import MOST_SIDE
from simulator.definition.model import MOST_IN_HEAP, SYMBOLS, THENS, MoveTable
from simulator.reading.fields import Mistake
from simulator.reading.table import Fault

TITLES = ("board", "turn", "move", "becomes", "then")
MOST_MOVES = 1_000_000
_MOST_LETTERS = 20
# What a log, or the terminal in which one is typed, takes to mean something else.
_LOG_WORDS = frozenset(
    [
        "resign",
        "resigns",
        "resigned",
        "and",
        "then",
        "none",
        "null",
        "na",
        "nan",
        "help",
        "hint",
        "undo",
        "restore",
        "player",
        "set",
        "q",
        "quit",
        "exit",
        "stop",
    ]
)
_CODES = {symbol: chr(cell) for cell, symbol in enumerate(SYMBOLS)}
_TYPED = str.maketrans({"×": "X", "·": ".", "_": ".", "…": "...", "–": "-", "—": "--", "−": "-"})
_THENS = {then.lower(): code for code, then in enumerate(THENS)} | {"tie": 4, "0": 1, "0 wins": 3}
_MANGLED = re.compile(
    r"#[A-Z/0]{3,}[?!]?$|Err:\d+|=|\d{4}-\d\d-\d\d|\d\d?([/.])\d\d?\1\d{4}$|\d[.,]\d+E\+\d"
    r"|\d+[-. ]+[^\W\d_]{3}|[^\W\d_]{3}[-. ]+\d+$"
)
_APOSTROPHE = (
    "Type it again with an apostrophe in front, as in '+.+ or '1/2, so that it stays text."
)
Shape = tuple[int, int]  # rows and columns


def _mistake(typed: str, cause: str, remedy: str) -> Mistake:
    if _MANGLED.match(typed):
        return Mistake(f"A spreadsheet seems to have changed '{typed[:40]}'.", _APOSTROPHE)
    return Mistake(cause, remedy)


def read_picture(typed: str, shape: Shape | None = None) -> tuple[Shape, str]:
    """Its shape, and a character for each cell. It must have `shape`, if that is given."""
    rows = [row.strip() for row in typed.translate(_TYPED).upper().split("/")]
    spaced = any(" " in row for row in rows) or (shape is not None and shape[1] == 1)
    split = [row.split() if spaced else row for row in rows]
    try:
        cells = "".join([_CODES[cell] for row in split for cell in row])
    except KeyError as stray:
        remedy = f"A cell is X, O, K, Q, one of . # + - |, or a whole number up to {MOST_IN_HEAP}."
        raise _mistake(
            typed, f"The picture '{typed[:60]}' holds {str(stray)[:20]}.", remedy
        ) from None
    wanted = shape or (len(split), len(split[0]))
    if not cells or len(split) != wanted[0] or any(len(row) != wanted[1] for row in split):
        cause = f"The picture '{typed[:60]}' is not {wanted[0]} by {wanted[1]}, like the start."
        cause = cause if shape else f"The rows of the picture '{typed[:60]}' are not equally long."
        remedy = "Part its rows with /, and write . for each empty cell."
        if any(map(str.isdigit, typed)):
            remedy += " If a number has two figures, put spaces between all cells."
        remedy += f" Has a spreadsheet changed it? {_APOSTROPHE}" if typed.isdecimal() else ""
        raise _mistake(typed, cause if cells else "A picture is missing.", remedy)
    if not shape and (max(wanted) > MOST_SIDE or re.match(r"\d{4}-\d\d-\d\d", typed)):
        raise _mistake(
            typed, "The picture is too large.", f"The limit is {MOST_SIDE} cells a side."
        )
    return wanted, cells


def _read_name(typed: str) -> str:
    name = typed.lower()
    if not name.isalnum() or len(name) > _MOST_LETTERS:
        cause = f"'{typed[:40]}' cannot be a move's name." if name else "The move has no name."
        remedy = f"Use up to {_MOST_LETTERS} letters and digits, with no spaces, as in 'pit2'."
        raise _mistake(typed, cause, remedy)
    if name in _LOG_WORDS:
        raise Mistake(f"'{typed}' already means something in a log.", "Give the move another name.")
    return name


def _read_then(typed: str, choices: int, column: str) -> int:
    then = _THENS.get(" ".join(typed.lower().split()), choices)
    if then >= choices:
        remedy = f"Write {', '.join(THENS[: choices - 1])} or {THENS[choices - 1]}."
        raise Mistake(f"'{typed[:40]}' cannot stand under '{column}'.", remedy)
    return then


def _by_number(name: str) -> list[object]:
    """So that pit2 comes before pit10. Colours rely on this order."""
    return [[int(p) if p.isdecimal() else p for p in re.split(r"(\d+)", name)], name]


def row_positions(rows: Ints) -> tuple[Ints, Ints]:
    """A number for where each row begins, and for where it leads."""
    before, after = (rows[:, at].astype(np.int64) * len(THENS) + rows[:, at + 1] for at in (0, 3))
    return before, after


class TableRows:
    """Pictures and names are numbered as they are met, until `table` gives them their order."""

    def __init__(self) -> None:
        self.shape: Shape | None = None
        self._typed: dict[str, int] = {}  # a picture as typed -> its number
        self._pictures: dict[str, int] = {}  # its cells -> its number
        self._names: dict[str, int] = {}
        self._rows: list[tuple[int, ...]] = []
        self.lines: list[int] = []

    def picture(self, typed: str) -> int:
        if typed not in self._typed and self._are_single_numbers(typed):
            self.shape = 1, 1
            self._pictures = {_CODES[each]: number for each, number in self._typed.items()}
        if typed not in self._typed:
            self.shape, cells = read_picture(typed, self.shape)
            self._typed[typed] = self._pictures.setdefault(cells, len(self._pictures))
        return self._typed[typed]

    def _are_single_numbers(self, typed: str) -> bool:
        """12 is two cells, unless a 9 shows that each picture is just a number."""
        if not (typed.isdecimal() and self.shape and self.shape[1] not in (1, len(typed))):
            return False
        return all(each.isdecimal() and each in _CODES for each in (typed, *self._typed))

    def add(
        self, line: int, board: str, turn: str, move: str, becomes: str, then: str
    ) -> tuple[int, ...]:
        """Returns the row as numbers, or raises a Mistake."""
        name = move if move in self._names else _read_name(move)
        row = (
            self.picture(board),
            _read_then(turn, 2, "turn"),
            self._names.setdefault(name, len(self._names)),
            self.picture(becomes),
            _read_then(then, len(THENS), "then"),
        )
        self._rows.append(row)
        self.lines.append(line)
        return row

    def _said(self, picture: int, side: int) -> str:
        typed = next(typed for typed, number in self._typed.items() if number == picture)
        return f"{typed[:60]} with {THENS[side]} to move"

    def _reached(self, rows: Ints) -> Bools:
        """position -> whether a game can get there. A position is a picture and a `then`."""
        source, child = row_positions(rows)
        count = len(self._pictures) * len(THENS)
        first = offsets(np.bincount(source, minlength=count))
        children, reached = child[np.argsort(source)], np.zeros(count, bool)
        waiting = [int(source[0])]
        while waiting:
            if not reached[position := waiting.pop()]:
                reached[position] = True
                waiting += children[first[position] : first[position + 1]].tolist()
        return reached

    def faults(self, most: int) -> tuple[list[Fault], int, Bools]:
        """The first few of each kind, how many more, and row -> whether a game reaches it."""
        rows, faults = np.array(self._rows, np.int64), list[Fault]()
        source, child = row_positions(rows)
        if rows[0, 1]:
            faults.append((self.lines[0], "The first row is the start, so its turn must be X."))
        named = source * len(self._names) + rows[:, 2]
        _, first, same = np.unique(named, return_index=True, return_inverse=True)
        repeated = np.flatnonzero(first[same] != np.arange(len(rows)))
        for row in repeated[:most].tolist():
            name, earlier = [*self._names][rows[row, 2]], self.lines[first[same[row]]]
            cause = f"{self._said(*rows[row, :2])} already has a move '{name}', in row {earlier}."
            faults.append((self.lines[row], f"{cause} Give each of its moves a name of its own."))
        used = self._reached(rows)[source]
        open_ended = np.flatnonzero(used & (rows[:, 4] < 2) & ~np.isin(child, source))
        dead_ends = np.sort(open_ended[np.unique(child[open_ended], return_index=True)[1]])
        for row in dead_ends[:most]:
            cause = f"It leads to {self._said(*rows[row, 3:])}, which has no row."
            remedy = "Add its moves, or if the game ends there write X wins, O wins or draw."
            faults.append((self.lines[row], f"{cause} {remedy}"))
        return sorted(faults), len(repeated[most:]) + len(dead_ends[most:]), used

    def table(self, used: Bools | slice = slice(None)) -> MoveTable:
        """Kit codes rely on its digest, and so on every order here."""
        assert self.shape
        rows, pictures, names = (
            np.array(self._rows, np.int32)[used],
            [*self._pictures],
            [*self._names],
        )
        kept = sorted(np.unique(rows[:, [0, 3]]).tolist(), key=pictures.__getitem__)
        named = sorted(np.unique(rows[:, 2]).tolist(), key=lambda name: _by_number(names[name]))
        for columns, order, count in (([0, 3], kept, len(pictures)), ([2], named, len(names))):
            number = np.zeros(count, np.int32)
            number[order] = np.arange(len(order))
            rows[:, columns] = number[rows[:, columns]]
        start, rows = int(rows[0, 0]), rows[np.lexsort(rows.T[::-1])]
        cells = "".join([pictures[each] for each in kept]).encode("utf-16-le")
        in_order = tuple(names[each] for each in named)
        facts = json.dumps([self.shape, start, in_order]).encode("ascii")
        digest = sha256(facts + cells + rows.astype("<i4").tobytes()).hexdigest()
        drawn = np.frombuffer(cells, "<u2").reshape(len(kept), -1)
        return MoveTable(digest, self.shape[1], drawn, in_order, start, rows)
