"""From --vary to the kits of an experiment."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import NamedTuple

from kit.terminal.rates import parse_rate
from simulator.definition.load import with_key
from simulator.definition.schema import MachineSection
from simulator.errors import MatchboxError
from simulator.forecast.scenario import Slips
from simulator.machine.machine import Machine
from simulator.reading.document import plain_word
from simulator.reading.text import one_line

MOST_KITS = 12  # that one chart can tell apart
_SIZES = ("heaps", "count to")
_OTHER_NAMES = {"heap": "heaps", "opponents": "opponent"}
_SLIPS = {name.replace("_", " "): [name] for name in asdict(Slips())} | {
    "slips": [*asdict(Slips())]
}


class Variant(NamedTuple):
    label: str
    machine: Machine
    slips: Slips
    varied: str = ""
    opponent: str = ""  # if that is what varies


def only_one(vary: Sequence[str] | None) -> str | None:
    if vary and vary[1:]:
        raise MatchboxError("Only one key can be varied at a time.", "Give --vary once.")
    return vary[0] if vary else None


def varied_values(typed: str, example: str) -> tuple[str, list[str]]:
    key, _, listed = one_line(typed).partition("=")
    # Commas inside brackets belong to one value. So do all commas, where semicolons part them.
    mark = ";" if ";" in listed else ","
    values = [v.strip() for v in re.findall(rf"(?:\[.*?\]|\{{.*?\}}|[^{mark}])+", listed)]
    if len(values := [*dict.fromkeys(filter(None, values))]) < 2:
        cause = f"--vary needs a key and two or more values, not '{typed[:60]}'."
        raise MatchboxError(cause, f'Write it as --vary "{example}".')
    return key.strip(), values


def _values(typed: str) -> tuple[str, list[str]]:
    key, values = varied_values(typed, "beads=1,2,4")
    keys = [*MachineSection.key_names(), *_SLIPS, "opponent", *_SIZES]
    if (key := _OTHER_NAMES.get(plain_word(key), plain_word(key))) not in keys:
        raise MatchboxError(f"Cannot vary '{key[:40]}'.", f"Choose from: {', '.join(keys)}.")
    return key, values


def _changed(kit: Variant, key: str, value: str) -> Variant:
    if key in _SLIPS:
        return kit._replace(
            slips=replace(kit.slips, **dict.fromkeys(_SLIPS[key], parse_rate(value)))
        )
    if key == "opponent":
        return kit._replace(opponent=value)
    if key == "beads" and kit.machine.recipe.own_counts:
        cause = "This kit's table of boxes gives its beads, so 'beads' would change nothing."
        raise MatchboxError(cause, "Empty that column, or vary another key.")
    braced = f"{{{value}}}" if re.fullmatch(r"[\w ]+:.*", value) else value
    try:
        definition = with_key(kit.machine.definition, key, braced)
        return kit._replace(machine=Machine(definition, kit.machine.most_positions))
    except MatchboxError as error:
        own = kit.machine.recipe.own_boxes
        if own and key in ("plays", *_SIZES):
            cause = f"With '{key}: {value[:60]}', the boxes in {own.file.name} do not fit."
            raise MatchboxError(cause, "Vary this in a kit that has no 'own boxes'.") from None
        raise MatchboxError(f"With '{key}: {value[:60]}': {error.cause}", error.remedy) from None


def variants(kits: list[Variant], vary: str | None) -> Iterator[Variant]:
    key, values = ("", [""]) if vary is None else _values(vary)
    if (count := len(kits) * len(values)) > MOST_KITS:
        raise MatchboxError(f"That is {count} kinds of kit.", f"Compare up to {MOST_KITS} at once.")
    if vary is None:
        yield from kits
        return
    for kit in kits:
        for value in values:
            varied = f"{key} = {value}"
            label = f"{kit.label}, {varied}" if kits[1:] else varied
            yield _changed(kit, key, value)._replace(label=label, varied=varied)
