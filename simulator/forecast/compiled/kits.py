"""Plays a batch of kits from new to their last game, and records what a forecast needs."""

import numpy as np

from simulator.compiled.chance import mix
from simulator.compiled.jit import Array, compiled, inlined
from simulator.compiled.primitives import at_hand, larger, lowest_bit, smaller, span
from simulator.forecast.compiled.calls import begin_round, end_round, hear_calls
from simulator.forecast.compiled.circles import can_lose, settle
from simulator.forecast.compiled.game import play
from simulator.forecast.compiled.habits import forget_all
from simulator.forecast.compiled.lanes import learn_in_lane, play_side_by_side
from simulator.forecast.compiled.layout import (
    DEFEATS,
    ENDS_UNBEATABLE,
    LOSS,
    PEAK,
    RAN_DRY,
    REPAIRED,
    UNBEATABLE_AT,
    Calls,
    Circles,
    Habits,
    Lane,
    Nodes,
    Plan,
    Results,
    Rival,
    SlipOdds,
    Trays,
)
from simulator.forecast.compiled.trays import close_trays
from simulator.forecast.compiled.values import all_losses, at_start, mark_box, refresh
from simulator.machine.compiled import BEADS, DRY, REPAIRS, RESHAPED, Beads, Boxes, copy, reset


@inlined
def record_mark(plan: Plan, kit: Beads, results: Results, index: int, mark: int) -> None:
    for result in span(0, 3):
        results.tally[mark, result] += results.kits[index, result]
        if index < len(results.counts):
            results.counts[index, mark, result] = results.kits[index, result]
    if index < len(results.contents):
        for slot in span(0, results.contents.shape[2]):
            results.contents[index, mark, slot] = kit.count[slot]
    if index < len(results.overflows):
        for box in span(0, len(kit.peak)):
            if kit.peak[box] > plan.capacity and results.overflows[index, box] < 0:
                results.overflows[index, box] = plan.marks[mark]


@inlined
def record_end(kit: Beads, results: Results, index: int) -> None:
    peak = 0
    for box in span(0, len(kit.peak)):
        peak = larger(peak, kit.peak[box])
        if index < len(results.peaks):
            results.peaks[index, box] = kit.peak[box]
    for colour in span(0, len(kit.most_used)):
        results.spares[index, colour] = kit.most_used[colour]
    results.kits[index, PEAK] = peak
    results.kits[index, RAN_DRY] = kit.flags[DRY]
    results.kits[index, REPAIRED] = kit.flags[REPAIRS]


@inlined
def begin_kit(nodes: Nodes, plan: Plan, lane: Lane, new: Lane, stream: int) -> bool:
    """Returns whether it is unbeatable already."""
    lane.chance[0] = mix(plan.seed[0] + np.uint64(stream))
    reset(lane.kit, new.kit)
    copy(lane.values.loss, new.values.loss)
    copy(lane.values.beatable, new.values.beatable)
    return not at_start(nodes, new.values.beatable)


@inlined
def record_game(
    boxes: Boxes, kit: Beads, results: Results, index: int, result: int, turns: int
) -> None:
    results.kits[index, result] += 1
    if index < len(results.counts):
        for turn in span(0, turns):
            results.opened[boxes.box[kit.drawn[turn]]] += 1


@inlined
def review(
    nodes: Nodes,
    boxes: Boxes,
    plan: Plan,
    lane: Lane,
    circles: Circles | None,
    result: int,
    turns: int,
    unbeatable: bool,
) -> bool:
    """Brings its values up to date after a game, and returns whether it is unbeatable now."""
    kit, values = lane.kit, at_hand(lane.values)
    only, reshaped = kit.flags[RESHAPED] - 1, kit.flags[RESHAPED] != 0
    kit.flags[RESHAPED] = 0
    if circles is not None:
        if plan.coached and (reshaped or boxes.rewards[result, BEADS] != 0):
            settle(nodes, boxes, kit.count, values.loss, True)
        return not can_lose(nodes, boxes, kit.count, circles) if reshaped else unbeatable
    every = plan.coached or only < 0
    for turn in span(0, turns if every else 1):
        mark_box(nodes, values, boxes.box[kit.drawn[turn]] if every else only)
    refresh(nodes, boxes, kit.count, values, plan.coached, reshaped)
    return not at_start(nodes, values.beatable)


