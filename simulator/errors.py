"""The one error that a user's mistake raises."""

import sys
from collections.abc import Iterable
from difflib import get_close_matches


class MatchboxError(Exception):
    """A mistake that the user can mend: where it is, its cause and its remedy."""

    def __init__(
        self, cause: str, remedy: str = "", *, file: object = None, line: int | None = None
    ) -> None:
        self.cause = cause
        self.remedy = remedy
        self.file = None if file is None else str(file)
        self.line = line
        place = ", ".join(filter(None, [self.file, f"line {line}" if line else None]))
        super().__init__(" ".join(filter(None, [place and f"{place}:", cause, remedy])))


def how_to_install(extra: str) -> str:
    """Names this very Python, as a bare `pip` often belongs to another."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    return f'To add it, run: {python} -m pip install "matchbox-kit[{extra}]"'


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A remedy for a word that is not among `choices`."""
    known = list(choices)
    close = get_close_matches(word.lower(), known, n=1, cutoff=0.6)
    return f"Did you mean '{close[0]}'?" if close else f"Choose from: {', '.join(known)}."
