"""simulator.game.exact, compiled: the worst case and the unbeatable test, kept up to date."""

from simulator.compiled.jit import Record, inlined
from simulator.forecast.compiled.layout import FIRST_BOX, Tree
from simulator.game.exact import HASTE
from simulator.game.graph import MOST_SWEEPS, SETTLED
from simulator.machine.compiled import NO_BOX, Beads

_MORE_SWEEPS = 3  # for a rough coach, once every way to win has been found


@inlined
def worth(choice: Record, child: Record, hurries: bool) -> float:
    """Where play could circle, a coach `hurries`: a win counts for less with every move."""
    loss: float = child.loss
    if hurries:
        for _ in range(choice.moves):
            loss *= HASTE
    return loss


@inlined
def judge(tree: Tree, kit: Beads, node: Record, hurries: bool) -> tuple[float, bool]:
    """Its worst case and whether it is beatable, from its children's, by who moves there."""
    loss, summed, beatable = 0.0, 0.0, False
    if node.box == NO_BOX:
        for place in range(node.first, node.end):
            choice = tree.choices[place]
            child = tree.nodes[choice.child]
            ahead = worth(choice, child, hurries)
            loss, beatable = ahead if ahead > loss else loss, beatable | child.beatable
            summed += ahead
        return summed / (node.end - node.first) if node.by_luck else loss, beatable
    box, total = kit.boxes[node.box], 0
    if box.total == 0 and box.resigns:
        return HASTE if hurries else 1.0, True
    for step in range(box.end - box.first):
        slot, choice = kit.slots[box.first + step], tree.choices[node.first + step]
        child, beads = tree.nodes[choice.child], slot.beads if box.total else slot.when_empty
        loss, total = loss + beads * worth(choice, child, hurries), total + beads
        beatable |= (beads > 0) & child.beatable
    return loss / total, beatable


@inlined
def judge_all(tree: Tree, kit: Beads, repeats: bool, hurries: bool, roughly: bool) -> None:
    """Where the game `repeats`, the values are worked up from nothing until they settle.

    A coach needs them only `roughly`, which is ten times as quick. Each is still less than the
    best after it, so the coach cannot circle.
    """
    if repeats:
        for place in tree.by_level:
            tree.nodes[place].loss, tree.nodes[place].beatable = 0, False
    calm = 0
    for _ in range(MOST_SWEEPS if repeats else 1):
        settled = True
        for place in tree.by_level:
            node = tree.nodes[place]
            loss, beatable = judge(tree, kit, node, hurries)
            settled &= (roughly or loss - node.loss < SETTLED) and beatable == node.beatable
            node.loss, node.beatable = loss, beatable
        calm = calm + 1 if settled else 0
        if calm >= (_MORE_SWEEPS if roughly else 1):
            break


@inlined
def _mark_stale(tree: Tree, place: int) -> None:
    node, link = tree.nodes[place], tree.links[place]
    if not node.is_stale:
        node.is_stale, link.next_stale = True, tree.stale[link.level]
        tree.stale[link.level] = place


@inlined
def mark_box(tree: Tree, box: int) -> None:
    place = FIRST_BOX + box
    while place:
        _mark_stale(tree, place)
        place = tree.links[place].next_view


@inlined
def judge_stale(tree: Tree, kit: Beads, losses: bool) -> None:
    """Judges those nodes again, and their parents for as long as something changes.

    Unless asked for the `losses` too, it keeps only `beatable` right.
    """
    for level in range(len(tree.stale)):
        place, tree.stale[level] = tree.stale[level], 0
        while place:
            node, link = tree.nodes[place], tree.links[place]
            loss, beatable = judge(tree, kit, node, False)
            if beatable != node.beatable or (losses and loss != node.loss):
                for above in range(link.first_parent, link.end_parent):
                    _mark_stale(tree, tree.parents[above])
            node.loss, node.beatable, node.is_stale = loss, beatable, False
            place = link.next_stale


@inlined
def at_start(tree: Tree) -> tuple[float, bool]:
    """The worse, where two starts count."""
    one, other = tree.nodes[tree.judged[0]], tree.nodes[tree.judged[1]]
    return max(one.loss, other.loss), one.beatable | other.beatable
