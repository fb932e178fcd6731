"""Turns the `end` section into the endings, in the order in which they are checked."""

import re
from collections.abc import Iterator

from simulator.definition.model import End, Ending, NamedPlace, Result, Rules, Side
from simulator.definition.places import Places
from simulator.definition.schema import ONLY, EndSection, SideEnds
from simulator.errors import MatchboxError
from simulator.reading.document import Document, Place

# The far row is one more place to reach. Endings of one kind stay in the order of the file.
_ORDER = {ending: place for place, ending in enumerate(Ending)} | {
    Ending.FAR_ROW: list(Ending).index(Ending.REACH)
}
Typed = dict[End, Place]  # where each stands in the file


def _two_places(typed: str, places: Places, where: Place) -> tuple[NamedPlace, ...]:
    splits = [
        (typed[: at.start()], typed[at.end() :]) for at in re.finditer(" (and|to|with) ", typed)
    ]
    if not splits:
        remedy = "Name two places, as in 'connect top and bottom'."
        raise places.document.error("It does not say what to connect.", remedy, *where)
    halves = next((each for each in splits if all(map(places.find, each))), splits[0])
    return tuple(places.named(half, *where) for half in halves)


def _listed(section: SideEnds, places: Places, under: Place) -> Iterator[tuple[End, Place]]:
    for length, (key, result) in section.lines.items():
        yield End(Ending.LINE, result, length), (*under, key)
    for key, result in section.with_places.items():
        (verb, _, typed), where = key.partition(" "), (*under, key)
        if verb == Ending.CONNECT:
            yield End(Ending.CONNECT, result, 0, _two_places(typed, places, where)), where
        elif verb == Ending.REACH and typed.removeprefix("the ") == "far row":
            yield End(Ending.FAR_ROW, result), where
        else:
            yield End(Ending(verb), result, 0, (places.named(typed, *where),)), where
    for ending, plain in (
        (Ending.FAR_ROW, section.reach_far_row),
        (Ending.NO_PIECES, section.no_pieces_left),
        (Ending.NO_MOVE, section.cannot_move),
    ):
        if plain is not None:
            yield (end := End(ending, plain)), (*under, end.key)


def _of_side(side: Side, section: EndSection, places: Places) -> Iterator[tuple[End, Place]]:
    """Its own result for an ending replaces the one that both sides have."""
    own = (section.x_only, section.o_only)[side]
    listed = [*_listed(section, places, ("end",)), *_listed(own, places, ("end", ONLY[side]))]
    yield from {end._replace(result=Result.DRAW): (end, where) for end, where in listed}.values()


def ends_of(section: EndSection, places: Places) -> Typed:
    sides, typed = dict[End, list[Side]](), dict[End, Place]()
    for side in (0, 1):
        for end, where in _of_side(side, section, places):
            sides.setdefault(end, []).append(side)
            typed.setdefault(end, where)

    def order(end: End) -> tuple[int, ...]:
        line = places.document.lines.get(typed[end], 0)
        return (
            _ORDER[end.ending],
            -end.length,
            line if end.places or end.ending is Ending.FAR_ROW else 0,
        )

    return {end._replace(sides=tuple(sides[end])): typed[end] for end in sorted(sides, key=order)}


def place_of_end(end: End, document: Document) -> Place:
    own = ("end", ONLY[end.sides[0]], end.key)
    return own if own in document.lines else ("end", end.key)


def _faults(end: End, rules: Rules) -> Iterator[tuple[str, str]]:
    if end.ending is Ending.FAR_ROW and (rules.ring or not rules.board):
        what = "A ring has" if rules.ring else "Heaps have" if rules.heaps else "A count has"
        yield f"{what} no far row.", "Remove this line."
    longest = (
        (3 if rules.board[1:] and rules.ring % 2 == 0 else 2)
        if rules.ring
        else max(rules.rows, rules.columns)
    )
    if end.length and (not rules.board or end.length > longest):
        remedy = "On a ring, a line of 3 runs only through the hub, between opposite points."
        remedy = remedy if rules.ring else "Remove it, or use a larger board."
        yield f"{end.length} in a row cannot fit in this game.", remedy
    if end.ending is Ending.NO_PIECES and not rules.has_own_pieces:
        yield (
            "In this game nobody has pieces of their own. When the last one goes, the other "
            "player cannot move.",
            "If taking it wins, write 'cannot move: lose'. If it loses, write 'cannot move: win'.",
        )


def check_ends(typed: Typed, rules: Rules, document: Document) -> None:
    for end, where in typed.items():
        for cause, remedy in _faults(end, rules):
            raise document.error(cause, remedy, *where)


def doubtful_ends(rules: Rules, document: Document) -> Iterator[MatchboxError]:
    for place in {end.places[0]: None for end in rules.ends if end.ending is Ending.FILL}:
        if place.sets[1:] and all(len(each) == 1 for each in place.sets):
            cause = f"'{place.name}' is a list of single squares, so any one of them fills it."
            remedy = "If all are needed, write them with spaces and no brackets, as in 'a1 b1'."
            yield document.error(cause, remedy, "places", place.name)
