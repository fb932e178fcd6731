"""What a table's screen shows now, as plain data. Its twin in play.html is offline/screen.js."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from kit.text.beads import mending_lines, slip_words
from kit.text.catalogue import t, variant
from kit.text.names import bead_words, move_words
from kit.web.boards import Board, bead_board, ending_words, move_board, plain_board
from kit.web.memo import Review
from kit.web.table import Table
from simulator.game.graph import Edge, Position
from simulator.history.mending import Mending
from simulator.machine.boxes import Box, Slot
from simulator.machine.kit import net_changes

BOXES_A_PAGE = 32
_MOST_CHANGED = 6


@dataclass(frozen=True)
class SlotView:
    """One colour in one box."""

    slot: Slot
    count: int | None = None  # None if the log does not tell
    change: int = 0
    move: str = ""
    job: str = ""  # the message that says what to do with them
    size: int = 0  # of the change
    confirm: str = ""  # what to ask before believing that one was drawn


@dataclass(frozen=True)
class BoxView:
    number: int
    beads: list[SlotView]
    changed: bool = False


@dataclass
class Screen:
    phase: Literal["move", "box", "review", "mend", "unsaved"]
    game: int
    title: str
    board: Board
    last: Sequence[int] = ()  # the squares that the latest move changed
    story: str = ""  # that move
    advice: str = ""
    hinted: Sequence[str] = ()
    drawn: Sequence[Slot] = ()  # beads on the table
    just_drawn: Slot | None = None
    box: int | None = None  # the number of the open one
    beads: list[SlotView] = field(default_factory=list)  # in it, or else to put back
    empty: bool = False  # whether it should be
    refill: bool = False  # whether it must first be refilled
    mend: list[BoxView] = field(default_factory=list)
    ticks: str = ""  # names this checklist
    crowned: bool = False
    can_undo: bool = False
    can_hint: bool = False
    begin: str = ""  # the button that lets the other side begin


@dataclass(frozen=True)
class Wall:
    changed: list[BoxView]
    boxes: list[BoxView]
    page: int
    pages: list[tuple[int, int]]  # those to link to, each with its first box's number


def screen_of(table: Table) -> Screen:
    session, played, review = table.session, table.session.round, table.memo.review
    if review:
        return _review_screen(table, review)
    if played.result is not None:
        screen = Screen("unsaved", session.number, t("table.unsaved"), _plain(table))
    elif session.mending.changes and not table.virtual:
        screen = _mend_screen(table)
    else:
        screen = _box_screen(table, played.box) if played.box else _move_screen(table)
    if played.steps and screen.phase != "mend":
        _tell_move(table, screen, played.steps[-1].position, played.steps[-1].edge)
    if not table.virtual:
        loose = mending_lines(session.game, Mending(loose=session.mending.loose))
        screen.advice = " ".join([*loose, screen.advice]).strip()
    screen.drawn, screen.can_undo = played.drawn, bool(session.game.entries)
    if table.machine.recipe.either and not screen.can_undo and screen.phase != "mend":
        screen.begin = t("game.machine-begins" if played.starter else "game.human-begins")
    return screen


def _plain(table: Table) -> Board:
    return plain_board(table.machine, table.session.round.position)


def _words(table: Table, key: str, **facts: object) -> str:
    return t(variant(key, table.virtual and "virtual"), **facts)


def _tell_move(table: Table, screen: Screen, position: Position, edge: Edge | None) -> None:
    machine, graph = table.machine, table.machine.graph
    action, box = machine.action_at(position).name.lower(), machine.box_at(position)
    if edge is None:
        screen.story = t(f"table.resigns.{action}", box=box and box.number)
    else:
        screen.story = _words(table, f"table.step.{action}", move=move_words(graph, edge))
        screen.last = graph.changed_squares(edge)


def _move_screen(table: Table) -> Screen:
    machine, session, played, hint = table.machine, table.session, table.session.round, table.hint
    board = move_board(machine, played.position)
    screen = Screen("move", session.number, _words(table, "table.move"), board)
    screen.can_hint, advice = session.replay.known, []
    if hint:
        moves = [move_words(machine.graph, edge) for edge in hint.edges]
        advice.append(
            t("table.hint" if moves else "table.no-hint", moves=moves, chance=hint.chance)
        )
        screen.hinted = [machine.graph.move_of(edge).name for edge in hint.edges]
    if played.steps and (slot := played.steps[-1].slot) is not None:
        screen.just_drawn = slot
        if machine.box_holding(slot) in session.game.corrected:
            advice.append(t("table.corrected"))
    screen.advice = " ".join(advice)
    return screen


def _box_screen(table: Table, box: Box) -> Screen:
    machine, session, played = table.machine, table.session, table.session.round
    sure, board = box.index not in session.replay.unsure, bead_board(machine, played.position)
    screen = Screen("box", session.number, t("table.shake", box=box.number), board)
    moves, inside = machine.moves_at(played.position), played.kit.inside(box, played.drawn)
    screen.box, screen.empty = box.number, sure and not any(inside)
    for slot, count in zip(box.slots, inside, strict=True):
        asked = t("game.confirm-gone", box=box.number, colour=bead_words(machine.colour_of(slot)))
        move, confirm = (
            move_words(machine.graph, moves[slot]),
            (asked if sure and not count else ""),
        )
        screen.beads.append(SlotView(slot, count if sure else None, move=move, confirm=confirm))
    if screen.empty:
        screen.advice = _words(table, "table.empty", box=box.number)
    elif sure and session.game.refilled:
        key = variant("table.refill", machine.recipe.shared and not table.virtual and "class")
        screen.advice, screen.refill = _words(table, key, box=box.number), True
    return screen


def _job(slot: Slot, change: int, out: int, virtual: bool) -> SlotView:
    """When `out` of these beads lie on the table."""
    what = "add" if change > 0 else "take" if change else "none"
    what = "that-one" if not virtual and (out, change) == (1, -1) else what
    job = f"job.{'virtual' if virtual else 'out' if out else 'in'}.{what}"
    return SlotView(slot, change=change, job=job, size=abs(change))


def _mend_screen(table: Table) -> Screen:
    session, played = table.session, table.session.round
    screen = Screen("mend", session.number, t("mend.title"), _plain(table))
    for box in session.mending.boxes(table.machine):
        if box.index in session.replay.unsure:
            changes = [(s, session.mending.changes.get(s, 0)) for s in box.slots]
            beads = [_job(slot, change, 0, False) for slot, change in changes if change]
        else:
            counts = zip(box.slots, played.kit.inside(box, played.drawn), strict=True)
            beads = [SlotView(slot, count) for slot, count in counts if count]
        if beads or box.index not in session.replay.unsure:
            screen.mend.append(BoxView(box.number, beads, box.index in session.replay.unsure))
    screen.ticks = f"mend-{table.beads_version}"
    return screen


def _review_screen(table: Table, review: Review) -> Screen:
    machine, graph = table.machine, table.machine.graph
    before = position = machine.starts[review.starter % len(machine.starts)]
    edge = None
    for name in review.moves:
        before = position
        if (edge := graph.find_edge(position, name)) is not None:
            position = int(graph.child[edge])
    title, totals = t(f"outcome.{review.result.word}"), net_changes(review.changes)
    screen = Screen("review", review.game, title, plain_board(machine, position), can_undo=True)
    _tell_move(table, screen, before, edge)
    if edge is not None:
        screen.advice = ending_words(machine, position)
        screen.just_drawn = review.drawn[-1] if machine.box_at(before) else None
    if review.slip is not None:
        why = slip_words(machine.box_holding(review.slip), refilled=bool(review.changes))
        screen.advice = f"{screen.advice} {why}".strip()
    screen.beads = [
        _job(slot, totals[slot], review.drawn.count(slot), table.virtual)
        for slot in dict.fromkeys([*review.drawn, *totals])
        if machine.box_holding(slot).number not in review.counted
    ]
    screen.drawn, screen.ticks, screen.crowned = (
        review.drawn,
        review.token,
        review.became_unbeatable,
    )
    return screen


def box_view(table: Table, box: Box) -> BoxView:
    sure, totals = box.index not in table.session.replay.unsure, net_changes(table.lately)
    beads = [SlotView(s, table.kit.contents[s] if sure else None, totals[s]) for s in box.slots]
    return BoxView(box.number, beads, any(each.change for each in beads))


def wall_of(table: Table, page: int) -> Wall:
    """A page of the kit's boxes, and first those that have just changed, wherever they are."""
    machine, totals = table.machine, net_changes(table.lately)
    pages = -(-len(machine.boxes) // BOXES_A_PAGE)
    page = min(max(page, 1), pages)
    changed = dict.fromkeys(machine.box_holding(slot) for slot in sorted(totals) if totals[slot])
    shown = machine.boxes[(page - 1) * BOXES_A_PAGE : page * BOXES_A_PAGE]
    near = {1, page - 15, *range(page - 5, page + 6), page + 15, pages} & {*range(1, pages + 1)}
    return Wall(
        [box_view(table, box) for box in list(changed)[: (_MOST_CHANGED if pages > 1 else 0)]],
        [box_view(table, box) for box in shown],
        page,
        [(n, machine.boxes[(n - 1) * BOXES_A_PAGE].number) for n in sorted(near) if pages > 1],
    )
