"""Pictures for the page, and where on a board each tap goes."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import lru_cache
from math import atan2, degrees

from markupsafe import Markup

from kit.drawing.board import bead_marks, draw_board, is_bar
from kit.drawing.label import draw_label
from kit.drawing.picture import Area, BoardPicture
from kit.drawing.pieces import draw_bead
from kit.drawing.scene import Scene
from kit.drawing.svg import to_svg
from kit.text.catalogue import remembered, t
from kit.text.game_rules import GameRules
from kit.text.names import move_words, piece_name, repeat_words
from simulator.definition.model import BLOCKED, Result
from simulator.game.graph import Edge, Position
from simulator.game.moves import O_KING, X_KING, Move, O, X
from simulator.machine.boxes import Box, Slot
from simulator.machine.machine import Machine

_SIZE = 100
_BETWEEN = 0.5  # of a square, for each button, where some lie between squares


@dataclass(frozen=True)
class MoveButton:
    """For one of the human's moves. Squares are listed as the page's script reads them."""

    name: str
    words: str
    picked_by: str  # the squares that a person may tap first
    shape: str  # its CSS classes
    angle: int  # of an arrow or a bar, clockwise from up
    text: str  # what it shows in place of a shape
    takes: str  # the squares that a bite takes


@dataclass
class Board:
    """Plain data, which play.html carries too. Places are CSS, as shares of the picture."""

    ratio: str
    squares: list[str]  # the place of each
    poison: int  # the square whose piece loses the game for whoever takes it, or -1
    help: str = ""  # how to tap a move
    pieces: list[int] = field(default_factory=list)  # the squares from which one can start
    heaps: list[tuple[str, list[MoveButton]]] = field(default_factory=list)  # title, moves
    targets: list[tuple[str, list[MoveButton]]] = field(default_factory=list)  # place, moves
    beads: list[tuple[str, Slot]] = field(default_factory=list)  # place, slot
    words: str = ""  # for a screen reader
    svg: Markup = field(default_factory=Markup)


def board_words(machine: Machine, position: Position) -> str:
    """The position, for a screen reader."""
    graph, rules = machine.graph, machine.graph.rules
    cells = list(zip(graph.referee.geometry.names, graph.cells[position].tolist(), strict=True))
    if rules.heaps:
        return t(
            "board.heaps", heaps=[t("board.heap", heap=name, count=held) for name, held in cells]
        )
    sides = []
    for side, (cell, king) in enumerate(((X, X_KING), (O, O_KING))):
        piece = piece_name(machine, side)
        if kings := [name for name, held in cells if held == king]:
            sides.append(t("board.kings", side=piece, squares=kings))
        if squares := [name for name, held in cells if held == cell]:
            sides.append(
                t(
                    "board.shared" if rules.shared_pieces else "board.side",
                    side=piece,
                    squares=squares,
                )
            )
    size = t("board.size", columns=rules.columns, rows=rules.rows)
    drawn = zip(cells, "".join(rules.board), strict=True)
    if blocked := [name for (name, _), mark in drawn if mark == BLOCKED]:
        size += " " + t("board.blocked", squares=blocked)
    return " ".join([size, *(sides or [t("board.empty")])])


def ending_words(machine: Machine, position: Position) -> str:
    """Why a game that stops here is over."""
    end = int(machine.graph.end[position])
    return GameRules(machine).ending(end) if end >= 0 else repeat_words(machine, position)


def _picture(machine: Machine, position: Position, beads: bool) -> BoardPicture:
    marks = bead_marks(machine, position) if beads else None
    return draw_board(machine, position, _SIZE, _SIZE, marks, coordinates=True)


@lru_cache(maxsize=4096)
def _css(width: float, height: float, area: Area) -> str:
    sides = zip(("left", "top", "width", "height"), area, (width, height) * 2, strict=True)
    return ";".join(f"{side}:{length / size:.2%}" for side, length, size in sides)


def _place(picture: BoardPicture, area: Area) -> str:
    return _css(picture.scene.width, picture.scene.height, area)


def _poison(machine: Machine, position: Position) -> int:
    """A bite at the first square takes all that is left."""
    rules = machine.graph.rules
    poisoned = rules.setting("bite") and rules.ends[-1].result == Result.WIN
    return 0 if poisoned and machine.graph.cells[position, 0] else -1


def _board(machine: Machine, position: Position, picture: BoardPicture) -> Board:
    return Board(
        ratio=f"{picture.scene.width / picture.scene.height:.4f}",
        squares=[_place(picture, area) for area in picture.squares],
        poison=_poison(machine, position),
        words=board_words(machine, position),
        svg=Markup(to_svg(picture.scene)),
    )


@remembered(2048)
def plain_board(machine: Machine, position: Position) -> Board:
    return _board(machine, position, _picture(machine, position, False))


@remembered(2048)
def bead_board(machine: Machine, position: Position) -> Board:
    """The real board, with its box's colours in place."""
    picture = _picture(machine, position, True)
    board, reach = _board(machine, position, picture), picture.bead_radius
    for slot, edge in machine.moves_at(position).items():
        x, y = picture.beads[edge]
        board.beads.append((_place(picture, (x - reach, y - reach, 2 * reach, 2 * reach)), slot))
    return board


