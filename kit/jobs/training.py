"""What `matchbox train` does."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from kit.drawing.chart_files import chart_bytes
from kit.drawing.letters import on_paper
from kit.files import slug
from kit.jobs.common import as_typed
from kit.outputs import check_outputs, save_outputs
from kit.reports.learner_charts import entrant_json, learning_curves
from kit.reports.learner_words import narrate_updates, trainer_words, training_report
from kit.terminal.console import progress, say, show
from kit.terminal.named_learners import check_player_place, open_learner
from kit.terminal.named_players import choice_of, open_trainer
from kit.text.catalogue import t
from kit.text.names import kit_name, side_name
from simulator.definition.model import SIDES
from simulator.errors import MatchboxError
from simulator.machine.machine import Machine
from simulator.players import training
from simulator.players.catalogue import player_name
from simulator.players.learner import Saveable, StepLearner, Update
from simulator.players.own import OwnLearner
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
        settings: Mapping[str, str],
    ) -> None:
        self.machine, self.seed = machine, seed
        asked = None if plays is None else choice_of(plays, training.PLAYS, "--plays")
        side = training.main_side(machine.side, asked)
        self.pupil = open_learner(machine, learner, side, rewards, seed, settings)
        self.opponent = opponent or training.usual_opponent(self.pupil)
        plays_itself = player_name(self.opponent) == "self"
        self.sides = training.sides_to_train(self.pupil, machine.side, asked, plays_itself)
        self.trainer = open_trainer(machine, self.opponent, self.sides, seed)
        self.checks: list[training.Check] = []
        self.trace: dict[int, list[Update]] | None = None

    def follow(self) -> None:
        if not isinstance(self.pupil, StepLearner):
            remedy = "'matchbox simulate --trace' tells a kit's games, bead by bead."
            raise MatchboxError("A matchbox has no numbers to trace.", remedy)
        self.trace = {}

    def choose_files(self, out: Path | None, folder: Path, charts: str) -> None:
        own = self.pupil.player.source.file if isinstance(self.pupil, OwnLearner) else ""
        path = out or folder / f"{slug(Path(own).stem or self.pupil.name)}.json"
        self.picture, self.charts = path.with_name(f"{path.stem}-curve.{charts}"), charts
        self.out = path if isinstance(self.pupil, Saveable) else None
        if isinstance(self.pupil, Saveable):
            check_player_place(path, self.pupil, self.machine)
        elif out:
            cause = (
                "A learner of your own cannot be saved, as matchbox does not know what it keeps."
            )
            raise MatchboxError(cause, "Leave out --out.")
        check_outputs([self.picture])

    def run(self, games: int | None, json: bool) -> bool:
        """False if a person left before the first game."""
        pupil, trainer, sides, seed = self.pupil, self.trainer, self.sides, self.seed
        if trainer and trainer.live:
            if json:
                raise MatchboxError("A person cannot play with --json.", "Leave it out.")
            games = games or _GAMES_WITH_A_PERSON
            self.checks = training.train(pupil, trainer, sides, games, seed, trace=self.trace)
        else:
            games = games or training.usual_games(self.machine.graph)
            with progress("progress.training", learner=pupil.name) as done:
                self.checks = training.train(pupil, trainer, sides, games, seed, done, self.trace)
        return bool(self.checks[-1].games)

    @property
    def _entrant(self) -> Entrant:
        return Entrant(self.pupil.name, [self.checks])

    def _who(self) -> dict[str, str]:
        return {"learner": self.pupil.name, "who": trainer_words(self.opponent, self.trainer)}

    def save(self) -> None:
        with on_paper():
            title = t("train.title", name=kit_name(self.machine), **self._who())
            note = t("train.note", side=side_name(self.sides[0]), **self._who())
            curves = learning_curves(title, note, [self._entrant])
        player = {}
        if self.out and isinstance(self.pupil, Saveable):
            player[self.out] = player_bytes(self.pupil, self.machine)
        save_outputs({self.picture: chart_bytes(curves, self.charts)}, player)

    def _story(self) -> list[str]:
        assert isinstance(self.pupil, StepLearner)
        return [*narrate_updates(self.pupil, self.trace or {})]

    def to_json(self) -> dict[str, Any]:
        return {
            "games": self.checks[-1].games,
            "plays": SIDES[self.sides[0]],
            "file": self.out and str(self.out),
            "settings": asdict(self.pupil.settings) if isinstance(self.pupil, StepLearner) else {},
            **({} if self.trace is None else {"trace": self._story()}),
            "picture": str(self.picture),
            **entrant_json(self._entrant),
        }

    def report(self, game: str) -> None:
        facts = {"games": self.checks[-1].games, "seconds": self._entrant.seconds}
        say(t("train.done", **facts, **self._who()), bold=True)
        show(training_report(self.pupil, self.sides, self.checks))
        if self.trace is not None:
            show(["", *self._story()])
        if not self.out:
            return show(["", t("train.curve", curve=self.picture)])
        show(["", t("train.saved", file=self.out, curve=self.picture)])
        say(f"  matchbox play {as_typed(game)} --opponent {as_typed(self.out)} --show", wrap=False)
