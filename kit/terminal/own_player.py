"""A player that the user has written in Python. Its mistakes are reported by file and line."""

import random
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from inspect import isabstract
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from kit.terminal.console import tell
from kit.text.catalogue import t
from simulator.definition.model import Side
from simulator.errors import MatchboxError
from simulator.game.exact import Policy
from simulator.game.graph import Graph
from simulator.players.player import Choice, Player, Turn, as_chances, turns_of
from simulator.reading.text import decode, read_bytes

_MOST_BYTES = 10_000_000
_MOST_SAMPLES = 100  # of each position, for a player that throws its own dice
_MOST_QUESTIONS = 300_000


@contextmanager
def _running(path: Path) -> Iterator[None]:
    """What their code prints goes to stderr, where it cannot spoil --json."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((f.lineno for f in reversed(frames) if f.filename == str(path)), None)
        cause, remedy = f"{type(error).__name__}: {error}.", "Mend the player's code."
        if isinstance(error, SyntaxError) and error.filename == str(path):
            cause, line = f"Python cannot read this: {error.msg}.", error.lineno
        if isinstance(error, MatchboxError):
            cause, remedy = error.cause, error.remedy
        raise MatchboxError(cause, remedy, file=path, line=line) from None


class OwnPlayer(Player):
    """Only `choose` is used, so the class may name its other parts as it likes."""

    def __init__(self, theirs: Any, path: Path) -> None:
        self.theirs, self.path = theirs, path
        self._policies: dict[tuple[Graph, Side], Policy] = {}

    @property
    def name(self) -> str:
        return type(self.theirs).__name__

    def choose(self, turn: Turn) -> Choice:
        with _running(self.path):
            weights = as_chances(turn, self.theirs.choose(turn)).tolist()
        return dict(zip(turn.moves, weights, strict=True)) if any(weights) else None

    def policy(self, graph: Graph, side: Side) -> Policy:
        if (graph, side) not in self._policies:
            self._policies[graph, side] = self._ask_everywhere(graph, side)
        return self._policies[graph, side]

    def _ask_everywhere(self, graph: Graph, side: Side) -> Policy:
        dice = random.getstate()
        first, second = Player.policy(self, graph, side), Player.policy(self, graph, side)
        if np.array_equal(first, second) and random.getstate() == dice:
            return first
        samples = int(np.clip(_MOST_QUESTIONS // len(turns_of(graph, side)), 2, _MOST_SAMPLES))
        self.exact = False
        tell(t("players.sampled", name=self.name, samples=samples))
        more = (Player.policy(self, graph, side) for _ in range(samples - 2))
        return np.asarray(sum(more, first + second) / samples)


def load_own_player(path: Path, class_name: str | None, seed: int) -> OwnPlayer:
    source = decode(read_bytes(path, _MOST_BYTES), path).text
    module = ModuleType(f"own_player_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look for their module here
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # so that it can import the files beside it
    random.seed(seed)
    np.random.seed(seed % 2**32)
    with _running(path):
        exec(compile(source, str(path), "exec"), vars(module))
    players = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type) and hasattr(value, "choose") and not isabstract(value)
        if name == class_name or value.__module__ == module.__name__
    }
    if not players:
        remedy = "Write a class with the method 'choose(self, turn)'."
        raise MatchboxError("This file holds no player.", remedy, file=path)
    if class_name not in players and (class_name or len(players) > 1):
        cause = f"It has no player '{class_name}'." if class_name else "It holds several players."
        remedy = f"Name one: {', '.join(f'{path}:{name}' for name in players)}."
        raise MatchboxError(cause, remedy, file=path)
    with _running(path):
        return OwnPlayer(players[class_name or next(iter(players))](), path)
