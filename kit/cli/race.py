"""`matchbox race`"""

from dataclasses import replace
from typing import Annotated

from kit.cli.options import (
    Charts,
    Games,
    Json,
    MaxPositions,
    OutFolder,
    PracticeGames,
    RewardList,
    Seed,
    flag,
)
from kit.jobs.common import labels_for, open_machine, out_folder
from kit.terminal.console import progress, say_json, show
from kit.text.catalogue import t
from simulator.errors import MatchboxError


def race(
    definitions: Games,
    learners: Annotated[
        str | None, flag("Who runs, such as matchbox,q.", "all", metavar="LIST")
    ] = None,
    games: PracticeGames = None,
    seeds: Annotated[int, flag("Runs of each learner.", min=1, max=1000)] = 3,
    opponent: Annotated[
        str, flag("Whom they all practise against.", metavar="PLAYER")
    ] = "careful:0.5",
    plays: Annotated[str | None, flag("first or second.", "as the kit", metavar="SIDE")] = None,
    rewards: RewardList = "",
    out: OutFolder = None,
    charts: Charts = "png",
    seed: Seed = 0,
    json: Json = False,
    max_positions: MaxPositions = None,
) -> None:
    """Race the matchbox against Q-learning and neural networks.

    Example: matchbox race hexapawn
    """
    from kit.drawing.chart_files import chart_bytes
    from kit.drawing.letters import on_paper
    from kit.outputs import check_outputs, save_outputs
    from kit.reports.learner_charts import entrant_json, learning_curves
    from kit.reports.learner_words import race_report
    from kit.terminal.named_learners import choose_runners
    from kit.terminal.named_players import choice_of, open_trainer
    from kit.text.names import kit_name, shown_name, side_name
    from simulator.definition.model import SIDES
    from simulator.players.games import parse_rewards
    from simulator.players.race import run_race
    from simulator.players.training import usual_games

    worth = parse_rewards(rewards)
    machine, *others = machines = [open_machine(game, max_positions) for game in definitions]
    labels = labels_for(definitions, machines) if others else []
    side = machine.side if plays is None else choice_of(plays, SIDES, "--plays")
    for game, other in zip(definitions[1:], others, strict=True):
        if other.graph.rules != machine.graph.rules or (plays is None and other.side != side):
            cause = f"'{game}' does not play the same side of the same game as '{definitions[0]}'."
            raise MatchboxError(cause, "'matchbox simulate' can compare any kits.")
    trainer = open_trainer(machine, opponent, (side,), seed)
    if trainer and trainer.live:
        raise MatchboxError("A race has too many games for a person.", "Choose another opponent.")
    runners = choose_runners(learners, self_play=trainer is None)
    if others:
        runners = choose_runners(",".join(["matchbox", *runners]), self_play=trainer is None)
    games = games or usual_games(machine.graph)
    picture = out_folder(definitions[0], out) / f"race.{charts}"
    check_outputs([picture])
    with progress("progress.racing") as report:
        numbers = range(seed, seed + seeds)
        entrants = run_race(machine, runners, trainer, side, games, numbers, worth, report)
        for place, other in enumerate(others, 1):
            trainer = open_trainer(other, opponent, (side,), seed)
            entrants[place:place] = run_race(
                other, runners[:1], trainer, side, games, numbers, worth
            )
    for place, label in enumerate(labels):
        entrants[place] = replace(entrants[place], kit=label)

    with on_paper():
        who = shown_name("opponent", opponent) if trainer else t("train.itself")
        terms = t("race.terms", side=side_name(side), games=games, who=who, runs=seeds)
        note = " ".join([terms, *([t("race.average")] if seeds > 1 else [])])
        curves = learning_curves(t("race.title", name=kit_name(machine)), note, entrants)
    save_outputs({picture: chart_bytes(curves, charts)})
    if json:
        listed = [{**entrant_json(e), "unbeatable_runs": e.unbeatable_runs} for e in entrants]
        facts = {"games": games, "seeds": seeds, "opponent": opponent, "plays": SIDES[side]}
        say_json(lambda: {**facts, "picture": str(picture), "learners": listed})
    else:
        show([*race_report(entrants, terms), t("race.curves", file=picture)])
