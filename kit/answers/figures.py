"""The table under the forecast's answer: one column for each opponent."""

import numpy as np

from kit.words import percent
from simulator.forecast.summary import Forecast, share_error

_MOST_COLOUR_ROWS = 14


def _games(forecast: Forecast, games: int | None) -> str:
    return f"over {forecast.games:,}" if games is None else f"{games:,}"


def _share(forecast: Forecast, share: float) -> str:
    error = share_error(share, forecast.kits)
    return f"{percent(share)} ±{100 * error:.1f}" if 0.001 <= share <= 0.999 else percent(share)


def _median(forecast: Forecast) -> str:
    low, high = forecast.median_range
    if forecast.median is None or low is None or high is None:
        return _games(forecast, forecast.median)
    return f"{forecast.median:,} ±{max(1, high - forecast.median, forecast.median - low):,}"


def _defeats(forecast: Forecast) -> str:
    if forecast.median is None:
        return "-"
    low, high = np.quantile(forecast.defeats, [0.1, 0.9], method="nearest").tolist()
    return f"{low:,}" if low == high else f"{low:,} to {high:,}"


def figure_rows(forecast: Forecast, pace: float, minutes: float) -> dict[str, str]:
    lesson = int(minutes * pace / 60)
    in_lesson = _share(forecast, forecast.unbeatable_by(lesson))
    wins, draws, losses = forecast.runs.results.mean(axis=0) / forecast.games
    median = forecast.median
    rows = {
        "Games until unbeatable:": "",
        "  a lucky kit (10%)": _games(forecast, forecast.games_until_unbeatable(0.1)),
        "  the middle kit": _median(forecast),
        "  an unlucky kit (90%)": _games(forecast, forecast.games_until_unbeatable(0.9)),
        "Its defeats until then": _defeats(forecast),
        f"Minutes, at {pace:g} games/hour": "-" if median is None else f"{median * 60 / pace:,.0f}",
        f"Unbeatable in {minutes:g} minutes": in_lesson if lesson <= forecast.games else
        f"{percent(forecast.share)} or more",
        "Loses under 10% from game": _games(forecast, forecast.losses_under(0.1)),
        "Loses under 5% from game": _games(forecast, forecast.losses_under(0.05)),
        "Simulated: kits x games": f"{forecast.kits:,}x{forecast.games:,}",
        "  % of those won/drawn/lost": f"{100 * wins:.0f}/{100 * draws:.0f}/{100 * losses:.0f}",
        "  worst case at the end": percent(forecast.worst_case),
        "  kits that ran dry": _share(forecast, forecast.ran_dry),
        "  most beads in a box*": f"{np.quantile(forecast.runs.peak, 0.95, method='higher'):,}",
    }  # fmt: skip
    machine, spares = forecast.machine, forecast.spares_needed()
    rewards = (machine.recipe.after_win, machine.recipe.after_draw, machine.recipe.after_loss)
    if machine.recipe.empty_box != "refill" and not any(r and r.beads > 0 for r in rewards):
        rows["  spare beads used*"] = "0"
    elif len(spares) > _MOST_COLOUR_ROWS:
        rows["  spares of any one colour*"] = f"{max(spares):,}"
    else:
        for colour, count in zip(machine.colours, spares, strict=True):
            rows[f"  spare {colour.name} beads*"] = f"{count:,}"
    return rows
