"""Lays a machine and a scenario out as the arrays that the compiled loops read."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeVar, cast

import numpy as np

from simulator.arrays import Floats, Ints, offsets
from simulator.chance import odds, scrambled
from simulator.compiled.jit import compiled
from simulator.compiled.primitives import RUN
from simulator.forecast.compiled import layout
from simulator.forecast.compiled.circles import can_lose, settle
from simulator.forecast.compiled.layout import (
    FIRST_BOX,
    Calls,
    Circles,
    Habits,
    Nodes,
    Plan,
    Rival,
    Trays,
    Values,
)
from simulator.forecast.compiled.values import evaluate
from simulator.forecast.scenario import Scenario
from simulator.game.exact import as_worst_case
from simulator.game.referee import DRAWN
from simulator.machine.actions import Action
from simulator.machine.compiled import UNLIMITED, USUAL_DRAWS, Beads, Boxes
from simulator.machine.machine import Machine
from simulator.machine.opponents import OPPONENTS, style_edges
from simulator.machine.rewards import BLOCK, EVERY_MOVE, NOTHING
from simulator.machine.sharing import CheckList
from simulator.machine.shelf import label_edges
from simulator.shake.places import Tables

T = TypeVar("T")
_settle, _can_lose = compiled(settle), compiled(can_lose)


class Flat:
    """A machine's nodes. Turns that need no box are skipped over."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        turns = np.flatnonzero(machine.reached & (machine.action == Action.OPPONENT))
        self.turns = turns[np.unique(machine.alike[turns], return_index=True)[1]]
        self.choosers = np.concatenate([machine.label, machine.views, self.turns])
        self.node_of = self._numbered()  # position -> node
        self.nodes = self._nodes()
        self.boxes = self.boxes_of(machine)

    def _indexes(self, values: Any) -> Ints:
        """Narrow ones keep more of a small game in the processor's cache."""
        return np.ascontiguousarray(values, self._index_type)

    def _numbered(self) -> Ints:
        machine, graph = self.machine, self.machine.graph
        choosers = self.choosers
        node = np.full(len(graph), layout.LOSS, np.uint32)
        node[machine.alike[choosers]] = FIRST_BOX + np.arange(len(choosers))
        node = np.where(machine.action == Action.HOPELESS, layout.LOSS, node[machine.alike])
        node[graph.winner == machine.side] = layout.WIN
        node[graph.winner == DRAWN] = layout.DRAW
        fixed = machine.fixed_edge >= 0
        node[fixed] = node[graph.child[machine.fixed_edge[fixed]]]
        return node

    def _nodes(self) -> Nodes:
        machine, graph = self.machine, self.machine.graph
        edges, turn = label_edges(graph, self.turns)
        edges = edges[np.lexsort((machine.alike[graph.child[edges]], turn))]
        seen = [[*machine.moves_at(view).values()] for view in machine.views.tolist()]
        children: list[Ints] = [np.concatenate([machine.slot_edge, *seen]).astype(np.int64)]
        first_own = offsets(
            np.append(np.diff(machine.first_slot), np.array([*map(len, seen)], int))
        )
        box = np.pad(
            np.append(np.arange(len(machine.label)), machine.box_of[machine.views]), (FIRST_BOX, 0)
        )
        next_view, firsts = np.zeros(len(box), np.uint32), list[Ints]()
        for view in range(FIRST_BOX + len(machine.label), len(box)):
            own_node = FIRST_BOX + box[view]
            next_view[view], next_view[own_node] = next_view[own_node], view
        for style in OPPONENTS:
            if style == "coach":  # it chooses as it goes, among all the moves
                firsts.append(firsts[0])
                continue
            chosen = style_edges(graph, style, None, machine.recipe.no_box_for)[edges]
            before = sum(map(len, children))
            own = before + offsets(np.bincount(turn[chosen], minlength=len(self.turns)))
            firsts.append(np.concatenate([[0] * FIRST_BOX, first_own[:-1], own]))
            children.append(edges[chosen])
        self.choice_edge = np.concatenate(children)
        child = self.node_of[graph.child[self.choice_edge]]
        count = len(firsts[0]) - 1
        self._index_type = np.uint16 if len(child) + count < 2**16 else np.uint32
        # A form's deepest position is deeper than that of any form that leads to it.
        deepest = np.zeros(len(graph), np.int64)
        np.maximum.at(deepest, machine.alike, machine.earliest if graph.repeats else graph.depth)
        depth = deepest[machine.alike[self.choosers]]
        level = np.unique(-depth, return_inverse=True)[1]
        # Like nodes side by side let the processor guess how long each loop will be.
        choices, is_box = np.diff(firsts[0])[FIRST_BOX:], np.arange(len(level)) < len(machine.label)
        owner = np.repeat(np.arange(count), np.diff(firsts[0]))
        below, above = np.divmod(np.unique(child[: len(owner)] * np.int64(count) + owner), count)
        return Nodes(
            judged=self._indexes(self.node_of[machine.judged]),
            first_turn=len(box),
            box=self._indexes(box),
            next_view=next_view,
            first=self._indexes(firsts),
            child=self._indexes(child),
            ends_game=graph.winner[graph.child[self.choice_edge]] >= 0,
            level=self._indexes(np.pad(level, (FIRST_BOX, 0))),
            level_first=self._indexes(offsets(np.bincount(level))),
            by_level=self._indexes(FIRST_BOX + np.lexsort((choices, is_box, level))),
            first_parent=self._indexes(offsets(np.bincount(below, minlength=count))),
            parent=self._indexes(above),
        )

    def boxes_of(self, machine: Machine) -> Boxes:
        """The boxes of this machine, or of its rival."""
        children = machine.graph.child[machine.slot_edge]
        rewards = [rule.twin if rule else (NOTHING, 0, 0) for rule in machine.learning.rewards]
        learning = machine.learning
        limits = learning.most_beads or learning.most_of_colour or learning.empty_box.keeps
        return Boxes(
            first_slot=self._indexes(machine.first_slot),
            runs_dry=machine.runs_dry,
            has_heart=machine.has_heart,
            is_refilled=machine.is_refilled,
            keeps=machine.keeps_last_bead.astype(np.int32),
            box=self._indexes(machine.slot_box),
            colour=self._indexes(machine.slot_colour),
            start=machine.start.astype(np.int32),
            leads_to=self._indexes(self.node_of[children]),
            ends_game=machine.graph.winner[children] >= 0,
            blunders=machine.graph.blunders[machine.slot_edge],
            rewards=np.array(rewards, np.int64),
            heeds_finish=any(keep or target == BLOCK for target, _, keep in rewards),
            plain=not limits
            and all(target == EVERY_MOVE and beads >= -1 for target, beads, _ in rewards),
            refills=machine.learning.empty_box.refills,
            shows_slips=machine.learning.shows_slips,
            most_beads=machine.learning.most_beads or UNLIMITED,
            most_of_colour=machine.learning.most_of_colour or UNLIMITED,
            colour_keeps=int(machine.learning.keeps_colours),
        )

    def values(self, contents: Sequence[int] | Ints, for_coach: bool = True) -> Values:
        """Every node's worst case with these beads, and whether it is beatable.

        Where the game repeats, the former are rough if `for_coach`, and only the start is judged.
        """
        count, levels = len(self.nodes.level), len(self.nodes.level_first) - 1
        lost = np.arange(count) == layout.LOSS
        queue, queued = np.zeros(count + levels, np.uint32), np.zeros(levels, np.uint32)
        values = Values(lost.astype(float), lost, np.zeros(count, bool), queue, queued)
        beads = np.array(contents, np.int32)
        if circles := self.circles():
            _settle(self.nodes, self.boxes, beads, values.loss, for_coach)
            lost[self.nodes.judged] = _can_lose(self.nodes, self.boxes, beads, circles)
        else:
            evaluate(self.nodes, self.boxes, beads, values.loss, lost)
        return values

    def circles(self) -> Circles | None:
        count = len(self.nodes.level)
        if not self.machine.graph.repeats:
            return None
        met, searched = np.zeros(count, np.int64), np.zeros(count, np.int64)
        return Circles(
            np.zeros(1, np.int64), met, searched, np.zeros(count, np.uint32), np.zeros(count)
        )

    def plan(
        self,
        scenario: Scenario,
        seed: int,
        marks: Ints,
        until_unbeatable: bool,
        capacity: int,
        scores: Floats | None = None,
    ) -> Plan:
        phases = scenario.phases
        styles = [p.opponent.only_style for p in phases] or [None]
        return Plan(
            seed=np.array([scrambled(seed)], np.uint64),
            last_game=np.array([*(p.last_game for p in phases[:-1]), UNLIMITED], np.int64),
            style=self._indexes([layout.MIXED if style is None else style for style in styles]),
            starts=self._indexes(
                self.node_of[np.take(self.machine.starts, scenario.starters, mode="wrap")]
            ),
            thresholds=np.array([p.opponent.thresholds for p in phases] or [[0]], np.int64),
            coached=any(p.opponent.coaches for p in phases),
            marks=np.array(marks, np.int64),
            until_unbeatable=until_unbeatable,
            capacity=capacity,
            scores=np.zeros((0, 0)) if scores is None else scores[self.choice_edge],
            stop=np.zeros(1, np.int32),
        )

    def is_ordinary(self, scenario: Scenario) -> bool:
        """Whether its games can be played side by side."""
        machine, shaken = self.machine, scenario.shakes is not None
        unusual = scenario.rival or scenario.has_habits or scenario.slips or shaken
        return not (unusual or len(machine.views) or machine.recipe.shared or machine.graph.repeats)

    def rival(self, scenario: Scenario) -> Rival | None:
        if not (other := scenario.rival):
            return None
        box = np.full(len(self.nodes.level), -1, np.int32)
        leads_to, ends_game = np.full(len(box), layout.WIN, np.uint32), np.zeros(len(box), bool)
        nodes, edges = self.node_of[self.turns], other.fixed_edge[self.turns]
        box[nodes] = other.box_of[self.turns]
        leads_to[nodes[edges >= 0]] = self.node_of[other.graph.child[edges[edges >= 0]]]
        ends_game[nodes] = (edges >= 0) & (other.graph.winner[other.graph.child[edges]] >= 0)
        beads = new_beads(other)
        return Rival(box, leads_to, ends_game, self.boxes_of(other), beads, copied(beads))

    def calls(self, scenario: Scenario) -> Calls:
        machine = self.machine
        if not machine.recipe.shared:
            return Calls(0, np.zeros(0, bool), np.zeros(0, bool), np.zeros(0, np.int32))
        check, guarded = CheckList(machine), np.zeros(len(machine.start), bool)
        guarded[[slot for box in machine.boxes for slot in check.guarded(box)]] = True
        return Calls(scenario.sets, check.listed, guarded, machine.start.astype(np.int32))

    def habits(self, scenario: Scenario) -> Habits:
        machine, used = self.machine, scenario.has_habits
        opponents = [phase.opponent for phase in scenario.phases] * used
        shape = scenario.groups(machine) * used, len(self.nodes.level)
        return Habits(
            odds=np.array([(odds(o.repeats), odds(o.varies)) for o in opponents], np.int64).reshape(
                -1, 2
            ),
            form=machine.alike[machine.graph.child[self.choice_edge]].astype(np.int32),
            last=np.zeros(shape, np.int32),
            won=np.zeros(shape, bool),
            now=np.full(len(self.nodes.level), -1, np.int32),
            path=np.zeros(len(self.nodes.level), np.uint32),
        )


