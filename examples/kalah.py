"""Writes kalah.csv: Kalah with three pits a side, and two seeds in each."""

from simulator import write_table

PITS, SEEDS = 3, 2
# The seeds go round these holes in order: X's pits, X's store, O's pits, O's store.
FIRST = {"X": 0, "O": PITS + 1}
STORE = {"X": PITS, "O": 2 * PITS + 1}
OTHER = {"X": "O", "O": "X"}


def picture(holes):
    """X has the bottom row and the store on the right."""
    top = [*reversed(holes[FIRST["O"] :]), "#"]
    bottom = ["#", *holes[: FIRST["O"]]]
    return " ".join(map(str, top)) + "/" + " ".join(map(str, bottom))


def holes_of(board):
    top, bottom = (row.split() for row in board.split("/"))
    return [int(seeds) for seeds in bottom[1:] + top[-2::-1]]


def pits(holes, side):
    return holes[FIRST[side] : STORE[side]]


def moves(board, turn):
    for pit in range(PITS):
        holes, at = holes_of(board), FIRST[turn] + pit
        seeds, holes[at] = holes[at], 0
        if not seeds:
            continue
        while seeds:
            at = (at + 1) % len(holes)
            if at != STORE[OTHER[turn]]:
                holes[at] += 1
                seeds -= 1
        opposite = 2 * PITS - at
        if FIRST[turn] <= at < STORE[turn] and holes[at] == 1:
            holes[STORE[turn]] += 1 + holes[opposite]
            holes[at] = holes[opposite] = 0
        then = turn if at == STORE[turn] else OTHER[turn]
        if not any(pits(holes, "X")) or not any(pits(holes, "O")):
            x, o = (sum(pits(holes, side)) + holes[STORE[side]] for side in "XO")
            then = "X wins" if x > o else "O wins" if o > x else "draw"
        yield f"pit{pit + 1}", picture(holes), then


write_table("kalah.csv", picture(([SEEDS] * PITS + [0]) * 2), moves)
