"""`matchbox shake`"""

from typing import Annotated

from kit.cli.options import Charts, Game, Json, MaxPositions, OutFolder, Seed, flag
from kit.jobs.common import open_machine, out_folder, say_written
from kit.terminal.console import progress, say_json, show, tell
from kit.text.catalogue import t

USUAL_SECONDS = 120

Seconds = Annotated[
    int | None,
    flag(
        "Measure for this long, even where figures come with the program.",
        f"{USUAL_SECONDS} for your own supplies",
        min=1,
        max=86_400,
    ),
]


def shake(
    game: Game,
    seconds: Seconds = None,
    out: OutFolder = None,
    charts: Charts = "png",
    seed: Seed = 0,
    json: Json = False,
    max_positions: MaxPositions = None,
) -> None:
    """Find how many beads fit in your boxes, and how much shaking makes the draw fair.

    Example: matchbox shake menace
    """
    from kit.drawing.chart_files import chart_bytes
    from kit.drawing.letters import on_paper
    from kit.outputs import save_outputs
    from kit.reports.shake_charts import shake_plot
    from kit.reports.shake_film import fullest_box_gif
    from kit.reports.shake_words import ShakeAnswer
    from simulator.machine.kit import Kit
    from simulator.shake.advice import is_measured
    from simulator.shake.findings import nearest_shipped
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
        with progress("progress.shaking", seconds=seconds) as advance:
            figures = measure(container, bead, seconds, seed, advance)
    answer = ShakeAnswer(container, bead, kit.total(fullest), figures, shipped)

    folder = out_folder(game, out)
    with on_paper():
        plot = shake_plot(figures, answer.supplies)
    files = {folder / f"shake.{charts}": chart_bytes(plot, charts)}
    if not json:
        show(answer.report())  # before the slow part, and so that a failed write does not lose it
    if has_engine():
        with progress("progress.filming"):
            files[folder / "shake.gif"] = fullest_box_gif(answer, colours, seed)
    else:
        tell(t("shake.no-film", install=INSTALL))
    save_outputs(files)
    if json:
        say_json(lambda: answer.to_json() | {"files": [str(path) for path in files]})
    else:
        say_written(files)
