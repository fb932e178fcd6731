"""`matchbox tune`"""

from pathlib import Path
from typing import Annotated, Any

from kit.cli.options import Charts, Game, Json, MaxPositions, Pace, Seed, Sets, flag, switch
from kit.jobs.common import open_machine, out_folder
from kit.terminal.console import say_json
from kit.terminal.rates import parse_rate


def _limit(help: str, least: float = 1, most: float | None = None, **more: Any) -> Any:
    return flag(help, panel="Your limits", min=least, max=most, **more)


def tune(
    game: Game,
    aim: Annotated[
        str, flag("unbeatable (as soon as can be), or fair (fewest losses late in a day).")
    ] = "unbeatable",
    boxes: Annotated[int | None, _limit("The boxes that you have.")] = None,
    colours: Annotated[int | None, _limit("The colours.")] = None,
    beads: Annotated[int | None, _limit("The beads, spares included.")] = None,
    minutes: Annotated[float | None, _limit("Minutes of play.", most=100_000)] = None,
    games: Annotated[int | None, _limit("Or the games that there is time for.", 1, 100_000)] = None,
    same_boxes: Annotated[
        bool, switch("--same-boxes", "Change only the bead rules.", panel="Your limits")
    ] = False,
    new_loses: Annotated[
        float,
        _limit("A new kit must lose this share of games to the coach.", 0, 1, metavar="SHARE"),
    ] = 0.5,
    opponent: Annotated[
        str | None,
        flag(
            "Who plays the kit, written as for simulate.",
            "coach; explorer with --sets; careful:0.75 at a fair",
        ),
    ] = None,
    slips: Annotated[
        float | None,
        flag("How often the operator errs.", "0.02", parser=parse_rate, metavar="RATE"),
    ] = None,
    sets: Sets = None,
    pace: Pace = None,
    out: Annotated[
        Path | None, flag("Save a kit as a definition. The chart goes in out/GAME.", metavar="FILE")
    ] = None,
    pick: Annotated[int, flag("Which kit to save.", min=1, metavar="KIT")] = 1,
    charts: Charts = "png",
    seed: Seed = 0,
    json: Json = False,
    max_positions: MaxPositions = None,
) -> None:
    """Search for the kit that best suits your boxes, beads and time.

    Example: matchbox tune menace --boxes 20 --colours 5 --out my-kit.yaml
    """
    from kit.jobs.tuning import TuneJob, aim_named, scenario_for
    from simulator.tuning.goal import Goal

    machine, wanted = open_machine(game, max_positions), aim_named(aim)
    job = TuneJob(machine, out, out_folder(game, None) / f"tune.{charts}")
    scenario = scenario_for(machine, wanted, opponent, slips, sets)
    limits = boxes, colours, beads, games, minutes, pace, new_loses, same_boxes
    job.run(Goal(scenario, wanted, *limits), seed)
    job.save(pick)
    if json:
        say_json(job.to_json)
    else:
        job.report()
