"""`matchbox tune`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kit.cli.options import Game, Json, MaxPositions, Pace, Seed
from kit.cli.terminal import (
    announce_compiling,
    open_machine,
    out_folder,
    progress,
    say,
    say_json,
    say_table,
)
from kit.words import listed
from simulator.errors import MatchboxError, did_you_mean

if TYPE_CHECKING:
    from simulator.tuning.finalists import Tuning


def _limit(help: str, least: float = 1, most: float | None = None, **more: Any) -> Any:
    return typer.Option(min=least, max=most, help=help, rich_help_panel="Your limits", **more)


def tune(
    game: Game,
    aim: Annotated[
        str,
        typer.Option(help="unbeatable (as soon as can be), or fair (fewest losses late in a day)."),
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
        bool,
        typer.Option(
            "--same-boxes", help="Change only the bead rules.", rich_help_panel="Your limits"
        ),
    ] = False,
    new_loses: Annotated[
        float,
        _limit("A new kit must lose this share of games to the coach.", 0, 1, metavar="SHARE"),
    ] = 0.5,
    opponent: Annotated[
        str | None,
        typer.Option(
            help="Who plays the kit, written as for simulate.",
            show_default="coach; careful:0.75 at a fair",
        ),
    ] = None,
    slips: Annotated[
        float,
        typer.Option(min=0, max=1, metavar="RATE", help="How often the operator errs: 0.02."),
    ] = 0,
    pace: Pace = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a kit as a definition.")
    ] = None,
    pick: Annotated[int, typer.Option(min=1, metavar="KIT", help="Which kit to save.")] = 1,
    seed: Seed = 0,
    json: Json = False,
    max_positions: MaxPositions = None,
) -> None:
    """Search for the kit that best suits your boxes, beads and time.

    Example: matchbox tune menace --boxes 20 --colours 5 --out my-kit.yaml
    """
    from dataclasses import replace

    from kit.drawing.pixels import to_png
    from kit.outputs import check_outputs, save_outputs
    from kit.tuning import figures, saved
    from simulator.forecast.scenario import Slips, parse_scenario
    from simulator.tuning import finalists
    from simulator.tuning.goal import Aim, Goal

    aims = {known.value: known for known in Aim}
    if (wanted := aims.get(aim.strip().lower())) is None:
        raise MatchboxError(f"'{aim}' is not an aim.", did_you_mean(aim, aims))
    if games and minutes:
        raise MatchboxError("--games and --minutes both set the time.", "Give one of them.")
    machine = open_machine(game, max_positions)
    if out:
        out = out if out.suffix or out.is_dir() else out.with_suffix(".yaml")
        saved.check_definition_place(out, machine.definition)
    check_outputs([plot := out_folder(game, None) / "tune.png"])
    scenario = parse_scenario(opponent or wanted.usual_opponent, machine)
    scenario = replace(scenario, slips=Slips(slips, slips, slips))
    goal = Goal(
        scenario, wanted, boxes, colours, beads, games, minutes, pace, new_loses, same_boxes
    )
    announce_compiling()
    with progress("Trying recipes") as done:
        tuning = finalists.tune(machine, goal, seed, done)

    kits = list(tuning.finalists.values())
    if pick > len(kits):
        remedy = f"Choose 1 to {len(kits)}. Run without --pick to see them."
        raise MatchboxError(f"There is no kit {pick} to save.", remedy)
    text = saved.definition_text(machine.definition, kits[pick - 1])
    chart, kept = {plot: to_png(figures.chart(tuning).scene())}, {out: text.encode()} if out else {}
    save_outputs(chart, kept)
    files = [*chart, *kept]
    if json:
        say_json({**figures.to_json(tuning), "seed": seed, "files": [str(f) for f in files]})
        return
    _report(tuning)
    say(f"\nThe plot is {plot}")
    if out:
        shown = f'"{out}"' if " " in str(out) else out
        if misses := kits[pick - 1].misses:
            over = listed(f"--{miss.limit}" for miss in misses)
            say(f"Kit {pick} does NOT meet your {over}. A smaller board or fewer pieces may.")
        say(f"Kit {pick} is saved as {out}. Print it with: matchbox build {shown}")
    else:
        say("To save kit 1, add --out my-kit.yaml. For another, add --pick and its number too.")


def _report(tuning: "Tuning") -> None:
    from kit.tuning import figures, words

    say(words.headline(tuning), bold=True)
    say(" ".join(words.notes(tuning)) + "\n")
    say_table(*figures.table(tuning))
    say(figures.key(tuning))
    for number, (role, kit) in enumerate(tuning.finalists.items(), 1):
        name = words.title(role, tuning.goal.aim)
        say(f"\nKit {number}, {name}. {words.explanation(role, kit, tuning)}")
