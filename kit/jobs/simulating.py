"""What `matchbox simulate` does."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from kit.files import OUT, slug
from kit.jobs.common import announce_compiling, as_typed, class_size, labels_for, open_machine
from kit.outputs import check_apart, check_outputs, save_outputs
from kit.reports.experiment import experiment_files, experiment_report, standing_json
from kit.reports.forecast_files import forecast_files, forecast_json
from kit.reports.forecast_story import narrate
from kit.reports.forecast_words import forecast_report
from kit.terminal.console import progress, show, tell
from kit.terminal.named_kits import Variant, only_one, variants
from kit.text.blocks import Unbroken
from kit.text.catalogue import catalogue, speaking, t
from kit.text.names import opponent_words
from simulator.errors import MatchboxError
from simulator.forecast.experiment import Experiment
from simulator.forecast.lesson import GUIDE_KITS, games_to_simulate
from simulator.forecast.pace import games_an_hour, lesson_games
from simulator.forecast.runs import MOST_KITS
from simulator.forecast.scenario import USUAL_OPPONENT, USUAL_SLIPS, Scenario, Slips, parse_scenario
from simulator.forecast.simulated_kit import simulated
from simulator.forecast.summary import Forecast, run_forecast, suitable_kits
from simulator.machine.machine import Machine
from simulator.machine.opponents import OPPONENTS, STYLES

_TRACED_GAMES, _LOGGED_GAMES = 10, 200


@dataclass(frozen=True)
class Conditions:
    """Under which the kits play. None stands for a flag that was not given."""

    opponents: Sequence[str]
    slips: float | None
    each_slip: tuple[float | None, ...]  # in the order of Slips
    sets: int | None
    spares: int | None
    shakes: int | None
    from_log: Path | None

    @property
    def rates(self) -> Slips:
        return Slips(*((self.slips or 0) if rate is None else rate for rate in self.each_slip))

    def scenarios(self, kit: Variant, names: Sequence[str], slips_vary: bool) -> list[Scenario]:
        """Against each of these opponents. Unless they were asked for, the guide's case is last."""
        machine, start = kit.machine, None
        _ = machine.code  # fails now if there are too few colours
        if self.from_log:
            from kit.logs.reading import kit_from_log  # which is slow to import

            start = tuple(kit_from_log(machine, self.from_log, tell, tell).contents)
        names = [kit.opponent] if kit.opponent else names
        asked = self.opponents or kit.opponent
        alone = asked or self.shakes is not None
        sets = self.sets or (1 if alone else class_size(machine))
        cases = [(name, kit.slips) for name in names]
        slips_given = slips_vary or {self.slips, *self.each_slip} != {None}
        guides = USUAL_OPPONENT, kit.slips if slips_given else USUAL_SLIPS
        if not asked and guides not in cases:
            cases.append(guides)
        given = partial(replace, spares=self.spares, start=start, shakes=self.shakes, sets=sets)
        return [given(parse_scenario(name, machine), slips=slips) for name, slips in cases]


@dataclass(frozen=True)
class Extent:
    kits: int | None
    games: int | None
    minutes: float
    pace: float | None
    seed: int

    def lesson_games(self, machine: Machine) -> int:
        return lesson_games(machine, self.minutes, self.pace)

    def forecasts(
        self, pairs: Sequence[tuple[Machine, Scenario]], most_kits: int
    ) -> list[Forecast]:
        """Against one opponent. Every machine gets as many kits and games as the others."""
        with progress("progress.against", who=opponent_words(pairs[0][1])) as done:
            games = self.games or max(
                games_to_simulate(m, s, self.lesson_games(m), self.seed) for m, s in pairs
            )
            suited = (suitable_kits(m, games * s.groups(m)) for m, s in pairs)
            kits = self.kits or min(most_kits, *suited)
            return [run_forecast(m, s, kits, games, self.seed, progress=done) for m, s in pairs]


