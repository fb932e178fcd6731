"""The comparison's charts."""

from collections.abc import Sequence

import numpy as np

from kit.answers.names import opponent_words
from kit.drawing.chart import Axis, Chart
from kit.pictures.charts import games_axis
from kit.report.group import Group
from simulator.arrays import Ints
from simulator.comparison.band import Band
from simulator.comparison.curve import class_band, defeats_so_far

_DEFEATS = Axis("Games lost so far", whole=True)
_FLAT = "A curve goes flat as its kit stops losing."
_MOST_POINTS = 1000


def _add_band(chart: Chart, band: Band, skipped: int = 0) -> None:
    chart.band(band.marks + skipped, band.low, band.high, "95% of simulated kits stay inside")
    chart.line(band.marks + skipped, band.mean, "Forecast", width=0.3, style=1, colour="0072B2")


def _thinned(defeats: Ints) -> tuple[Ints, Ints]:
    games = np.unique(np.linspace(0, len(defeats) - 1, _MOST_POINTS).round().astype(int))
    return games, defeats[games]


def curve_chart(group: Group) -> Chart:
    """The group must have played a game."""
    curve, since = group.found.curve, group.found.unbeatable_since
    assert curve is not None
    them = {
        "named": opponent_words(curve.scenario),
        "moves": "an opponent fitted to the humans' moves",
        "results": "an opponent fitted to the results",
    }[curve.basis]
    last = curve.skipped + curve.games
    chart = Chart(
        f"{group.replay.machine.name}: {group.title}",
        Axis("Games played", curve.skipped, last, whole=True),
        _DEFEATS,
        f"{_FLAT} The forecast is against {them}.",
    )
    _add_band(chart, curve.band, curve.skipped)
    games, defeats = _thinned(curve.defeats)
    chart.line(games + curve.skipped, defeats, "This kit", width=0.8, colour="000000")
    if since is not None and curve.skipped < since <= last:
        chart.rule("unbeatable by the log", x=since)
    return chart


def worst_case_chart(group: Group) -> Chart:
    chart = Chart(
        "The worst case after each game",
        games_axis(len(group.replay.games)),
        Axis("Chance of losing to someone who knows every box", 0, 1, percent=True),
        "Worked out exactly from the beads. Unbeatable means 0%.",
    )
    worst = group.found.worst_cases
    chart.line(worst.keys(), worst.values(), width=0.8, colour="000000")
    return chart


def class_chart(groups: Sequence[Group], seed: int = 0) -> Chart:
    """Every group's curve. The band is for the class's players taken together."""
    records = [group.found.record for group in groups]
    curves = [group.found.curve for group in groups if group.found.curve]
    band = class_band(records, curves, seed)
    chart = Chart(
        f"{records[0].machine.name}: every group's kit",
        games_axis(max(len(record.games) for record in records)),
        _DEFEATS,
        _FLAT + (" The band is for the class as a whole; each group has its own." * bool(band)),
    )
    if band:
        chart.band(band.marks, band.low, band.high, "95% of simulated kits stay inside")
    for style, (group, record) in enumerate(zip(groups, records, strict=True)):
        chart.line(*_thinned(defeats_so_far(record)), group.title, style)
    return chart


def class_height(groups: Sequence[Group]) -> float:
    """Leaves room for the legend, in mm."""
    return 110 + 4.5 * sum(min(1, (25 + 2 * len(group.title)) / 130) for group in groups)
