"""Pictures for the page, and where on a board each tap goes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import atan2, degrees
from string import ascii_lowercase

from markupsafe import Markup

from kit.drawing.board import bead_marks, draw_board
from kit.drawing.label import draw_label
from kit.drawing.picture import Area, BoardPicture
from kit.drawing.pieces import draw_bead
from kit.drawing.scene import Scene
from kit.drawing.svg import to_svg
from kit.words import listed
from simulator.game.graph import Edge, Position
from simulator.game.moves import Move, O, X, square_name
from simulator.machine.machine import Box, Machine

_SIZE = 100


@dataclass(frozen=True)
class Choice:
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
    targets: list[tuple[str, list[Choice]]] = field(default_factory=list)
    pieces: list[tuple[str, int]] = field(default_factory=list)  # that can move, by square
    heaps: list[tuple[str, list[Choice]]] = field(default_factory=list)  # name, moves
    beads: list[tuple[str, str]] = field(default_factory=list)  # place, bead's name


def move_words(machine: Machine, edge: Edge) -> str:
    """`b2`, `a1 to a2`, `a1 takes b2` or `take 2 from heap b`."""
    move, rules = machine.graph.move_of(edge), machine.graph.rules
    if move.kind == "take":
        heap = f" from heap {ascii_lowercase[move.target]}" if len(rules.heaps) > 1 else ""
        return f"take {move.count}{heap}"
    if move.origin < 0:
        return move.name
    joint = "to" if move.kind == "step" else "takes"
    return f"{square_name(rules, move.origin)} {joint} {square_name(rules, move.target)}"


def board_words(machine: Machine, position: Position) -> str:
    """The position, for a screen reader."""
    rules, cells = machine.graph.rules, machine.graph.cells[position].tolist()
    if rules.heaps:
        return (
            f"{listed(f'Heap {n} has {c}' for n, c in zip(ascii_lowercase, cells, strict=False))}."
        )
    sides = []
    for cell, piece in zip((X, O), machine.definition.pieces, strict=True):
        if squares := [square_name(rules, at) for at, held in enumerate(cells) if held == cell]:
            sides.append(f"{'Pieces' if rules.shared_pieces else piece.name} on {listed(squares)}.")
    return f"Board, {rules.columns} by {rules.rows}. {' '.join(sides) or 'It is empty.'}"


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
    arrivals: dict[int, list[Choice]] = defaultdict(list)
    for edge in graph.edges(position):
        move, angle = graph.move_of(edge), None
        if move.origin >= 0:
            (x0, y0, *_), (x1, y1, *_) = picture.squares[move.origin], picture.squares[move.target]
            angle = round(degrees(atan2(x1 - x0, y0 - y1)))
        arrivals[move.target].append(Choice(move, move_words(machine, edge), edge in hinted, angle))
    for target, choices in sorted(arrivals.items()):
        if rules.heaps:
            board.heaps.append((ascii_lowercase[target] if len(rules.heaps) > 1 else "", choices))
            continue
        left, top, width, height = picture.squares[target]
        if rules.place == "drop" and not (rules.step or rules.capture):
            top, height = picture.squares[0][1], height * rules.rows
        choices.sort(key=lambda choice: choice.move.origin % rules.columns)
        board.targets.append((_place(picture, (left, top, width, height)), choices))
    origins = {choice.move.origin for choices in arrivals.values() for choice in choices}
    for square in sorted(origins - {-1, *arrivals}):
        board.pieces.append((_place(picture, picture.squares[square]), square))
    return board


@lru_cache(maxsize=2048)
def label_svg(machine: Machine, box: Box) -> Markup:
    words = f"The label of box {box.number}. {board_words(machine, box.position)}"
    return Markup(to_svg(draw_label(machine, box).scene, words))


@lru_cache(maxsize=8)
def bead_svgs(machine: Machine) -> list[Markup]:
    """By colour."""
    scenes = [Scene(10, 10) for _ in machine.colours]
    for scene, colour in zip(scenes, machine.colours, strict=True):
        draw_bead(scene, colour, 5, 5, 4.7, False)
    return [Markup(to_svg(scene)) for scene in scenes]
