"""How a table's kit is doing since it was new or last reset."""

from dataclasses import dataclass

from simulator.definition.model import Result
from simulator.history.record import last_beatable, score_of
from simulator.history.replay import Replay
from simulator.machine.boxes import Box
from simulator.machine.cases import losing_slots


@dataclass(frozen=True)
class Standing:
    results: tuple[Result, ...]
    worst_case: float | None  # None if the log does not tell what the boxes hold
    unbeatable_after: int | None  # games; None unless it is unbeatable now
    to_find: int = 0  # losing moves that it can still play; 0 too if that cannot be told
    dry: tuple[Box, ...] = ()  # first boxes at which it now resigns

    @property
    def score(self) -> list[int]:
        return score_of(self.results)


def standing_of(replay: Replay) -> Standing:
    """Uses the readable tests, so that a tap never waits for numba."""
    games = replay.games[max((n for n, game in enumerate(replay.games) if game.fresh), default=0) :]
    kit, after = replay.kit.copy(), None
    if replay.unbeatable:
        after = last_beatable(kit.contents, games, replay.recounts, kit.is_unbeatable)
    results, kit = tuple(game.result for game in games), replay.kit
    if not replay.known:
        return Standing(results, None, None)
    dry = filter(kit.resigns_at, kit.dry_boxes())
    to_find = int(losing_slots(replay.machine, kit).sum())
    return Standing(results, kit.worst_case(), after, to_find, tuple(dry))
