"""A position in plain letters for the terminal, with a short mark on any of its moves."""

from collections.abc import Mapping
from itertools import zip_longest

from kit.drawing.grid import names_its_squares
from simulator.definition.model import BLOCKED, SYMBOLS
from simulator.game.graph import Edge, Graph, Position
from simulator.game.moves import LISTED, Move

_MOST_STICKS = 30  # a larger heap is shown by its number alone
_RING_STEP = 7  # letters to a square


def text_board(graph: Graph, position: Position, marks: Mapping[Edge, str] | None = None) -> str:
    """Lines of ASCII with coordinates, and no newline at the end.

    A mark stands on its square where the square says which move it is. Marks for other moves
    are listed beside the board or the heap, each after its move's name.
    """
    draw = _heaps if graph.rules.heaps else _grid
    return "\n".join(line.rstrip() for line in draw(graph, position, marks or {}))


def _heaps(graph: Graph, position: Position, marks: Mapping[Edge, str]) -> list[str]:
    largest = max(graph.rules.heaps)
    sticks = largest if largest <= _MOST_STICKS else 0
    moves = [(graph.move_of(edge), mark) for edge, mark in sorted(marks.items())]
    lines = []
    for heap, size in enumerate(graph.cells[position].tolist()):
        notes = "   ".join(f"{move.name}: {mark}" for move, mark in moves if move.squares == [heap])
        picture = "| " * size if sticks else ""
        count = f"{size:>{len(str(largest))}}"
        lines.append(
            f"{graph.referee.geometry.names[heap]}  {picture:<{2 * sticks}}({count})   {notes}"
        )
    alike = "   ".join(f"{move.name}: {mark}" for move, mark in moves if move.needs[1:])
    return lines + ([alike] if alike else [])


def is_on_one_square(move: Move) -> bool:
    """Whether a mark on its square says which move it is."""
    fills = move.kind == LISTED and len(move.needs) == 1
    return fills or (move.kind in ("place", "bite") and not move.becomes)


def _with_lines(graph: Graph, rows: list[str], left: int, width: int) -> list[str]:
    """The rows of a board of lines, spread out, with the lines drawn in."""
    blank = " " * len(rows[0])
    canvas = [[*each.replace(BLOCKED, " ")] for row in rows for each in (row, blank)][:-1]
    places = (divmod(square, graph.rules.columns) for square in range(graph.cells.shape[1]))
    spots = [(2 * row, left + column * width + (width - 1) // 2) for row, column in places]
    for (y0, x0), (y1, x1) in ((spots[one], spots[other]) for one, other in graph.rules.links):
        mark = "-" if y0 == y1 else "|" if x0 == x1 else "\\" if x0 < x1 else "/"
        steps = y1 - y0 or x1 - x0
        for step in range(1, steps):
            y, x = y0 + (y1 - y0) * step // steps, x0 + (x1 - x0) * step // steps
            canvas[y][x] = {" ": mark, "/": "*", "\\": "*"}.get(canvas[y][x], canvas[y][x])
    return ["".join(row) for row in canvas]


def _ring(graph: Graph, squares: list[str]) -> list[str]:
    """Each point after its name, about where it lies."""
    geometry, rows = graph.referee.geometry, [""] * (2 * graph.rules.rows - 1)
    points = zip(geometry.places, geometry.names, squares, strict=True)
    for (row, column), name, square in sorted(points, key=lambda point: point[0][1]):
        line = round(2 * row)
        rows[line] = f"{rows[line]} ".ljust(round(_RING_STEP * (column + 0.5))) + f"{name}:{square}"
    return rows


def _rows(graph: Graph, squares: list[str]) -> list[str]:
    rules, is_named = graph.rules, names_its_squares(graph)
    width, margin = max(map(len, squares)) + 2 + bool(rules.links), len(str(rules.rows))

    def line(name: object, cells: list[str]) -> str:
        head = f"{name:>{margin}} " if is_named else ""
        return head + "".join(cell.center(width) for cell in cells)

    lines = [
        line(rules.rows - row, squares[row * rules.columns : (row + 1) * rules.columns])
        for row in range(rules.rows)
    ]
    if rules.links:
        lines = _with_lines(graph, lines, margin + 1, width)
    if is_named:
        lines.append(line("", graph.referee.geometry.letters[: rules.columns]))
    return lines


def _grid(graph: Graph, position: Position, marks: Mapping[Edge, str]) -> list[str]:
    drawn = zip("".join(graph.rules.board), graph.cells[position].tolist(), strict=True)
    squares = [BLOCKED if mark == BLOCKED else SYMBOLS[cell] for mark, cell in drawn]
    beside = []
    for edge, mark in sorted(marks.items()):
        move = graph.move_of(edge)
        if is_on_one_square(move):
            squares[move.target] = mark or squares[move.target]
        else:
            beside.append(f"{move.name}: {mark}")
    lines = (_ring if graph.rules.ring else _rows)(graph, squares)
    pairs = zip_longest(lines, beside, fillvalue="")
    return [f"{left:<{max(map(len, lines))}}   {note}" for left, note in pairs]
