"""How sure a measured share is."""

from math import sqrt

Z = 1.96  # standard errors that hold the truth 95% of the time


def _wilson(share: float, trials: int) -> tuple[float, float]:
    """The middle of Wilson's interval, which stays honest near none and all, and half its width."""
    half = Z * sqrt(share * (1 - share) / trials + Z**2 / (4 * trials**2)) / (1 + Z**2 / trials)
    return (share + Z**2 / (2 * trials)) / (1 + Z**2 / trials), half


def share_range(share: float, trials: int) -> tuple[float, float]:
    middle, half = _wilson(share, trials)
    return max(0, min(share, middle - half)), min(1, max(share, middle + half))


def share_error(share: float, trials: int) -> float:
    """That range's longer arm."""
    middle, half = _wilson(share, trials)
    return half + abs(middle - share)
