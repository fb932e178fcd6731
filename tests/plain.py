"""A second, deliberately plain implementation of the rules, sharing no code with the real one."""

import csv
from functools import wraps
from string import ascii_lowercase
from types import SimpleNamespace

WIN, DRAW, LOSS = 0, 1, 2
AROUND = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]
KEYS = ("place", "pieces each", "step", "capture", "jump", "must capture", "kings", "take",
        "take alike", "bite", "leave", "add")  # fmt: skip


def no_moves():
    return {**dict.fromkeys(KEYS, ()), "change": [], "to": []}


def by_key(definition):
    """Its rules as the functions below read them, with a dict of moves for each side.

    A position is a board and the side to move. After a table's last move, the winner follows.
    After a move that took a side's last piece, those sides do.
    """
    rules, sides, places = definition.rules, [no_moves(), no_moves()], {}

    def name_of(place):
        places.update({} if place.built_in else {place.name: place.sets})
        return place.name

    for key, setting, whose in rules.ways:
        for side in whose:
            setting_here = name_of(setting) if key == "to" else setting
            many = key in ("change", "to")
            sides[side][key] = [*sides[side][key], setting_here] if many else setting_here
    ends = [
        (str(end.ending), end.result, end.length or [*map(name_of, end.places)], end.sides)
        for end in rules.ends
    ]
    return with_board(definition, sides=sides, ends=ends, places=places,
                      shared_pieces=rules.shared_pieces, count_to=rules.count_to)  # fmt: skip


def with_board(definition, **rest):
    """With what a picture of the start shows, and any table."""
    table = {}
    if definition.table_file:
        lines = definition.table_file.read_text("utf-8-sig").replace("'", "").splitlines()
        for board, turn, move, becomes, then in csv.reader(lines[1:]):
            over = {"X wins": 0, "O wins": 1, "draw": None}
            state = (0, over[then]) if then in over else ("XO".index(then),)
            table.setdefault((_cells(board), "XO".index(turn)), {})[move] = _cells(becomes), *state
    keys = ("board", "heaps", "rows", "columns", "links", "ring")
    return SimpleNamespace(**{k: getattr(definition.rules, k) for k in keys}, table=table, **rest)


def _cells(picture):
    spaced = picture.replace("/", " ")
    return tuple(spaced.split() if " " in picture or picture.isdigit() else spaced.replace(" ", ""))


def start(rules):
    if rules.count_to or rules.table:
        return next(iter(rules.table), (("0",), 0))
    return (rules.heaps or "".join(rules.board), 0)


def _name(rules, square):
    if rules.ring:
        return f"r{(square + 1) % (rules.ring + 1)}"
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


