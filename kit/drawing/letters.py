"""What the bundled font cannot print, and keeping a translation's pages readable without it."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from kit.text.catalogue import Catalogue, catalogue, speaking_here


def unprintable(text: str) -> list[str]:
    """The characters that the font lacks, or that it would set in the wrong direction."""
    from reportlab.pdfbase import pdfmetrics  # which a chart in English never waits for

    from kit.drawing.pdf import font_name

    fonts: list[Any] = [pdfmetrics.getFont(font_name(bold)) for bold in (False, True)]
    return [
        character
        for character in dict.fromkeys(text)
        if any(ord(character) not in font.face.charToGlyph for font in fonts)
        or unicodedata.bidirectional(character) in ("R", "AL")
    ]


@lru_cache(maxsize=8)
def unprintable_messages(language: Catalogue) -> dict[str, list[str]]:
    """The characters that each of them lacks."""
    lacking = {
        key: unprintable(" ".join(text.split())) for key, text in language.translated.items()
    }
    return {key: letters for key, letters in lacking.items() if letters}


@lru_cache(maxsize=8)
def _printable(language: Catalogue) -> Catalogue:
    unfit = unprintable_messages(language)
    if not unfit:
        return language
    printable = Catalogue(str(language.locale), language.translated, unfit)
    return printable.for_cups() if language.has_cups else printable


@contextmanager
def on_paper() -> Iterator[None]:
    """Inside it, a sentence that the font cannot print is said in English."""
    with speaking_here(_printable(catalogue())):
        yield
