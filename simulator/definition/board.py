"""Reads a drawn board: squares, some perhaps blocked, points joined by lines, or a ring."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from math import gcd
from typing import Any, NamedTuple

from simulator.definition.model import BLOCKED, PIECES
from simulator.errors import did_you_mean
from simulator.reading.fields import Mistake, items, text

MOST_SIDE = 20
_RING_POINTS = range(3, 13)
_LETTERS = {"x": "X", "×": "X", "o": "O", "0": "O", "·": "."}
SQUARES = str.maketrans({**_LETTERS, "-": ".", "_": ".", "…": "...", " ": ""})
_POINTS = str.maketrans({**_LETTERS, "–": "-", "—": "-"})
# A step down and across, and the marks that draw it. The second is where two lines cross.
_STROKES = {(0, 1): "-+", (1, 0): "|+", (1, 1): "\\*", (1, -1): "/*"}
Spot = tuple[int, int]  # a line of the drawing, and a place in it


class DrawnBoard(NamedTuple):
    rows: tuple[str, ...] = ()
    links: tuple[tuple[int, int], ...] = ()
    ring: int = 0


def with_blocks(typed: Sequence[str]) -> tuple[str, ...]:
    """The rows, if they make a board with `#` as a blocked square. Else it starts a comment."""
    rows = tuple(row for each in typed if (row := each.translate(SQUARES)))
    fits = re.fullmatch(f"[{PIECES}#]*", whole := "".join(rows)) and len(set(map(len, rows))) == 1
    return rows if fits and BLOCKED in whole and whole.strip(BLOCKED) else ()


def with_comments(typed: Sequence[str]) -> tuple[str, ...]:
    rows: list[str] = []
    for below, line in enumerate(typed):
        row = line.partition("#")[0].translate(SQUARES)
        if stray := re.search(f"[^{PIECES}]", row):
            remedy = "Draw it with X, O, '.' for an empty square and '#' for a blocked one."
            if stray[0] in "|/\\":
                remedy = "On a board of lines, the marks | / and \\ have rows of their own."
            raise Mistake(f"The board holds '{stray[0]}'.", remedy, "text", below=below)
        if row and rows and len(row) != len(rows[0]):
            cause = f"This row has {len(row)} squares, but the top row has {len(rows[0])}."
            remedy = "Make the rows equally long, with '#' for any square that is blocked."
            raise Mistake(cause, remedy, "text", below=below)
        if row:
            rows.append(row)
    return tuple(rows)


def _between(start: Spot, end: Spot) -> Iterator[Spot]:
    """The spots that a line from one point of the grid to the next may be drawn on."""
    ends = zip(start, end, strict=True)
    spans = [range(min(a, b) + 1, max(a, b)) if a != b else range(a, a + 1) for a, b in ends]
    return product(spans[0], spans[1])


def _of_lines(typed: Sequence[str]) -> DrawnBoard:
    marks = {
        (y, x): mark
        for y, row in enumerate(typed)
        for x, mark in enumerate(row.translate(_POINTS))
        if mark != " "
    }
    points = [spot for spot, mark in marks.items() if mark in PIECES]
    top, left = (min((spot[axis] for spot in points), default=0) for axis in (0, 1))
    tall, wide = (gcd(*(spot[axis] - (top, left)[axis] for spot in points)) or 2 for axis in (0, 1))
    places = {(y, x): ((y - top) // tall, (x - left) // wide) for y, x in points}
    rows, columns = (1 + max((at[axis] for at in places.values()), default=0) for axis in (0, 1))
    _check_size(rows, columns)
    square = {spot: row * columns + column for spot, (row, column) in places.items()}
    links, used = set(), set(points)
    for point, ((down, across), strokes) in product(points, _STROKES.items()):
        at, drawn = point, list[Spot]()
        while at == point or (at not in square and marks.get(at, strokes[0]) in strokes):
            onward = at[0] + down * tall, at[1] + across * wide
            if not (found := [s for s in _between(at, onward) if marks.get(s, " ") in strokes]):
                break
            at, drawn = onward, [*drawn, *found, onward]
        if at != point and at in square:
            links.add((square[point], square[at]))
            used.update(drawn)
    if stray := sorted(marks.keys() - used):
        mark, remedy = (
            marks[stray[0]],
            "Draw points as X, O or '.', and join them with - | / or \\.",
        )
        cause = f"The board holds '{mark}'."
        if any(mark in strokes for strokes in _STROKES.values()):
            cause = f"A line drawn with '{mark}' on this row does not join two points."
            remedy = "Space the points evenly, each below the one above, under 'board: |'."
        raise Mistake(cause, remedy, "text", below=stray[0][0])
    held = {square[spot]: marks[spot] for spot in points}
    cells = "".join(held.get(each, BLOCKED) for each in range(rows * columns))
    return DrawnBoard(tuple(re.findall("." * columns, cells)), tuple(sorted(links)))


def _check_size(rows: int, columns: int) -> None:
    if max(rows, columns) > MOST_SIDE:
        raise Mistake("The board is too large.", f"The limit is {MOST_SIDE} squares a side.")


def _listed_row(row: Any) -> str:
    """Its spaces stay, as they count on a board of lines."""
    return re.sub("[,;]", " ", row) if isinstance(row, str) else " ".join(items(row, text))


def _points(given: dict[str, Any], key: str) -> str:
    typed = "" if given.get(key) is None else "".join(items(given[key], text))
    if key == "ring" and typed.isdecimal() and typed.strip("0"):
        return "." * min(int(typed[:3]), 99)
    if stray := re.search("[^.XO]", points := typed.translate(SQUARES)):
        remedy = "Draw each point as X, O, or '.' if it is empty."
        raise Mistake(f"The {key} holds '{stray[0]}'.", remedy, key)
    return points


def _ring(given: dict[str, Any]) -> DrawnBoard:
    for key in given.keys() - {"ring", "hub"}:
        raise Mistake(f"'{key}' is not a key here.", did_you_mean(key, ["ring", "hub"]), key)
    rim, hub = _points(given, "ring"), _points(given, "hub")
    if (count := len(rim)) not in _RING_POINTS:
        remedy = f"Draw {_RING_POINTS[0]} to {_RING_POINTS[-1]}, as in 'ring: X X . O O .'."
        raise Mistake(f"The ring has {count} points.", remedy, "ring")
    if hub[1:]:
        raise Mistake("The hub is a single point.", "Write 'hub: .' for an empty one.", "hub")
    links = [(0, count - 1), *((point, point + 1) for point in range(count - 1))]
    links += [(point, count) for point in range(count) if hub]
    return DrawnBoard(tuple(filter(None, (rim, hub))), tuple(sorted(links)), count)


def read_board(value: Any) -> DrawnBoard:
    if isinstance(value, dict):
        return _ring(value)
    if isinstance(value, list):
        value = "\n".join(map(_listed_row, value))
    text(value)
    bare = [row.partition("#")[0] for row in value.split("\n")]
    if any(re.fullmatch(r"[ *+]*[|/\\][ |/\\*+]*", row) for row in bare):
        return _of_lines(bare)
    typed = value.split("\n")
    if not (rows := with_blocks(typed) or with_comments(typed)):
        raise Mistake("The board is empty.", "Draw its rows on indented lines below 'board: |'.")
    _check_size(len(rows), len(rows[0]))
    return DrawnBoard(rows)
