"""The catalogue, with the facts that any sentence of a printed kit may mention."""

from kit.text.catalogue import t, t_all
from kit.text.names import shown_name
from simulator.machine.machine import Machine


class KitWords:
    def __init__(self, machine: Machine) -> None:
        first, second = names = [piece.name for piece in machine.definition.pieces]
        self.facts: dict[str, object] = {
            "name": machine.name,
            "code": machine.code,
            "boxes": len(machine.boxes),
            "beads": int(machine.start.sum()),
            "machine": names[machine.side],
            "human": names[1 - machine.side],
            "first": first,
            "second": second,
            "container": shown_name("container", machine.definition.supplies.container.name),
        }

    def __call__(self, key: str, /, **facts: object) -> str:
        return t(key, **self.facts | facts)

    def all(self, family: str, /, **facts: object) -> list[str]:
        return t_all(family, **self.facts | facts)
