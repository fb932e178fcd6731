"""Plays a batch of kits from new to their last game, and records what a forecast needs."""

from simulator.compiled.jit import Array, Record, compiled, inlined
from simulator.forecast.compiled.calls import begin_round, hear_calls
from simulator.forecast.compiled.circles import can_lose
from simulator.forecast.compiled.game import play
from simulator.forecast.compiled.layout import (
    LOSS,
    UNOPENED,
    Circles,
    Humans,
    Results,
    Rival,
    Schedule,
    Trays,
    Tree,
)
from simulator.forecast.compiled.values import at_start, judge_all, judge_stale, mark_box
from simulator.machine.compiled import NO_BOX, SEVERAL, Beads, reset


@compiled
def evaluate(tree: Tree, kit: Beads, repeats: bool, hurries: bool) -> tuple[float, bool]:
    """Judges every node of a kit with its first beads, and returns the start's values."""
    reset(kit)
    judge_all(tree, kit, repeats, hurries, False)
    return at_start(tree)


@inlined
def _record_mark(
    kit: Beads, results: Results, index: int, mark: int, game: int, capacity: int
) -> None:
    for result in range(3):
        results.tally[mark, result] += results.kits[index].results[result]
        if index < len(results.counts):
            results.counts[index, mark, result] = results.kits[index].results[result]
    if index < len(results.contents):
        for slot in range(results.contents.shape[2]):
            results.contents[index, mark, slot] = kit.slots[slot].beads
    if index < len(results.overflows):
        for box in range(len(kit.boxes)):
            if kit.boxes[box].peak > capacity and results.overflows[index, box] < 0:
                results.overflows[index, box] = game


@inlined
def _record_end(kit: Beads, results: Results, index: int) -> None:
    outcome = results.kits[index]
    outcome.ran_dry, outcome.repairs = kit.state.ran_dry, kit.state.repairs
    for box in range(len(kit.boxes)):
        outcome.peak = max(outcome.peak, kit.boxes[box].peak)
        if index < len(results.peaks):
            results.peaks[index, box] = kit.boxes[box].peak
    for colour in range(len(kit.colours)):
        results.spares[index, colour] = kit.colours[colour].most_used


@inlined
def _is_unbeatable_now(
    tree: Tree, kit: Beads, circles: Circles | None, plan: Record, turns: int
) -> bool:
    """After a game that changed its beads. It brings the nodes' values up to date as well."""
    reshaped, kit.state.reshaped, kit.state.changed = kit.state.reshaped, NO_BOX, False
    if circles is not None:
        if plan.coached:
            judge_all(tree, kit, True, True, plan.rough_coach)
        return not can_lose(tree, kit, circles)
    if plan.groups:
        for box in range(len(kit.boxes)):
            mark_box(tree, box)
    elif plan.coached or reshaped == SEVERAL:
        for turn in range(turns):
            mark_box(tree, kit.slots[kit.drawn[turn]].box)
    else:
        mark_box(tree, reshaped)
    judge_stale(tree, kit, plan.coached)
    return not at_start(tree)[1]


@inlined
def _worst_case(tree: Tree, kit: Beads, repeats: bool, plan: Record) -> float:
    if repeats or not plan.coached:
        judge_all(tree, kit, repeats, False, False)
    worst = at_start(tree)[0]
    if repeats and plan.coached:
        judge_all(tree, kit, True, True, plan.rough_coach)
    return worst


@compiled
def play_kits(
    tree: Tree,
    kit: Beads,
    humans: Humans,
    calls: Array,
    trays: Trays | None,
    rival: Rival | None,
    circles: Circles | None,
    schedule: Schedule,
    chances: Array,
    results: Results,
) -> None:
    """Each kit has its own source of chance, and its own place in the `results`."""
    plan, marks, repeats = schedule.plan, schedule.marks, circles is not None
    reset(kit)
    judge_all(tree, kit, repeats, repeats, plan.rough_coach)
    for place in tree.by_level:
        node, link = tree.nodes[place], tree.links[place]
        link.loss_at_first, link.beatable_at_first = node.loss, node.beatable
    for index in range(len(chances)):
        chance, outcome = chances[index], results.kits[index]
        reset(kit)
        for place in tree.by_level:
            node, link = tree.nodes[place], tree.links[place]
            node.loss, node.beatable = link.loss_at_first, link.beatable_at_first
        for habit in humans.habits.flat:
            habit.last, habit.now, habit.won = -1, -1, False
        if trays is not None:
            for box in range(len(trays.length)):
                trays.length[box] = UNOPENED
        if rival is not None:
            reset(rival.kit)
        unbeatable = not at_start(tree)[1]
        outcome.unbeatable_at = 0 if unbeatable else -1
        results.gained[0] += unbeatable
        game = phase = starter = 0
        for mark in range(len(marks)):
            while game < marks[mark] and not (plan.until_unbeatable and unbeatable):
                if plan.stop:
                    return
                start, game = schedule.starts[starter], game + 1
                starter = starter + 1 if starter + 1 < len(schedule.starts) else 0
                while game > schedule.phases[phase].last_game:
                    phase += 1
                begin_round(kit, calls)
                ran_dry, result, turns = kit.state.ran_dry, 0, 0
                for group in range(max(1, plan.groups)):
                    result, turns = play(
                        tree, kit, humans, trays, rival, circles, plan, schedule.phases[phase],
                        group, start, chance,
                    )  # fmt: skip
                    if group == 0:  # a class's results are those of its first group
                        outcome.results[result] += 1
                        for turn in range(turns if index < len(results.counts) else 0):
                            results.opened[kit.slots[kit.drawn[turn]].box] += 1
                    if plan.groups:
                        hear_calls(kit, calls, group + 1 == plan.groups, ran_dry)
                if kit.state.reshaped != NO_BOX or (plan.coached and kit.state.changed):
                    was, unbeatable = (
                        unbeatable,
                        _is_unbeatable_now(tree, kit, circles, plan, turns),
                    )
                    results.gained[game] += int(unbeatable) - int(was)
                    if unbeatable and outcome.unbeatable_at < 0:
                        outcome.unbeatable_at, outcome.defeats = game, outcome.results[LOSS]
            _record_mark(kit, results, index, mark, marks[mark], plan.capacity)
            watched = index < len(results.worst_cases)
            if (watched or mark == len(marks) - 1) and not unbeatable:
                outcome.worst_case = _worst_case(tree, kit, repeats, plan)
                if watched:
                    results.worst_cases[index, mark] = outcome.worst_case
        outcome.ends_unbeatable = unbeatable
        if unbeatable:
            outcome.worst_case = 0
        for score in range(len(humans.scored)):
            results.scores[index, score], humans.scored[score] = humans.scored[score], 0
        _record_end(kit, results, index)
