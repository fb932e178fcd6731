"""`matchbox shake`"""

from typing import TYPE_CHECKING, Annotated

import typer

from kit.cli.options import Game, Json, MaxPositions, OutFolder, Seed
from kit.cli.terminal import open_machine, out_folder, progress, say, say_json, say_table, tell

if TYPE_CHECKING:
    from kit.shake.answer import Answer

USUAL_SECONDS = 120
MOST_FILMED_BEADS, MOST_FILMED_SHAKES = 80, 8

Seconds = Annotated[
    int | None,
    typer.Option(
        min=1,
        max=86_400,
        help="Measure for this long, even where figures come with the program.",
        show_default=f"{USUAL_SECONDS} for your own supplies",
    ),
]


def shake(
    game: Game,
    seconds: Seconds = None,
    out: OutFolder = None,
    seed: Seed = 0,
    json: Json = False,
    max_positions: MaxPositions = None,
) -> None:
    """Find how many beads fit in your boxes, and how much shaking makes the draw fair.

    Example: matchbox shake menace
    """
    from kit.drawing.pixels import to_png
    from kit.outputs import save_outputs
    from kit.shake.answer import Answer
    from kit.shake.plot import shake_plot
    from simulator.machine.beads import Kit
    from simulator.shake.advice import is_measured
    from simulator.shake.figures import nearest_shipped
    from simulator.shake.measure import INSTALL, check_supplies, has_engine, measure

    machine = open_machine(game, max_positions)
    container, bead = machine.definition.supplies.container, machine.definition.supplies.bead
    check_supplies(machine.definition)
    kit = Kit(machine)
    fullest = max(machine.boxes, key=kit.total)
    colours = [machine.colour_of(slot).hex for slot in fullest.slots]
    shipped = seconds is None and is_measured(container, bead)
    if shipped:
        figures, _ = nearest_shipped(container, bead)
    else:
        seconds = seconds or USUAL_SECONDS
        with progress(f"Shaking for about {seconds} seconds") as advance:
            figures = measure(container, bead, seconds, seed, advance)
    answer = Answer(container, bead, kit.total(fullest), figures, shipped)

    folder = out_folder(game, out)
    files = {folder / "shake.png": to_png(shake_plot(figures, answer.supplies))}
    if not json:
        _say_answer(answer)  # before the slow part, and so that a failed write does not lose it
    if has_engine():
        with progress("Filming the beads"):
            files[folder / "shake.gif"] = _film(answer, colours, seed)
    else:
        tell(f"The film of the beads needs the physics engine. {INSTALL}")
    save_outputs(files)
    if json:
        say_json(answer.to_json() | {"files": [str(path) for path in files]})
    else:
        say(f"\nWrote {' and '.join(map(str, files))}", wrap=False)


def _say_answer(answer: "Answer") -> None:
    say(answer.headline(), bold=True)
    say(
        "\nThe shakes that a box needs, and the chance that the last bead put in comes straight "
        "out after 0 to 8 shakes, as a multiple of a fair chance:\n"
    )
    say_table(*answer.table(), left=0)
    say(f"\n{answer.mixed_sizes()}\n")
    for note in answer.notes():
        say(note)


def _film(answer: "Answer", colours: list[str], seed: int) -> bytes:
    """The kit's fullest box, or as many of its beads as fit."""
    from kit.shake.film import tray_gif
    from simulator.shake.film import record

    beads = min(answer.fullest, answer.figures.fills[-1].beads, MOST_FILMED_BEADS)
    shakes = min(MOST_FILMED_SHAKES, int(answer.figures.shakes_needed(beads).value))
    frames = record(answer.container, answer.bead, beads, shakes, seed)
    shown = [colours[bead % len(colours)] for bead in range(beads)]
    return tray_gif(answer.container, answer.bead, shown, frames)
