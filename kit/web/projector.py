"""The class's view: every table's curve over the forecast's band."""

import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from markupsafe import Markup

from kit.drawing.chart import COLOURS, DASHES
from kit.drawing.scene import Scene, pen
from kit.drawing.svg import to_svg
from kit.text.catalogue import t
from kit.web.table import Table
from simulator.errors import MatchboxError
from simulator.machine.machine import Machine

if TYPE_CHECKING:
    from simulator.forecast.summary import Forecast

TRIUMPH_SECONDS = 12
FEW_TABLES = 5  # up to this many are listed in one column, beside a wider chart
_LENGTHS = (10, 20, 30, 50, 80, 120, 200, 300, 500, 1000, 2000, 5000, 10_000, 20_000)
_KITS, _POINTS = 1000, 200


class Forecasts:
    """Made in the background when first wanted, as the simulator may need compiling."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.fault = ""
        self._made: dict[tuple[str, int], Forecast | None] = {}
        self._busy = threading.Lock()

    def get(self, opponent: str, games: int) -> "Forecast | None":
        """Until it is ready, the latest shorter one, or None."""
        if (opponent, games) not in self._made and self._busy.acquire(blocking=False):
            threading.Thread(target=self._make, args=(opponent, games), daemon=True).start()
        made = (self._made.get((opponent, length)) for length in _LENGTHS[::-1] if length <= games)
        return next(filter(None, made), None)

    def _make(self, opponent: str, games: int) -> None:
        forecast = None
        try:
            from kit.reports import forecast_charts  # noqa: F401  (too slow for a request)
            from simulator.forecast.runs import Detail
            from simulator.forecast.scenario import parse_scenario
            from simulator.forecast.summary import run_forecast, suitable_kits

            scenario = parse_scenario(opponent, self.machine)
            kits = min(_KITS, suitable_kits(self.machine, games))
            forecast = run_forecast(self.machine, scenario, kits, games, detail=Detail(100, kits))
        except MatchboxError as error:
            self.fault = str(error)
        finally:
            self._made[opponent, games] = forecast
            self._busy.release()


@dataclass(frozen=True)
class Charts:
    wide: Markup
    narrow: Markup


def games_shown(tables: Sequence[Table]) -> int:
    """A virtual kit's hundreds of games must not squeeze the real kits' few into a corner."""
    real = [len(table.standing.results) for table in tables if not table.virtual]
    most = max(real, default=0) or max((len(t.standing.results) for t in tables), default=0)
    return next((length for length in _LENGTHS if length >= most * 1.1), _LENGTHS[-1])


def triumphs(tables: Sequence[Table]) -> list[Table]:
    since = time.monotonic() - TRIUMPH_SECONDS
    return [table for table in tables if (at := table.triumph_at) is not None and at > since]


def _style(table: Table) -> int:
    """Skips the first colour, which is the forecast's."""
    return table.number + (table.number - 1) // (len(COLOURS) - 1)


def line_sample(table: Table) -> Markup:
    scene, style = Scene(12, 3), _style(table)
    ink = pen(0.8, COLOURS[style % len(COLOURS)], DASHES[style % len(DASHES)])
    scene.line([(0.5, 1.5), (11.5, 1.5)], ink)
    return Markup(to_svg(scene))


def charts_of(forecast: "Forecast", tables: Sequence[Table]) -> Charts:
    from kit.reports.forecast_charts import score_chart
    from simulator.forecast.summary import SCORES

    chart, crowded = score_chart(forecast), len(tables) > FEW_TABLES
    ends: dict[tuple[int, int], list[Table]] = defaultdict(list)
    for table in tables:
        if results := table.standing.results[: forecast.games]:
            scores = np.cumsum([0, *SCORES[np.array(results)]])
            games = np.unique(np.linspace(0, len(results), _POINTS).round().astype(int))
            chart.line(games, scores[games], style=_style(table), width=0.65 if crowded else 0.8)
            ends[len(results), scores[-1]].append(table)
    for (game, score), there in ends.items():
        numbers = ",".join(str(table.number) for table in there)
        chart.points([game], [score], style=_style(there[0]), names=[numbers])
    sizes = (170, 145) if crowded else (160, 104), (104, 110)
    words = t("projector.chart", title=chart.title)
    return Charts(*(Markup(to_svg(chart.scene(*size), words)) for size in sizes))
