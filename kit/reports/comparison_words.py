"""A log's verdict in plain words: the answer first, and then each question with its evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial

import numpy as np

from kit.reports.comparison_group import Group
from kit.reports.forecast_table import span_words
from kit.reports.forecast_words import beating_line_words
from kit.text.beads import obstacle_words
from kit.text.blocks import Blocks, Heading, ReportTable
from kit.text.catalogue import number, percent, t, t_all, variant
from kit.text.game_rules import GameRules
from kit.text.names import colour_name, kit_name, odds_words, opponent_words, shown_name
from simulator.definition.model import Result
from simulator.history.comparison import MOST_GAMES_TO_GO, Comparison, GamesToGo
from simulator.history.curve import CurveTest
from simulator.history.gain import NoGain
from simulator.history.record import Record
from simulator.machine.cases import losing_slots
from simulator.machine.kit import Kit
from simulator.machine.obstacles import why_never_unbeatable
from simulator.machine.opponents import OPPONENTS

FEW_GAMES = 20
_MISFIT_ROWS, _ALL_MISFIT = 5, 3  # the fewest that tell; and if no row is sound
_FIRM = 0.01  # a p-value above this gets a "may"
_MOST_PROBLEMS = 15
_MOST_BEADS = 12


def words_for(found: Comparison, key: str, *details: object, **facts: object) -> str:
    """A class that shares its learning counts in rounds, and has words of its own for that."""
    return t(variant(key, found.record.groups and "class", *details), **facts)


def misfits(group: Group) -> bool:
    """Whether so many rows have problems that the log is probably another kit's."""
    rows = len({(problem.part, problem.row) for problem in group.replay.problems})
    total = max(len(group.replay.games), _evidence(group.found.record))
    return rows >= total >= _ALL_MISFIT or (rows >= _MISFIT_ROWS and rows > 0.6 * total)


def _evidence(record: Record) -> int:
    """A class's rows are its groups' games or its calls."""
    calls = sum(len(game.changes) for game in record.games) if record.groups else 0
    return len(record.each_game()) or 2 * calls


def headline(group: Group) -> str:
    if misfits(group):
        return t("verdict.misfit", name=kit_name(group.found.record.machine))
    return " ".join([*_answer(group.found), *_guessed([group])])


def _guessed(groups: Sequence[Group]) -> Iterator[str]:
    if count := sum(group.replay.guessed_rows for group in groups):
        yield t("verdict.guessed", count=count)


def _answer(found: Comparison) -> Iterator[str]:
    if found.curve is None:
        yield t("verdict.class-unknown" if found.record.games else "verdict.no-games")
        return
    if found.ran_dry:
        yield _dry(found)
        return
    alarms, doubt = found.alarms, found.chance > _FIRM and "maybe"
    if "curve" in alarms and found.curve.strays > 0:
        yield words_for(found, "verdict.more", doubt)
    elif "curve" in alarms:
        yield words_for(found, "verdict.fewer", doubt)
    elif "updates" in alarms:
        yield words_for(found, "verdict.beads-differ", doubt)
    elif found.no_gain:
        yield from _no_gain(found.no_gain, len(found.record.games))
    else:
        yield words_for(found, "verdict.as-predicted")
    if lost := found.impossible_defeats:
        yield _since("verdict.beaten-since", found, count=len(lost), first=lost[0])
    elif found.unbeatable_since is not None and "updates" in alarms:
        yield t("verdict.safe-if")
    elif found.unbeatable_since is not None:
        yield _since("verdict.since", found)
    elif found.may_be_unbeatable:
        yield t("verdict.may-be-safe")
    elif found.worst_case:
        yield t("verdict.worst", worst=found.worst_case)
    if "fairness" in alarms:
        yield t(variant("verdict.uneven", doubt))
    if "updates" in alarms:
        yield from _recount(found)
    if alarms and doubt:
        yield t("verdict.by-chance", odds=odds_words(found.chance))


