"""All that play.html knows of a kit, as data. offline/types.js describes it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from markupsafe import Markup

from kit.drawing.svg import to_svg
from kit.logs.columns import columns_for
from kit.logs.notation import MOST_BEADS
from kit.reports.forecast_charts import score_chart
from kit.text.catalogue import catalogue, t
from kit.text.names import move_words, opponent_words
from kit.web import boards
from kit.web.views import TRAINERS, kit_view
from simulator.definition.model import Result
from simulator.forecast.runs import Detail
from simulator.forecast.scenario import USUAL_OPPONENT, USUAL_SLIPS, Scenario, parse_scenario
from simulator.forecast.summary import SCORES, run_forecast, suitable_kits
from simulator.game.graph import Position
from simulator.machine.actions import Action
from simulator.machine.machine import Machine
from simulator.machine.opponents import OPPONENTS, parse_opponent, style_edges

_CHARTS = ((20, 1000), (100, 500), (1000, 100))  # the games of each, and the most kits behind it
_FAMILIES = (
    "figure.opponent", "game", "home", "job", "mend", "number", "offline", "outcome", "page",
    "recount", "score", "source", "table", "trainer", "wall",
)  # fmt: skip
_PIECES = re.compile(r"<[^<]*(?:</text>)?|[^<.]+\.? ?|.", re.S)  # tags, or else sentences
_LIST, _RECORD, _TEXT, _MARKUP = range(4)  # what a chain of cells stands for


class Pack:
    """Holds each value once, and a list as a chain that shares its start with other lists.

    Thousands of boards then take little room. offline/pack.js unpacks them as they are needed.
    """

    def __init__(self) -> None:
        self.atoms: dict[tuple[type, object], int] = {}
        self.cells: dict[tuple[int, int], int] = {}  # the chain so far, and its next value

    def add(self, value: Any) -> int:
        """Atoms have odd numbers, and cells even ones."""
        if isinstance(value, Markup) or (isinstance(value, str) and ". " in value):
            kind = _MARKUP if isinstance(value, Markup) else _TEXT
            return self._chain(kind, map(self._atom, _PIECES.findall(str(value))))
        if isinstance(value, str | int | float | None):
            return self._atom(value)
        if isinstance(value, list | tuple):
            return self._chain(_LIST, [*map(self.add, value)])
        record = value if isinstance(value, dict) else vars(value)
        keys = self._atom(" ".join(record))
        return self._chain(_RECORD, [keys, *map(self.add, record.values())])

    def _atom(self, value: object) -> int:
        return self.atoms.setdefault((type(value), value), 2 * len(self.atoms) + 1)

    def _chain(self, kind: int, values: Iterable[int]) -> int:
        chain = 2 * kind
        for value in values:
            chain = self.cells.setdefault((chain, value), 2 * (len(self.cells) + _MARKUP + 1))
        return chain

    def data(self) -> dict[str, object]:
        """A cell names the one before it in its chain only if that is not the last one listed."""
        cells = (
            f"{value:x}" if chain == cell - 2 else f"{value:x}:{chain:x}"
            for (chain, value), cell in self.cells.items()
        )
        return {"atoms": [atom for _, atom in self.atoms], "cells": ",".join(cells)}


def machine_data(machine: Machine) -> dict[str, Any]:
    """The positions that the machine's games can reach, numbered afresh, and its bead rules."""
    graph, learning, reached = machine.graph, machine.learning, machine.reached
    edges = machine.played & reached[graph.source]
    position, edge = np.cumsum(reached) - 1, np.cumsum(edges) - 1
    styles = sum(
        style_edges(graph, style, None, machine.recipe.no_box_for).astype(int) << index
        for index, style in enumerate(OPPONENTS)
        if style != "coach"
    )
    results = [graph.result(p, machine.side) for p in np.flatnonzero(reached).tolist()]
    arrays = {
        "starts": position[[*machine.starts]],
        "judged": position[machine.judged],
        "action": machine.action[reached],
        "result": np.array(results) * (machine.action[reached] == Action.OVER),
        "box": machine.box_of[reached],
        "fixed": np.where(machine.fixed_edge >= 0, edge[machine.fixed_edge], -1)[reached],
        "alike": machine.alike[reached],
        "firstEdge": np.append(0, np.cumsum(graph.count_edges(edges)[reached])),
        "child": position[graph.child[edges]],
        "move": graph.move[edges],
        "slot": machine.edge_slot[edges],
        "marked": machine.marked[edges],
        "styles": np.asarray(styles)[edges],
        "numbers": machine.numbers,
        "firstSlot": machine.first_slot,
        "runsDry": machine.runs_dry,
        "hasHeart": machine.has_heart,
        "isRefilled": machine.is_refilled,
        "keepsLastBead": machine.keeps_last_bead,
        "slotBox": machine.slot_box,
        "start": machine.start,
        "blunders": graph.blunders[machine.slot_edge],
    }
    return {name: array.astype(int).tolist() for name, array in arrays.items()} | {
        "code": machine.code,
        "repeats": graph.repeats,
        "moves": [move.name for move in graph.referee.moves],
        "beads": [machine.bead_name(slot) for slot in range(len(machine.start))],
        "rewards": [rule and rule.twin for rule in learning.rewards],
        "refills": learning.empty_box.refills,
        "showsSlips": learning.shows_slips,
        "shared": machine.recipe.shared,
        "keepsColours": learning.keeps_colours,
        "mostBeads": learning.most_beads,
        "mostOfColour": learning.most_of_colour,
        "mostCounted": MOST_BEADS,
        "columns": columns_for(machine.recipe.either),
        "opponents": {name: _opponent(name) for name, _ in TRAINERS},
    }


