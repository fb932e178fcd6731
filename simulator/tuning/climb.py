"""Climbs from recipe to better recipe, spending most simulated games on the promising ones.

Effort is counted in games and not in seconds, so that a seed always gives the same result.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from math import sqrt

import numpy as np

from simulator.definition.model import Definition, Recipe, Result
from simulator.forecast.runs import MOST_KITS, Detail, Runs, run_kits
from simulator.machine.machine import Machine
from simulator.machine.rewards import why_not_allowed
from simulator.shake.advice import capacity
from simulator.tuning import recipes
from simulator.tuning.box_sets import BoxSet
from simulator.tuning.goal import Aim, Goal

EFFORT = 15_000_000  # games for one climb
FIRST_KIT = MOST_KITS  # the finalists are measured on kits 0 and up, which no search has seen
_LONGEST = 20_000  # games; a typical kit is not followed for longer
_PATIENCE = 6  # other kits may take this many times as long as a typical one
_HEATS = (1, 4, 16, 48)  # kits in each heat of a race, as multiples of the first
_MOST_STEPS = 8
_EACH_RUN = 5000  # games that take as long as starting a run
_PRICE_OF_A_RULE = 0.02  # one more rule must gain this share, beyond what luck could give
_PRICE_OF_SIZE = 0.04  # a power: twice the boxes, or twice the beads, must gain 3%
_EARLY_LOSSES = 0.2  # at a fair, the weight of the whole day beside its last fifth


@dataclass
class _Score:
    kits: int = 0
    total: float = 0
    price: float = 1  # infinite if the recipe does not fit

    @property
    def score(self) -> float:
        return (self.total / self.kits + 1e-9) * self.price


class Climb:
    """Finds the best recipe for one goal on these box sets. A lower score is better."""

    def __init__(
        self,
        definition: Definition,
        most_positions: int,
        goal: Goal,
        box_sets: list[BoxSet],
        seed: int,
        allowed: Callable[[Recipe], bool] = recipes.is_sound,
        effort: int = EFFORT,
    ) -> None:
        self.goal, self.seed, self.allowed = goal, seed, allowed
        self.box_sets = {box_set.recipe: box_set for box_set in box_sets}
        self.capacity = capacity(definition.supplies.container, definition.supplies.bead)
        self.supplies = definition.supplies
        self.effort = self.left = effort
        self.tallies: dict[Recipe, _Score] = {}
        self.machine = lru_cache(maxsize=8)(
            lambda recipe: Machine(replace(definition, recipe=recipe), most_positions)
        )
        self.repeats = self.machine(next(iter(self.box_sets))).graph.repeats
        self.horizon, self.first_heat = self._plan()

    def best(self, *starts: Recipe) -> Recipe:
        """Starts from the plainest bead rules and from those of `starts`, on every box set."""
        plainest = Recipe(), Recipe(shared=self.goal.scenario.sets > 1)
        if self.repeats:
            starts += (recipes.HEALING,)
        field = [plain.with_beads_of(r) for plain in self.box_sets for r in (*plainest, *starts)]
        leader = self._race(self._first_leader(), field)
        for _ in range(_MOST_STEPS):
            moved = (plain.with_beads_of(leader) for plain in self.box_sets)
            winner = self._race(
                leader, [*recipes.one_change_from(leader, self.goal.scenario.sets), *moved]
            )
            if winner == leader:
                break
            leader = winner
        return leader

    def _first_leader(self) -> Recipe:
        plain = next(iter(self.box_sets))
        healing = plain.with_beads_of(recipes.HEALING)
        usable = self.allowed(healing) and not why_not_allowed(healing, self.supplies)
        return healing if self.repeats and usable and not plain.guided else plain

    def _plan(self) -> tuple[int, int]:
        """How many games a kit may take, and how many kits a recipe first gets."""
        smallest = next(iter(self.box_sets.values()))
        usual = horizon = self.goal.games_at(smallest.pace)
        if self.goal.aim is Aim.UNBEATABLE:
            pilot = self._run(self._first_leader(), 0, 12, _LONGEST).unbeatable_at
            usual = max(10, int(np.median(pilot[pilot >= 0]))) if pilot.max() >= 0 else _LONGEST
            horizon = _PATIENCE * usual
        return horizon, int(np.clip(self.effort / (1000 * usual), 1, 64))

    def _race(self, leader: Recipe, others: Iterable[Recipe]) -> Recipe:
        """Each heat keeps the best quarter and gives them more kits. The leader runs in all."""
        fitted = dict.fromkeys(recipes.within(recipe, self.capacity) for recipe in others)
        field = [
            recipe
            for recipe in fitted
            if self.allowed(recipe)
            and recipes.rule_count(recipe) <= recipes.MOST_RULES + (2 if self.repeats else 0)
            and not why_not_allowed(recipe, self.supplies)
        ]
        winner = leader
        for multiple in _HEATS:
            entered = dict.fromkeys([leader, *field])
            ran = [recipe for recipe in entered if self._try(recipe, multiple * self.first_heat)]
            if len(ran) < min(2, len(entered)):
                return winner if self._clearly_beats(winner, leader) else leader
            ranked = sorted(ran, key=lambda recipe: self.tallies[recipe].score)
            winner, field = ranked[0], ranked[: max(2, len(ranked) // 4)]
        return winner

    def _clearly_beats(self, recipe: Recipe, leader: Recipe) -> bool:
        """For a race that was cut short, whose winner may only have been lucky."""
        if recipe == leader:
            return False
        tally = self.tallies[recipe]
        return tally.score * (1 + 1 / sqrt(tally.kits)) < self.tallies[leader].score

    def _try(self, recipe: Recipe, kits: int) -> bool:
        """Brings a recipe's tally up to this many kits. False if the effort is spent."""
        tally = self.tallies.get(recipe, _Score())
        if tally.kits >= kits:
            return True
        if self.left <= 0:
            return False
        box_set, fair = self.box_sets[recipe.with_beads_of(Recipe())], self.goal.aim is Aim.FAIR
        games = self.goal.games_at(box_set.pace) if fair else self.horizon
        runs = self._run(recipe, tally.kits, kits - tally.kits, games)
        tally.total += _losses(runs) if fair else _games(runs)
        tally.price = self._price(recipe, box_set, runs)
        tally.kits = kits
        self.tallies[recipe] = tally
        return True

    def _run(self, recipe: Recipe, done: int, kits: int, games: int) -> Runs:
        machine, fair = self.machine(recipe), self.goal.aim is Aim.FAIR
        runs = run_kits(
            machine,
            self.goal.scenario,
            kits,
            games,
            self.seed,
            Detail(marks=5 if fair else 1),
            first_kit=FIRST_KIT + done,
            until_unbeatable=not fair,
        )
        setting_up = len(machine.graph.child) // 2 + kits * len(machine.start) // 20 + _EACH_RUN
        self.left -= int(runs.results.sum()) * self.goal.scenario.groups(machine) + setting_up
        return runs

    def _price(self, recipe: Recipe, box_set: BoxSet, runs: Runs) -> float:
        """What a recipe costs besides games: rules, beads, and the time that a game takes."""
        machine = self.machine(recipe)
        beads = int(machine.start.sum())
        fullest = np.add.reduceat(machine.start, machine.first_slot[:-1]).max()
        overflows = self.capacity and max(recipe.beads) > 1 and fullest > self.capacity
        if overflows or beads + runs.spares.max(axis=0).sum() > (self.goal.beads or np.inf):
            return np.inf
        luck = 0.7 / sqrt(_HEATS[-1] * self.first_heat)
        rules = recipes.rule_count(recipe) + (recipe.beads != (1,))
        price = (1 + _PRICE_OF_A_RULE + luck) ** rules * (beads * box_set.boxes) ** _PRICE_OF_SIZE
        by_the_clock = self.goal.aim is Aim.UNBEATABLE and self.goal.minutes
        return float(price / box_set.pace if by_the_clock else price)


def _games(runs: Runs) -> float:
    """Games until unbeatable, summed. A kit that never gets there counts two or three times."""
    failed = runs.games * (2 + runs.worst_case)
    return float(np.where(runs.unbeatable_at >= 0, runs.unbeatable_at, failed).sum())


def _losses(runs: Runs) -> float:
    """The share of late games lost, and a little of the whole day's, summed."""
    marks, losses = runs.marks, runs.mean_results[:, Result.LOSS]
    late = (losses[-1] - losses[-2]) / (marks[-1] - marks[-2])
    return float(runs.kits * (late + _EARLY_LOSSES * losses[-1] / marks[-1]))
