"""`matchbox boxes`"""

from kit.cli.options import Game, Json, MaxPositions
from kit.cli.terminal import open_machine, say, say_json
from kit.words import plural

_VALUES = ("the first player wins", "it is a draw", "the second player wins")


def boxes(game: Game, json: Json = False, max_positions: MaxPositions = None) -> None:
    """Show every box: its board, its moves and its beads.

    Example: matchbox boxes hexapawn
    """
    from simulator.definition.model import SIDES

    machine = open_machine(game, max_positions)
    graph = machine.graph
    moves = [
        {"move": graph.move_of(edge).name, "colour": machine.colour_of(slot).name, "beads": beads}
        for slot, (edge, beads) in enumerate(
            zip(machine.slot_edge.tolist(), machine.start.tolist(), strict=True)
        )
    ]
    if json:
        listed = [
            {
                "id": box.number,
                "turn": box.turn,
                "board": graph.board_text(box.position),
                "moves": [moves[slot] for slot in box.slots],
            }
            for box in machine.boxes
        ]
        say_json(
            {
                "name": machine.name,
                "code": machine.code,
                "positions": len(graph),
                "distinct": graph.distinct_count,
                "value": graph.first_player_gets.word,
                "plays": SIDES[machine.side],
                "boxes": listed,
            }
        )
        return
    say(
        f"{machine.name} needs {plural(len(machine.boxes), 'box')} and "
        f"{plural(int(machine.start.sum()), 'bead')} in "
        f"{plural(len(set(machine.slot_colour.tolist())), 'colour')}. Kit code {machine.code}.",
        bold=True,
    )
    say(
        f"The game has {len(graph):,} positions, {graph.distinct_count:,} of them distinct. With "
        f"best play {_VALUES[graph.first_player_gets]}. The machine plays "
        f"{SIDES[machine.side]}.\n"
    )
    boards = [graph.board_text(box.position) for box in machine.boxes]
    width = max(5, *map(len, boards))
    lines = [f"{'Box':>5}  Turn  {'Board':<{width}}  Beads  Moves"]
    for box, board in zip(machine.boxes, boards, strict=True):
        key = ", ".join(f"{moves[slot]['colour']} {moves[slot]['move']}" for slot in box.slots)
        each = f"{moves[box.slots[0]]['beads']} each"
        lines.append(f"{box.number:>5}  {box.turn:>4}  {board:<{width}}  {each} {key}")
    say("\n".join(lines), wrap=False)
