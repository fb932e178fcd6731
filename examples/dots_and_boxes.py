"""Writes dots-and-boxes.csv, for one row of three boxes."""

from simulator import write_table

START = "+.+.+.+/......./+.+.+.+"


def is_closed(grid, row, column):
    sides = (-1, 0), (1, 0), (0, -1), (0, 1)
    return all(grid[row + down][column + right] != "." for down, right in sides)


def moves(board, turn):
    rows = board.split("/")
    spots = [(row, column) for row in range(len(rows)) for column in range(len(rows[0]))]
    boxes = [(row, column) for row, column in spots if row % 2 and column % 2]
    for row, column in spots:
        if (row + column) % 2 == 0 or rows[row][column] != ".":
            continue
        grid = [list(cells) for cells in rows]
        grid[row][column] = "|" if row % 2 else "-"
        won = [(r, c) for r, c in boxes if grid[r][c] == "." and is_closed(grid, r, c)]
        for r, c in won:
            grid[r][c] = turn
        after = "/".join(map("".join, grid))
        then = turn if won else "O" if turn == "X" else "X"
        if "." not in after:
            x, o = after.count("X"), after.count("O")
            then = "X wins" if x > o else "O wins" if o > x else "draw"
        yield f"{'abcdefghi'[column]}{len(rows) - row}", after, then


write_table("dots-and-boxes.csv", START, moves)