def _opponent(name: str) -> dict[str, object]:
    opponent = parse_opponent(name)
    only, coaches = opponent.only_style, opponent.coaches
    return {"only": only, "thresholds": opponent.thresholds, "coaches": coaches}


def _look(machine: Machine, position: Position) -> dict[str, object]:
    action = machine.action_at(position)
    moving = action == Action.OPPONENT
    ended = action == Action.OVER or machine.graph.repeats
    return {
        "ending": boards.ending_words(machine, position) if ended else "",
        "board": (boards.move_board if moving else boards.plain_board)(machine, position),
        "beads": boards.bead_board(machine, position) if action == Action.BOX else None,
        "cells": machine.graph.cells[position].tolist(),
    }


def _chart(machine: Machine, scenario: Scenario, games: int, kits: int) -> dict[str, object]:
    """The page puts the table's own line in place of one that spans every possible score."""
    kits = min(kits, suitable_kits(machine, games))
    chart = score_chart(run_forecast(machine, scenario, kits, games, detail=Detail(20, kits)))
    span = [games * SCORES[Result.LOSS], games * SCORES[Result.WIN]]
    chart.line([0, games], span, t("offline.own-line"), style=1, width=0.8)
    before, _, rest = to_svg(chart.scene(112, 84), chart.title).rpartition('<polyline points="')
    corners, _, after = rest.partition('"')
    return {
        "games": games,
        "before": Markup(f'{before}<polyline points="'),
        "corners": [*map(float, re.split("[ ,]", corners))],
        "after": Markup(f'"{after}'),
    }


def kit_data(machine: Machine) -> dict[str, Any]:
    graph, pack = machine.graph, Pack()
    moves, edges = np.unique(graph.move, return_index=True)
    names = [name for name, _ in TRAINERS]
    scenarios = {name: parse_scenario(name, machine) for name in names}
    scenarios["real"] = replace(scenarios[USUAL_OPPONENT], slips=USUAL_SLIPS)
    packed = {
        "kit": pack.add(kit_view(machine)),
        "looks": [pack.add(_look(machine, p)) for p in np.flatnonzero(machine.reached).tolist()],
        "labels": {box.number: pack.add(boards.label_svg(machine, box)) for box in machine.boxes},
        "charts": {
            name: pack.add([_chart(machine, scenario, *size) for size in _CHARTS])
            for name, scenario in scenarios.items()
        },
    }
    messages = {
        key: message
        for key, message in catalogue().messages.items()
        if key in _FAMILIES or key.partition(".")[0] in _FAMILIES
    }
    return {
        "machine": machine_data(machine),
        "pack": pack.data(),
        **packed,
        "moveWords": {int(m): move_words(graph, int(e)) for m, e in zip(moves, edges, strict=True)},
        "who": {name: opponent_words(scenarios[name]) for name in names},
        "scores": SCORES.tolist(),
        "forms": catalogue().forms,
        "messages": messages,
        "english": sorted(messages.keys() - catalogue().spoken) if catalogue().spoken else None,
    }
