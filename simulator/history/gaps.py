"""What can be worked out about a game whose row is partly blank or unreadable."""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import product
from math import prod

from simulator.chance import Chance
from simulator.definition.model import Result
from simulator.history.doubts import Removal
from simulator.history.retrace import Retracer
from simulator.machine.boxes import Slot
from simulator.machine.kit import Kit
from simulator.machine.round import Round

Bead = Sequence[Slot]  # as written: the slots that it may stand for, which is one if it is clear
_MOST_READINGS = 3000
_TRIES, _ENOUGH = 400, 60  # games played to find those that could fill one gap


def worked_out(
    retracer: Retracer, beads: Sequence[Bead], result: Result | None
) -> list[Slot | None]:
    """The beads, with each unclear one that the others settle. The rest are None.

    Beads that are clear are never changed, even if they make no game.
    """
    clear = [bead[0] if len(bead) == 1 else None for bead in beads]
    if None not in clear or prod(map(len, beads)) > _MOST_READINGS:
        return clear
    results = list(Result) if result is None else [result]

    def fitting(these: Sequence[Bead]) -> list[tuple[Slot, ...]]:
        return [drawn for drawn in product(*these) if _ends_so(retracer, drawn, results)]

    # A mark such as "?" at the end may be no bead at all.
    is_mark = len(beads[-1]) == len(retracer.machine.start)
    games, shorter = fitting(beads), fitting(beads[:-1]) if is_mark else []
    if not games and not shorter:
        return clear
    turns = [set(turn) for turn in zip(*games, *shorter, strict=False)]
    agreed = [min(turn) if len(turn) == 1 else None for turn in turns]
    return [*agreed, None] if games and shorter else agreed


def _ends_so(retracer: Retracer, drawn: Sequence[Slot], results: Sequence[Result]) -> bool:
    return any(retracer.routes(drawn, result) for result in results)


def likely_removals(
    kit: Kit, results: Container[Result], drawn: Sequence[Slot | None], chance: Chance
) -> Counter[Removal]:
    """What left in random games of this kit that end so. Any known beads are drawn in them."""
    found: Counter[Removal] = Counter()
    graph = kit.machine.graph

    def operate(game: Round) -> None:
        known = [slot for slot in drawn if slot is not None and game.box and slot in game.box.slots]
        if known:
            game.play_bead(known[0])
        else:
            game.operate(chance)

    def reply(game: Round) -> None:
        game.play(chance.choice(graph.edges(game.position)))

    for attempt in range(_TRIES):
        game = Round(kit.copy(), attempt)
        result = game.play_out(operate, reply)
        if result in results and {*drawn} - {None} <= {*game.drawn}:
            found[frozenset(change for change in game.finish() if change.beads < 0)] += 1
            if found.total() >= _ENOUGH:
                break
    return found
