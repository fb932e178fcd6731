"""The kit code: a short hash of everything that the operator's paper depends on.

Codes are printed and logged, so they must never change. Keys at their default are left out,
which lets a new key be added without touching the codes of kits that do not use it.
"""

import json
from dataclasses import asdict
from hashlib import sha256
from typing import Any

from simulator.definition.model import Recipe, Result, Rules
from simulator.supplies import Colour

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels or digits: never a word, a number or a date


def _differences(value: Any, default: Any) -> dict[str, Any]:
    defaults = asdict(default)
    return {key: item for key, item in asdict(value).items() if item != defaults[key]}


def _letters(facts: object) -> str:
    digest = sha256(json.dumps(facts, sort_keys=True).encode("ascii")).digest()
    number = int.from_bytes(digest, "big")
    code = "".join(_LETTERS[number // 20**place % 20] for place in range(6))
    return f"{code[:3]}-{code[3:]}"


def game_code(rules: Rules) -> str:
    """A code for the game alone, whatever machine plays it."""
    return _letters(_differences(rules, Rules(Result.LOSS)))


def kit_code(rules: Rules, recipe: Recipe, colours: tuple[Colour, ...], by_square: bool) -> str:
    keys = [(colour.name, colour.letter) for colour in colours]
    game, machine = _differences(rules, Rules(Result.LOSS)), _differences(recipe, Recipe())
    return _letters([game, machine, keys, by_square])
