"""A machine as the page plays it. script/play/machine.js describes the data."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kit.paper.box_sheet import pictured_position
from simulator.arrays import Ints
from simulator.definition.model import Result
from simulator.game.referee import DRAWN
from simulator.machine.machine import Machine
from simulator.machine.opponents import OPPONENTS, parse_opponent, style_edges
from simulator.machine.sharing import CheckList

MOST_POSITIONS = 12_000  # that are sent at once; play.html then has up to about 2 MB
TRAINERS = {
    **{name: name for name in OPPONENTS},
    "perfect:0.75": "nearly",
}  # and each one's message


def _columns(**arrays: ArrayLike) -> dict[str, list[int]]:
    return {name: np.asarray(array, int).tolist() for name, array in arrays.items()}


def _played_from(machine: Machine, positions: Ints) -> list[Ints]:
    """Each one's edges."""
    first = machine.graph.first_edge
    return [
        start + np.flatnonzero(machine.played[start:end])
        for start, end in zip(first[positions], first[positions + 1], strict=True)
    ]


def with_next(machine: Machine, positions: Ints) -> Ints:
    """These positions, and all that one move leads to."""
    return np.union1d(positions, machine.graph.child[np.hstack(_played_from(machine, positions))])


def batch_data(machine: Machine, positions: Ints, for_passes: bool = False) -> dict[str, Any]:
    """It is `for_passes` if the page must train and judge the kit by itself."""
    graph, own = machine.graph, _played_from(machine, positions)
    edges, winner = np.hstack(own), graph.winner[positions]
    by_position = _columns(
        id=positions,
        action=machine.action[positions],
        result=np.select([winner == DRAWN, winner == 1 - machine.side], [Result.DRAW, Result.LOSS]),
        end=graph.end[positions],
        box=machine.box_of[positions],
        alike=machine.alike[positions],
        edges=[*map(len, own)],
    )
    by_edge = _columns(
        child=graph.child[edges],
        move=graph.move[edges],
        slot=machine.edge_slot[edges],
        marked=machine.marked[edges],
    )
    if for_passes:
        styles = sum(
            style_edges(graph, style, None, machine.recipe.no_box_for)[edges].astype(int) << index
            for index, style in enumerate(OPPONENTS)
            if style != "coach"
        )
        by_position |= _columns(doomed=machine.doomed[positions])
        by_edge |= _columns(styles=styles)
    cells = graph.cells[positions].ravel().tolist()
    return {"positions": by_position, "cells": cells, "edges": by_edge}


def _pictured(machine: Machine) -> tuple[list[int], Ints]:
    """Each box's board as the paper shows it, and each slot's move on that board."""
    boards = [pictured_position(machine, box) for box in machine.boxes]
    edges = machine.slot_edge.copy()
    for box, board in zip(machine.boxes, boards, strict=True):
        if board != box.position:
            edges[box.slots] = [*machine.moves_at(board).values()]
    return boards, edges


def _first_positions(machine: Machine) -> Ints:
    """All that its games and labels need, unless they are too many. A server sends the rest."""
    if machine.reached.sum() > MOST_POSITIONS:
        return with_next(machine, np.array(machine.starts))
    on_labels = np.append(machine.label, machine.graph.child[machine.slot_edge])
    return np.union1d(np.flatnonzero(machine.reached), on_labels)


def _slots(machine: Machine) -> dict[str, list[int]]:
    graph, (_, edges) = machine.graph, _pictured(machine)
    slots = _columns(
        box=machine.slot_box,
        colour=machine.slot_colour,
        start=machine.start,
        whenEmpty=machine.when_empty,
        move=graph.move[edges],
        child=graph.child[edges],
        blunders=graph.blunders[edges],
    )
    if machine.recipe.shared:
        checks = CheckList(machine)
        guarded = [slot for box in machine.boxes for slot in checks.guarded(box)]
        is_guarded = np.isin(np.arange(len(edges)), guarded)
        slots |= _columns(good=checks.good, listed=checks.listed, guarded=is_guarded)
    return slots


def _opponent(name: str) -> dict[str, object]:
    opponent = parse_opponent(name)
    only, coaches = opponent.only_style, opponent.coaches
    return {"only": only, "thresholds": opponent.thresholds, "coaches": coaches}


def machine_data(machine: Machine, for_passes: bool) -> dict[str, Any]:
    learning = machine.learning
    return {
        "code": machine.code,
        "repeats": machine.graph.repeats,
        "starts": machine.starts,
        "judged": machine.judged,
        "moves": [move.name for move in machine.graph.referee.moves],
        "letters": [colour.in_log for colour in machine.colours],
        "boxes": _columns(
            number=machine.numbers,
            label=_pictured(machine)[0],
            firstSlot=machine.first_slot[:-1],
            endSlot=machine.first_slot[1:],
            runsDry=machine.runs_dry,
            hasHeart=machine.has_heart,
            isRefilled=machine.is_refilled,
            keepsLastBead=machine.keeps_last_bead,
        ),
        "slots": _slots(machine),
        "batch": batch_data(machine, _first_positions(machine), for_passes),
        "learning": {
            "rewards": [rule and rule.twin for rule in learning.rewards],
            "refills": learning.empty_box.refills,
            "playsOn": learning.empty_box.plays_on,
            "renews": learning.empty_box.renews,
            "guided": machine.recipe.guided,
            "showsSlips": learning.shows_slips,
            "shared": machine.recipe.shared,
            "keepsColours": learning.keeps_colours,
            "mostBeads": learning.most_beads,
            "mostOfColour": learning.most_of_colour,
        },
        "opponents": {name: _opponent(name) for name in TRAINERS},
    }
