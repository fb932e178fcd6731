"""Holds an owner's list of boxes against the game."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from simulator.arrays import Ints
from simulator.definition.model import BoxList, OwnBox, OwnMove
from simulator.game.graph import Edge, Graph, Position
from simulator.machine.actions import earliest_moves
from simulator.machine.shelf import Shelf, boxes_by
from simulator.reading.table import Fault, refusal


def _names(graph: Graph, position: Position) -> str:
    return ", ".join(graph.move_of(edge).name for edge in graph.edges(position))


def _moves(
    graph: Graph, box: OwnBox, position: Position, faults: list[Fault]
) -> dict[Edge, OwnMove]:
    found, board = dict[Edge, OwnMove](), graph.board_text(position)
    for move in box.moves:
        if (edge := graph.find_edge(position, move.typed)) is None:
            legal = _names(graph, position)
            over = (
                "The game is over on that board, unless it is upside down: X starts at the bottom."
            )
            remedy = f"Its moves there are {legal}." if legal else over
            cause = f"The machine cannot play '{move.typed[:40]}' on the board {board}."
            faults.append((move.row, f"{cause} {remedy} Correct the move or the board."))
        elif (first := found.setdefault(edge, move)) is not move:
            cause = f"Box {box.number} already has the move {move.typed}, in row {first.row}."
            faults.append((move.row, f"{cause} Give each move one colour."))
    if all(move.beads == 0 for move in box.moves):
        faults.append((box.moves[0].row, f"Box {box.number} has no beads. Give it at least one."))
    return dict(sorted(found.items()))


def own_shelf(
    graph: Graph, listed: BoxList, label: Ints, twins: Ints
) -> tuple[Shelf, list[OwnMove]]:
    """With each slot's row. A board that has no box goes to the first whose label is its twin."""
    if strays := [*compress(listed.boxes, label < 0)]:
        cause = "The game's table has no such board with the machine to move. Correct the board."
        raise refusal(listed.file, ((box.moves[0].row, cause) for box in strays))
    faults, moves, owners = list[Fault](), dict[Edge, OwnMove](), dict[Position, OwnBox]()
    for box, position in zip(listed.boxes, label.tolist(), strict=True):
        if (first := owners.setdefault(position, box)) is not box:
            cause = (
                f"Box {box.number} has the board of box {first.number}, row {first.moves[0].row}."
            )
            faults.append((box.moves[0].row, f"{cause} Correct one, or leave one out."))
        moves |= _moves(graph, box, position, faults)
    exact, turned = boxes_by(graph.same, label), boxes_by(twins, label)
    for index in np.flatnonzero((turned != exact)[label]).tolist() if graph.repeats else ():
        box, first = listed.boxes[index], listed.boxes[turned[label[index]]]
        cause = f"Box {box.number} is a mirror image of box {first.number}, in a game that repeats."
        remedy = "Leave one out, or write 'symmetry: none' and give every board a box."
        faults.append((box.moves[0].row, f"{cause} {remedy}"))
    if faults:
        raise refusal(listed.file, sorted(faults))
    numbers = np.array([box.number for box in listed.boxes])
    shelf = Shelf(label, numbers, np.where(exact >= 0, exact, turned), np.array(list(moves)))
    return shelf, list(moves.values())


def check_complete(
    graph: Graph,
    listed: BoxList,
    shelf: Shelf,
    lacking: Ints,
    twins: Ints,
    starts: Sequence[Position],
) -> None:
    """Refuses the list if positions are `lacking` a box, and points at any meant for them."""
    if not len(lacking):
        return
    possible = earliest_moves(graph, np.ones(len(graph.child), bool), starts) >= 0
    strays = ~np.isin(twins[shelf.label], twins[possible])
    spare = list(compress(listed.boxes, strays))
    faults: list[Fault] = []
    for position in lacking[np.sort(np.unique(twins[lacking], return_index=True)[1])].tolist():
        cause = f"No box has the board {graph.board_text(position)}, which play can reach."
        remedy = f"Add a box with a row for each of its moves: {_names(graph, position)}."
        if not faults:
            remedy += " To play such boards by luck, add 'other boards: any move'."
        forms = graph.cells[twins == twins[position]]
        near = [box for box in spare if 1 in (forms != box.cells).sum(axis=1)]
        if near and graph.rules.board:
            remedy += f" Or is box {near[0].number}, which no game reaches, meant to have it?"
            faults.append((near[0].moves[0].row, f"{cause} {remedy}"))
        else:
            faults.append((0, f"{cause} {remedy}"))
    raise refusal(listed.file, faults)
