"""What `matchbox match` prints."""

from typing import Any

from kit.cli.terminal import say, say_table
from kit.words import percent, plural
from simulator.definition.model import SIDES
from simulator.game.exact import Policy
from simulator.game.graph import START, Graph
from simulator.players.match import Standing, Tally, standing
from simulator.players.player import Player, Turn
from simulator.players.search import Search


def _share(chance: float) -> str:
    return f"{chance:.2%}" if 0.0001 <= chance <= 0.9999 else percent(chance)


def _worst_case(side: Standing) -> str:
    return "unbeatable" if side.unbeatable else _share(side.worst_case)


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
        self.exact = all(player.exact for player in players)
        self.visited = [_visited(graph, player) for player in players]
        first, second = policies
        self.standings: list[Standing] = []  # none when a person plays
        if first is not None and second is not None:
            self.standings = [standing(graph, 0, first, second), standing(graph, 1, second, first)]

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

    def say(self) -> None:
        if self.standings:
            self._say_chances()
        for name, visited in dict(zip(self.names, self.visited, strict=True)).items():
            if visited:
                say(f"To search from the start of the game, {name} visits {visited:,} positions.")
        if self.tally:
            self._say_tally(self.tally)

    def _say_chances(self) -> None:
        say(f"{'Exact' if self.exact else 'Estimated'} chances in one game:\n", bold=True)
        rows = [
            (name, plays, *map(_share, (s.wins, s.draws, s.losses)), _worst_case(s))
            for name, plays, s in zip(self.names, SIDES, self.standings, strict=True)
        ]
        say_table(["Player", "Plays", "Wins", "Draws", "Loses", "Worst case"], rows, left=2)
        say("\nThe worst case is the chance of losing to someone who knows just how it plays.")

    def _say_tally(self, tally: Tally) -> None:
        say(f"\n{plural(tally.games, 'game')} played:\n", bold=True)
        counts = [f"{count:,}" for count in (tally.first, tally.draw, tally.second)]
        rows = [
            (
                self.names[side],
                SIDES[side],
                *(counts[::-1] if side else counts),
                f"{tally.mean_reward[side]:+z.3f}",
                f"{tally.reward_spread[side]:.3f}",
            )
            for side in (0, 1)
        ]
        say_table(
            ["Player", "Plays", "Won", "Drawn", "Lost", "Mean reward", "Spread"], rows, left=2
        )
        say("\nThe spread is the standard deviation of one game's reward.")
