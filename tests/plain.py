"""A second, deliberately plain implementation of the rules, sharing no code with the real one."""

from functools import cache
from string import ascii_lowercase
from types import SimpleNamespace

WIN, DRAW, LOSS = 0, 1, 2


def by_key(rules):
    """A definition's rules with an attribute for each key, as the functions below read them."""
    ends = {end.ending.name: end.result for end in rules.ends}
    return SimpleNamespace(
        **{key: rules.setting(key) for key in ("place", "step", "capture", "take", "bite")},
        **{
            key: getattr(rules, key)
            for key in ("board", "heaps", "rows", "columns", "shared_pieces")
        },
        lines=sorted(((end.length, end.result) for end in rules.ends if end.length), reverse=True),
        far_row=ends.get("FAR_ROW"),
        cannot_move=ends["NO_MOVE"],
    )


def start(rules):
    return (rules.heaps or "".join(rules.board), 0)


def _name(rules, square):
    return ascii_lowercase[square % rules.columns] + str(rules.rows - square // rules.columns)


def _with(board, changes):
    return "".join(changes.get(square, piece) for square, piece in enumerate(board))


def moves(rules, position):
    """{name: next position}, whether or not the game is over."""
    board, side = position
    found = {}
    if rules.heaps:
        for heap, size in enumerate(board):
            for count in rules.take:
                if count <= size:
                    found[ascii_lowercase[heap] + str(count)] = (
                        *board[:heap], size - count, *board[heap + 1 :],
                    )  # fmt: skip
        return {name: (after, 1 - side) for name, after in found.items()}
    own, enemy = ("X", "O") if side == 0 or rules.shared_pieces else ("O", "X")
    width = rules.columns
    for square, piece in enumerate(board):
        row, column = divmod(square, width)
        floats = rules.place == "drop" and board[square + width : square + width + 1] == "."
        if rules.place and piece == "." and not floats:
            found[_name(rules, square)] = _with(board, {square: own})
        if rules.bite and piece != ".":
            eaten = [s for s in range(len(board)) if s // width >= row and s % width >= column]
            found[_name(rules, square)] = _with(board, dict.fromkeys(eaten, "."))
        for directions, onto, joint in ((rules.step, ".", "-"), (rules.capture, enemy, "x")):
            for forward, right in directions if piece == own else ():
                r, c = row + (forward if side else -forward), column + right
                if 0 <= r < rules.rows and 0 <= c < width and board[r * width + c] == onto:
                    name = _name(rules, square) + joint + _name(rules, r * width + c)
                    found[name] = _with(board, {square: ".", r * width + c: own})
    return {name: (after, 1 - side) for name, after in found.items()}


def result(rules, position):
    """For the side to move, or None while the game goes on."""
    board, side = position
    if rules.board:
        mover = "X" if side == 1 or rules.shared_pieces else "O"
        held = {divmod(s, rules.columns) for s, piece in enumerate(board) if piece == mover}
        for length, outcome in rules.lines:
            for r, c in held:
                for dr, dc in ((0, 1), (1, 0), (1, 1), (1, -1)):
                    if all((r + dr * i, c + dc * i) in held for i in range(length)):
                        return 2 - outcome
        far = 0 if side == 1 else rules.rows - 1
        if rules.far_row is not None and any(r == far for r, _ in held):
            return 2 - rules.far_row
    return None if moves(rules, position) else rules.cannot_move


def solve(rules):
    """{position: its result with best play, for the side to move}, with no use of symmetry."""
    solved = {}

    @cache
    def best(position):
        outcome = result(rules, position)
        if outcome is None:
            outcome = min([2 - best(after) for after in moves(rules, position).values()])
        solved[position] = outcome
        return outcome

    best(start(rules))
    return solved


def position_of(graph, number):
    cells = graph.cells[number].tolist()
    board = tuple(cells) if graph.rules.heaps else "".join(".XO"[cell] for cell in cells)
    return board, int(graph.side[number])
