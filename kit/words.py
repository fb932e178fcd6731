"""Numbers and lists as a teacher would write them."""

from collections.abc import Iterable


def plural(count: float, noun: str, many: str = "") -> str:
    """`1 box`, `2 boxes`."""
    many = many or noun + ("es" if noun.endswith(("x", "s", "ch")) else "s")
    return f"{count:,.0f} {noun if round(count) == 1 else many}"


def listed(parts: Iterable[object], joint: str = "and") -> str:
    """`a, b and c`."""
    *rest, last = [str(part) for part in parts] or [""]
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def percent(share: float) -> str:
    """Never rounds to 0% or 100% what is not exactly that."""
    if 0 < share < 0.001:
        return "under 0.1%"
    if 0.999 < share < 1 - 1e-12:
        return "over 99.9%"
    return f"{share:.1%}" if 0 < share < 0.0995 or 0.99 < share <= 0.999 else f"{share:.0%}"


def duration(minutes: float) -> str:
    return plural(max(1, minutes), "minute") if minutes < 150 else plural(minutes / 60, "hour")


def ranges(numbers: Iterable[int]) -> str:
    """`1-3, 7`."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and number == runs[-1][1] + 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)
