"""What only a table's pictures hold: numbers, dots, lines, and squares that become blocked."""

from functools import lru_cache

import numpy as np

from kit.drawing.fonts import POINT, text_width
from kit.drawing.scene import BLACK, Ink, Point, Scene, pen
from simulator.definition.model import FIRST_NUMBER, FIRST_SIGN, SYMBOLS, Rules
from simulator.game.graph import START, Graph
from simulator.game.moves import EMPTY

BLOCKED_SHADE = "8C8C8C"
_SMALLEST_SQUARE, _SMALLEST_DOTTED = 2.0, 1.5  # mm
_SMALLEST_TEXT = 7  # pt


@lru_cache(maxsize=8)
def is_dotted(rules: Rules) -> bool:
    """Whether its pictures have dots at the corners. Lines then join dots, and no grid is drawn."""
    if not (table := rules.table):
        return False
    start = table.pictures[table.start].reshape(rules.rows, -1)
    return bool((start[[0, 0, -1, -1], [0, -1, 0, -1]] == SYMBOLS.index("+")).all())


@lru_cache(maxsize=512)
def _room_for(cell: int) -> float:
    return max(_SMALLEST_TEXT * POINT * 1.05, text_width(SYMBOLS[cell], _SMALLEST_TEXT) + 0.35)


def smallest_square(rules: Rules, highest: int) -> float:
    """In mm, for cells up to the `highest` to be read."""
    if rules.table and highest >= FIRST_NUMBER:
        return _room_for(highest)
    return _SMALLEST_DOTTED if is_dotted(rules) else _SMALLEST_SQUARE


@lru_cache(maxsize=8)
def bare_cells(graph: Graph) -> list[int]:
    """The board without anything that play can change."""
    start = graph.cells[START]
    is_sign = (start >= FIRST_SIGN) & (start < FIRST_NUMBER) & bool(graph.rules.table)
    if is_sign.any():
        is_sign &= (graph.cells == start).all(axis=0)
    return list(np.where(is_sign, start, EMPTY).tolist())


def draw_sign(scene: Scene, rules: Rules, cell: int, at: Point, unit: float) -> None:
    """In a square of that size."""
    (x, y), symbol = at, SYMBOLS[cell]
    reach, ink = unit * (1 if is_dotted(rules) else 0.36), pen(min(1.8, unit * 0.2))
    if symbol == "#":
        side = unit * 0.96
        scene.rectangle(x - side / 2, y - side / 2, side, side, Ink(BLOCKED_SHADE, width=0))
    elif symbol == "+":
        scene.circle(x, y, min(2.2, unit * 0.22), Ink(BLACK, width=0))
    elif symbol == "-":
        scene.line([(x - reach, y), (x + reach, y)], ink)
    elif symbol == "|":
        scene.line([(x, y - reach), (x, y + reach)], ink)
    else:
        scene.text(x, y, symbol, _SMALLEST_TEXT * unit / _room_for(cell), anchor="middle")
