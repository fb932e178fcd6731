"""What a table's screen shows now, ready for pages/table.html."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from kit.text.catalogue import t, variant
from kit.text.names import move_words, repeat_words
from kit.web.boards import Board, bead_board, move_board, plain_board
from kit.web.memo import Review
from kit.web.table import Table
from simulator.game.graph import START, Edge, Position
from simulator.machine.kit import net_changes
from simulator.machine.machine import Box, Slot

BOXES_A_PAGE = 48


@dataclass(frozen=True)
class SlotView:
    """One colour in one box."""

    slot: Slot
    count: int | None = None  # None if the log does not tell
    change: int = 0
    move: str = ""

    def job(self, out: int, virtual: bool) -> str:
        """The message that says what to do with them, when `out` of them lie on the table."""
        what = "add" if self.change > 0 else "take" if self.change else "none"
        if not virtual and (out, self.change) == (1, -1):
            what = "that-one"
        return f"job.{'virtual' if virtual else 'out' if out else 'in'}.{what}"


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
    beads: list[SlotView] = field(default_factory=list)  # in the open box, or else to put back
    empty: bool = False  # whether the open box should be


@dataclass(frozen=True)
class Wall:
    changed: list[tuple[Box, tuple[SlotView, ...]]]
    boxes: list[tuple[Box, tuple[SlotView, ...]]]
    page: int
    pages: int
    size: int = BOXES_A_PAGE


def screen_of(table: Table) -> Screen:
    session, machine = table.session, table.machine
    if table.memo.review:
        return _review_screen(table, table.memo.review)
    played = session.round
    step = played.steps[-1] if played.steps else None
    last = step.edge if step else None
    if played.result is not None:
        board = plain_board(machine, played.position, last)
        return Screen("unsaved", session.number, t("table.unsaved"), board)
    if played.box:
        return _box_screen(table, played.box, last)
    board = move_board(machine, played.position, last, table.hint.edges if table.hint else ())
    title = _words(table, "table.move")
    screen = Screen("move", session.number, title, board, drawn=played.drawn, advice=_hint(table))
    if step:
        screen.story, screen.just_drawn = _story(table, step.position, last), step.slot
        if step.slot is not None and machine.box_holding(step.slot) in session.game.corrected:
            screen.advice += " " + t("table.corrected")
    return screen


def _words(table: Table, key: str, **facts: object) -> str:
    return t(variant(key, table.virtual and "virtual"), **facts)


def _story(table: Table, position: Position, edge: Edge | None) -> str:
    action, box = table.machine.action_at(position).name.lower(), table.machine.box_at(position)
    if edge is None:
        return t(f"table.resigns.{action}", box=box and box.number)
    return _words(table, f"table.step.{action}", move=move_words(table.machine.graph, edge))


def _hint(table: Table) -> str:
    if (hint := table.hint) is None:
        return ""
    key = "table.hint" if hint.chance else "table.no-hint"
    return t(
        key, moves=[move_words(table.machine.graph, e) for e in hint.edges], chance=hint.chance
    )


def _box_screen(table: Table, box: Box, last: Edge | None) -> Screen:
    machine, session, played = table.machine, table.session, table.session.round
    sure = box.index not in session.replay.unsure
    board = bead_board(machine, played.position, last)
    screen = Screen(
        "box", session.number, t("table.shake", box=box.number), board, drawn=played.drawn
    )
    moves, inside = machine.moves_at(played.position), played.kit.inside(box, played.drawn)
    screen.box, screen.empty = box, sure and not any(inside)
    screen.beads = [
        SlotView(slot, count if sure else None, move=move_words(machine.graph, moves[slot]))
        for slot, count in zip(box.slots, inside, strict=True)
    ]
    if played.steps:
        screen.story = _story(table, played.steps[-1].position, last)
    if screen.empty:
        screen.advice = _words(table, "table.empty", box=box.number)
        if table.virtual and box in machine.first_boxes:
            screen.advice += " " + t("table.dry")
    elif sure and session.game.refilled:
        screen.advice = _words(table, "table.refill", box=box.number)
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
    totals, repeated = net_changes(review.changes), edge is not None and not graph.is_over(position)
    return Screen(
        "review",
        review.game,
        t(f"outcome.{review.result.word}"),
        plain_board(machine, position, last),
        story=" ".join(
            [_story(table, before, edge), *[repeat_words(machine, position)] * repeated]
        ),
        just_drawn=slot,
        drawn=review.drawn,
        beads=[SlotView(s, change=totals[s]) for s in dict.fromkeys([*review.drawn, *totals])],
    )


def wall_of(table: Table, page: int) -> Wall:
    """A page of the kit's boxes, and first those that have just changed, wherever they are."""
    machine, replay, totals = table.machine, table.session.replay, net_changes(table.lately)
    pages = -(-len(machine.boxes) // BOXES_A_PAGE)
    page = min(max(page, 1), pages)

    def opened(box: Box) -> tuple[Box, tuple[SlotView, ...]]:
        sure = box.index not in replay.unsure
        held = replay.kit.contents
        return box, tuple(SlotView(s, held[s] if sure else None, totals[s]) for s in box.slots)

    changed = dict.fromkeys(machine.box_holding(slot) for slot in sorted(totals) if totals[slot])
    shown = machine.boxes[(page - 1) * BOXES_A_PAGE : page * BOXES_A_PAGE]
    first = list(changed)[:6] if pages > 1 else []
    return Wall(list(map(opened, first)), list(map(opened, shown)), page, pages)
