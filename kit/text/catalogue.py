"""The message catalogue. templates/messages/messages.pot says how its messages are written."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from decimal import Decimal
from functools import cache, lru_cache, wraps
from numbers import Real
from typing import Any, ParamSpec, TypeVar, cast

from kit.text.message_files import PLACEHOLDER, english_messages, parted

_PLURAL_CLASSES = ("zero", "one", "two", "few", "many")
_NAME_FAMILIES = ("built-in.", "piece.")
# Messages that quote a key or a command, speak of other kits, or are read from users' files.
_ALWAYS_BOXES = (
    "advice.",
    "built-in.",
    "container",
    "games.",
    "log.help",
    "obstacle.",
    "read.",
    "tune.",
)
P = ParamSpec("P")
R = TypeVar("R")


class Catalogue:
    """One language's messages by key, with Babel's plurals, lists and numbers for it."""

    def __init__(
        self,
        language: str,
        translated: Mapping[str, str],
        unspoken: Container[str] = (),
    ) -> None:
        """The `unspoken` messages are said in English, though their words are understood."""
        from babel import Locale

        self.locale, english = Locale.parse(language), english_messages()
        self.translated, self.messages = translated, dict(english)
        self.spoken = {key for key in translated if key not in unspoken}
        self.has_cups = False
        self.warnings: list[object] = []  # about the file that it came from
        self.forms: dict[str, dict[str, str]] = {}  # by the word that they are forms of
        for key in (key for key in translated if key in self.spoken):
            self.messages[key], forms = parted(translated[key])
            if forms:
                self.forms.setdefault(self.messages[key], {}).update(forms)
        self.names = {english[k]: self.messages[k] for k in english if k.startswith(_NAME_FAMILIES)}
        self.classes = [name for name in _PLURAL_CLASSES if name in self.locale.plural_form.tags]
        self.number = lru_cache(maxsize=4096)(self._number)

    @property
    def is_english(self) -> bool:
        return not self.translated

    def for_cups(self) -> "Catalogue":
        """The same, but saying "cup" wherever a kit's own box is meant."""
        pairs = f"{english_messages()['words.cups']},{self.messages['words.cups']}".split(",")
        words = {
            old.strip(): new.strip() for old, _, new in (pair.partition("=") for pair in pairs)
        }
        # Not a placeholder's name, nor part of a flag, a file's name or a longer word.
        found = re.compile(rf"(?<![\w{{-])({'|'.join(map(re.escape, filter(None, words)))})(?!\w)")
        other = copy(self)
        other.has_cups, other.messages = (
            True,
            {
                key: text
                if key.startswith(_ALWAYS_BOXES)
                else found.sub(lambda m: words[m[0]], text)
                for key, text in self.messages.items()
            },
        )
        return other

    def _number(self, value: float, digits: int | None) -> str:
        from babel.numbers import format_decimal

        pattern = "#,##0." + ("#" * 10 if digits is None else "0" * digits)
        exact = Decimal(f"{value:z.10g}" if digits is None else f"{value:z.{digits}f}")
        # reportlab would break a line at the narrow space.
        return format_decimal(exact, pattern.rstrip("."), self.locale).replace("\u202f", "\xa0")

    def filled(
        self, key: str, message: str, facts: Mapping[str, Any], escaped: Callable[[str], str] = str
    ) -> str:
        """`message` is the key's, or a part of it. One in English has English plurals and lists."""
        grammar = self if key in self.spoken else english()
        # A translation may name a list twice.
        facts = {k: [*v] if isinstance(v, Iterator) else v for k, v in facts.items()}

        def fill(found: re.Match[str]) -> str:
            if not found[1]:
                return found[0][0]  # a doubled brace
            value, how = facts[found[1]], found[2] or ""
            if "|" not in how:
                way, _, form = how.partition("@")
                return escaped(self._field(value, way, form, grammar))
            counts = isinstance(value, Real)
            forms, kind = how.split("|"), counts and grammar.locale.plural_form(round(value))
            form = forms[min(len(forms) - 1, [*grammar.classes, kind].index(kind))]
            shown = self.number(value, 0) if counts else escaped(str(value))
            return shown.join(self.filled(key, part, facts, escaped) for part in form.split("#"))

        return PLACEHOLDER.sub(fill, message)

    def _field(self, value: Any, how: str, form: str, grammar: "Catalogue") -> str:
        if how in _WAYS:
            return _WAYS[how](value)
        if isinstance(value, Real):
            return self.number(float(value), int(how[1:-1]) if how else None)
        if isinstance(value, str) or not isinstance(value, Iterable):
            return self.forms.get(str(value), {}).get(form, str(value))
        from babel.lists import format_list

        parts = [self._field(part, "", form, grammar) for part in value]
        if how == ",":
            return ", ".join(parts)
        return format_list(parts, "or" if how else "standard", grammar.locale)


@cache
def english() -> Catalogue:
    return Catalogue("en_GB", {})


_chosen: list[Catalogue | None] = [None]  # the last counts, in every thread
_here: ContextVar[Catalogue | None] = ContextVar("language", default=None)


def catalogue() -> Catalogue:
    return _here.get() or _chosen[-1] or english()


@contextmanager
def speaking_here(language: Catalogue) -> Iterator[None]:
    """In this thread only, so that a server's other pages are not touched."""
    before = _here.set(language)
    try:
        yield
    finally:
        _here.reset(before)


@contextmanager
def speaking(language: Catalogue | None) -> Iterator[None]:
    """With None it is English, until `prefer` names another."""
    _chosen.append(language)
    try:
        yield
    finally:
        _chosen.pop()


def prefer(language: Callable[[], Catalogue]) -> None:
    """Speaks it for the rest of this `speaking`, unless one has been chosen already."""
    _chosen[-1] = _chosen[-1] or language()


def speak_of_cups() -> None:
    """For the rest of this `speaking`."""
    _chosen[-1] = catalogue() if catalogue().has_cups else catalogue().for_cups()


def remembered(most: int) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """`lru_cache`, for a result that has words in it."""

    def remember(function: Callable[P, R]) -> Callable[P, R]:
        known: Any = lru_cache(most)(lambda _, *given, **named: function(*given, **named))

        @wraps(function)
        def in_this_language(*given: P.args, **named: P.kwargs) -> R:
            return cast(R, known(catalogue(), *given, **named))

        return in_this_language

    return remember


def t(key: str, /, **facts: object) -> str:
    """The message with this key, filled in."""
    return catalogue().filled(key, catalogue().messages[key], facts)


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


def signed(value: float, digits: int | None = None) -> str:
    """With a true minus sign, which is easier to see than a hyphen."""
    return number(value, digits).replace("-", "−")


def percent(share: float, digits: int | None = None) -> str:
    """Unless told its `digits`, it never rounds to 0% or 100% what is not exactly that."""
    if getattr(share, "is_bound", False):
        return t(
            "number.at-most", share=percent(1 if share > 0.999 else max(share + 0, 0.001), digits)
        )
    if digits is None and (0 < share < 0.001 or 0.999 < share < 1 - 1e-12):
        return t("number.tiny" if share < 0.5 else "number.nearly-all")
    fine = int(0 < share < 0.0995 or 0.99 < share <= 0.999)
    return t("number.percent", number=number(100 * share, fine if digits is None else digits))


def duration(minutes: float) -> str:
    if (minutes < 150 and minutes != 120) or (minutes < 600 and minutes % 60 == 30):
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
