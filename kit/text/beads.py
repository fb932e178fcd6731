"""Sentences that tell the operator about boxes and beads."""

from collections.abc import Iterable, Iterator

from kit.text.catalogue import t, variant
from kit.text.names import bead_words, colour_name, side_name
from simulator.definition.model import SIDES
from simulator.history.in_progress import GameInProgress
from simulator.history.mending import Mending
from simulator.machine.boxes import Box
from simulator.machine.kit import Change, net_changes
from simulator.machine.machine import Machine
from simulator.machine.obstacles import Obstacle
from simulator.supplies import Colour


def change_lines(machine: Machine, changes: Iterable[Change]) -> list[str]:
    """`Box 7: take away 1 black (K).`, a line for each box."""
    boxes: dict[int, list[str]] = {}
    for slot, beads in net_changes(changes).items():
        if beads:
            named = bead_words(machine.colour_of(slot), abs(beads), letter=True)
            job = t("change.add" if beads > 0 else "change.take", beads=named)
            if machine.definition.supplies.container.is_sheet and beads < 0:
                job = t("change.cross", colour=bead_words(machine.colour_of(slot), letter=True))
            boxes.setdefault(machine.box_holding(slot).number, []).append(job)
    return [t("change.box", box=box, jobs=jobs) for box, jobs in boxes.items()]


def held_words(machine: Machine, box: Box, held: Iterable[int], letter: bool = True) -> list[str]:
    """`2 black (K)` for each colour that it holds, or else `no beads`."""
    counts = zip(map(machine.colour_of, box.slots), held, strict=True)
    return [bead_words(colour, n, letter) for colour, n in counts if n] or [t("bead.none")]


def mending_lines(game: GameInProgress, mending: Mending) -> Iterator[str]:
    """What to do to the real boxes, so that they match the record."""
    machine, played = game.replay.machine, game.round
    if mending.loose:
        yield t(
            "mend.loose",
            numbers=(n := {machine.box_holding(s).number for s in mending.loose}),
            count=len(n),
        )
    if mending.changes:
        out = [*map(machine.bead_name, played.drawn)]
        yield t(variant("mend.how", out and "out"), beads=out)
    for box in mending.boxes(machine):
        if box.index in game.replay.unsure:
            changes = (Change(slot, mending.changes.get(slot, 0)) for slot in box.slots)
            yield from (t("mend.unknown", job=line) for line in change_lines(machine, changes))
        else:
            held = held_words(machine, box, played.kit.inside(box, played.drawn))
            yield t("mend.box", box=box.number, held=held)


def slip_words(box: Box, refilled: bool) -> str:
    """Why a defeat costs no bead."""
    return t("table.slip.again" if refilled else "table.slip", box=box.number)


def letter_words(colour: Colour) -> str:
    return f"{colour.letter}\xa0=\xa0{colour_name(colour)}"


def odd_letters(colours: Iterable[Colour]) -> list[str]:
    """A warning, if any colour's name would make a child write another letter."""
    odd = [c for c in colours if not (c.is_token or colour_name(c).upper().startswith(c.letter))]
    return [t("sheets.odd-letters", letters=map(letter_words, odd))] if odd else []


def turn_words(machine: Machine, box: Box) -> str:
    return t("labels.turn", turn=box.turn) if machine.shows_turn(box) else ""


def each_words(machine: Machine, box: Box) -> str:
    """What a new box holds, in the little room that a label has."""
    each = machine.beads_each(box)
    return t("labels.listed") if each is None else t("labels.each", beads=each)


def obstacle_words(machine: Machine, obstacle: Obstacle | None) -> str:
    """Its cause and its remedy; nothing if there is none."""
    if obstacle is None:
        return ""
    facts = {"opening": machine.recipe.opening, "rule": machine.learning.empty_box.name}
    return t(
        variant(f"obstacle.{obstacle}", machine.recipe.guided and "guided"),
        own=side_name(machine.side),
        other=SIDES[1 - machine.side],
        **facts,
    )
