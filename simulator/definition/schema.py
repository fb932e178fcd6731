"""The keys of a definition, and the values that each allows."""

import re
from typing import Annotated, Any

from pydantic import PlainValidator

from simulator.definition.model import NO_BOX_REASONS, SIDES, Direction, Result, Reward
from simulator.definition.supplies_schema import SuppliesSection
from simulator.errors import did_you_mean
from simulator.reading.document import plain_word
from simulator.reading.fields import (
    Flag,
    Mistake,
    Section,
    Text,
    items,
    one_of,
    text,
    whole,
    whole_number,
    whole_numbers,
    word,
)

MOST_SIDE = 20
MOST_HEAPS = 12
MOST_IN_HEAP = 250
MOST_BEADS = 1000
DIRECTIONS = {
    "straight": ((1, 0), (-1, 0), (0, -1), (0, 1)),
    "diagonal": ((1, -1), (1, 1), (-1, -1), (-1, 1)),
    "forward": ((1, 0),),
    "backward": ((-1, 0),),
    "sideways": ((0, -1), (0, 1)),
    "forward-diagonal": ((1, -1), (1, 1)),
    "backward-diagonal": ((-1, -1), (-1, 1)),
}
LOOKS = ("cross", "nought", "pawn", "disc", "square", "stick")
_RESULTS = {"win": Result.WIN, "draw": Result.DRAW, "lose": Result.LOSS}
_TARGETS = ("every move", "last move", "last choice", "block")
KEEP_THE_BLOCK = Reward("block", -1)  # it takes the last bead too
KEEP_AFTER = {
    "last move": [Result.WIN],
    "last choice": [Result.WIN, Result.DRAW],
    "block": [Result.LOSS],
}
_COUNTS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
SQUARES = str.maketrans({"x": "X", "×": "X", "o": "O", "0": "O", "-": ".", "_": ".", "·": ".",
                          "…": "...", " ": ""})  # fmt: skip


def _board(value: Any) -> tuple[str, ...]:
    if isinstance(value, list):
        value = "\n".join(" ".join(items(row, text)) for row in value)
    text(value)
    rows: list[str] = []
    for below, typed in enumerate(value.split("\n")):
        row = typed.partition("#")[0].translate(SQUARES)
        if stray := re.search("[^XO.]", row):
            remedy = "Draw it with X, O and '.' for an empty square."
            raise Mistake(f"The board holds '{stray[0]}'.", remedy, "text", below=below)
        if row and rows and len(row) != len(rows[0]):
            cause = f"This row has {len(row)} squares, but the top row has {len(rows[0])}."
            raise Mistake(cause, "Make the rows equally long.", "text", below=below)
        if row:
            rows.append(row)
    if not rows:
        raise Mistake("The board is empty.", "Draw its rows on indented lines below 'board: |'.")
    if max(len(rows), len(rows[0])) > MOST_SIDE:
        raise Mistake("The board is too large.", f"The limit is {MOST_SIDE} squares a side.")
    return tuple(rows)


def _heaps(value: Any) -> tuple[int, ...]:
    heaps = whole_numbers(value, 1, MOST_IN_HEAP)
    if len(heaps) > MOST_HEAPS:
        raise Mistake(f"There are {len(heaps)} heaps.", f"The limit is {MOST_HEAPS}.")
    return heaps


def _directions(value: Any) -> tuple[Direction, ...]:
    names = items(value, lambda item: word(item, DIRECTIONS))
    return tuple(sorted({Direction(*pair) for name in names for pair in DIRECTIONS[name]}))


def _take(value: Any) -> tuple[int, ...]:
    if isinstance(value, str) and value.strip().isalpha():
        word(value, ["any"])
        return tuple(range(1, MOST_IN_HEAP + 1))
    return tuple(sorted(set(whole_numbers(value, 1, MOST_IN_HEAP))))


def _result(value: Any) -> Result:
    return _RESULTS[word(value, _RESULTS)]


