"""What people have glued onto boxes must never change.

The fixtures here are frozen: add to them for a new built-in, but never remake them.
"""

import json
from hashlib import sha256

import pytest

from simulator.machine.machine import load_machine
from simulator.templates import built_in_files
from tests.support import FIXTURES

KITS = json.loads((FIXTURES / "kits.json").read_bytes())


def as_printed(machine):
    graph = machine.graph

    def key(position):
        moves = machine.moves_at(position).items()
        return " ".join(f"{machine.colour_of(s).letter}={graph.move_of(e).name}" for s, e in moves)

    labels = [
        f"{box.number} turn {box.turn} {graph.board_text(box.position)} "
        f"{machine.start[box.slots[0]]} each {key(box.position)}"
        for box in machine.boxes
    ]
    finder = sorted(
        f"{graph.board_text(position)} {machine.box_at(position).number} {key(position)}"
        for position in (machine.reached & (machine.box_of >= 0)).nonzero()[0]
    )
    return {
        "code": machine.code,
        "colours": [f"{colour.letter} {colour.name}" for colour in machine.colours],
        "labels": labels if len(labels) < 400 else sha256(str(labels).encode()).hexdigest(),
        "finder": sha256(str(finder).encode()).hexdigest(),
    }


@pytest.mark.parametrize("game", KITS)
def test_a_released_kit_is_unchanged(game):
    machine = load_machine(FIXTURES / game if game.endswith(".yaml") else game)
    assert as_printed(machine) == KITS[game]


def test_every_built_in_is_frozen():
    assert set(built_in_files()) <= set(KITS)
