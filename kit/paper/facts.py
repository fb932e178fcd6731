"""The facts that every sentence of a kit may mention."""

from kit.wording import Wording, wording
from kit.words import plural
from simulator.machine.machine import Machine


def kit_wording(name: str, machine: Machine) -> Wording:
    definition = machine.definition
    return wording(
        name,
        name=machine.name,
        code=machine.code,
        boxes=plural(len(machine.boxes), "box"),
        beads=plural(int(machine.start.sum()), "bead"),
        machine=definition.pieces[machine.side].name,
        human=definition.pieces[1 - machine.side].name,
        first=definition.pieces[0].name,
        second=definition.pieces[1].name,
        container=definition.supplies.container.name,
    )
