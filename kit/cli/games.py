"""`matchbox games`"""

from kit.cli.options import Json
from kit.terminal.console import say_json, show
from kit.text.catalogue import number, t, t_all


def games(json: Json = False) -> None:
    """List the built-in games."""
    from kit.text.blocks import Tabular
    from simulator.machine.machine import load_machine
    from simulator.templates import built_in_files

    machines = {game: load_machine(game) for game in built_in_files()}
    if json:
        say_json(
            [
                {
                    "game": game,
                    "name": machine.name,
                    "about": machine.definition.about,
                    "boxes": len(machine.boxes),
                    "beads": int(machine.start.sum()),
                    "colours": machine.colours_needed,
                }
                for game, machine in machines.items()
            ]
        )
        return
    rows = [(game, m.definition.about, number(len(m.boxes))) for game, m in machines.items()]
    show([Tabular(t_all("games.column"), rows, 2), "", t("games.next")])
