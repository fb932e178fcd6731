"""`matchbox games`"""

from dataclasses import replace

from kit.cli.options import Json
from kit.terminal.console import say_json, show
from kit.text.catalogue import number, t, t_all


def games(json: Json = False) -> None:
    """List the built-in games."""
    from kit.text.blocks import Heading, ReportTable
    from kit.text.names import own_words
    from simulator.machine.machine import load_machine
    from simulator.templates import built_in_files

    machines = {game: load_machine(game) for game in built_in_files()}
    if json:
        say_json(
            lambda: [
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
    # A game is listed under its shortest name, and its other machines apart from the games.
    rules = {game: replace(m.graph.rules, mirror_openings=True) for game, m in machines.items()}
    first = {rules[game]: game for game in sorted(machines, key=len, reverse=True)}
    by_size = sorted(machines, key=lambda game: len(machines[game].boxes))
    others = sorted(
        set(machines) - set(first.values()),
        key=lambda game: (first[rules[game]], by_size.index(game)),
    )
    for heading, listed in (
        (t("games.heading"), [game for game in by_size if game not in others]),
        (t("games.recipes"), others),
    ):
        rows = [
            (g, own_words(machines[g].definition.about), number(len(machines[g].boxes)))
            for g in listed
        ]
        show([Heading(heading), "", ReportTable(t_all("games.column"), rows, 2), ""])
    show([t("games.next")])
