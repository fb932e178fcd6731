"""Turns a user's file into text, whatever editor saved it.

Excel's plain CSV is in the computer's own code page, which chardet guesses. A few accented letters
often mislead it, so the user is always told of a guess.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from simulator.errors import MatchboxError

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What spreadsheets and editors save, where they do not save Unicode.
_LATIN_PAGES = ("cp1252", "cp1250", "cp1254", "cp1257", "mac_roman")
COMMON_PAGES = (*_LATIN_PAGES, "cp1251", "cp1253", "cp932", "gb18030", "cp949", "big5hkscs")
_PAGES = (*COMMON_PAGES, "cp874", "cp1255", "cp1256")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Decoded(NamedTuple):
    text: str  # with plain newlines and composed accents
    encoding: str

    @property
    def is_guess(self) -> bool:
        """Whether its accented letters may not be the ones that were typed."""
        return self.encoding not in _UNICODE or "\ufffd" in self.text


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


def decode(data: bytes, file: object, pages: Sequence[str] = _PAGES) -> Decoded:
    """`pages` are the code pages that it may be in, if it is not Unicode."""
    from chardet import detect

    allowed = [*_UNICODE, *pages]
    found = detect(data, max_bytes=max(1, len(data)), compat_names=False, include_encodings=allowed)
    encoding = found["encoding"] or "utf-8"
    text = data.decode(encoding, "replace")
    if "\0" in text or text.startswith("{\\rtf"):
        raise MatchboxError("This is not plain text.", "Save it as plain text (UTF-8).", file=file)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = unicodedata.normalize("NFC", text.replace("\ufeff", "").rstrip("\x1a"))
    return Decoded(text, encoding)


def respelt(decoded: Decoded, words: Iterable[str]) -> str:
    """Its text, with these accented words as they were typed. A few letters make a poor guess."""
    typed = {form for word in words if not word.isascii() for form in (word, word.capitalize())}
    misread = {
        word.encode(page, "replace").decode(decoded.encoding, "replace"): word
        for word in sorted(typed)
        for page in (*_LATIN_PAGES, "utf-8")
    }
    forms = sorted((form for form in misread if not form.isascii()), key=len, reverse=True)
    pattern = rf"(?<![A-Za-z])(?:{'|'.join(map(re.escape, forms)) or '(?!)'})(?![A-Za-z])"
    return re.sub(pattern, lambda found: misread[found[0]], decoded.text)
