"""`matchbox boxes`"""

from kit.cli.common import open_machine
from kit.cli.options import Game, Json, MaxPositions
from kit.terminal.console import say_json, show


def boxes(game: Game, json: Json = False, max_positions: MaxPositions = None) -> None:
    """Show the rules in words, and every box: its board, its moves and its beads.

    Example: matchbox boxes hexapawn
    """
    from kit.reports.box_list import boxes_json, boxes_report
    from kit.terminal.text_board import text_board
    from simulator.game.graph import START

    machine = open_machine(game, max_positions)
    say_json(boxes_json(machine)) if json else show(
        boxes_report(machine, text_board(machine.graph, START))
    )
