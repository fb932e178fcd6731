"""What a table's screen shows now, ready for pages/table.html."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from kit.answers.names import WITHOUT_A_BOX
from kit.logs.instructions import OUTCOMES
from kit.web.boards import Board, bead_board, move_board, move_words, plain_board
from kit.web.memo import Review
from kit.web.table import Table
from kit.words import listed, percent
from simulator.game.graph import START, Edge, Position
from simulator.machine.actions import Action
from simulator.machine.beads import Change
from simulator.machine.machine import Box, Machine, Slot

BOXES_A_PAGE = 48


@dataclass(frozen=True)
class Beads:
    """One colour in one box."""

    slot: Slot
    count: int | None = None  # None if the log does not tell
    change: int = 0
    move: str = ""


@dataclass
class Screen:
    phase: Literal["move", "box", "review", "unsaved"]
    game: int
    title: str
    board: Board
    story: str = ""  # the latest move
    advice: str = ""
    drawn: Sequence[Slot] = ()  # beads on the table
    just_drawn: Slot | None = None
    box: Box | None = None
    beads: list[Beads] = field(default_factory=list)  # in the open box, or else to put back
    empty: bool = False  # whether the open box should be


@dataclass(frozen=True)
class Wall:
    changed: list[tuple[Box, tuple[Beads, ...]]]
    boxes: list[tuple[Box, tuple[Beads, ...]]]
    page: int
    pages: int
    size: int = BOXES_A_PAGE


def colour_words(machine: Machine, slot: Slot) -> str:
    colour = machine.colour_of(slot)
    return f"token {colour.letter}" if colour.is_token else colour.name


def screen_of(table: Table) -> Screen:
    session, machine = table.session, table.machine
    if table.memo.review:
        return _review_screen(table, table.memo.review)
    played = session.round
    step = played.steps[-1] if played.steps else None
    last = step.edge if step else None
    if played.result is not None:
        board = plain_board(machine, played.position, last)
        return Screen("unsaved", session.number, "This game is not saved yet", board)
    if played.box:
        return _box_screen(table, played.box, last)
    board = move_board(machine, played.position, last, table.hint.edges if table.hint else ())
    title = "Your move" if table.virtual else "Tap the human’s move"
    screen = Screen("move", session.number, title, board, drawn=played.drawn, advice=_hint(table))
    if step:
        screen.story, screen.just_drawn = _story(table, step.position, last), step.slot
        if step.slot is not None and machine.box_holding(step.slot) in session.corrected:
            screen.advice += " The record had no such bead there. It is corrected with this game."
    return screen


def _story(table: Table, position: Position, edge: Edge | None) -> str:
    machine = table.machine
    action, box = machine.action_at(position), machine.box_at(position)
    if action == Action.OPPONENT:
        if edge is None:
            return "The human resigns."
        return f"{'You play' if table.virtual else 'The human plays'}: {move_words(machine, edge)}."
    if edge is None:
        why = f"box {box.number} is empty" if box else "every move loses"
        return f"The machine resigns: {why}."
    why = f" ({WITHOUT_A_BOX[action]})" if action in WITHOUT_A_BOX else ""
    return f"The machine plays: {move_words(machine, edge)}{why}."


def _hint(table: Table) -> str:
    if table.hint is None:
        return ""
    if not table.hint.chance:
        return "No move can beat the machine from here."
    moves = listed((move_words(table.machine, edge) for edge in table.hint.edges), "or")
    return (
        f"Try: {moves}. Follow the hints, and your chance to win is {percent(table.hint.chance)}."
    )


def _box_screen(table: Table, box: Box, last: Edge | None) -> Screen:
    machine, session, played = table.machine, table.session, table.session.round
    sure = box.index not in session.replay.unsure
    board = bead_board(machine, played.position, last)
    screen = Screen("box", session.number, f"Shake box {box.number}", board, drawn=played.drawn)
    moves, inside = machine.moves_at(played.position), played.kit.inside(box, played.drawn)
    screen.box, screen.empty = box, sure and not any(inside)
    screen.beads = [
        Beads(slot, count if sure else None, move=move_words(machine, moves[slot]))
        for slot, count in zip(box.slots, inside, strict=True)
    ]
    if played.steps:
        screen.story = _story(table, played.steps[-1].position, last)
    if screen.empty:
        screen.advice = f"Box {box.number} {'is' if table.virtual else 'should be'} empty."
        if table.virtual and box.turn == machine.boxes[0].turn:
            screen.advice += " The kit has run dry. For a new one, start another table."
    elif sure and session.refilled:
        refill = "It is refilled" if table.virtual else "Refill it first"
        screen.advice = f"Box {box.number} ran empty. {refill} with the beads shown here."
    return screen


def _review_screen(table: Table, review: Review) -> Screen:
    machine, graph = table.machine, table.machine.graph
    before = position = START
    edge = last = None
    for name in review.moves:
        before = position
        if (edge := graph.find_edge(position, name)) is not None:
            position, last = int(graph.child[edge]), edge
    slot = review.drawn[-1] if edge is not None and machine.box_at(before) else None
    totals = _totals(review.changes)
    return Screen(
        "review",
        review.game,
        OUTCOMES[review.result],
        plain_board(machine, position, last),
        story=_story(table, before, edge),
        just_drawn=slot,
        drawn=review.drawn,
        beads=[Beads(s, change=totals[s]) for s in dict.fromkeys([*review.drawn, *totals])],
    )


def _totals(changes: Iterable[Change]) -> Counter[Slot]:
    totals: Counter[Slot] = Counter()
    for slot, beads in changes:
        totals[slot] += beads
    return totals


def wall_of(table: Table, page: int) -> Wall:
    """A page of the kit's boxes, and first those that have just changed, wherever they are."""
    machine, replay, totals = table.machine, table.session.replay, _totals(table.lately)
    pages = -(-len(machine.boxes) // BOXES_A_PAGE)
    page = min(max(page, 1), pages)

    def opened(box: Box) -> tuple[Box, tuple[Beads, ...]]:
        sure = box.index not in replay.unsure
        held = replay.kit.contents
        return box, tuple(Beads(s, held[s] if sure else None, totals[s]) for s in box.slots)

    changed = dict.fromkeys(machine.box_holding(slot) for slot in sorted(totals) if totals[slot])
    shown = machine.boxes[(page - 1) * BOXES_A_PAGE : page * BOXES_A_PAGE]
    first = list(changed)[:6] if pages > 1 else []
    return Wall(list(map(opened, first)), list(map(opened, shown)), page, pages)
