"""`matchbox simulate`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kit.cli.options import FromLog, Game, Json, MaxPositions, Minutes, OutFolder, Pace, Seed
from kit.cli.terminal import (
    announce_compiling,
    open_machine,
    out_folder,
    progress,
    say,
    say_json,
    say_table,
    tell,
)

if TYPE_CHECKING:
    from simulator.forecast.summary import Forecast

_REAL = "What real kits suffer (all off by default)"
_ONE = "One kit's story"
_TRACED_GAMES = 10
_LOGGED_GAMES = 200


def _rate(help: str) -> Any:
    return typer.Option(min=0, max=1, metavar="RATE", help=help, rich_help_panel=_REAL)


def simulate(
    game: Game,
    opponent: Annotated[
        list[str] | None,
        typer.Option(
            help="random, careful, perfect or coach; a mixture (perfect:0.75); a schedule "
            "('perfect for 50, random'); or a second kit (kit, kit:GAME). Repeat it for more.",
            show_default="all four",
        ),
    ] = None,
    kits: Annotated[
        int | None, typer.Option(min=1, help="How many kits.", show_default="to suit")
    ] = None,
    games: Annotated[
        int | None, typer.Option(min=1, help="Games for each kit.", show_default="to suit")
    ] = None,
    minutes: Minutes = 25,
    pace: Pace = None,
    from_log: FromLog = None,
    slips: Annotated[float, _rate("All three slips at this rate, such as 0.02.")] = 0,
    wrong_box: Annotated[float | None, _rate("Opening the box next door.")] = None,
    misread: Annotated[float | None, _rate("Playing another colour's move.")] = None,
    forget: Annotated[float | None, _rate("Not adding or removing a box's beads.")] = None,
    spares: Annotated[
        int | None,
        typer.Option(min=0, max=10**9, help="Spare beads of each colour.", rich_help_panel=_REAL),
    ] = None,
    shakes: Annotated[
        int | None,
        typer.Option(min=0, help="Shakes before each draw.", rich_help_panel=_REAL),
    ] = None,
    trace: Annotated[
        bool, typer.Option("--trace", help="Narrate one kit's games.", rich_help_panel=_ONE)
    ] = False,
    log: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save them as a simulated log.", rich_help_panel=_ONE),
    ] = None,
    pictures: Annotated[bool, typer.Option(help="Write charts, a GIF and a CSV.")] = True,
    out: OutFolder = None,
    seed: Seed = 0,
    json: Json = False,
    max_positions: MaxPositions = None,
) -> None:
    """Say how many games a kit needs to become unbeatable.

    Example: matchbox simulate hexapawn --opponent coach --minutes 25
    """
    from dataclasses import replace

    from kit.outputs import check_place, save_outputs
    from simulator.forecast.pace import games_an_hour
    from simulator.forecast.runs import MOST_GAMES
    from simulator.forecast.scenario import Slips, parse_scenario
    from simulator.forecast.summary import run_forecast, suitable_games
    from simulator.machine.opponents import STYLES

    machine = open_machine(game, max_positions)
    code = machine.code  # fails now if there are too few colours
    if log:
        from kit.logs.guard import check_is_simulated

        check_place(log, lambda path: check_is_simulated(path, machine))
    start = None
    if from_log:
        from kit.logs import kit_from_log

        start = tuple(kit_from_log(machine, from_log, warn=tell, remark=tell).contents)
    rates = Slips(*(slips if rate is None else rate for rate in (wrong_box, misread, forget)))
    scenarios = [
        replace(parse_scenario(name, machine), slips=rates, spares=spares, start=start,
                shakes=shakes)
        for name in opponent or STYLES
    ]  # fmt: skip
    pace = pace or games_an_hour(machine)
    lesson = int(minutes * pace / 60)
    announce_compiling()
    forecasts = []
    for scenario in scenarios:
        with progress(f"Playing against {scenario.name}") as done:
            length = games or max(suitable_games(machine, scenario, seed), min(lesson, MOST_GAMES))
            forecasts.append(run_forecast(machine, scenario, kits, length, seed, progress=done))

    files: dict[Path, bytes] = {}
    charts: dict[Path, bytes] = {}
    story: list[str] = []
    if trace or log:
        told = forecasts[0 if opponent else -1]
        length = games or min(told.games, _LOGGED_GAMES if log else _TRACED_GAMES)
        story, files = _one_kit(told, length, trace, log)
    folder = out_folder(game, out)
    if pictures:
        from kit.pictures.gallery import forecast_files

        with progress("Drawing"):
            charts = {folder / n: data for n, data in forecast_files(forecasts, lesson).items()}
    save_outputs(charts, files)
    files |= charts
    if json:
        listed = [
            {**f.to_json(), "unbeatable_in_lesson": f.unbeatable_by(lesson),
             "spares_p95": dict(zip((c.name for c in machine.colours), f.spares_needed(),
                                    strict=True))}
            for f in forecasts
        ]  # fmt: skip
        facts = {"name": machine.name, "code": code, "seed": seed, "pace": pace}
        told_json = {"trace": story} if trace else {}
        say_json({**facts, "forecasts": listed, "files": [str(f) for f in files], **told_json})
        return
    _report(forecasts, game, pace, minutes)
    if story:
        say("\n" + "\n".join(story), wrap=False)
    if log:
        say(f"\nOne simulated kit's games are in {log}")
    if pictures:
        say(f"\nCharts, an animation and the curves are in {folder}")


def _one_kit(
    forecast: "Forecast", games: int, trace: bool, log: Path | None
) -> tuple[list[str], dict[Path, bytes]]:
    from kit.answers.names import opponent_words
    from kit.answers.story import narrate
    from kit.logs import log_bytes
    from simulator.forecast.table import Table

    machine, scenario = forecast.machine, forecast.scenario
    story, rounds = [f"One simulated kit against {opponent_words(scenario)}:"], []
    for number, played in enumerate(Table(machine, scenario, forecast.seed).rounds(games), 1):
        rounds.append(played)
        if trace:
            story += narrate(played, number)
        if number == forecast.runs.unbeatable_at[0]:
            story.append("  The kit is now unbeatable.")
    files = {log: log_bytes(machine, rounds, "simulated", scenario.start)} if log else {}
    return story if trace else [], files


def _report(forecasts: "list[Forecast]", game: str, pace: float, minutes: float) -> None:
    from kit.answers.figures import figure_rows
    from kit.answers.names import MEANINGS
    from kit.answers.verdict import assumptions, explanations, headline

    say(headline(forecasts, pace) + "\n", bold=True)
    if assumed := assumptions(forecasts[0].scenario):
        say(assumed + "\n")
    columns = [figure_rows(forecast, pace, minutes) for forecast in forecasts]
    rows = [[title, *(column[title] for column in columns)] for title in columns[0]]
    say_table(["Opponent", *(forecast.opponent for forecast in forecasts)], rows)
    say("± is the sampling error (95%).  * Enough for 95% of kits.")
    say("The worst case is the chance of losing to someone who knows every box.")
    say("A kit has run dry when one of its first boxes is empty.\n")
    for name, meaning in MEANINGS.items():
        if any(name in forecast.opponent for forecast in forecasts):
            say(f"{name}: {meaning}.")
    for note in explanations(forecasts, game):
        say("\n" + note)