def _no_gain(none: NoGain, played: int) -> Iterator[str]:
    yield t("verdict.no-gain")
    if none.shows_by is None:
        yield t("verdict.gain-never")
    else:
        yield t(variant("verdict.gain-due", none.shows_by <= played and "past"), game=none.shows_by)


def _dry(found: Comparison) -> str:
    kit, machine = found.kit, found.record.machine
    boxes = kit.dry_boxes() if kit else machine.first_boxes
    key = "verdict.likely-dry"
    if kit:
        key = variant("verdict.dry", all(map(kit.resigns_at, boxes)) and "rightly")
    facts = {"numbers": [box.number for box in boxes], "count": len(boxes)}
    return t(key, bead=machine.bead_name(boxes[0].slots[0]), **facts)


def _recount(found: Comparison) -> list[str]:
    if not (boxes := found.updates.boxes):
        return []
    facts = {"numbers": [*map(str, boxes)], "count": len(boxes), "first": boxes[0]}
    return [words_for(found, "updates.recount", game=found.updates.since, **facts)]


def score(group: Group) -> str:
    wins, draws, losses = group.replay.score
    key, record = variant("verdict.score", group.replay.source), group.found.record
    said = [t(key, games=wins + draws + losses, wins=wins, draws=draws, losses=losses)]
    if record.groups:
        played = t("verdict.rounds", groups=len(record.groups), rounds=len(record.games))
        said = [played, *said] if record.each_game() else [played]
    return " ".join(filter(None, [*said, group.replay.reading]))


def findings(group: Group) -> list[tuple[str, str]]:
    """Questions and their answers."""
    found = group.found
    answers: Sequence[Iterator[str]] = (
        _learning(group),
        _opponent(found.curve),
        _beatable(group),
        _shaking(found),
        _updates(found),
    )
    if found.record.groups and not found.record.each_game():
        answers = answers[:3]
    written = zip(t_all("verdict.question"), map(" ".join, answers), strict=False)
    return [] if misfits(group) else [(question, answer) for question, answer in written if answer]


def _since(key: str, found: Comparison, **facts: object) -> str:
    since = found.unbeatable_since
    return words_for(found, key, not since and "start", since=since, **facts)


def _learning(group: Group) -> Iterator[str]:
    found = group.found
    if (curve := found.curve) is None:
        return
    band, at = curve.band, curve.furthest if curve.strays else -1
    game, allowed = int(band.marks[at]), span_words(band.low[at], max(band.low[at], band.high[at]))
    facts = {"game": game + curve.skipped, "lost": curve.counts[game], "allowed": allowed}
    if found.ran_dry:
        yield t("verdict.stopped", **facts)
    elif curve.strays and "curve" not in found.alarms:
        yield words_for(found, "verdict.near-edge", **facts)
    elif curve.strays:
        yield words_for(found, "verdict.strays", odds=odds_words(curve.chance), **facts)
        yield t(variant("verdict.players", curve.basis))
    elif curve.is_excused:
        yield t("verdict.excused", **facts)
    else:
        yield words_for(found, "verdict.inside", found.no_gain and "no-gain", **facts)
        if curve.games * (len(found.record.groups) or 1) < FEW_GAMES:
            yield t("verdict.few")
    if found.record.groups:
        until = found.unbeatable_since or curve.games
        yield t("verdict.other-classes", share=curve.unbeatable_share, round=until)
    if curve.skipped:
        yield t("verdict.reset", game=curve.skipped)
    games = found.record.games[curve.skipped :]
    if len(games) > curve.games:
        yield t("verdict.first-only", games=curve.games)
    if recounts := sum(0 < game - curve.skipped < curve.games for game in group.replay.recounted):
        yield t("verdict.recounts", count=recounts)


