"""Reads the values under `moves`: directions, amounts and drawn changes."""

import re
from typing import Any

from simulator.definition.board import SQUARES
from simulator.definition.limits import TRY_A_TABLE, lacking
from simulator.definition.model import MOST_IN_HEAP, Compass, Direction, Heading, Pattern
from simulator.reading.document import plain_word
from simulator.reading.fields import (
    Mistake,
    items,
    number_list,
    text,
    whole_number,
    word,
)

MOST_CHANGES = 24
DIRECTIONS = {
    "any": tuple((up, right) for up in (1, 0, -1) for right in (-1, 0, 1) if up or right),
    "straight": ((1, 0), (-1, 0), (0, -1), (0, 1)),
    "diagonal": ((1, -1), (1, 1), (-1, -1), (-1, 1)),
    "forward": ((1, 0),),
    "backward": ((-1, 0),),
    "sideways": ((0, -1), (0, 1)),
    "forward-diagonal": ((1, -1), (1, 1)),
    "backward-diagonal": ((-1, -1), (-1, 1)),
    "right": ((0, 1),),
    "left": ((0, -1),),
}
COMPASS = {
    "north": (1, 0),
    "north-east": (1, 1),
    "east": (0, 1),
    "south-east": (-1, 1),
    "south": (-1, 0),
    "south-west": (-1, -1),
    "west": (0, -1),
    "north-west": (1, -1),
}
ARROW = re.compile("[-–—=]*>|→")


def _headings(value: Any) -> list[Heading]:
    typed = plain_word(text(value))
    if typed in ("up", "down"):
        meant = ("north", "forward") if typed == "up" else ("south", "backward")
        remedy = "Write '{}' for both sides alike, or '{}' for each side's own.".format(*meant)
        raise Mistake(f"'{typed}' could mean two things.", remedy)
    if re.search("clockwise|round", typed):
        remedy = f"On a ring, write 'any'. Must pieces go one way only? {TRY_A_TABLE}"
        raise Mistake(f"'{typed}' is not a direction.", remedy)
    try:
        name = word(re.sub(r"^(north|south)(?=[ew])", r"\1 ", typed), [*DIRECTIONS, *COMPASS])
    except Mistake as mistake:
        raise lacking(typed) or mistake from None
    if name in COMPASS:
        return [Compass(*COMPASS[name], name)]
    return [Direction(*pair) for pair in DIRECTIONS[name]]


def read_directions(value: Any) -> tuple[Heading, ...]:
    return tuple(sorted({heading for each in items(value, _headings) for heading in each}))


def _amount(value: Any) -> range:
    typed = plain_word(text(value))
    if re.search(r"\b(both|all|each|every|alike|same|equal)\b", typed):
        remedy = "To take the same number from every heap, add the line 'take alike: any'."
        raise Mistake(f"'{text(value)}' is not an amount to take from one heap.", remedy)
    if span := re.fullmatch(r"([0-9]+) ?(?:[-–]|to) ?([0-9]+)", text(value).strip().lower()):
        least = whole_number(span[1], 1, MOST_IN_HEAP)
        return range(least, whole_number(span[2], least, MOST_IN_HEAP) + 1)
    if len(re.findall("[0-9]+", typed)) > 1 and " " in typed:
        raise Mistake(
            f"Cannot read the amounts '{text(value)}'.", "Write a list such as [1, 2, 3]."
        )
    if typed.isalpha():
        if typed != "any":
            cause = f"'{text(value)}' is not an amount: what may be taken is fixed in advance."
            raise lacking(typed) or Mistake(cause, "Write 'any', or a list such as [1, 2].")
        return range(1, MOST_IN_HEAP + 1)
    return range(count := whole_number(value, 1, MOST_IN_HEAP), count + 1)


def read_take(value: Any) -> tuple[int, ...]:
    amounts = number_list(value, _amount)
    return tuple(sorted({count for each in amounts for count in each}))


def _pattern(drawn: str, directions: Any) -> Pattern:
    example = "Write it as 'X O . -> . O X: right': X is the mover's piece, and O the other's."
    halves = [half.translate(SQUARES) for half in ARROW.split(drawn)]
    if len(halves) != 2 or not re.fullmatch("[XO.]+", "".join(halves)):
        raise lacking(drawn) or Mistake(f"Cannot read the change '{drawn}'.", example)
    before, after = halves
    if len(before) != len(after):
        cause = f"'{drawn}' has {len(before)} squares before and {len(after)} after."
        raise Mistake(cause, "Draw the same squares on both sides, with '.' for an empty one.")
    if before == after:
        raise Mistake(f"'{drawn}' changes nothing, and a player cannot pass.", example)
    if directions is None and len(before) > 1:
        raise Mistake(f"'{drawn}' has no direction.", "Add one after its colon, such as 'any'.")
    ways = () if directions is None else read_directions(directions)
    return Pattern(before, after, ways if len(before) > 1 else ())


def read_changes(value: Any) -> tuple[Pattern, ...]:
    listed = value if isinstance(value, list) else [value]
    pairs = [
        pair
        for each in listed
        for pair in (each if isinstance(each, dict) else {text(each): None}).items()
    ]
    if len(pairs) > MOST_CHANGES:
        raise Mistake(f"There are {len(pairs)} changes.", f"The limit is {MOST_CHANGES}.")
    found = []
    for drawn, directions in pairs:
        try:
            found.append(_pattern(drawn, directions))
        except Mistake as mistake:
            raise Mistake(mistake.cause, mistake.remedy, drawn) from None
    return tuple(found)
