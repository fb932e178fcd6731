"""`matchbox race`"""

from typing import Annotated

import typer

from kit.cli.options import Game, Json, MaxPositions, OutFolder, Seed
from kit.cli.player_options import PracticeGames, Rewards
from kit.cli.terminal import open_machine, out_folder, progress, say, say_json
from simulator.errors import MatchboxError


def race(
    game: Game,
    learners: Annotated[
        str | None,
        typer.Option(metavar="LIST", help="Who runs, such as matchbox,q.", show_default="all"),
    ] = None,
    games: PracticeGames = None,
    seeds: Annotated[int, typer.Option(min=1, max=1000, help="Runs of each learner.")] = 3,
    opponent: Annotated[
        str, typer.Option(metavar="PLAYER", help="Whom they all practise against.")
    ] = "careful:0.5",
    plays: Annotated[
        str | None, typer.Option(metavar="SIDE", help="first or second.", show_default="as the kit")
    ] = None,
    rewards: Rewards = "",
    out: OutFolder = None,
    seed: Seed = 0,
    json: Json = False,
    max_positions: MaxPositions = None,
) -> None:
    """Race the matchbox against Q-learning and neural networks.

    Example: matchbox race hexapawn
    """
    from kit.outputs import check_outputs, save_outputs
    from kit.players.curves import curves_png, entrant_json
    from kit.players.naming import choice_of, open_trainer
    from kit.players.race_report import choose_runners, say_race
    from kit.words import plural
    from simulator.definition.model import SIDES
    from simulator.learners.race import run_race
    from simulator.learners.training import usual_games
    from simulator.players.games import parse_rewards

    worth = parse_rewards(rewards)
    machine = open_machine(game, max_positions)
    side = machine.side if plays is None else choice_of(plays, SIDES, "--plays")
    trainer = open_trainer(machine, opponent, (side,), seed)
    if trainer and trainer.live:
        raise MatchboxError("A race has too many games for a person.", "Choose another opponent.")
    runners = choose_runners(learners, self_play=trainer is None)
    games = games or usual_games(machine.graph)
    picture = out_folder(game, out) / "race.png"
    check_outputs([picture])
    with progress("Racing") as report:
        numbers = range(seed, seed + seeds)
        entrants = run_race(machine, runners, trainer, side, games, numbers, worth, report)

    terms = (
        f"Each played {SIDES[side]} for {plural(games, 'game')} against "
        f"{opponent if trainer else 'itself'}, in {plural(seeds, 'run')}."
    )
    note = terms + " Each line is the average of the runs." * (seeds > 1)
    save_outputs({picture: curves_png(f"Who learns {machine.name} first?", note, entrants)})
    if json:
        listed = [{**entrant_json(e), "unbeatable_runs": e.unbeatable_runs} for e in entrants]
        facts = {"games": games, "seeds": seeds, "opponent": opponent, "plays": SIDES[side]}
        say_json({**facts, "picture": str(picture), "learners": listed})
    else:
        say_race(entrants, terms)
        say(f"The curves are in {picture}.")
