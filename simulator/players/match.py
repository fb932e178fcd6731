"""Two players against each other: worked out exactly, or played out. Nobody learns."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt

import numpy as np

from simulator.definition.model import Side
from simulator.errors import MatchboxError
from simulator.game import exact
from simulator.game.exact import Policy
from simulator.game.graph import START, Graph
from simulator.game.referee import DRAWN
from simulator.players.games import Rewards, asking_picker, in_order, play_games, policy_picker
from simulator.players.player import Leaves, Player

_AT_ONCE = 10_000
SAMPLED = 10_000  # games, for the chances in a game that repeats


@dataclass(frozen=True, repr=False)
class Chances:
    """One side's chances against an opponent, and against the worst that it could meet."""

    wins: float
    draws: float
    losses: float
    worst_case: float
    unbeatable: bool

    def __repr__(self) -> str:
        results = f"wins {self.wins:.1%}, draws {self.draws:.1%}, loses {self.losses:.1%}"
        return f"<It {results}; worst case {self.worst_case:.1%}>"


@dataclass(frozen=True)
class Tally:
    """Games that were played out. The rewards are the first player's, then the second's."""

    first: int
    draw: int
    second: int
    mean_reward: tuple[float, ...]
    reward_spread: tuple[float, ...]  # standard deviations

    @property
    def games(self) -> int:
        return self.first + self.draw + self.second


def _sampled(graph: Graph, first: Policy, second: Policy, games: int) -> tuple[float, ...]:
    rng = np.random.default_rng(0)
    pickers = policy_picker(graph, first, rng), policy_picker(graph, second, rng)
    winners = play_games(graph, pickers, games).winner
    return tuple(float((winners == winner).mean()) for winner in (0, DRAWN, 1))


def chances_against(
    graph: Graph, side: Side, policy: Policy, opponent: Policy, games: int = SAMPLED
) -> Chances:
    """Exact, unless the game repeats. Then the past matters, so it plays `games`."""
    both = in_order(side, policy, opponent)
    outcomes = (
        _sampled(graph, *both, games) if graph.repeats else exact.outcome_chances(graph, *both)
    )
    wins, draws, losses = (min(chance, 1) for chance in (outcomes[::-1] if side else outcomes))
    worst = exact.as_worst_case(graph, min(exact.loss_chances(graph, side, policy)[START], 1))
    return Chances(wins, draws, losses, worst, not exact.beatable(graph, side, policy)[START])


def policies(graph: Graph, players: tuple[Player, Player]) -> list[Policy | None]:
    """Each side's policy, once a coach has studied the other. A live player has none."""
    if all(player.studies_rival for player in players):
        cause = "A coach plays on the other side's habits, so two coaches cannot meet."
        raise MatchboxError(cause, "Make one of them 'perfect'.")
    found: list[Policy | None] = [None, None]
    for side in sorted((0, 1), key=lambda side: players[side].studies_rival):
        player, rival = players[side], found[1 - side]
        if player.studies_rival and rival is not None:
            player.study(graph, 1 - side, rival)
        found[side] = None if player.live else player.policy(graph, side)
    return found


def play_out(
    graph: Graph,
    players: tuple[Player, Player],
    known: list[Policy | None],
    games: int,
    rewards: Rewards,
    seed: int,
    report: Callable[[float], None] = lambda share: None,
) -> Tally:
    """`known` holds the players' `policies`. It stops early if a live player leaves."""
    rng = np.random.default_rng(seed)
    first, second = (
        asking_picker(graph, player, rng)
        if policy is None or not player.exact
        else policy_picker(graph, policy, rng)
        for player, policy in zip(players, known, strict=True)
    )
    at_once = 1 if any(player.live for player in players) else _AT_ONCE
    counts, sums, squares = np.zeros(3, int), np.zeros(2), np.zeros(2)
    for played in range(0, games, at_once):
        try:
            batch = play_games(graph, (first, second), min(at_once, games - played))
        except Leaves:
            break
        counts += np.bincount(batch.winner, minlength=3)
        for side, player in enumerate(players):
            earned = batch.total_rewards(side, rewards)
            sums[side] += earned.sum()
            squares[side] += np.square(earned).sum()
            if not (side and players[0].live):  # two people share one screen
                player.hear_result(side, int(batch.winner[-1]))
        report(counts.sum() / games)
    means, mean_squares = sums / max(counts.sum(), 1), squares / max(counts.sum(), 1)
    spreads = tuple(sqrt(max(variance, 0)) for variance in mean_squares - means**2)
    return Tally(int(counts[0]), int(counts[DRAWN]), int(counts[1]), tuple(means.tolist()), spreads)