@inlined
def worst_case(
    nodes: Nodes, boxes: Boxes, plan: Plan, lane: Lane, circles: Circles | None, unbeatable: bool
) -> Array:
    if circles is not None:
        return 0.0 if unbeatable else settle(nodes, boxes, lane.kit.count, circles.spare, False)
    if plan.coached:
        return at_start(nodes, lane.values.loss)
    return all_losses(nodes, boxes, lane.kit.count, lane.values.loss)


def _play_kits(
    nodes: Nodes,
    boxes: Boxes,
    plan: Plan,
    new: Lane,
    lanes: list[Lane],
    side_by_side: bool | None,
    slips: SlipOdds | None,
    habits: Habits,
    calls: Calls,
    trays: Trays | None,
    rival: Rival | None,
    circles: Circles | None,
    first_stream: int,
    results: Results,
) -> None:
    """It has `side_by_side`, or else `slips` and one lane. `playing` has a bit for each lane."""
    nodes, boxes, plan, results = at_hand(nodes), at_hand(boxes), at_hand(plan), at_hand(results)
    for batch in span(0, (len(results.kits) + len(lanes) - 1) // len(lanes)):
        first = batch * len(lanes)
        width, playing = smaller(len(lanes), len(results.kits) - first), 0
        for place in span(0, width):
            unbeatable = begin_kit(nodes, plan, lanes[place], new, first_stream + first + place)
            results.kits[first + place, ENDS_UNBEATABLE] = unbeatable
            results.kits[first + place, UNBEATABLE_AT] = unbeatable - 1
            results.gained[0] += unbeatable
            playing |= (not (unbeatable and plan.until_unbeatable)) << place
        if slips is not None:
            forget_all(habits)
            close_trays(trays)
        if rival is not None:
            reset(rival.kit, rival.new_kit)
        game = phase = starter = 0
        for mark in span(0, len(plan.marks)):
            while game < plan.marks[mark] and playing:
                if plan.stop[0]:
                    return
                start, game, starter = plan.starts[starter], game + 1, starter + 1
                starter *= starter < len(plan.starts)
                while game > plan.last_game[phase]:
                    phase += 1
                if side_by_side is not None:
                    play_side_by_side(nodes, boxes, plan, phase, start, lanes, playing)
                waiting = playing
                while waiting:
                    place, waiting = lowest_bit(waiting), waiting & (waiting - 1)
                    lane, index, result, turns = lanes[place], first + place, 0, 0
                    if side_by_side is not None:
                        result, turns = learn_in_lane(nodes, boxes, lane, plan.coached)
                        record_game(boxes, lane.kit, results, index, result, turns)
                    if slips is not None:
                        dry = begin_round(lane.kit, calls)
                        for group in span(0, larger(1, calls.groups)):
                            result, turns = play(
                                nodes, boxes, lane.kit, trays, slips, habits, rival, circles, plan,
                                phase, lane.values.loss, lane.chance, results.scores, index, group,
                                start,
                            )  # fmt: skip
                            if group == 0:  # a class's results are those of its first group
                                record_game(boxes, lane.kit, results, index, result, turns)
                            if calls.groups:
                                hear_calls(boxes, lane.kit, calls, dry)
                        end_round(nodes, boxes, lane.kit, calls, lane.values)
                    changed = slips is not None or boxes.rewards[result, BEADS] != 0
                    if lane.kit.flags[RESHAPED] or (plan.coached and changed):
                        unbeatable = results.kits[index, ENDS_UNBEATABLE] != 0
                        unbeatable = review(
                            nodes, boxes, plan, lane, circles, result, turns, unbeatable
                        )
                        results.gained[game] += unbeatable - results.kits[index, ENDS_UNBEATABLE]
                        results.kits[index, ENDS_UNBEATABLE] = unbeatable
                        if unbeatable and results.kits[index, UNBEATABLE_AT] < 0:
                            results.kits[index, UNBEATABLE_AT] = game
                            results.kits[index, DEFEATS] = results.kits[index, LOSS]
                            playing ^= plan.until_unbeatable << place
            for place in span(0, width):
                lane, index = lanes[place], first + place
                unbeatable = results.kits[index, ENDS_UNBEATABLE] != 0
                record_mark(plan, lane.kit, results, index, mark)
                watched = index < len(results.worst_cases)
                if watched or mark == len(plan.marks) - 1:
                    worst = worst_case(nodes, boxes, plan, lane, circles, unbeatable)
                    results.worst_case[index] = worst
                    if watched:
                        results.worst_cases[index, mark] = worst
        for place in span(0, width):
            record_end(lanes[place].kit, results, first + place)


play_kits, play_ordinary_kits = compiled(_play_kits), compiled(_play_kits, thorough=True)
