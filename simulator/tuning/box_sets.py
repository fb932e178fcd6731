"""The sets of boxes that a game allows: by side, opening and positions without a box."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import compress, product

import numpy as np

from simulator.definition.model import NO_BOX_REASONS, Definition, Recipe
from simulator.errors import MatchboxError
from simulator.forecast.flatten import assess
from simulator.forecast.pace import games_an_hour
from simulator.game.graph import START, Graph
from simulator.machine.machine import Machine
from simulator.tuning.goal import Goal, Miss

_MOST_OPENINGS = 12
_EDGES_TO_VISIT = 40_000_000  # some seconds of building machines


@dataclass(frozen=True)
class BoxSet:
    """What does not depend on the bead rules."""

    recipe: Recipe  # with the plainest bead rules
    boxes: int
    colours: int
    moves: int  # the fewest beads that it can start with
    mistakes: int  # moves that throw away a game that could be saved
    new_loses: float  # to the coach
    pace: float  # games an hour

    def misses(self, goal: Goal, beads: int | None = None) -> list[Miss]:
        sizes = (
            ("boxes", goal.boxes, self.boxes),
            ("colours", goal.colours, self.colours),
            ("beads", goal.beads, beads or self.moves),
        )
        missed = [Miss(name, most, size) for name, most, size in sizes if most and size > most]
        if self.new_loses < goal.new_loses - 1e-9 or self.mistakes < goal.mistakes:
            missed.append(Miss("new-loses", goal.new_loses, self.new_loses))
        return missed


def box_set_of(machine: Machine, pace: float | None = None) -> BoxSet:
    graph = machine.graph
    loses = machine.doomed[graph.child[machine.slot_edge]]
    savable = ~machine.doomed[machine.label][machine.slot_box]
    return BoxSet(
        recipe=machine.recipe.with_beads_of(Recipe()),
        boxes=len(machine.label),
        colours=machine.colours_needed,
        moves=len(machine.start),
        mistakes=int((loses & savable).sum()),
        new_loses=assess(machine, machine.start)[0],
        pace=pace or games_an_hour(machine),
    )


def safe_starts(graph: Graph) -> Iterator[tuple[int, str]]:
    """Each side and opening that need not lose to good play."""
    value = graph.value_for(0)
    if value[START] <= 0:
        yield 1, ""
    if value[START] >= 0:
        yield 0, ""
        openings: dict[int, str] = {}
        for edge in graph.edges(START):
            if value[child := graph.child[edge]] >= 0:
                openings.setdefault(int(graph.distinct[child]), graph.move_of(edge).name)
        affordable = _EDGES_TO_VISIT // (2 ** len(NO_BOX_REASONS) * len(graph.child))
        for name in list(openings.values())[: max(1, min(_MOST_OPENINGS, affordable))]:
            yield 0, name


def all_box_sets(definition: Definition, present: Machine, pace: float | None) -> list[BoxSet]:
    """Smallest first. A reason for having no box is left out where it changes nothing."""
    subsets = product((False, True), repeat=len(NO_BOX_REASONS))
    reasons = sorted((tuple(compress(NO_BOX_REASONS, chosen)) for chosen in subsets), key=len)
    box_sets: dict[object, BoxSet] = {}
    counts = bool(definition.rules.count_to)  # then it is numbered so when it is loaded
    if definition.supplies.has_dice:  # the goal holds a die's limit, so that a miss can be told
        definition = replace(definition, supplies=definition.supplies.without_dice())
    for (side, opening), no_box_for in product(safe_starts(present.graph), reasons):
        recipe = Recipe(plays=side, opening=opening, no_box_for=no_box_for, number_by_heap=counts)
        try:
            machine = Machine(replace(definition, recipe=recipe), present.most_positions)
        except MatchboxError:  # no box is left
            continue
        if (key := (side, opening, machine.label.tobytes())) not in box_sets:
            box_sets[key] = box_set_of(machine, pace)
    return sorted(box_sets.values(), key=lambda box_set: box_set.moves)


def nearest(box_sets: list[BoxSet], goal: Goal) -> Goal:
    """The goal, loosened just enough for one box set to fit. Having much to learn goes last."""

    def distance(box_set: BoxSet) -> tuple[float, float]:
        ratios = {m.limit: (m.needs or 0) / (m.allowed or 1) for m in box_set.misses(goal)}
        to_learn = ratios.pop("new-loses", None)
        shortfall = 0 if to_learn is None else 2 - min(1, to_learn)
        return shortfall, float(np.prod(list(ratios.values())))

    box_set = min(box_sets, key=distance)
    return replace(
        goal,
        boxes=goal.boxes and max(goal.boxes, box_set.boxes),
        colours=goal.colours and max(goal.colours, box_set.colours),
        beads=goal.beads and max(goal.beads, box_set.moves),
        new_loses=min(goal.new_loses, box_set.new_loses),
        mistakes=min(goal.mistakes, box_set.mistakes),
    )
