"""`matchbox train`"""

from pathlib import Path
from typing import Annotated

from kit.cli.common import as_typed, open_machine, out_folder
from kit.cli.options import (
    PLAYERS,
    Charts,
    Game,
    Json,
    MaxPositions,
    PracticeGames,
    RewardList,
    Seed,
    argument,
    flag,
    switch,
)
from kit.terminal.console import progress, say, say_json, show
from kit.text.catalogue import t

_DQN = "Only for dqn"
_GAMES_WITH_A_PERSON = 20


def train(
    game: Game,
    learner: Annotated[
        str,
        argument(
            "LEARNER", "q, approx-q, policy-gradient, dqn or matchbox; or a saved player, to go on."
        ),
    ],
    games: PracticeGames = None,
    out: Annotated[
        Path | None, flag("Where to save it.", "out/GAME/LEARNER.json", metavar="FILE")
    ] = None,
    opponent: Annotated[
        str | None, flag(f"self, {PLAYERS}", "self; careful:0.5 for a matchbox", metavar="PLAYER")
    ] = None,
    plays: Annotated[
        str | None, flag("first, second or both.", "as the kit plays", metavar="SIDE")
    ] = None,
    rewards: RewardList = "",
    dueling: Annotated[
        bool, switch("--dueling", "Value positions and moves apart.", panel=_DQN)
    ] = False,
    noisy: Annotated[
        bool, switch("--noisy", "Explore by shaking the weights.", panel=_DQN)
    ] = False,
    past_selves: Annotated[
        bool, switch("--past-selves", "Play half the games against earlier copies.", panel=_DQN)
    ] = False,
    charts: Charts = "png",
    seed: Seed = 0,
    json: Json = False,
    max_positions: MaxPositions = None,
) -> None:
    """Train a learner, save it, and draw its learning curve.

    Example: matchbox train menace q --out q.json
    """
    from kit.drawing.chart_files import chart_bytes
    from kit.drawing.letters import on_paper
    from kit.outputs import check_outputs, save_outputs
    from kit.reports.learner_charts import entrant_json, learning_curves
    from kit.reports.learner_words import training_report
    from kit.terminal.named_learners import (
        SPARRING_PARTNER,
        check_player_place,
        open_learner,
        sides_to_train,
    )
    from kit.terminal.named_players import choice_of, open_trainer, player_name
    from kit.text.names import kit_name, shown_name, side_name
    from simulator.definition.model import SIDES
    from simulator.errors import MatchboxError
    from simulator.players import training
    from simulator.players.race import Entrant
    from simulator.players.saved import player_bytes

    machine = open_machine(game, max_positions)
    asked = None if plays is None else choice_of(plays, (*SIDES, "both"), "--plays")
    side = machine.side if asked is None or asked == 2 else asked
    switches = {"dueling": dueling, "noisy": noisy, "past_selves": past_selves}
    pupil = open_learner(machine, learner, side, rewards, seed, **switches)
    opponent = opponent or (SPARRING_PARTNER if pupil.kind == "matchbox" else "self")
    sides = sides_to_train(machine, pupil, asked, past_selves or player_name(opponent) == "self")
    trainer = open_trainer(machine, opponent, sides, seed)
    out = out or out_folder(game, None) / f"{pupil.kind}.json"
    check_player_place(out, pupil, machine)
    check_outputs([picture := out.with_name(f"{out.stem}-curve.{charts}")])
    if trainer and trainer.live:
        if json:
            raise MatchboxError("A person cannot play with --json.", "Leave it out.")
        checks = training.train(pupil, trainer, sides, games or _GAMES_WITH_A_PERSON, seed)
    else:
        games = games or training.usual_games(machine.graph)
        with progress("progress.training", learner=pupil.kind) as report:
            checks = training.train(pupil, trainer, sides, games, seed, report)
    if not checks[-1].games:
        say(t("train.nothing"))
        return

    run = Entrant(pupil.kind, [checks])
    with on_paper():
        facts = {
            "learner": pupil.kind,
            "who": shown_name("opponent", opponent) if trainer else t("train.itself"),
        }
        title = t("train.title", name=kit_name(machine), **facts)
        note = t("train.note", side=side_name(sides[0]), **facts)
        curves = learning_curves(title, note, [run])
    save_outputs({picture: chart_bytes(curves, charts)}, {out: player_bytes(pupil, machine)})
    if json:
        files = {"file": str(out), "picture": str(picture)}
        say_json(
            lambda: {
                "games": checks[-1].games,
                "plays": SIDES[sides[0]],
                **files,
                **entrant_json(run),
            }
        )
        return
    say(t("train.done", games=checks[-1].games, seconds=run.seconds, **facts), bold=True)
    show([*training_report(pupil, sides, checks), "", t("train.saved", file=out, curve=picture)])
    say(f"  matchbox play {as_typed(game)} --opponent {as_typed(out)} --show", wrap=False)
