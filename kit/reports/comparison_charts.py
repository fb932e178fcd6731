"""The comparison's charts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kit.drawing.chart import Axis, Chart
from kit.reports.comparison_group import Group
from kit.reports.comparison_words import words_for
from kit.reports.forecast_charts import defeats_axis, games_axis, share_axis
from kit.text.catalogue import t, variant
from kit.text.names import kit_name, opponent_words
from simulator.arrays import Ints
from simulator.history.band import Band
from simulator.history.comparison import Comparison
from simulator.history.curve import class_band, defeats_so_far
from simulator.history.record import Record

_MOST_POINTS = 1000


def _across(found: Comparison, last: int, first: int = 0) -> Axis:
    axis = games_axis(last, first=first)
    return replace(axis, label=t("chart.rounds")) if found.record.groups else axis


def _counts_chart(
    found: Comparison,
    title: str,
    x: Axis,
    note: str,
    band: Band | None,
    skipped: int = 0,
) -> Chart:
    y = replace(defeats_axis(), label=words_for(found, "curve.axis"))
    chart = Chart(title, x, y, f"{words_for(found, 'curve.flat')} {note}".strip())
    if band:
        chart.band(band.marks + skipped, band.low, band.high, words_for(found, "curve.band"))
    return chart


def _thinned(record: Record, counts: Ints) -> tuple[Ints, Ints]:
    """A tally tells them only at the ends of its rows."""
    games = np.unique(np.linspace(0, len(counts) - 1, _MOST_POINTS).round().astype(int))
    if record.tallied:
        games = np.array([0, *(game for game in record.tallied if game < len(counts))])
    return games, counts[games]


def curve_chart(group: Group) -> Chart:
    """The group must have played a game."""
    found, curve, since = group.found, group.found.curve, group.found.unbeatable_since
    assert curve is not None
    last, band = curve.skipped + curve.games, curve.band
    title, x = (
        t("chart.named", name=kit_name(group.replay.machine), title=group.title),
        _across(found, last, curve.skipped),
    )
    note = t(f"curve.note.{curve.basis}", who=opponent_words(curve.scenario))
    chart = _counts_chart(found, title, x, note, band, curve.skipped)
    chart.line(
        band.marks + curve.skipped, band.mean, t("curve.forecast"), 1, width=0.3, colour="0072B2"
    )
    games, defeats = _thinned(found.record, curve.counts)
    chart.line(
        games + curve.skipped, defeats, words_for(found, "curve.kit"), width=0.8, colour="000000"
    )
    if found.is_safe and since and curve.skipped < since <= last:
        chart.rule(t("curve.unbeatable"), x=since)
    return chart


def worst_case_chart(group: Group) -> Chart:
    x, y = _across(group.found, len(group.replay.games)), share_axis(t("chart.worst.axis"))
    chart = Chart(
        words_for(group.found, "curve.worst"),
        x,
        y,
        t(variant("curve.worst.note", group.replay.machine.graph.repeats and "bound")),
    )
    worst = group.found.worst_cases
    chart.line(worst.keys(), worst.values(), width=0.8, colour="000000")
    return chart


def class_chart(groups: Sequence[Group], seed: int = 0) -> Chart:
    """Every group's curve. The band is for the class's players taken together."""
    first = groups[0].found
    groups = [g for g in groups if bool(g.found.record.groups) == bool(first.record.groups)]
    records = [group.found.record for group in groups]
    curves = [group.found.curve for group in groups if group.found.curve]
    band = None if first.record.groups else class_band(records, curves, seed)
    title = t("curve.class", name=kit_name(records[0].machine))
    x = _across(first, max(len(record.games) for record in records))
    chart = _counts_chart(first, title, x, t("curve.class.note") if band else "", band)
    for style, (group, record) in enumerate(zip(groups, records, strict=True)):
        curve = group.found.curve
        counts = curve.counts if curve and record.groups else defeats_so_far(record)
        if curve or not record.groups:
            chart.line(*_thinned(record, counts), group.title, style)
    return chart


def class_height(groups: Sequence[Group]) -> float:
    """Leaves room for the legend, in mm."""
    return 110 + 4.5 * sum(min(1, (25 + 2 * len(group.title)) / 130) for group in groups)
