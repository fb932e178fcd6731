"""`matchbox tune`"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from kit.cli.common import announce_compiling, as_typed, class_size, open_machine, out_folder
from kit.cli.options import Charts, Game, Json, MaxPositions, Pace, Seed, Sets, flag, switch
from kit.terminal.console import progress, say, say_json, show
from kit.text.catalogue import t
from simulator.errors import MatchboxError


def _limit(help: str, least: float = 1, most: float | None = None, **more: Any) -> Any:
    return flag(help, panel="Your limits", min=least, max=most, **more)


def tune(
    game: Game,
    aim: Annotated[
        str, flag("unbeatable (as soon as can be), or fair (fewest losses late in a day).")
    ] = "unbeatable",
    boxes: Annotated[int | None, _limit("The boxes that you have.")] = None,
    colours: Annotated[
        int | None,
        typer.Option(
            "--colours", "--colors", min=1, help="The colours.", rich_help_panel="Your limits"
        ),
    ] = None,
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
        float | None, flag("How often the operator errs.", "0.02", min=0, max=1, metavar="RATE")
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
    from kit.drawing.chart_files import chart_bytes
    from kit.outputs import check_outputs, save_outputs
    from kit.reports.tuning_file import check_definition_place, definition_text
    from kit.reports.tuning_table import tuning_chart, tuning_json, tuning_report
    from kit.terminal.named_players import choice_of
    from simulator.forecast.scenario import USUAL_SLIPS, Slips, parse_scenario
    from simulator.tuning import finalists
    from simulator.tuning.goal import Aim, Goal

    wanted = [*Aim][choice_of(aim, tuple(known.value for known in Aim), "--aim")]
    if games and minutes:
        raise MatchboxError("--games and --minutes both set the time.", "Give one of them.")
    machine = open_machine(game, max_positions)
    if out:
        out = out if out.suffix or out.is_dir() else out.with_suffix(".yaml")
        check_definition_place(out, machine.definition)
    check_outputs([plot := out_folder(game, None) / f"tune.{charts}"])
    sets = sets or class_size(machine)
    usual = "explorer" if sets > 1 and wanted is Aim.UNBEATABLE else wanted.usual_opponent
    scenario = parse_scenario(opponent or usual, machine)
    rates = USUAL_SLIPS if slips is None else Slips(slips, slips, slips)
    scenario = replace(scenario, slips=rates, sets=sets)
    goal = Goal(
        scenario, wanted, boxes, colours, beads, games, minutes, pace, new_loses, same_boxes
    )
    announce_compiling()
    with progress("progress.recipes") as done:
        tuning = finalists.tune(machine, goal, seed, done)

    kits = list(tuning.finalists.values())
    if pick > len(kits):
        remedy = f"Choose 1 to {len(kits)}. Run without --pick to see them."
        raise MatchboxError(f"There is no kit {pick} to save.", remedy)
    text = definition_text(machine.definition, kits[pick - 1], out.parent if out else Path())
    chart, kept = (
        {plot: chart_bytes(tuning_chart(tuning).scene(), charts)},
        {out: text.encode()} if out else {},
    )
    save_outputs(chart, kept)
    files = [*chart, *kept]
    if json:
        say_json(lambda: {**tuning_json(tuning), "seed": seed, "files": [str(f) for f in files]})
        return
    show([*tuning_report(tuning), "", t("tune.plot", file=plot)])
    if out and (limits := [f"--{miss.limit}" for miss in kits[pick - 1].misses]):
        say(t("tune.misses", kit=pick, limits=limits))
    say(t("tune.saved" if out else "tune.to-save", kit=pick, file=out, typed=as_typed(out)))