def _beads(value: Any) -> tuple[int, ...]:
    beads = whole_numbers(value, 1, MOST_BEADS)
    while len(beads) > 1 and beads[-1] == beads[-2]:
        beads = beads[:-1]
    return beads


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


def _no_box_for(value: Any) -> tuple[str, ...]:
    given = items(value, lambda item: word(item, [*NO_BOX_REASONS, "nothing"]))
    return tuple(reason for reason in NO_BOX_REASONS if reason in given)


Directions = Annotated[tuple[Direction, ...], PlainValidator(_directions)]
RewardField = Annotated[Reward | None, PlainValidator(_reward)]


class MovesSection(Section):
    place: Annotated[str, one_of("anywhere", "drop")] = ""
    step: Directions = ()
    capture: Directions = ()
    take: Annotated[tuple[int, ...], PlainValidator(_take)] = ()
    bite: Annotated[str, one_of("down-right")] = ""


class EndSection(Section):
    cannot_move: Annotated[Result, PlainValidator(_result)]
    reach_far_row: Annotated[Result | None, PlainValidator(_result)] = None
    lines: dict[int, tuple[str, Result]] = {}  # noqa: RUF012 (pydantic copies it)

    @classmethod
    def remedy_for(cls, key: str) -> str:
        length = re.match(r"\d+", key)
        line = f"{length[0] if length else 3} in a row"
        return did_you_mean(key, [line, "reach far row", "cannot move"])

    @classmethod
    def gather(cls, given: dict[str, Any]) -> dict[str, Any]:
        rest: dict[str, Any] = {"lines": {}}
        for key, value in given.items():
            found = re.fullmatch(r"(\w+) in a (row|line)", key)
            if key == "lines":
                raise Mistake("'lines' is not a key here.", cls.remedy_for(key), key)
            if not found:
                rest[key] = value
            elif value is not None:
                typed = str(_COUNTS.index(found[1])) if found[1] in _COUNTS else found[1]
                try:
                    length, result = whole_number(typed, 2, MOST_SIDE), _result(value)
                except Mistake as mistake:
                    raise Mistake(mistake.cause, mistake.remedy, key) from None
                if length in rest["lines"]:
                    raise Mistake(f"'{length} in a row' is given twice.", "Keep one of them.", key)
                rest["lines"][length] = (key, result)
        if rest.get("cannot move") is None and set(rest) <= set(cls.key_names()):
            remedy = "Add 'cannot move: lose' (or win, or draw), for a player who has no move."
            raise Mistake("'cannot move' is missing.", remedy)
        return rest


class MachineSection(Section):
    plays: Annotated[str, one_of(*SIDES)] = ""
    beads: Annotated[tuple[int, ...], PlainValidator(_beads)] = (1,)
    after_a_win: RewardField = None
    after_a_draw: RewardField = None
    after_a_loss: RewardField = Reward("last move", -1)
    empty_box: Annotated[str, one_of("resign", "refill", "never")] = "resign"
    no_box_for: Annotated[tuple[str, ...], PlainValidator(_no_box_for)] = ()
    opening: Text = ""
    symmetry: Annotated[str, one_of("all", "none")] = "all"
    twin_moves: Annotated[str, one_of("merge", "separate")] = "merge"
    most_beads: Annotated[int | None, whole(1, 100 * MOST_BEADS)] = None
    learns_from: Annotated[str, one_of("own games", "class")] = "own games"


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


class DefinitionFile(Section):
    extends: Text = ""
    name: Text = ""
    about: Text = ""
    board: Annotated[tuple[str, ...], PlainValidator(_board)] = ()
    heaps: Annotated[tuple[int, ...], PlainValidator(_heaps)] = ()
    shared_pieces: Flag = False
    moves: MovesSection
    end: EndSection
    machine: MachineSection = MachineSection()
    supplies: SuppliesSection = SuppliesSection()
    pieces: PiecesSection = PiecesSection()
