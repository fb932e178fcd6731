"""What `matchbox train` and `matchbox race` say of their learners."""

from kit.text.blocks import Blocks, Heading, ReportTable
from kit.text.catalogue import number, percent, t, t_all
from kit.text.names import side_name
from simulator.definition.model import Result, Side
from simulator.game.exact import random_policy
from simulator.players.learner import Learner
from simulator.players.match import chances_against
from simulator.players.race import Entrant
from simulator.players.training import Check, unbeatable_since


def training_report(learner: Learner, sides: tuple[Side, ...], checks: list[Check]) -> Blocks:
    graph = learner.graph
    for side in sides:
        now = chances_against(graph, side, learner.policy_in_play(side), random_policy(graph))
        state = "unbeatable" if now.unbeatable else "beatable"
        if since := unbeatable_since(checks) if side == sides[0] else None:
            state = "since" if since.games else "all-along"
        elif graph.first_player_gets == (Result.LOSS, Result.WIN)[side]:
            state = "losing-side"
        facts = {"side": side_name(side), "games": since and since.games, "worst": now.worst_case}
        yield t(f"trained.{state}", **facts) + " " + t("trained.random", **vars(now))


def race_report(entrants: list[Entrant], terms: str) -> Blocks:
    finished = {e.name: n for e in entrants if (n := e.games_until_unbeatable) is not None}
    fewest = min(finished.values(), default=0)
    winners = [name for name, games in finished.items() if games == fewest]
    yield Heading(t("race.winners" if winners else "race.nobody", winners=winners, games=fewest))
    rows = [
        (
            entrant.name,
            number(finished[entrant.name]) if entrant.name in finished else t("race.not-yet"),
            t("race.runs", some=entrant.unbeatable_runs, all=len(entrant.runs)),
            *(percent(entrant.final(figure)) for figure in ("wins", "losses", "worst_case")),
            number(entrant.seconds, 1),
        )
        for entrant in entrants
    ]
    yield from (terms + " " + t("race.medians"), "", ReportTable(t_all("race.column"), rows), "")
    yield t("race.judged")
    yield from dict.fromkeys(t(f"learner.{entrant.learner}") for entrant in entrants)
