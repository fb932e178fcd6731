"""The twins of machine/repeats.py and of game/exact.py for a game that comes round again."""

from simulator.compiled.jit import Array, inlined
from simulator.compiled.primitives import span
from simulator.forecast.compiled.layout import FIRST_BOX, LOSS, Circles, Nodes
from simulator.forecast.compiled.values import at_start, loss_at
from simulator.game.exact import HASTE
from simulator.game.graph import MOST_SWEEPS, SETTLED
from simulator.machine.compiled import Boxes

_MORE_SWEEPS = 3  # for a coach, once every way to win has been found


@inlined
def tick(circles: Circles) -> int:
    circles.clock[0] += 1
    return int(circles.clock[0])


@inlined
def comes_again(circles: Circles, node: int, has_box: bool, began: int) -> bool:
    """A box since the game `began`, or any other turn since the last box."""
    return bool(circles.met[node] >= (began if has_box else circles.clock[0]))


@inlined
def without_repeats(
    nodes: Nodes, boxes: Boxes, circles: Circles, loss: Array, node: int, began: int
) -> None:
    """Puts into `circles.spare` what each of this node's moves is worth to a coach."""
    for choice in span(nodes.first[0, node], nodes.first[0, node + 1]):
        child = nodes.child[choice]
        again = comes_again(circles, child, child < FIRST_BOX + len(boxes.keeps), began)
        circles.spare[child] = 0 if again else loss[child]


@inlined
def settle(nodes: Nodes, boxes: Boxes, count: Array, loss: Array, for_coach: bool) -> Array:
    """Works the chances of losing up from nothing, and returns the start's.

    A coach needs them only roughly. Each is less than the best after it, so it cannot circle.
    """
    for node in span(0, len(loss)):
        loss[node] = node == LOSS
    calm = 0
    for _ in span(0, MOST_SWEEPS):
        changed = False
        for place in span(0, len(nodes.by_level)):
            node = nodes.by_level[place]
            value = loss_at(nodes, boxes, count, loss, node) * (HASTE if for_coach else 1)
            changed |= loss[node] == 0 < value or (not for_coach and value - loss[node] > SETTLED)
            loss[node] = value
        calm = 0 if changed else calm + 1
        if calm >= (_MORE_SWEEPS if for_coach else 1):
            break
    return at_start(nodes, loss)


@inlined
def can_lose(nodes: Nodes, boxes: Boxes, count: Array, circles: Circles) -> bool:
    """Whether some line through the beads that exist ends in a loss."""
    search, waiting = tick(circles), 0
    for place in span(0, len(nodes.judged)):
        start = nodes.judged[place]
        circles.stack[waiting], circles.searched[start] = start, search
        waiting += 1
    while waiting:
        waiting -= 1
        node, beads = circles.stack[waiting], 0
        first, end = nodes.first[0, node], nodes.first[0, node + 1]
        is_box = FIRST_BOX <= node < FIRST_BOX + len(boxes.keeps)
        for slot in span(first, end if is_box else first):
            beads += count[slot]
        if node == LOSS or (is_box and beads == 0 and not boxes.is_refilled[node - FIRST_BOX]):
            return True
        for choice in span(first, end):
            child = nodes.child[choice]
            played = not is_box or (count[choice] if beads else boxes.start[choice]) > 0
            if circles.searched[child] != search and played:
                circles.stack[waiting], circles.searched[child] = child, search
                waiting += 1
    return False
