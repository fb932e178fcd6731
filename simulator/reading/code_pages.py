"""Guesses the code page of text that is not Unicode, as Excel's plain CSV is not."""

import locale
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

WESTERN = "cp1252"
NAMES = {
    WESTERN: "Windows-1252",
    **{f"cp{page}": f"Windows-{page}" for page in (1250, 1251, 1253, 1254, 1255, 1256, 1257, 874)},
    "mac_roman": "Mac Roman",
    "cp932": "Shift JIS",
    "gb18030": "GB 18030",
    "cp949": "Windows-949",
}
_SAMPLE = 4000  # bytes
_LIKELIER = 2  # times; how far a guess must lead to be sure, and what a usual page is given
_LETTER, _SIGN = r"[^\W\d_]", r"(?![^\W\d_])[^\x00-\x7f\xa0’´–—·×«»“”…]"
# What a wrong page makes of a word: a sign in it, or nothing but accented Latin letters.
_GARBLED = re.compile(
    rf"{_LETTER}(?![°²³™®]){_SIGN}|(?![‘„¿¡]){_SIGN}{_LETTER}|\b[À-ÖØ-öø-ž]{{3,}}\b"
)


class Guess(NamedTuple):
    page: str
    sure: bool


def _oddness(text: str) -> int:
    odd = len(_GARBLED.findall(text))
    for word in re.findall(f"{_LETTER}+", text):
        scripts = {unicodedata.name(letter, "?").split()[0] for letter in word}
        odd += len(scripts) > 1 and "LATIN" in scripts
        odd += any(a.islower() and b.isupper() for a, b in pairwise(word))
        odd += word[:2].isupper() and word[2:].islower() and not word[1:2].isascii()
    return odd


def guess_page(
    lines: Iterable[bytes], expected: str = "", keep_western: bool = False
) -> Guess | None:
    """The likeliest of the pages that can read every line. `expected` matches known words.

    With `keep_western`, Windows-1252 stands unless it garbles more words than another page.
    """
    import chardet

    whole = b"\n".join(dict.fromkeys(lines))
    words = dict.fromkeys(re.findall(rb'[^,;\t\r\n"]+', whole))
    sample = b" ".join(word for word in words if not word.isascii())[:_SAMPLE]
    ranks, readings = {}, {}
    for page in NAMES:
        with suppress(UnicodeDecodeError):
            whole.decode(page)
            readings[page] = text = sample.decode(page, "ignore")
            ranks[page] = -len(re.findall(expected or "(?!)", text, re.I)), _oddness(text)
    pages = [page for page in ranks if ranks[page] == min(ranks.values())]
    if not pages:
        return None
    scores = dict.fromkeys(pages, 1e-6)
    for found in chardet.detect_all(sample, True, include_encodings=[*pages, WESTERN]):
        for page in pages:
            if sample.decode(found["encoding"] or "ascii", "ignore") == readings[page]:
                scores[page] = max(scores[page], found["confidence"])
    for usual in {WESTERN, locale.getencoding().lower()} & scores.keys():
        scores[usual] *= _LIKELIER
    best = WESTERN if keep_western and WESTERN in pages else max(pages, key=scores.__getitem__)
    rivals = [scores[page] for page in pages if readings[page] != readings[best]]
    return Guess(best, scores[best] >= _LIKELIER**2 * max(rivals, default=0))
