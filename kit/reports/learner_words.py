"""What `matchbox train` and `matchbox race` say of their learners."""

from collections.abc import Iterator, Mapping
from typing import Any

from kit.text.blocks import Blocks, Heading, ReportTable
from kit.text.catalogue import number, percent, signed, t, t_all, variant
from kit.text.names import odds_words, shown_name, side_name
from simulator.definition.model import Side
from simulator.forecast.experiment import CLEAR
from simulator.game.exact import random_policy
from simulator.players.catalogue import LEARNERS
from simulator.players.learner import Learner, StepLearner, Update
from simulator.players.match import chances_against
from simulator.players.player import Player
from simulator.players.race import Entrant, Race
from simulator.players.training import TRACED_GAMES, Check, unbeatable_since

_MOST_UPDATES = 5  # of one game
_NO_CHANGE = 0.0005


def training_report(learner: Learner, sides: tuple[Side, ...], checks: list[Check]) -> Blocks:
    graph = learner.graph
    for side in sides:
        now = chances_against(graph, side, learner.policy_in_play(side), random_policy(graph))
        state = "unbeatable" if now.unbeatable else "beatable"
        if since := unbeatable_since(checks) if side == sides[0] else None:
            state = "since" if since.games else "all-along"
        elif graph.is_lost_for(side):
            state = "losing-side"
        facts = {"side": side_name(side), "games": since and since.games, "worst": now.worst_case}
        yield t(f"trained.{state}", **facts) + " " + t("trained.random", **vars(now))


def trainer_words(typed: str, trainer: Player | None) -> str:
    return shown_name("opponent", typed) if trainer else t("train.itself")


def _update_words(learner: StepLearner[Any], update: Update) -> str:
    graph, edge = learner.graph, int(update.edge)
    move = t(
        "updates.move",
        side=side_name(int(graph.side[graph.source[edge]])),
        board=graph.board_text(int(graph.source[edge])),
        move=graph.move_of(edge).name,
    )
    facts = {name: signed(round(value or 0, 3)) for name, value in update._asdict().items()}
    if update.target is None and not learner.notes_chances:
        return f"{move} {t('updates.network', **facts)}"
    if update.target is None:
        chances = {"before": update.before, "after": update.after}
        return f"{move} {t('updates.chance', reward=facts['reward'], **chances)}"
    key = "updates.ended" if update.ahead is None else "updates.target"
    why, gap = t(key, discount=learner.discount, **facts), update.target - update.before
    if abs(gap) < _NO_CHANGE:
        return f"{move} {why} {t('updates.stays', **facts)}"
    return f"{move} {why} {t('updates.moves', rate=(update.after - update.before) / gap, **facts)}"


def narrate_updates(learner: StepLearner[Any], trace: Mapping[int, list[Update]]) -> Iterator[str]:
    """Late games come in batches, of which this shows a part."""
    yield t("updates.explores")
    for game, updates in trace.items():
        yield Heading(t(variant("updates.heading", game > TRACED_GAMES and "late"), game=game))
        yield from (_update_words(learner, update) for update in updates[:_MOST_UPDATES])


def _spread(entrant: Entrant) -> str:
    low, high = entrant.games_needed.min(), entrant.games_needed.max()
    ends = [
        t("race.not-yet") if games > entrant.games[-1] else number(games) for games in (low, high)
    ]
    return ends[0] if low == high else t("race.spread", low=ends[0], high=ends[1])


def _race_answer(race: Race, is_lost: bool) -> Iterator[str]:
    (first, *others), winners = race.ranking.order, race.winners
    best = race.entrants[first]
    if not winners:
        yield Heading(t("race.losing-side" if is_lost else "race.nobody"))
        return
    games = best.games_until_unbeatable
    yield Heading(t("race.level" if winners[1:] else "race.winners", winners=winners, games=games))
    if best.is_unsettled:
        yield t("race.unsettled", other=best.name)
    for place in others:
        other, lead = race.entrants[place], race.ranking.leads[place]
        needs = other.games_until_unbeatable
        key = "race.never" if needs is None else "race.needs"
        gap = t("race.unsettled" if other.is_unsettled else key, other=other.name, games=needs)
        real = t("experiment.real", odds=odds_words(lead.p))
        yield f"{gap} {t('race.chance') if lead.p >= CLEAR else real}"


def race_report(race: Race, terms: str, is_lost: bool) -> Blocks:
    """`is_lost` says that their side cannot avoid losing."""
    yield from _race_answer(race, is_lost)
    rows = [
        (
            entrant.name,
            t("race.not-yet")
            if (games := entrant.games_until_unbeatable) is None
            else number(games),
            _spread(entrant),
            t("race.runs", some=entrant.unbeatable_runs, all=len(entrant.runs)),
            *(percent(entrant.final(figure)) for figure in ("wins", "losses", "worst_case")),
            number(entrant.seconds, 1),
        )
        for entrant in race.entrants
    ]
    titles = t_all("race.column")
    titles.insert(2, t("race.spread-column"))
    yield from ("", terms + " " + t("race.medians"), "", ReportTable(titles, rows), "")
    if any(entrant.learner == "matchbox" for entrant in race.entrants):
        yield t("race.judged")
    ours = (entrant.learner for entrant in race.entrants if entrant.learner in LEARNERS)
    yield from dict.fromkeys(t(f"learner.{learner}") for learner in ours)
