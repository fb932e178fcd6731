"""What can happen to a machine, so that its rulebook tells of that and nothing else."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from simulator.arrays import Bools, Ints
from simulator.chance import Chance
from simulator.definition.model import Result
from simulator.game.graph import Level
from simulator.machine.actions import Action
from simulator.machine.blame import ends_in
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine
from simulator.machine.repeats import on_circles
from simulator.machine.rewards import RewardRule
from simulator.machine.round import Round

_SAMPLED = 200


@dataclass(frozen=True)
class Cases:
    actions: frozenset[Action]
    results: tuple[Result, ...]
    rewards: dict[Result, RewardRule | None]  # None where no bead can ever change
    box_can_empty: bool  # without a slip, and other than one with a heart
    can_run_dry: bool  # the same for a box of its first turn
    last_bead_stays: bool  # the `never` rule can come into play
    adds_beads: bool
    bead_ends_every_win: bool
    most_draws: int  # in one game; where it repeats, in nearly every game
    box_comes_again: bool
    circles_without_box: bool


def _can_lose_every_bead(machine: Machine, rules: Iterable[RewardRule | None]) -> Bools:
    """box -> whether these rules could take all of its beads. In doubt, yes."""
    removable = np.zeros(len(machine.start), bool)
    for rule in filter(None, rules):
        removable |= rule.can_empty(machine, machine.learning)
    # Keeping one colour on trust may keep any of them.
    enough = np.logical_or if machine.learning.trusts_opponent else np.logical_and
    return np.asarray(enough.reduceat(removable, machine.first_slot[:-1]))


@lru_cache(maxsize=4)
def random_games(machine: Machine) -> list[Round]:
    """A new kit's, against random play: for what no pass can tell of a game that repeats."""
    chance, games = Chance(0), [Round(Kit(machine), number) for number in range(_SAMPLED)]
    for game in games:
        game.play_at_random(chance)
    return games


def _most_draws(machine: Machine) -> int:
    if machine.graph.repeats:
        return max(1, sorted(len(game.drawn) for game in random_games(machine))[-_SAMPLED // 20])

    def combine(level: Level, ahead: Ints) -> Any:
        most = np.maximum.reduceat(ahead * machine.played[level.edges], level.starts)
        return most + (machine.action[level.positions] == Action.BOX)

    return int(
        machine.graph.backward(np.zeros(len(machine.graph), np.int64), combine)[
            [*machine.starts]
        ].max()
    )


@lru_cache(maxsize=4)
def cases_of(machine: Machine) -> Cases:
    learning, loss = machine.learning, machine.learning.rewards[Result.LOSS]
    rewards = {
        result: rule if rule and rule.can_act(machine) else None
        for result, rule in zip(Result, learning.rewards, strict=True)
        if ends_in(machine, result)[machine.reached].any()
    }
    exhausted = _can_lose_every_bead(machine, rewards.values())
    stays, never_rests_empty = machine.keeps_last_bead, machine.keeps_last_bead | machine.has_heart
    empties = bool((exhausted & ~never_rests_empty).any())
    if empties and learning.empty_box.resigns and rewards.get(Result.LOSS) is None:
        rewards[Result.LOSS] = loss  # resigning is the only way to lose
        exhausted |= loss is not None and loss.beads < 0
    graph = machine.graph
    wins = (
        machine.played & machine.reached[graph.source] & (graph.winner[graph.child] == machine.side)
    )
    return Cases(
        actions=frozenset(map(Action, np.unique(machine.action[machine.reached]).tolist())),
        results=tuple(sorted(rewards)),
        rewards=rewards,
        box_can_empty=empties,
        can_run_dry=empties and bool((exhausted & ~never_rests_empty)[machine.is_first].any()),
        last_bead_stays=learning.keeps_colours or bool((exhausted & stays).any()),
        adds_beads=any(reward and reward.beads > 0 for reward in rewards.values()),
        bead_ends_every_win=bool((machine.action[graph.source[wins]] == Action.BOX).all()),
        most_draws=_most_draws(machine),
        box_comes_again=bool((on_circles(machine) & (machine.action == Action.BOX)).any()),
        circles_without_box=bool(on_circles(machine, past_boxes=False).any()),
    )


def losing_slots(machine: Machine, kit: Kit | None = None) -> Bools:
    """slot -> whether its move throws away a game that could still be saved.

    Only boxes that come up while the machine makes no such mistake are counted. With a `kit`,
    only the moves that it can still play are.
    """
    graph = machine.graph
    own = graph.side[graph.source] == machine.side
    loses = machine.doomed
    throws = own & loses[graph.child]
    played = machine.played & (~own | (kit.policy() > 0)) if kit else machine.played
    sound = played & ~throws
    comes_up = np.zeros(len(graph), bool)
    comes_up[machine.judged] = True

    def spread(level: Level) -> None:
        onward = sound[level.edges] & comes_up[graph.source[level.edges]]
        comes_up[graph.child[level.edges][onward]] = True

    graph.forward(comes_up, spread)
    met = np.isin(np.arange(len(machine.label)), machine.box_of[comes_up & ~loses])
    left = kit.slot_chances() > 0 if kit else True
    return np.asarray(throws[machine.slot_edge] & met[machine.slot_box] & left)
