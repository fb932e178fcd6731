"""The forecast's charts. A band holds the middle 8 kits in 10."""

from collections.abc import Sequence

import numpy as np

from kit.drawing.chart import Axis, Chart
from kit.text.catalogue import t, variant
from kit.text.names import colour_name, kit_name, opponent_words
from simulator.definition.model import Result
from simulator.forecast.scenario import Scenario
from simulator.forecast.summary import SCORES, Forecast, spread
from simulator.machine.machine import Machine

_RESULT_STYLES = {Result.WIN: 0, Result.DRAW: 2, Result.LOSS: 1}


def games_axis(games: int, log: bool = False, first: int = 0) -> Axis:
    return Axis(t("chart.games"), 1 if log else first, games, log=log, whole=True)


def score_axis() -> Axis:
    return Axis(t("chart.score"), whole=True)


def defeats_axis() -> Axis:
    return Axis(t("curve.axis"), whole=True)


def share_axis(label: str) -> Axis:
    return Axis(label, 0, 1, percent=True)


def chart_title(key: str, machine: Machine, scenario: Scenario, **facts: object) -> str:
    said, slips = (
        t(key, name=kit_name(machine), who=opponent_words(scenario), **facts),
        scenario.slips,
    )
    return t("chart.with-slips" if slips else "chart.no-slips", title=said, slips=slips.most)


def _about(key: str, forecast: Forecast, **facts: object) -> str:
    return chart_title(key, forecast.machine, forecast.scenario, **facts)


def rates_chart(forecast: Forecast) -> Chart:
    runs = forecast.runs
    back = min(len(runs.marks) - 1, max(5, len(runs.marks) // 10))
    now = np.arange(1, len(runs.marks))
    then = np.maximum(now - back, 0)
    games = (runs.marks[now] - runs.marks[then])[:, None]
    low, _, high = spread((runs.counts[:, now] - runs.counts[:, then]) / games)
    mean = (runs.mean_results[now] - runs.mean_results[then]) / games
    y = share_axis(t("chart.rates.axis", games=runs.marks[back]))
    chart = Chart(
        _about("chart.rates", forecast), games_axis(forecast.games), y, t("chart.rates.note")
    )
    for result, style in _RESULT_STYLES.items():
        if mean[:, result].any():
            chart.band(runs.marks[now], low[:, result], high[:, result], style=style)
            chart.line(runs.marks[now], mean[:, result], t(f"chart.{result.word}"), style)
    return chart


def score_chart(forecast: Forecast) -> Chart:
    """The running score's band, to which a real kit's line can be added."""
    runs = forecast.runs
    low, median, high = spread(runs.counts @ SCORES)
    chart = Chart(_about("chart.running", forecast), games_axis(forecast.games), score_axis())
    chart.band(runs.marks, low, high, t("chart.band"))
    chart.line(runs.marks, median, t("chart.middle"), width=0.35)
    return chart


def _shared_axis(forecasts: Sequence[Forecast]) -> Axis:
    lengths = [forecast.games for forecast in forecasts]
    return games_axis(max(lengths), log=max(lengths) > 12 * min(lengths))


def unbeatable_chart(forecasts: Sequence[Forecast], lesson_games: int | None) -> Chart:
    chart = Chart(
        t("chart.unbeatable", name=kit_name(forecasts[0].machine)),
        _shared_axis(forecasts),
        share_axis(t("chart.kits")),
        "" if any(f.share for f in forecasts) else t("chart.none"),
    )
    for style, forecast in enumerate(forecasts):
        label = _about("chart.against", forecast)
        chart.line(forecast.runs.marks, forecast.runs.unbeatable_share, label, style)
    if lesson_games and lesson_games <= max(forecast.games for forecast in forecasts):
        chart.rule(t("chart.lesson-ends"), x=lesson_games)
    return chart


def worst_case_chart(forecasts: Sequence[Forecast]) -> Chart:
    chart = Chart(
        t("chart.worst", name=kit_name(forecasts[0].machine)),
        _shared_axis(forecasts),
        share_axis(t("chart.worst.axis")),
        t(variant("chart.worst.note", forecasts[0].machine.graph.repeats and "bound")),
    )
    for style, forecast in enumerate(forecasts):
        low, median, high = spread(forecast.runs.worst_cases)
        chart.band(forecast.runs.marks, low, high, style=style)
        chart.line(forecast.runs.marks, median, _about("chart.taught", forecast), style)
    return chart


def first_box_chart(forecast: Forecast) -> Chart:
    machine, runs = forecast.machine, forecast.runs
    box = machine.first_boxes[0]
    title = _about("chart.first-box", forecast, box=box.number)
    chart = Chart(title, games_axis(forecast.games), Axis(t("chart.mean-beads")))
    for style, slot in enumerate(box.slots):
        colour = machine.colour_of(slot)
        move = machine.graph.move_of(int(machine.slot_edge[slot])).name
        too_pale = min(bytes.fromhex(colour.hex)) > 180
        ink = None if colour.is_token else "8A8F94" if too_pale else colour.hex
        chart.line(
            runs.marks,
            runs.contents[:, :, slot].mean(axis=0),
            f"{colour_name(colour)} ({move})",
            style,
            width=0.8,
            colour=ink,
        )
    return chart
