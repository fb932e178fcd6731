"""The finalists' figures: as a table, as JSON and as a plot."""

from math import ceil, sqrt
from typing import Any

import numpy as np

from kit.answers.names import opponent_words
from kit.drawing.chart import Axis, Chart
from kit.tuning.words import explanation, title
from kit.words import duration, percent
from simulator.definition.model import Result
from simulator.definition.write import recipe_text
from simulator.forecast.summary import Forecast
from simulator.tuning.finalists import Tuning
from simulator.tuning.goal import Aim
from simulator.tuning.measure import CARELESS_GAMES, Measured


def named_kits(tuning: Tuning) -> dict[str, Measured]:
    finalists = enumerate(tuning.finalists.items(), 1)
    named = {f"{number} {title(role, tuning.goal.aim)}": kit for number, (role, kit) in finalists}
    return {"Present": tuning.present, **named}


def games_words(forecast: Forecast, share: float = 0.5) -> str:
    games = forecast.games_until_unbeatable(share)
    return f"over {forecast.games:,}" if games is None else f"{games:,}"


def _median_words(forecast: Forecast) -> str:
    median, (low, high) = forecast.median, forecast.median_range
    if median is None or low is None or high is None or low == high:
        return games_words(forecast)
    return f"{median:,} ±{ceil((high - low) / 2):,}"


def _share(share: float | None) -> str:
    return "-" if share is None else percent(share)


def _column(kit: Measured) -> dict[str, str]:
    forecast, goal = kit.forecast, kit.goal
    column = {
        "Boxes": f"{kit.shelf.boxes:,}",
        "Beads + spares": f"{kit.beads:,}" + (f" + {kit.spares:,}" if kit.spares else ""),
        "Colours": str(kit.shelf.colours),
        "New, loses to coach": percent(kit.shelf.new_loses),
        f"Against {goal.scenario.name}": "",
    }
    if goal.aim is Aim.FAIR:
        error = 1.96 * forecast.runs.results[:, Result.LOSS].std() / sqrt(forecast.kits)
        column |= {
            "  games played": f"{forecast.games:,}",
            "  games lost": f"{kit.losses:,.1f} ±{max(error, 0.1):.1f}",
            "  lost in last fifth": percent(forecast.late_loss_rate),
            "  become unbeatable": percent(forecast.share),
        }
    else:
        lesson = f"{goal.games:,} games" if goal.games else f"{goal.lesson_minutes:g} minutes"
        column |= {
            "  games to unbeatable": _median_words(forecast),
            "  for 9 kits in 10": games_words(forecast, 0.9),
            "  time": "-" if kit.minutes is None else duration(kit.minutes),
            f"  done in {lesson}": percent(kit.in_lesson),
        }
    return column | {
        "  run dry": percent(forecast.ran_dry),
        "Random play": "",
        "  games needed": _median_words(kit.careless),
        "  spoiled": _share(kit.spoiled),
        "  relapse": _share(kit.relapsed),
    }


def table(tuning: Tuning) -> tuple[list[str], list[list[str]]]:
    """A header and rows, with a column for each kit."""
    kits = named_kits(tuning)
    columns = [_column(kit) for kit in kits.values()]
    header = ["Kit", *(name.replace(" ", "\n", 1) for name in kits)]
    return header, [[row, *(column[row] for column in columns)] for row in columns[0]]


def key(tuning: Tuning) -> str:
    return (
        f"{tuning.tried:,} recipes were tried, and these measured afresh. ± is the sampling error "
        "(95%). A spoiled kit has, sooner or later, lost beads "
        "that it needs to become unbeatable. A relapse is a kit that the coach made unbeatable, "
        f"and that {CARELESS_GAMES} random games undid."
    )


