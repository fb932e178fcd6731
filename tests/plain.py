"""A second, deliberately plain implementation of the rules, sharing no code with the real one."""

from functools import wraps
from string import ascii_lowercase
from types import SimpleNamespace

WIN, DRAW, LOSS = 0, 1, 2
KEYS = ("place", "pieces each", "step", "capture", "jump", "must capture", "kings", "take",
        "take alike", "bite")  # fmt: skip


def no_moves():
    return {**dict.fromkeys(KEYS, ()), "change": []}


def by_key(rules):
    """A definition's rules as the functions below read them, with a dict of moves for each side."""
    ends, sides = {end.ending.name: end.result for end in rules.ends}, [no_moves(), no_moves()]
    for key, setting, whose in rules.ways:
        for side in whose:
            sides[side][key] = [*sides[side][key], setting] if key == "change" else setting
    return SimpleNamespace(
        **{
            key: getattr(rules, key)
            for key in ("board", "heaps", "rows", "columns", "shared_pieces", "links")
        },
        sides=sides,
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


def _run(rules, square, down, right, length):
    """That many squares in a straight line from this one, or None if there are not so many."""
    run, (row, column) = [square], divmod(square, rules.columns)
    while len(run) < length:
        row, column = row + down, column + right
        if not (0 <= row < rules.rows and 0 <= column < rules.columns):
            return None
        here = row * rules.columns + column
        if rules.board[row][column] == "#" and rules.links:
            continue
        joined = (min(run[-1], here), max(run[-1], here)) in rules.links
        if rules.board[row][column] == "#" or (rules.links and not joined):
            return None
        run.append(here)
    return run


def _heap_moves(ways, heaps):
    for heap, size in enumerate(heaps):
        for count in (count for count in ways["take"] if count <= size):
            yield (
                ascii_lowercase[heap] + str(count),
                (*heaps[:heap], size - count, *heaps[heap + 1 :]),
            )
    for count in (count for count in ways["take alike"] if count <= min(heaps)):
        yield f"all{count}", tuple(size - count for size in heaps)


def _board_moves(rules, board, side):
    """Each move's key, name and result. A change is named by its result."""
    ways, width, facing = rules.sides[side], rules.columns, 1 if side else -1
    own, enemy = ("XK", "OQ") if side == 0 or rules.shared_pieces else ("OQ", "XK")

    def arriving(piece, square):
        return own[1] if ways["kings"] and square // width == side * (rules.rows - 1) else piece

    for square, piece in enumerate(board):
        name = _name(rules, square)
        floats = ways["place"] == "drop" and board[square + width : square + width + 1] == "."
        if ways["place"] and piece == "." and not floats:
            yield "place", name, _with(board, {square: arriving(own[0], square)})
        if ways["bite"] and piece == "X":
            eaten = [s for s in range(square, len(board)) if s % width >= square % width]
            yield "bite", name, _with(board, {s: "." for s in eaten if board[s] != "#"})
        for key, ahead in (("step", ["."]), ("capture", [enemy]), ("jump", [enemy, "."])):
            directions = ways[key] and (ways["kings"] if piece == own[1] else ways[key])
            for forward, right in directions if piece in own else ():
                run = _run(rules, square, facing * forward, -facing * right, 1 + len(ahead))
                if run and all(board[s] in held for s, held in zip(run[1:], ahead, strict=True)):
                    after = {**dict.fromkeys(run, "."), run[-1]: arriving(piece, run[-1])}
                    joint = "-" if key == "step" else "x"
                    yield key, name + joint + _name(rules, run[-1]), _with(board, after)
    real = str.maketrans("XO", own[0] + enemy[0])
    for before, after, directions in ways["change"]:
        for square, (forward, right) in (
            (s, d) for s in range(len(board)) for d in directions or [(0, 0)]
        ):
            run = _run(rules, square, facing * forward, -facing * right, len(before))
            if run and "".join(board[s] for s in run) == before.translate(real):
                changed = _with(board, dict(zip(run, after.translate(real), strict=True)))
                yield "change", changed, changed


def _remembered(function):
    """With the rules themselves, as tests ask about the same positions again and again."""

    @wraps(function)
    def ask(rules, position):
        known = vars(rules).setdefault(function.__name__, {})
        if position not in known:
            known[position] = function(rules, position)
        return known[position]

    return ask


@_remembered
def moves(rules, position):
    """{name: next position}, whether or not the game is over."""
    board, side = position
    ways = rules.sides[side]
    if rules.heaps:
        return {name: (after, 1 - side) for name, after in _heap_moves(ways, board)}
    found = list(_board_moves(rules, board, side))
    if ways["pieces each"]:
        placing = sum(piece in ("XK", "OQ")[side] for piece in board) < ways["pieces each"]
        found = [move for move in found if (move[0] == "place") == placing]
    if ways["must capture"]:
        found = [move for move in found if move[0] in ("capture", "jump")] or found
    names = {after: name for _, name, after in reversed(found)}
    return {name: (after, 1 - side) for after, name in names.items()}


@_remembered
def result(rules, position):
    """For the side to move, or None while the game goes on."""
    board, side = position
    if rules.board:
        for length, outcome in rules.lines:
            for square in (square for square, piece in enumerate(board) if piece in "XOKQ"):
                for down, right in ((0, 1), (1, 0), (1, 1), (1, -1)):
                    held = {board[s] for s in _run(rules, square, down, right, length) or ()}
                    if held and (held <= {"X", "K"} or held <= {"O", "Q"}):
                        return 2 - outcome
        mover = "XK" if side == 1 or rules.shared_pieces else "OQ"
        far = board[: rules.columns] if side == 1 else board[-rules.columns :]
        if rules.far_row is not None and set(far) & set(mover):
            return 2 - rules.far_row
        near = board[: rules.columns] if side == 0 else board[-rules.columns :]
        if (
            rules.far_row is not None
            and not rules.shared_pieces
            and set(near) & set(("XK", "OQ")[side])
        ):
            return rules.far_row
    return None if moves(rules, position) else rules.cannot_move


def solve(rules):
    """{position: its result with best play, for the side to move}, with no use of symmetry."""
    ahead, waiting = {}, [start(rules)]
    while waiting:
        if (position := waiting.pop()) not in ahead:
            over = result(rules, position) is not None
            ahead[position] = [] if over else [*moves(rules, position).values()]
            waiting += ahead[position]
    solved = {position: DRAW if ahead[position] else result(rules, position) for position in ahead}
    while changes := {
        position: best
        for position, after in ahead.items()
        if after and (best := min(2 - solved[each] for each in after)) != solved[position]
    }:
        solved |= changes
    return solved


def position_of(graph, number):
    cells = graph.cells[number].tolist()
    drawn = zip(cells, "".join(graph.rules.board), strict=False)
    board = "".join("#" if mark == "#" else ".XOKQ"[cell] for cell, mark in drawn)
    return board or tuple(cells), int(graph.side[number])