def _opponent(curve: CurveTest | None) -> Iterator[str]:
    if curve and curve.basis == "named":
        yield t("humans.named", who=opponent_words(curve.scenario))
    elif curve:
        fitted = curve.scenario.opponent_in(1)
        shares = sorted(zip(fitted.shares, OPPONENTS, strict=False))[::-1]
        mixture = [
            f"{percent(s, 0)} {shown_name('style', style)}" for s, style in shares if s >= 0.005
        ]
        yield t(f"humans.{curve.basis}", mixture=mixture)
        for key, share in (("humans.repeats", fitted.repeats), ("humans.varies", fitted.varies)):
            if share:
                yield t(key, share=percent(share, 0))


def _games_to_go(found: Comparison) -> Iterator[str]:
    def words(key: str, to_go: GamesToGo, who: str = "") -> str:
        p90 = t("figure.over", games=MOST_GAMES_TO_GO) if to_go.p90 is None else to_go.p90
        facts = {**asdict(to_go), "p90": p90, "most": MOST_GAMES_TO_GO, "who": who}
        return words_for(found, key, to_go.median is None and "over", **facts)

    coached, curve, machine = found.coached_games_to_go, found.curve, found.record.machine
    assert coached is not None
    if coached.median is None and (obstacle := why_never_unbeatable(machine)):
        yield obstacle_words(machine, obstacle)
        return
    is_class = bool(found.record.groups)
    yield from [] if is_class else [words("to-go.coach", coached)]
    if curve and found.games_to_go and (is_class or found.games_to_go.median != coached.median):
        who = opponent_words(curve.scenario) if curve.basis == "named" else t("to-go.them")
        yield words("to-go.others", found.games_to_go, who)


def _beatable(group: Group) -> Iterator[str]:
    found, games = group.found, group.found.record.games
    if found.kit is None:
        yield from _without_beads(found)
    elif found.unbeatable_since is None:
        assert found.worst_case is not None
        key = variant("verdict.beatable", found.may_be_unbeatable and "maybe")
        yield t(key, worst=found.worst_case)
        yield from _still_to_find(found.kit) if found.record.groups else ()
        yield beating_line_words(found.kit)
        if any(g.changes for g in games) and found.worst_case >= found.worst_cases.get(0, 2) - 0.01:
            yield t("verdict.stays-high")
        if not (found.ran_dry or found.may_be_unbeatable):
            yield from _games_to_go(found)
    elif lost := found.impossible_defeats:
        yield _since("verdict.yet", found, count=len(lost), first=lost[0])
    elif "updates" in found.alarms:
        yield t("verdict.safe-if")
    else:
        yield _since("verdict.safe", found)
    yield from GameRules(found.record.machine).lost_start()
    if found.kit and games and group.replay.unfollowed:
        yield t("verdict.unfollowed", games=group.replay.unfollowed)


def _still_to_find(kit: Kit) -> Iterator[str]:
    losing = np.flatnonzero(losing_slots(kit.machine, kit)).tolist()
    if losing:
        key = variant("verdict.to-find", len(losing) > _MOST_BEADS and "many")
        yield t(key, count=len(losing), beads=map(kit.machine.bead_name, losing[:_MOST_BEADS]))


def _without_beads(found: Comparison) -> Iterator[str]:
    yield t("verdict.unknown")
    if (
        0 < (known := max(found.worst_cases, default=0)) < len(found.record.games)
        and found.record.has_draws
    ):
        yield words_for(found, "verdict.last-known", game=known, worst=found.worst_cases[known])
    if (lost := found.defeats) and lost[-1] < len(found.record.games):
        yield words_for(found, "verdict.last-lost", game=lost[-1])
    if curve := found.curve:
        yield t("verdict.others", share=curve.unbeatable_share, game=curve.skipped + curve.games)


def _shaking(found: Comparison) -> Iterator[str]:
    fairness, at = found.fairness, found.fairness.oddest
    say = partial(
        t, draws=fairness.drawn.sum(), times=fairness.drawn[at], due=fairness.expected[at]
    )
    if fairness.chance is not None:
        colour, odds = colour_name(found.record.machine.colours[at]), odds_words(fairness.chance)
        key = "shaking.odd" if fairness.alarm else "shaking.fair"
        yield say("shaking.uneven" if "fairness" in found.alarms else key, colour=colour, odds=odds)
    elif found.record.games:
        yield say("shaking.early" if found.record.known else "verdict.needs-beads")


