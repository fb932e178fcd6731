"""Answers for the teacher."""

import numpy as np

from kit.text.beads import held_words, obstacle_words
from kit.text.catalogue import t, variant
from simulator.machine.cases import losing_slots
from simulator.machine.machine import Machine
from simulator.machine.obstacles import Obstacle, why_never_unbeatable


def chance_answer(machine: Machine) -> str:
    """To the question of how likely each move of its first choice is."""
    box, sheet = machine.first_choice, machine.definition.supplies.container.is_sheet and "sheet"
    key = variant(
        "teacher.answer-chance",
        sheet,
        machine.beads_each(box) is None and "uneven",
        machine.definition.supplies.has_dice and "dice",
    )
    held = held_words(machine, box, beads := machine.start[box.slots].tolist())
    return t(key, box=box.number, colours=len(box.slots), held=held, total=sum(beads))


def beads_that_must_go(machine: Machine) -> tuple[str, list[int]]:
    """What to say of them, and how many there are in each slot."""
    beads = machine.start * losing_slots(machine)
    obstacle = why_never_unbeatable(machine)
    if obstacle in (Obstacle.LOSING_SIDE, Obstacle.LOSING_OPENING):
        return t("guide.gone-hopeless"), []
    if obstacle in (Obstacle.LACKS_MOVES, Obstacle.KEEPS_COLOURS):
        return obstacle_words(machine, obstacle), []
    if not beads.any():
        return t("guide.gone-none"), []
    return t("guide.gone", count=int(np.count_nonzero(beads))), beads.tolist()
