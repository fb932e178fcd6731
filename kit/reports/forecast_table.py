"""The table under the forecast's answer: one column for each opponent."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from kit.text.catalogue import number, percent, t
from kit.text.names import colour_name
from simulator.forecast.summary import Forecast
from simulator.intervals import share_error

_MOST_COLOUR_ROWS = 14


def games_words(forecast: Forecast, games: int | None) -> str:
    return t("figure.over", games=forecast.games) if games is None else number(games)


def median_words(forecast: Forecast) -> str:
    """With its sampling error."""
    if forecast.median_error is None:
        return games_words(forecast, forecast.median)
    return t("figure.give-or-take", value=forecast.median, error=forecast.median_error)


def _share(forecast: Forecast, share: float) -> str:
    if not 0.001 <= share <= 0.999:
        return percent(share)
    error = number(100 * share_error(share, forecast.kits), 1)
    return t("figure.give-or-take", value=percent(share), error=error)


def span_words(low: float, high: float) -> str:
    return number(low) if low == high else t("figure.span", low=low, high=high)


def figure_rows(forecast: Forecast, pace: float, minutes: float) -> dict[str, str]:
    lesson, median, machine = int(minutes * pace / 60), forecast.median, forecast.machine
    in_lesson = _share(forecast, forecast.unbeatable_by(lesson))
    if lesson > forecast.games:
        in_lesson = t("figure.or-more", share=forecast.share)
    games, defeats = partial(games_words, forecast), "-"
    if median is not None:
        defeats = span_words(*np.quantile(forecast.defeats, [0.1, 0.9], method="nearest").tolist())
    shares = forecast.runs.results.mean(axis=0) / forecast.games
    rows = {
        t("figure.until"): "",
        t("figure.lucky"): games(forecast.games_until_unbeatable(0.1)),
        t("figure.middle"): median_words(forecast),
        t("figure.unlucky"): games(forecast.games_until_unbeatable(0.9)),
        t("figure.defeats"): defeats,
        t("figure.minutes", pace=pace): "-" if median is None else number(median * 60 / pace, 0),
        t("figure.in-lesson", minutes=minutes): in_lesson,
        t("figure.under", rate=0.1): games(forecast.losses_under(0.1)),
        t("figure.under-5"): games(forecast.losses_under(0.05)),
        t("figure.size"): f"{number(forecast.kits)}x{number(forecast.games)}",
        t("figure.results"): "/".join(number(100 * share, 0) for share in shares),
        t("figure.worst"): percent(forecast.worst_case),
        t("figure.dry"): _share(forecast, forecast.ran_dry),
        t("figure.fullest"): number(forecast.fullest_box),
    }
    spares = forecast.spares_needed()
    if not (machine.learning.empty_box.refills or machine.learning.adds_beads):
        return rows | {t("figure.spares"): number(0)}
    if len(spares) > _MOST_COLOUR_ROWS:
        return rows | {t("figure.most-spares"): number(max(spares))}
    titles = (t("figure.spares-of", colour=colour_name(c)) for c in machine.colours)
    return rows | dict(zip(titles, map(number, spares), strict=True))


def side_by_side(columns: Sequence[dict[str, str]]) -> list[list[str]]:
    return [[title, *(column[title] for column in columns)] for title in columns[0]]
