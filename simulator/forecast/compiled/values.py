"""simulator.game.exact, compiled: the worst case and the unbeatable test, kept up to date."""

from simulator.compiled.jit import Array, compiled, inlined
from simulator.compiled.primitives import larger, span
from simulator.forecast.compiled.layout import FIRST_BOX, Nodes, Values
from simulator.machine.compiled import Boxes


@inlined
def loss_at(nodes: Nodes, boxes: Boxes, count: Array, loss: Array, node: int) -> Array:
    first, end = nodes.first[0, node], nodes.first[0, node + 1]
    value, beads = 0.0, 0
    if node >= nodes.first_turn:
        for choice in span(first, end):
            value = larger(value, loss[nodes.child[choice]])
        return value
    shift = first - boxes.first_slot[nodes.box[node]]
    for choice in span(first, end):
        value += count[choice - shift] * loss[nodes.child[choice]]
        beads += count[choice - shift]
    if beads == 0 and boxes.is_refilled[nodes.box[node]]:
        for choice in span(first, end):
            value += boxes.start[choice - shift] * loss[nodes.child[choice]]
            beads += boxes.start[choice - shift]
    return value / beads if beads > 0 else 1.0


@inlined
def beatable_at(nodes: Nodes, boxes: Boxes, count: Array, beatable: Array, node: int) -> Array:
    first, end = nodes.first[0, node], nodes.first[0, node + 1]
    any_bead = risky = risky_when_new = False
    if node >= nodes.first_turn:
        for choice in span(first, end):
            risky |= beatable[nodes.child[choice]]
        return risky
    shift = first - boxes.first_slot[nodes.box[node]]
    for choice in span(first, end):
        slot, ahead = choice - shift, beatable[nodes.child[choice]]
        any_bead |= count[slot] > 0
        risky |= (count[slot] > 0) & ahead
        risky_when_new |= (boxes.start[slot] > 0) & ahead
    return risky if any_bead else risky_when_new or not boxes.is_refilled[nodes.box[node]]


@inlined
def at_start(nodes: Nodes, values: Array) -> Array:
    """The higher, where two starts count."""
    return larger(values[nodes.judged[0]], values[nodes.judged[len(nodes.judged) - 1]])


@inlined
def all_losses(nodes: Nodes, boxes: Boxes, count: Array, loss: Array) -> Array:
    for place in span(0, len(nodes.by_level)):
        node = nodes.by_level[place]
        loss[node] = loss_at(nodes, boxes, count, loss, node)
    return at_start(nodes, loss)


@compiled
def evaluate(nodes: Nodes, boxes: Boxes, count: Array, loss: Array, beatable: Array) -> None:
    all_losses(nodes, boxes, count, loss)
    for place in span(0, len(nodes.by_level)):
        node = nodes.by_level[place]
        beatable[node] = beatable_at(nodes, boxes, count, beatable, node)


@inlined
def mark_stale(nodes: Nodes, values: Values, node: int) -> None:
    # A node that is already queued is written to the spare place after its level's queue.
    level = nodes.level[node]
    values.queue[nodes.level_first[level] + level + values.queued[level]] = node
    values.queued[level] += not values.stale[node]
    values.stale[node] = True


@inlined
def mark_box(nodes: Nodes, values: Values, box: int) -> None:
    node = FIRST_BOX + box
    while node:
        mark_stale(nodes, values, node)
        node = nodes.next_view[node]


@inlined
def refresh(
    nodes: Nodes, boxes: Boxes, count: Array, values: Values, losses: bool, shapes: bool
) -> None:
    """Recomputes the stale nodes, and those above them for as long as something changes."""
    for level in span(0, len(values.queued)):
        first = nodes.level_first[level] + level
        for place in span(first, first + values.queued[level]):
            node = values.queue[place]
            values.stale[node] = changed = False
            if losses:
                loss = loss_at(nodes, boxes, count, values.loss, node)
                changed, values.loss[node] = loss != values.loss[node], loss
            if shapes:
                beatable = beatable_at(nodes, boxes, count, values.beatable, node)
                changed |= beatable != values.beatable[node]
                values.beatable[node] = beatable
            if changed:
                for above in span(nodes.first_parent[node], nodes.first_parent[node + 1]):
                    mark_stale(nodes, values, nodes.parent[above])
        values.queued[level] = 0
