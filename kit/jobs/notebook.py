"""The picture that a notebook shows of a machine, a kit, a forecast, a training or a race."""

from kit.drawing.chart_files import panels
from kit.drawing.contents import draw_box_contents
from kit.drawing.layout import flow, panel, stack
from kit.drawing.pixels import to_png
from kit.drawing.scene import Scene
from kit.paper.labels import readable_label
from kit.reports.forecast_charts import unbeatable_chart
from kit.reports.learner_charts import learning_curves
from kit.text.catalogue import t
from kit.text.names import kit_name
from simulator.forecast.summary import Forecast
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine
from simulator.players.public import Training
from simulator.players.race import Race

_MOST_BOXES, _WIDTH = 20, 265
_PIXELS = 900  # across


def _shelf(machine: Machine, cards: list[Scene]) -> Scene:
    title = Scene(_WIDTH, 9)
    words = t("notebook.boxes", name=kit_name(machine), shown=len(cards), boxes=len(machine.boxes))
    title.text(2, 5, words, 14, bold=True)
    return stack([title, *flow([panel(card, tinted=False, pad=1) for card in cards], _WIDTH)], 2)


def _scene(thing: Machine | Kit | Forecast | Training | Race) -> Scene:
    if isinstance(thing, Machine):
        return _shelf(thing, [readable_label(thing, box) for box in thing.boxes[:_MOST_BOXES]])
    if isinstance(thing, Kit):
        machine, boxes = thing.machine, thing.machine.boxes[:_MOST_BOXES]
        return _shelf(
            machine, [draw_box_contents(machine, b, thing.inside(b), 48, 32) for b in boxes]
        )
    if isinstance(thing, Forecast):
        return panels([unbeatable_chart([thing], None)])
    if isinstance(thing, Race):
        return learning_curves(t("race.title", name=thing.name), "", thing.entrants)
    title = t("train.title", learner=thing.learner.name, name=thing.name)
    return learning_curves(title, "", [thing.entrant])


def picture(thing: Machine | Kit | Forecast | Training | Race) -> bytes:
    """simulator/pictures.py finds this through pyproject.toml."""
    scene = _scene(thing)
    return to_png(scene, min(4.5, _PIXELS / scene.width))
