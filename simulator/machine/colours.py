"""Chooses the colours that a kit uses."""

from simulator.definition.model import Definition
from simulator.supplies import Colour, listed_colours, token

_MOST_CHOSEN = 14  # past this, colours are too alike, and numbered tokens serve better


def fewer_colours(definition: Definition, colours: int) -> str:
    """The command that finds such a kit."""
    file = definition.source.file
    game = f'"{file}"' if " " in file else file
    return f"matchbox tune {game} --colours {colours} --out small-kit.yaml"


def choose_colours(definition: Definition, needed: int) -> tuple[Colour, ...]:
    supplies, listed = definition.supplies, listed_colours()
    owned = supplies.colours or tuple(listed[name] for name in supplies.bead.colours)
    if supplies.numbers or (not owned and needed > _MOST_CHOSEN):
        return tuple(token(number + 1) for number in range(needed))
    owned = owned or tuple(listed.values())
    owned = tuple(c for c in owned if not (supplies.bright and c.name in ("black", "white")))
    if len(owned) < needed:
        has = "are listed" if supplies.colours else f"come as {supplies.bead.name}"
        tuned = f"write a kit that needs fewer with: {fewer_colours(definition, len(owned))}"
        fewer = "write 'colour by: move'." if supplies.colour_by_square else tuned
        raise definition.source.error(
            f"This kit needs {needed} colours, but only {len(owned)} {has}.",
            f"List {needed} under 'colours', write 'colours: numbers' for numbered tokens, "
            f"or {fewer}",
            "supplies",
            "colours" if supplies.colours else "bead",
        )
    return owned[:needed]


def own_colours(definition: Definition, used: set[Colour]) -> tuple[Colour, ...]:
    """Those of an owner's list, in an order that does not depend on its rows'."""
    names = [*(colour.name for colour in definition.supplies.colours), *listed_colours()]
    return tuple(sorted(used, key=lambda c: int(c.letter) if c.is_token else names.index(c.name)))
