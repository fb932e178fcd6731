"""All the files that a forecast writes."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from kit.drawing.chart_files import chart_bytes, panels
from kit.drawing.letters import on_paper
from kit.files import csv_bytes
from kit.reports import forecast_charts as charts
from kit.reports.forecast_film import learning_gif
from kit.text.names import kit_name
from simulator.forecast.summary import SCORES, Forecast, spread
from simulator.reading.cells import as_text

_CURVE_COLUMNS = (
    "opponent,game,win rate,draw rate,loss rate,score 10%,score median,score 90%,"
    "share unbeatable,worst case 10%,worst case median,worst case 90%"
)
_KIT_COLUMNS = (
    "kit,opponent,number,games,games until unbeatable,defeats until then,wins,draws,losses,"
    "ran dry,unbeatable at the end,worst case at the end,most beads in a box,slips,repairs"
)


def kits_csv(labelled: Iterable[tuple[str, Forecast]]) -> bytes:
    """A row for each simulated kit. One that never became unbeatable has two empty cells."""
    table: list[Sequence[object]] = [_KIT_COLUMNS.split(",")]
    for label, forecast in labelled:
        runs, shared = forecast.runs, (as_text(label), forecast.opponent)
        until = np.column_stack([runs.unbeatable_at, runs.defeats]).tolist()
        counts = np.column_stack([runs.results, runs.ran_dry, runs.ends_unbeatable]).tolist()
        slips, worst = [forecast.scenario.slips.most] * runs.kits, runs.worst_case.round(5).tolist()
        rows = zip(
            until, counts, worst, runs.peak.tolist(), slips, runs.repairs.tolist(), strict=True
        )
        table.extend(
            (*shared, number, runs.games, *(at if at[0] >= 0 else ("", "")), *counted, *rest)
            for number, (at, counted, *rest) in enumerate(rows, 1)
        )
    return csv_bytes(table)


def curves_csv(forecasts: Sequence[Forecast]) -> bytes:
    """Rates are for the games since the row before."""
    machine = forecasts[0].machine
    slots = machine.first_boxes[0].slots
    first_box = [f"beads {machine.bead_name(slot)}" for slot in slots]
    table: list[Sequence[object]] = [[*_CURVE_COLUMNS.split(","), *first_box, "slips"]]
    for forecast in forecasts:
        runs = forecast.runs
        rates = runs.rates
        rest = np.column_stack(
            [
                *spread(runs.counts @ SCORES),
                runs.unbeatable_share,
                *spread(runs.worst_cases),
                runs.contents[:, :, slots].mean(axis=0),
            ]
        )
        for mark, game in enumerate(runs.marks.tolist()):
            recent = rates[mark - 1].round(5).tolist() if mark else [""] * 3
            figures = [*recent, *rest[mark].round(5).tolist(), forecast.scenario.slips.most]
            table.append([forecast.opponent, game, *figures])
    return csv_bytes(table)


@on_paper()
def forecast_files(
    forecasts: Sequence[Forecast], lesson_games: int, kind: str = "png"
) -> dict[str, bytes]:
    quickest = min(forecasts, key=lambda f: (f.median is None, f.median, f.worst_case))
    drawn = {
        "unbeatable": [charts.unbeatable_chart(forecasts, lesson_games)],
        "results": [charts.rates_chart(f) for f in forecasts],
        "score": [charts.score_chart(f) for f in forecasts],
        "worst-case": [charts.worst_case_chart(forecasts)],
        "first-box": [charts.first_box_chart(f) for f in forecasts],
    }
    makers: dict[str, Callable[[], bytes]] = {
        "learning.gif": lambda: learning_gif(quickest),
        **{f"{name}.{kind}": partial(chart_bytes, panels(c), kind) for name, c in drawn.items()},
        "curves.csv": lambda: curves_csv(forecasts),
        "kits.csv": lambda: kits_csv((kit_name(f.machine), f) for f in forecasts),
    }
    # Pillow lets go of Python while it resizes and packs. Reportlab is not safe in threads.
    with ThreadPoolExecutor(2 if kind == "png" else 1) as pool:
        made = list(pool.map(lambda make: make(), makers.values()))
    return {f"forecast-{name}": data for name, data in zip(makers, made, strict=True)}


def forecast_json(forecast: Forecast, lesson_games: int) -> dict[str, object]:
    colours = (colour.name for colour in forecast.machine.colours)
    return {
        **forecast.to_json(),
        "unbeatable_in_lesson": forecast.unbeatable_by(lesson_games),
        "spares_p95": dict(zip(colours, forecast.spares_needed(), strict=True)),
    }
