"""Writes chopsticks.csv. O's hands are on top, and each player's smaller hand comes first."""

from simulator import write_table


def picture(mine, theirs, turn):
    rows = [theirs, mine] if turn == "X" else [mine, theirs]
    return "/".join(f"{min(hands)} {max(hands)}" for hands in rows)


def moves(board, turn):
    top, bottom = ([int(fingers) for fingers in row.split()] for row in board.split("/"))
    mine, theirs, other = (bottom, top, "O") if turn == "X" else (top, bottom, "X")
    taps = {}  # two taps that come to the same thing count as one
    for hand in sorted(set(mine) - {0}):
        for tapped in sorted(set(theirs) - {0}):
            hands = [sum(theirs) - tapped, hand + tapped if hand + tapped < 5 else 0]
            then = other if any(hands) else f"{turn} wins"
            after = picture(mine, hands, turn)
            taps[after] = f"tap{hand}on{tapped}", after, then
    yield from taps.values()
    if mine[0] == 0 and mine[1] % 2 == 0:
        yield "share", picture([mine[1] // 2] * 2, theirs, turn), other


write_table("chopsticks.csv", "1 1/1 1", moves)
