"""The kit code: a short hash of everything that the operator's paper depends on.

Codes are printed and logged, so they must never change. What is hashed is therefore written out
here, under names of its own. A new fact needs a line, with the value at which it is left out.
"""

import json
from collections.abc import Sequence
from hashlib import sha256

from simulator.definition.model import End, Ending, Recipe, Reward, Rules, Way
from simulator.supplies import Colour

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels or digits: never a word, a number or a date


def _unless_usual(*facts: tuple[str, object, object]) -> dict[str, object]:
    return {name: value for name, value, usual in facts if value != usual}


def _way_name(way: Way) -> str:
    drawn = way.setting[:2] if way.key == "change" else ()
    drawn = map(str, way.setting.squares) if way.key == "to" else drawn
    return " ".join([way.key, *drawn, *(["XO"[way.sides[0]]] if len(way.sides) == 1 else [])])


def _has_a_line_of_its_own(end: End) -> bool:
    return len(end.sides) == 2 and end.ending in (Ending.LINE, Ending.FAR_ROW, Ending.NO_MOVE)


def _ends(rules: Rules) -> list[object]:
    """All of them in their order, unless each is hashed by name. What places are called is not."""
    if all(map(_has_a_line_of_its_own, rules.ends)):
        return []
    return [
        (
            str(end.ending),
            int(end.result),
            end.length,
            end.sides,
            sorted(p.sets for p in end.places),
        )
        for end in rules.ends
    ]


def _game(rules: Rules) -> dict[str, object]:
    plain = list(filter(_has_a_line_of_its_own, rules.ends))
    results = {end.ending: int(end.result) for end in plain}
    lines = [(end.length, int(end.result)) for end in plain if end.ending is Ending.LINE]
    return _unless_usual(
        ("board", rules.board, ()),
        ("heaps", rules.heaps, ()),
        ("shared_pieces", rules.shared_pieces, False),
        *((_way_name(way), way.key in ("bite", "to") or way.setting, ()) for way in rules.ways),
        ("links", rules.links, ()),
        ("repeat", rules.repeat, False),
        ("mirror_openings", rules.mirror_openings, True),
        ("lines", lines, []),
        ("far_row", results.get(Ending.FAR_ROW), None),
        ("cannot_move", results.get(Ending.NO_MOVE, 2), 2),
        ("ends", _ends(rules), []),
        ("ring", rules.ring, 0),
        ("table", rules.table and rules.table.digest, None),
    )


def _reward(reward: Reward | None) -> dict[str, object] | None:
    return {"target": reward.target, "beads": reward.beads, "keep": reward.keep} if reward else None


def _machine(recipe: Recipe) -> dict[str, object]:
    return _unless_usual(
        ("plays", recipe.plays, None),
        ("beads", recipe.beads, (1,)),
        ("after_win", _reward(recipe.after_win), None),
        ("after_draw", _reward(recipe.after_draw), None),
        ("after_loss", _reward(recipe.after_loss), _reward(Reward("last move", -1))),
        ("empty_box", recipe.empty_box, "resign"),
        ("no_box_for", recipe.no_box_for, ()),
        ("opening", recipe.opening, ""),
        ("symmetry", recipe.symmetry, True),
        ("merge_twins", recipe.merge_twins, True),
        ("most_beads", recipe.most_beads, None),
        ("shared", recipe.shared, False),
        ("most_of_colour", recipe.most_of_colour, None),
        ("either", recipe.either, False),
        ("number_by_heap", recipe.number_by_heap, False),
        ("guided", recipe.guided, False),
        ("refill", recipe.refill, 0),
    )


def _letters(facts: object) -> str:
    digest = sha256(json.dumps(facts, sort_keys=True).encode("ascii")).digest()
    number = int.from_bytes(digest, "big")
    code = "".join(_LETTERS[number // 20**place % 20] for place in range(6))
    return f"{code[:3]}-{code[3:]}"


def game_code(rules: Rules) -> str:
    """A code for the game alone, whatever machine plays it."""
    return _letters(_game(rules))


def kit_code(
    rules: Rules,
    recipe: Recipe,
    colours: tuple[Colour, ...],
    by_square: bool,
    own_rows: Sequence[object],
) -> str:
    keys = [(colour.name, colour.letter) for colour in colours]
    return _letters([_game(rules), _machine(recipe), keys, by_square, *own_rows])
