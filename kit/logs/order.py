"""Puts a log's rows in the order of play: by their game numbers, or else by their times."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from kit.logs.rows import Problem, Row
from kit.logs.times import is_time, readings
from kit.text.catalogue import t


def in_play_order(rows: list[Row]) -> tuple[list[Row], list[Problem], list[str]]:
    """The filled rows in the order of play, with problems and notes about that order."""
    filled = [row for row in rows if not row.is_blank]
    used = {row.number for row in filled if row.is_game}
    last = max(filter(None, used), default=0)
    # Numbers past the last game were written in advance.
    gaps = [r for r in rows if r.is_blank and r.number and r.number not in used and r.number < last]
    problems = [Problem(row.line, t("problem.blank", game=row.number)) for row in gaps]
    both = sorted(filled + gaps, key=lambda row: row.line)
    numbers = [row.number for row in both if row.is_game]
    if (
        None not in numbers
        and (order := _order(numbers, _is_a_run(numbers)))
        and order != sorted(order)
    ):
        games = [row for row in both if row.is_game]
        both, doubts = _with_events([games[index] for index in order], both)
        note = t("note.by-number")
        return (
            [r for r in both if not r.is_blank],
            [*problems, *doubts, *_out_of_step(both)],
            [note],
        )
    problems += _out_of_step(both)
    again = _restarts(both)
    notes = [t("note.starts-again", rows=again, count=len(again))] if again else []
    times = readings([row.time for row in filled]) if filled and filled[0].time else []
    exact = all(is_time(row.time, with_day=True) for row in filled[:1])
    orders = [_order(moments, exact and len(set(moments)) == len(moments)) for moments in times]
    stands = list(range(len(filled)))
    if not orders or stands in orders:
        return filled, problems, notes
    counted = next((row.number for row in filled if row.is_game), None) is not None
    if counted and orders[0] != stands[::-1]:
        return filled, problems, notes  # the numbers are in step, and some clock was wrong
    if counted or orders[0] is None or orders[0] != orders[-1]:
        return filled, problems, [*notes, t("note.times")]
    note = t("note.by-time")
    return [filled[index] for index in orders[0]], problems, [note]


def _is_a_run(numbers: Sequence[Any]) -> bool:
    return bool(numbers) and len(set(numbers)) == len(numbers) == max(numbers) - min(numbers) + 1


def _order(keys: Sequence[Any], sortable: bool) -> list[int] | None:
    """The rows' indexes in the order of play, or None if these keys do not settle it.

    A log that is kept newest first may have had later games added at its end.
    """
    indexes = list(range(len(keys)))
    if sortable or all(a <= b for a, b in pairwise(keys)):
        return sorted(indexes, key=keys.__getitem__)
    falling = next((i + 1 for i, (a, b) in enumerate(pairwise(keys)) if a < b), len(keys))
    order = indexes[:falling][::-1] + indexes[falling:]
    rises = all(keys[a] <= keys[b] for a, b in pairwise(order))
    return order if rises and (falling == len(keys) or falling > 2) else None


def _with_events(games: list[Row], rows: list[Row]) -> tuple[list[Row], list[Problem]]:
    """A recount or a reset goes before the game whose number it has, or else by its time."""
    places = {game.line: place for place, game in enumerate(games)}
    by_number = {game.number: place for place, game in enumerate(games)}
    keyed, doubts, below = [], [], len(games)
    for row in reversed(rows):
        place = below = places.get(row.line, below)
        if not row.is_game and row.number in by_number:
            place = by_number[row.number]
        elif not row.is_game and (times := readings([row.time, *(game.time for game in games)])):
            place = sum(moment < times[0][0] for moment in times[0][1:])
        elif not row.is_game:
            doubts.append(Problem(row.line, t("problem.unplaced")))
        keyed.append((place, row.is_game, row.line, row))
    return [row for *_, row in sorted(keyed)], doubts


def _restarts(rows: list[Row]) -> set[int]:
    """The lines at which the numbers begin again from 1, as on another day."""
    pairs = pairwise(row for row in rows if row.is_game and row.number is not None)
    return {row.line for above, row in pairs if row.number == 1 and (above.number or 0) > 2}


def _out_of_step(rows: list[Row]) -> Iterator[Problem]:
    before, unnumbered, restarts = None, 0, _restarts(rows)
    for row in (row for row in rows if row.is_game):
        if (number := row.number) is None:
            unnumbered += 1  # a game that was given up may or may not have been counted
            continue
        if (
            before is not None
            and not before < number <= before + 1 + unnumbered
            and row.line not in restarts
        ):
            key = "problem.missing" if number > before else "problem.twice"
            yield Problem(row.line, t(key, game=number, before=before))
        before, unnumbered = number, 0
