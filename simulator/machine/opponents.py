"""The opponents that a kit is simulated against. They choose among the moves on the real board."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np

from simulator.arrays import Bools, Floats, Ints
from simulator.chance import SURE, Chance, odds
from simulator.errors import MatchboxError, did_you_mean
from simulator.game.exact import Policy, uniform_policy
from simulator.game.graph import Edge, Graph, Position

STYLES = ("random", "careful", "perfect", "coach")
OPPONENTS = (*STYLES, "explorer")
EQUAL_CHANCES = 1e-12
UNSETTLED = 1e-4  # the share by which equal chances may differ, where they are only closed in on


@dataclass(frozen=True)
class Opponent:
    """On each move it picks one of OPPONENTS with these `shares`, and then one of its moves.

    One with habits also remembers its last move in each position, and whether it went on to win.
    """

    name: str
    shares: tuple[float, ...]  # one for each of OPPONENTS
    no_box_for: tuple[str, ...] = ()  # the kit's, by which the explorer's card goes
    repeats: float = 0  # the chance that it plays that move again if it won
    varies: float = 0  # that it picks any other, if it did not win and is about to play it again

    @property
    def has_habits(self) -> bool:
        return bool(self.repeats or self.varies)

    @property
    def coaches(self) -> bool:
        return self.shares[OPPONENTS.index("coach")] > 0

    @property
    def only_style(self) -> int | None:
        return self.shares.index(1) if 1 in self.shares else None

    @property
    def thresholds(self) -> list[int]:
        """A draw below SURE picks the first style whose threshold it is under."""
        last = max(style for style, share in enumerate(self.shares) if share)
        bounds = [odds(share) for share in accumulate(self.shares)]
        return [*bounds[:last], *[SURE] * (len(OPPONENTS) - last)]

    def pick_style(self, chance: Chance) -> int:
        if self.only_style is not None:
            return self.only_style
        draw = chance.below(SURE)
        return sum(draw >= threshold for threshold in self.thresholds)

    def policy(self, graph: Graph, loss_chances: Floats | None = None) -> Policy:
        """The coach needs the other side's `loss_chances`."""
        policy = np.zeros(len(graph.child))
        for style, share in zip(OPPONENTS, self.shares, strict=False):
            if share:
                policy += share * uniform_policy(
                    graph, style_edges(graph, style, loss_chances, self.no_box_for)
                )
        return policy


class Memory:
    """What an opponent with habits remembers. Positions that are `alike` count as one."""

    def __init__(self, graph: Graph, alike: Ints) -> None:
        self.graph, self.alike = graph, alike
        self._last: dict[int, tuple[int, bool]] = {}

    def recall(self, position: Position) -> tuple[list[Edge], bool]:
        """The move that it made here last, with its twins, and whether it won that game."""
        led_to, won = self._last.get(self.alike[position], (-1, False))
        edges = self.graph.edges(position)
        return [edge for edge in edges if self.alike[self.graph.child[edge]] == led_to], won

    def note(self, moves: Iterable[Edge], won: bool) -> None:
        for edge in moves:
            led_to = self.alike[self.graph.child[edge]]
            self._last[self.alike[self.graph.source[edge]]] = led_to, won


def parse_opponent(typed: str, no_box_for: tuple[str, ...] = ()) -> Opponent:
    """`perfect`, or `perfect:0.75` for that style on 75% of moves and random otherwise."""
    style, colon, amount = (part.strip() for part in typed.lower().partition(":"))
    if style not in OPPONENTS:
        raise MatchboxError(f"'{style}' is not an opponent.", did_you_mean(style, OPPONENTS))
    share = 1.0
    if colon:
        found = re.fullmatch(r"([0-9]*\.?[0-9]+)(%?)", amount)
        share = float(found[1]) / (100 if found[2] else 1) if found else -1
        if not 0 <= share <= 1:
            raise MatchboxError(
                f"Cannot read the opponent '{typed}'.", f"Give a share from 0 to 1: {style}:0.75."
            )
    shares = [1 - share, 0.0, 0.0, 0.0, 0.0]
    shares[OPPONENTS.index(style)] = share if style != "random" else 1
    return Opponent(f"{style}:{share:g}" if colon else style, tuple(shares), no_box_for)


def style_edges(
    graph: Graph, style: str, loss_chances: Floats | None = None, no_box_for: tuple[str, ...] = ()
) -> Bools:
    """edge -> whether this style would consider it."""
    if style != "coach":
        return _fixed_style_edges(graph, style, no_box_for)
    assert loss_chances is not None
    ahead, best = loss_chances[graph.child], np.zeros(len(graph))
    np.maximum.at(best, graph.source, ahead)
    return np.asarray(ahead >= as_good_as(graph, best[graph.source]))


def explorer_card(graph: Graph, no_box_for: tuple[str, ...]) -> dict[str, Bools]:
    """The steps of the challenger's card that can matter in this game, and the moves each prefers.

    It never wastes a game on a line that the rulebook itself settles. It tries every other line
    sooner or later, which careful play does not.
    """
    can_win = graph.can_win
    trapped = (graph.count_edges(~graph.blunders) == 0) & (graph.move_count > 0)
    other = 1 - graph.side[graph.source]
    hands_over = graph.side[graph.child] == other
    steps = {"win": graph.wins_at_once}
    if "hopeless positions" in no_box_for:
        steps["trap"] = trapped[graph.child] & hands_over
    steps["do-not-lose"] = graph.winner[graph.child] != other
    if "winning moves" in no_box_for:
        steps["block"] = ~(can_win[graph.child] & hands_over)
    return {step: edges for step, edges in steps.items() if edges.any() and not edges.all()}


@lru_cache(maxsize=16)
def _fixed_style_edges(graph: Graph, style: str, no_box_for: tuple[str, ...]) -> Bools:
    chosen = np.ones(len(graph.child), bool)
    if style == "perfect":
        return graph.best
    steps = [~graph.blunders, graph.wins_at_once] if style == "careful" else []
    for better in explorer_card(graph, no_box_for).values() if style == "explorer" else steps:
        better = better & chosen
        chosen = np.where((graph.count_edges(better) > 0)[graph.source], better, chosen)
    return chosen


def style_choices(
    graph: Graph,
    position: Position,
    style: str,
    loss_chances: Floats | None = None,
    no_box_for: tuple[str, ...] = (),
) -> list[Edge]:
    """The moves among which this style chooses in one position."""
    edges = graph.edges(position)
    if style != "coach":
        chosen = _fixed_style_edges(graph, style, no_box_for)
        return [edge for edge in edges if chosen[edge]]
    assert loss_chances is not None
    ahead = loss_chances[graph.child[edges.start : edges.stop]].tolist()
    return [
        e for e, loss in zip(edges, ahead, strict=True) if loss >= as_good_as(graph, max(ahead))
    ]


def as_good_as(graph: Graph, chance: Any) -> Any:
    """The least chance of winning that a coach takes for equal to this one."""
    return chance * (1 - UNSETTLED if graph.repeats else 1) - EQUAL_CHANCES
