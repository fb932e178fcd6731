"""What visitors at a fair see of a table: the game as it is played, and how far it has come."""

from datetime import date
from typing import Any

from markupsafe import Markup

from kit.drawing.contents import draw_box_contents
from kit.drawing.svg import to_svg
from kit.logs.times import readings
from kit.text.beads import held_words
from kit.text.catalogue import t
from kit.web.screen import box_view, screen_of
from kit.web.table import Table
from simulator.history.record import score_of
from simulator.history.story import early_and_late, first_box
from simulator.machine.boxes import Box
from simulator.machine.kit import Kit

_FEWEST_GAMES = 6  # to set its first games against its last


def _today(table: Table) -> list[int]:
    replay, today = table.session.replay, date.today()
    timed = [(time, game) for time, game in zip(replay.times, replay.games, strict=True) if time]
    moments = next(iter(readings([time for time, _ in timed])), [])
    pairs = zip(moments, timed, strict=False)
    return score_of(game.result for moment, (_, game) in pairs if moment.date() == today)


def _picture(kit: Kit, box: Box) -> Markup:
    beads = kit.inside(box)
    words = t("mend.box", box=box.number, held=held_words(kit.machine, box, beads))
    return Markup(to_svg(draw_box_contents(kit.machine, box, beads, 56, 36), words))


def display_of(table: Table) -> dict[str, Any]:
    machine, screen, record = table.machine, screen_of(table), table.session.replay.record
    drawn = screen.drawn[-1] if screen.drawn and screen.box is None else None
    number = screen.box if drawn is None else machine.box_holding(drawn).number
    first = first_box(record)
    return {
        "screen": screen,
        "drawn": drawn,
        "box": None if number is None else box_view(table, machine.box_numbered[number]),
        "today": _today(table),
        "thirds": early_and_late(record) if len(record.games) >= _FEWEST_GAMES else None,
        "first": first.number,
        "pictures": [_picture(kit, first) for kit in (Kit(machine), table.kit) if record.known],
    }