def _updates(found: Comparison) -> Iterator[str]:
    updates = found.updates
    if updates.alarm:
        yield t("updates.no" if "updates" in found.alarms else "updates.odd")
        if updates.missing:
            yield t("updates.missing", count=updates.missing)
        if updates.leans and updates.chance is not None:
            yield t("updates.lean", odds=odds_words(updates.chance))
        yield from _recount(found)
    elif updates.missing:
        yield t("updates.probably", count=updates.missing)
        yield t("updates.wrong", numbers=updates.wrong_boxes, count=len(updates.wrong_boxes))
    elif found.record.has_draws:
        yield t("updates.yes")
    elif found.record.games:
        yield t("verdict.needs-beads")


def class_row(group: Group) -> list[str]:
    found, since = group.found, group.found.unbeatable_since
    worst = "?" if found.worst_case is None else percent(found.worst_case)
    if lost := found.impossible_defeats:
        worst = t("class.since.beaten", game=since, count=len(lost))
    elif since is not None:
        worst = t("class.since", game=since) if found.is_safe else "?"
    shaking = t("class.uneven" if "fairness" in found.alarms else "class.fair")
    beads = t("class.differ" if "updates" in found.alarms else "class.fit")
    curve = "?"
    if found.curve and not misfits(group):
        strays = found.curve.strays if "curve" in found.alarms else 0
        curve = t("class.dry") if found.ran_dry else t_all("class.curve")[strays]
    return [
        group.title,
        number(sum(group.replay.score)) if group.has_results else "?",
        number(group.replay.score[Result.LOSS]) if group.has_results else "?",
        worst,
        curve,
        "?" if found.fairness.chance is None else shaking,
        beads if found.record.has_draws else "?",
        number(len(group.replay.problems)),
    ]


def class_headline(groups: Sequence[Group]) -> str:
    kits = [group.found for group in groups]
    judged = [group.found for group in groups if group.found.curve and not misfits(group)]
    inside = sum(not (kit.ran_dry or kit.alarms & {"curve", "updates"}) for kit in judged)
    safe = sum(kit.is_safe for kit in kits)
    said = [t("class.headline", inside=inside, judged=len(judged), safe=safe, all=len(groups))]
    if beaten := sum(bool(kit.impossible_defeats) for kit in kits):
        said.append(t("class.beaten", count=beaten))
    if unknown := sum(kit.kit is None or kit.may_be_unbeatable for kit in kits):
        said.append(t("class.unknown", count=unknown))
    return " ".join([*said, *_guessed(groups)])


def class_notes(groups: Sequence[Group]) -> list[str]:
    readings = dict.fromkeys(group.replay.reading for group in groups)
    return [*filter(None, readings), t("class.note")]


def comparison_report(groups: Sequence[Group]) -> Blocks:
    if len(groups) > 1:
        table = ReportTable(t_all("class.column"), map(class_row, groups))
        yield from (Heading(class_headline(groups)), "", table)
        yield from class_notes(groups)
    else:
        yield Heading(headline(groups[0]))
        yield from [score(groups[0])] if groups[0].replay.games and not misfits(groups[0]) else []
        for question, answer in findings(groups[0]):
            yield from ("", Heading(question), answer)
    for group in groups:
        replay, problems = group.replay, group.replay.problems
        if lines := [*replay.notes, *replay.remarks, *map(str, problems[:_MOST_PROBLEMS])]:
            yield from (
                "",
                Heading(t("verdict.about", name=group.name, count=len(problems))),
                *lines,
            )
        if len(problems) > _MOST_PROBLEMS:
            yield t("verdict.more-problems", more=len(problems) - _MOST_PROBLEMS)
