"""The keys of a definition, and the values that each allows."""

import re
from collections.abc import Container
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import model_validator

from simulator.definition.board import MOST_SIDE, DrawnBoard, read_board
from simulator.definition.limits import TRY_A_TABLE, lacking
from simulator.definition.model import (
    MOST_IN_HEAP,
    NO_BOX_REASONS,
    SIDES,
    Heading,
    Pattern,
    Result,
    Reward,
)
from simulator.definition.move_values import (
    ARROW,
    COMPASS,
    DIRECTIONS,
    read_changes,
    read_directions,
    read_take,
)
from simulator.definition.places import Typed, read_places
from simulator.definition.supplies_schema import SuppliesSection
from simulator.errors import did_you_mean
from simulator.reading.document import plain_word
from simulator.reading.fields import (
    Flag,
    Mistake,
    Reads,
    Section,
    Text,
    any_shape,
    integer,
    items,
    one_of,
    one_or_more,
    text,
    whole,
    whole_number,
    whole_numbers,
    word,
)

MOST_HEAPS = 12
ONLY = "x only", "o only"
BESIDE = "from beside an enemy"
_MOST_RULES, _MOST_IN_RULE = 20, 400
MOST_BEADS = 1000
LOOKS = ("cross", "nought", "pawn", "disc", "square", "stick")
_RESULTS = {"win": Result.WIN, "draw": Result.DRAW, "lose": Result.LOSS}
_TARGETS = ("every move", "last move", "last choice", "block")
KEEP_THE_BLOCK = Reward("block", -1)  # it takes the last bead too
KEEP_AFTER = {
    "last move": [Result.WIN],
    "last choice": [Result.WIN, Result.DRAW],
    "block": [Result.LOSS],
}
_EMPTY_BOXES = ("resign", "any move", "refill", "refill each colour", "never", "never the first",
                "never any colour")  # fmt: skip
_MOST_CAP = 100 * MOST_BEADS
Caps = tuple[int | None, int | None]  # for a box, and for each colour in it
_COUNTS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def _heaps(value: Any) -> tuple[int, ...]:
    heaps = whole_numbers(value, 1, MOST_IN_HEAP)
    if len(heaps) > MOST_HEAPS:
        raise Mistake(f"There are {len(heaps)} heaps.", f"The limit is {MOST_HEAPS}.")
    return heaps


def _repeat(value: Any) -> bool:
    if plain_word(text(value)) not in ("draw", "tie"):
        cause = "A game that comes round again can only be a draw, as a box has no memory."
        raise Mistake(cause, "Write 'repeat: draw'.")
    return True


def _told_rules(value: Any) -> tuple[str, ...]:
    rules = items(value if isinstance(value, list) else [value], text)
    if len(rules) > _MOST_RULES:
        raise Mistake(f"There are {len(rules)} rules.", f"The limit is {_MOST_RULES}.")
    for index in (index for index, rule in enumerate(rules) if len(rule) > _MOST_IN_RULE):
        remedy = f"Keep each to {_MOST_IN_RULE} characters, or split it in two."
        raise Mistake("This rule is too long.", remedy, index)
    return rules


def _new_length(typed: str, known: Container[int]) -> int:
    typed = str(_COUNTS.index(typed)) if typed in _COUNTS else typed
    if (length := whole_number(typed, 2, MOST_SIDE)) in known:
        raise Mistake(f"'{length} in a row' is given twice.", "Keep one of them.")
    return length


def _result(value: Any) -> Result:
    return _RESULTS[word(value, _RESULTS)]


def _beads(value: Any) -> tuple[int, ...]:
    beads = whole_numbers(value, 1, MOST_BEADS)
    while len(beads) > 1 and beads[-1] == beads[-2]:
        beads = beads[:-1]
    return beads


def _cap(value: Any) -> tuple[bool, int]:
    """Whether it is for each colour, and the number."""
    typed, each = re.subn(
        r"\s*((of|for) )?(each|every|per|an?|any) colou?r$", "", text(value).lower()
    )
    try:
        return bool(each), whole_number(typed, 1, _MOST_CAP)
    except Mistake as mistake:
        raise Mistake(mistake.cause, f"{mistake.remedy} Or write '5 of each colour'.") from None


