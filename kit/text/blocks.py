"""What a report is made of, whoever shows it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple


class Heading(str):
    """Stands out."""


class Unbroken(str):
    """Holds a path or a command, and so is never wrapped."""


class ReportTable(NamedTuple):
    header: Sequence[str]
    rows: Iterable[Sequence[str]]
    left: int = 1  # so many columns are aligned left, and the rest right


Blocks = Iterator[str | ReportTable]  # an empty text leaves a line free
