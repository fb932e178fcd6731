"""How a printer wants its pages. All is drawn in colour, and styled only as it is painted."""

from dataclasses import dataclass
from typing import TypeVar

from kit.drawing.scene import Hue, Placed, Scene, Shape, Text, Typeset

C = TypeVar("C", str, str | None)


@dataclass(frozen=True)
class Style:
    mono: bool = False

    def colour(self, colour: C) -> C:
        return colour.plain if self.mono and isinstance(colour, Hue) else colour

    def applied(self, scene: Scene) -> Scene:
        if not self.mono:
            return scene
        scene = scene.plain or scene
        return Scene(scene.width, scene.height, [*map(self._part, scene.parts)])

    def _part(self, part: Shape | Typeset | Placed) -> Shape | Typeset | Placed:
        if isinstance(part, Typeset):
            return part
        if isinstance(part, Placed):
            return part._replace(scene=self.applied(part.scene))
        if isinstance(part, Text):
            return part._replace(colour=self.colour(part.colour))
        fill, stroke = self.colour(part.ink.fill), self.colour(part.ink.stroke)
        return part._replace(ink=part.ink._replace(fill=fill, stroke=stroke))


IN_COLOUR = Style()