class SimulateJob:
    """Call its methods in the order in which they stand."""

    def __init__(
        self,
        games: Sequence[str],
        vary: Sequence[str],
        conditions: Conditions,
        extent: Extent,
        max_positions: int | None,
    ) -> None:
        self.games, self.conditions, self.extent = games, conditions, extent
        self.varied = only_one(vary)
        machines = [open_machine(game, max_positions) for game in games]
        named = zip(labels_for(games, machines), machines, strict=True)
        plain = [Variant(label, machine, conditions.rates) for label, machine in named]
        self.kits = list(variants(plain, self.varied))
        self.machine, self.several = machines[0], len(self.kits) > 1
        if conditions.opponents and self.kits[0].opponent:
            cause = "The opponent cannot be both given and varied."
            raise MatchboxError(cause, "Leave out --opponent.")
        usual = ["coach"] if self.several else OPPONENTS if self.machine.recipe.shared else STYLES
        self.opponents = conditions.opponents or usual
        self.runs: list[list[Forecast]] = []  # by opponent, and then by kit
        self.story: list[str] | None = None
        self.files: dict[Path, bytes] = {}

    def run(self, trace: bool, log: Path | None, in_english: bool) -> None:
        if self.several and (trace or log):
            remedy = "Name one, and leave out --vary."
            raise MatchboxError("--trace and --log follow one kit.", remedy)
        check_outputs([log] if log else [])
        slips_vary = any(kit.slips for kit in self.kits)
        asked = bool(self.conditions.opponents or self.kits[0].opponent)
        by_kit = [self.conditions.scenarios(kit, self.opponents, slips_vary) for kit in self.kits]
        announce_compiling()
        for place, scenarios in enumerate(zip(*by_kit, strict=True), 1):
            pairs = [(kit.machine, each) for kit, each in zip(self.kits, scenarios, strict=True)]
            is_guides = not asked and place == len(by_kit[0])
            self.runs.append(self.extent.forecasts(pairs, GUIDE_KITS if is_guides else MOST_KITS))
        if trace or log:
            with speaking(None if in_english else catalogue()):
                self._follow(self.runs[0 if asked else len(self.opponents) - 1][0], trace, log)

    def _follow(self, forecast: Forecast, trace: bool, log: Path | None) -> None:
        from kit.logs.simulated import log_bytes  # which is slow to import

        games = self.extent.games or min(forecast.games, _LOGGED_GAMES if log else _TRACED_GAMES)
        one_kit = partial(simulated, forecast.machine, forecast.scenario, forecast.seed)
        if trace:
            self.story = list(narrate(forecast, one_kit(), games))
        if log:
            self.files[log] = log_bytes(one_kit(), games)

    def save(self, out: Path | None, charts: str | None) -> Path:
        """With pictures of this kind, if any. Returns their folder."""
        stems = [*(Path(game).stem for game in self.games), (self.varied or "").partition("=")[0]]
        folder = out or OUT / slug(" ".join(stems))
        if charts:
            with progress("progress.drawing"):
                drawn = {folder / name: data for name, data in self._pictures(charts).items()}
            check_apart(drawn, self.files)
            self.files |= drawn
        save_outputs(self.files)
        return folder

    def _pictures(self, charts: str) -> dict[str, bytes]:
        if self.several:
            labels = [kit.label for kit in self.kits]
            return experiment_files([*map(Experiment, self.runs)], labels, charts)
        lesson = self.extent.lesson_games(self.machine)
        return forecast_files([run[0] for run in self.runs], lesson, charts)

    def to_json(self) -> object:
        experiments = [Experiment(run) for run in self.runs if self.several]
        listed = [self._kit_json(place, experiments) for place in range(len(self.kits))]
        return listed if self.several else listed[0]

    def _kit_json(self, place: int, experiments: Sequence[Experiment]) -> dict[str, Any]:
        machine, extent = self.kits[place].machine, self.extent
        listed = [forecast_json(run[place], extent.lesson_games(machine)) for run in self.runs]
        for forecast, experiment in zip(listed, experiments, strict=False):
            forecast["comparison"] = standing_json(experiment, place)
        return {
            "name": machine.name,
            "code": machine.code,
            **({} if self.varied is None else {"varied": self.kits[place].varied}),
            "seed": extent.seed,
            "pace": extent.pace or games_an_hour(machine),
            "forecasts": listed,
            "files": [str(file) for file in self.files],
            **({} if self.story is None else {"trace": self.story}),
        }

    def report(self, details: bool, log: Path | None, charts_in: Path | None) -> None:
        asked, pace, minutes = self.conditions.opponents, self.extent.pace, self.extent.minutes
        if self.several:
            experiments = [*map(Experiment, self.runs if asked else self.runs[::-1])]
            show(
                experiment_report(experiments, [k.label for k in self.kits], pace, minutes, details)
            )
        else:
            forecasts, pace = [run[0] for run in self.runs], pace or games_an_hour(self.machine)
            typed = as_typed(self.games[0])
            show(forecast_report(forecasts, typed, pace, minutes, details, by_default=not asked))
        if self.story:
            show(["", *map(Unbroken, self.story)])
        last = {"simulate.log": log, "simulate.charts": charts_in, "simulate.details": not details}
        show(["", *(t(key, log=log, folder=charts_in) for key, applies in last.items() if applies)])
