"""A saved player: JSON that names its game. It holds only numbers and words, never code."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from simulator.definition.model import SIDES
from simulator.errors import MatchboxError
from simulator.machine.code import game_code
from simulator.machine.machine import Machine
from simulator.players.catalogue import LEARNERS, check_learner, new_learner
from simulator.players.games import Rewards
from simulator.players.learner import Saveable, ScoringLearner, finite_numbers
from simulator.players.matchbox import Matchbox
from simulator.reading.text import decode, read_bytes

FORMAT, VERSION = "matchbox player", 1
_MOST_BYTES = 500_000_000
_KEYS = {"format", "version", "learner", "game", "game_code", "sides", "games", "kit_code",
         "rewards", "settings", "memory"}  # fmt: skip
_AGAIN = "Use a file from 'matchbox train' or 'matchbox play --save'."


def player_bytes(learner: Saveable, machine: Machine) -> bytes:
    heading: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "learner": learner.kind,
        "game": machine.name,
        "game_code": game_code(machine.graph.rules),
        "sides": [SIDES[side] for side in sorted(learner.sides)],
        "games": learner.games,
    }
    if isinstance(learner, Matchbox):
        heading["kit_code"] = learner.kit.machine.code
    if isinstance(learner, ScoringLearner):
        heading["rewards"] = asdict(learner.rewards)
        heading["settings"] = asdict(learner.settings)
    # A line for each box, board, feature or layer, so that a student can look inside.
    text = (
        f'{{\n{_lines(heading, " ")},\n "memory": {{\n{_lines(learner.memory(), "  ")}\n }}\n}}\n'
    )
    return text.encode("ascii")


def _lines(values: dict[str, Any], indent: str) -> str:
    return ",\n".join(f"{indent}{json.dumps(key)}: {json.dumps(values[key])}" for key in values)


def looks_saved(path: Path) -> bool:
    """Whether the file starts as a saved player does, rather than as a log."""
    try:
        with path.open("rb") as file:
            return decode(file.read(1000), path).text.lstrip().startswith("{")
    except (OSError, MatchboxError):
        return False


def _read(path: Path) -> dict[str, Any]:
    try:
        stored = json.loads(decode(read_bytes(path, _MOST_BYTES), path).text)
    except (ValueError, RecursionError) as error:
        cause = "This is not a saved player, or it is damaged."
        raise MatchboxError(cause, _AGAIN, file=path, line=getattr(error, "lineno", None)) from None
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise MatchboxError("This is not a saved player.", _AGAIN, file=path)
    if stored.get("version") != VERSION or stored.get("learner") not in LEARNERS:
        cause = "This player was saved in a form that this version of matchbox does not know."
        raise MatchboxError(cause, "Update matchbox.", file=path)
    return stored


def check_replaceable(path: Path, learner: Saveable, machine: Machine) -> None:
    """Raises unless all of the file is an earlier player of this kind, for this game."""
    stored = _read(path)
    if stored["learner"] != learner.kind:
        raise MatchboxError(f"This is a saved '{stored['learner']}', not a '{learner.kind}'.")
    if extra := stored.keys() - _KEYS:
        raise MatchboxError(f"Someone has added '{min(extra)}' to this saved player.")
    if not load_player(path, machine).sides <= learner.sides and isinstance(learner, Matchbox):
        raise MatchboxError("This saved matchbox plays the other side.")


@contextmanager
def _as_damage() -> Iterator[None]:
    """A stored setting that would be refused if it were typed."""
    try:
        yield
    except MatchboxError as error:
        raise ValueError(error.cause) from None


def load_player(path: Path, machine: Machine, seed: int = 0) -> Saveable:
    """A matchbox needs the very kit that it was saved from; other learners only the same rules."""
    stored = _read(path)
    remedy = "Name that game in the command, or train a new player."
    if stored.get("game_code") != game_code(machine.graph.rules):
        cause = f"This player learned '{stored.get('game')}', under other rules than these."
        raise MatchboxError(cause, remedy, file=path)
    try:
        sides = [SIDES.index(side) for side in stored["sides"]]
        earned = dict(stored.get("rewards", {}))
        finite_numbers(list(earned.values()), (len(earned),))
        side = sides[0] if sides else machine.side
        check_learner(kind := stored["learner"])
        with _as_damage():
            learner = new_learner(
                kind, machine, side, Rewards(**earned), seed, dict(stored.get("settings", {}))
            )
        if isinstance(learner, Matchbox) and not learner.kit.machine.has_had(stored["kit_code"]):
            cause = (
                f"These are the beads of kit {stored['kit_code']} ('{stored['game']}'), "
                f"but this kit is {learner.kit.machine.code}."
            )
            raise MatchboxError(cause, remedy, file=path)
        if type(stored["games"]) is not int or stored["games"] < 0:
            raise ValueError("not a count of games")
        with _as_damage():
            learner.recall(dict(stored["memory"]))
    except (LookupError, TypeError, ValueError):
        raise MatchboxError("This saved player is damaged.", _AGAIN, file=path) from None
    learner.games, learner.sides = stored["games"], learner.sides | set(sides)
    return learner
