"""What visitors at a fair are told of a table, besides the game that it is playing."""

from datetime import date
from typing import Any

from kit.logs.log_replay import LogReplay
from kit.logs.times import readings
from simulator.history.record import score_of
from simulator.history.story import ENOUGH_TO_COMPARE, early_and_late, first_box


def _today(replay: LogReplay) -> list[int]:
    timed = [(time, game) for time, game in zip(replay.times, replay.games, strict=True) if time]
    moments = next(iter(readings([time for time, _ in timed])), [])
    pairs = zip(moments, timed, strict=False)
    return score_of(game.result for moment, (_, game) in pairs if moment.date() == date.today())


def story_of(replay: LogReplay) -> dict[str, Any]:
    record = replay.record
    return {
        "today": _today(replay),
        "thirds": early_and_late(record) if len(record.games) >= ENOUGH_TO_COMPARE else None,
        "first": first_box(record).number,
    }
