"""The parts from which the page draws any board: its frame, its pieces and where each move lies.

script/kit.js describes them.
"""

from typing import Any

import numpy as np

from kit.drawing.board import always_keyed, is_bar
from kit.drawing.chart import COLOURS, DASHES
from kit.drawing.grid import draw_cell, draw_frame, journey_ends, piece_radius
from kit.drawing.heaps import heap_parts
from kit.drawing.picture import Area, BoardPicture
from kit.drawing.pieces import bead_ink, draw_bead, draw_heart
from kit.drawing.scene import Point, Scene, Text
from kit.drawing.signs import is_dotted
from kit.drawing.svg import svg_shapes
from kit.text.catalogue import t, variant
from kit.text.names import bead_words, layout_of, move_words, piece_name
from simulator.definition.model import BLOCKED, FIRST_SIGN, SYMBOLS, Result
from simulator.game.moves import O_KING, X_KING, Move, O, X
from simulator.machine.machine import Machine

_SIZE = 100
_SIGNS = {"#": "block", "+": "dot", "-": "across", "|": "upright"}
_BETWEEN = 0.5  # of a square, for each button, where some lie between squares


def _rounded(lengths: Area | Point) -> list[float]:
    return [round(length, 2) for length in lengths]


def _round_its_middle(scene: Scene) -> str:
    return svg_shapes(scene.shapes(-scene.width / 2, -scene.height / 2))


def _cells_used(machine: Machine) -> list[int]:
    table = machine.graph.rules.table
    return [cell for cell in table.cells_used if cell] if table else [X, O, X_KING, O_KING]


def _grid_parts(machine: Machine) -> tuple[BoardPicture, dict[int, Scene], Area]:
    frame, _, unit, inner = draw_frame(machine, _SIZE, _SIZE, coordinates=True)
    pieces = {cell: Scene(0, 0) for cell in _cells_used(machine)}
    for cell, scene in pieces.items():
        draw_cell(scene, machine, cell, (0, 0), unit * piece_radius(machine), unit)
    return frame, pieces, inner


def _heap_parts(machine: Machine) -> tuple[BoardPicture, dict[int, Scene], Area]:
    rows, piles = heap_parts(machine, _SIZE)
    return rows, piles, (0, 0, rows.scene.width, rows.scene.height)


def _board(
    machine: Machine, frame: BoardPicture, pieces: dict[int, Scene], inner: Area
) -> dict[str, Any]:
    heaps, shapes = machine.graph.rules.heaps, list(frame.scene.shapes())
    coordinates = [] if heaps else [shape for shape in shapes if isinstance(shape, Text)]
    return {
        "whole": _rounded((0, 0, frame.scene.width, frame.scene.height)),
        "inner": _rounded(inner),
        "frame": svg_shapes(shape for shape in shapes if shape not in coordinates),
        "coordinates": svg_shapes(coordinates),
        "squares": [*map(_rounded, frame.squares)],
        "pieces": {cell: _round_its_middle(scene) for cell, scene in pieces.items()},
    }


def _board_words(machine: Machine) -> dict[str, Any]:
    """What a screen reader is told of any board."""
    rules, names = machine.graph.rules, machine.graph.referee.geometry.names
    key = variant("board.size", layout_of(machine.graph))
    size = [t(key, columns=rules.columns, rows=rules.rows, points=rules.ring)]
    marks = zip(names, "".join(rules.board), strict=False)
    if blocked := [name for name, mark in marks if mark == BLOCKED]:
        size.append(t("board.blocked", squares=blocked))
    pieces = {}
    for side, (man, king) in enumerate(((X, X_KING), (O, O_KING))):
        name = piece_name(machine, side)
        pieces[man] = "board.shared" if rules.shared_pieces else "board.side", name
        pieces[king] = "board.kings", name
    for cell in (cell for cell in _cells_used(machine) if cell >= FIRST_SIGN):
        symbol, key = SYMBOLS[cell], "board.count" if rules.count_to else "board.side"
        pieces[cell] = key, t(f"board.{_SIGNS[symbol]}") if symbol in _SIGNS else symbol
    return {"names": names, "size": " ".join(size), "pieceWords": pieces}


def _tap_area(areas: list[Area], move: Move, share: float) -> Area:
    """A column, or a `share` of a square: where an arrow ends, or amid the changed squares."""
    squares = move.taps or ([move.target] if move.travels else move.squares)
    (x0, y0, width, height), (x1, y1, _, _) = areas[squares[0]], areas[squares[-1]]
    if move.taps:
        return x0, y0, width, y1 - y0 + height
    left, top = (x0 + x1 + width * (1 - share)) / 2, (y0 + y1 + height * (1 - share)) / 2
    return left, top, width * share, height * share


