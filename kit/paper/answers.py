"""Answers for the teacher."""

import numpy as np

from kit.text.beads import held_words, obstacle_words
from kit.text.catalogue import t, variant
from simulator.machine.boxes import Box
from simulator.machine.cases import losing_slots
from simulator.machine.kit import Kit
from simulator.machine.obstacles import Obstacle, why_never_unbeatable


def box_with_a_choice(kit: Kit) -> Box:
    """The one that the pupils are asked about. Its first may have been settled last time."""
    boxes = (kit.machine.first_choice, *kit.machine.boxes)
    return next((box for box in boxes if np.count_nonzero(kit.inside(box)) > 1), boxes[0])


def chance_answer(kit: Kit) -> str:
    """To the question of how likely each move of its `box_with_a_choice` is."""
    machine = kit.machine
    box, sheet = box_with_a_choice(kit), machine.definition.supplies.container.is_sheet and "sheet"
    beads = kit.inside(box)
    counts = [count for count in beads if count]
    if not counts:
        return t("teacher.answer-chance-none", box=box.number)
    key = variant(
        "teacher.answer-chance",
        sheet,
        len(set(counts)) > 1 and "uneven",
        machine.definition.supplies.has_dice and "dice",
    )
    held = held_words(machine, box, beads)
    return t(key, box=box.number, colours=len(counts), held=held, total=sum(beads))


def beads_that_must_go(kit: Kit) -> tuple[str, list[int]]:
    """What to say of them, and how many there are in each slot."""
    machine = kit.machine
    beads = np.array(kit.contents) * losing_slots(machine, kit)
    obstacle = why_never_unbeatable(machine)
    if obstacle in (Obstacle.LOSING_SIDE, Obstacle.LOSING_OPENING):
        return t("guide.gone-hopeless"), []
    if obstacle in (Obstacle.LACKS_MOVES, Obstacle.KEEPS_COLOURS):
        return obstacle_words(machine, obstacle), []
    if not beads.any():
        return t("guide.gone-none"), []
    return t("guide.gone", count=int(np.count_nonzero(beads))), beads.tolist()