def _caps(value: Any) -> Caps:
    if len(caps := dict(given := items(value, _cap))) < len(given):
        raise Mistake("There are two such limits.", "Give one, or write [50, 10 of each colour].")
    return caps.get(False), caps.get(True)


def _reward(value: Any) -> Reward | None:
    if isinstance(value, str) and plain_word(value) in ("nothing", "none"):
        return None
    if not isinstance(value, dict) or len(value) != 1:
        remedy = "Write one of {every move: 1}, {last move: -1} or nothing."
        raise Mistake("Cannot tell which beads change.", remedy)
    [(key, amount)] = value.items()
    target: Any = word(key, _TARGETS)
    if text(amount).isalpha() or target == "block":
        word(amount, ["keep"])
        return KEEP_THE_BLOCK if target == "block" else Reward(target, keep=True)
    beads = whole_number(amount, -MOST_BEADS, MOST_BEADS)
    return Reward(target, beads) if beads else None


def _empty_box(value: Any) -> tuple[str, int]:
    """The rule, and the beads of each colour that it refills with, if it names a number."""
    typed = (
        " ".join(map(text, *value.items()))
        if isinstance(value, dict) and len(value) == 1
        else text(value)
    )
    if counted := re.fullmatch(
        r"refill (?:with )?([-+\d.]+)(?: of)?(?: each)?(?: colour)?", plain_word(typed)
    ):
        return "refill", whole_number(counted[1], 1, MOST_BEADS)
    plays_on = re.fullmatch(
        r"play on|(play )?(an? )?(random|any)( legal)?( move)?", plain_word(typed)
    )
    return "any move" if plays_on else word(typed, _EMPTY_BOXES), 0


def _no_box_for(value: Any) -> tuple[str, ...]:
    given = items(value, lambda item: word(item, [*NO_BOX_REASONS, "nothing"]))
    return tuple(reason for reason in NO_BOX_REASONS if reason in given)


_DIRECTIONS = one_or_more({"enum": [*DIRECTIONS, *COMPASS]})
_BEADS = any_shape(integer(-MOST_BEADS, MOST_BEADS), {"const": "keep"})
_REWARD = {
    "type": "object",
    "properties": dict.fromkeys(_TARGETS, _BEADS),
    "additionalProperties": False,
}
_CHANGES = {"type": ["object", "array"], "examples": [{"X O . -> . O X": "right"}],
            "propertyNames": {"pattern": "[>→]"},
            "additionalProperties": any_shape(_DIRECTIONS, {"type": "null"})}  # fmt: skip
_CAP, _COLOUR_CAP = integer(1, _MOST_CAP), {"type": "string", "pattern": r"^\d+ of each colour$"}
_REFILL = {"type": "object", "properties": {"refill": integer(1, MOST_BEADS)},
           "additionalProperties": False}  # fmt: skip
_EMPTY_BOX = any_shape({"enum": list(_EMPTY_BOXES)}, _REFILL)
RESULT = Reads(_result, {"enum": list(_RESULTS)})
_POINTS = {"type": ["string", "array", "integer"]}
_RING = {"type": "object", "properties": {"ring": _POINTS, "hub": _POINTS},
         "required": ["ring"], "additionalProperties": False}  # fmt: skip
_BOARD = any_shape({"type": ["string", "array"]}, _RING)
_PLACES = {"type": "object", "additionalProperties": {"type": ["string", "array"]}}
Directions = Annotated[tuple[Heading, ...], Reads(read_directions, _DIRECTIONS)]
_AMOUNT = any_shape(
    {"const": "any"}, integer(1, MOST_IN_HEAP), {"type": "string", "pattern": r"^\d+-\d+$"}
)
Amounts = Annotated[tuple[int, ...], Reads(read_take, one_or_more(_AMOUNT))]
RewardField = Annotated[Reward | None, Reads(_reward, any_shape({"const": "nothing"}, _REWARD))]


