"""`matchbox build`"""

from typing import Annotated, Any

import typer

from kit.cli.options import (
    FromLog,
    Game,
    Json,
    MaxPositions,
    Mono,
    OutFolder,
    Pace,
    Seed,
    Sets,
    flag,
    switch,
)
from kit.jobs.common import open_machine
from kit.terminal.console import say_json


def _labels(help: str, **more: Any) -> Any:
    return flag(help, panel="Labels and stickers", **more)


def build(
    game: Game,
    out: OutFolder = None,
    purpose: Annotated[
        str,
        typer.Option(
            "--for",
            help="kit; class, for a whole lesson with slides; or fair, for a stand and its day.",
            metavar="USE",
        ),
    ] = "kit",
    lesson: Annotated[
        int, flag("With --for class: 1, or 2 for the step from beads to modern AI.", min=1, max=2)
    ] = 1,
    paper: Annotated[str | None, flag("a4 or letter.", "a4, or the stickers'")] = None,
    mono: Mono = False,
    large_print: Annotated[
        bool, switch("--large-print", "Add a group's pages in letters of 16 pt, to a class pack.")
    ] = False,
    sets: Sets = None,
    sheet: Annotated[
        str | None,
        _labels(
            "Stickers for the tops: L7654, 3657, L7651, L7160, 6570, OL1905, 5160, or a file "
            "that describes yours.",
            unless_given="plain paper",
        ),
    ] = None,
    end_sheet: Annotated[
        str | None,
        _labels("Stickers for the ends: L7658, OL1930, or a file.", unless_given="plain paper"),
    ] = None,
    skip: Annotated[int, _labels("Stickers already used on the first sheet.", min=0)] = 0,
    end_skip: Annotated[int, _labels("The same for the ends.", min=0)] = 0,
    right: Annotated[float, _labels("Move labels right, in mm.", min=-10, max=10)] = 0,
    down: Annotated[float, _labels("Move labels down, in mm.", min=-10, max=10)] = 0,
    measured_across: Annotated[
        float, _labels("The alignment page's 150 mm ruler, as it came out.", min=135, max=165)
    ] = 150,
    measured_down: Annotated[
        float, _labels("The same for its 200 mm ruler.", min=180, max=220)
    ] = 200,
    reprint: Annotated[
        str | None, _labels("Only these boxes' labels, such as 3,7-9.", metavar="BOXES")
    ] = None,
    opponent: Annotated[
        str | None,
        flag("Whom the figures assume, as for simulate.", "explorer; careful:0.75 at a fair"),
    ] = None,
    games: Annotated[int | None, flag("Games to shop for.", "to suit", min=1, max=10_000)] = None,
    minutes: Annotated[
        float | None,
        flag("Minutes of play.", "25; 20 in lesson 2; 360 a day at a fair", min=1, max=100_000),
    ] = None,
    days: Annotated[int | None, flag("Days of a fair.", "1", min=1, max=14)] = None,
    pace: Pace = None,
    from_log: FromLog = None,
    from_player: Annotated[
        str | None, flag("Add a filling list that copies a trained player.", metavar="PLAYER")
    ] = None,
    seed: Seed = 0,
    json: Json = False,
    max_boxes: Annotated[int, flag("Raise the limit on boxes.", min=1)] = 2000,
    max_positions: MaxPositions = None,
) -> None:
    """Write a kit's labels, rulebook and teacher's guide, or a pack for a class or a fair.

    Example: matchbox build hexapawn-class --for class
    """
    from kit.jobs.building import BuildJob, LabelFlags
    from simulator.forecast.lesson import LessonOptions

    labels = LabelFlags(sheet, end_sheet, skip, end_skip, reprint, measured_across, measured_down)
    job = BuildJob(open_machine(game, max_positions), purpose, lesson, labels, paper)
    job.set_printer(mono, (right, down), max_boxes, large_print)
    job.set_lesson(LessonOptions(opponent, games, pace=pace, seed=seed), minutes, sets, days)
    job.copy_beads(from_log, from_player)
    job.draw()
    folder = job.save(game, out)
    if json:
        say_json(lambda: job.to_json(folder))
    else:
        job.report(game, folder)
