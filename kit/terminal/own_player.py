"""Loads a user's Python class from its file. Its mistakes are reported by file and line."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from inspect import isabstract
from pathlib import Path
from types import ModuleType

from kit.terminal.console import tell
from kit.text.catalogue import t
from simulator.errors import MatchboxError
from simulator.players.own import OwnClass, seed_own_dice
from simulator.reading.text import decode, read_bytes

_MOST_BYTES = 10_000_000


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


def _tell_of_sampling(name: str, samples: int) -> None:
    tell(t("players.sampled", name=name, samples=samples))


def load_own_class(path: Path, class_name: str | None, seed: int) -> OwnClass:
    source = decode(read_bytes(path, _MOST_BYTES), path).text
    module = ModuleType(f"own_player_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look for their module here
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # so that it can import the files beside it
    seed_own_dice(seed)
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
    theirs = players[class_name or next(iter(players))]
    return OwnClass(theirs, partial(_running, path), _tell_of_sampling, str(path))
