"""How a table's kit is doing since it was new or last reset."""

from dataclasses import dataclass

from simulator.definition.model import Result
from simulator.history.record import last_beatable, score_of
from simulator.history.replay import Replay


@dataclass(frozen=True)
class Standing:
    results: tuple[Result, ...]
    worst_case: float | None  # None if the log does not tell what the boxes hold
    unbeatable_after: int | None  # games; None unless it is unbeatable now

    @property
    def score(self) -> list[int]:
        return score_of(self.results)


def standing_of(replay: Replay) -> Standing:
    """Uses the readable tests, so that a tap never waits for numba."""
    games = replay.games[max((n for n, game in enumerate(replay.games) if game.fresh), default=0) :]
    kit, after = replay.kit.copy(), None
    if replay.unbeatable:
        after = last_beatable(kit.contents, games, replay.recounts, kit.is_unbeatable)
    worst_case = replay.kit.worst_case() if replay.known else None
    return Standing(tuple(game.result for game in games), worst_case, after)
