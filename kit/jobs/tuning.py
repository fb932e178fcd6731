"""What `matchbox tune` does."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from kit.drawing.chart_files import chart_bytes
from kit.jobs.common import announce_compiling, as_typed, class_size
from kit.outputs import check_apart, check_outputs, save_outputs
from kit.paper.labels import labelled, smallest_tray
from kit.paper.options import MOST_BOXES
from kit.reports.tuning_file import check_definition_place, definition_files
from kit.reports.tuning_table import tuning_chart, tuning_json, tuning_report
from kit.terminal.console import progress, say, show
from kit.terminal.named_players import choice_of
from kit.text.catalogue import t
from kit.text.names import shown_name
from simulator.errors import MatchboxError
from simulator.forecast.scenario import USUAL_SLIPS, Scenario, Slips, parse_scenario
from simulator.machine.machine import Machine
from simulator.supplies import Container
from simulator.tuning import finalists
from simulator.tuning.goal import Aim, Goal


def aim_named(typed: str) -> Aim:
    aims: list[Aim] = list(Aim)
    return aims[choice_of(typed, tuple(aim.value for aim in aims), "--aim")]


def scenario_for(
    machine: Machine, aim: Aim, opponent: str | None, slips: float | None, sets: int | None
) -> Scenario:
    sets = sets or class_size(machine)
    usual = "explorer" if sets > 1 and aim is Aim.UNBEATABLE else aim.usual_opponent
    rates = USUAL_SLIPS if slips is None else Slips(slips, slips, slips)
    return replace(parse_scenario(opponent or usual, machine), slips=rates, sets=sets)


class TuneJob:
    """Call its methods in the order in which they stand."""

    def __init__(self, machine: Machine, out: Path | None, plot: Path) -> None:
        self.machine, self.plot = machine, plot
        self.out = out and (out if out.suffix or out.is_dir() else out.with_suffix(".yaml"))
        if self.out:
            check_definition_place(self.out, machine.definition)
            check_apart([plot], [self.out])
        check_outputs([plot])

    def run(self, goal: Goal, seed: int) -> None:
        if goal.games and goal.minutes:
            raise MatchboxError("--games and --minutes both set the time.", "Give one of them.")
        announce_compiling()
        with progress("progress.recipes") as done:
            self.tuning, self.seed = finalists.tune(self.machine, goal, seed, done), seed

    def save(self, pick: int) -> None:
        kits = list(self.tuning.finalists.values())
        if pick > len(kits):
            remedy = f"Choose 1 to {len(kits)}. Run without --pick to see them."
            raise MatchboxError(f"There is no kit {pick} to save.", remedy)
        self.pick, self.picked = pick, kits[pick - 1]
        files = {self.plot: chart_bytes(tuning_chart(self.tuning).scene(), self.plot.suffix[1:])}
        if self.out:
            files |= definition_files(
                self.machine.definition, self.picked, self._holder(), self.out
            )
        save_outputs(files)
        self.files = [*files]

    def _holder(self) -> Container:
        """The user's own. Else a matchbox, or a larger box if the labels need it."""
        definition = self.machine.definition
        given = definition.source.data.get("supplies") or {}
        if "container" in given or definition.supplies.has_dice:
            return definition.supplies.container
        machine = self.picked.machine
        return smallest_tray(machine) if len(machine.boxes) <= MOST_BOXES else labelled(machine)

    def to_json(self) -> dict[str, Any]:
        return {**tuning_json(self.tuning), "seed": self.seed, "files": [*map(str, self.files)]}

    def report(self) -> None:
        show([*tuning_report(self.tuning), "", t("tune.plot", file=self.plot)])
        if self.out and (limits := [f"--{miss.limit}" for miss in self.picked.misses]):
            say(t("tune.misses", kit=self.pick, limits=limits))
        for table in self.files[2:]:
            say(t("tune.saved-table", file=table))
        if self.out and (holder := self._holder()) != self.machine.definition.supplies.container:
            say(t("tune.larger-box", holder=shown_name("container", holder.name)))
        key = "tune.saved" if self.out else "tune.to-save"
        say(t(key, kit=self.pick, file=self.out, typed=as_typed(self.out)))
