"""The class's view: every table's defeats over the forecast's band, or their shared boxes."""

import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import ceil, sqrt
from statistics import median_low
from typing import TYPE_CHECKING

import numpy as np
from markupsafe import Markup

from kit.drawing.board import bead_marks, draw_board
from kit.drawing.chart import COLOURS, DASHES
from kit.drawing.diagrams import box_number, colour_row
from kit.drawing.layout import beside, centred_in, stack
from kit.drawing.scene import Scene, pen
from kit.drawing.svg import to_svg
from kit.text.beads import held_words
from kit.text.catalogue import t
from kit.web.table import Table
from simulator.definition.model import Result
from simulator.errors import MatchboxError
from simulator.forecast.scenario import USUAL_SLIPS, Slips, parse_scenario
from simulator.machine.boxes import Box
from simulator.machine.cases import losing_slots
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine

if TYPE_CHECKING:
    from simulator.forecast.summary import Forecast

TRIUMPH_SECONDS = 12
_MOST_BOXES = 24  # of a class's, that can be seen from the back
_LENGTHS = (10, 20, 30, 50, 80, 120, 200, 300, 500, 1000, 2000, 5000, 10_000, 20_000)
_KITS, _POINTS = 1000, 200


class Forecasts:
    """Made in the background when first wanted, as the simulator may need compiling."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.fault = ""
        self._made: dict[tuple[str, Slips, int], Forecast | None] = {}
        self._busy = threading.Lock()

    def get(self, opponent: str, slips: Slips, games: int) -> "Forecast | None":
        """Until it is ready, the latest shorter one, or None."""
        wanted = opponent, slips, games
        if wanted not in self._made and self._busy.acquire(blocking=False):
            threading.Thread(target=self._make, args=wanted, daemon=True).start()
        made = (self._made.get((opponent, slips, n)) for n in _LENGTHS[::-1] if n <= games)
        return next(filter(None, made), None)

    def _make(self, opponent: str, slips: Slips, games: int) -> None:
        forecast = None
        try:
            from kit.reports import forecast_charts  # noqa: F401  (too slow for a request)
            from simulator.forecast.runs import Detail
            from simulator.forecast.summary import run_forecast, suitable_kits

            scenario = replace(parse_scenario(opponent, self.machine), slips=slips)
            kits = min(_KITS, suitable_kits(self.machine, games))
            forecast = run_forecast(self.machine, scenario, kits, games, detail=Detail(100, kits))
        except MatchboxError as error:
            self.fault = str(error)
        finally:
            self._made[opponent, slips, games] = forecast
            self._busy.release()


def slips_at(tables: Sequence[Table]) -> Slips:
    """The guide's, unless every table is virtual."""
    return Slips() if tables and all(table.virtual for table in tables) else USUAL_SLIPS


def games_shown(tables: Sequence[Table]) -> int:
    """One table's hundreds of games must not squeeze the others' few into a corner."""
    real = [table for table in tables if table.standing.results and not table.virtual]
    played = [len(table.standing.results) for table in real or tables if table.standing.results]
    usual = median_low(played or [0])
    most = max((games for games in played if games <= max(3 * usual, _LENGTHS[0])), default=0)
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


def chart_of(forecast: "Forecast", tables: Sequence[Table]) -> Markup:
    from kit.reports.forecast_charts import defeats_chart

    chart = defeats_chart(forecast)
    ends: dict[tuple[int, int], list[Table]] = defaultdict(list)
    for table in tables:
        if results := table.standing.results[: forecast.games]:
            defeats = np.cumsum([0, *(result == Result.LOSS for result in results)])
            games = np.unique(np.linspace(0, len(results), _POINTS).round().astype(int))
            chart.line(games, defeats[games], style=_style(table), width=0.7)
            ends[len(results), defeats[-1]].append(table)
    for (game, lost), there in ends.items():
        numbers = ",".join(str(table.number) for table in there)
        chart.points([game], [lost], style=_style(there[0]), names=[numbers])
    return Markup(to_svg(chart.scene(80, 92), t("projector.chart", title=chart.title)))


def class_view(kit: Kit) -> dict[str, object]:
    """A sharing class's boxes, with what it has given up crossed out."""
    machine, losing = kit.machine, losing_slots(kit.machine, kit)

    def interest(box: Box) -> tuple[bool, bool]:
        return not losing[box.slots].any(), all(kit.inside(box))

    def card(box: Box) -> Markup:
        marks = bead_marks(machine, box.position).items()
        left = dict(mark for mark, beads in zip(marks, kit.inside(box), strict=True) if beads)
        gone = [slot for slot in box.slots if not kit.contents[slot]]
        head = beside(
            [box_number(box, 16), colour_row(machine, box.slots, 2.7, gone)], 1, centred=True
        )
        board = draw_board(machine, box.position, 30, 26, left).scene
        words = t("mend.box", box=box.number, held=held_words(machine, box, kit.inside(box)))
        return Markup(to_svg(centred_in(stack([head, board], 0.5, centred=True), 38, 35), words))

    shown = sorted(sorted(machine.boxes, key=interest)[:_MOST_BOXES], key=lambda box: box.number)
    return {
        "to_find": int(losing.sum()),
        "unbeatable": kit.is_unbeatable(),
        "boxes": [*map(card, shown)],
        "across": ceil(sqrt(len(shown))),
    }
