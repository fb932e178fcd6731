"""The changes that a page may ask of a table's log. A game is checked before it is saved."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from kit.logs.rows import game_row
from kit.logs.session import Saved, Session
from kit.web.kit_data import SERVED_TRAINING
from kit.web.machine_data import TRAINERS
from kit.web.memo import Starter, Tap
from simulator.errors import MatchboxError
from simulator.forecast.scenario import against
from simulator.forecast.simulated_kit import SimulatedKit
from simulator.history.in_progress import GameInProgress
from simulator.machine.boxes import Slot
from simulator.machine.opponents import parse_opponent


class GameEdit(BaseModel):
    kind: Literal["game"]
    taps: list[Tap]
    starter: Starter
    rows: Annotated[list[dict[str, str]], Field(min_length=1)]  # the last is the game's own


class CountEdit(BaseModel):
    kind: Literal["count"]
    counts: dict[Slot, int]


class TrainingEdit(BaseModel):
    kind: Literal["train"]
    opponent: str
    games: int


class PlainEdit(BaseModel):
    kind: Literal["take-back", "restore", "leave-out", "afresh"]


Edit = GameEdit | CountEdit | TrainingEdit | PlainEdit


def play_taps(game: GameInProgress, starter: int | None, taps: Iterable[Tap]) -> GameInProgress:
    """Plays them in a game that has not begun, and returns it."""
    machine = game.replay.machine
    if starter is not None:
        game.let_begin(starter)
    for kind, name in taps:
        played, choices = game.round, dict[str, int | None]()
        if kind == "move":
            edges = machine.graph.edges(played.position)
            choices = {"resign": None, **{machine.graph.move_of(e).name: e for e in edges}}
        elif played.box:
            choices = {"empty": None, **{machine.bead_name(s): s for s in played.box.slots}}
        if name not in choices:
            raise MatchboxError(f"That {kind} cannot be played now.", "Reload the page.")
        (game.move if kind == "move" else game.bead)(choices[name])
    return game


def save_game(session: Session, edit: GameEdit) -> Saved:
    """Only if this machine makes the same game of the taps as the page did."""
    session.game = play_taps(GameInProgress(session.replay), edit.starter, edit.taps)
    played, theirs = session.round, edit.rows[-1]
    if played.result is None or not theirs.items() <= game_row(played)._asdict().items():
        cause = "The page and the server do not agree on this game, so it is not saved."
        raise MatchboxError(cause, "Reload the page.")
    return session.save()


def train(session: Session, edit: TrainingEdit, seed: int) -> None:
    machine = session.machine
    if session.source != "virtual":
        raise MatchboxError("Only a virtual kit can be trained by a program.")
    if edit.games not in SERVED_TRAINING or edit.opponent not in TRAINERS:
        raise MatchboxError("Training takes 10 or 100 games against one of the listed opponents.")
    scenario = replace(
        against(parse_opponent(edit.opponent, machine.recipe.no_box_for)),
        start=tuple(session.kit.contents),
        starters=tuple(session.replay.starters),
    )
    simulated = SimulatedKit(machine, scenario, seed)
    simulated.kit.lost_last = session.kit.lost_last
    session.player = f"{scenario.name} (simulated)"
    session.record_rounds(list(simulated.rounds(edit.games)))
