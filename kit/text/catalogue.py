"""The message catalogue. templates/messages/messages.pot says how its messages are written."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import cache, lru_cache
from numbers import Real
from pathlib import Path
from string import Formatter
from typing import Any

_PLURAL_CLASSES = ("zero", "one", "two", "few", "many")


class Catalogue(Formatter):
    """One language's messages by key, with Babel's plurals, lists and numbers for it."""

    def __init__(self, path: Path, language: str) -> None:
        from babel import Locale
        from babel.messages.pofile import read_po

        self.locale = Locale.parse(language)
        with path.open("rb") as file:
            self.messages = {m.context: str(m.string or m.id) for m in read_po(file) if m.context}
        self.classes = [name for name in _PLURAL_CLASSES if name in self.locale.plural_form.tags]
        self.number = lru_cache(maxsize=4096)(self._number)

    def _number(self, value: float, digits: int | None) -> str:
        from babel.numbers import format_decimal

        pattern = "#,##0." + ("#" * 10 if digits is None else "0" * digits)
        exact = Decimal(f"{value:z.10g}" if digits is None else f"{value:z.{digits}f}")
        return format_decimal(exact, pattern.rstrip("."), self.locale)

    def format_field(self, value: Any, how: str) -> str:
        if "|" in how:
            forms, kind = how.split("|"), self.locale.plural_form(round(value))
            form = forms[self.classes.index(kind) if kind in self.classes else -1]
            return form.replace("#", self.number(value, 0))
        if how in _WAYS:
            return _WAYS[how](value)
        if isinstance(value, Real):
            return self.number(float(value), int(how[1:-1]) if how else None)
        if isinstance(value, str) or not isinstance(value, Iterable):
            return str(value)
        from babel.lists import format_list

        parts = [self.format_field(part, "") for part in value]
        if how == ",":
            return ", ".join(parts)
        return format_list(parts, "or" if how else "standard", self.locale)


@cache
def catalogue() -> Catalogue:
    from simulator.templates import TEMPLATES  # here, so that --help stays quick

    return Catalogue(TEMPLATES / "messages" / "messages.pot", "en_GB")


def t(key: str, /, **facts: object) -> str:
    """The message with this key, filled in."""
    return catalogue().vformat(catalogue().messages[key], (), facts)


def t_all(family: str, /, **facts: object) -> list[str]:
    """The messages `family.1`, `family.2` and so on."""
    return [t(key, **facts) for key in catalogue().messages if key.rpartition(".")[0] == family]


def variant(key: str, *details: object) -> str:
    """The key, made more exact by each detail that is given and that has a message."""
    for detail in filter(None, details):
        exact = f"{key}.{str(detail).replace(' ', '-')}"
        key = exact if exact in catalogue().messages else key
    return key


def number(value: float, digits: int | None = None) -> str:
    return catalogue().number(value, digits)


def percent(share: float, digits: int | None = None) -> str:
    """Unless told its `digits`, it never rounds to 0% or 100% what is not exactly that."""
    if getattr(share, "is_bound", False):
        return t("number.at-most", share=percent(max(share + 0, 0.001), digits))
    if digits is None and (0 < share < 0.001 or 0.999 < share < 1 - 1e-12):
        return t("number.tiny" if share < 0.5 else "number.nearly-all")
    fine = int(0 < share < 0.0995 or 0.99 < share <= 0.999)
    return t("number.percent", number=number(100 * share, fine if digits is None else digits))


def duration(minutes: float) -> str:
    if minutes < 150:
        return t("number.minutes", count=max(1, minutes))
    return t("number.hours", count=minutes / 60)


def ranges(numbers: Iterable[int]) -> str:
    """`1-3, 7`."""
    runs: list[list[int]] = []
    for each in sorted(numbers):
        if runs and each == runs[-1][1] + 1:
            runs[-1][1] = each
        else:
            runs.append([each, each])
    return ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)


_WAYS: dict[str, Callable[[Any], str]] = {
    "%": percent,
    "d": str,
    "duration": duration,
    "ranges": ranges,
}
