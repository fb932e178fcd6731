"""`matchbox train`"""

from pathlib import Path
from typing import Annotated

import typer

from kit.cli.options import Game, Json, MaxPositions, Seed
from kit.cli.player_options import PLAYERS, PracticeGames, Rewards
from kit.cli.terminal import open_machine, out_folder, progress, say, say_json

_DQN = "Only for dqn"
_GAMES_WITH_A_PERSON = 20


def train(
    game: Game,
    learner: Annotated[
        str,
        typer.Argument(
            metavar="LEARNER",
            help="q, approx-q, policy-gradient, dqn or matchbox; or a saved player, to go on.",
        ),
    ],
    games: PracticeGames = None,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Where to save it.", show_default="out/GAME/LEARNER.json"
        ),
    ] = None,
    opponent: Annotated[
        str | None,
        typer.Option(
            metavar="PLAYER",
            help=f"self, {PLAYERS}",
            show_default="self; careful:0.5 for a matchbox",
        ),
    ] = None,
    plays: Annotated[
        str | None,
        typer.Option(
            metavar="SIDE", help="first, second or both.", show_default="as the kit plays"
        ),
    ] = None,
    rewards: Rewards = "",
    dueling: Annotated[
        bool,
        typer.Option("--dueling", help="Value positions and moves apart.", rich_help_panel=_DQN),
    ] = False,
    noisy: Annotated[
        bool, typer.Option("--noisy", help="Explore by shaking the weights.", rich_help_panel=_DQN)
    ] = False,
    past_selves: Annotated[
        bool,
        typer.Option(
            "--past-selves",
            help="Play half the games against earlier copies.",
            rich_help_panel=_DQN,
        ),
    ] = False,
    seed: Seed = 0,
    json: Json = False,
    max_positions: MaxPositions = None,
) -> None:
    """Train a learner, save it, and draw its learning curve.

    Example: matchbox train menace q --out q.json
    """
    from kit.outputs import check_outputs, save_outputs
    from kit.players.curves import curves_png, entrant_json
    from kit.players.naming import choice_of, open_trainer, tidy_name
    from kit.players.pupil import SPARRING_PARTNER, open_learner, say_progress, sides_to_train
    from kit.players.saving import check_player_place
    from kit.words import plural
    from simulator.definition.model import SIDES
    from simulator.errors import MatchboxError
    from simulator.learners import training
    from simulator.learners.race import Entrant
    from simulator.learners.saved import player_bytes

    machine = open_machine(game, max_positions)
    asked = None if plays is None else choice_of(plays, (*SIDES, "both"), "--plays")
    side = machine.side if asked is None or asked == 2 else asked
    switches = {"dueling": dueling, "noisy": noisy, "past_selves": past_selves}
    pupil = open_learner(machine, learner, side, rewards, seed, **switches)
    opponent = opponent or (SPARRING_PARTNER if pupil.kind == "matchbox" else "self")
    sides = sides_to_train(machine, pupil, asked, past_selves or tidy_name(opponent) == "self")
    trainer = open_trainer(machine, opponent, sides, seed)
    out = out or out_folder(game, None) / f"{pupil.kind}.json"
    check_player_place(out, pupil, machine)
    check_outputs([picture := out.with_name(f"{out.stem}-curve.png")])
    if trainer and trainer.live:
        if json:
            raise MatchboxError("A person cannot play with --json.", "Leave it out.")
        checks = training.train(pupil, trainer, sides, games or _GAMES_WITH_A_PERSON, seed)
    else:
        games = games or training.usual_games(machine.graph)
        with progress(f"Training {pupil.kind}") as report:
            checks = training.train(pupil, trainer, sides, games, seed, report)
    if not checks[-1].games:
        say("No game was finished, so nothing is saved.")
        return

    run = Entrant(pupil.kind, [checks])
    against = f"against {opponent if trainer else 'itself'}"
    title = f"{pupil.kind} learns {machine.name}"
    note = f"Playing {SIDES[sides[0]]}, and practising {against}. Each chance is exact."
    save_outputs({picture: curves_png(title, note, [run])}, {out: player_bytes(pupil, machine)})
    if json:
        files = {"file": str(out), "picture": str(picture)}
        say_json(
            {"games": checks[-1].games, "plays": SIDES[sides[0]], **files, **entrant_json(run)}
        )
        return
    practised = plural(checks[-1].games, "game")
    say(f"{pupil.kind} practised {practised} {against} in {run.seconds:.1f} seconds.", bold=True)
    say_progress(pupil, sides, checks)
    say(f"\nSaved it in {out}, and its learning curve in {picture}. Now try:")
    game, file = (f'"{word}"' if " " in word else word for word in (game, str(out)))
    say(f"  matchbox play {game} --opponent {file} --show", wrap=False)
