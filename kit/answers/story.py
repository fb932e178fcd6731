"""Narrates one simulated kit's games as its operator would live them."""

from collections.abc import Iterator, Sequence

from kit.answers.names import WITHOUT_A_BOX, move_words
from kit.words import listed
from simulator.machine.actions import Action
from simulator.machine.beads import Change
from simulator.machine.machine import Machine
from simulator.machine.round import Round, Step

_RESULTS = ("The machine wins.", "A draw.", "The machine loses.")


def change_words(machine: Machine, changes: Sequence[Change]) -> str:
    return listed(
        f"{'add' if beads > 0 else 'remove'} {abs(beads)} {machine.colour_of(slot).name} "
        f"{'to' if beads > 0 else 'from'} box {machine.box_holding(slot).number}"
        for slot, beads in changes
    )


def _step_words(machine: Machine, step: Step) -> str:
    box = machine.box_at(step.position)
    if step.edge is None:
        if step.action == Action.OPPONENT:
            return "The opponent resigns."
        why = f"Box {box.number} is empty" if box else "Every move loses"
        return f"{why}: the machine resigns."
    move = move_words(machine.graph, step.edge)
    if step.action == Action.OPPONENT:
        return f"The opponent plays {move}."
    if step.slot is None or box is None:
        return f"The machine plays {move} without a box: {WITHOUT_A_BOX[step.action]}."
    opened = machine.box_holding(step.slot)
    held = ", ".join(
        f"{count} {machine.colour_of(slot).name}"
        for slot, count in zip(opened.slots, step.held, strict=True)
        if count
    )
    slip = ""
    if opened != box:
        slip = f" (A slip: it should have been box {box.number}.)"
    elif machine.edge_slot[step.edge] != step.slot:
        slip = " (A slip: the colour was misread.)"
    holds = "was empty, and is refilled with" if step.refill else "holds"
    colour = machine.colour_of(step.slot).name
    return f"Box {opened.number} {holds} {held}. Out comes {colour}: it plays {move}.{slip}"


def narrate(game: Round, number: int) -> Iterator[str]:
    """Call it before the kit plays again: the last line is about its beads now."""
    assert game.result is not None
    machine = game.machine
    yield f"Game {number}"
    for step in game.steps:
        yield f"  {_step_words(machine, step)}"
    changes = change_words(machine, game.changes) or "no beads change"
    yield f"  {_RESULTS[game.result]} {changes[0].upper()}{changes[1:]}."
