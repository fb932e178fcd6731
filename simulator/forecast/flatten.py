"""Lays a machine and a scenario out as the records that the compiled loop reads."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache

import numpy as np

from simulator.arrays import Floats, Ints, offsets
from simulator.chance import odds
from simulator.compiled.jit import Array, record, records
from simulator.forecast.compiled import layout
from simulator.forecast.compiled.kits import evaluate
from simulator.forecast.compiled.layout import (
    FIRST_BOX,
    Circles,
    Humans,
    Rival,
    Schedule,
    Trays,
    Tree,
)
from simulator.forecast.scenario import Scenario
from simulator.game.exact import HASTE, as_worst_case
from simulator.game.referee import DRAWN
from simulator.machine.actions import Action
from simulator.machine.compiled import NO_BOX, UNLIMITED, new_beads
from simulator.machine.machine import Machine
from simulator.machine.opponents import OPPONENTS, style_edges
from simulator.machine.sharing import CheckList
from simulator.machine.shelf import label_edges
from simulator.shake.places import ShakeTables


class Flat:
    """A machine's nodes. Turns that need no box are skipped over.

    Each method that makes arrays makes new ones, since the loop changes them.
    """

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        turns = np.flatnonzero(
            machine.reached & np.isin(machine.action, (Action.OPPONENT, Action.LUCK))
        )
        self._turns = turns[np.unique(machine.alike[turns], return_index=True)[1]]
        self._choosers = np.concatenate([machine.label, machine.views, self._turns])
        self._count = FIRST_BOX + len(self._choosers)
        self._lands, self._skipped = self._past_fixed_moves()
        self.node_of = self._numbered()  # position -> node
        self._edges, self._styled = self._choices_by_style()
        self._tree = self._new_tree()

    def _past_fixed_moves(self) -> tuple[Ints, Ints]:
        """position -> where the moves that need no box lead from there, and how many they are."""
        machine, graph = self.machine, self.machine.graph
        lands, skipped = np.arange(len(graph)), np.zeros(len(graph), np.int64)
        while (fixed := machine.fixed_edge[lands] >= 0).any():
            lands[fixed] = graph.child[machine.fixed_edge[lands[fixed]]]
            skipped += fixed
        return lands, skipped + (machine.action[lands] == Action.HOPELESS)  # as it resigns there

    def _numbered(self) -> Ints:
        machine, graph = self.machine, self.machine.graph
        node = np.full(len(graph), layout.LOSS, np.uint32)
        node[machine.alike[self._choosers]] = np.arange(FIRST_BOX, self._count)
        node = np.where(machine.action == Action.HOPELESS, layout.LOSS, node[machine.alike])
        node[graph.winner == machine.side] = layout.WIN
        node[graph.winner == DRAWN] = layout.DRAW
        return node[self._lands]

    def _choices_by_style(self) -> tuple[Ints, Ints]:
        """Each choice's edge, and [style, node] -> its first choice. The first style has all."""
        machine, graph = self.machine, self.machine.graph
        edges, turn = label_edges(graph, self._turns)
        edges, turn = edges[machine.played[edges]], turn[machine.played[edges]]
        edges = edges[np.lexsort((machine.alike[graph.child[edges]], turn))]
        seen = [[*machine.moves_at(view).values()] for view in machine.views.tolist()]
        parts: list[Ints] = [np.concatenate([machine.slot_edge, *seen]).astype(np.int64)]
        own = offsets(np.append(np.diff(machine.first_slot), np.array([*map(len, seen)], int)))
        firsts = list[Ints]()
        for style in OPPONENTS:
            if style == "coach":  # it chooses as it goes, among all the moves
                firsts.append(firsts[0])
                continue
            chosen = style_edges(graph, style, None, machine.recipe.no_box_for)[edges]
            chosen |= machine.action[graph.source[edges]] == Action.LUCK
            counts = np.bincount(turn[chosen], minlength=len(self._turns))
            theirs = sum(map(len, parts)) + offsets(counts)
            firsts.append(np.concatenate([[0] * FIRST_BOX, own[:-1], theirs]))
            parts.append(edges[chosen])
        return np.concatenate(parts), np.array(firsts, np.uint32)

    def _as_choices(self, edges: Ints) -> Array:
        graph = self.machine.graph
        after = graph.child[edges]
        return records(
            layout.CHOICE,
            len(edges),
            child=self.node_of[after],
            ends_game=graph.winner[self._lands[after]] >= 0,
            moves=1 + self._skipped[after],
        )

    def _new_tree(self) -> Tree:
        machine, graph, count = self.machine, self.machine.graph, self._count
        first, choices = self._styled[0].astype(np.int64), self._as_choices(self._edges)
        box = np.full(count, NO_BOX)
        boxes = np.append(np.arange(len(machine.label)), machine.box_of[machine.views])
        box[FIRST_BOX : FIRST_BOX + len(boxes)] = boxes
        next_view = np.zeros(count, np.uint32)
        for view in range(FIRST_BOX + len(machine.label), FIRST_BOX + len(boxes)):
            own_node = FIRST_BOX + box[view]
            next_view[view], next_view[own_node] = next_view[own_node], view
        # A form's deepest position is deeper than that of any form that leads to it.
        deepest = np.zeros(len(graph), np.int64)
        roughly = 2 * machine.earliest + (graph.side == machine.side)
        np.maximum.at(deepest, machine.alike, roughly if graph.repeats else graph.depth)
        level = np.unique(-deepest[machine.alike[self._choosers]], return_inverse=True)[1]
        # Like nodes side by side let the processor guess how long each loop will be.
        order = np.lexsort((np.diff(first)[FIRST_BOX:], box[FIRST_BOX:] == NO_BOX, level))
        owner = np.repeat(np.arange(count), np.diff(first))
        pairs = np.unique(choices["child"][: len(owner)] * np.int64(count) + owner)
        below, above = np.divmod(pairs, count)
        first_parent = offsets(np.bincount(below, minlength=count))
        lost, judged = np.arange(count) == layout.LOSS, self.node_of[machine.judged].tolist()
        return Tree(
            nodes=records(
                layout.NODE,
                count,
                first=first[:-1],
                end=first[1:],
                box=box,
                by_luck=np.pad(machine.action[self._choosers] == Action.LUCK, (FIRST_BOX, 0)),
                loss=lost,
                beatable=lost,
            ),
            choices=choices,
            links=records(
                layout.LINK,
                count,
                first_parent=first_parent[:-1],
                end_parent=first_parent[1:],
                next_view=next_view,
                level=np.pad(level, (FIRST_BOX, 0)),
            ),
            parents=above.astype(np.uint32),
            by_level=(FIRST_BOX + order).astype(np.uint32),
            stale=np.zeros(level.max() + 1, np.uint32),
            judged=(judged[0], judged[-1]),
        )

    def tree(self) -> Tree:
        tree = self._tree
        changing = ("nodes", "links", "stale")
        return tree._replace(**{name: getattr(tree, name).copy() for name in changing})

    def weak_spots(self, contents: Sequence[int]) -> Floats:
        """`Kit.weak_spots` at compiled speed."""
        tree, repeats = self.tree(), self.machine.graph.repeats
        evaluate(tree, new_beads(self.machine, contents), repeats, repeats)
        return np.asarray(
            tree.nodes["loss"][self.node_of] * (HASTE**self._skipped if repeats else 1)
        )

    def circles(self) -> Circles | None:
        if not self.machine.graph.repeats:
            return None
        met, searched = np.zeros(self._count, np.int64), np.zeros(self._count, np.int64)
        return Circles(np.zeros(1, np.int64), met, searched, np.zeros(self._count + 1, np.uint32))

    def schedule(
        self, scenario: Scenario, marks: Ints, until_unbeatable: bool, capacity: int
    ) -> Schedule:
        machine, opponents = self.machine, [phase.opponent for phase in scenario.phases]
        phases = records(layout.PHASE, max(1, len(opponents)), last_game=UNLIMITED)
        for phase, opponent in zip(phases, opponents, strict=False):
            phase.style = layout.MIXED if opponent.only_style is None else opponent.only_style
            phase.thresholds = opponent.thresholds
            phase.repeats, phase.varies = odds(opponent.repeats), odds(opponent.varies)
        phases["last_game"][:-1] = [phase.last_game for phase in scenario.phases[:-1]]
        plan = record(
            layout.PLAN,
            **{slip: odds(rate) for slip, rate in asdict(scenario.slips).items()},
            groups=scenario.sets if machine.recipe.shared else 0,
            capacity=capacity,
            coached=any(opponent.coaches for opponent in opponents),
            has_habits=scenario.has_habits,
            until_unbeatable=until_unbeatable,
        )
        starts = self.node_of[np.take(machine.starts, scenario.starters, mode="wrap")]
        return Schedule(plan, phases, starts.astype(np.uint32), np.array(marks, np.int64))

    def humans(self, scenario: Scenario, scores: Floats | None) -> Humans:
        """`scores` are by edge."""
        machine = self.machine
        groups = scenario.groups(machine) if scenario.has_habits else 0
        scores = np.zeros((0, 0)) if scores is None else np.ascontiguousarray(scores[self._edges])
        return Humans(
            styled=self._styled,
            forms=machine.alike[machine.graph.child[self._edges]].astype(np.int32),
            habits=np.zeros((groups, self._count), layout.HABIT),
            scores=scores,
            scored=np.zeros(scores.shape[1]),
        )

    def rival(self, scenario: Scenario) -> Rival | None:
        if not (other := scenario.rival):
            return None
        box = np.full(self._count, NO_BOX, np.int32)
        nodes, fixed = self.node_of[self._turns], other.fixed_edge[self._turns]
        box[nodes] = other.box_of[self._turns]
        without_box = records(layout.CHOICE, self._count, child=layout.WIN)  # it resigns
        without_box[nodes[fixed >= 0]] = self._as_choices(fixed[fixed >= 0])
        choices = np.append(self._as_choices(other.slot_edge), without_box).astype(layout.CHOICE)
        return Rival(new_beads(other), box, choices)

    def calls(self) -> Array:
        """There are none unless a class shares its learning."""
        machine = self.machine
        if not machine.recipe.shared:
            return records(layout.CALL, 0)
        check, guarded = CheckList(machine), np.zeros(len(machine.start), bool)
        guarded[[slot for box in machine.boxes for slot in check.guarded(box)]] = True
        return records(layout.CALL, len(guarded), listed=check.listed, guarded=guarded)


flatten = lru_cache(maxsize=8)(Flat)


def new_trays(machine: Machine, tables: ShakeTables) -> Trays:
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
    tree, kit = flatten(machine).tree(), new_beads(machine, contents)
    worst, beatable = evaluate(tree, kit, machine.graph.repeats, False)
    return as_worst_case(machine.graph, worst), not beatable
