"""What a log says of one game, and the ways in which that can fail to fit."""

from collections.abc import Container, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from simulator.definition.model import Result
from simulator.game.graph import Edge
from simulator.machine.actions import Action
from simulator.machine.boxes import Slot
from simulator.machine.machine import Machine

Moves = list[Edge | None]  # None resigns


class LoggedGame(NamedTuple):
    """It has whole moves, or a result, or both."""

    result: Result | None
    moves: Moves | None = None
    drawn: Sequence[Slot | None] = ()  # None for a bead that cannot be read
    starter: int | None = None  # known whenever the moves are
    starred: frozenset[Slot] = frozenset()  # beads whose boxes were repaired, or spared
    detailed: bool = False  # other games have their beads or moves, so lacking them is a gap
    faulty: bool = False  # some of its row cannot be read


class Fault(StrEnum):
    IMPOSSIBLE_BEADS = "impossible-beads"
    RESIGNS_WITH_BEADS = "resigns-with-beads"
    WRONG_WINNER = "wrong-winner"
    NOT_THE_RULEBOOKS = "not-the-rulebooks"
    BEADS_FOR_OTHER_BOXES = "beads-for-other-boxes"
    OTHER_BEADS = "other-beads"
    MISSING_BEAD = "missing-bead"


class Mismatch(NamedTuple):
    """A fault in a game, with the beads or the move that it is about."""

    fault: Fault
    slots: Sequence[Slot] = ()
    move: int = 0  # counted from 1
    result: Result | None = None


def beads_behind(
    machine: Machine, moves: Moves, written: Sequence[Slot | None], empty: Container[int]
) -> tuple[list[Slot | None], list[Mismatch]]:
    """The bead behind each move: as written if there is one for each box, else by the move.

    There is none at the `empty` boxes, where the machine played on.
    """
    slots = (-1 if edge is None else int(machine.edge_slot[edge]) for edge in moves)
    beads = [slot if slot >= 0 and machine.slot_box[slot] not in empty else None for slot in slots]
    mismatches = list(_off_the_rulebook(machine, moves))
    by_moves = [slot for slot in beads if slot is not None]
    drawn = [slot for slot in written if slot is not None]
    if not drawn or len(drawn) < len(written) or drawn == by_moves:
        return beads, mismatches
    if len(drawn) != len(by_moves):
        return beads, [*mismatches, Mismatch(Fault.BEADS_FOR_OTHER_BOXES, by_moves)]
    if not all(_are_twins(machine, *pair) for pair in zip(drawn, by_moves, strict=True)):
        mismatches.append(Mismatch(Fault.OTHER_BEADS, by_moves))
    in_turn = iter(drawn)
    return [None if slot is None else next(in_turn) for slot in beads], mismatches


def _off_the_rulebook(machine: Machine, moves: Moves) -> Iterator[Mismatch]:
    graph = machine.graph
    for count, edge in enumerate(moves, 1):
        if edge is None or machine.edge_slot[edge] >= 0:
            continue
        position = graph.source[edge]
        fixed = machine.fixed_edge[position]
        if fixed < 0:
            by_luck = machine.action[position] == Action.LUCK and machine.played[edge]
            allowed = by_luck or graph.side[position] != machine.side
        else:
            same = machine.alike[graph.child[edge]] == machine.alike[graph.child[fixed]]
            wins = machine.action[position] == Action.WINNING and graph.wins_at_once[edge]
            allowed = same or wins
        if not allowed:
            yield Mismatch(Fault.NOT_THE_RULEBOOKS, move=count)


def _are_twins(machine: Machine, one: Slot, other: Slot) -> bool:
    """A symmetric board fits its label in several ways, and an operator may use any."""
    if one == other:
        return True
    outcomes = machine.alike[machine.graph.child[machine.slot_edge[[one, other]]]]
    return bool(machine.slot_box[one] == machine.slot_box[other] and len(set(outcomes)) == 1)
