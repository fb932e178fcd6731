"""For a game that comes round again: the twin of machine/repeats.py, and a quick search."""

from simulator.compiled.jit import inlined
from simulator.forecast.compiled.layout import FIRST_BOX, LOSS, Circles, Tree
from simulator.machine.compiled import NO_BOX, Beads


@inlined
def tick(circles: Circles) -> int:
    circles.clock[0] += 1
    return int(circles.clock[0])


@inlined
def comes_again(circles: Circles, place: int, has_box: bool, began: int) -> bool:
    """A box since the game `began`, or any other turn since the last box."""
    since = began if has_box else circles.clock[0]
    return bool(place >= FIRST_BOX and circles.met[place] >= since)


@inlined
def can_lose(tree: Tree, kit: Beads, circles: Circles) -> bool:
    """Whether some line through the beads that exist ends in a loss. It stops at the first."""
    search, waiting = tick(circles), 0
    for start in tree.judged:
        circles.stack[waiting], circles.searched[start] = start, search
        waiting += 1
    while waiting:
        waiting -= 1
        if circles.stack[waiting] == LOSS:
            return True
        node = tree.nodes[circles.stack[waiting]]
        box = kit.boxes[max(node.box, 0)]
        if node.box != NO_BOX and box.total == 0 and box.resigns:
            return True
        for step in range(node.end - node.first):
            child, played = tree.choices[node.first + step].child, True
            if node.box != NO_BOX:
                slot = kit.slots[box.first + step]
                played = (slot.beads if box.total else slot.when_empty) > 0
            if played and circles.searched[child] != search:
                circles.stack[waiting], circles.searched[child] = child, search
                waiting += 1
    return False
