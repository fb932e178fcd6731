"""Chooses one right move for each board, so that as few boards as can be need a box."""

from functools import cache
from math import exp
from random import Random
from typing import Any

import numpy as np

from simulator.arrays import Bools, Ints
from simulator.definition.model import Side
from simulator.game.graph import START, Edge, Graph, Level, Position

FEWEST_TO_LEARN = 4  # boxes in which a move can go wrong
_LACK = 20  # each of those that is lacking counts as this many boxes
_VISITS = 3_000_000  # of positions in one search: a few seconds
_MOST_STEPS = 6000
_WARMTH = 0.03  # at first, a step that adds this share of boxes is taken one time in three
_MOST_COST = 1000  # as a game that comes round again would count its boxes for ever
Form = int  # a number that a position shares with its symmetric forms


def right_moves(graph: Graph, side: Side) -> Bools:
    """edge -> whether it keeps that side from losing, and a game won from the start won."""
    value = graph.value_for(side)
    return graph.best if graph.repeats or value[START] > 0 else value[graph.child] >= 0


class ShortList:
    """A board on which the machine can win at once, or has one move, needs no box."""

    def __init__(self, graph: Graph, side: Side) -> None:
        self.graph, self._own = graph, graph.side == side
        self._wins = self._own & graph.can_win
        self._has_box = self._own & ~self._wins & (graph.move_count > 1)
        self._allowed = ~self._own[graph.source] | right_moves(graph, side)
        loses = graph.value_for(side)[graph.child] < 0
        self._can_err = {*graph.distinct[graph.count_edges(loses) > 0].tolist()}
        self._costs = self._boxes_ahead()
        self._example: Ints = np.unique(graph.distinct, return_index=True)[1]
        self._ahead = cache(self._forms_ahead)
        self._chosen: dict[Form, Form] = {}  # unless it is the first of those ahead
        self._visits = 0

    def _boxes_ahead(self) -> Ints:
        """position -> a first guess, which counts a board again for each way to reach it."""

        def combine(level: Level, ahead: Ints) -> Any:
            least = np.minimum.reduceat(
                np.where(self._allowed[level.edges], ahead, _MOST_COST), level.starts
            )
            here = level.positions
            cost = np.where(
                self._own[here], least + self._has_box[here], np.add.reduceat(ahead, level.starts)
            )
            return np.where(self._wins[here], 0, np.minimum(cost, _MOST_COST))

        return self.graph.backward(np.zeros(len(self.graph), np.int64), combine)

    def _forms_ahead(self, form: Form) -> tuple[bool, list[Form]]:
        """Whether it has a box, and what may follow it, with the cheapest first."""
        graph, position = self.graph, int(self._example[form])
        edges = [
            edge
            for edge in graph.edges(position)
            if self._allowed[edge] and not self._wins[position]
        ]
        children = sorted(graph.child[edges].tolist(), key=self._costs.__getitem__)
        return bool(self._has_box[position]), [*dict.fromkeys(graph.distinct[children].tolist())]

    def _boxes(self) -> list[Form]:
        """All that the chosen moves can lead to."""
        waiting = [int(self.graph.distinct[START])]
        met, boxes = {*waiting}, []
        for form in waiting:
            has_box, ahead = self._ahead(form)
            if has_box:
                boxes.append(form)
                ahead = [self._chosen.get(form, ahead[0])]
            for each in ahead:
                if each not in met:
                    met.add(each)
                    waiting.append(each)
        self._visits += len(met)
        return boxes

    def _cost(self, boxes: list[Form]) -> int:
        lacking = FEWEST_TO_LEARN - len(self._can_err.intersection(boxes))
        return len(boxes) + _LACK * max(0, lacking)

    def search(self, seed: int) -> dict[Position, Edge]:
        """Each box's board, with its right move. It changes one move at a time, as in annealing."""
        random, boxes = Random(seed), self._boxes()
        fewest, best = boxes, dict(self._chosen)
        for step in range(_MOST_STEPS):
            done = max(step / _MOST_STEPS, self._visits / _VISITS)
            free = [form for form in boxes if self._ahead(form)[1][1:]]
            if done >= 1 or not free:
                break
            ahead = self._ahead(form := random.choice(free))[1]
            before = self._chosen.get(form, ahead[0])
            self._chosen[form] = random.choice([each for each in ahead if each != before])
            more = self._cost(changed := self._boxes()) - self._cost(boxes)
            warmth = (1 - done) * max(1, _WARMTH * len(boxes))
            if more <= 0 or random.random() < exp(-more / warmth):
                boxes = changed
            else:
                self._chosen[form] = before
            if self._cost(boxes) < self._cost(fewest):
                fewest, best = boxes, dict(self._chosen)
        self._chosen = best
        return dict(self._move_at(form) for form in fewest)

    def _move_at(self, form: Form) -> tuple[Position, Edge]:
        graph, position = self.graph, int(self._example[form])
        leads_to = self._chosen.get(form, self._ahead(form)[1][0])
        return position, next(
            e for e in graph.edges(position) if graph.distinct[graph.child[e]] == leads_to
        )