def _ring_runs(rules, square, length):
    rim, has_hub = rules.ring, len(rules.board) == 2
    if square == rim:
        runs = [[rim, point] for point in range(rim)]
    else:
        across = [(square + rim // 2) % rim] * (rim % 2 == 0)
        runs = [[square, (square + 1) % rim], [square, (square - 1) % rim]]
        runs += [[square, rim, *across]] * has_hub
    return [run[:length] for run in runs if len(run) >= length]


def _steps(directions, side):
    """Down and right on the page. A compass direction has its name too."""
    for up, right, *name in directions:
        yield (up, -right) if side and not name else (-up, right)


def _runs(rules, square, directions, side, length):
    if rules.ring:
        return _ring_runs(rules, square, length) if directions else []
    runs = (_run(rules, square, *step, length) for step in _steps(directions, side))
    return [run for run in runs if run]


def _neighbours(rules, square):
    return [run[1] for run in _runs(rules, square, AROUND[: 8 if rules.links else 4], 0, 2)]


def _sets(rules, name):
    """A place's sets of squares."""
    if name in rules.places or name == "hub":
        return rules.places.get(name, [[rules.ring]])
    spots = {s: divmod(s, rules.columns) for s, c in enumerate("".join(rules.board)) if c != "#"}
    pick, axis = {"top": (min, 0), "bottom": (max, 0), "left": (min, 1), "right": (max, 1)}[
        name.split()[0]
    ]
    return [[s for s in spots if spots[s][axis] == pick(spot[axis] for spot in spots.values())]]


def _squares(rules, name):
    return {square for each in _sets(rules, name) for square in each}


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
    ways, width = rules.sides[side], rules.columns
    own, enemy = ("XK", "OQ") if side == 0 or rules.shared_pieces else ("OQ", "XK")

    def arriving(piece, square):
        return own[1] if ways["kings"] and square // width == side * (rules.rows - 1) else piece

    def may_go(origin, target):
        guarded = any(target in _squares(rules, name) for name in ways["to"])
        return not guarded or any(board[s] in enemy for s in _neighbours(rules, origin))

    for square, piece in enumerate(board):
        name = _name(rules, square)
        floats = ways["place"] == "drop" and board[square + width : square + width + 1] == "."
        if ways["place"] and piece == "." and not floats:
            yield "place", name, _with(board, {square: arriving(own[0], square)})
        if ways["bite"] and piece == "X":
            eaten = [s for s in range(square, len(board)) if s % width >= square % width]
            yield "bite", name, _with(board, {s: "." for s in eaten if board[s] != "#"})
        for down, right in _steps(ways["leave"] if piece in own else (), side):
            edges = [("", "bottom", "top")[down], ("", "right side", "left side")[right]]
            if any(square in _squares(rules, edge) for edge in edges if edge):
                yield "leave", f"{name}-off", _with(board, {square: "."})
        for key, ahead in (("step", ["."]), ("capture", [enemy]), ("jump", [enemy, "."])):
            directions = ways[key] and (ways["kings"] if piece == own[1] else ways[key])
            for run in (
                _runs(rules, square, directions, side, 1 + len(ahead)) if piece in own else ()
            ):
                fits = all(board[s] in held for s, held in zip(run[1:], ahead, strict=True))
                if fits and may_go(square, run[-1]):
                    after = {**dict.fromkeys(run, "."), run[-1]: arriving(piece, run[-1])}
                    joint = "-" if key == "step" else "x"
                    yield key, name + joint + _name(rules, run[-1]), _with(board, after)
    real = str.maketrans("XO", own[0] + enemy[0])
    for before, after, directions in ways["change"]:
        for square in range(len(board)):
            for run in _runs(rules, square, directions or [(0, 0)], side, len(before)):
                changed = _with(board, dict(zip(run, after.translate(real), strict=True)))
                ends = [s for s in run if board[s] != changed[s]] or run
                journeys = [
                    (a, b) for a, b in ((ends[0], ends[-1]), (ends[-1], ends[0]))
                    if board[a] + changed[a] + changed[b] == f"{own[0]}.{own[0]}"
                    and all(changed[s] == "." for s in ends if s != b)
                ]  # fmt: skip
                fits = "".join(board[s] for s in run) == before.translate(real)
                if fits and all(may_go(*journey) for journey in journeys):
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


def _stuck(rules, side):
    return next(
        result for kind, result, _, sides in rules.ends if kind == "no-move" and side in sides
    )


def _counted(rules, number, side):
    if any(number + n <= rules.count_to for n in rules.sides[side]["add"]):
        return (str(number),), side
    return (str(number),), 0, (side, None, 1 - side)[_stuck(rules, side)]


def _emptied(rules, before, after):
    watched = {side for kind, _, _, sides in rules.ends if kind == "no-pieces" for side in sides}
    pieces = {side: {*("XK", "OQ")[side]} for side in sorted(watched)}
    return [side for side, own in pieces.items() if own & {*before} and not own & {*after}]


@_remembered
def moves(rules, position):
    """{name: next position}, whether or not the game is over."""
    board, side = position[:2]
    ways = rules.sides[side]
    if rules.table:
        return rules.table[position]
    if rules.count_to:
        numbers = (int(board[0]) + n for n in ways["add"])
        return {str(n): _counted(rules, n, 1 - side) for n in numbers if n <= rules.count_to}
    if rules.heaps:
        return {name: (after, 1 - side) for name, after in _heap_moves(ways, board)}
    found = list(_board_moves(rules, board, side))
    if ways["pieces each"]:
        placing = sum(piece in ("XK", "OQ")[side] for piece in board) < ways["pieces each"]
        found = [move for move in found if (move[0] == "place") == placing]
    if ways["must capture"]:
        found = [move for move in found if move[0] in ("capture", "jump")] or found
    names = {after: name for _, name, after in reversed(found)}
    return {
        name: (after, 1 - side, *_emptied(rules, board, after)) for after, name in names.items()
    }


def _has_done(rules, kind, what, position, who):
    own = "XK" if who == 0 or rules.shared_pieces else "OQ"
    held = {square for square, piece in enumerate(position[0]) if piece in own}
    if kind == "line":
        return any({*run} <= held for s in held for run in _runs(rules, s, AROUND, 0, what))
    if kind == "fill":
        return any({*each} <= held for each in _sets(rules, what[0]))
    if kind == "connect":
        chain = held & _squares(rules, what[0])
        while more := held & {near for s in chain for near in _neighbours(rules, s)} - chain:
            chain |= more
        return bool(chain & _squares(rules, what[1]))
    if kind == "far-row":
        return any(square // rules.columns == who * (rules.rows - 1) for square in held)
    return who in position[2:] if kind == "no-pieces" else bool(held & _squares(rules, what[0]))


@_remembered
def result(rules, position):
    """For the side to move, or None while the game goes on."""
    side = position[1]
    if rules.table or rules.count_to:
        return {0: WIN, None: DRAW, 1: LOSS}[position[2]] if position[2:] else None
    for kind, outcome, what, sides in rules.ends:
        for who in [1 - side] if rules.shared_pieces else [1 - side, side]:
            if kind != "no-move" and who in sides and _has_done(rules, kind, what, position, who):
                is_anybodys_line = kind == "line" and len(sides) == 2
                return outcome if who == side and not is_anybodys_line else 2 - outcome
    return None if moves(rules, position) else _stuck(rules, side)


def result_for(rules, position, side):
    found = result(rules, position)
    return found if found is None or position[1] == side else 2 - found


def solve(rules):
    """{position: its result with best play, for the side to move}, with no use of symmetry."""
    ahead, waiting = {}, [start(rules)]
    while waiting:
        if (position := waiting.pop()) not in ahead:
            over = result(rules, position) is not None
            ahead[position] = [] if over else [*moves(rules, position).values()]
            waiting += ahead[position]
    solved = {position: DRAW if ahead[position] else result(rules, position) for position in ahead}

    def for_mover(position, after):
        return solved[after] if after[1] == position[1] else 2 - solved[after]

    while changes := {
        position: best
        for position, after in ahead.items()
        if after and (best := min(for_mover(position, each) for each in after)) != solved[position]
    }:
        solved |= changes
    return solved


def position_of(graph, number):
    cells, side, ruling = (
        graph.cells[number].tolist(),
        int(graph.side[number]),
        graph.ruling[number],
    )
    if graph.rules.table:
        return _cells(graph.board_text(number)), side, *[[], [0], [1], [None]][ruling]
    drawn = zip(cells, "".join(graph.rules.board), strict=False)
    board = "".join("#" if mark == "#" else ".XOKQ"[cell] for cell, mark in drawn)
    return board or tuple(cells), side, *(s for s in (0, 1) if ruling & (1 + s))
