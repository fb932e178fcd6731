"""Finds the language that a user asks for: one of ours, or their own .po file, which is checked."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from kit.text.catalogue import Catalogue, english, prefer, speak_of_cups
from kit.text.message_files import (
    PLACEHOLDER,
    bundled_files,
    bundled_messages,
    english_messages,
    entries_in,
)
from simulator.errors import MatchboxError, did_you_mean
from simulator.reading.text import decode, read_bytes

if TYPE_CHECKING:
    from simulator.definition.model import Definition

_MOST_BYTES = 3_000_000
_MOST_NAMED = 5
_HERE = Path()
_LISTS = {"", "or", ","}


def placeholders(message: str) -> Iterator[tuple[str, str]]:
    """Each one's name, and how it is shown, apart from any plural or form."""
    for name, how in PLACEHOLDER.findall(message):
        if name:
            yield name, "" if "|" in how else how.partition("@")[0]
            yield from placeholders(how)


def translation_fault(source: str, translation: str) -> str:
    """Why it could not be filled in as its English source is; nothing if it could."""
    if re.search("[{}]", PLACEHOLDER.sub("", translation)):
        return "a { or a } has no partner"
    known = set(placeholders(source))
    for name, how in placeholders(translation):
        ways = {way for other, way in known if other == name}
        if not ways:
            return f"the English has no {{{name}}}"
        if how not in ways and not (how in _LISTS and ways <= _LISTS - {""}):
            return f"{{{name}}} must be shown as it is in the English"
    return ""


@cache
def _bundled(code: str, locale: str) -> Catalogue:
    return Catalogue(locale, bundled_messages(bundled_files()[code]))


def _own(path: Path) -> Catalogue:
    """A message that is missing, marked fuzzy or out of date stays English."""
    from babel import Locale, UnknownLocaleError
    from babel.messages.pofile import PoFileError

    text = decode(read_bytes(path, _MOST_BYTES), path)[0]
    try:
        entries = entries_in(text)
    except (PoFileError, ValueError, IndexError, LookupError) as error:
        remedy = "Each line needs its quotation marks, as in messages.pot."
        line = getattr(error, "lineno", -1) + 1 or None
        raise MatchboxError("This is not a .po file.", remedy, file=path, line=line) from None
    try:
        locale = Locale.parse((entries.locale_identifier or path.stem).replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        remedy = "Name it after its language's code, such as it.po."
        raise MatchboxError("This file does not say its language.", remedy, file=path) from None
    translated, stale, sources = {}, list[str](), english_messages()
    for entry in entries:
        if (key := str(entry.context)) not in sources or not entry.string or entry.fuzzy:
            continue
        # The words that a log may use stay readable, whatever has been added to the English.
        if str(entry.id).split() != sources[key].split() and not key.startswith("read."):
            stale.append(key)
        elif fault := translation_fault(sources[key], str(entry.string)):
            cause, remedy = f"In '{key}', {fault}.", "Copy what is in braces from the English."
            raise MatchboxError(cause, remedy, file=path, line=entry.lineno)
        else:
            translated[key] = str(entry.string)
    if not translated and not stale:
        raise MatchboxError(
            "This file has no translations.", "Fill in its msgstr lines.", file=path
        )
    found = Catalogue(str(locale), translated)
    if stale:
        named = ", ".join(stale[:_MOST_NAMED]) + (" and more" if stale[_MOST_NAMED:] else "")
        cause = f"The English has changed since this was translated, so it is used for: {named}."
        remedy = "Copy each msgid from today's messages.pot, and translate it again."
        found.warnings.append(MatchboxError(cause, remedy, file=path))
    return found


def find_language(typed: str, folder: Path = _HERE) -> Catalogue:
    """By its code or its name, or a file in `folder`."""
    from babel import Locale
    from babel.localedata import exists

    if typed.lower().endswith(".po"):
        return _own(folder / typed.replace("\\", "/"))
    codes = ["en", *bundled_files()]
    language, *region = re.split("[-_]", typed.strip().lower())
    for code in codes:
        names = (code, Locale(code).english_name, Locale(code).display_name)
        if language in (str(name).lower() for name in names):
            locale = "_".join([code, *region[:1]])  # Mexico writes 9.8 where Spain writes 9,8
            return english() if code == "en" else _bundled(code, locale if exists(locale) else code)
    remedy = f"{did_you_mean(typed, codes)} For another, give your own .po file."
    raise MatchboxError(f"There is no language '{typed}'.", remedy)


def prefer_language_of(definition: "Definition") -> None:
    """And its word for a box."""

    def find() -> Catalogue:
        try:
            return find_language(definition.language, Path(definition.source.file).parent)
        except MatchboxError as error:
            if error.file:
                raise
            raise definition.source.error(error.cause, error.remedy, "language") from None

    if definition.language:
        prefer(find)
    if definition.supplies.container.form == "cup":
        speak_of_cups()
