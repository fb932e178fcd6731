"""What learners share: they practise, they keep what they learn, and then they play their best.

A learner meets the game only through its rules: boards, legal moves and who won.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.definition.model import Side
from simulator.game.exact import Policy
from simulator.game.graph import START, Edge, Graph, Level
from simulator.players.games import Games, Picker, Rewards, in_order, options, play_games
from simulator.players.player import Choice, Player, Thoughts, Turn, turns_of
from simulator.players.settings import ScoringSettings, Settings

S = TypeVar("S", bound=Settings)
Scoring = TypeVar("Scoring", bound=ScoringSettings)
OVER = -1  # in place of a position, when the game has ended
_CHUNK = 16_384  # positions scored at once


class Learner(Player):
    kind: ClassVar[str]  # its name in commands and in saved files
    games_at_once: ClassVar[int] = 64  # the most that it plays before it stops to learn

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.games = 0  # practised so far
        self.sides: set[Side] = set()  # that it has practised

    @property
    def name(self) -> str:
        return self.kind

    @abstractmethod
    def practise(self, opponent: Picker | None, side: Side, count: int, done: float) -> Ints:
        """Plays games, learns from them and returns who won each. None is self-play.

        `done` is the share of the training that is over, from 0 to 1.
        """

    def policy_in_play(self, side: Side) -> Policy:
        """Like `policy`, but it may leave out positions that its own moves never lead to."""
        return self.policy(self.graph, side)


class Saveable(Learner):
    """One of ours. What a user's own learner keeps is not known, so it cannot be saved."""

    @abstractmethod
    def memory(self) -> dict[str, Any]:
        """What it has learned, as plain JSON values."""

    @abstractmethod
    def recall(self, memory: dict[str, Any]) -> None:
        """The reverse of `memory`. Raises ValueError, KeyError or TypeError if it does not fit."""


@dataclass(frozen=True)
class Steps:
    """A learner's own moves, the last moves of the games first. Each array has one entry a move."""

    edge: Ints
    reward: Floats  # earned before its next turn
    next_turn: Ints  # the position in which it is next to move, or OVER
    to_come: Floats  # this reward and all later ones in that game, discounted


def steps_of(
    graph: Graph, games: Games, sides: tuple[Side, ...], rewards: Rewards, discount: float
) -> Steps:
    parts = []
    for side in sides:
        result = rewards.for_result(games.winner, side)
        next_turn, to_come = np.full(len(result), OVER), np.zeros(len(result))
        for edges, moved in zip(games.moves[::-1], games.movers[::-1] == side, strict=True):
            if moved.any():
                reward = rewards.step + np.where(next_turn == OVER, result, 0)
                to_come = np.where(moved, reward + discount * to_come, to_come)
                parts.append((edges[moved], reward[moved], next_turn[moved], to_come[moved]))
                next_turn = np.where(moved, graph.source[edges], next_turn)
    if not parts:  # the other side resigned before the first move
        return Steps(np.zeros(0, int), np.zeros(0), np.zeros(0, int), np.zeros(0))
    return Steps(*(np.concatenate(column) for column in zip(*parts, strict=True)))


class Update(NamedTuple):
    """What one move taught. Only a learner that works towards a target of its own has one."""

    edge: Edge
    reward: float
    before: float
    after: float
    target: float | None = None
    ahead: float | None = None  # the best score of its next turn, unless the game ended


