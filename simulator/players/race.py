"""Trains several learners on the same game, each from several seeds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from statistics import median, median_low
from typing import NamedTuple

import numpy as np

from simulator.arrays import Floats, Ints
from simulator.definition.model import Side
from simulator.errors import MatchboxError, did_you_mean
from simulator.forecast.experiment import Ranking
from simulator.game.exact import Policy
from simulator.machine.machine import Machine
from simulator.pictures import Pictured
from simulator.players.catalogue import new_learner
from simulator.players.games import Rewards
from simulator.players.learner import Learner
from simulator.players.own import OwnClass, OwnLearner
from simulator.players.player import Player
from simulator.players.settings import USUAL_SETTINGS, Settings, setting_name, shown_name
from simulator.players.training import Check, train, unbeatable_since

USUAL_SEEDS = 8  # with fewer, no gap among five learners could be told from chance


@dataclass(frozen=True)
class Entrant:
    """One learner's training runs, all checked after the same numbers of games."""

    learner: str
    runs: list[list[Check]]
    kit: str = ""  # tells matchboxes apart, where several run
    varied: str = ""  # the setting that tells it from its like

    @property
    def name(self) -> str:
        return (self.kit or self.learner) + (f" ({self.varied})" if self.varied else "")

    @property
    def games(self) -> list[int]:
        return [check.games for check in self.runs[0]]

    def curves(self, figure: str) -> Floats:
        """[run, check] -> one figure of its Chances. `unbeatable` is: for good, from then on."""
        if figure == "unbeatable":
            return np.asarray(self.games_needed[:, None] <= self.games, float)
        return np.array([[getattr(check.standing, figure) for check in run] for run in self.runs])

    def final(self, figure: str) -> float:
        """The median at the end."""
        return float(np.median(self.curves(figure)[:, -1]))

    @property
    def unbeatable_runs(self) -> int:
        return sum(run[-1].standing.unbeatable for run in self.runs)

    @property
    def each_unbeatable_since(self) -> list[int | None]:
        return [check.games if check else None for check in map(unbeatable_since, self.runs)]

    @property
    def games_needed(self) -> Ints:
        """By run. One that never got there counts as a game more than it played."""
        never = self.games[-1] + 1
        return np.array([never if games is None else games for games in self.each_unbeatable_since])

    @property
    def games_until_unbeatable(self) -> int | None:
        """By when half of all its runs were. None if fewer got there."""
        games = int(median_low(self.games_needed.tolist()))
        return None if games > self.games[-1] else games

    @property
    def is_unsettled(self) -> bool:
        """Whether most runs were unbeatable for a time, and lost that in their second half."""
        unbeatable = np.array([[check.standing.unbeatable for check in run] for run in self.runs])
        lapses = np.logical_or.accumulate(unbeatable, axis=1) & ~unbeatable
        is_late = np.array(self.games) > self.games[-1] / 2
        return bool(lapses[:, is_late].any(axis=1).mean() > 0.5)

    @property
    def seconds(self) -> float:
        return median(run[-1].seconds for run in self.runs)


class Runner(NamedTuple):
    learner: str
    new: Callable[[int], Learner]  # from a seed
    opponent: Player | None
    kit: str = ""
    varied: str = ""


def runners_for(
    machine: Machine,
    learners: Sequence[str | OwnClass],
    opponent: Player | None,
    side: Side,
    rewards: Rewards,
    settings: Mapping[str, object],
) -> list[Runner]:
    """Each gets those of the `settings` that it has. One that nobody has is refused."""
    has = [setting_names(learner) for learner in learners]
    known = [*dict.fromkeys(shown_name(name) for names in has for name in names)]
    for typed in settings:
        if (name := shown_name(setting_name(typed))) not in known:
            remedy = did_you_mean(name, known) if known else "Let another learner run."
            raise MatchboxError(f"None of these learners has the setting '{typed[:40]}'.", remedy)
    runners = []
    for learner, names in zip(learners, has, strict=True):
        own = {typed: value for typed, value in settings.items() if setting_name(typed) in names}
        if isinstance(learner, OwnClass):
            new = partial(learner.learner, machine.graph, rewards, settings=own)
            runners.append(Runner(_told_apart(learner, learners), new, opponent))
        elif learner == "matchbox" and opponent is None:
            raise MatchboxError("A matchbox cannot play itself.", "Choose another opponent.")
        else:
            ours = partial(new_learner, learner, machine, side, rewards, settings=own)
            runners.append(Runner(learner, ours, opponent))
    return runners


def _told_apart(own: OwnClass, learners: Sequence[str | OwnClass]) -> str:
    """Students who copy one example all give their classes its name."""
    namesakes = [each for each in learners if isinstance(each, OwnClass) and each.name == own.name]
    if not namesakes[1:]:
        return own.name
    return own.file or f"{own.name} {namesakes.index(own) + 1}"


def setting_names(learner: str | OwnClass) -> list[str]:
    if isinstance(learner, OwnClass):
        return learner.setting_names
    return USUAL_SETTINGS.get(learner, Settings()).names()


class Race(Pictured):
    def __init__(self, name: str, entrants: Sequence[Entrant]) -> None:
        self.name, self.entrants = name, entrants
        self.ranking = Ranking([entrant.games_needed for entrant in entrants])

    @property
    def unbeatable_since(self) -> dict[str, list[int | None]]:
        """By learner, each run's."""
        return {entrant.name: entrant.each_unbeatable_since for entrant in self.entrants}

    @property
    def winners(self) -> list[str]:
        """The quickest, and any that chance could have put behind it."""
        level = [self.entrants[place] for place in self.ranking.level]
        return [entrant.name for entrant in level if entrant.games_until_unbeatable is not None]

    def __repr__(self) -> str:
        return f"<Race at {self.name}: {' or '.join(self.winners) or 'nobody'} wins>"


@contextmanager
def _starting_afresh(runner: Runner, side: Side) -> Iterator[None]:
    """A table that belongs to a class, or to its file, would give later runs a start."""

    def untrained() -> Policy:
        return runner.new(0).policy_in_play(side)

    before = untrained()
    is_steady = np.array_equal(before, untrained())  # else it starts by chance, and none can tell
    yield
    if is_steady and not np.array_equal(before, untrained()):
        cause = f"{runner.learner} keeps what it has learned from one run to the next."
        raise MatchboxError(cause, "Make its table in __init__, as self.table = {}.")


def run_race(
    name: str,
    runners: Sequence[Runner],
    side: Side,
    games: int,
    seeds: range,
    report: Callable[[float], None] = lambda share: None,
) -> Race:
    runs: list[list[list[Check]]] = [[] for _ in runners]

    def report_run(share: float) -> None:
        report((sum(map(len, runs)) + share) / (len(runs) * len(seeds)))

    for seed in seeds:
        # All are made first, so that a wrong setting is refused before any work is done.
        learners = [runner.new(seed) for runner in runners]
        for runner, learner, so_far in zip(runners, learners, runs, strict=True):
            is_watched = isinstance(learner, OwnLearner) and seed == seeds[0]
            with _starting_afresh(runner, side) if is_watched else nullcontext():
                so_far.append(train(learner, runner.opponent, (side,), games, seed, report_run))
    pairs = zip(runners, runs, strict=True)
    return Race(name, [Entrant(each.learner, own, each.kit, each.varied) for each, own in pairs])
