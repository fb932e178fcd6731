"""What can happen to a machine, so that its rulebook tells of that and nothing else."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from simulator.arrays import Bools, Ints
from simulator.definition.model import Result, Reward
from simulator.game.graph import START, Level
from simulator.game.referee import winner_when
from simulator.machine.actions import Action
from simulator.machine.machine import Machine


@dataclass(frozen=True)
class Cases:
    actions: frozenset[Action]
    results: tuple[Result, ...]
    rewards: dict[Result, Reward | None]  # None where no bead can ever change
    box_can_empty: bool
    can_run_dry: bool
    last_bead_stays: bool  # the `never` rule can come into play
    adds_beads: bool
    most_draws: int  # in one game


def removes(reward: Reward | None) -> bool:
    return reward is not None and reward.beads < 0


def _ends_in(machine: Machine, result: Result) -> Bools:
    ended: Bools = machine.graph.winner == winner_when(machine.side, result)
    return ended | (machine.action == Action.HOPELESS) if result == Result.LOSS else ended


def leads_to(machine: Machine, result: Result, *, past_boxes: bool = True) -> Bools:
    """position -> whether the game can end so from there, if need be without another bead."""
    ended = _ends_in(machine, result)
    passes = past_boxes | (machine.action != Action.BOX)

    def combine(level: Level, ahead: Bools) -> Any:
        onward = np.logical_or.reduceat(ahead & machine.played[level.edges], level.starts)
        return (onward & passes[level.positions]) | ended[level.positions]

    return machine.graph.backward(ended.copy(), combine)


def _blamed(machine: Machine, result: Result, reward: Reward) -> Bools:
    """position -> whether a bead that leads there can be removed after such a result."""
    recipe = machine.recipe
    resigns = result == Result.LOSS and recipe.empty_box == "resign"
    # These can empty a box of good moves, and then the machine may resign anywhere.
    unsound = recipe.trusts_opponent or removes(recipe.after_win) or removes(recipe.after_draw)
    if resigns and unsound:
        return np.ones(len(machine.graph), bool)
    if reward.target == "last move" and not resigns:
        return leads_to(machine, result, past_boxes=False)
    if reward.target == "every move" or unsound:
        return leads_to(machine, result)
    ended = _ends_in(machine, result)

    # Blame passes back through a box only when all its moves can be blamed.
    def combine(level: Level, ahead: Bools) -> Any:
        some = np.logical_or.reduceat(ahead & machine.played[level.edges], level.starts)
        every = np.logical_and.reduceat(ahead, level.starts)
        at_box = machine.action[level.positions] == Action.BOX
        return np.where(at_box, every, some) | ended[level.positions]

    return machine.graph.backward(ended.copy(), combine)


def _can_lose_every_bead(machine: Machine, rewards: dict[Result, Reward | None]) -> Bools:
    """box -> whether the rules could take all of its beads. In doubt, yes."""
    after = machine.graph.child[machine.slot_edge]
    removable = np.zeros(len(after), bool)
    for result, reward in rewards.items():
        if reward and reward.beads < 0:
            blamed = _blamed(machine, result, reward)[after]
            if reward.target == "last choice":  # an earlier box must have had the choice
                later = machine.reached & (machine.graph.depth // 2 + 1 > machine.turn[0])
                blamed &= np.isin(machine.slot_box, machine.box_of[later])
            removable |= blamed
    # Keeping one colour on trust may keep any of them.
    enough = np.logical_or if machine.recipe.trusts_opponent else np.logical_and
    return np.asarray(enough.reduceat(removable, machine.first_slot[:-1]))


def _most_draws(machine: Machine) -> int:
    def combine(level: Level, ahead: Ints) -> Any:
        most = np.maximum.reduceat(ahead * machine.played[level.edges], level.starts)
        return most + (machine.action[level.positions] == Action.BOX)

    return int(machine.graph.backward(np.zeros(len(machine.graph), np.int64), combine)[START])


def cases_of(machine: Machine) -> Cases:
    recipe, after = machine.recipe, machine.graph.child[machine.slot_edge]
    results = [result for result in Result if _ends_in(machine, result)[machine.reached].any()]
    rewards = {r: recipe.reward(r) if leads_to(machine, r)[after].any() else None for r in results}
    win = rewards.get(Result.WIN)
    wins_by_bead = machine.graph.wins_at_once[machine.slot_edge].any()
    if win and win.keep and win.target == "last move" and not wins_by_bead:
        rewards[Result.WIN] = None
    exhausted = _can_lose_every_bead(machine, rewards)
    empties = bool(exhausted.any()) and recipe.empty_box != "never"
    if empties and recipe.empty_box == "resign" and rewards.get(Result.LOSS) is None:
        rewards[Result.LOSS] = recipe.after_loss  # resigning is the only way to lose
        exhausted |= removes(recipe.after_loss)
    return Cases(
        actions=frozenset(map(Action, np.unique(machine.action[machine.reached]).tolist())),
        results=tuple(sorted(rewards)),
        rewards=rewards,
        box_can_empty=empties,
        can_run_dry=empties and bool(exhausted[machine.turn == machine.turn[0]].any()),
        last_bead_stays=bool(exhausted.any()) and not empties,
        adds_beads=any(reward and reward.beads > 0 for reward in rewards.values()),
        most_draws=_most_draws(machine),
    )


def losing_slots(machine: Machine) -> Bools:
    """slot -> whether its move throws away a game that could still be saved.

    Only boxes that come up while the machine makes no such mistake are counted.
    """
    graph = machine.graph
    throws = (graph.side[graph.source] == machine.side) & (graph.value[graph.child] == 1)
    sound = machine.played & ~throws
    comes_up = np.zeros(len(graph), bool)
    comes_up[START] = True
    for level in graph.levels:
        onward = sound[level.edges] & comes_up[graph.source[level.edges]]
        comes_up[graph.child[level.edges][onward]] = True
    met = np.isin(np.arange(len(machine.label)), machine.box_of[comes_up & (graph.value >= 0)])
    return np.asarray(throws[machine.slot_edge] & met[machine.slot_box])
