"""How often a slip happens, as people type it. Nothing heavy is imported, for --help's sake."""

import re

from simulator.errors import MatchboxError


def parse_rate(typed: str) -> float:
    if found := re.fullmatch(r"([0-9]*[.,]?[0-9]+) ?(%?)", typed):
        rate = float(found[1].replace(",", ".")) / (100 if found[2] else 1)
        if rate <= 1:
            return rate
    raise MatchboxError(f"'{typed[:40]}' is not a rate from 0 to 1.", "Write 0.02, or 2%.")
