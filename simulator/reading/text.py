"""Turns a user's file into text, whatever editor saved it."""

import codecs
import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from simulator.errors import MatchboxError
from simulator.reading.code_pages import NAMES, guess_page

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Decoded(NamedTuple):
    text: str  # with plain newlines and composed accents
    encoding: str
    doubt: str = ""  # the name of the code page, if that is an unsure guess


def without_controls(text: str) -> str:
    """Without the characters that would steer a terminal or spoil a page. Lines and tabs stay."""
    return _CONTROLS.sub("", text)


def one_line(text: str) -> str:
    return " ".join(without_controls(" ".join(text.split())).split())


def read_bytes(path: Path, most: int) -> bytes:
    """The file's bytes, refusing one of more than `most` without reading it all."""
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        cause = "This is a folder, not a file" if path.is_dir() else error.strerror
        raise MatchboxError(f"{cause}.", "Check the file's name.", file=path) from None
    if len(data) > most:
        raise MatchboxError(
            f"The file is larger than the limit of {most // 1000:,} kB.",
            "Is it the right file?",
            file=path,
        )
    return data


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, in which not even a comma is one byte."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:400]
    # UTF-16 without a mark shows as a zero in every other byte.
    for start, encoding in ((1, "utf-16-le"), (0, "utf-16-be")):
        if head[start::2].count(0) > len(head) // 4:
            return encoding
    return None


def _utf8(line: bytes) -> str | None:
    with suppress(UnicodeDecodeError):
        return line.decode("utf-8")
    return None


def _in_code_page(data: bytes, expected: str, keep_western: bool) -> Decoded:
    """Line by line, as a file that two programs have added to may be UTF-8 in part."""
    lines = {line: _utf8(line) for line in data.splitlines(keepends=True)}
    guess = guess_page((b for b, text in lines.items() if text is None), expected, keep_western)
    if guess is None:
        return Decoded("\0", "")
    text = "".join(lines[b] or b.decode(guess.page) for b in data.splitlines(keepends=True))
    encoding = "utf-8" if data.startswith(codecs.BOM_UTF8) else guess.page
    return Decoded(text, encoding, "" if guess.sure else NAMES[guess.page])


def decode(data: bytes, file: object, expected: str = "", keep_western: bool = False) -> Decoded:
    """The last two arguments steer the guess at a code page: see `guess_page`."""
    wide = wide_encoding(data)
    try:
        found = Decoded(data.decode(wide or "utf-8"), wide or "utf-8")
    except UnicodeDecodeError:
        binary = wide or b"\0" in data
        found = Decoded("\0", "") if binary else _in_code_page(data, expected, keep_western)
    text = found.text
    if "\0" in text or text.startswith("{\\rtf"):
        raise MatchboxError("This is not plain text.", "Save it as plain text (UTF-8).", file=file)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = unicodedata.normalize("NFC", text.replace("\ufeff", "").rstrip("\x1a"))
    return found._replace(text=text)
