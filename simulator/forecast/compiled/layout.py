"""The flat arrays that the compiled loops work on.

A node is a distinct position in which someone has a choice. Nodes 0 to 2 are the results, the
boxes follow in order, then the machine's `views`, and the opponent's turns come last.

The loop is compiled without any part that it is given as None. A run that is not played side by
side has SlipOdds, and perhaps Trays, Circles or a Rival.
"""

from typing import NamedTuple

from simulator.compiled.jit import Array
from simulator.machine.compiled import Beads, Boxes

WIN, DRAW, LOSS = 0, 1, 2
FIRST_BOX = 3
COACH, MIXED = 3, 5  # among and after the OPPONENTS
# The columns of `Results.kits`, after the counts of WIN, DRAW and LOSS.
UNBEATABLE_AT, DEFEATS, RAN_DRY, REPAIRED, ENDS_UNBEATABLE, PEAK = range(3, 9)


class Nodes(NamedTuple):
    judged: Array  # the starts that count for the worst case
    first_turn: int  # the opponent's first node
    box: Array  # node -> its box, if it has one
    next_view: Array  # node -> another of that box's, or 0
    first: Array  # [style, node] -> where its choices begin in `child`; a box's are its slots
    child: Array
    ends_game: Array  # by choice, as `child` is
    level: Array  # node -> higher than all its children's
    level_first: Array  # level -> where its nodes begin in `by_level`
    by_level: Array
    first_parent: Array
    parent: Array


class Trays(NamedTuple):
    """Where one kit's beads lie in their boxes."""

    stays: Array  # these three are simulator.shake.places.Tables
    origins: Array
    entries: Array
    row: Array  # [box, place] -> a slot, counted from the box's first
    length: Array  # box -> how much of its row is in use, or UNOPENED
    left: Array  # slot -> what the last draw left in the box
    seen: Array  # slot -> how many of its beads are in the row


UNOPENED = -1


class Values(NamedTuple):
    """Each node's worst case and whether it is beatable, and the nodes that are out of date."""

    loss: Array
    beatable: Array
    stale: Array
    queue: Array  # laid out as `by_level`
    queued: Array  # by level


class Lane(NamedTuple):
    """One kit while it is being played."""

    kit: Beads
    values: Values
    chance: Array  # its state
    game: Array  # where games are played side by side, how its own stands


class Circles(NamedTuple):
    """For a game that can come round again."""

    clock: Array  # [0] ticks at each game, box and search
    met: Array  # node -> the clock when a game last came to it
    searched: Array  # the same for a search
    stack: Array
    spare: Array  # a value for each node


class Plan(NamedTuple):
    seed: Array
    last_game: Array  # by phase
    style: Array  # by phase
    starts: Array  # the nodes at which games begin, in turn
    thresholds: Array  # [phase, style]
    coached: bool
    marks: Array  # the games after which curves are recorded, from 0
    until_unbeatable: bool
    capacity: int
    scores: Array  # [choice, score]: summed over the opponent's moves; usually there are none
    stop: Array  # set by another thread


class Habits(NamedTuple):
    """The twin of an opponent's Memory, with one for each group."""

    odds: Array  # [phase] -> that it repeats, and that it varies; empty if it has no habits
    form: Array  # choice -> a number that only its twins share
    last: Array  # [group, node] -> the choice made there, or -1
    won: Array  # [group, node]
    now: Array  # node -> the choice made there in this game, or -1
    path: Array  # the nodes that have one


class SlipOdds(NamedTuple):
    wrong_box: int
    misread: int
    forget: int


class Rival(NamedTuple):
    """A second kit, which plays the other side and learns as well."""

    box: Array  # node -> the rival's box, or -1
    leads_to: Array  # node -> where the rival goes without a box
    ends_game: Array  # node -> whether that move does
    boxes: Boxes
    new_kit: Beads
    kit: Beads


class Calls(NamedTuple):
    groups: int  # that share their learning; 0 if the kit does not
    listed: Array  # these two are the teacher's check list, by slot
    guarded: Array
    agreed: Array  # the class's beads, with this round's calls so far


class Results(NamedTuple):
    """For one batch. An array by kit may be shorter than it: the other kits go unrecorded."""

    kits: Array  # [kit, column]
    worst_case: Array  # [kit]
    spares: Array  # [kit, colour]
    tally: Array  # [mark, result], summed over kits
    gained: Array  # [game] -> how many more kits are unbeatable after it than before
    opened: Array  # [box], summed over the kits in `counts`
    scores: Array  # [kit, score]
    counts: Array  # [kit, mark, result]
    worst_cases: Array  # [kit, mark]
    contents: Array  # [kit, mark, slot]
    peaks: Array  # [kit, box]
    overflows: Array  # [kit, box] -> the first mark's game at which it held too many, or -1
