"""What `matchbox match` says."""

from typing import Any

from kit.text.blocks import Blocks, Heading, ReportTable
from kit.text.catalogue import number, percent, t, t_all
from kit.text.names import side_name
from simulator.definition.model import SIDES
from simulator.game.exact import Policy
from simulator.game.graph import START, Graph
from simulator.players.match import SAMPLED, Chances, Tally, chances_against
from simulator.players.player import Player, Turn
from simulator.players.search import Search


def _share(chance: float) -> str:
    return percent(chance, 2 if 0.0001 <= chance <= 0.9999 else None)


def _worst_case(side: Chances) -> str:
    return t("match.unbeatable") if side.unbeatable else _share(side.worst_case)


def _visited(graph: Graph, player: Player) -> int | None:
    if not isinstance(player, Search):
        return None
    player.search(Turn(graph, START))
    return player.visited


def _by_side(values: Any) -> dict[str, Any]:
    return dict(zip(SIDES, values, strict=True))


class MatchReport:
    def __init__(
        self,
        graph: Graph,
        names: tuple[str, str],
        players: tuple[Player, Player],
        policies: list[Policy | None],
        tally: Tally | None,
    ) -> None:
        self.names, self.tally = names, tally
        self.exact = all(player.exact for player in players) and not graph.repeats
        self.sampled = SAMPLED if graph.repeats else 0
        self.visited = [_visited(graph, player) for player in players]
        first, second = policies
        self.standings: list[Chances] = []  # none when a person plays
        if first is not None and second is not None:
            self.standings = [
                chances_against(graph, 0, first, second),
                chances_against(graph, 1, second, first),
            ]

    def as_json(self) -> dict[str, Any]:
        first, tally = self.standings[0], self.tally
        return {
            "first": first.wins,
            "draw": first.draws,
            "second": first.losses,
            "exact": self.exact,
            "worst_case": _by_side(side.worst_case for side in self.standings),
            "unbeatable": _by_side(side.unbeatable for side in self.standings),
            "positions_visited": _by_side(self.visited),
            "played": tally
            and {
                "games": tally.games,
                "first": tally.first,
                "draw": tally.draw,
                "second": tally.second,
                "mean_reward": _by_side(tally.mean_reward),
                "reward_spread": _by_side(tally.reward_spread),
            },
        }

    def report(self) -> Blocks:
        if self.standings:
            rows = [
                (
                    self.names[i],
                    side_name(i),
                    *map(_share, (s.wins, s.draws, s.losses)),
                    _worst_case(s),
                )
                for i, s in enumerate(self.standings)
            ]
            yield Heading(t("match.exact" if self.exact else "match.estimated"))
            yield from ("", ReportTable(t_all("match.chances"), rows, 2), "", t("match.worst"))
            if self.sampled:
                yield t("match.sampled", games=self.sampled)
        for name, visited in dict(zip(self.names, self.visited, strict=True)).items():
            if visited:
                yield t("match.visited", name=name, count=visited)
        if tally := self.tally:
            counts = [number(count) for count in (tally.first, tally.draw, tally.second)]
            means = [
                ("+" if round(mean, 3) >= 0 else "") + number(mean, 3) for mean in tally.mean_reward
            ]
            played = [
                (
                    self.names[side],
                    side_name(side),
                    *counts[:: -1 if side else 1],
                    means[side],
                    number(tally.reward_spread[side], 3),
                )
                for side in (0, 1)
            ]
            yield from ("", Heading(t("match.games", games=tally.games)), "")
            yield from (ReportTable(t_all("match.played"), played, 2), "", t("match.spread"))