class GameSection(Section):
    @classmethod
    def refusal_of(cls, key: str) -> Mistake:
        """A missing ability is no typing mistake."""
        usual = super().refusal_of(key)
        return usual if "belongs under" in usual.remedy else lacking(key, key) or usual


class SideMoves(GameSection):
    place: Annotated[str, one_of("anywhere", "drop")] = ""
    pieces_each: Annotated[int, whole(1, MOST_SIDE**2)] = 0
    step: Directions = ()
    capture: Directions = ()
    jump: Directions = ()
    change: Annotated[tuple[Pattern, ...], Reads(read_changes, _CHANGES)] = ()
    must_capture: Flag = False
    kings: Directions = ()
    take: Amounts = ()
    take_alike: Amounts = ()
    bite: Annotated[str, one_of("down-right")] = ""
    leave: Directions = ()
    add: Amounts = ()
    to: tuple[str, ...] = ()  # the places that a piece may enter only from beside an enemy

    @classmethod
    def gather(cls, given: dict[str, Any]) -> dict[str, Any]:
        limits = {key: value for key, value in given.items() if key.split(" ")[0] == "to"}
        for key, value in limits.items():
            if key == "to" or plain_word(str(value or BESIDE)) != BESIDE:
                remedy = f"The only such limit is 'to PLACE: {BESIDE}'. {TRY_A_TABLE}"
                raise Mistake(f"Cannot read the limit on '{key}'.", remedy, key)
        rest = {key: value for key, value in given.items() if key not in limits}
        return {**rest, "to": tuple(key.removeprefix("to ") for key in limits if limits[key])}

    @classmethod
    def remedy_for(cls, key: str) -> str:
        if ARROW.search(key):
            return "It belongs under 'change:', indented by two more spaces."
        known = [name for name in cls.key_names() if name != "to"]
        return "It belongs under 'end:'." if key == "repeat" else did_you_mean(key, known)


class MovesSection(SideMoves):
    x_only: SideMoves = SideMoves()
    o_only: SideMoves = SideMoves()


class SideEnds(GameSection):
    cannot_move: Annotated[Result | None, RESULT] = None
    reach_far_row: Annotated[Result | None, RESULT] = None
    no_pieces_left: Annotated[Result | None, RESULT] = None
    lines: dict[int, tuple[str, Result]] = {}  # noqa: RUF012 (pydantic copies it)
    with_places: dict[str, Result] = {}  # noqa: RUF012

    @classmethod
    def remedy_for(cls, key: str) -> str:
        if key == "repeat":
            return "It is for both sides, so it belongs directly under 'end:'."
        length = re.match(r"\d+", key)
        known = [f"{length[0] if length else 3} in a row", "fill PLACE", "connect PLACE and PLACE"]
        known += ["reach PLACE", "reach far row", "no pieces left", "cannot move", "repeat", *ONLY]
        return did_you_mean(key, known)

    @classmethod
    def gather(cls, given: dict[str, Any]) -> dict[str, Any]:
        rest: dict[str, Any] = {"lines": {}, "with places": {}}
        for key, value in given.items():
            line = re.fullmatch(r"(\w+) in a (row|line)", key)
            has_place = re.match("(fill|connect|reach) ", key) and key != "reach far row"
            if key in ("lines", "with places"):
                raise Mistake(f"'{key}' is not a key here.", cls.remedy_for(key), key)
            try:
                if not (line or has_place):
                    rest[key] = value
                elif value is not None and line:
                    rest["lines"][_new_length(line[1], rest["lines"])] = key, _result(value)
                elif value is not None:
                    rest["with places"][key] = _result(value)
            except Mistake as mistake:
                raise Mistake(mistake.cause, mistake.remedy, key) from None
        return rest


class EndSection(SideEnds):
    repeat: Annotated[bool, Reads(_repeat, {"const": "draw"})] = False
    x_only: SideEnds = SideEnds()
    o_only: SideEnds = SideEnds()

    @model_validator(mode="after")
    def _each_side_can_be_stuck(self) -> "EndSection":
        owns = zip("XO", (self.x_only, self.o_only), strict=True)
        lacks = [side for side, own in owns if own.cannot_move is self.cannot_move is None]
        if lacks:
            remedy = "Add 'cannot move: lose' (or win, or draw), for a player who has no move."
            raise Mistake(
                f"'cannot move' is missing{'' if lacks[1:] else f' for {lacks[0]}'}.", remedy
            )
        return self


