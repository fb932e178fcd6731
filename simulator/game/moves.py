"""Every move that the rules could allow, as data: what must be on the board, and what changes."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any, NamedTuple

from simulator.definition.model import LIMITS, PIECES, Direction, Pattern, Rules, Side, Way
from simulator.definition.places import outermost
from simulator.game.geometry import DOWN, NOWHERE, RIGHT, Geometry, Square

EMPTY, X, O, X_KING, O_KING = range(len(PIECES))  # noqa: E741
# Moves are written for the first side. For the second, each cell stands for its SWAPPED one.
OWN, ENEMY, OWN_KING, ENEMY_KING = X, O, X_KING, O_KING
SWAPPED = (EMPTY, O, X, O_KING, X_KING)
LISTED = "listed"  # the kind of a table's moves
Values = tuple[int, ...] | range


class Need(NamedTuple):
    square: Square
    values: Values  # it must hold one of them


class Effect(NamedTuple):
    square: Square
    value: int  # what it then holds, or if negative how many it loses


@dataclass(frozen=True)
class Move:
    """A piece that travels goes from `origin` to `target`. Other moves are marked on `squares`.

    Moves may share a name if they are never legal together, as a man's and a king's are not.
    """

    name: str
    target: Square
    needs: tuple[Need, ...]  # of the squares that it changes
    effects: tuple[Effect, ...]
    contexts: tuple[tuple[Need, ...], ...] = ((),)  # of other squares; one of them must hold too
    origin: Square = NOWHERE
    count: int = 0  # taken from a heap
    sides: tuple[Side, ...] = (0, 1)
    other_names: tuple[str, ...] = ()  # that a person may type for it
    taps: tuple[Square, ...] = ()  # where a person may point for it, if not just at the target
    kind: str = ""  # its key under `moves`, which names its messages
    ways: tuple[Way, ...] = ()  # all that allow it
    off: Direction | None = None  # the edge by which its piece leaves, as the board is drawn

    def but(self, **changes: Any) -> "Move":
        """Several times as quick as dataclasses.replace, which large boards would feel."""
        changed = object.__new__(Move)
        vars(changed).update(vars(self), **changes)
        return changed

    @property
    def travels(self) -> bool:
        return self.origin != NOWHERE

    @property
    def squares(self) -> list[Square]:
        return [need.square for need in self.needs]

    @property
    def onto_empty(self) -> bool:
        return Need(self.target, (EMPTY,)) in self.needs

    @property
    def becomes(self) -> str:
        """What its squares then hold, if its name has to say so."""
        return self.name.partition("=")[2]


def _change(
    board: Geometry, pattern: Pattern, run: list[Square], cells: dict[str, Values], crowned: bool
) -> Move:
    """The pattern, laid on a run of squares. `cells` says what its X and its O may be."""
    before = [Need(square, cells[mark]) for square, mark in zip(run, pattern.before, strict=True)]
    after = {**cells, "X": (OWN_KING,) if crowned else cells["X"]}
    changed = sorted(pattern.changed, key=lambda at: run[at])
    needs, others = [before[at] for at in changed], set(before) - {before[at] for at in changed}
    effects = tuple(Effect(run[at], after[pattern.after[at]][0]) for at in changed)
    move = Move("", needs[0].square, tuple(needs), effects, (tuple(sorted(others)),))
    if journey := pattern.journey:
        origin, target = (run[at] for at in journey)
        name = ("x" if pattern.removes else "-").join(board.names[end] for end in (origin, target))
        return move.but(name=name, origin=origin, target=target)
    names = [board.names[square] for square in _from_a1(board, move)]
    return move.but(name="+".join(names), other_names=("+".join(names[::-1]),))


def _from_a1(board: Geometry, move: Move) -> list[Square]:
    return sorted(move.squares, key=lambda square: (board.letters[square], -square))


def _changes(board: Geometry, rules: Rules, way: Way, side: Side) -> Iterator[Move]:
    pattern = way.pattern
    assert pattern is not None
    kings, length = rules.setting("kings", side), len(pattern.before)
    enemies = (ENEMY, ENEMY_KING) if rules.setting("kings") else (ENEMY,)
    pieces = {OWN: pattern.directions or [RIGHT], OWN_KING: kings if way.travels else ()}
    far_row = set(board.far_rows[side].tolist()) if kings else set()
    for (piece, directions), square in product(pieces.items(), board.squares):
        cells: dict[str, Values] = {".": (EMPTY,), "X": (piece,), "O": enemies}
        for run in (run[:length] for run in board.runs(square, directions, side) if directions):
            if len(run) == length:
                yield _change(board, pattern, run, cells, crowned=run[-1] in far_row)


def _place(board: Geometry, rules: Rules, way: Way, side: Side) -> Iterator[Move]:
    for move in _changes(board, rules, way, side):
        if way.setting == "drop":
            full = (X, O, X_KING, O_KING) if rules.setting("kings") else (X, O)
            [downwards] = board.runs(move.target, [DOWN])
            under = tuple(Need(below, full) for below in downwards[1:2])
            letter = board.letters[move.target]
            column = tuple(other for other in board.squares if board.letters[other] == letter)
            move = move.but(contexts=(under,), other_names=(letter,), taps=column)
        yield move


def _take(heaps: Geometry, _: Rules, way: Way, side: Side) -> Iterator[Move]:
    groups = [[heap] for heap in heaps.squares] if way.key == "take" else [heaps.squares]
    for group, count in product(groups, way.setting):
        needs = tuple(Need(heap, range(count, 256)) for heap in group)
        name = f"{'all' if group[1:] else heaps.names[group[0]]}{count}"
        other = ((f"both{count}",) if len(group) == 2 else ()) + (
            (str(count), f"take{count}") if len(heaps.squares) == 1 else ()
        )
        effects = tuple(Effect(heap, -count) for heap in group)
        yield Move(name, group[-1], needs, effects, count=count, other_names=other)


def _bite(board: Geometry, _: Rules, way: Way, side: Side) -> Iterator[Move]:
    for square in board.squares:
        top, left = board.places[square]
        eaten = (
            s for s in board.squares if board.places[s][0] >= top and board.places[s][1] >= left
        )
        effects = tuple(Effect(other, EMPTY) for other in eaten)
        yield Move(board.names[square], square, (Need(square, (X, O)),), effects)


def _leave(board: Geometry, rules: Rules, way: Way, side: Side) -> Iterator[Move]:
    """A slanting step leaves by either of two edges."""
    pieces = (OWN, OWN_KING) if rules.setting("kings", side) else (OWN,)
    steps = [heading.as_drawn(side) for heading in way.setting]
    edges = {part for up, right in steps for part in (Direction(up, 0), Direction(0, right))}
    for edge in sorted(edges - {Direction(0, 0)}, reverse=True):
        for square in outermost(rules, *edge):
            needs, effects = (Need(square, pieces),), (Effect(square, EMPTY),)
            yield Move(
                f"{board.names[square]}-off", square, needs, effects, origin=square, off=edge
            )


def _beside_an_enemy(move: Move, board: Geometry, rules: Rules, way: Way) -> Move:
    """It has no context left if it can never be played."""
    if not move.travels or move.off or move.target not in way.setting.squares:
        return move
    enemies = (ENEMY, ENEMY_KING) if rules.setting("kings") else (ENEMY,)
    near = [Need(square, enemies) for square in board.beside(move.origin)]
    near = [need for need in near if need in move.needs or need.square not in move.squares]
    contexts = {tuple(sorted({*context, need})) for context in move.contexts for need in near}
    return move.but(contexts=tuple(sorted(contexts)))


_KINDS: dict[str, Callable[[Geometry, Rules, Way, Side], Iterator[Move]]] = {
    "place": _place,
    "take": _take,
    "take alike": _take,
    "bite": _bite,
    "leave": _leave,
}


def _moves_of(side: Side, rules: Rules, board: Geometry) -> Iterator[Move]:
    """Changes with the same result are one move."""
    moves: dict[object, Move] = {}
    for way in (way for way in rules.ways if side in way.sides and way.key not in LIMITS):
        for move in _KINDS.get(way.key, _changes)(board, rules, way, side):
            new = move.but(kind=way.key, sides=(side,))
            same = moves.setdefault(key := (move.needs, move.effects), new)
            contexts = sorted({*same.contexts, *move.contexts})
            ways = tuple(dict.fromkeys([*same.ways, way]))
            moves[key] = same.but(contexts=tuple(contexts if all(contexts) else [()]), ways=ways)
    for way in (way for way in rules.ways if side in way.sides and way.key == "to"):
        moves = {key: _beside_an_enemy(move, board, rules, way) for key, move in moves.items()}
    by_name = defaultdict(list)
    for move in (move for move in moves.values() if move.contexts):
        by_name[move.name].append(move)
    swapped = side == 1 and rules.has_own_pieces
    for namesakes in by_name.values():
        clash = any(one.needs == other.needs for one, other in combinations(namesakes, 2))
        yield from (_spelled_out(move, board, swapped) if clash else move for move in namesakes)


def _spelled_out(move: Move, board: Geometry, swapped: bool) -> Move:
    """`b2=X`, where the squares alone do not tell the move."""
    after = dict(move.effects)
    cells = [SWAPPED[after[s]] if swapped else after[s] for s in _from_a1(board, move)]
    becomes = "".join(PIECES[cell] for cell in cells).replace(".", "_")
    return move.but(name=f"{move.name}={becomes}", other_names=(becomes + move.name,))


def all_moves(rules: Rules, geometry: Geometry) -> tuple[Move, ...]:
    """In reading order, on which labels and saved players rely."""
    moves: dict[Move, Move] = {}
    for move in (move for side in (0, 1) for move in _moves_of(side, rules, geometry)):
        key = move.but(sides=(), ways=())
        if same := moves.get(key):
            move = move.but(sides=(0, 1), ways=tuple(dict.fromkeys(same.ways + move.ways)))
        moves[key] = move
    keys = [way.key for way in rules.ways]

    def order(m: Move) -> tuple[object, ...]:
        first = m.origin if m.travels else m.target
        return (
            first,
            m.travels,
            m.target,
            (len(m.needs) if not m.travels else 0),
            keys.index(m.kind),
            m.count,
        )

    return tuple(sorted(moves.values(), key=order))
