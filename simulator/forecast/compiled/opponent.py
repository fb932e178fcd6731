"""The opponent, compiled. Its twin is SimulatedKit._opponent."""

from simulator.chance import SURE
from simulator.compiled.chance import below, happens
from simulator.compiled.jit import Array, Record, as_signed, inlined
from simulator.forecast.compiled.circles import comes_again
from simulator.forecast.compiled.layout import MIXED, Circles, Tree
from simulator.forecast.compiled.values import worth
from simulator.machine.compiled import NO_BOX
from simulator.machine.opponents import EQUAL_CHANCES, UNSETTLED


@inlined
def pick_style(phase: Record, chance: Record) -> int:
    if phase.style != MIXED:
        return int(phase.style)
    pick, style = below(chance, SURE), 0
    for threshold in phase.thresholds:
        style += pick >= threshold
    return style


@inlined
def _worth_to_coach(tree: Tree, circles: Circles | None, place: int, began: int) -> float:
    choice = tree.choices[place]
    child = tree.nodes[choice.child]
    if circles is not None and comes_again(circles, choice.child, child.box != NO_BOX, began):
        return 0.0
    return worth(choice, child, circles is not None)


@inlined
def coach_move(
    tree: Tree, circles: Circles | None, node: Record, began: int, chance: Record
) -> int:
    best, equals = 0.0, 0
    for place in range(node.first, node.end):
        ahead = _worth_to_coach(tree, circles, place, began)
        best = ahead if ahead > best else best
    least = best * (1 if circles is None else 1 - UNSETTLED) - EQUAL_CHANCES
    for place in range(node.first, node.end):
        equals += _worth_to_coach(tree, circles, place, began) >= least
    skip, chosen = below(chance, equals), 0
    for place in range(node.first, node.end):
        skip -= _worth_to_coach(tree, circles, place, began) >= least
        chosen += skip >= 0
    return int(node.first + chosen)


@inlined
def by_habit(
    forms: Array, habit: Record, phase: Record, node: Record, choice: int, chance: Record
) -> int:
    """The choice that it makes in place of its style's."""
    if habit.won:
        return int(habit.last) if happens(chance, phase.repeats) else choice
    if habit.last < 0 or forms[choice] != forms[habit.last]:
        return choice
    others = 0
    for other in range(node.first, node.end):
        others += forms[other] != forms[habit.last]
    if others > 0 and happens(chance, phase.varies):
        skip, choice = below(chance, others), as_signed(node.first)
        for other in range(node.first, node.end):
            skip -= forms[other] != forms[habit.last]
            choice += skip >= 0
    return choice


@inlined
def remember(habits: Array, group: int, latest: int, won: bool) -> None:
    """After a game in which its `latest` choice was at this node."""
    while latest:
        habit = habits[group, latest]
        habit.last, habit.won, habit.now = habit.now, won, -1
        latest = habit.before
