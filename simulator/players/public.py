"""Training, matches, races and environments for Python programs: see docs/reference/python.md."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from simulator.definition.model import SIDES, Side
from simulator.errors import MatchboxError, did_you_mean, how_to_install
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine, check_machine
from simulator.pictures import Pictured
from simulator.players import training
from simulator.players.catalogue import (
    LEARNERS,
    PLAYERS,
    check_learner,
    learners_at_hand,
    new_learner,
    player_name,
    ready_player,
    refuse_for_matchbox,
)
from simulator.players.games import Rewards
from simulator.players.learner import Learner
from simulator.players.match import Chances, chances_against, policies
from simulator.players.matchbox import Matchbox
from simulator.players.own import OwnClass, OwnLearner
from simulator.players.player import Player
from simulator.players.race import USUAL_SEEDS, Entrant, Race, run_race, runners_for
from simulator.players.saved import load_player

if TYPE_CHECKING:
    from simulator.players.gym import Environment


@dataclass(frozen=True, repr=False)
class Training(Pictured):
    """A trained player, and how it came on."""

    name: str  # of the game
    learner: Learner
    entrant: Entrant

    @property
    def player(self) -> object:
        """A user's own object, or else ours."""
        return self.learner.player.theirs if isinstance(self.learner, OwnLearner) else self.learner

    @property
    def unbeatable_since(self) -> int | None:
        return self.entrant.games_until_unbeatable

    @property
    def chances(self) -> Chances:
        """Against random play."""
        return self.entrant.runs[0][-1].standing

    def __repr__(self) -> str:
        since = self.unbeatable_since
        state = "still beatable" if since is None else f"unbeatable since game {since:,}"
        return f"<{self.learner.name} after {self.learner.games:,} games of {self.name}: {state}>"


def as_player(machine: Machine, given: object, side: Side, seed: int = 0) -> Player:
    """From a name, a saved player's path, a Kit, a Training, or a user's class or object."""
    if isinstance(given, str | PathLike):
        return _named(machine, given, side, seed)
    player = given.learner if isinstance(given, Training) else given
    player = Matchbox(player, seed) if isinstance(player, Kit) else player
    if isinstance(player, Learner) and player.graph is not machine.graph:
        remedy = "Give it the very machine that it was made with."
        raise MatchboxError(f"This {player.name} belongs to another machine.", remedy)
    if isinstance(player, Matchbox) and side not in player.sides:
        cause = f"This kit has boxes only for playing {SIDES[1 - side]}."
        raise MatchboxError(cause, f"Let it play {SIDES[1 - side]}.")
    return player if isinstance(player, Player) else OwnClass.of(player).player()


def _named(machine: Machine, given: str | PathLike[str], side: Side, seed: int) -> Player:
    if player := ready_player(machine, str(given), side, seed):
        return player
    if Path(given).is_file():
        return as_player(machine, load_player(Path(given), machine, seed), side)
    if (name := player_name(str(given))) in LEARNERS:
        remedy = f"Give what train(machine, '{name}') returns."
        raise MatchboxError(f"'{name}' has to be trained before it can play.", remedy)
    raise MatchboxError(f"'{given}' is not a player.", did_you_mean(name, PLAYERS))


def _side(plays: str | None, choices: Sequence[str]) -> int | None:
    if plays is not None and plays not in choices:
        raise MatchboxError(f"It cannot play '{plays}'.", did_you_mean(str(plays), choices))
    return None if plays is None else choices.index(plays)


def _count(games: int, what: str) -> int:
    if not (isinstance(games, int | np.integer) and games >= 1):
        raise MatchboxError(f"There cannot be {games!r} {what}.", "Give a whole number from 1 up.")
    return int(games)


def train(
    machine: Machine,
    learner: object = "q",
    opponent: object = None,
    *,
    games: int | None = None,
    plays: str | None = None,
    rewards: Mapping[str, float] | None = None,
    settings: Mapping[str, object] | None = None,
    seed: int = 0,
) -> Training:
    check_machine(machine)
    asked, worth = _side(plays, training.PLAYS), Rewards().changed(rewards or {})
    side = training.main_side(machine.side, asked)
    pupil: Learner
    if isinstance(learner, str):
        pupil = new_learner(player_name(learner), machine, side, worth, seed, settings)
    else:
        pupil = OwnClass.of(learner).learner(machine.graph, worth, seed, settings or {})
    if isinstance(pupil, Matchbox):
        refuse_for_matchbox(settings, rewards)
    opponent = opponent or training.usual_opponent(pupil)
    sides = training.sides_to_train(pupil, machine.side, asked, opponent == "self")
    trainers = [
        None if opponent == "self" else as_player(machine, opponent, 1 - s, seed) for s in sides
    ]
    games = training.usual_games(machine.graph) if games is None else _count(games, "games")
    checks = training.train(pupil, trainers[0], sides, games, seed)
    return Training(machine.name, pupil, Entrant(pupil.name, [checks]))


def match(machine: Machine, first: object, second: object) -> Chances:
    check_machine(machine)
    players = as_player(machine, first, 0), as_player(machine, second, 1)
    own, other = policies(machine.graph, players)
    assert own is not None and other is not None
    return chances_against(machine.graph, 0, own, other)


def race(
    machine: Machine,
    learners: Sequence[object] | None = None,
    opponent: object = training.SPARRING_PARTNER,
    *,
    games: int | None = None,
    plays: str | None = None,
    rewards: Mapping[str, float] | None = None,
    settings: Mapping[str, object] | None = None,
    seed: int = 0,
    seeds: int = USUAL_SEEDS,
) -> Race:
    check_machine(machine)
    side = machine.side if (asked := _side(plays, SIDES)) is None else asked
    trainer = None if opponent == "self" else as_player(machine, opponent, 1 - side, seed)
    named = [learners] if isinstance(learners, str | type) else learners
    each = [*map(_runner, named or learners_at_hand(self_play=trainer is None))]
    worth, runs = Rewards().changed(rewards or {}), range(seed, seed + _count(seeds, "seeds"))
    runners = runners_for(machine, each, trainer, side, worth, settings or {})
    games = training.usual_games(machine.graph) if games is None else _count(games, "games")
    return run_race(machine.name, runners, side, games, runs)


def _runner(given: object) -> str | OwnClass:
    if isinstance(given, str):
        check_learner(name := player_name(given))
        return name
    if not isinstance(given, type):
        remedy = "Give its class, without brackets."
        raise MatchboxError("Each run of a race needs a new learner.", remedy)
    return OwnClass.of(given)


def environment(machine: Machine, opponent: object = "random") -> "Environment":
    check_machine(machine)
    if not find_spec("gymnasium"):
        raise MatchboxError("An environment needs Gymnasium.", how_to_install("gym"))
    from simulator.players.gym import Environment

    return Environment(machine, as_player(machine, opponent, 1 - machine.side))
