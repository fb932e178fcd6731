"""Pictures for the page, and where on a board each tap goes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import atan2, degrees

from markupsafe import Markup

from kit.drawing.board import bead_marks, draw_board
from kit.drawing.label import draw_label
from kit.drawing.picture import Area, BoardPicture
from kit.drawing.pieces import draw_bead
from kit.drawing.scene import Scene
from kit.drawing.svg import to_svg
from kit.text.catalogue import t
from kit.text.names import move_words
from simulator.game.graph import Edge, Position
from simulator.game.moves import Move, O, X
from simulator.machine.machine import Box, Machine

_SIZE = 100


@dataclass(frozen=True)
class MoveButton:
    """A button for one of the human's moves."""

    move: Move
    words: str
    hinted: bool
    angle: int | None = None  # of a travelling piece, clockwise from up


@dataclass
class Board:
    """Places are CSS, as shares of the picture."""

    svg: Markup
    ratio: float
    last: list[str] = field(default_factory=list)  # the squares of the latest move
    targets: list[tuple[str, list[MoveButton]]] = field(default_factory=list)
    pieces: list[tuple[str, int]] = field(default_factory=list)  # that can move, by square
    heaps: list[tuple[str, list[MoveButton]]] = field(default_factory=list)  # name, moves
    beads: list[tuple[str, str]] = field(default_factory=list)  # place, bead's name


def board_words(machine: Machine, position: Position) -> str:
    """The position, for a screen reader."""
    graph, rules = machine.graph, machine.graph.rules
    cells = list(zip(graph.referee.geometry.names, graph.cells[position].tolist(), strict=True))
    if rules.heaps:
        return t(
            "board.heaps", heaps=[t("board.heap", heap=name, count=held) for name, held in cells]
        )
    sides = []
    for cell, piece in zip((X, O), machine.definition.pieces, strict=True):
        if squares := [name for name, held in cells if held == cell]:
            sides.append(
                t(
                    "board.shared" if rules.shared_pieces else "board.side",
                    side=piece.name,
                    squares=squares,
                )
            )
    size = t("board.size", columns=rules.columns, rows=rules.rows)
    return " ".join([size, *(sides or [t("board.empty")])])


@lru_cache(maxsize=2048)
def _picture(machine: Machine, position: Position, beads: bool) -> tuple[BoardPicture, Markup]:
    marks = bead_marks(machine, position) if beads else None
    picture = draw_board(machine, position, _SIZE, _SIZE, marks, coordinates=True)
    return picture, Markup(to_svg(picture.scene, board_words(machine, position)))


def _place(picture: BoardPicture, area: Area) -> str:
    sizes = (picture.scene.width, picture.scene.height) * 2
    sides = zip(("left", "top", "width", "height"), area, sizes, strict=True)
    return ";".join(f"{side}:{length / size:.2%}" for side, length, size in sides)


def plain_board(machine: Machine, position: Position, last: Edge | None) -> Board:
    return _board(machine, *_picture(machine, position, False), last)


def _board(machine: Machine, picture: BoardPicture, svg: Markup, last: Edge | None) -> Board:
    board = Board(svg, picture.scene.width / picture.scene.height)
    if last is not None:
        move = machine.graph.move_of(last)
        squares = [square for square in (move.origin, move.target) if square >= 0]
        board.last = [_place(picture, picture.squares[square]) for square in squares]
    return board


def bead_board(machine: Machine, position: Position, last: Edge | None) -> Board:
    """The real board, with its box's colours in place."""
    picture, svg = _picture(machine, position, True)
    board, reach = _board(machine, picture, svg, last), picture.bead_radius
    for slot, edge in machine.moves_at(position).items():
        x, y = picture.beads[edge]
        place = _place(picture, (x - reach, y - reach, 2 * reach, 2 * reach))
        board.beads.append((place, machine.bead_name(slot)))
    return board


def move_board(
    machine: Machine, position: Position, last: Edge | None, hinted: Sequence[Edge]
) -> Board:
    """One tap plays any move: those that end on the same square share it."""
    graph, rules = machine.graph, machine.graph.rules
    picture, board = _picture(machine, position, False)[0], plain_board(machine, position, last)
    arrivals: dict[int, list[MoveButton]] = defaultdict(list)
    for edge in graph.edges(position):
        move, angle = graph.move_of(edge), None
        if move.travels:
            (x0, y0, *_), (x1, y1, *_) = picture.squares[move.origin], picture.squares[move.target]
            angle = round(degrees(atan2(x1 - x0, y0 - y1)))
        arrivals[move.target].append(
            MoveButton(move, move_words(graph, edge), edge in hinted, angle)
        )
    for target, choices in sorted(arrivals.items()):
        if rules.heaps:
            board.heaps.append(
                (graph.referee.geometry.names[target] if len(rules.heaps) > 1 else "", choices)
            )
            continue
        taps = choices[0].move.taps if not rules.travels else ()
        left, top, width, height = picture.squares[min(taps, default=target)]
        height *= len(taps) or 1
        choices.sort(key=lambda choice: choice.move.origin % rules.columns)
        board.targets.append((_place(picture, (left, top, width, height)), choices))
    origins = {choice.move.origin for choices in arrivals.values() for choice in choices}
    for square in sorted(origins - {-1, *arrivals}):
        board.pieces.append((_place(picture, picture.squares[square]), square))
    return board


@lru_cache(maxsize=2048)
def label_svg(machine: Machine, box: Box) -> Markup:
    words = t("board.label", box=box.number, board=board_words(machine, box.position))
    return Markup(to_svg(draw_label(machine, box).scene, words))


@lru_cache(maxsize=8)
def bead_svgs(machine: Machine) -> list[Markup]:
    """By colour."""
    scenes = [Scene(10, 10) for _ in machine.colours]
    for scene, colour in zip(scenes, machine.colours, strict=True):
        draw_bead(scene, colour, 5, 5, 4.7, False)
    return [Markup(to_svg(scene)) for scene in scenes]
