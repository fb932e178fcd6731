"""The kit and its tables, as plain data for the templates. play.html makes the same."""

from typing import Any

from kit.text.names import bead_words, kit_name, own_words
from kit.text.rules import Sentences
from kit.web import boards
from kit.web.table import TRAINING_GAMES, Table
from simulator.history.standing import Standing
from simulator.machine.machine import Machine
from simulator.machine.opponents import OPPONENTS

TRAINERS = (*((name, name) for name in OPPONENTS), ("perfect:0.75", "nearly"))  # and its message


def kit_view(machine: Machine) -> dict[str, Any]:
    says = Sentences(machine)
    slots = [
        {
            "name": machine.bead_name(slot),
            "box": machine.box_holding(slot).number,
            "colour": colour,
            "words": (words := bead_words(machine.colours[colour])),
            "title": words[:1].upper() + words[1:],
        }
        for slot, colour in enumerate(machine.slot_colour.tolist())
    ]
    return {
        "name": kit_name(machine),
        "about": own_words(machine.definition.about),
        "code": machine.code,
        "shared": machine.recipe.shared,
        "boxes": len(machine.boxes),
        "shelf": [box.number for box in machine.boxes[:3]],
        "rules": says.whole(),
        "without_box": [*says.without_box(), *says.empty_box()],
        "after_game": says.after_game(),
        "slots": slots,
        "beads": boards.bead_svgs(machine),
        "confetti": [(n * 37 % 97, n * 13 % 28 * 70, n % len(machine.colours)) for n in range(28)],
        "trainers": TRAINERS,
    }


def standing_view(standing: Standing) -> dict[str, Any]:
    worst = standing.worst_case
    return {
        **dict(zip(("wins", "draws", "losses"), standing.score, strict=True)),
        "worst": worst,
        "gauge": f"{100 * (worst or 0):.1f}",
        "unbeatable_after": standing.unbeatable_after,
        "to_find": standing.to_find,
        "dry": [box.number for box in standing.dry],
    }


def table_view(table: Table) -> dict[str, Any]:
    """It may be made without holding the table."""
    replay = table.session.replay
    return {
        "number": table.number,
        "link": f"/tables/{table.number}",
        "name": table.name,
        "virtual": table.virtual,
        "player": table.memo.player,
        "closed": table.memo.closed,
        "standing": standing_view(table.standing),
        "games": len(replay.games),
        "problems": len(replay.problems),
        "log": table.session.path.name,
        "unused": table.is_unused,
        "lost": (table.memo.games if table.lost_its_log else 0),
        "playing": bool(table.memo.taps),
        "training": table.training,
        "training_games": TRAINING_GAMES,
    }
