"""Turns the `moves` section into each side's ways, and refuses keys that make no game together."""

from collections.abc import Iterator
from typing import Any

from simulator.definition.model import (
    BLOCKED,
    CAPTURES,
    JOURNEYS,
    LIMITS,
    Pattern,
    Rules,
    Side,
    Way,
)
from simulator.definition.move_values import DIRECTIONS
from simulator.definition.places import Places
from simulator.definition.schema import ONLY, DefinitionFile, SideMoves
from simulator.errors import MatchboxError
from simulator.reading.document import Document, Place

_FOR_HEAPS = "take", "take alike"


def _settings(key: str, common: Any, own: Any) -> list[Any]:
    """A side's own directions, amounts and changes add to those that both have."""
    if key == "change":
        drawn: dict[tuple[str, str], set[Any]] = {}
        for before, after, directions in (*common, *own):
            drawn.setdefault((before, after), set()).update(directions)
        return [Pattern(*halves, tuple(sorted(ways))) for halves, ways in drawn.items()]
    if key == "to":
        return sorted({*common, *own})
    setting = tuple(sorted({*common, *own})) if isinstance(own, tuple) else own or common
    return [setting] if setting else []


def ways_of(file: DefinitionFile, places: Places) -> tuple[Way, ...]:
    moves, ways = file.moves, dict[tuple[str, Any], list[Side]]()
    for name in SideMoves.model_fields:
        for side, own in enumerate((moves.x_only, moves.o_only)):
            key = name.replace("_", " ")
            for setting in _settings(key, getattr(moves, name), getattr(own, name)):
                if key in _FOR_HEAPS:
                    most = (max if key == "take" else min)(file.heaps, default=0)
                    setting = tuple(count for count in setting if count <= most)
                elif key == "add":
                    setting = tuple(count for count in setting if count <= file.count_to)
                elif key == "to":
                    where = _place_of(f"to {setting}", side, places.document)
                    setting = places.named(setting, *where)
                ways.setdefault((key, setting), []).append(side)
    return tuple(Way(*way, tuple(sides)) for way, sides in ways.items())


def _place_of(key: str, side: Side, document: Document) -> Place:
    own = ("moves", ONLY[side], key)
    return own if own in document.lines else ("moves", key)


def place_of(way: Way, document: Document) -> Place:
    """Where it stands in the file."""
    return _place_of(way.typed_key, way.sides[0], document)


def _ring_faults(way: Way) -> Iterator[tuple[str, str]]:
    if way.key in ("kings", "leave"):
        yield f"'{way.key}' needs an edge, and a ring has none.", "Remove this line."
    if way.directions and way.directions != tuple(sorted(DIRECTIONS["any"])):
        yield "A ring has no directions: pieces go along its lines.", "Write 'any'."


def _faults(way: Way, rules: Rules) -> Iterator[tuple[str, str]]:
    key, pattern = way.key, way.pattern
    beside = [other for other in rules.ways if {*other.sides} & {*way.sides} and other != way]
    keys = {other.key for other in beside}
    if (key == "add") != bool(rules.count_to):
        cause = "'add' needs 'count to'." if key == "add" else f"'{key}' cannot go with 'count to'."
        yield cause, "A game of counting has lines such as 'count to: 21' and 'add: 1-3'."
    yield from _ring_faults(way) if rules.ring else ()
    if (key in _FOR_HEAPS) != bool(rules.heaps):
        needs = "'heaps'" if key in _FOR_HEAPS else "a 'board'"
        yield f"'{key}' needs {needs}.", "Heaps go with 'take'; a board goes with the other moves."
    if key == "take alike" and len(rules.heaps) == 1:
        yield "'take alike' needs two heaps or more.", "Write 'take'."
    if key == "bite" and len(rules.ways) > 1:
        yield "'bite' cannot be mixed with other moves.", "Keep one."
    if way.setting in ("drop", "down-right") and rules.links:
        yield f"'{key}: {way.setting}' needs a board of squares.", "Take the lines out."
    columns = ("".join(column).strip(BLOCKED) for column in zip(*rules.board, strict=True))
    if way.setting == "drop" and any(BLOCKED in column for column in columns):
        yield "A piece cannot drop past a blocked square.", "Block only a column's top or foot."
    if rules.shared_pieces and pattern and "O" in pattern.before + pattern.after:
        what = "to capture" if key in CAPTURES else "for O to stand for"
        peg = " To jump over any piece, write the change 'X X . -> . . X'." if key == "jump" else ""
        yield (
            f"With shared pieces there is no enemy {what}.",
            f"Remove 'shared pieces' or '{key}'.{peg}",
        )
    if key == "must capture" and not keys & {*CAPTURES}:
        yield "'must capture' needs a 'capture' or a 'jump'.", "Add one, or remove this line."
    if key == "kings" and rules.setting("change"):
        remedy = "Write the moves with 'step', 'capture' and 'jump', or do without kings."
        yield "'kings' cannot go with 'change', whose pictures have no king.", remedy
    if key == "kings" and not keys & JOURNEYS.keys():
        yield "'kings' needs a 'step', a 'capture' or a 'jump'.", "Add one, or remove this line."
    if key == "to" and (rules.shared_pieces or not any(other.travels for other in beside)):
        cause = f"'{way.typed_key}' needs pieces that travel, and an enemy for them to be beside."
        yield cause, "Add a 'step', and do without 'shared pieces'; or remove this line."
    if key == "pieces each":
        if "place" not in keys:
            yield "'pieces each' says how many to place.", "Add 'place: anywhere'."
        if rules.shared_pieces:
            yield "With shared pieces, nobody has pieces of their own to count.", "Keep one key."
        for other in (other for other in rules.ways if other.removes):
            cause = f"'pieces each' cannot go with a '{other.key}' that removes pieces"
            yield f"{cause}: a box could not tell how many were placed.", "Keep one of them."


def doubtful_ways(rules: Rules, document: Document) -> Iterator[MatchboxError]:
    for way in rules.ways:
        if way.key == "change" and way.sides == (1,) and "X" not in "".join(way.setting[:2]):
            cause = (
                "In a change, X is the mover's piece even under 'O only', so this one acts on X's."
            )
            yield document.error(cause, "If O's own are meant, write X.", *place_of(way, document))


def check_ways(rules: Rules, document: Document) -> None:
    if all(way.key in LIMITS for way in rules.ways):
        raise document.error("No move is given.", "Add one, such as 'place: anywhere'.", "moves")
    for way in rules.ways:
        for cause, remedy in _faults(way, rules):
            raise document.error(cause, remedy, *place_of(way, document))
