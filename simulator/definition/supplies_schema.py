"""The keys under `supplies`: listed things by name, or the user's own by size and colour."""

import re
from collections.abc import Iterable
from dataclasses import replace
from string import ascii_uppercase
from typing import Annotated, Any

from simulator.definition.model import Supplies
from simulator.errors import did_you_mean
from simulator.reading.document import plain_word
from simulator.reading.fields import (
    Mistake,
    Reads,
    Section,
    Text,
    items,
    measure,
    one_of,
    section,
    text,
    word,
)
from simulator.reading.text import one_line
from simulator.supplies import DICE, Bead, Colour, Container, listed_beads, listed_colours
from simulator.supplies import listed_containers as containers

_LETTERS = [letter for letter in ascii_uppercase if letter not in "OX"]  # O and X are pieces
_MOST_NAME = 20


class OwnContainer(Section):
    name: Text = "box"
    length: Annotated[float, measure(15, 250)]
    width: Annotated[float, measure(15, 180)]
    height: Annotated[float, measure(4, 250)]
    form: Annotated[Any, one_of("tray", "cup")] = "tray"


class OwnBead(Section):
    name: Text = "bead"
    shape: Annotated[Any, one_of("round", "tube", "lentil")] = "round"
    size: Annotated[float, measure(2, 40)]
    height: Annotated[float, measure(1, 40)] = 0
    friction: Annotated[float, measure(0.01, 2)] = 0.3


class OwnColour(Section):
    name: Text
    hex: Text = ""
    letter: Text = ""


def _listed(name: str, choices: Iterable[str], example: str) -> str:
    try:
        return word(name, choices)
    except Mistake as mistake:
        remedy = f"{mistake.remedy} Or give your own sizes in mm, as {example}."
        raise Mistake(mistake.cause, remedy) from None


def _container(value: Any) -> Container:
    if isinstance(value, str):
        sizes = re.split(r"\s*[x×]\s*(?=\d)", value.lower())
        if len(sizes) != 3:
            return containers()[_listed(value, containers(), "60 x 40 x 20")]
        value = dict(zip(("length", "width", "height"), sizes, strict=True))
    own = section(OwnContainer, value)
    length, width = max(own.length, own.width), min(own.length, own.width)
    return Container(one_line(own.name), length, width, own.height, own.form)


def _bead(value: Any) -> Bead:
    if isinstance(value, str):
        name = re.sub(r"(?i)^(a |one )?die$", DICE, re.sub(r"(\d)mm", r"\1 mm", value))
        return listed_beads()[_listed(name, listed_beads(), "{shape: lentil, size: 14, height: 6}")]
    own = section(OwnBead, value)
    height = own.size if own.shape == "round" else own.height
    usual = own.size / 2 if own.shape == "lentil" else own.size
    return Bead(one_line(own.name), own.shape, own.size, height or usual, own.friction)


def _colour(value: Any) -> OwnColour:
    """`red`, `{teal: "#008080"}` or `{name: teal, hex: "#008080", letter: T}`."""
    if not isinstance(value, dict):
        value = {"name": value}
    elif len(value) == 1 and "name" not in value:
        [(name, rest)] = value.items()
        value = {"name": name, **(rest if isinstance(rest, dict) else {"hex": rest})}
    own = section(OwnColour, value)
    name = plain_word(own.name).replace("gray", "grey")
    if not 0 < len(name) <= _MOST_NAME:
        raise Mistake(f"'{own.name}' cannot name a colour.", f"Use 1 to {_MOST_NAME} letters.")
    if not own.hex and name not in listed_colours():
        remedy = did_you_mean(name, listed_colours())
        remedy += f' For a colour of your own, write {{{name}: "#008080"}}.'
        raise Mistake(f"'{own.name}' is not a listed colour.", remedy)
    if own.hex and not re.fullmatch("#?[0-9a-fA-F]{6}", own.hex):
        raise Mistake(f"'{own.hex}' is not a colour value.", 'Write six hex digits: "#008080".')
    if own.letter and own.letter.upper() not in _LETTERS:
        raise Mistake(f"'{own.letter}' cannot be a colour's letter.", "Use A to Z, but not O or X.")
    tidy = {"name": name, "hex": own.hex.lstrip("#").upper(), "letter": own.letter.upper()}
    return own.model_copy(update=tidy)


def _lettered(given: tuple[OwnColour, ...]) -> tuple[Colour, ...]:
    """Chosen letters come first, then listed ones, then a free letter of the name."""
    for index, own in enumerate(given):
        for earlier in given[:index]:
            if own.name == earlier.name:
                raise Mistake(f"'{own.name}' is given twice.", "Keep one of them.", index)
            if own.letter and own.letter == earlier.letter:
                cause = f"'{own.name}' and '{earlier.name}' both have the letter {own.letter}."
                raise Mistake(cause, "Change one of them.", index)
    if len(given) > len(_LETTERS):
        raise Mistake(f"At most {len(_LETTERS)} colours fit.", "Write 'colours: numbers'.")
    listed = listed_colours()
    letters = {own.name: own.letter for own in given if own.letter}
    for own in sorted(given, key=lambda own: own.name not in listed):
        usual = listed[own.name].letter if own.name in listed else ""
        free = (c for c in [*usual, *own.name.upper(), *_LETTERS] if c not in letters.values())
        letters[own.name] = own.letter or next(c for c in free if c in _LETTERS)
    return tuple(
        Colour(own.name, own.hex, letters[own.name])
        if own.hex
        else replace(listed[own.name], letter=letters[own.name])
        for own in given
    )


def colours_named(names: Iterable[str], owned: tuple[Colour, ...]) -> tuple[Colour, ...]:
    """The `owned` colours, and then these listed ones with letters that are still free."""
    given = [OwnColour(name=c.name, hex=c.hex, letter=c.letter) for c in owned]
    return owned + _lettered((*given, *(OwnColour(name=name) for name in names)))[len(owned) :]


def _colours(value: Any) -> tuple[Colour, ...] | str:
    if isinstance(value, str) and plain_word(text(value)) in ("numbers", "number", "bright"):
        return word(value, ("numbers", "bright"))
    if isinstance(value, dict):
        value = [{name: rest} for name, rest in value.items()]
    return _lettered(items(value, _colour))


class SuppliesSection(Section):
    container: Annotated[Container | None, Reads(_container, {"examples": list(containers())})] = (
        None
    )
    bead: Annotated[Bead | None, Reads(_bead, {"examples": list(listed_beads())})] = None
    colours: Annotated[
        tuple[Colour, ...] | str, Reads(_colours, {"examples": ["bright", "numbers"]})
    ] = ()
    colour_by: Annotated[str, one_of("move", "square")] = "move"

    def supplies(self) -> Supplies:
        has_dice = self.bead and self.bead.name == DICE
        return Supplies(
            container=containers()["sheet"]
            if has_dice
            else self.container or containers()["matchbox"],
            bead=self.bead or listed_beads()["hama"],
            colours=() if isinstance(self.colours, str) else self.colours,
            numbers=self.colours == "numbers",
            bright=self.colours == "bright",
            colour_by_square=self.colour_by == "square",
        )
