"""Draws a position with its moves marked. Paper, pictures and the web page all use this."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from math import dist

from kit.drawing.arrows import Arrow, Ends, lay_arrows
from kit.drawing.grid import BareBoard, draw_cells, draw_frame, journey_ends, piece_radius
from kit.drawing.heaps import draw_heaps
from kit.drawing.key import draw_key
from kit.drawing.picture import BoardPicture, Marks, mark_move
from kit.drawing.pieces import bead_ink, smallest_bead
from kit.drawing.scene import BLACK, WHITE, Ink, Point, pen
from kit.drawing.signs import bare_cells, is_dotted, smallest_square
from kit.drawing.strip import draw_strip, lanes_of
from simulator.game.graph import Edge, Graph, Position
from simulator.game.moves import EMPTY, LISTED, Move
from simulator.machine.machine import Machine
from simulator.supplies import Colour

_STRETCH = 1.35  # arrows may widen the squares this much to find room
_BAR_BEAD, _BAR_REACH = 0.19, 0.07  # in squares: its radius, and how far short of a centre it stops
_ROOMY = 10.0  # mm, a square's size when asking whether marks can be laid out at all


def bead_marks(machine: Machine, position: Position) -> dict[Edge, Colour | None]:
    """The colours of this position's box, on the real board."""
    return {edge: machine.colour_of(slot) for slot, edge in machine.moves_at(position).items()}


def is_bar(move: Move) -> bool:
    """Whether it is marked across two squares."""
    return not move.travels and len(move.needs) > 1


@lru_cache(maxsize=8)
def always_keyed(graph: Graph) -> bool:
    """Whether a mark on the squares would not tell the move, or would hide the pieces."""
    places, moves = graph.referee.geometry.places, graph.referee.moves
    changes = [move for move in moves if move.kind == "change" and not move.travels]
    return any(move.becomes for move in moves) or any(
        len(move.needs) > 2
        or any(need.values != (EMPTY,) for need in move.needs)
        or dist(places[move.squares[0]], places[move.squares[-1]]) > 1.5
        for move in changes
    )


def needs_key(machine: Machine, edges: Iterable[Edge]) -> bool:
    """Whether these moves of one position are shown as small boards."""
    graph, moves = machine.graph, {edge: machine.graph.move_of(edge) for edge in edges}
    if graph.rules.heaps or not moves:
        return False
    if always_keyed(graph) or not all(move.needs for move in moves.values()):
        return True
    centres = [(c * _ROOMY, r * _ROOMY) for r, c in graph.referee.geometry.places]
    bars = [_middle(move, centres) for move in moves.values() if is_bar(move)]
    if len(set(bars)) < len(bars) or (bars and len(bars) < len(moves)):
        return True
    journeys = {edge: move for edge, move in moves.items() if move.travels}
    if journeys and graph.rules.rows == 1:
        return any(m.off or m.kind == LISTED for m in moves.values()) or lanes_of(moves) is None
    if not any(move.kind in ("jump", "change", LISTED) for move in journeys.values()):
        return False
    cells = graph.cells[graph.source[next(iter(moves))]].tolist()
    _, arrows, places = lay_arrows(_ends(journeys, centres, cells, _ROOMY), _ROOMY, 0)
    return places is None or any(a.overlaps(b) for a, b in combinations(arrows, 2))


def may_stretch(graph: Graph) -> bool:
    rules = graph.rules
    return rules.travels and rules.rows > 1 and not (rules.ring or rules.setting("leave"))


