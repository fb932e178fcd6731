"""A position in plain letters for the terminal, with a short mark on any of its moves."""

from collections.abc import Mapping
from itertools import zip_longest

from simulator.game.graph import Edge, Graph, Position

_MOST_STICKS = 30  # a larger heap is shown by its number alone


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
    lines = []
    for heap, size in enumerate(graph.cells[position].tolist()):
        moves = ((graph.move_of(edge), mark) for edge, mark in sorted(marks.items()))
        notes = "   ".join(f"{move.name}: {mark}" for move, mark in moves if move.target == heap)
        picture = "| " * size if sticks else ""
        count = f"{size:>{len(str(largest))}}"
        lines.append(
            f"{graph.referee.geometry.names[heap]}  {picture:<{2 * sticks}}({count})   {notes}"
        )
    return lines


def _grid(graph: Graph, position: Position, marks: Mapping[Edge, str]) -> list[str]:
    rules = graph.rules
    squares = [".XO"[cell] for cell in graph.cells[position].tolist()]
    beside = []
    for edge, mark in sorted(marks.items()):
        move = graph.move_of(edge)
        if not move.travels:
            squares[move.target] = mark or squares[move.target]
        else:
            beside.append(f"{move.name}: {mark}")
    width, margin = max(map(len, squares)) + 2, len(str(rules.rows))

    def line(name: object, cells: list[str]) -> str:
        return f"{name:>{margin}} " + "".join(cell.center(width) for cell in cells)

    lines = [
        line(rules.rows - row, squares[row * rules.columns : (row + 1) * rules.columns])
        for row in range(rules.rows)
    ]
    lines.append(line("", graph.referee.geometry.letters[: rules.columns]))
    pairs = zip_longest(lines, beside, fillvalue="")
    return [f"{left:<{len(lines[0])}}   {note}" for left, note in pairs]
