"""What `matchbox simulate` says and draws of several kits."""

from collections.abc import Iterator, Sequence

import numpy as np

from kit.drawing.chart import Chart
from kit.drawing.chart_files import chart_bytes, panels
from kit.drawing.letters import on_paper
from kit.reports.forecast_charts import defeats_axis, games_axis, share_axis
from kit.reports.forecast_files import kits_csv
from kit.reports.forecast_table import table_rows
from kit.reports.forecast_words import assumptions, cautions, table_key
from kit.text.blocks import Blocks, Heading, ReportTable
from kit.text.catalogue import t, variant
from kit.text.names import kit_name, odds_words, opponent_words
from simulator.definition.model import Result
from simulator.forecast.experiment import CLEAR, Experiment

_PAST_THE_MIDDLE, _FEWEST_SHOWN = 2.5, 20  # times the slowest median; and games
_POINTS = 200


def _varied(experiment: Experiment) -> str:
    """Where the opponent is what varies, no sentence can name just one."""
    return "opponents" if len({each.opponent for each in experiment.forecasts}) > 1 else ""


def _gap(experiment: Experiment, labels: Sequence[str], place: int) -> str:
    best, other = (experiment.forecasts[n] for n in (experiment.order[0], place))
    lead, names = (
        experiment.leads[place],
        {"best": labels[experiment.order[0]], "other": labels[place]},
    )
    if not experiment.by_games:
        gap = t(
            "experiment.losses", losses=other.mean_losses, games=other.games, other=labels[place]
        )
    elif other.median is None or best.median is None:
        gap = t(
            "experiment.never", share=other.share_at_end, games=other.games, other=labels[place]
        )
    elif more := other.median - best.median:
        gap = t("experiment.more", more=more, games=other.median, other=labels[place])
    else:
        gap = t("experiment.same", other=labels[place])
    if lead.p >= CLEAR:
        return f"{gap} {t('experiment.chance')}"
    race = t("experiment.one-each", ahead=lead.ahead, behind=lead.behind, **names)
    return f"{gap} {t('experiment.real', odds=odds_words(lead.p))} {race}"


def answer(experiment: Experiment, labels: Sequence[str]) -> Iterator[str]:
    first, *others = experiment.order
    best, varied = experiment.forecasts[first], _varied(experiment)
    level = [labels[place] for place in experiment.level]
    facts = {"who": opponent_words(best.scenario), "best": labels[first], "kits": level}
    if experiment.by_games:
        key = (
            variant("experiment.level", varied)
            if level[1:]
            else variant("experiment.fastest", varied)
        )
        yield Heading(t(key, games=best.median, **facts))
    else:
        key = (
            variant("experiment.level.losses", varied)
            if level[1:]
            else variant("experiment.fewest", varied)
        )
        yield Heading(t(key, losses=best.mean_losses, games=best.games, **facts))
    yield from (_gap(experiment, labels, place) for place in others)


def experiment_report(
    experiments: Sequence[Experiment],
    labels: Sequence[str],
    pace: float | None,
    minutes: float,
    details: bool,
) -> Blocks:
    for experiment in experiments:
        forecasts = experiment.forecasts
        yield from answer(experiment, labels)
        alike = len({forecast.scenario.slips for forecast in forecasts}) == 1  # else labels say
        yield from filter(None, [assumptions(forecasts[0].scenario, of_slips=alike)])
        yield ""
        rows = table_rows(forecasts, pace, minutes, details, by_colour=False)
        yield from (ReportTable([t("tune.kit"), *labels], rows), "")
    every = [forecast for experiment in experiments for forecast in experiment.forecasts]
    yield from cautions(every)
    yield from table_key(every, details)


def _games_shown(experiment: Experiment) -> int:
    """Enough for the middle kits' answers to stand well inside the chart."""
    medians = [forecast.median for forecast in experiment.forecasts if forecast.median is not None]
    whole = experiment.forecasts[0].games
    return min(whole, max(_FEWEST_SHOWN, round(_PAST_THE_MIDDLE * max(medians, default=whole))))


def _charts(experiment: Experiment, labels: Sequence[str]) -> tuple[Chart, Chart]:
    forecasts = experiment.forecasts
    names = list(dict.fromkeys(kit_name(forecast.machine) for forecast in forecasts))
    note = t("experiment.note", names=names, kits=forecasts[0].kits)
    for meaning in dict.fromkeys(variant("meaning", each.opponent) for each in forecasts[:3]):
        note += f" {t(meaning)}" if meaning != "meaning" else ""
    if len({forecast.scenario.slips for forecast in forecasts}) == 1:
        note += f" {assumptions(forecasts[0].scenario)}"
    who, shown = opponent_words(forecasts[0].scenario), _games_shown(experiment)
    varied = _varied(experiment)
    keys = variant("experiment.chart", varied), variant("experiment.chart.losses", varied)
    titles = [t(key, who=who) for key in keys]
    unbeatable = Chart(titles[0], games_axis(shown), share_axis(t("experiment.axis")), note)
    defeats = Chart(titles[1], games_axis(forecasts[0].games), defeats_axis(), note)
    games = np.unique(np.linspace(0, shown, _POINTS).round().astype(int)).tolist()
    for style, (label, forecast) in enumerate(zip(labels, forecasts, strict=True)):
        runs = forecast.runs
        unbeatable.line(games, map(forecast.unbeatable_by, games), label, style, width=0.7)
        defeats.line(runs.marks, runs.mean_results[:, Result.LOSS], label, style, width=0.7)
    return unbeatable, defeats


@on_paper()
def experiment_files(
    experiments: Sequence[Experiment], labels: Sequence[str], kind: str
) -> dict[str, bytes]:
    unbeatable, defeats = zip(*(_charts(each, labels) for each in experiments), strict=True)
    labelled = (pair for each in experiments for pair in zip(labels, each.forecasts, strict=True))
    return {
        f"experiment-unbeatable.{kind}": chart_bytes(panels(unbeatable), kind),
        f"experiment-defeats.{kind}": chart_bytes(panels(defeats), kind),
        "forecast-kits.csv": kits_csv(labelled),
    }


def standing_json(experiment: Experiment, place: int) -> dict[str, object]:
    return {
        "rank": experiment.order.index(place) + 1,
        "by": "games" if experiment.by_games else "losses",
        "best_ahead": experiment.leads[place].ahead,
        "best_behind": experiment.leads[place].behind,
        "p": experiment.leads[place].p,
    }
