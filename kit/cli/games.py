"""`matchbox games`"""

from kit.cli.options import Json
from kit.cli.terminal import say, say_json, say_table


def games(json: Json = False) -> None:
    """List the built-in games."""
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
    rows = [(game, m.definition.about, f"{len(m.boxes):,}") for game, m in machines.items()]
    say_table(["Game", "About", "Boxes"], rows, left=2)
    say("\nPrint one with 'matchbox build GAME', or copy one: 'matchbox new FILE --from GAME'.")
