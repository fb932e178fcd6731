"""A game of counting upwards, as a table whose pictures are single numbers."""

from simulator.definition.model import THENS, Ending, MoveTable, Rules, Side
from simulator.definition.table_rows import TableRows


def _then(rules: Rules, number: int, side: Side) -> str:
    """When `side` is to move from that number."""
    if any(number + amount <= rules.count_to for amount in rules.setting("add", side)):
        return THENS[side]
    stuck = (end for end in rules.ends if end.ending is Ending.NO_MOVE and side in end.sides)
    return (f"{THENS[side]} wins", "draw", f"{THENS[1 - side]} wins")[next(stuck).result]


def counting_table(rules: Rules) -> MoveTable:
    """The first side must have a move."""
    rows, reached = TableRows(), {(0, 0)}
    for number in range(rules.count_to):
        for side in (side for side in (0, 1) if (number, side) in reached):
            for after in (number + amount for amount in rules.setting("add", side)):
                if after <= rules.count_to:
                    then = _then(rules, after, 1 - side)
                    rows.add(0, str(number), THENS[side], str(after), str(after), then)
                    reached.add((after, 1 - side))
    return rows.table()
