"""The records that the compiled loop works on.

A node is a distinct position in which someone has a choice. Nodes 0 to 2 are the results, the
boxes follow in order, then the machine's `views`, and the turns without a box come last.

The loop is compiled without any part that it is given as None: Trays, a Rival, or Circles.
"""

from typing import NamedTuple

import numpy as np

from simulator.compiled.jit import Array, Record, record_type
from simulator.machine.compiled import Beads

WIN, DRAW, LOSS = 0, 1, 2
FIRST_BOX = 3
COACH, MIXED = 3, 5  # among and after the OPPONENTS
UNOPENED = -1

NODE = record_type(
    first=np.uint32,  # its choices; a box's are in the order of its slots
    end=np.uint32,
    box=np.int32,  # NO_BOX where the opponent moves
    by_luck=bool,  # the machine moves here, although it has no box
    beatable=bool,
    is_stale=bool,  # whether its values may be out of date
    loss=np.float64,  # its worst case
)
# What is needed only to keep the nodes' values up to date, by node.
LINK = record_type(
    first_parent=np.uint32,
    end_parent=np.uint32,
    next_view=np.uint32,  # another node of its box, or 0
    level=np.uint32,  # higher than all its children's
    next_stale=np.uint32,  # on its level, or 0
    beatable_at_first=bool,
    loss_at_first=np.float64,
)
CHOICE = record_type(
    child=np.uint32,
    ends_game=bool,
    moves=np.int8,  # that it takes to get there, with those that the machine needs no box for
)


class Tree(NamedTuple):
    nodes: Array
    choices: Array
    links: Array
    parents: Array
    by_level: Array  # the nodes, each after all its children unless the game repeats
    stale: Array  # level -> the first of its stale nodes, or 0
    judged: tuple[int, int]  # the starts that count for the worst case; they may be the same


PHASE = record_type(
    last_game=np.int64,
    style=np.int64,
    thresholds=(np.int64, MIXED),
    repeats=np.int64,  # the odds of its habits
    varies=np.int64,
)
PLAN = record_type(
    wrong_box=np.int64,  # the odds of each slip
    misread=np.int64,
    forget=np.int64,
    groups=np.int64,  # that share their learning; 0 if the kit does not
    capacity=np.int64,
    coached=bool,
    rough_coach=bool,
    has_habits=bool,
    until_unbeatable=bool,
    stop=bool,  # set by another thread
)
# The twin of an opponent's Memory, by group and node.
HABIT = record_type(
    last=np.int32,  # the choice made there, or -1
    won=bool,
    now=np.int32,  # the choice made there in this game, or -1
    before=np.uint32,  # the node of this game's choice before that, or 0
)
# The teacher's check list, by slot, and the class's beads with this round's calls so far.
CALL = record_type(listed=bool, guarded=bool, agreed=np.int32)


class Humans(NamedTuple):
    """The opponent, and what is noted about its moves."""

    styled: Array  # [style, node] -> where the choices that such a player may make begin
    forms: Array  # choice -> a number that only its twins share
    habits: Array
    scores: Array  # [choice, score]; usually there are none
    scored: Array  # their sums, for the kit being played


class Trays(NamedTuple):
    """Where one kit's beads lie in their boxes."""

    stays: Array  # these three are simulator.shake.places.ShakeTables
    origins: Array
    entries: Array
    row: Array  # [box, place] -> a slot, counted from the box's first
    length: Array  # box -> how much of its row is in use, or UNOPENED
    left: Array  # slot -> what the last draw left in the box
    seen: Array  # slot -> how many of its beads are in the row


class Circles(NamedTuple):
    """For a game that can come round again."""

    clock: Array  # [0] ticks at each game, box and search
    met: Array  # node -> the clock when a game last came to it
    searched: Array  # the same for a search
    stack: Array


class Rival(NamedTuple):
    """A second kit, which plays the other side and learns as well."""

    kit: Beads
    box: Array  # node -> the rival's box, or NO_BOX
    choices: Array  # one for each of its slots, and then by node the one that needs no box


OUTCOME = record_type(
    results=(np.int32, 3),
    unbeatable_at=np.int32,
    defeats=np.int32,
    repairs=np.int32,
    peak=np.int32,
    ran_dry=bool,
    ends_unbeatable=bool,
    worst_case=np.float64,
)


class Results(NamedTuple):
    """For one batch. An array by kit may be shorter than it: the other kits go unrecorded."""

    kits: Array  # of OUTCOME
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


class Schedule(NamedTuple):
    plan: Record
    phases: Array
    starts: Array  # the nodes at which games begin, in turn
    marks: Array  # the games after which curves are recorded, from 0
