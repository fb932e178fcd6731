"""Names for a board's squares, and for sets of them."""

import re
from collections.abc import Iterator
from string import ascii_lowercase
from typing import Any

from simulator.definition.model import BLOCKED, NamedPlace, Rules
from simulator.errors import did_you_mean
from simulator.reading.document import Document, Place
from simulator.reading.fields import Mistake, items, text

Typed = dict[str, tuple[tuple[str, ...], ...]]  # each place's sets of squares, by their names
# The side of the board that each is, as a step up and a step to the right.
EDGES = {"top": (1, 0), "bottom": (-1, 0), "left side": (0, -1), "right side": (0, 1)}
_KEPT_NAMES = (*EDGES, "hub", "far row")
_MOST_LETTERS = 24


def square_names(rules: Rules) -> list[str]:
    """In reading order, blocked ones too. A heap has only a letter."""
    if rules.ring:
        return [f"r{point}" for point in (*range(1, rules.ring + 1), 0)][
            : len("".join(rules.board))
        ]
    rows = map(str, range(rules.rows, 0, -1)) if rules.board else [""]
    return [letter + row for row in rows for letter in ascii_lowercase[: rules.columns]]


def open_squares(rules: Rules) -> list[int]:
    drawn = "".join(rules.board) or "." * len(rules.heaps)
    return [square for square, mark in enumerate(drawn) if mark != BLOCKED]


def outermost(rules: Rules, up: int, right: int) -> tuple[int, ...]:
    """A grid's squares that lie furthest that way."""
    spots = {square: divmod(square, rules.columns) for square in open_squares(rules)}
    reach = {square: column * right - row * up for square, (row, column) in spots.items()}
    furthest = max(reach.values())
    return tuple(square for square in spots if reach[square] == furthest)


def _one_set(value: Any) -> tuple[str, ...]:
    typed = " ".join(items(value, text)).lower()
    if not (
        squares := tuple(word for word in re.split(r"[\s+&]+", typed) if word not in ("", "and"))
    ):
        raise Mistake("It names no square.", "Write its squares, as in 'a1 b1'.")
    return squares


def read_places(value: Any) -> Typed:
    if not isinstance(value, dict):
        raise Mistake("Expected names with squares here.", "Write them below, as in 'den: a2'.")
    found: Typed = {}
    for name, sets in value.items():
        try:
            if name in _KEPT_NAMES:
                raise Mistake(f"'{name}' already means something.", "Choose another name.")
            if len(name) > _MOST_LETTERS:
                raise Mistake("This name is too long.", f"Keep it to {_MOST_LETTERS} characters.")
            if not sets:
                remedy = "Write its squares after it, with spaces between them: 'den: a1 b1'."
                raise Mistake(f"'{name}' has no squares.", remedy)
            found[name] = items(sets, _one_set) if isinstance(sets, list) else (_one_set(sets),)
        except Mistake as mistake:
            raise Mistake(mistake.cause, mistake.remedy, name, *mistake.within) from None
    return found


class Places:
    """Those of one definition. Its `rules` need only have their board."""

    def __init__(self, rules: Rules, typed: Typed, document: Document) -> None:
        self.rules, self.document, names = rules, document, square_names(rules)
        self._squares = {names[square]: square for square in open_squares(rules)}
        self.known = {place.name: place for place in self._built_in()}
        if typed and not rules.board:
            raise document.error("Only a 'board' has places.", "Remove them.", "places")
        for name, sets in typed.items():
            squares = {tuple(sorted({self._square(each, name) for each in one})) for one in sets}
            self.known[name] = NamedPlace(name, tuple(sorted(squares)))

    def _built_in(self) -> Iterator[NamedPlace]:
        if self.rules.ring and self.rules.board[1:]:
            yield NamedPlace("hub", ((self.rules.ring,),), True)
        for name, step in EDGES.items() if self.rules.board and not self.rules.ring else ():
            yield NamedPlace(name, (outermost(self.rules, *step),), True)

    def _square(self, typed: str, name: str) -> int:
        if typed not in self._squares:
            order = "r1 is at the top" if self.rules.ring else "a1 is at the bottom left"
            remedy = f"Choose from {', '.join(self._squares)}: {order}."
            raise self.document.error(f"This board has no '{typed[:20]}'.", remedy, "places", name)
        return self._squares[typed]

    def find(self, typed: str) -> NamedPlace | None:
        """A square's own name will do, and `the left` for `left side`."""
        bare = re.sub(r"^the | (edge|row|column|side)$", "", typed)
        if bare in self._squares and typed not in self.known:
            return NamedPlace(bare, ((self._squares[bare],),))
        names = (typed, typed.removeprefix("the "), bare, f"{bare} side")
        return next((self.known[name] for name in names if name in self.known), None)

    def named(self, typed: str, *where: str | int) -> NamedPlace:
        if place := self.find(typed):
            return place
        raise self.unknown(typed, where)

    def unknown(self, typed: str, where: Place) -> Exception:
        if not self.rules.board:
            remedy = (
                "Such a game ends when a player cannot move. If whoever gets to the end wins, "
                "write only 'cannot move: lose'. If they lose, write 'cannot move: win'."
            )
            return self.document.error("Only a 'board' has places.", remedy, *where)
        if self.rules.ring and typed == "hub":
            return self.document.error(
                "This ring has no hub.", "Add 'hub: .' under 'board:'.", *where
            )
        own = f"For one of your own, add '{typed[:20]}:' and its squares under 'places:'."
        remedy = f"{did_you_mean(typed, self.known)} {own}" if self.known else own
        return self.document.error(f"There is no place called '{typed[:40]}'.", remedy, *where)
