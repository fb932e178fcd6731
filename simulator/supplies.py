"""The things a kit is made of: containers, beads and colours."""

from dataclasses import dataclass
from typing import Literal

from simulator.templates import read_template

DICE, FACES = "dice", 6  # a die takes the place of all of a sheet's beads


@dataclass(frozen=True)
class Container:
    """What holds one box's beads. Sizes are inside sizes in mm."""

    name: str
    length: float
    width: float
    height: float
    form: Literal["tray", "cup", "mat", "sheet"] = "tray"

    @property
    def is_paper(self) -> bool:
        return self.form in ("mat", "sheet")

    @property
    def is_sheet(self) -> bool:
        return self.form == "sheet"


@dataclass(frozen=True)
class Bead:
    """A kind of bead: its diameter (`size`) and its `height` along the axis, in mm."""

    name: str
    shape: Literal["round", "tube", "lentil"]
    size: float
    height: float
    friction: float = 0.3
    colours: tuple[str, ...] = ()  # the only colours it is sold in, if it is a sweet


@dataclass(frozen=True)
class Colour:
    """A bead colour, or a numbered token. Its letter carries the key through a photocopy."""

    name: str
    hex: str
    letter: str
    hama: str = ""

    @property
    def is_token(self) -> bool:
        return self.letter.isdigit()

    @property
    def in_log(self) -> str:
        """What follows the box's number there."""
        return f"#{self.letter}" if self.is_token else self.letter


def token(number: int) -> Colour:
    return Colour(f"#{number}", "FFFFFF", str(number))


def listed_containers() -> dict[str, Container]:
    listed = read_template("supplies.yaml")["containers"]
    return {name: Container(name, **sizes) for name, sizes in listed.items()}


def listed_beads() -> dict[str, Bead]:
    listed = read_template("supplies.yaml")["beads"]
    return {
        name: Bead(name, **{**facts, "colours": tuple(facts.get("colours", ()))})
        for name, facts in listed.items()
    }


def listed_colours() -> dict[str, Colour]:
    listed = read_template("supplies.yaml")["colours"]
    return {name: Colour(name, **facts) for name, facts in listed.items()}
