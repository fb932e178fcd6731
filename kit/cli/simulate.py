"""`matchbox simulate`"""

from pathlib import Path
from typing import Annotated, Any

from kit.cli.options import (
    Charts,
    FromLog,
    Games,
    Json,
    MaxPositions,
    Minutes,
    OutFolder,
    Pace,
    Seed,
    Sets,
    flag,
    switch,
)
from kit.terminal.console import say_json
from kit.terminal.rates import parse_rate

_REAL = "What real kits suffer"
_ONE = "One kit's story"


def _rate(help: str) -> Any:
    return flag(help, parser=parse_rate, metavar="RATE", panel=_REAL)


def simulate(
    definitions: Games,
    opponent: Annotated[
        list[str] | None,
        flag(
            (
                "random, careful, perfect, coach or explorer; a mixture (perfect:0.75); a schedule "
                "('perfect for 50, random'); or a second kit (kit, kit:GAME). Repeat it for more."
            ),
            "explorer with slips, beside the others without",
        ),
    ] = None,
    vary: Annotated[
        list[str] | None, flag("Compare values of one key, such as beads=1,2,4.", metavar="KEY=A,B")
    ] = None,
    details: Annotated[bool, switch("--details", "Show every figure.")] = False,
    kits: Annotated[int | None, flag("How many kits.", "to suit", min=1)] = None,
    games: Annotated[int | None, flag("Games for each kit.", "to suit", min=1)] = None,
    sets: Sets = None,
    minutes: Minutes = 25,
    pace: Pace = None,
    from_log: FromLog = None,
    slips: Annotated[float | None, _rate("All three slips at this rate, such as 0.02.")] = None,
    wrong_box: Annotated[float | None, _rate("Opening the box next door.")] = None,
    misread: Annotated[float | None, _rate("Playing another colour's move.")] = None,
    forget: Annotated[float | None, _rate("Not adding or removing a box's beads.")] = None,
    spares: Annotated[
        int | None, flag("Spare beads of each colour.", min=0, max=10**9, panel=_REAL)
    ] = None,
    shakes: Annotated[int | None, flag("Shakes before each draw.", min=0, panel=_REAL)] = None,
    trace: Annotated[bool, switch("--trace", "Narrate one kit's games.", panel=_ONE)] = False,
    log: Annotated[
        Path | None, flag("Save them as a simulated log.", metavar="FILE", panel=_ONE)
    ] = None,
    no_pictures: Annotated[
        bool, switch("--no-pictures", "Write no charts, GIF or tables.")
    ] = False,
    charts: Charts = "png",
    out: OutFolder = None,
    seed: Seed = 0,
    json: Json = False,
    max_positions: MaxPositions = None,
) -> None:
    """Say how many games a kit needs to become unbeatable, or which of several learns faster.

    Example: matchbox simulate hexapawn --opponent coach --minutes 25
    """
    from kit.jobs.simulating import Conditions, Extent, SimulateJob

    each_slip = wrong_box, misread, forget
    conditions = Conditions(opponent or (), slips, each_slip, sets, spares, shakes, from_log)
    extent = Extent(kits, games, minutes, pace, seed)
    job = SimulateJob(definitions, vary or (), conditions, extent, max_positions)
    job.run(trace, log, in_english=json)
    folder = job.save(out, None if no_pictures else charts)
    if json:
        say_json(job.to_json)
    else:
        job.report(details, log, None if no_pictures else folder)
