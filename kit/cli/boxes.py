"""`matchbox boxes`"""

from pathlib import Path
from typing import Annotated

from kit.cli.options import Game, Json, MaxPositions, flag
from kit.jobs.common import open_machine
from kit.terminal.console import say, say_json, show
from kit.text.catalogue import t


def boxes(
    game: Game,
    csv: Annotated[
        Path | None,
        flag("Write them as CSV or xlsx, to edit into your own kit.", metavar="FILE"),
    ] = None,
    json: Json = False,
    max_positions: MaxPositions = None,
) -> None:
    """Show the rules in words, and every box: its board, its moves and its beads.

    Example: matchbox boxes hexapawn
    """
    from kit.outputs import save_outputs
    from kit.reports.box_list import boxes_json, boxes_report, boxes_table
    from kit.terminal.text_board import text_board
    from simulator.definition.write import quoted
    from simulator.game.graph import START

    machine = open_machine(game, max_positions)
    if csv:
        save_outputs({csv: boxes_table(machine, csv)})
    if json:
        say_json(lambda: boxes_json(machine))
    elif csv:
        say(t("boxes.wrote", file=csv, moves=len(machine.start)))
        say(f"  machine:\n    own boxes: {quoted(csv.name)}")
    else:
        show(boxes_report(machine, text_board(machine.graph, START)))
