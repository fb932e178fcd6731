"""What `matchbox race` does."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from kit.drawing.chart_files import chart_bytes
from kit.drawing.letters import on_paper
from kit.jobs.common import labels_for, open_machine, out_folder
from kit.outputs import check_outputs, save_outputs
from kit.reports.learner_charts import entrant_json, learning_curves
from kit.reports.learner_words import race_report, trainer_words
from kit.terminal.console import progress, show
from kit.terminal.named_kits import MOST_KITS, varied_values
from kit.terminal.named_learners import choose_learners, parse_settings
from kit.terminal.named_players import choice_of, open_trainer
from kit.text.catalogue import t
from kit.text.names import kit_name, side_name
from simulator.definition.model import SIDES
from simulator.errors import MatchboxError
from simulator.players.catalogue import LEARNERS
from simulator.players.games import Rewards, parse_rewards
from simulator.players.own import OwnClass
from simulator.players.race import Runner, run_race, runners_for, setting_names
from simulator.players.settings import setting_name
from simulator.players.training import usual_games


class RaceJob:
    """Call its methods in the order in which they stand."""

    def __init__(
        self,
        games: Sequence[str],
        opponent: str,
        plays: str | None,
        seed: int,
        max_positions: int | None,
    ) -> None:
        self.definitions, self.opponent, self.seed = games, opponent, seed
        self.machines = [open_machine(game, max_positions) for game in games]
        self.machine = first = self.machines[0]
        self.side = first.side if plays is None else choice_of(plays, SIDES, "--plays")
        for game, other in zip(games, self.machines, strict=True):
            if other.graph.rules != first.graph.rules or (not plays and other.side != self.side):
                cause = f"'{game}' does not play the same side of the same game as '{games[0]}'."
                raise MatchboxError(cause, "'matchbox simulate' can compare any kits.")
        self.trainer = open_trainer(first, opponent, (self.side,), seed)
        if self.trainer and self.trainer.live:
            cause = "A race has too many games for a person."
            raise MatchboxError(cause, "Choose another opponent.")
        self.runners: list[Runner] = []

    def enter(
        self, named: str | None, rewards: str, settings: Sequence[str], vary: str | None
    ) -> None:
        worth, given = parse_rewards(rewards), parse_settings(settings)
        self.runners += self._each_kit() if self.machines[1:] else []
        if vary is not None:
            self._enter_each_value(named, worth, settings, vary)
            return
        learners = choose_learners(named, self.trainer is None, self.seed)
        learners = [each for each in learners if each != "matchbox" or not self.runners]
        self.runners += runners_for(self.machine, learners, self.trainer, self.side, worth, given)

    def _each_kit(self) -> list[Runner]:
        runners, labels = [], labels_for(self.definitions, self.machines)
        for label, machine in zip(labels, self.machines, strict=True):
            trainer = open_trainer(machine, self.opponent, (self.side,), self.seed)
            [runner] = runners_for(machine, ["matchbox"], trainer, self.side, Rewards(), {})
            runners.append(runner._replace(kit=label))
        return runners

    def _enter_each_value(
        self, named: str | None, worth: Rewards, settings: Sequence[str], vary: str
    ) -> None:
        """Unless others are named, the first learner that has this setting runs alone."""
        name, values = varied_values(vary, "learning-rate=0.1,0.5")

        def has_it(learner: str | OwnClass) -> bool:
            return setting_name(name) in setting_names(learner)

        usual = next(filter(has_it, LEARNERS), "q")
        learners = choose_learners(named or usual, self.trainer is None, self.seed)
        by_value = []
        for value in values:
            given = parse_settings([*settings, f"{name}={value}"])
            runners = runners_for(self.machine, learners, self.trainer, self.side, worth, given)
            by_value.append([runner._replace(varied=f"{name} = {value}") for runner in runners])
        for learner, own in zip(learners, zip(*by_value, strict=True), strict=True):
            self.runners += own if has_it(learner) else [own[0]._replace(varied="")]
        if len(self.runners) > MOST_KITS:
            cause = f"That is {len(self.runners)} runners."
            raise MatchboxError(cause, f"Compare up to {MOST_KITS} at once.")

    def run(self, games: int | None, seeds: int, out: Path | None, charts: str) -> None:
        self.games, self.seeds = games or usual_games(self.machine.graph), seeds
        self.picture = out_folder(self.definitions[0], out) / f"race.{charts}"
        check_outputs([self.picture])
        with progress("progress.racing") as report:
            numbers, name = range(self.seed, self.seed + seeds), self.machine.name
            self.race = run_race(name, self.runners, self.side, self.games, numbers, report)
        with on_paper():
            note = " ".join([self._terms(), *([t("race.average")] if seeds > 1 else [])])
            title = t("race.title", name=kit_name(self.machine))
            curves = learning_curves(title, note, self.race.entrants)
        save_outputs({self.picture: chart_bytes(curves, charts)})

    def _terms(self) -> str:
        who = trainer_words(self.opponent, self.trainer)
        return t(
            "race.terms", side=side_name(self.side), games=self.games, who=who, runs=self.seeds
        )

    def to_json(self) -> dict[str, Any]:
        listed = [
            {
                **entrant_json(entrant),
                "varied": entrant.varied or None,
                "unbeatable_runs": entrant.unbeatable_runs,
                "each_unbeatable_since": entrant.each_unbeatable_since,
                "p": lead.p,
            }
            for entrant, lead in zip(self.race.entrants, self.race.ranking.leads, strict=True)
        ]
        return {
            "games": self.games,
            "seeds": self.seeds,
            "opponent": self.opponent,
            "plays": SIDES[self.side],
            "picture": str(self.picture),
            "winners": self.race.winners,
            "learners": listed,
        }

    def report(self) -> None:
        is_lost = self.machine.graph.is_lost_for(self.side)
        show([*race_report(self.race, self._terms(), is_lost), t("race.curves", file=self.picture)])
