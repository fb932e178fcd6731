"""The finalists' figures: as a table, as JSON and as a plot."""

from dataclasses import asdict
from typing import Any

import numpy as np

from kit.drawing.chart import Axis, Chart
from kit.drawing.letters import on_paper
from kit.reports.forecast_table import games_words, median_words, side_by_side
from kit.reports.forecast_words import assumptions
from kit.reports.tuning_words import explanation, headline, notes, role_words
from kit.text.blocks import Blocks, Heading, ReportTable
from kit.text.catalogue import duration, number, percent, t
from kit.text.names import kit_name, opponent_words, shown_name
from simulator.definition.model import Result
from simulator.definition.write import recipe_text
from simulator.tuning.finalists import Tuning
from simulator.tuning.goal import Aim
from simulator.tuning.measure import CARELESS_GAMES, Measured


def named_kits(tuning: Tuning) -> dict[str, Measured]:
    finalists = enumerate(tuning.finalists.items(), 1)
    named = {
        f"{place} {role_words(role, tuning.goal.aim)}": kit for place, (role, kit) in finalists
    }
    return {t("tune.kit-now"): tuning.present, **named}


def _share(share: float | None) -> str:
    return "-" if share is None else percent(share)


def _column(kit: Measured) -> dict[str, str]:
    forecast, goal = kit.forecast, kit.goal
    spares = f" + {number(kit.spares)}" if kit.spares else ""
    column = {
        t("tune.row.boxes"): number(kit.box_set.boxes),
        t("tune.row.beads"): number(kit.beads) + spares,
        t("tune.row.colours"): number(kit.box_set.colours),
        t("tune.row.new"): percent(kit.box_set.new_loses),
        t("tune.row.against", who=shown_name("style", goal.scenario.name)): "",
    }
    if goal.aim is Aim.FAIR:
        error = number(max(forecast.mean_errors[Result.LOSS], 0.1), 1)
        column |= {
            t("tune.row.played"): number(forecast.games),
            t("tune.row.lost"): t("figure.give-or-take", value=number(kit.losses, 1), error=error),
            t("tune.row.late"): percent(forecast.late_loss_rate),
            t("tune.row.share"): percent(forecast.share_at_end),
        }
    else:
        done = "tune.row.in-games" if goal.games else "tune.row.in-minutes"
        column |= {
            t("tune.row.median"): median_words(forecast),
            t("tune.row.most"): games_words(forecast, forecast.games_until_unbeatable(0.9)),
            t("tune.row.time"): "-" if kit.minutes is None else duration(kit.minutes),
            t(done, games=goal.games, minutes=goal.lesson_minutes): percent(kit.in_lesson),
        }
    return column | {
        t("tune.row.dry"): percent(forecast.ran_dry),
        t("tune.row.random"): "",
        t("tune.row.needed"): median_words(kit.careless),
        t("tune.row.spoiled"): _share(kit.spoiled),
        t("tune.row.relapse"): _share(kit.relapsed),
    }


def tuning_report(tuning: Tuning) -> Blocks:
    kits = named_kits(tuning)
    header = [t("tune.kit"), *(name.replace(" ", "\n", 1) for name in kits)]
    yield from (Heading(headline(tuning)), " ".join(notes(tuning)))
    yield from (assumptions(tuning.goal.scenario), "")
    yield ReportTable(header, side_by_side([_column(kit) for kit in kits.values()]))
    yield t("tune.key", tried=tuning.tried, games=CARELESS_GAMES)
    for place, (role, kit) in enumerate(tuning.finalists.items(), 1):
        name = t("tune.kit-number", kit=place, role=role_words(role, tuning.goal.aim))
        yield from ("", f"{name} {explanation(role, kit, tuning)}")


def _kit_json(kit: Measured) -> dict[str, Any]:
    forecast = kit.forecast.to_json()
    at = kit.forecast.runs.unbeatable_at
    return {
        "machine": recipe_text(kit.machine.recipe),
        "boxes": kit.box_set.boxes,
        "beads": kit.beads,
        "spares": kit.spares,
        "colours": kit.box_set.colours,
        "new_loses": kit.box_set.new_loses,
        "pace": kit.box_set.pace,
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
        "guided": kit.machine.recipe.guided,
        "random_play": {
            "median": kit.careless.median,
            "spoiled": kit.spoiled,
            "relapsed": kit.relapsed,
        },
    }


def tuning_json(tuning: Tuning) -> dict[str, Any]:
    return {
        "name": tuning.present.machine.name,
        "aim": tuning.goal.aim.value,
        "opponent": tuning.goal.scenario.name,
        "slips": asdict(tuning.goal.scenario.slips),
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


@on_paper()
def tuning_chart(tuning: Tuning) -> Chart:
    goal, kits = tuning.goal, named_kits(tuning)
    fair, against = goal.aim is Aim.FAIR, opponent_words(goal.scenario)
    boxes = [kit.box_set.boxes for kit in kits.values()] + [goal.boxes or 0]
    figures = np.array([_spread(kit) for kit in kits.values()])
    if fair:
        y = Axis(t("tune.axis.late", who=against), percent=True)
    else:
        wide = figures.max() > 20 * figures.min()
        y = Axis(t("tune.axis.games", who=against), log=wide, whole=True)
    log = max(boxes) > 10 * min(filter(None, boxes))
    x = Axis(t("tune.row.boxes"), high=max(boxes) * (1.5 if log else 1.15), log=log, whole=True)
    title = t("tune.chart", name=kit_name(tuning.present.machine))
    drawn = Chart(title, x, y, t("tune.chart.note" if fair else "tune.chart.bars"))
    for style, ((name, kit), (middle, *bar)) in enumerate(zip(kits.items(), figures, strict=True)):
        remarks = [t("tune.chart.over", games=kit.forecast.games)] if kit.figure == np.inf else []
        remarks += [t("tune.chart.spoiled", share=kit.spoiled)] if kit.spoiled else []
        label = f"{name} ({', '.join(remarks)})" if remarks else name
        errors, names = [(bar[0], bar[1])], [name.split()[0]]
        drawn.points([kit.box_set.boxes], [middle], label, style, errors=errors, names=names)
    if goal.boxes:
        drawn.rule(t("tune.chart.boxes"), x=goal.boxes)
    if goal.is_timed and not fair and tuning.best.lesson_games <= figures.max():
        own_pace = not (goal.games or goal.pace)
        drawn.rule(
            t("tune.chart.lesson" if own_pace else "chart.lesson-ends"), y=tuning.best.lesson_games
        )
    return drawn
