"""From what is typed on the command line to a player."""

import re
from pathlib import Path

from kit.terminal.console import tell, warn
from kit.terminal.human import Human
from kit.terminal.own_player import load_own_class
from kit.text.catalogue import t
from kit.text.names import side_name
from simulator.definition.model import SIDES, Side
from simulator.errors import MatchboxError, did_you_mean
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine
from simulator.players.catalogue import LEARNERS, PLAYERS, player_name, ready_player
from simulator.players.filling import kit_from_policy
from simulator.players.learner import Learner
from simulator.players.matchbox import Matchbox
from simulator.players.own import OwnClass
from simulator.players.player import Player
from simulator.players.saved import load_player, looks_saved

_PYTHON_FILE = re.compile(r"(.+\.py)(?::(.*))?", re.IGNORECASE)


def own_class(typed: str, seed: int) -> OwnClass | None:
    """If a Python file is what was typed."""
    python = _PYTHON_FILE.fullmatch(typed)
    return python and load_own_class(Path(python[1]), python[2], seed)


def choice_of(typed: str, choices: tuple[str, ...], flag: str) -> int:
    if (word := player_name(typed)) not in choices:
        raise MatchboxError(f"{flag} cannot be '{typed}'.", did_you_mean(word, choices))
    return choices.index(word)


def open_player(machine: Machine, typed: str, side: Side | None, seed: int = 0) -> Player:
    """With no `side`, a saved player takes the one that it knows."""
    if player_name(typed) == "human":
        return Human()
    if player := ready_player(machine, typed, machine.side if side is None else side, seed):
        return player
    if own := own_class(typed, seed):
        return own.player()
    path = Path(typed)
    if not path.is_file():
        raise _not_a_player(typed)
    if path.suffix.lower() == ".json" or looks_saved(path):
        learner = load_player(path, machine, seed)
    else:
        from kit.logs.reading import kit_from_log

        learner = Matchbox(kit_from_log(machine, path, warn=tell, remark=tell), seed)
    if side is not None:
        check_side(learner, side, typed)
    return learner


def check_side(learner: Learner, side: Side, typed: str) -> None:
    if side in learner.sides:
        return
    if isinstance(learner, Matchbox):
        cause = f"This kit has boxes only for playing {SIDES[1 - side]}."
        raise MatchboxError(cause, f"Let it play {SIDES[1 - side]}.", file=typed)
    warn(t("players.unpractised", name=typed, side=side_name(side)))


def _not_a_player(typed: str) -> MatchboxError:
    name = player_name(typed)
    if name in LEARNERS:
        remedy = f"Run 'matchbox train GAME {name} --out {name}.json', and then name that file."
        return MatchboxError(f"'{name}' has to be trained before it can play.", remedy)
    if Path(typed).suffix:
        return MatchboxError("There is no such file.", "Check the file's name.", file=typed)
    like = did_you_mean(name, [*PLAYERS, "human"])
    remedy = f"{like} A saved player, a log or a Python file will also do."
    return MatchboxError(f"'{typed}' is not a player.", remedy)


def open_trainer(machine: Machine, typed: str, sides: tuple[Side, ...], seed: int) -> Player | None:
    """The opponent of a learner who plays these `sides`. None is self-play."""
    if player_name(typed) == "self":
        return None
    opponent = open_player(machine, typed, 1 - sides[0], seed)
    if len(sides) > 1 and isinstance(opponent, Matchbox):
        cause = "A matchbox plays one side only, so it cannot teach both."
        raise MatchboxError(cause, "Train one side at a time, or choose another opponent.")
    if len(sides) > 1 and isinstance(opponent, Learner):
        check_side(opponent, sides[0], typed)
    return opponent


def kit_from_player(machine: Machine, typed: str) -> Kit:
    """A kit that plays as the named player does. A matchbox gives its own beads."""
    player = open_player(machine, typed, machine.side)
    if isinstance(player, Matchbox):
        return Kit(machine, player.kit.contents)
    if player.live:
        remedy = "Teach a kit with 'matchbox play GAME --save FILE', and then name that file."
        raise MatchboxError("A person's play cannot be turned into beads.", remedy)
    return kit_from_policy(machine, player.policy(machine.graph, machine.side))
