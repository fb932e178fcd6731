"""The table under the forecast's answer: one column for each opponent."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from kit.text.catalogue import number, percent, t
from kit.text.names import colour_name
from simulator.forecast.pace import games_an_hour, lesson_games
from simulator.forecast.summary import Forecast
from simulator.intervals import share_error

_MOST_COLOUR_ROWS = 14
WORTH_A_ROW = 0.005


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


def _in_lesson(forecast: Forecast, pace: float | None, minutes: float, exact: bool) -> str:
    lesson = lesson_games(forecast.machine, minutes, pace)
    if lesson > forecast.games:
        return "-"
    share = forecast.unbeatable_by(lesson)
    return _share(forecast, share) if exact else percent(share)


def glance_rows(
    forecasts: Sequence[Forecast], pace: float | None, minutes: float
) -> list[dict[str, str]]:
    """For each forecast, only the rows that say something about some of them."""
    medians = [forecast.median is not None for forecast in forecasts]

    def rows(forecast: Forecast) -> Iterator[tuple[str, str]]:
        if any(medians):
            low, high = (forecast.games_until_unbeatable(share) for share in (0.1, 0.9))
            span = games_words(forecast, None) if low is None else t("figure.from", low=low)
            yield t("figure.games"), games_words(forecast, forecast.median)
            yield t("figure.most"), span if low is None or high is None else span_words(low, high)
            yield t("figure.in-lesson", minutes=minutes), _in_lesson(forecast, pace, minutes, False)
        if not all(medians) or any(each.scenario.slips for each in forecasts):
            yield t("figure.played"), number(forecast.games)
            yield t("figure.share"), percent(forecast.share_at_end)
            yield t("figure.late"), percent(forecast.late_loss_rate)
        if any(each.ran_dry >= WORTH_A_ROW for each in forecasts):
            yield t("figure.dry"), percent(forecast.ran_dry)

    return [dict(rows(forecast)) for forecast in forecasts]


def figure_rows(
    forecast: Forecast, pace: float | None, minutes: float, by_colour: bool
) -> dict[str, str]:
    """Without `by_colour`, any two kits have the same rows."""
    median, machine = forecast.median, forecast.machine
    in_lesson, pace = _in_lesson(forecast, pace, minutes, True), pace or games_an_hour(machine)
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
        t("figure.pace"): number(pace, 0),
        t("figure.time"): "-" if median is None else number(median * 60 / pace, 0),
        t("figure.in-lesson", minutes=minutes): in_lesson,
        t("figure.under", rate=0.1): games(forecast.losses_under(0.1)),
        t("figure.under-5"): games(forecast.losses_under(0.05)),
        t("figure.size"): f"{number(forecast.kits)}x{number(forecast.games)}",
        t("figure.share"): _share(forecast, forecast.share_at_end),
        t("figure.results"): "/".join(number(100 * share, 0) for share in shares),
        t("figure.worst"): percent(forecast.mean_worst_case),
        t("figure.dry"): _share(forecast, forecast.ran_dry),
        t("figure.repairs"): number(forecast.repairs, 1),
        t("figure.fullest"): number(forecast.fullest_box),
    }
    spares = forecast.spares_needed()
    if by_colour and not (machine.learning.empty_box.refills or machine.learning.adds_beads):
        return rows | {t("figure.spares"): number(0)}
    if not by_colour or len(spares) > _MOST_COLOUR_ROWS:
        return rows | {t("figure.most-spares"): number(max(spares))}
    titles = (t("figure.spares-of", colour=colour_name(c)) for c in machine.colours)
    return rows | dict(zip(titles, map(number, spares), strict=True))


def table_rows(
    forecasts: Sequence[Forecast],
    pace: float | None,
    minutes: float,
    details: bool,
    by_colour: bool = True,
) -> list[list[str]]:
    if details:
        return side_by_side([figure_rows(each, pace, minutes, by_colour) for each in forecasts])
    return side_by_side(glance_rows(forecasts, pace, minutes))


def side_by_side(columns: Sequence[dict[str, str]]) -> list[list[str]]:
    return [[title, *(column[title] for column in columns)] for title in columns[0]]
