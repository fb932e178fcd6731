"""A JSON Schema of the definition, made from its models, with which editors complete the keys."""

import json

from simulator.definition.schema import (
    BESIDE,
    RESULT,
    DefinitionFile,
    PieceSection,
    SideEnds,
    SideMoves,
    TabledFile,
)
from simulator.reading.fields import WORDS, Reads, Section, Shape, any_shape
from simulator.templates import built_in_files

_SPELLINGS = {"x": "X", "o": "O", "x only": "X only", "o only": "O only"}
_ABOUT = {
    "extends": "A built-in game to start from. Your keys replace its keys.",
    "name": "The game's title, or what a side is called.",
    "about": "A sentence for the cover.",
    "language": "Of all that is printed and shown: en, de, fr, es, or your own .po file.",
    "board": "Rows of X, O, '.' (empty) and '#' (blocked), points joined by lines, or a ring.",
    "count to": "The target of a game of counting upwards, in place of a board.",
    "places": "Names for a set of squares, or for a list of sets.",
    "table": "A file that lists every move, in place of a board, moves and endings.",
    "rules": "How a table's game is played, in your own sentences.",
    "heaps": "The heaps' sizes, in place of a board.",
    "shared pieces": "Both sides use X.",
    "mirror openings": "With false, neither side's first move may be a mirror image of another.",
    "moves": "What a player may do on a turn.",
    "place": "Put a piece on an empty square.",
    "pieces each": "A player places this many pieces before making any other move.",
    "step": "Move a piece to the next square, if it is empty.",
    "capture": "Move a piece onto the enemy next to it, which leaves.",
    "jump": "Jump over the enemy next to a piece, which leaves.",
    "change": "Moves drawn before and after, each with its directions. X is the mover's piece.",
    "must capture": "If a capture or a jump is possible, one must be made.",
    "kings": "A piece that reaches the far row moves in these directions.",
    "take": "Take this many from one heap.",
    "take alike": "Take the same number from every heap.",
    "bite": "Remove a piece, with all below it and to its right.",
    "leave": "A piece on that edge steps off the board.",
    "add": "Count on by this many.",
    "X only": "For the first side alone.",
    "O only": "For the second side alone.",
    "end": "How the game ends, each for the player to whom it happens.",
    "cannot move": "The result for a player who has no move.",
    "reach far row": "The result for a player whose piece gets to the far row.",
    "no pieces left": "The result for a player whose last piece has left the board.",
    "repeat": "Allows a game that can come round again.",
    "machine": "The machine's recipe.",
    "plays": "The machine's side, or either in turn. By default, one that can avoid losing.",
    "beads": "Beads for each move in a new box. A list goes by turn.",
    "after a win": "How the beads change when the machine wins.",
    "after a draw": "How the beads change after a draw.",
    "after a loss": "How the beads change when the machine loses.",
    "empty box": "What the operator does with an empty box.",
    "no box for": "Positions that the operator plays without a box.",
    "opening": "A fixed first move.",
    "symmetry": "Whether turned and mirrored boards share a box.",
    "twin moves": "Whether moves that mirror each other share a colour.",
    "most beads": "Beads are added only until a box holds this many, or this many of each colour.",
    "number by": "Whether boxes are numbered in the order of play, or by the heap's size.",
    "own boxes": "A table of the boxes that you already have. See: matchbox boxes GAME --csv FILE",
    "other boards": "What the machine does on a board that its own boxes leave out.",
    "learns from": "Whether a class shares what it learns.",
    "supplies": "What you own.",
    "container": "What the beads are kept in.",
    "bead": "The kind of bead.",
    "colours": "The colours that you own, or bright, or numbers.",
    "colour by": "Whether a colour stands for a move or for a square.",
    "pieces": "What the sides are called, and how they look.",
    "X": "The first side.",
    "O": "The second side.",
    "look": "The shape of its pieces.",
}


def _shape(model: type[Section]) -> Shape:
    keys: dict[str, Shape] = {}
    for key, field in zip(model.key_names(), model.model_fields.values(), strict=True):
        shapes = [each.shape for each in field.metadata if isinstance(each, Reads)]
        if isinstance(inner := field.annotation, type) and issubclass(inner, Section):
            shapes = [_shape(inner), *([WORDS] if inner is PieceSection else [])]
        if shapes:  # a key may be left empty, to take away what `extends` brought
            key = _SPELLINGS.get(key, key)
            keys[key] = {"description": _ABOUT[key], **any_shape(*shapes, {"type": "null"})}
    shape: Shape = {"type": "object", "properties": keys, "additionalProperties": False}
    if issubclass(model, SideMoves):
        limit = {"description": "Limits the moves that end on a place.", "const": BESIDE}
        shape["patternProperties"] = {"^to ": limit}
    if issubclass(model, SideEnds):
        line = {"description": "The result for a player who makes a line.", **RESULT.shape}
        placed = {"description": "The result for a player who does that.", **RESULT.shape}
        keys["3 in a row"] = line
        shape["patternProperties"] = {
            r"^\w+ in a row$": line,
            "^(fill|connect|reach) (?!far row$)": placed,
        }
    return shape


def schema_text() -> str:
    """It knows each key's usual spelling. The reader itself forgives more."""
    shape = _shape(DefinitionFile)
    shape["properties"] = _shape(TabledFile)["properties"] | shape["properties"]
    shape["properties"]["extends"]["anyOf"][0] = {"enum": list(built_in_files())}
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A matchbox definition"}
    stuck = {"required": ["cannot move"]}
    each_side = {"required": ["X only", "O only"], "properties": {"X only": stuck, "O only": stuck}}
    whole = {
        "if": {"required": ["table"]},
        "else": {
            "properties": {"end": any_shape(stuck, each_side)},
            **any_shape({"required": ["extends"]}, {"required": ["moves", "end"]}),
        },
    }
    return json.dumps({**head, **shape, **whole}, indent=1, ensure_ascii=False) + "\n"