def _shape(move: Move) -> str:
    if not move.needs:
        return "board"
    if move.travels:
        return "arrow" if move.onto_empty or move.off else "capture"
    return "bar" if is_bar(move) else "bite" if move.kind == "bite" else "dot"


def _heap_words(machine: Machine, move: Move) -> dict[str, str]:
    names, taken = machine.graph.referee.geometry.names, f"−{move.count}"
    if move.needs[1:]:
        title, sign = t("game.from-all"), f"{t('labels.all-heaps')} {taken}"
    elif names[1:]:
        title, sign = t("game.from", heap=names[move.target]), f"{names[move.target]} {taken}"
    else:
        title, sign = t("game.take"), taken
    return {"text": taken, "heap": title, "sign": sign}


def _move_look(machine: Machine, areas: list[Area], move: Move, share: float) -> dict[str, Any]:
    rules = machine.graph.rules
    if not move.needs:
        return {"shape": _shape(move), "pickedBy": []}
    centres, (_, _, wide, tall) = [(x + w / 2, y + h / 2) for x, y, w, h in areas], areas[0]
    ends = (move.squares[0], move.squares[-1]) if is_bar(move) else (move.target, move.target)
    start, end = journey_ends(move, centres, tall) if move.travels else (centres[n] for n in ends)
    area = _tap_area(areas, move.but(taps=()) if rules.travels else move, share)
    if move.off:  # in the margin
        area = end[0] - wide / 4, end[1] - tall / 4, wide / 2, tall / 2
    picked_by = [move.origin] if move.travels else move.squares
    look = {
        "shape": _shape(move),
        "from": _rounded(start),
        "to": _rounded(end),
        "area": _rounded(area),
        "pickedBy": picked_by if move.needs[1:] or move.off else [],
        "text": move.becomes,
    }
    return look | (_heap_words(machine, move) if rules.heaps else {})


def _is_poisoned(machine: Machine) -> bool:
    """A bite at the first square takes all that is left."""
    rules = machine.graph.rules
    return bool(rules.setting("bite")) and rules.ends[-1].result == Result.WIN


def _help(machine: Machine) -> str:
    """How to tap a move."""
    rules = machine.graph.rules
    moves = [move for move in machine.graph.referee.moves if 1 - machine.side in move.sides]
    bars = [*map(is_bar, moves)]
    keys = {
        "game.tap-count": rules.heaps,
        "game.tap-number": rules.count_to,
        "game.tap-board": not any(move.needs for move in moves),
        "game.tap-either": not all(move.needs for move in moves),
        "game.tap-line": is_dotted(rules),
        "game.tap-choice": any(move.becomes for move in moves),
        "game.tap-arrow": any(move.travels for move in moves),
        "game.tap-bar": all(bars),
        "game.tap-between": any(bars),
        "game.tap-bite.poison": _is_poisoned(machine),
        "game.tap-bite": rules.setting("bite"),
        "game.tap-square": rules.shared_pieces,
        "game.tap-own": True,
    }
    key = next(key for key, applies in keys.items() if applies)
    return t(key, piece=piece_name(machine, 1 - machine.side))


def _moves(machine: Machine, areas: list[Area]) -> list[dict[str, Any] | None]:
    """None for a move that no position allows."""
    graph, moves = machine.graph, machine.graph.referee.moves
    share = _BETWEEN if any(map(is_bar, moves)) else 1
    an_edge = np.full(len(moves), -1)
    an_edge[graph.move] = np.arange(len(graph.move))
    return [
        {"words": move_words(graph, edge), **_move_look(machine, areas, move, share)}
        if edge >= 0
        else None
        for move, edge in zip(moves, an_edge.tolist(), strict=True)
    ]


def _colours(machine: Machine) -> list[dict[str, str]]:
    looks = []
    for colour in machine.colours:
        draw_bead(scene := Scene(0, 0), colour, 0, 0, 4.7)
        fill = f"#{bead_ink(colour).fill}"
        looks.append({"svg": _round_its_middle(scene), "fill": fill, "words": bead_words(colour)})
    return looks


def looks_data(machine: Machine) -> dict[str, Any]:
    rules = machine.graph.rules
    frame, pieces, inner = (_heap_parts if rules.heaps else _grid_parts)(machine)
    draw_heart(heart := Scene(0, 0), 0, 0, 5)
    return {
        **_board(machine, frame, pieces, inner),
        **_board_words(machine),
        "heaps": bool(rules.heaps),
        "keyed": bool(
            rules.heaps
            or always_keyed(machine.graph)
            or (rules.rows == 1 and machine.graph.referee.travels)
        ),
        "firstSign": FIRST_SIGN if rules.table else None,
        "poison": _is_poisoned(machine),
        "help": _help(machine),
        "moves": _moves(machine, frame.squares),
        "colours": _colours(machine),
        "heart": _round_its_middle(heart),
        "lines": {"colours": COLOURS, "dashes": DASHES},
    }
