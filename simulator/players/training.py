"""Trains a learner, and stops now and then to work out exactly how well it would play."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from simulator.definition.model import SIDES, Side
from simulator.errors import MatchboxError
from simulator.game.exact import Policy, random_policy
from simulator.game.graph import Graph
from simulator.players.games import Picker, asking_picker, policy_picker
from simulator.players.learner import Learner, StepLearner, Update
from simulator.players.match import Chances, chances_against
from simulator.players.matchbox import Matchbox
from simulator.players.player import Leaves, Player

_EDGES_A_GAME = 20_000  # a coach looks again after each game, or less often in a larger game


@dataclass(frozen=True)
class Check:
    """How the learner's best play stood after some games."""

    games: int
    seconds: float  # spent on training so far, without the checks
    standing: Chances  # against random play


SPARRING_PARTNER = "careful:0.5"  # for a matchbox, which cannot play itself, and for a race
TRACED_GAMES = 3
PLAYS = (*SIDES, "both")  # what a learner may be asked to play
_BOTH = PLAYS.index("both")


def usual_opponent(learner: Learner) -> str:
    return SPARRING_PARTNER if isinstance(learner, Matchbox) else "self"


def main_side(usual: Side, asked: int | None) -> Side:
    """The one that is reported on. `asked` is a place in PLAYS."""
    return usual if asked is None or asked == _BOTH else asked


def sides_to_train(
    learner: Learner, usual: Side, asked: int | None, plays_itself: bool
) -> tuple[Side, ...]:
    """The `main_side` comes first."""
    usual = next(iter(learner.sides)) if len(learner.sides) == 1 else usual
    main = main_side(usual, asked)
    past_selves = isinstance(learner, StepLearner) and getattr(
        learner.settings, "past_selves", False
    )
    both = (
        plays_itself or past_selves or asked == _BOTH or (asked is None and len(learner.sides) == 2)
    )
    if isinstance(learner, Matchbox) and (both or main != usual):
        cause = f"This matchbox has boxes only for playing {SIDES[usual]}."
        raise MatchboxError(cause, "Train it on that side, against an opponent other than 'self'.")
    return (main, 1 - main) if both else (main,)


def usual_games(graph: Graph) -> int:
    """A round number of games that grows with the size of the game."""
    enough = (games for games in (5_000, 20_000, 50_000) if games >= 25 * graph.distinct_count)
    return next(enough, 100_000)


def check_points(graph: Graph, games: int) -> list[int]:
    """From 0 to `games`, further apart as they go. A large game gets fewer, as each is slow."""
    count = int(np.clip(20_000_000 // len(graph.child), 10, 100))
    return [0, *np.unique(np.geomspace(1, games, count).round().astype(int)).tolist()]


def unbeatable_since(checks: list[Check]) -> Check | None:
    """The check from which it was unbeatable at every check."""
    since = None
    for check in checks:
        since = (since or check) if check.standing.unbeatable else None
    return since


_SAMPLED = 1000  # games at each check, where the game repeats


class _Sparring:
    """Gives the learner's opponent for each batch of games."""

    def __init__(self, learner: Learner, opponent: Player | None, seed: int) -> None:
        self.learner, self.opponent = learner, opponent
        self.rng = np.random.default_rng([seed, 2])
        self.studied: dict[Side, int] = {}
        self.policies: dict[Side, Policy] = {}

    def against(self, side: Side) -> Picker | None:
        learner, opponent, graph = self.learner, self.opponent, self.learner.graph
        if opponent is None:
            return None
        if opponent.live:
            return asking_picker(graph, opponent, self.rng)
        stale = learner.games > self.studied.get(side, 0) + len(graph.child) // _EDGES_A_GAME
        if side not in self.policies or (stale and opponent.studies_rival):
            if opponent.studies_rival:
                opponent.study(graph, side, learner.policy(graph, side))
            self.policies[side] = opponent.policy(graph, 1 - side)
            self.studied[side] = learner.games
        return policy_picker(graph, self.policies[side], self.rng)


def train(
    learner: Learner,
    opponent: Player | None,
    sides: tuple[Side, ...],
    games: int,
    seed: int = 0,
    report: Callable[[float], None] = lambda share: None,
    trace: dict[int, list[Update]] | None = None,
) -> list[Check]:
    """With no opponent it plays itself. It takes the `sides` in turn; the first is checked.

    A `trace` is given the updates of its first games and its last, by the number of the game.
    """
    graph, sparring = learner.graph, _Sparring(learner, opponent, seed)
    yardstick, checks = random_policy(graph), list[Check]()
    most_at_once = 1 if opponent and opponent.live else learner.games_at_once
    played, batches, seconds, leaving = 0, 0, 0.0, False
    for stop in check_points(graph, games):
        began = perf_counter()
        while played < stop and not leaving:
            # Early on it learns after every game, as a matchbox does. Later, batches are quicker.
            count = min(1 + played // 50, most_at_once, stop - played)
            side = sides[batches % len(sides)]
            if trace is not None and isinstance(learner, StepLearner):
                is_traced = played < TRACED_GAMES or played + count == games
                learner.updates = trace.setdefault(played + count, []) if is_traced else None
            try:
                winners = learner.practise(sparring.against(side), side, count, played / games)
            except Leaves:
                leaving = True
                break
            if opponent:
                opponent.hear_result(1 - side, int(winners[-1]))
            learner.games += count
            learner.sides |= {side} if opponent else {0, 1}
            played, batches = played + count, batches + 1
            report(played / games)
        seconds += perf_counter() - began
        if not checks or played > checks[-1].games:
            policy = learner.policy_in_play(sides[0])
            checks.append(
                Check(
                    played, seconds, chances_against(graph, sides[0], policy, yardstick, _SAMPLED)
                )
            )
    return checks