def _tap_area(picture: BoardPicture, move: Move, share: float) -> Area:
    """A column, or a `share` of a square: where an arrow ends, or amid the changed squares."""
    squares = move.taps or ([move.target] if move.travels else move.squares)
    (x0, y0, width, height), (x1, y1, _, _) = (picture.squares[squares[end]] for end in (0, -1))
    if move.taps:
        return x0, y0, width, y1 - y0 + height
    left, top = (x0 + x1 + width * (1 - share)) / 2, (y0 + y1 + height * (1 - share)) / 2
    return left, top, width * share, height * share


def _button(machine: Machine, picture: BoardPicture, edge: Edge) -> MoveButton:
    graph, move = machine.graph, machine.graph.move_of(edge)
    ends = (move.origin, move.target) if move.travels else (move.squares[0], move.squares[-1])
    (x0, y0, *_), (x1, y1, *_) = (picture.squares[end] for end in ends)
    shape = "bar" if is_bar(move) else "bite" if move.kind == "bite" else "dot"
    if move.travels:
        shape = "arrow" if move.onto_empty else "arrow capture"
    return MoveButton(
        name=move.name,
        words=move_words(graph, edge),
        picked_by=" ".join(map(str, [move.origin] if move.travels else move.squares)),
        shape=shape,
        angle=round(degrees(atan2(x1 - x0, y0 - y1))),
        text=f"−{move.count}" if graph.rules.heaps else move.becomes,
        takes=" ".join(map(str, graph.changed_squares(edge))) if shape == "bite" else "",
    )


def _help(machine: Machine, board: Board, moves: Collection[Move]) -> str:
    keys = {
        "game.tap-count": board.heaps,
        "game.tap-choice": any(move.becomes for move in moves),
        "game.tap-arrow": any(move.travels for move in moves),
        "game.tap-between": board.pieces and not all(map(is_bar, moves)),
        "game.tap-bar": board.pieces,
        "game.tap-bite.poison": board.poison >= 0,
        "game.tap-bite": machine.graph.rules.setting("bite"),
        "game.tap-square": machine.graph.rules.shared_pieces,
        "game.tap-own": True,
    }
    key = next(key for key, applies in keys.items() if applies)
    return t(key, piece=piece_name(machine, 1 - machine.side))


@remembered(2048)
def move_board(machine: Machine, position: Position) -> Board:
    """One tap plays any move: those that are marked on the same place share it."""
    graph, rules = machine.graph, machine.graph.rules
    board = _board(machine, position, picture := _picture(machine, position, False))
    moves = {edge: graph.move_of(edge) for edge in graph.edges(position)}
    share = _BETWEEN if any(map(is_bar, moves.values())) else 1
    places: dict[Area, list[MoveButton]] = defaultdict(list)
    heaps: dict[str, list[MoveButton]] = defaultdict(list)
    for edge, move in sorted(moves.items(), key=lambda pair: pair[1].origin % rules.columns):
        if rules.heaps:
            heaps[_heap_title(machine, move)].append(_button(machine, picture, edge))
        else:
            marked = move.but(taps=()) if rules.travels else move
            places[_tap_area(picture, marked, share)].append(_button(machine, picture, edge))
    board.heaps = list(heaps.items())
    in_order = sorted(places, key=lambda area: area[1::-1])
    board.targets = [(_place(picture, area), places[area]) for area in in_order]
    several = [move for move in moves.values() if move.needs[1:] and not rules.heaps]
    board.pieces = sorted({s for m in several for s in ([m.origin] if m.travels else m.squares)})
    board.help = _help(machine, board, moves.values())
    return board


def _heap_title(machine: Machine, move: Move) -> str:
    if move.needs[1:]:
        return t("game.from-all")
    names = machine.graph.referee.geometry.names
    return t("game.from", heap=names[move.target]) if names[1:] else t("game.take")


@remembered(2048)
def label_svg(machine: Machine, box: Box) -> Markup:
    words = t("board.label", box=box.number, board=board_words(machine, box.position))
    return Markup(to_svg(draw_label(machine, box).scene, words))


@lru_cache(maxsize=8)
def bead_svgs(machine: Machine) -> list[Markup]:
    """By colour."""
    scenes = [Scene(10, 10) for _ in machine.colours]
    for scene, colour in zip(scenes, machine.colours, strict=True):
        draw_bead(scene, colour, 5, 5, 4.7)
    return [Markup(to_svg(scene)) for scene in scenes]