class StepLearner(Learner, Generic[S]):
    """Learns from each of its moves and the reward that followed, once the game is over."""

    notes_chances: ClassVar[bool] = False  # whether its updates are of chances, or else of scores

    def __init__(self, graph: Graph, rewards: Rewards, seed: int, settings: S) -> None:
        super().__init__(graph)
        self.rewards, self.settings = rewards, settings
        self.rng = np.random.default_rng([seed, 1])
        self.updates: list[Update] | None = None  # are noted here, for whoever puts a list in

    @property
    def discount(self) -> float:
        return 1

    @abstractmethod
    def explore(self, positions: Ints, done: float) -> Ints:
        """The moves that it plays in practice."""

    @abstractmethod
    def learn(self, steps: Steps, done: float) -> None: ...

    @abstractmethod
    def mark_play(self, policy: Policy, positions: Ints) -> None:
        """Fills in the chances of its moves there, outside practice."""

    def practise(self, opponent: Picker | None, side: Side, count: int, done: float) -> Ints:
        own = partial(self.explore, done=done)
        games = play_games(self.graph, in_order(side, own, opponent or own), count)
        sides = (side,) if opponent else (0, 1)
        steps = steps_of(self.graph, games, sides, self.rewards, self.discount)
        if len(steps.edge):
            self.learn(steps, done)
        return games.winner

    @contextmanager
    def noting(self, steps: Steps, worth: Callable[[Edge], float]) -> Iterator[None]:
        """Notes each move's `worth` before and after, if updates are wanted."""
        edges = steps.edge.tolist() if self.updates is not None else []
        before = [*map(worth, edges)]
        yield
        if self.updates is not None:
            self.updates += map(Update, edges, steps.reward.tolist(), before, map(worth, edges))

    def sometimes_random(self, positions: Ints, moves: Ints, epsilon: float) -> Ints:
        """Swaps each move, with the chance `epsilon`, for any legal one."""
        graph = self.graph
        any_move = graph.first_edge[positions] + self.rng.integers(graph.move_count[positions])
        return np.where(self.rng.random(len(positions)) < epsilon, any_move, moves)

    def policy(self, graph: Graph, side: Side) -> Policy:
        policy = np.zeros(len(graph.child))
        self.mark_play(policy, turns_of(graph, side))
        return policy

    def policy_in_play(self, side: Side) -> Policy:
        graph = self.graph
        policy, met = np.zeros(len(graph.child)), np.arange(len(graph)) == START
        asked = np.zeros(len(graph), bool)

        def spread(level: Level) -> None:
            positions, edges, _ = level
            own = met[positions] & (graph.side[positions] == side) & ~asked[positions]
            asked[positions] |= own
            self.mark_play(policy, positions.start + np.flatnonzero(own))
            source = graph.source[edges]
            played = (policy[edges] > 0) | (met[source] & (graph.side[source] != side))
            met[graph.child[edges][played]] = True

        graph.forward(met, spread)
        return policy


class ScoringLearner(StepLearner[Scoring], Saveable):
    """Gives each move a score, and outside practice plays the move that scores highest."""

    @property
    def discount(self) -> float:
        return self.settings.discount

    @abstractmethod
    def scores(self, edges: Ints) -> Floats:
        """A score for each edge. A row of `edges` holds the moves of one position."""

    def score_of(self, edge: Edge) -> float:
        return float(self.scores(np.array([[edge]]))[0, 0])

    def legal_scores(self, positions: Ints) -> Floats:
        """A row for each position: its moves' scores, and then minus infinity."""
        edges, real = options(self.graph, positions)
        return np.where(real, self.scores(edges), -np.inf)

    def best_moves(self, positions: Ints) -> Ints:
        return np.asarray(self.graph.first_edge[positions] + self.legal_scores(positions).argmax(1))

    def choose(self, turn: Turn) -> Choice:
        return self.graph.move_of(int(self.best_moves(np.array([turn.position]))[0])).name

    def mark_play(self, policy: Policy, positions: Ints) -> None:
        for start in range(0, len(positions), _CHUNK):
            policy[self.best_moves(positions[start : start + _CHUNK])] = 1

    def thoughts(self, turn: Turn) -> Thoughts:
        scores = self.legal_scores(np.array([turn.position]))[0]
        by_edge = zip(self.graph.edges(turn.position), scores, strict=True)
        marks = {edge: f"{score:+z.2f}" for edge, score in by_edge}
        return Thoughts(marks, "reward")


def finite_numbers(stored: object, shape: tuple[int, ...]) -> Floats:
    """Numbers from a saved file."""
    array = np.array(stored)
    if array.dtype.kind not in "if" or array.shape != shape or not (abs(array) < 1e30).all():
        raise ValueError("not the numbers that were expected")
    return array.astype(float)
