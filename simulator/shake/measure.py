"""Measures a user's own container and beads on the rigid-body model, within a set time."""

from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.util import find_spec
from time import monotonic

from simulator.definition.model import Definition
from simulator.errors import MatchboxError, how_to_install
from simulator.shake.advice import capacity
from simulator.shake.findings import Findings
from simulator.shake.fit import fit_fill, fit_mixed
from simulator.shake.tray import fill, thickness
from simulator.shake.trials import Trial, mixed, run_trial
from simulator.supplies import Bead, Container

FILLS = (0.1, 0.18, 0.26, 0.34, 0.42)  # shares of the container's room; mixing stops near 0.35
MOST_BEADS = 200
SMALLEST_BEAD = 2.0
FEWEST_ROUNDS = 6  # below this, resampling rounds gives no error bar worth the name
INSTALL = how_to_install("physics")
JAMMED = 0.15  # beads that overlap by this share of their size do not fit


def has_engine() -> bool:
    return find_spec("mujoco") is not None


def check_supplies(definition: Definition) -> None:
    """Refuse what cannot be shaken, or is past the model's limits."""
    container, bead = definition.supplies.container, definition.supplies.bead
    least, most = sorted([bead.size, thickness(bead)])
    floor = min(container.length, container.width)
    if container.is_paper:
        cause = f"This kit's beads lie on a {container.form}, so they are never shaken."
    elif least >= container.height or most >= floor or fill(container, bead, 2) > FILLS[-1]:
        cause = (
            f"Beads of {bead.size:g} mm have no room to move in a container of "
            f"{container.length:g} x {container.width:g} x {container.height:g} mm."
        )
    elif least < SMALLEST_BEAD:
        cause = f"Beads under {SMALLEST_BEAD:g} mm thick cannot be simulated."
    else:
        return
    raise definition.source.error(cause, "Choose another container or bead.", "supplies")


def counts_to_try(container: Container, bead: Bead) -> list[int]:
    """Numbers of beads, from 2 to more than can mix."""
    counts = {round(share / fill(container, bead, 1)) for share in FILLS}
    doubling = {count for count in (2, 4, 8, 16, 32, 64, 128) if count < 0.7 * min(counts)}
    return sorted(count for count in counts | doubling | {2} if 2 <= count <= MOST_BEADS)


@dataclass
class _Trials:
    """The rounds played so far with one boxful."""

    beads: list[Bead]
    rounds: list[Trial] = field(default_factory=list)
    seconds: float = 0.0  # that the last round took


def measure(
    container: Container,
    bead: Bead,
    seconds: float,
    seed: int = 0,
    progress: Callable[[float], None] = lambda share: None,
) -> Findings:
    """Measure as many fills as the time allows, smallest first, then spend the rest on them all.

    Two beads, alike and mixed, are always measured, which takes a second or two.
    """
    if not has_engine():
        raise MatchboxError(
            f"By volume, about {capacity(container, bead)} of these beads fit and still mix. "
            "Measuring that needs the physics engine.",
            INSTALL,
        )
    start = monotonic()

    def play(series: _Trials) -> None:
        began = monotonic()
        key = [len(series.beads), len(series.rounds), seed]
        series.rounds.append(run_trial(container, series.beads, key))
        series.seconds = monotonic() - began
        progress(min(1, (monotonic() - start) / seconds))

    def begin(beads: list[Bead]) -> _Trials:
        series = _Trials(beads)
        for _ in range(FEWEST_ROUNDS):
            play(series)
        return series

    def affordable(count: int, known: _Trials, share: float) -> bool:
        cost = FEWEST_ROUNDS * known.seconds * count / len(known.beads)
        return monotonic() - start + cost <= share * seconds

    counts = counts_to_try(container, bead)
    alike = [begin([bead] * 2)]
    for count in counts[1:]:
        if not affordable(count, alike[-1], 0.8):  # the rest is for mixed sizes
            break
        series = begin([bead] * count)
        if max(one.squeeze for one in series.rounds) > JAMMED:
            break
        alike.append(series)
    half_full = 2 * round(len(alike[-1].beads) / 5)
    pairs = [count for count in range(2, half_full + 1, 2) if affordable(count, alike[-1], 1)]
    unlike = begin(mixed(bead, max(pairs, default=2)))

    waiting = [*alike, unlike]
    while waiting := [one for one in waiting if monotonic() - start + one.seconds < seconds]:
        # Small boxes are cheap and tell less per round, so they get more rounds.
        play(min(waiting, key=lambda one: len(one.rounds) * len(one.beads) ** 0.5))
    return Findings(tuple(fit_fill(one.rounds) for one in alike), fit_mixed(unlike.rounds))