def draw_board(
    machine: Machine,
    position: Position | None,
    width: float,
    height: float,
    marks: Marks | None = None,
    *,
    coordinates: bool = False,
) -> BoardPicture:
    """The largest picture that fits; its scene may be smaller than `width` and `height`.

    With no position it is the bare board.
    """
    marks, graph = marks or {}, machine.graph
    cells = bare_cells(graph) if position is None else graph.cells[position].tolist()
    if graph.rules.heaps:
        picture = draw_heaps(machine, cells, width, height, marks)
    elif position is not None and needs_key(machine, marks):
        picture = draw_key(machine, position, width, height, marks, coordinates)
    elif graph.rules.rows == 1 and any(graph.move_of(edge).travels for edge in marks):
        picture = draw_strip(machine, cells, width, height, marks, coordinates)
    else:
        stretch = _STRETCH if may_stretch(graph) and not coordinates else 1
        frame = draw_frame(machine, width, height, stretch, coordinates)
        picture = _with_marks(frame, machine, cells, marks)
        picture.legible &= not graph.rules.table or frame.unit >= smallest_square(
            graph.rules, max(cells)
        )
    if any(marks.values()):
        picture.legible &= picture.bead_radius >= smallest_bead(machine.colours) - 1e-6
    return picture


def _with_marks(frame: BareBoard, machine: Machine, cells: list[int], marks: Marks) -> BoardPicture:
    (picture, centres, unit, _), graph = frame, machine.graph
    moves = {edge: graph.move_of(edge) for edge in marks}
    journeys = {edge: move for edge, move in moves.items() if move.travels}
    least = smallest_bead(machine.colours) if any(marks.values()) else 0
    radius, arrows, places = unit * piece_radius(machine), list[Arrow](), None
    if journeys:
        radius, arrows, places = lay_arrows(_ends(journeys, centres, cells, unit), unit, least)
        picture.legible, picture.piece_radius = places is not None or not least, radius
    for edge, arrow in zip(journeys, arrows, strict=True):  # a jump passes behind its piece
        colour = marks[edge]
        arrow.draw(picture.scene, bead_ink(colour, arrow.size) if colour else Ink(BLACK))
    draw_cells(frame, machine, cells, radius)
    for edge, move in moves.items():
        if is_bar(move):
            size = min(max(unit * _BAR_BEAD, least), unit * 0.3)
            _draw_bar(picture, [centres[s] for s in move.squares], marks[edge], size)
            mark_move(picture, edge, marks[edge], _middle(move, centres), size)
        elif not move.travels:
            share = 0.5 if is_dotted(graph.rules) else 0.4 if move.onto_empty else 0.33
            size = unit * share * (0.55 if journeys else 1)
            mark_move(picture, edge, marks[edge], centres[move.target], size)
    places = places or [arrow.at(arrow.size) for arrow in arrows]
    for edge, arrow, place in zip(journeys, arrows, places, strict=True):
        if marks[edge]:
            mark_move(picture, edge, marks[edge], place, arrow.size)
    return picture


def _draw_bar(
    picture: BoardPicture, ends: list[Point], colour: Colour | None, radius: float
) -> None:
    """It stops short of each square's centre, so that bars which share a square stay apart."""
    whole = Arrow(ends[0], ends[1], radius)
    short, half = whole.length * _BAR_REACH, radius * 0.5
    side = [(short, 0.0), (short + half, half), (whole.length - short - half, half)]
    outline = [*side, *((whole.length - along, -aside) for along, aside in side)]
    ink = bead_ink(colour, radius) if colour else pen(radius * 0.12)._replace(fill=WHITE)
    picture.scene.polygon([whole.at(*point) for point in outline], ink)


def _middle(move: Move, centres: list[Point]) -> Point:
    (x0, y0), (x1, y1) = centres[move.squares[0]], centres[move.squares[-1]]
    return (x0 + x1) / 2, (y0 + y1) / 2


def _ends(
    journeys: dict[Edge, Move], centres: list[Point], cells: list[int], unit: float
) -> tuple[Ends, ...]:
    arrivals = Counter(move.target for move in journeys.values())
    pieces = [centre for centre, cell in zip(centres, cells, strict=True) if cell]

    def ends(move: Move) -> Ends:
        origin, target = journey_ends(move, centres, unit)
        whole = Arrow(origin, target, 0)
        passed = (at for at in pieces if at not in (origin, target) and whole.distance(at) < 1e-6)
        alone = bool(move.off) or (move.onto_empty and arrivals[move.target] == 1)
        return Ends(origin, target, alone, tuple(passed))

    return tuple(map(ends, journeys.values()))
