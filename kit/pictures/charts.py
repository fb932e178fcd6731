"""The forecast's charts. A band holds the middle 8 kits in 10."""

from collections.abc import Sequence

import numpy as np

from kit.answers.names import opponent_words
from kit.drawing.chart import Axis, Chart
from kit.drawing.scene import readable_on
from simulator.arrays import Floats, Ints
from simulator.definition.model import Result
from simulator.forecast.summary import Forecast

SCORES = np.array([3, 1, -1])  # Michie's, for a win, a draw and a loss
SCORE_AXIS = Axis("Score: +3 for a win, +1 for a draw, −1 for a loss", whole=True)
BAND = (0.1, 0.9)
_RESULT_STYLES = {Result.WIN: ("Wins", 0), Result.DRAW: ("Draws", 2), Result.LOSS: ("Losses", 1)}


def games_axis(games: int, log: bool = False) -> Axis:
    return Axis("Games played", 1 if log else 0, games, log=log, whole=True)


def spread(values: Floats | Ints) -> tuple[Floats, Floats, Floats]:
    """The band's low edge, the median and its high edge, over the kits."""
    low, median, high = np.quantile(values, [BAND[0], 0.5, BAND[1]], axis=0)
    return low, median, high


def _against(forecast: Forecast) -> str:
    return f"against {opponent_words(forecast.scenario)}"


def rates_chart(forecast: Forecast) -> Chart:
    runs = forecast.runs
    back = min(len(runs.marks) - 1, max(5, len(runs.marks) // 10))
    now = np.arange(1, len(runs.marks))
    then = np.maximum(now - back, 0)
    games = (runs.marks[now] - runs.marks[then])[:, None]
    low, _, high = spread((runs.counts[:, now] - runs.counts[:, then]) / games)
    mean = (runs.mean_results[now] - runs.mean_results[then]) / games
    chart = Chart(
        f"The machine's results {_against(forecast)}",
        games_axis(forecast.games),
        Axis(f"Share of the last {runs.marks[back]:,} games", 0, 1, percent=True),
        "Lines show the mean; bands hold 8 kits in 10.",
    )
    for result, (label, style) in _RESULT_STYLES.items():
        if mean[:, result].any():
            chart.band(runs.marks[now], low[:, result], high[:, result], style=style)
            chart.line(runs.marks[now], mean[:, result], label, style)
    return chart


def score_chart(forecast: Forecast, title: str = "", mono: bool = False) -> Chart:
    """The running score's band, to which a real kit's line can be added."""
    runs = forecast.runs
    low, median, high = spread(runs.counts @ SCORES)
    chart = Chart(
        title or f"The running score {_against(forecast)}",
        games_axis(forecast.games),
        SCORE_AXIS,
        mono=mono,
    )
    chart.band(runs.marks, low, high, "8 kits in 10, at each game")
    chart.line(runs.marks, median, "The middle kit", width=0.35)
    return chart


def _shared_axis(forecasts: Sequence[Forecast]) -> Axis:
    lengths = [forecast.games for forecast in forecasts]
    return games_axis(max(lengths), log=max(lengths) > 12 * min(lengths))


def unbeatable_chart(forecasts: Sequence[Forecast], lesson_games: int) -> Chart:
    chart = Chart(
        f"{forecasts[0].machine.name}: how many kits are unbeatable?",
        _shared_axis(forecasts),
        Axis("Share of kits", 0, 1, percent=True),
        "" if any(f.share for f in forecasts) else "No simulated kit became unbeatable.",
    )
    for style, forecast in enumerate(forecasts):
        chart.line(forecast.runs.marks, forecast.runs.unbeatable_share, _against(forecast), style)
    if lesson_games <= max(forecast.games for forecast in forecasts):
        chart.rule("the lesson ends", x=lesson_games)
    return chart


def worst_case_chart(forecasts: Sequence[Forecast]) -> Chart:
    chart = Chart(
        f"{forecasts[0].machine.name}: the worst case",
        _shared_axis(forecasts),
        Axis("Chance of losing to someone who knows every box", 0, 1, percent=True),
        "Unbeatable means 0%. Lines show the middle kit; bands hold 8 kits in 10.",
    )
    for style, forecast in enumerate(forecasts):
        low, median, high = spread(forecast.runs.worst_cases)
        chart.band(forecast.runs.marks, low, high, style=style)
        chart.line(forecast.runs.marks, median, f"taught by {opponent_words(forecast.scenario)}",
                   style)  # fmt: skip
    return chart


def first_box_chart(forecast: Forecast) -> Chart:
    machine, runs = forecast.machine, forecast.runs
    chart = Chart(
        f"The beads in box 1 {_against(forecast)}", games_axis(forecast.games), Axis("Mean beads")
    )
    for slot in machine.boxes[0].slots:
        colour = machine.colour_of(slot)
        move = machine.graph.move_of(int(machine.slot_edge[slot])).name
        too_pale = readable_on(colour.hex) == "000000" and min(bytes.fromhex(colour.hex)) > 180
        ink = None if colour.is_token else "8A8F94" if too_pale else colour.hex
        chart.line(runs.marks, runs.contents[:, :, slot].mean(axis=0), f"{colour.name} ({move})",
                   slot, width=0.8, colour=ink)  # fmt: skip
    return chart
