"""What inventors ask for that no key can say, and what to write instead."""

import re

from simulator.reading.fields import Mistake

TRY_A_TABLE = "Any such game can be given as a 'table' of its moves: see docs/guides/table.md."
_ANOTHER_GAME = "That is another game, in which the other side may be the one that wins."
_LACKING = (
    (
        r"dice|die|rolls?|spin(ner)?|cards?|deck|coin|toss|random|chance|luck|shuffle",
        "Games with dice, cards or other chance cannot be written: with luck, no machine is "
        "unbeatable.",
        f"You could let the player choose the number, as in 'take: [1, 2, 3]'. {_ANOTHER_GAME}",
    ),
    (
        r"hidden|hide|secret|face down|fog|simultaneous|at the same time",
        "Games with hidden pieces or secret moves cannot be written: a box must show everything.",
        f"You could have every piece in view, and let the players take turns. {_ANOTHER_GAME}",
    ),
    (
        r"players?|teams?|(third|three|four)( side)?s?|[zy] only|solitaire",
        "A game has exactly two players, X and O.",
        "To name them use 'pieces'. To give them different moves use 'X only' and 'O only'.",
    ),
    (
        r"scores?|scoring|points?|majority|most (pieces|squares|boxes|lines|seeds)|territory",
        "No key keeps a score.",
        TRY_A_TABLE,
    ),
    (
        r"(extra|another|second|double|bonus) (turn|move|go)s?|again|(two|2) moves|moves per turn"
        r"|multi(ple)?|chain|twice|pass(es|ing)?|skip",
        "No key lets a player move twice or pass.",
        TRY_A_TABLE,
    ),
    (
        r"sow(s|ing)?|seeds?|pits?|stores?|flips?|outflank|surround|enclose|split|stack|fingers?",
        "No key has such a rule.",
        TRY_A_TABLE,
    ),
    (
        r"count(ing)?|target|total",
        "There is no such key here.",
        "A game of counting has 'count to: 21', with 'add: 1-3' under 'moves'. "
        f"Does it keep a score? {TRY_A_TABLE}",
    ),
    (
        r"connect(s|ion|ed)?|path|bridge|join|link",
        "There is no such key here.",
        "Under 'end', write two places to join, as in 'connect top and bottom: win'.",
    ),
    (
        r"slides?|rook|bishop|queen|distance|range",
        "A move has a fixed length.",
        "Write a 'change' for each length, such as 'X . . -> . . X: straight'.",
    ),
    (r"knights?|leap", "A move runs along one straight line.", TRY_A_TABLE),
    (
        r"[xo] only",
        "Only moves and endings can differ between the sides.",
        "Write it under 'moves:' or under 'end:'.",
    ),
    (
        r"last",
        "There is no such ending, but after the last one is taken, the other player cannot move.",
        "If taking it wins, write 'cannot move: lose'. If it loses, write 'cannot move: win'.",
    ),
    (
        r"full|filled|no (space|room)",
        "There is no such ending, but on a full board a player cannot move.",
        "Write 'cannot move: draw'.",
    ),
    (
        r"eats?|kills?|attacks?",
        "There is no such move.",
        "To take an enemy piece, write 'capture' or 'jump'.",
    ),
    (
        r"(capture|take|lose) all|no pieces",
        "There is no such key here.",
        "Under 'end', write 'no pieces left: lose', or 'win' if that is the aim.",
    ),
)


def lacking(typed: str, *within: str | int) -> Mistake | None:
    """The refusal of a key or a word that asks for one of these."""
    for words, cause, remedy in _LACKING:
        if re.search(rf"\b({words})\b", typed):
            return Mistake(f"'{typed}' is not possible. {cause}", remedy, *within)
    return None