class RepeatSection(Section):
    repeat: Annotated[bool, Reads(_repeat, {"const": "draw"})] = False

    @classmethod
    def remedy_for(cls, key: str) -> str:
        return "A table's 'then' column says how its games end. Only 'repeat: draw' can go here."


class MachineSection(Section):
    plays: Annotated[str, one_of(*SIDES, "either")] = ""
    beads: Annotated[tuple[int, ...], Reads(_beads, one_or_more(integer(1, MOST_BEADS)))] = (1,)
    after_a_win: RewardField = None
    after_a_draw: RewardField = None
    after_a_loss: RewardField = Reward("last move", -1)
    empty_box: Annotated[tuple[str, int], Reads(_empty_box, _EMPTY_BOX)] = ("resign", 0)
    no_box_for: Annotated[
        tuple[str, ...], Reads(_no_box_for, one_or_more({"enum": [*NO_BOX_REASONS, "nothing"]}))
    ] = ()
    opening: Text = ""
    symmetry: Annotated[str, one_of("all", "none")] = "all"
    twin_moves: Annotated[str, one_of("merge", "separate")] = "merge"
    most_beads: Annotated[Caps, Reads(_caps, one_or_more(any_shape(_CAP, _COLOUR_CAP)))] = (
        None,
        None,
    )
    learns_from: Annotated[str, one_of("own games", "class")] = "own games"
    number_by: Annotated[str, one_of("turn", "heap size")] = "turn"
    own_boxes: Text = ""
    other_boards: Annotated[str, one_of("any move")] = ""


class PieceSection(Section):
    name: Text = ""
    look: Annotated[str, one_of(*LOOKS)] = ""


class PiecesSection(Section):
    x: PieceSection = PieceSection()
    o: PieceSection = PieceSection()

    @classmethod
    def gather(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {
            key: {"name": value} if isinstance(value, str) else value
            for key, value in given.items()
        }


class KitKeys(GameSection):
    """Those that any game has, however its moves are given."""

    extends: Text = ""
    name: Text = ""
    about: Text = ""
    language: Text = ""
    machine: MachineSection = MachineSection()
    supplies: SuppliesSection = SuppliesSection()
    pieces: PiecesSection = PiecesSection()


class DefinitionFile(KitKeys):
    board: Annotated[DrawnBoard, Reads(read_board, _BOARD)] = DrawnBoard()
    heaps: Annotated[tuple[int, ...], Reads(_heaps, one_or_more(integer(1, MOST_IN_HEAP)))] = ()
    count_to: Annotated[int, whole(2, MOST_IN_HEAP)] = 0
    places: Annotated[Typed, Reads(read_places, _PLACES)] = {}  # noqa: RUF012
    shared_pieces: Flag = False
    mirror_openings: Flag = True
    moves: MovesSection
    end: EndSection

    @classmethod
    def remedy_for(cls, key: str) -> str:
        if key == "table":
            return "Write the name of its file after it."
        if key == "rules":
            return "It goes only with 'table'. Other games' rules are put into words for you."
        if key in ("ring", "hub"):
            return "It belongs under 'board:', indented by two spaces."
        return (
            "Did you mean 'table'?"
            if get_close_matches(key, ["table"], 1, 0.75)
            else super().remedy_for(key)
        )


class TabledFile(KitKeys):
    table: Text
    rules: Annotated[tuple[str, ...], Reads(_told_rules, {"type": ["array", "string"]})] = ()
    end: RepeatSection = RepeatSection()

    @classmethod
    def gather(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in given.items() if value is not None}

    @classmethod
    def refusal_of(cls, key: str) -> Mistake:
        if key not in DefinitionFile.key_names():
            return Mistake(f"'{key}' is not a key here.", cls.remedy_for(key), key)
        cause = f"'{key}' cannot go with 'table', which gives every board and every move."
        return Mistake(cause, "Remove it.", key)
