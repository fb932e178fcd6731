"""Who runs in `matchbox race`, and the table that it prints."""

import re

from kit.cli.terminal import say, say_table, tell
from kit.players.naming import tidy_name
from kit.words import listed, percent, plural
from simulator.errors import MatchboxError
from simulator.learners.catalogue import (
    HOW_TO_INSTALL,
    LEARNERS,
    NETWORKS,
    check_learner,
    has_networks,
)
from simulator.learners.race import Entrant

_ABOUT = {
    "matchbox": "boxes and beads",
    "q": "a table of how good each move has turned out (Q-learning)",
    "approx-q": "a score from a few features of the board",
    "policy-gradient": "a neural network that makes good moves likelier",
    "dqn": "a neural network that estimates how good each move is",
}


def choose_runners(typed: str | None, self_play: bool) -> list[str]:
    """Those that were named, or else all that can run."""
    if typed is not None:
        named = [tidy_name(name) for name in re.findall(r"[^\s,;]+", typed) or [typed]]
        for name in named:
            check_learner(name)
        if self_play and "matchbox" in named:
            raise MatchboxError("A matchbox cannot play itself.", "Choose another opponent.")
        return list(dict.fromkeys(named))
    runners = list(LEARNERS)
    if self_play:
        tell("Note: the matchbox is left out, as it cannot play itself.")
        runners.remove("matchbox")
    if not has_networks():
        tell(f"Note: the neural networks are left out: they need an extra. {HOW_TO_INSTALL}")
        runners = [name for name in runners if name not in NETWORKS]
    return runners


def say_race(entrants: list[Entrant], terms: str) -> None:
    finished = {e.learner: n for e in entrants if (n := e.games_until_unbeatable) is not None}
    if finished:
        fewest = min(finished.values())
        winners = listed(name for name, games in finished.items() if games == fewest)
        say(f"First to become unbeatable: {winners}, in about {plural(fewest, 'game')}.", bold=True)
    else:
        say("No learner became unbeatable in most of its runs.", bold=True)
    say(f"{terms} Figures are medians.\n")
    rows = [
        (
            entrant.learner,
            f"{finished[entrant.learner]:,}" if entrant.learner in finished else "not yet",
            f"{entrant.unbeatable_runs} of {len(entrant.runs)}",
            *(percent(entrant.final(figure)) for figure in ("wins", "losses", "worst_case")),
            f"{entrant.seconds:.1f}",
        )
        for entrant in entrants
    ]
    header = ["Learner", "Games until\nunbeatable", "Unbeatable\nruns", "Wins v.\nrandom"]
    say_table([*header, "Loses v.\nrandom", "Worst\ncase", "Seconds"], rows)
    say(
        "\nThe matchbox is judged as it draws its beads, so one bad bead counts against it. "
        "The others are judged by their best moves."
    )
    for entrant in entrants:
        say(f"{entrant.learner}: {_ABOUT[entrant.learner]}.")
