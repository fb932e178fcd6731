"""Pictures for the page, and where on a board each tap goes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from math import atan2, degrees

from markupsafe import Markup

from kit.drawing.board import bead_marks, draw_board, is_bar
from kit.drawing.label import draw_label
from kit.drawing.picture import Area, BoardPicture
from kit.drawing.pieces import draw_bead
from kit.drawing.scene import Scene
from kit.drawing.svg import to_svg
from kit.text.catalogue import t
from kit.text.names import move_words
from simulator.definition.model import BLOCKED
from simulator.game.graph import Edge, Position
from simulator.game.moves import O_KING, X_KING, Move, O, X
from simulator.machine.machine import Box, Machine

_SIZE = 100
_BETWEEN = 0.5  # of a square, for each button, where some lie between squares


@dataclass(frozen=True)
class MoveButton:
    """A button for one of the human's moves."""

    move: Move
    words: str
    hinted: bool
    angle: int | None = None  # of an arrow or a bar, clockwise from up

    @property
    def picked_by(self) -> str:
        """The squares that a person may tap first."""
        return " ".join(map(str, [self.move.origin] if self.move.travels else self.move.squares))


@dataclass
class Board:
    """Places are CSS, as shares of the picture."""

    svg: Markup
    ratio: float
    last: list[str] = field(default_factory=list)  # the squares of the latest move
    targets: list[tuple[str, list[MoveButton]]] = field(default_factory=list)
    pieces: list[tuple[str, int]] = field(default_factory=list)  # that can move, by square
    heaps: list[tuple[str, list[MoveButton]]] = field(default_factory=list)  # title, moves
    beads: list[tuple[str, str]] = field(default_factory=list)  # place, bead's name

    @property
    def help(self) -> str:
        """The message that says how to tap a move."""
        moves = [choice.move for _, choices in self.targets for choice in choices]
        if any(move.becomes for move in moves):
            return "game.tap-choice"
        if any(move.travels for move in moves):
            return "game.tap-arrow"
        if self.pieces and not all(map(is_bar, moves)):
            return "game.tap-between"
        return "game.tap-bar" if self.pieces else "game.tap-count" if self.heaps else ""


def board_words(machine: Machine, position: Position) -> str:
    """The position, for a screen reader."""
    graph, rules = machine.graph, machine.graph.rules
    cells = list(zip(graph.referee.geometry.names, graph.cells[position].tolist(), strict=True))
    if rules.heaps:
        return t(
            "board.heaps", heaps=[t("board.heap", heap=name, count=held) for name, held in cells]
        )
    sides = []
    for (cell, king), piece in zip(
        ((X, X_KING), (O, O_KING)), machine.definition.pieces, strict=True
    ):
        if kings := [name for name, held in cells if held == king]:
            sides.append(t("board.kings", side=piece.name, squares=kings))
        if squares := [name for name, held in cells if held == cell]:
            sides.append(
                t(
                    "board.shared" if rules.shared_pieces else "board.side",
                    side=piece.name,
                    squares=squares,
                )
            )
    size = t("board.size", columns=rules.columns, rows=rules.rows)
    drawn = zip(cells, "".join(rules.board), strict=True)
    if blocked := [name for (name, _), mark in drawn if mark == BLOCKED]:
        size += " " + t("board.blocked", squares=blocked)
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
        squares = machine.graph.move_of(last).squares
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


def _tap_area(picture: BoardPicture, move: Move, share: float) -> Area:
    """A column, or a `share` of a square: where an arrow ends, or amid the changed squares."""
    squares = move.taps or ([move.target] if move.travels else move.squares)
    (x0, y0, width, height), (x1, y1, _, _) = (picture.squares[squares[end]] for end in (0, -1))
    if move.taps:
        return x0, y0, width, y1 - y0 + height
    left, top = (x0 + x1 + width * (1 - share)) / 2, (y0 + y1 + height * (1 - share)) / 2
    return left, top, width * share, height * share


def move_board(
    machine: Machine, position: Position, last: Edge | None, hinted: Sequence[Edge]
) -> Board:
    """One tap plays any move: those that are marked on the same place share it."""
    graph, rules = machine.graph, machine.graph.rules
    picture, board = _picture(machine, position, False)[0], plain_board(machine, position, last)
    moves = {edge: graph.move_of(edge) for edge in graph.edges(position)}
    share = _BETWEEN if any(map(is_bar, moves.values())) else 1
    places: dict[Area, list[MoveButton]] = defaultdict(list)
    heaps: dict[str, list[MoveButton]] = defaultdict(list)
    for edge, move in moves.items():
        ends = (move.origin, move.target) if move.travels else (move.squares[0], move.squares[-1])
        (x0, y0, *_), (x1, y1, *_) = (picture.squares[end] for end in ends)
        angle = round(degrees(atan2(x1 - x0, y0 - y1))) if move.needs[1:] else None
        button = MoveButton(move, move_words(graph, edge), edge in hinted, angle)
        if rules.heaps:
            heaps[_heap_title(machine, move)].append(button)
        else:
            marked = replace(move, taps=()) if rules.travels else move
            places[_tap_area(picture, marked, share)].append(button)
    board.heaps = list(heaps.items())
    for area, choices in sorted(places.items(), key=lambda pair: pair[0][1::-1]):
        choices.sort(key=lambda choice: choice.move.origin % rules.columns)
        board.targets.append((_place(picture, area), choices))
    several = [move for move in moves.values() if move.needs[1:] and not rules.heaps]
    firsts = {s for move in several for s in ([move.origin] if move.travels else move.squares)}
    for square in sorted(firsts):
        board.pieces.append((_place(picture, picture.squares[square]), square))
    return board


def _heap_title(machine: Machine, move: Move) -> str:
    if move.needs[1:]:
        return t("game.from-all")
    names = machine.graph.referee.geometry.names
    return t("game.from", heap=names[move.target]) if names[1:] else t("game.take")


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
