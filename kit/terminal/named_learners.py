"""From what is typed on the command line to the learners that train or race."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from kit.outputs import check_place
from kit.terminal.console import tell
from kit.terminal.named_players import open_player, own_class
from kit.text.catalogue import t
from simulator.definition.model import Side
from simulator.errors import MatchboxError
from simulator.machine.machine import Machine
from simulator.players.catalogue import (
    HOW_TO_INSTALL,
    LEARNERS,
    check_learner,
    has_networks,
    learners_at_hand,
    new_learner,
    player_name,
    refuse_for_matchbox,
)
from simulator.players.games import parse_rewards
from simulator.players.learner import Learner, Saveable, ScoringLearner
from simulator.players.own import OwnClass
from simulator.players.saved import check_replaceable
from simulator.players.settings import FIXED, setting_name


def parse_settings(typed: Sequence[str]) -> dict[str, str]:
    """Each is `name=value`, or several of those with commas between."""
    given: dict[str, str] = {}
    for part in (part for each in typed for part in re.split(r"[,;]\s*(?=[^\W\d][^=,;]*=)", each)):
        name, equals, value = (piece.strip() for piece in part.partition("="))
        if not (name and equals and value):
            cause = f"Cannot read the setting '{part[:60]}'."
            raise MatchboxError(cause, "Write it as --setting learning-rate=0.1.")
        if setting_name(name) in map(setting_name, given):
            raise MatchboxError(f"The setting '{name[:40]}' is given twice.", "Give it once.")
        given[name] = value
    return given


def open_learner(
    machine: Machine, typed: str, side: Side, rewards: str, seed: int, settings: Mapping[str, str]
) -> Learner:
    """A new learner, a user's own, or a saved one that is to go on."""
    kind = player_name(typed)
    if own := own_class(typed, seed):
        return own.learner(machine.graph, parse_rewards(rewards), seed, settings)
    if kind in LEARNERS or (not Path(typed).suffix and not Path(typed).is_file()):
        learner: object = new_learner(kind, machine, side, None, seed, settings)
    else:
        learner = open_player(machine, typed, None, seed)
    assert isinstance(learner, Learner)
    if not isinstance(learner, ScoringLearner):
        refuse_for_matchbox(settings, rewards)
        return learner
    changed = learner.settings.changed(settings)
    for name in FIXED:
        if getattr(changed, name, None) != getattr(learner.settings, name, None):
            cause = f"This network is made already, so '{name}' cannot change."
            raise MatchboxError(
                cause, f"Leave it out, or train a new '{learner.kind}'.", file=typed
            )
    learner.settings, learner.rewards = changed, parse_rewards(rewards, learner.rewards)
    return learner


def check_player_place(path: Path, learner: Saveable, machine: Machine) -> None:
    """Refuses, before any work is done, to put a player in place of something else."""
    if path.suffix.lower() in (".png", ".pdf", ".svg", ".py"):
        remedy = "Give a new name, such as my-player.json."
        raise MatchboxError(f"A saved player cannot be a {path.suffix} file.", remedy, file=path)
    check_place(path, lambda path: check_replaceable(path, learner, machine))


def _named_learner(typed: str, seed: int) -> str | OwnClass:
    if own := own_class(typed, seed):
        return own
    check_learner(name := player_name(typed))
    return name


def choose_learners(typed: str | None, self_play: bool, seed: int) -> list[str | OwnClass]:
    """Those that were named, or else all that can run."""
    if typed is None:
        if self_play:
            tell(t("race.no-matchbox"))
        if not has_networks():
            tell(t("race.no-networks", install=HOW_TO_INSTALL))
        return [*learners_at_hand(self_play)]
    # A file's name may have spaces in it.
    parts = (part.strip() for part in re.split(r"[,;]", typed))
    names = [name for part in parts for name in ([part] if ".py" in part.lower() else part.split())]
    return [*dict.fromkeys(_named_learner(name, seed) for name in dict.fromkeys(names or [typed]))]
