"""What things are called in a sentence. Their own names are identifiers, and never change."""

import re
from typing import TYPE_CHECKING, Literal

from kit.text.catalogue import catalogue, t, variant
from simulator.definition.model import SIDES, Side
from simulator.game.graph import Edge, Graph, Position
from simulator.machine.opponents import OPPONENTS
from simulator.supplies import Colour

if TYPE_CHECKING:
    from simulator.forecast.scenario import Scenario
    from simulator.machine.machine import Machine

MoveForm = Literal["written", "spoken", "human", "machine", "opening"]


def shown_name(family: str, name: str) -> str:
    """A name that the catalogue does not have is the user's own, and is shown as it is."""
    key = variant(family, name)
    return name if key == family else t(key)


def own_words(text: str) -> str:
    """A definition's text: translated if a built-in has it, and else as it was typed."""
    return catalogue().names.get(text, text)


def kit_name(machine: "Machine") -> str:
    return own_words(machine.name)


def piece_name(machine: "Machine", side: Side) -> str:
    return own_words(machine.definition.pieces[side].name)


def side_name(side: Side) -> str:
    return shown_name("side", SIDES[side])


def opponent_words(scenario: "Scenario") -> str:
    style, _, share = scenario.name.partition(":")
    if style in OPPONENTS and re.fullmatch(r"0?\.\d+", share):
        return t("opponent.mixture", who=t(f"opponent.{style}"), share=float(share))
    key = variant("opponent", scenario.name)
    return t("opponent" if key == "opponent" else key, name=scenario.name)


def move_words(graph: Graph, edge: Edge, form: MoveForm = "spoken") -> str:
    """`written` is the log's `a1-a2` and `spoken` is `a1 to a2`. The others are whole sentences."""
    move, names = graph.move_of(edge), graph.referee.geometry.names
    kind = "add" if graph.rules.count_to else move.kind
    if kind == "change" and move.travels:
        kind = "capture" if not move.onto_empty else "jump" if move.effects[2:] else "step"
    key = variant(f"move.{form}", kind, len(graph.rules.heaps) == 1 and "one")
    return t(
        key,
        move=move.name,
        origin=names[move.origin],
        target=names[move.target],
        count=move.count,
        squares=sorted(names[square] for square in move.squares),
    )


def layout_of(graph: Graph) -> str:
    """The detail of a message's key that suits its kind of board."""
    rules = graph.rules
    return "count" if rules.count_to else "picture" if rules.table else "ring" if rules.ring else ""


def repeat_words(machine: "Machine", position: Position) -> str:
    """Why a game that came round again to this position is over."""
    box = machine.box_at(position)
    return t(variant("table.repeat", box and "box"), box=box and box.number)


def colour_name(colour: Colour) -> str:
    return shown_name("colour", colour.name)


def bead_words(colour: Colour, count: int | None = None, letter: bool = False) -> str:
    """`black`, `2 black (K)` or `token 3`."""
    kind = "token" if colour.is_token else "letter" if letter else "plain"
    key = variant(f"bead.{kind}", count is not None and "count")
    return t(key, colour=colour_name(colour), letter=colour.letter, count=count)


def winner_choices(draws: bool) -> list[str]:
    """What a recorder circles."""
    words = ("win", "loss", "draw") if draws else ("win", "loss")
    return [t(f"circled.{word}") for word in words]


def odds_words(chance: float) -> str:
    return t("verdict.rare" if chance < 0.002 else "verdict.odds", times=1 / max(chance, 0.002))
