"""The forecast's answer in plain sentences, with the reason when it is 'not within N games'."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial

from kit.reports.forecast_table import (
    WORTH_A_ROW,
    table_rows,
)
from kit.text.beads import obstacle_words
from kit.text.blocks import Blocks, Heading, ReportTable
from kit.text.catalogue import percent, t, t_all, variant
from kit.text.game_rules import GameRules
from kit.text.names import kit_name, move_words, opponent_words, shown_name
from simulator.definition.model import Result
from simulator.forecast.advice import (
    BuiltIn,
    games_with_plain_rules,
    median_games,
    quicker_built_in,
    typical_chances,
    why_not,
)
from simulator.forecast.pace import lesson_games
from simulator.forecast.scenario import SLIP_RATE, Scenario
from simulator.forecast.summary import Forecast
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine
from simulator.machine.obstacles import why_never_unbeatable
from simulator.machine.opponents import OPPONENTS

_MOSTLY, _MANY, _SOME = 0.9, 0.05, 0.01


def _who(forecast: Forecast) -> str:
    return opponent_words(forecast.scenario)


def headline(forecasts: Sequence[Forecast], pace: float) -> str:
    reached = sorted((f for f in forecasts if f.median is not None), key=lambda f: f.median or 0)
    never = [f for f in forecasts if f.median is None]
    say = partial(
        t, name=kit_name(forecasts[0].machine), games=min((f.games for f in never), default=0)
    )
    best, some = max(never, key=lambda f: f.share_at_end, default=None), ""
    if best and best.share_at_end >= _SOME:
        some = t("forecast.some", share=best.share_at_end, who=_who(best))
    if not reached and some:
        return say("forecast.few", some=some, games=best and best.games)
    if not reached:
        drawing = [f for f in never if typical_chances(f)[Result.DRAW] >= _MOSTLY]
        losing = [f for f in never if f not in drawing and f.late_loss_rate][:2]
        late = [t("forecast.late", share=f.late_loss_rate, who=_who(f)) for f in losing]
        key = variant("forecast.never", drawing and "draws", losing and "loses")
        dry = [
            t("forecast.dry-instead", share=f.ran_dry, who=_who(f))
            for f in drawing
            if f.ran_dry >= _SOME and f.machine.learning.empty_box.resigns
        ]
        return " ".join([say(key, drawn=map(_who, drawing), late=late), *dry])
    first, *others = reached
    if not first.median:
        return say("forecast.already")
    key, time = variant("forecast.first", first.scenario.start and "more"), first.median * 60 / pace
    after = [t(key, games=first.median, who=_who(first), time=time)]
    after += [t("forecast.other", games=f.median, who=_who(f)) for f in others]
    key = variant("forecast.reached", never and "but", some and "some")
    return say(key, after=after, never=map(_who, never), some=some)


def assumptions(scenario: Scenario, of_slips: bool = True) -> str:
    """The operator's slips, and whatever was asked for beyond a new kit and a fair draw."""
    given: dict[str, object] = {}
    if of_slips:
        given = {slip: rate or None for slip, rate in asdict(scenario.slips).items()}
        given["faultless"] = None if scenario.slips else True
    given |= {"spares": scenario.spares, "shakes": scenario.shakes, "start": scenario.start}
    parts = [t(f"assumed.{what}", value=given[what]) for what in given if given[what] is not None]
    return t("assumed", parts=parts) if parts else ""


def beating_line_words(kit: Kit) -> str:
    """The likeliest game in which this kit is beaten; nothing if there is none."""
    line, graph, side = kit.beating_line(), kit.machine.graph, kit.machine.side
    if line is None:
        return ""
    moves = [
        t(
            "line.machine" if graph.side[graph.source[edge]] == side else "line.human",
            move=move_words(graph, edge, "written"),
        )
        for edge in line
    ]
    ended = bool(line) and graph.is_over(int(graph.child[line[-1]]))
    return t("line", moves=moves if ended else [*moves, t("line.resigns")])


def built_in_words(kit: BuiltIn, who: str) -> str:
    return t("advice.built-in", who=who, **kit._asdict())


def _what_would(machine: Machine, game: str) -> Iterator[str]:
    """A way to get there, when no forecast does."""
    if obstacle := why_never_unbeatable(machine):
        yield obstacle_words(machine, obstacle)
    elif (games := median_games(machine)) is not None:
        yield t("advice.coach", games=games)
    else:
        if games := games_with_plain_rules(machine):
            yield t("advice.plain", games=games)
        if sibling := quicker_built_in(machine):
            yield built_in_words(sibling, t("opponent.coach"))
        yield t("advice.tune", game=game)


