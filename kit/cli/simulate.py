"""`matchbox simulate`"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from kit.cli.common import announce_compiling, as_typed, class_size, labels_for, open_machine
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
from kit.files import OUT, slug
from kit.terminal.console import progress, say_json, show, tell
from kit.text.catalogue import catalogue, speaking, t
from simulator.errors import MatchboxError

if TYPE_CHECKING:
    from simulator.forecast.scenario import Scenario
    from simulator.forecast.summary import Forecast
    from simulator.machine.machine import Machine

_REAL = "What real kits suffer"
_ONE = "One kit's story"
_TRACED_GAMES = 10
_LOGGED_GAMES = 200


def _rate(help: str) -> Any:
    return flag(help, min=0, max=1, metavar="RATE", panel=_REAL)


def _forecasts(
    machines: Sequence["Machine"],
    scenarios: Sequence["Scenario"],
    kits: int | None,
    games: int | None,
    seed: int,
    minutes: float,
    pace: float | None,
    most_kits: int,
) -> list["Forecast"]:
    """Against one opponent. Every machine gets as many kits and games as the others."""
    from kit.text.names import opponent_words
    from simulator.forecast.lesson import games_to_simulate
    from simulator.forecast.pace import lesson_games
    from simulator.forecast.summary import run_forecast, suitable_kits

    pairs = list(zip(machines, scenarios, strict=True))
    with progress("progress.against", who=opponent_words(scenarios[0])) as done:
        games = games or max(
            games_to_simulate(m, s, lesson_games(m, minutes, pace), seed) for m, s in pairs
        )
        kits = kits or min(most_kits, *(suitable_kits(m, games * s.groups(m)) for m, s in pairs))
        return [run_forecast(m, s, kits, games, seed, progress=done) for m, s in pairs]


def _one_kit(
    forecast: "Forecast", games: int | None, trace: bool, log: Path | None
) -> tuple[list[str], dict[Path, bytes]]:
    """Its story and its log, as far as they are asked for."""
    from kit.logs.simulated import log_bytes
    from kit.reports.forecast_story import narrate
    from simulator.forecast.simulated_kit import simulated

    games = games or min(forecast.games, _LOGGED_GAMES if log else _TRACED_GAMES)
    replay = partial(simulated, forecast.machine, forecast.scenario, forecast.seed)
    story = list(narrate(forecast, replay(), games)) if trace else []
    return story, {log: log_bytes(replay(), games)} if log else {}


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
    pictures: Annotated[bool, flag("Write charts, a GIF and tables.")] = True,
    charts: Charts = "png",
    out: OutFolder = None,
    seed: Seed = 0,
    json: Json = False,
    max_positions: MaxPositions = None,
) -> None:
    """Say how many games a kit needs to become unbeatable, or which of several learns faster.

    Example: matchbox simulate hexapawn --opponent coach --minutes 25
    """
    from kit.logs.reading import kit_from_log
    from kit.logs.simulated import check_is_simulated
    from kit.outputs import check_place, save_outputs
    from kit.reports.experiment import experiment_files, experiment_report, standing_json
    from kit.reports.forecast_files import forecast_files, forecast_json
    from kit.reports.forecast_words import forecast_report
    from kit.terminal.named_kits import Variant, variants
    from kit.text.blocks import Unbroken
    from simulator.forecast.experiment import Experiment
    from simulator.forecast.lesson import GUIDE_KITS
    from simulator.forecast.pace import games_an_hour, lesson_games
    from simulator.forecast.runs import MOST_KITS
    from simulator.forecast.scenario import USUAL_OPPONENT, USUAL_SLIPS, Slips, parse_scenario
    from simulator.machine.opponents import OPPONENTS, STYLES

    varied, *more = vary or [""]
    if more:
        raise MatchboxError("Only one key can be varied at a time.", "Give --vary once.")
    machines = [open_machine(game, max_positions) for game in definitions]
    each = wrong_box, misread, forget
    rates = Slips(*((slips or 0) if rate is None else rate for rate in each))
    named = zip(labels_for(definitions, machines), machines, strict=True)
    tried = list(
        variants(
            [Variant(label, machine, rates) for label, machine in named], varied if vary else None
        )
    )
    machine, labels, several = machines[0], [kit.label for kit in tried], len(tried) > 1
    if several and (trace or log):
        raise MatchboxError("--trace and --log follow one kit.", "Name one, and leave out --vary.")
    if log:
        check_place(log, lambda path: check_is_simulated(path, machine))
    names = opponent or (["coach"] if several else OPPONENTS if machine.recipe.shared else STYLES)
    slips_given = {slips, *each} != {None} or any(kit.slips for kit in tried)
    columns = []  # for each kit, its scenario against each opponent
    for kit in tried:
        _ = kit.machine.code  # fails now if there are too few colours
        start = from_log and tuple(kit_from_log(kit.machine, from_log, tell, tell).contents)
        groups = sets or (1 if opponent or shakes is not None else class_size(kit.machine))
        cases = [(name, kit.slips) for name in names]
        guides = USUAL_OPPONENT, kit.slips if slips_given else USUAL_SLIPS
        if not opponent and guides not in cases:
            cases.append(guides)
        given = partial(replace, spares=spares, start=start, shakes=shakes, sets=groups)
        columns.append([given(parse_scenario(name, kit.machine), slips=s) for name, s in cases])
    announce_compiling()
    machines, runs = [kit.machine for kit in tried], []
    for place, scenarios in enumerate(zip(*columns, strict=True), 1):
        most = GUIDE_KITS if not opponent and place == len(columns[0]) else MOST_KITS
        runs.append(_forecasts(machines, scenarios, kits, games, seed, minutes, pace, most))
    forecasts, experiments = [run[0] for run in runs], [Experiment(run) for run in runs if several]
    with speaking(None if json else catalogue()):
        story, logged = _one_kit(
            forecasts[0 if opponent or several else len(names) - 1], games, trace, log
        )
    stems = [Path(game).stem for game in definitions]
    folder, made = out or OUT / slug(" ".join([*stems, varied.partition("=")[0]])), {}
    if pictures:
        with progress("progress.drawing"):
            if several:
                made = experiment_files(experiments, labels, charts)
            else:
                made = forecast_files(forecasts, lesson_games(machine, minutes, pace), charts)
    drawn = {folder / name: data for name, data in made.items()}
    save_outputs(drawn, logged)

    def as_json(place: int) -> dict[str, Any]:
        machine = tried[place].machine
        listed = [forecast_json(run[place], lesson_games(machine, minutes, pace)) for run in runs]
        for forecast, experiment in zip(listed, experiments, strict=False):
            forecast["comparison"] = standing_json(experiment, place)
        return {
            "name": machine.name,
            "code": machine.code,
            **({"varied": tried[place].varied} if vary else {}),
            "seed": seed,
            "pace": pace or games_an_hour(machine),
            "forecasts": listed,
            "files": [str(file) for file in (*logged, *drawn)],
            **({"trace": story} if trace else {}),
        }

    if json:
        return say_json(lambda: [*map(as_json, range(len(tried)))] if several else as_json(0))
    if several:
        shown = experiments if opponent else experiments[::-1]
        show(experiment_report(shown, labels, pace, minutes, details))
    else:
        typed, pace = as_typed(definitions[0]), pace or games_an_hour(machine)
        show(forecast_report(forecasts, typed, pace, minutes, details, by_default=not opponent))
    show(["", *map(Unbroken, story)] if story else [])
    last = {"simulate.log": log, "simulate.charts": pictures, "simulate.details": not details}
    show(["", *(t(key, log=log, folder=folder) for key, applies in last.items() if applies)])