def _kit_json(kit: Measured) -> dict[str, Any]:
    forecast = kit.forecast.to_json()
    at = kit.forecast.runs.unbeatable_at
    return {
        "machine": recipe_text(kit.machine.recipe),
        "boxes": kit.shelf.boxes,
        "beads": kit.beads,
        "spares": kit.spares,
        "colours": kit.shelf.colours,
        "new_loses": kit.shelf.new_loses,
        "pace": kit.shelf.pace,
        "fits": not kit.misses,
        "misses": [miss._asdict() for miss in kit.misses],
        **{name: forecast[name] for name in ("kits", "games", "ran_dry")},
        "unbeatable": {
            **{name: forecast["unbeatable"][name] for name in ("share", "p10", "median", "p90")},
            "mean": float(at.mean()) if (at >= 0).all() else None,
            "in_lesson": kit.in_lesson,
        },
        "losses": kit.losses if kit.goal.aim is Aim.FAIR else None,
        "late_losses": kit.figure if kit.goal.aim is Aim.FAIR else None,
        "sound": kit.sound,
        "random_play": {
            "median": kit.careless.median,
            "spoiled": kit.spoiled,
            "relapsed": kit.relapsed,
        },
    }


def to_json(tuning: Tuning) -> dict[str, Any]:
    return {
        "name": tuning.present.machine.name,
        "aim": tuning.goal.aim.value,
        "opponent": tuning.goal.scenario.name,
        "tried": tuning.tried,
        "fits": not tuning.best.misses,
        "binds": [miss.limit for miss in tuning.best.misses],
        "present": _kit_json(tuning.present),
        "finalists": [
            {"role": role.value, "explanation": explanation(role, kit, tuning), **_kit_json(kit)}
            for role, kit in tuning.finalists.items()
        ],
    }


def _spread(kit: Measured) -> tuple[float, float, float]:
    """The figure to plot, and the bar round it."""
    forecast = kit.forecast
    if kit.goal.aim is Aim.FAIR:
        return kit.figure, kit.figure, kit.figure
    games = (forecast.games_until_unbeatable(share) for share in (0.5, 0.1, 0.9))
    middle, low, high = (forecast.games if n is None else max(1, n) for n in games)
    return middle, low, high


def chart(tuning: Tuning) -> Chart:
    goal, kits = tuning.goal, named_kits(tuning)
    fair, against = goal.aim is Aim.FAIR, opponent_words(goal.scenario)
    boxes = [kit.shelf.boxes for kit in kits.values()] + [goal.boxes or 0]
    figures = np.array([_spread(kit) for kit in kits.values()])
    if fair:
        y = Axis(f"Late games lost against {against}", percent=True)
    else:
        wide = figures.max() > 20 * figures.min()
        y = Axis(f"Games until unbeatable against {against}", log=wide, whole=True)
    log = max(boxes) > 10 * min(filter(None, boxes))
    x = Axis("Boxes", high=max(boxes) * (1.5 if log else 1.15), log=log, whole=True)
    bars = "" if fair else " Bars hold 8 kits in 10."
    drawn = Chart(
        f"{tuning.present.machine.name}: boxes, games and risk",
        x,
        y,
        f"Lower and further left is better.{bars}",
    )
    for style, ((name, kit), (middle, *bar)) in enumerate(zip(kits.items(), figures, strict=True)):
        remarks = [f"over {kit.forecast.games:,} games"] if kit.figure == np.inf else []
        remarks += [f"{percent(kit.spoiled)} spoiled by random play"] if kit.spoiled else []
        label = f"{name} ({', '.join(remarks)})" if remarks else name
        errors, names = [(bar[0], bar[1])], [name.split()[0]]
        drawn.points([kit.shelf.boxes], [middle], label, style, errors=errors, names=names)
    if goal.boxes:
        drawn.rule("your boxes", x=goal.boxes)
    if goal.is_timed and not fair and tuning.best.lesson_games <= figures.max():
        whose = "" if goal.games or goal.pace else " for kit 1"  # each kit has its own pace
        drawn.rule(f"the lesson ends{whose}", y=tuning.best.lesson_games)
    return drawn
