"""What most commands do first."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from kit.files import OUT, slug
from kit.terminal.console import progress, say, tell, warn
from kit.text.catalogue import catalogue, t
from simulator.errors import MatchboxError

if TYPE_CHECKING:
    from simulator.machine.machine import Machine


def open_machine(game: str, max_positions: int | None = None) -> "Machine":
    """Loads GAME, with a warning if it may be misread or never become unbeatable."""
    from kit.text.beads import obstacle_words
    from kit.text.languages import prefer_language_of
    from simulator.game.explore import MOST_POSITIONS
    from simulator.game.unused import unused_ways, won_at_once
    from simulator.machine.machine import load_machine
    from simulator.machine.obstacles import first_obstacle, unplayed_moves

    with progress("progress.game"):
        machine = load_machine(game, max_positions or MOST_POSITIONS)
    prefer_language_of(machine.definition)
    for misread in (
        *_language_warnings(),
        *machine.definition.source.warnings,
        *unused_ways(machine.definition, machine.graph),
        *won_at_once(machine.definition, machine.graph),
        *unplayed_moves(machine),
    ):
        warn(misread)
    if words := obstacle_words(machine, first_obstacle(machine)):
        warn(f"{machine.definition.source.file}: {words}")
    return machine


def _language_warnings() -> Iterator[object]:
    yield from catalogue().warnings
    if not catalogue().translated:
        return
    from kit.drawing.letters import unprintable_messages

    if unfit := unprintable_messages(catalogue()):
        key, letters = next(iter(unfit.items()))
        yield MatchboxError(
            f"The font cannot print some of this translation, such as '{letters[0]}' in '{key}'.",
            f"On paper and in charts, such messages ({len(unfit):,} in all) stay English.",
        )


def class_size(machine: "Machine") -> int:
    """The groups that play this kit in a lesson, unless --sets says otherwise."""
    from simulator.forecast.scenario import USUAL_GROUPS

    return USUAL_GROUPS if machine.recipe.shared else 1


def out_folder(game: str, chosen: Path | None) -> Path:
    """The folder that was asked for, or else out/GAME."""
    return chosen or OUT / slug(Path(game).stem)


def labels_for(games: Sequence[str], machines: Sequence["Machine"]) -> list[str]:
    """What tells these kits apart: their names, or else what was typed for them."""
    from kit.text.names import kit_name

    names = [kit_name(machine) for machine in machines]
    for labels in (names, [Path(game).stem for game in games], list(games)):
        if len(set(labels)) == len(labels):
            return labels
    twice = next(game for game in games if games.count(game) > 1)
    raise MatchboxError(f"'{twice}' is named twice.", "Name each kit once.")


def as_typed(name: object) -> str:
    """For a command that the user may copy."""
    return f'"{name}"' if " " in str(name) else str(name)


def say_written(files: Iterable[Path]) -> None:
    say("\n" + t("console.wrote", files=files), wrap=False)


def announce_compiling() -> None:
    """Call before simulating, so that the first run's wait is explained."""
    from simulator.compiled.jit import before_compiling

    before_compiling(lambda: tell(t("console.compiling")))
