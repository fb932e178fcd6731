"""`matchbox compare`"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from kit.cli.options import (
    Charts,
    Game,
    Json,
    MaxPositions,
    Mono,
    OutFolder,
    Paper,
    Seed,
    argument,
    flag,
    switch,
)
from kit.jobs.common import announce_compiling, open_machine, out_folder, say_written
from kit.terminal.console import progress, say_json, show
from kit.text.catalogue import catalogue


def compare(
    game: Game,
    logs: Annotated[
        list[Path],
        argument("LOG...", "CSV, TSV, xlsx or ods. A class may have one file, or several."),
    ],
    opponent: Annotated[
        str | None,
        flag("Forecast against this one, written as for 'simulate'.", "fitted to the log"),
    ] = None,
    one_kit: Annotated[
        bool, switch("--one-kit", "The logs are one kit's, though their numbers start again.")
    ] = False,
    out: OutFolder = None,
    paper: Paper = "a4",
    mono: Mono = False,
    charts: Charts = "png",
    seed: Seed = 0,
    json: Json = False,
    max_positions: MaxPositions = None,
) -> None:
    """Say whether a real kit is learning as predicted, with a plot and a report.

    Example: matchbox compare hexapawn our-games.csv
    """
    from kit.drawing.letters import on_paper
    from kit.drawing.pdf import paper_size
    from kit.drawing.style import Style
    from kit.logs.reading import read_kits
    from kit.outputs import save_outputs
    from kit.reports import comparison_words as verdict
    from kit.reports.comparison_group import study
    from kit.reports.comparison_pages import comparison_files
    from simulator.forecast.scenario import parse_scenario

    machine, size = open_machine(game, max_positions), paper_size(paper)
    named = None if opponent is None else parse_scenario(opponent, machine)
    with progress("progress.reading", log=logs[0].name) as done, on_paper():
        kits = read_kits(machine, logs, done, one_kit=one_kit)
    distinct = len({log.name for log in logs}) == len(logs)
    announce_compiling()
    groups = []
    with progress("progress.comparing") as done:
        for read, team, replay in kits:
            named_logs = ", ".join(log.name if distinct else str(log) for log in read)
            source = [named_logs] if len(logs) > 1 or not team else []
            groups.append(study(": ".join(filter(None, [*source, team])), replay, named, seed))
            done(len(groups) / len(kits))
        made = comparison_files(groups, size, seed, charts, Style(mono))
    files = {out_folder(game, out) / name: data for name, data in made.items()}
    save_outputs(files)

    def as_json() -> dict[str, object]:
        # A replay words its notes as it goes.
        worded = kits if in_english else read_kits(machine, logs, one_kit=one_kit)
        replays = [kit.replay for kit in worded]
        listed = [
            {
                "file": str(read[0]),
                "group": team or None,
                **replace(group, replay=replay).to_json(),
                "verdict": verdict.headline(group),
            }
            for (read, team, _), group, replay in zip(kits, groups, replays, strict=True)
        ]
        facts = {"name": machine.name, "code": machine.code, "seed": seed}
        return {**facts, "logs": listed, "files": [str(file) for file in files]}

    in_english = catalogue().is_english
    if json:
        return say_json(as_json)
    show(verdict.comparison_report(groups))
    say_written(files)