flatten = lru_cache(maxsize=8)(Flat)


def new_beads(
    machine: Machine, start: Sequence[int] | None = None, spares: int | None = None
) -> Beads:
    count = np.array(machine.start if start is None else start, np.int32)
    total = np.add.reduceat(count, machine.first_slot[:-1]).astype(np.int32)
    dry = (total[machine.runs_dry] == 0).any()
    return Beads(
        count=np.pad(count, (0, RUN)),
        total=total,
        peak=total.copy(),
        used=np.zeros(machine.colours_needed, np.int64),
        most_used=np.zeros(machine.colours_needed, np.int64),
        drawn=np.zeros(min(machine.graph.longest, len(total)) + USUAL_DRAWS, np.uint32),
        refill=machine.start.astype(np.int32),
        flags=np.array([dry, 0, 0, 0], np.int32),
        spares=2**62 if spares is None else spares,
    )


def copied(arrays: T) -> T:
    """A named tuple with arrays of its own. It is much quicker than `deepcopy`."""
    if isinstance(arrays, tuple):
        return cast(T, type(arrays)(*map(copied, arrays)))
    return arrays.copy() if isinstance(arrays, np.ndarray) else arrays


def new_trays(machine: Machine, tables: Tables) -> Trays:
    boxes, slots = len(machine.label), len(machine.start)
    return Trays(
        *tables,
        row=np.zeros((boxes, len(tables.stays)), np.int16),
        length=np.zeros(boxes, np.int32),
        left=np.zeros(slots, np.int32),
        seen=np.zeros(slots, np.int32),
    )


def assess(machine: Machine, contents: Sequence[int] | Ints) -> tuple[float, bool]:
    """`Kit.worst_case` and `Kit.is_unbeatable` at compiled speed."""
    flat = flatten(machine)
    values, starts = flat.values(contents, for_coach=False), flat.nodes.judged
    worst = as_worst_case(machine.graph, values.loss[starts].max())
    return worst, not values.beatable[starts].any()
