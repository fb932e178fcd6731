"""Learning curves, for one learner or a race, as a picture and as JSON."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from kit.drawing.chart import Axis, Chart
from kit.drawing.scene import Scene
from kit.reports.forecast_charts import games_axis
from kit.text.catalogue import t
from simulator.players.catalogue import LEARNERS
from simulator.players.race import Entrant

_WIDTH, _HEIGHT = 170, 88
_CURVES = ("losses", "worst_case", "unbeatable")


def _styles(entrants: Sequence[Entrant]) -> list[int]:
    """Each of our learners always has its own, and the others take what is left."""
    kept = {e.name: LEARNERS.index(e.name) for e in entrants if e.name in LEARNERS}
    spare = (style for style in count() if style not in kept.values())
    return [kept[e.name] if e.name in kept else next(spare) for e in entrants]


def learning_curves(title: str, note: str, entrants: Sequence[Entrant]) -> Scene:
    """Averages of the runs. Below is the share that are unbeatable, or a lone run's worst case."""
    scene, is_lone = Scene(_WIDTH, 2 * _HEIGHT), len(entrants) == len(entrants[0].runs) == 1
    across = games_axis(max(10, entrants[0].games[-1]), log=True)
    styles = _styles(entrants)
    for row, figure in enumerate(("losses", "worst_case" if is_lone else "unbeatable")):
        axis = Axis(t(f"learning.{figure}"), 0, 1 if row else None, percent=True)
        chart = Chart("" if row else title, across, axis, "" if row else note)
        for style, entrant in zip(styles, entrants, strict=True):
            games, curves = entrant.games[1:], entrant.curves(figure)[:, 1:]  # 0 has no logarithm
            chart.line(games, curves.mean(axis=0), "" if row else entrant.name, style)
        scene.place(chart.scene(_WIDTH, _HEIGHT), 0, row * _HEIGHT)
    return scene


def entrant_json(entrant: Entrant) -> dict[str, Any]:
    """Medians over its runs, and the curves as the picture has them."""
    curve = {name: entrant.curves(name).mean(axis=0).tolist() for name in _CURVES}
    return {
        "learner": entrant.learner,
        "kit": entrant.kit or None,
        **{name: entrant.final(name) for name in ("wins", "draws", "losses", "worst_case")},
        "unbeatable_since": entrant.games_until_unbeatable,
        "seconds": entrant.seconds,
        "curve": {"games": entrant.games, **curve},
    }