def _why_not(forecast: Forecast) -> str:
    facts = {"who": _who(forecast), "late": forecast.late_loss_rate, "dry": forecast.ran_dry}
    return t(f"why-not.{why_not(forecast)}", **facts)


def _explanations(forecasts: Sequence[Forecast], details: bool) -> Iterator[str]:
    never = [forecast for forecast in forecasts if forecast.median is None]
    best = min(never, key=lambda f: (f.ran_dry > 0.5, f.late_loss_rate), default=None)
    yield from (_why_not(f) for f in never if details or f is best)
    for f in (forecast for forecast in forecasts if forecast.relapsed >= _MANY):
        yield t("forecast.relapse", who=_who(f), share=f.relapsed)
    if details and best and (line := beating_line_words(kit := best.typical_kit())):
        state = t("forecast.typical", games=best.games, who=_who(best), worst=kit.worst_case())
        yield f"{state} {line}"


def _what_next(forecasts: Sequence[Forecast], game: str, in_lesson: float) -> str:
    if all(forecast.median is None for forecast in forecasts):
        return " ".join(_what_would(forecasts[0].machine, game))
    sets = forecasts[0].scenario.sets
    advice = [variant("advice.build", sets > 1 and "class")]
    if in_lesson < 0.5:
        advice.append("advice.tune")
    return " ".join(t(key, game=game, sets=sets) for key in advice)


def cautions(forecasts: Sequence[Forecast]) -> Iterator[str]:
    """What the figures count."""
    lines = []
    for forecast in forecasts:
        machine, sets = forecast.machine, forecast.scenario.sets
        lines += GameRules(machine).lost_start()
        if machine.recipe.shared or sets > 1:
            key = "forecast.class" if sets > 1 else "forecast.class.one"
            lines.append(t(key if machine.recipe.shared else "forecast.class.apart", sets=sets))
    yield from dict.fromkeys(lines)


def table_key(forecasts: Sequence[Forecast], details: bool) -> Iterator[str]:
    """At a glance, only the words that do not explain themselves."""
    if details:
        yield from t_all("forecast.key")
    elif any(forecast.ran_dry >= WORTH_A_ROW for forecast in forecasts):
        yield t("forecast.key.3")
    for style in OPPONENTS if details else ("coach", "explorer"):
        if any(style in f.opponent for f in forecasts):
            yield t(f"meaning.{style}")


def _at_best(others: Sequence[Forecast], pace: float) -> str:
    """What the cases beside the class's own add to the answer."""
    coach = next(forecast for forecast in others if forecast.opponent == "coach")
    if coach.scenario.slips:
        return headline(others, pace)
    if not coach.median:
        return t("forecast.faultless", answer=headline(others, pace))
    return t("forecast.best", games=coach.median, time=coach.median * 60 / pace)


def forecast_report(
    forecasts: Sequence[Forecast],
    game: str,
    pace: float,
    minutes: float,
    details: bool,
    by_default: bool = False,
) -> Blocks:
    """`by_default`, the last forecast is the guide's own case, and it is the answer."""
    answering, others = forecasts, list[Forecast]()
    if by_default:
        answering, others = forecasts[-1:], [*forecasts[:-1]]
    forecasts, scenario = [*answering, *others], answering[0].scenario
    yield Heading(headline(answering, pace))
    expected = [t("forecast.expected")] if by_default and scenario.slips else []
    real_hands = [] if scenario.slips else [t("forecast.real-hands", rate=str(SLIP_RATE))]
    yield " ".join([*expected, assumptions(scenario), *real_hands])
    if others:
        yield _at_best(others, pace)
    yield from (*cautions(forecasts), "")
    header = [t("figure.opponent"), *(shown_name("style", f.opponent) for f in forecasts)]
    rows = table_rows(forecasts, pace, minutes, details)
    if any(forecast.scenario.slips != scenario.slips for forecast in others):
        rows.insert(0, [t("figure.slips"), *(percent(f.scenario.slips.most) for f in forecasts)])
    yield ReportTable(header, rows)
    yield from (*table_key(forecasts, details), "")
    yield from _explanations(forecasts, details)
    lesson = lesson_games(forecasts[0].machine, minutes, pace)
    yield _what_next(forecasts, game, max(f.unbeatable_by(lesson) for f in answering))
