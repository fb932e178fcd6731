"""Runs a search for each kind of trade-off, and measures the winners on kits it never saw."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from math import inf

from simulator.definition.model import Definition, Recipe
from simulator.errors import MatchboxError
from simulator.forecast.runs import Progress, game_cost
from simulator.forecast.scenario import against
from simulator.machine.machine import Machine
from simulator.machine.opponents import parse_opponent
from simulator.supplies import FACES
from simulator.tuning import climb, measure
from simulator.tuning.box_sets import BoxSet, all_box_sets, box_set_of, nearest, safe_starts
from simulator.tuning.goal import NEW_LOSES, Aim, Goal
from simulator.tuning.guided import guided_box_set
from simulator.tuning.measure import Measured
from simulator.tuning.recipes import is_sound, is_sound_or_heals

_WORTH_A_ROW = 0.9  # of the figure that it is set against
_WORTH_A_RISK = 0.75


class Role(StrEnum):
    """Why a kit is on the list."""

    BEST = "best"
    SAME_BOXES = "same boxes"
    FEWEST_BOXES = "fewest boxes"
    CARELESS = "for careless play"
    HEAD_START = "head start"
    RISKY = "risky"


@dataclass(frozen=True)
class Tuning:
    goal: Goal
    present: Measured
    finalists: dict[Role, Measured]  # the best comes first
    tried: int  # recipes

    @property
    def best(self) -> Measured:
        return self.finalists[Role.BEST]


def tune(
    present: Machine,
    goal: Goal,
    seed: int = 0,
    progress: Progress = lambda share: None,
    effort: float = 1,
) -> Tuning:
    """`effort` scales the games that are simulated."""
    if goal.scenario.rival:
        raise MatchboxError("A kit cannot be tuned against another kit.", "Try 'coach'.")
    goal = replace(goal, colours=_colours_at_hand(present.definition, goal))
    contest = _Contest(present, goal, seed, effort)
    finalists: dict[Role, Measured] = {}
    for role, kit in contest.run():
        if all(kit is not other for other in finalists.values()):
            finalists[role] = kit
        progress((list(Role).index(role) + 1) / len(Role))
    return Tuning(contest.goal, contest.now, finalists, len(contest.tried))


def _colours_at_hand(definition: Definition, goal: Goal) -> int | None:
    supplies = definition.supplies
    owned = 0 if supplies.numbers else len(supplies.colours or supplies.bead.colours)
    faces = FACES if supplies.has_dice else None
    return min(filter(None, (owned, goal.colours, faces)), default=None)


class _Contest:
    def __init__(self, present: Machine, goal: Goal, seed: int, effort: float) -> None:
        self.present, self.seed, self.effort = present, seed, effort
        self.goal = replace(goal, mistakes=0)
        self.definition = present.definition
        self.is_safe = is_sound_or_heals if present.graph.repeats else is_sound
        self.tried: set[Recipe] = set()
        self._measured: dict[Definition, Measured] = {}
        self.own = box_set_of(present, goal.pace)
        self.box_sets = [self.own]
        if goal.same_boxes:
            return
        if present.colours_needed > (goal.colours or present.colours_needed):
            supplies = replace(self.definition.supplies, colour_by_square=False)
            self.definition = replace(self.definition, supplies=supplies)
        box_sets = all_box_sets(self.definition, present, goal.pace)
        self.box_sets = [box_set for box_set in box_sets if box_set.mistakes]
        if not self.box_sets:
            raise MatchboxError(
                "A machine on the better side of this game has no losing move to unlearn.",
                "Try a larger board or heap, or keep this machine's side with --same-boxes.",
                file=present.definition.source.file,
            )
        if goal.new_loses >= NEW_LOSES:
            most = max(box_set.mistakes for box_set in self.box_sets)
            self.goal = replace(goal, mistakes=min(goal.mistakes, most))
        if all(box_set.misses(self.goal) for box_set in self.box_sets) and self._lacks_room():
            self.box_sets += self._guided()

    def _lacks_room(self) -> bool:
        """Whether any plain kit is too large, and not just too easy."""
        misses = (miss for box_set in self.box_sets for miss in box_set.misses(self.goal))
        return any(miss.limit != "new-loses" for miss in misses)

    def _guided(self) -> list[BoxSet]:
        """For each side that need not lose, until one fits. The present side comes first."""
        graph, found = self.present.graph, []
        sides = sorted(
            {side for side, _ in safe_starts(graph)}, key=lambda s: s != self.present.side
        )
        for side in sides:
            if box_set := guided_box_set(self.definition, graph, side, self.goal, self.seed):
                found.append(box_set)
                if not box_set.misses(self.goal):
                    break
        return found

    def run(self) -> Iterator[tuple[Role, Measured]]:
        goal = nearest(self.box_sets, self.goal)
        fitting = [box_set for box_set in self.box_sets if not box_set.misses(goal)]
        best, now = self.winner(goal, fitting), self.now
        as_good = now.figure <= best.figure < inf and now.box_set.boxes <= best.box_set.boxes
        if as_good and self.is_safe(now.machine.recipe) and not now.misses:
            best = now
        yield Role.BEST, best

        if not goal.same_boxes and not self.own.misses(goal) and best.box_set != self.own:
            kit = self.winner(goal, [self.own], self.present.definition)
            if kit.figure < _WORTH_A_ROW * now.figure:
                yield Role.SAME_BOXES, kit

        fewest = min(box_set.boxes for box_set in fitting)
        if fewest <= _WORTH_A_RISK * best.box_set.boxes:
            yield Role.FEWEST_BOXES, self.winner(goal, [s for s in fitting if s.boxes == fewest])

        careless = replace(
            against(parse_opponent("random")), slips=goal.scenario.slips, sets=goal.scenario.sets
        )
        if goal.aim is Aim.UNBEATABLE and goal.scenario != careless:
            kit = self.winner(replace(goal, scenario=careless), fitting)
            to_beat = best.careless.median or best.careless.games
            if (kit.careless.median or to_beat) < _WORTH_A_ROW * to_beat:
                yield Role.CARELESS, kit

        eager = replace(self.goal, new_loses=0, mistakes=0)
        helped = [s for s in self.box_sets if not s.misses(eager) and s.misses(self.goal)]
        if best.misses and helped:
            kit = self.winner(eager, helped)
            if kit.figure < _WORTH_A_ROW * best.figure or best.box_set.misses(eager):
                yield Role.HEAD_START, kit

        kit = self.winner(goal, fitting, allowed=lambda recipe: True, start=best.machine.recipe)
        if not self.is_safe(kit.machine.recipe) and kit.figure < _WORTH_A_RISK * best.figure:
            yield Role.RISKY, kit

    def winner(
        self,
        goal: Goal,
        box_sets: list[BoxSet],
        definition: Definition | None = None,
        allowed: Callable[[Recipe], bool] | None = None,
        start: Recipe | None = None,
    ) -> Measured:
        definition, allowed = definition or self.definition, allowed or self.is_safe
        most_positions = self.present.most_positions
        largest = replace(definition, recipe=max(box_sets, key=lambda each: each.moves).recipe)
        effort = int(self.effort * climb.EFFORT / game_cost(Machine(largest, most_positions)))
        ascent = climb.Climb(definition, most_positions, goal, box_sets, self.seed, allowed, effort)
        recipe = ascent.best(start or self.present.recipe)
        self.tried |= set(ascent.tallies)
        return self.measured(replace(definition, recipe=recipe))

    def measured(self, definition: Definition) -> Measured:
        if definition not in self._measured:
            machine = Machine(definition, self.present.most_positions)
            effort = int(self.effort * measure.EFFORT / game_cost(machine))
            self._measured[definition] = measure.measure(machine, self.goal, self.seed, effort)
        return self._measured[definition]

    @property
    def now(self) -> Measured:
        return self.measured(replace(self.present.definition, recipe=self.present.recipe))
