"""Reads a log's times, in whichever form a spreadsheet has left them, far enough to order them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_CLOCK = re.compile(r"T?(?<!\d)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*([ap]m\b)?", re.I)
_DAY = re.compile(r"\s*(\d{1,4})[-./ ]+(\d\d?)[-./, ]+(\d{2,4}|\d)\.?[\s,]*")
_NO_DAY = (2000, 1, 1)


def _moment(text: str, month_first: bool) -> datetime | None:
    with suppress(ValueError, OverflowError, OSError):
        if text[4:5] == "-":
            moment = datetime.fromisoformat(text)
            return moment.astimezone().replace(tzinfo=None) if moment.tzinfo else moment
    clock, rest, day = _CLOCK.search(text), _CLOCK.sub("", text[:60]).lower(), _NO_DAY
    if month := re.search(rf"({'|'.join(_MONTHS)})[a-z]*", rest):
        numbers = re.findall(r"\d+", rest)
        rest, month_first = " ".join([str(_MONTHS.index(month[1]) + 1), *numbers]), True
    if found := _DAY.fullmatch(rest):
        a, b, c = map(int, found.groups())
        year = c + (2000 if c < 100 else 0)
        day = (a, b, c) if len(found[1]) == 4 else (year, a, b) if month_first else (year, b, a)
    elif rest.strip() or not clock:
        return None
    hour, minute, second = (int(part or 0) for part in clock.groups()[:3]) if clock else (0, 0, 0)
    if clock and clock[4]:
        hour = hour % 12 + (12 if clock[4].lower() == "pm" else 0)
    with suppress(ValueError):
        return datetime(*day, hour, minute, second)
    return None


def is_time(text: str, with_day: bool = False) -> bool:
    moment = _moment(text, False) or _moment(text, True)
    return moment is not None and not (with_day and moment.timetuple()[:3] == _NO_DAY)


def readings(texts: Sequence[str]) -> list[list[datetime]]:
    """The times with the day first, and with the month first, if all can be read that way."""
    found = []
    for month_first in (False, True):
        moments = [moment for text in texts if (moment := _moment(text, month_first))]
        if len(moments) == len(texts) and moments not in found:
            found.append(moments)
    return found
