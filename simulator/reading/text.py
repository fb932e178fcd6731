"""Turns a user's file into text, whatever editor saved it."""

import codecs
import unicodedata
from pathlib import Path

from simulator.errors import MatchboxError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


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


def encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:400]
    # UTF-16 without a mark shows as a zero in every other byte.
    if head[1::2].count(0) > len(head) // 4:
        return "utf-16-le"
    if head[0::2].count(0) > len(head) // 4:
        return "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(data: bytes, file: object) -> str:
    """Text with plain newlines and composed accents."""
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text or text.startswith("{\\rtf"):
        raise MatchboxError("This is not plain text.", "Save it as plain text (UTF-8).", file=file)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text.replace("\ufeff", "").rstrip("\x1a"))
