"""What `matchbox games` says."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from kit.text.blocks import Blocks, Heading, ReportTable
from kit.text.catalogue import number, t, t_all
from kit.text.names import own_words
from simulator.machine.machine import Machine, load_machine
from simulator.templates import built_in_files, read_template

Named = dict[str, Machine]


def _loaded(games: Iterable[str]) -> Named:
    return {game: load_machine(built_in_files()[game]) for game in games}


def games_json() -> list[dict[str, Any]]:
    return [
        {
            "game": game,
            "name": machine.name,
            "about": machine.definition.about,
            "boxes": len(machine.boxes),
            "beads": int(machine.start.sum()),
            "colours": machine.colours_needed,
        }
        for game, machine in _loaded(built_in_files()).items()
    ]


def _listed(heading: str, machines: Named) -> Blocks:
    rows = [(g, own_words(m.definition.about), number(len(m.boxes))) for g, m in machines.items()]
    yield from (Heading(heading), "", ReportTable(t_all("games.column"), rows, 2), "")


def first_games() -> Blocks:
    purposes = read_template("first-games.yaml")
    for purpose, games in purposes.items():
        yield from _listed(t(f"games.for.{purpose}"), _loaded(games))
    yield t("games.next")
    yield t("games.more", count=len(built_in_files()) - sum(map(len, purposes.values())))


def all_games() -> Blocks:
    """A game is listed under its shortest name, and its other machines apart from the games."""
    machines = dict(sorted(_loaded(built_in_files()).items(), key=lambda pair: len(pair[1].boxes)))
    rules = {game: replace(m.graph.rules, mirror_openings=True) for game, m in machines.items()}
    first = {rules[game]: game for game in sorted(sorted(machines), key=len, reverse=True)}
    others = sorted((g for g in machines if g not in first.values()), key=lambda g: first[rules[g]])
    yield from _listed(t("games.heading"), {g: m for g, m in machines.items() if g not in others})
    yield from _listed(t("games.recipes"), {game: machines[game] for game in others})
    yield t("games.next")
