"""`matchbox compare`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kit.cli.options import Game, Json, MaxPositions, OutFolder, Paper, Seed
from kit.cli.terminal import (
    announce_compiling,
    open_machine,
    out_folder,
    progress,
    say,
    say_json,
    say_table,
)

if TYPE_CHECKING:
    from kit.report.group import Group

_MOST_PROBLEMS = 15


def compare(
    game: Game,
    logs: Annotated[
        list[Path],
        typer.Argument(metavar="LOG...", help="CSV, TSV, xlsx or ods. Give several for a class."),
    ],
    opponent: Annotated[
        str | None,
        typer.Option(
            help="Forecast against this one, written as for 'simulate'.",
            show_default="fitted to the log",
        ),
    ] = None,
    out: OutFolder = None,
    paper: Paper = "a4",
    seed: Seed = 0,
    json: Json = False,
    max_positions: MaxPositions = None,
) -> None:
    """Say whether a real kit is learning as predicted, with a plot and a report.

    Example: matchbox compare hexapawn our-games.csv
    """
    from kit.drawing.pdf import paper_size
    from kit.logs import read_log
    from kit.outputs import save_outputs
    from kit.report import verdict
    from kit.report.group import study
    from simulator.forecast.scenario import parse_scenario

    machine, size = open_machine(game, max_positions), paper_size(paper)
    named = None if opponent is None else parse_scenario(opponent, machine)
    replays = []
    for log in logs:
        with progress(f"Reading {log.name}") as done:
            replays.append(read_log(machine, log, done))
    announce_compiling()
    groups, distinct = [], len({log.name for log in logs}) == len(logs)
    with progress("Comparing") as done:
        for log, replay in zip(logs, replays, strict=True):
            groups.append(study(log.name if distinct else str(log), replay, named, seed))
            done(len(groups) / len(logs))
        files = _files(groups, out_folder(game, out), size, seed)
    save_outputs(files)
    if json:
        listed = [
            {"file": str(log), **group.to_json(), "verdict": verdict.headline(group)}
            for log, group in zip(logs, groups, strict=True)
        ]
        facts = {"name": machine.name, "code": machine.code, "seed": seed}
        say_json({**facts, "logs": listed, "files": [str(file) for file in files]})
        return
    if len(groups) == 1:
        _say_verdict(groups[0])
    else:
        say(verdict.class_headline(groups) + "\n", bold=True)
        say_table(verdict.CLASS_COLUMNS, map(verdict.class_row, groups))
        say(verdict.CLASS_NOTE)
    for group in groups:
        _say_problems(group)
    say("\nWrote " + " and ".join(map(str, files)), wrap=False)


def _files(
    groups: "list[Group]", folder: Path, paper: tuple[float, float], seed: int
) -> dict[Path, bytes]:
    from kit.drawing.pixels import to_png
    from kit.files import slug
    from kit.report.charts import class_chart, class_height, curve_chart
    from kit.report.pages import report_pages

    stem = slug(Path(groups[0].name).stem) if len(groups) == 1 else "class"
    files = {folder / f"{stem}-report.pdf": report_pages(groups, paper, seed)}
    if len(groups) > 1:
        plot = class_chart(groups, seed).scene(height=class_height(groups))
        files[folder / f"{stem}-curve.png"] = to_png(plot)
    elif groups[0].found.curve:
        files[folder / f"{stem}-curve.png"] = to_png(curve_chart(groups[0]).scene())
    return files


def _say_verdict(group: "Group") -> None:
    from kit.report import verdict

    say(verdict.headline(group), bold=True)
    if group.found.curve:
        say(verdict.score(group))
    for question, answer in verdict.findings(group):
        say(f"\n{question}", bold=True)
        say(answer)


def _say_problems(group: "Group") -> None:
    from kit.words import plural

    notes, problems = [*group.replay.notes, *group.replay.remarks], group.replay.problems
    if notes or problems:
        say(f"\nAbout {group.name}: {plural(len(problems), 'problem')}", bold=True)
    for line in [*notes, *map(str, problems[:_MOST_PROBLEMS])]:
        say(line)
    if len(problems) > _MOST_PROBLEMS:
        say(f"And {len(problems) - _MOST_PROBLEMS:,} more; see the report.")
