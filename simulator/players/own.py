"""Players and learners that a user has written in Python."""

import random
import re
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from inspect import signature
from typing import Any

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.definition.model import Side
from simulator.errors import MatchboxError, did_you_mean
from simulator.game.exact import Policy
from simulator.game.graph import Edge, Graph
from simulator.players.games import Rewards, asking_picker
from simulator.players.learner import OVER, StepLearner, Steps
from simulator.players.player import Choice, Player, Turn, as_chances, turns_of
from simulator.players.settings import OwnSettings, setting_name, shown_name

Guard = Callable[[], AbstractContextManager[None]]  # their code runs inside it
_MOST_SAMPLES = 100  # of each position, for a player that throws its own dice
_MOST_QUESTIONS, _WHILE_LEARNING = 300_000, 2_000


class OwnClass:
    """The user's class. Its keyword arguments are its settings."""

    def __init__(
        self,
        theirs: Callable[..., Any],
        guard: Guard = nullcontext,
        on_sampling: Callable[[str, int], None] = lambda name, samples: None,
        file: str = "",
    ) -> None:
        self.file = file
        self.theirs, self.guard, self.on_sampling = theirs, guard, on_sampling
        self.name: str = getattr(theirs, "__name__", "your own")
        self.is_sampled = False

    @classmethod
    def of(cls, given: Any) -> "OwnClass":
        """From a class, or from one player that is to be used as it is."""
        if not hasattr(given, "choose"):
            remedy = "Give a name, or a class with the method 'choose(self, turn)'."
            raise MatchboxError(f"{given!r} is not a player.", remedy)
        if isinstance(given, type):
            return cls(given)
        own = cls(lambda: given)
        own.name = type(given).__name__
        return own

    @property
    def setting_names(self) -> list[str]:
        return [*dict.fromkeys([*signature(self.theirs).parameters, *OwnSettings.names()])]

    def player(self, **arguments: object) -> "OwnPlayer":
        with self.guard():
            return OwnPlayer(self.theirs(**arguments), self)

    def learner(
        self, graph: Graph, rewards: Rewards, seed: int, settings: Mapping[str, object]
    ) -> "OwnLearner":
        given = {setting_name(name): value for name, value in settings.items()}
        for name in (name for name in given if name not in self.setting_names):
            remedy = did_you_mean(shown_name(name), map(shown_name, self.setting_names))
            raise MatchboxError(f"{self.name} has no setting '{shown_name(name)}'.", remedy)
        ours = {name: given.pop(name) for name in OwnSettings.names() if name in given}
        seed_own_dice(seed)
        player = self.player(**{name: _as_number(value) for name, value in given.items()})
        if not hasattr(player.theirs, "learn"):
            remedy = "Give it the method 'learn(self, turn, move, reward, next_turn)'."
            raise MatchboxError(f"{self.name} cannot learn.", remedy)
        return OwnLearner(graph, rewards, seed, OwnSettings().changed(ours), player)


def _as_number(value: object) -> object:
    """What was typed becomes a number, if it is one."""
    if isinstance(value, str) and re.fullmatch(r"[\d.]+:[\d.]+", value):
        cause = f"A setting of your own class cannot change during training, as '{value}' would."
        raise MatchboxError(cause, "Give one number.")
    for kind in (int, float) if isinstance(value, str) else ():
        with suppress(ValueError):
            return kind(str(value))
    return value


def seed_own_dice(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed % 2**32)


class OwnPlayer(Player):
    """Only `choose` is used, so the class may name its other parts as it likes."""

    def __init__(self, theirs: Any, source: OwnClass) -> None:
        self.theirs, self.source = theirs, source
        self._policies: dict[tuple[Graph, Side], Policy] = {}

    @property
    def name(self) -> str:
        return self.source.name

    def _ask(self, turn: Turn) -> Floats:
        with self.source.guard():
            return as_chances(turn, self.theirs.choose(turn))

    def choose(self, turn: Turn) -> Choice:
        weights = self._ask(turn).tolist()
        return dict(zip(turn.moves, weights, strict=True)) if any(weights) else None

    def policy(self, graph: Graph, side: Side) -> Policy:
        if (graph, side) not in self._policies:
            self._policies[graph, side] = policy = np.zeros(len(graph.child))
            self.mark_play(graph, policy, turns_of(graph, side), _MOST_QUESTIONS)
        return self._policies[graph, side]

    def mark_play(self, graph: Graph, policy: Policy, positions: Ints, questions: int) -> None:
        """If it throws dice of its own, it is asked about that many `questions` in all."""
        turns = [Turn(graph, position) for position in positions.tolist()]
        if not turns:
            return

        def ask_all() -> Floats:
            return np.concatenate([*map(self._ask, turns)])

        dice = random.getstate()
        answers = [ask_all(), ask_all()]
        if not (
            self.exact and np.array_equal(answers[0], answers[1]) and random.getstate() == dice
        ):
            samples = int(np.clip(questions // len(turns), 2, _MOST_SAMPLES))
            if not self.source.is_sampled:  # a race makes many of it, and one note is enough
                self.source.on_sampling(self.name, samples)
            self.exact, self.source.is_sampled = False, True
            answers += [ask_all() for _ in range(samples - 2)]
        edges = [edge for turn in turns for edge in graph.edges(turn.position)]
        policy[edges] = np.mean(answers, axis=0)


class OwnLearner(StepLearner[OwnSettings]):
    """In practice some of its moves are swapped for random ones, as with our own learners."""

    kind = "own"
    notes_chances = True

    def __init__(
        self, graph: Graph, rewards: Rewards, seed: int, settings: OwnSettings, player: OwnPlayer
    ) -> None:
        super().__init__(graph, rewards, seed, settings)
        self.player = player

    @property
    def name(self) -> str:
        return self.player.name

    def choose(self, turn: Turn) -> Choice:
        return self.player.choose(turn)

    def mark_play(self, policy: Policy, positions: Ints) -> None:
        self.player.mark_play(self.graph, policy, positions, _WHILE_LEARNING)
        self.exact = self.player.exact

    def policy_in_play(self, side: Side) -> Policy:
        policy = super().policy_in_play(side)
        if not (self.games or policy.any()):
            cause = f"{self.name} resigns every game, as its 'choose' returns None."
            raise MatchboxError(cause, "Is a 'return' missing?")
        return policy

    def explore(self, positions: Ints, done: float) -> Ints:
        moves = asking_picker(self.graph, self.player, self.rng)(positions)
        return self.sometimes_random(positions, moves, self.settings.exploration.at(done))

    def chance_of(self, edge: Edge) -> float:
        policy = np.zeros(len(self.graph.child))
        self.mark_play(policy, self.graph.source[[edge]])
        return float(policy[edge])

    def learn(self, steps: Steps, done: float) -> None:
        graph = self.graph
        each = zip(
            steps.edge.tolist(), steps.reward.tolist(), steps.next_turn.tolist(), strict=True
        )
        with self.noting(steps, self.chance_of), self.player.source.guard():
            for edge, reward, position in each:
                turn = Turn(graph, int(graph.source[edge]))
                next_turn = None if position == OVER else Turn(graph, position)
                self.player.theirs.learn(turn, graph.move_of(edge).name, reward, next_turn)
