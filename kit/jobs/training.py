"""What `matchbox train` does."""

from pathlib import Path
from typing import Any

from kit.drawing.chart_files import chart_bytes
from kit.drawing.letters import on_paper
from kit.jobs.common import as_typed
from kit.outputs import check_outputs, save_outputs
from kit.reports.learner_charts import entrant_json, learning_curves
from kit.reports.learner_words import training_report
from kit.terminal.console import progress, say, show
from kit.terminal.named_learners import (
    SPARRING_PARTNER,
    check_player_place,
    open_learner,
    sides_to_train,
)
from kit.terminal.named_players import choice_of, open_trainer, player_name
from kit.text.catalogue import t
from kit.text.names import kit_name, shown_name, side_name
from simulator.definition.model import SIDES
from simulator.errors import MatchboxError
from simulator.machine.machine import Machine
from simulator.players import training
from simulator.players.race import Entrant
from simulator.players.saved import player_bytes

_GAMES_WITH_A_PERSON = 20


class TrainJob:
    """Call its methods in the order in which they stand."""

    def __init__(
        self,
        machine: Machine,
        learner: str,
        opponent: str | None,
        plays: str | None,
        rewards: str,
        seed: int,
        **switches: bool,
    ) -> None:
        self.machine, self.seed = machine, seed
        asked = None if plays is None else choice_of(plays, (*SIDES, "both"), "--plays")
        side = machine.side if asked is None or asked == len(SIDES) else asked
        self.pupil = open_learner(machine, learner, side, rewards, seed, **switches)
        self.opponent = opponent or (SPARRING_PARTNER if self.pupil.kind == "matchbox" else "self")
        both = switches["past_selves"] or player_name(self.opponent) == "self"
        self.sides = sides_to_train(machine, self.pupil, asked, both)
        self.trainer = open_trainer(machine, self.opponent, self.sides, seed)
        self.checks: list[training.Check] = []

    def choose_files(self, out: Path | None, folder: Path, charts: str) -> None:
        self.out, self.charts = out or folder / f"{self.pupil.kind}.json", charts
        self.picture = self.out.with_name(f"{self.out.stem}-curve.{charts}")
        check_player_place(self.out, self.pupil, self.machine)
        check_outputs([self.picture])

    def run(self, games: int | None, json: bool) -> bool:
        """False if a person left before the first game."""
        pupil, trainer, sides, seed = self.pupil, self.trainer, self.sides, self.seed
        if trainer and trainer.live:
            if json:
                raise MatchboxError("A person cannot play with --json.", "Leave it out.")
            self.checks = training.train(pupil, trainer, sides, games or _GAMES_WITH_A_PERSON, seed)
        else:
            games = games or training.usual_games(self.machine.graph)
            with progress("progress.training", learner=pupil.kind) as done:
                self.checks = training.train(pupil, trainer, sides, games, seed, done)
        return bool(self.checks[-1].games)

    @property
    def _entrant(self) -> Entrant:
        return Entrant(self.pupil.kind, [self.checks])

    def _who(self) -> dict[str, str]:
        who = shown_name("opponent", self.opponent) if self.trainer else t("train.itself")
        return {"learner": self.pupil.kind, "who": who}

    def save(self) -> None:
        with on_paper():
            title = t("train.title", name=kit_name(self.machine), **self._who())
            note = t("train.note", side=side_name(self.sides[0]), **self._who())
            curves = learning_curves(title, note, [self._entrant])
        player = {self.out: player_bytes(self.pupil, self.machine)}
        save_outputs({self.picture: chart_bytes(curves, self.charts)}, player)

    def to_json(self) -> dict[str, Any]:
        return {
            "games": self.checks[-1].games,
            "plays": SIDES[self.sides[0]],
            "file": str(self.out),
            "picture": str(self.picture),
            **entrant_json(self._entrant),
        }

    def report(self, game: str) -> None:
        facts = {"games": self.checks[-1].games, "seconds": self._entrant.seconds}
        say(t("train.done", **facts, **self._who()), bold=True)
        show(training_report(self.pupil, self.sides, self.checks))
        show(["", t("train.saved", file=self.out, curve=self.picture)])
        say(f"  matchbox play {as_typed(game)} --opponent {as_typed(self.out)} --show", wrap=False)
