"""Writes othello.csv, for a board of four squares by three."""

from simulator import write_table

START = "..../.OX./.XO."
WIDE, TALL = START.index("/"), START.count("/") + 1
SQUARES = [(row, column) for row in range(TALL) for column in range(WIDE)]
STEPS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
OTHER = {"X": "O", "O": "X"}


def trapped(grid, square, side):
    """The pieces that a piece on this square would turn over."""
    found = []
    for down, right in STEPS if grid[square] == "." else []:
        run, at = [], (square[0] + down, square[1] + right)
        while grid.get(at) == OTHER[side]:
            run.append(at)
            at = at[0] + down, at[1] + right
        if grid.get(at) == side:
            found += run
    return found


def moves(board, turn):
    grid = dict(zip(SQUARES, board.replace("/", ""), strict=True))
    for row, column in SQUARES:
        if turned := trapped(grid, (row, column), turn):
            after = grid | dict.fromkeys([(row, column), *turned], turn)
            picture = "/".join("".join(after[r, c] for c in range(WIDE)) for r in range(TALL))
            can_move = [s for s in (OTHER[turn], turn) if any(trapped(after, q, s) for q in after)]
            x, o = picture.count("X"), picture.count("O")
            result = "X wins" if x > o else "O wins" if o > x else "draw"
            yield f"{'abcdefgh'[column]}{TALL - row}", picture, can_move[0] if can_move else result


write_table("othello.csv", START, moves)
