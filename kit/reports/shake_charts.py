"""The plot of `matchbox shake`: the shakes that each fill needs, and the last bead's chance."""

from math import floor

from kit.drawing.chart import Axis, Chart
from kit.drawing.layout import stack
from kit.drawing.letters import on_paper
from kit.drawing.scene import Scene
from kit.text.catalogue import t
from simulator.shake.findings import MOST_SHAKES, REPORTED_SHAKES, Findings

WIDTH, HEIGHT = 170, 100


@on_paper()
def shake_plot(figures: Findings, supplies: str) -> Scene:
    note = t("shake.chart.note", supplies=supplies)
    charts = _shakes_chart(figures, note), _last_bead_chart(figures, note)
    return stack((chart.scene(WIDTH, HEIGHT) for chart in charts), 0)


def _shakes_chart(figures: Findings, note: str) -> Chart:
    top = 2 * MOST_SHAKES
    x, y = Axis(t("shake.chart.beads"), whole=True), Axis(t("shake.chart.needed"), high=top)
    chart = Chart(t("shake.chart.fuller"), x, y, note + " " + t("shake.chart.limit"))
    needed = {one.beads: figures.shakes_needed(one.beads) for one in figures.fills}
    shown = {beads: shakes for beads, shakes in needed.items() if shakes.value <= top}
    chart.line(shown, [shakes.value for shakes in shown.values()], width=0.3)
    errors = [(shakes.low, shakes.high) for shakes in shown.values()]
    chart.points(shown, [shakes.value for shakes in shown.values()], errors=errors)
    chart.rule(y=MOST_SHAKES)
    return chart


def _last_bead_chart(figures: Findings, note: str) -> Chart:
    most = figures.capacity().value
    nearest = {
        min(figures.fills, key=lambda one: abs(one.beads - beads))
        for beads in (most / 10, most / 2, most)
    }
    # With no shake there is only the last bead itself to go by, and its bars would dwarf the rest.
    top = max(max(one.last_bead[0].value, *(r.high for r in one.last_bead[1:])) for one in nearest)
    y = Axis(t("shake.chart.chance"), high=floor(top) + 1)
    x = Axis(t("shake.chart.shakes"), high=REPORTED_SHAKES[-1] + 1, whole=True)
    chart = Chart(t("shake.chart.last"), x, y, note + " " + t("shake.chart.fair"))
    for style, one in enumerate(sorted(nearest, key=lambda one: one.beads)):
        shakes = [count + 0.1 * style for count in REPORTED_SHAKES]  # keeps the bars apart
        ratios = [ratio.value for ratio in one.last_bead]
        errors = [(ratio.low, ratio.high) for ratio in one.last_bead]
        chart.line(shakes, ratios, style=style, width=0.3)
        chart.points(shakes, ratios, t("contents.beads", count=one.beads), style, errors=errors)
    chart.rule(y=1)
    return chart
