"""How a table's kit is doing since it was new or last reset."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from kit.logs.session import Session
from simulator.comparison.record import Game, last_beatable
from simulator.definition.model import Result


@dataclass(frozen=True)
class Standing:
    results: tuple[Result, ...]
    worst_case: float | None  # None if the log does not tell what the boxes hold
    unbeatable_after: int | None  # games; None unless it is unbeatable now

    @property
    def score(self) -> tuple[int, ...]:
        """The machine's wins, draws and losses."""
        counts = Counter(self.results)
        return tuple(counts[result] for result in Result)


def standing_of(session: Session) -> Standing:
    replay = session.replay
    fresh = max((n for n, game in enumerate(replay.games) if game.fresh), default=0)
    games = replay.games[fresh:]
    return Standing(
        tuple(game.result for game in games),
        session.kit.worst_case() if replay.known else None,
        _unbeatable_after(session, games) if session.unbeatable else None,
    )


def _unbeatable_after(session: Session, games: Sequence[Game]) -> int:
    """Uses the readable test, so that a tap never waits for numba."""
    kit = session.kit.copy()
    return last_beatable(kit.contents, games, session.replay.recounts, kit.is_unbeatable)
