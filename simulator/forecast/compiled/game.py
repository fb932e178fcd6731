"""simulator.forecast.simulated_kit, compiled: one game."""

from simulator.compiled.chance import below, happens
from simulator.compiled.jit import Record, as_index, as_signed, inlined
from simulator.forecast.compiled.circles import comes_again, tick
from simulator.forecast.compiled.layout import (
    COACH,
    DRAW,
    FIRST_BOX,
    LOSS,
    WIN,
    Circles,
    Humans,
    Rival,
    Trays,
    Tree,
)
from simulator.forecast.compiled.opponent import by_habit, coach_move, pick_style, remember
from simulator.forecast.compiled.trays import shake_and_draw
from simulator.machine.compiled import NO_BOX, Beads, draw, learn, refill
from simulator.machine.rewards import BY_BEAD, BY_REPLY, LATER

_NO_BEAD = -1
_LONG_AGO = 2  # moves since a side's last bead, where it has drawn none


@inlined
def _wrong_bead(kit: Beads, trays: Trays | None, meant: int, chance: Record) -> tuple[int, int]:
    """The slot drawn from a neighbouring box, and the slot that it is read as, unless noticed."""
    wrong = as_signed(meant) + 2 * below(chance, 2) - 1
    if 0 <= wrong < len(kit.boxes) and kit.boxes[wrong].total:
        drawn = shake_and_draw(kit, trays, wrong, chance)
        for read in range(kit.boxes[meant].first, kit.boxes[meant].end):
            if kit.slots[read].colour == kit.slots[drawn].colour:
                return drawn, as_signed(read)
    return _NO_BEAD, _NO_BEAD


@inlined
def _operate(
    kit: Beads, trays: Trays | None, plan: Record, meant: int, chance: Record
) -> tuple[int, int]:
    """The slot drawn and the slot whose move is played. There are none if the machine resigns."""
    if happens(chance, plan.wrong_box):
        drawn, read = _wrong_bead(kit, trays, meant, chance)
        if read != _NO_BEAD:
            return drawn, read
    box = kit.boxes[meant]
    if box.total == 0:
        refill(kit, box)
        if box.total == 0:
            return _NO_BEAD, _NO_BEAD
    drawn = read = shake_and_draw(kit, trays, meant, chance)
    if plan.misread and box.end - box.first > 1 and happens(chance, plan.misread):
        read = box.first + below(chance, box.end - box.first - 1)
        read += read >= drawn
    return drawn, read


@inlined
def _rival_move(rival: Rival, place: int, turns: int, chance: Record) -> int:
    """The place of its choice, which is a slot if a bead made it."""
    if rival.box[place] != NO_BOX:
        box = rival.kit.boxes[rival.box[place]]
        if box.total == 0:
            refill(rival.kit, box)
        if box.total:
            rival.kit.drawn[turns] = slot = box.first + draw(rival.kit.slots, box, chance)
            return int(slot)
    return len(rival.kit.slots) + place


@inlined
def _finish(ended_by_move: bool, moves_since_bead: int) -> int:
    if not ended_by_move or moves_since_bead > 1:
        return LATER
    return BY_REPLY if moves_since_bead else BY_BEAD


@inlined
def _move_out(kit: Beads, place: int, beads: int) -> None:
    """A bead that is drawn lies on the table until the game is over.

    That matters only where a slip may open its box again.
    """
    slot = kit.slots[place]
    slot.beads -= beads
    kit.boxes[slot.box].total -= beads


@inlined
def play(
    tree: Tree,
    kit: Beads,
    humans: Humans,
    trays: Trays | None,
    rival: Rival | None,
    circles: Circles | None,
    plan: Record,
    phase: Record,
    group: int,
    start: int,
    chance: Record,
) -> tuple[int, int]:
    """Plays one game and learns from it. Returns the result and how many beads were drawn."""
    place, turns, rival_turns, latest_habit, began = as_index(start), 0, 0, 0, 0
    since_bead = since_rivals = _LONG_AGO
    ended_by_move = False
    if circles is not None:
        began = tick(circles)
    while place >= FIRST_BOX:
        node, ended_by_move = tree.nodes[place], False
        if circles is not None:
            has_box = node.box != NO_BOX
            if rival is not None:
                has_box |= rival.box[place] != NO_BOX
            if comes_again(circles, place, has_box, began):
                place = as_index(DRAW)
                break
            circles.met[place] = circles.clock[0] if node.box == NO_BOX else tick(circles)
        drawn = read = _NO_BEAD
        if node.box != NO_BOX:
            drawn, read = _operate(kit, trays, plan, as_index(node.box), chance)
            if drawn == _NO_BEAD and not kit.rules.plays_on:
                place = as_index(LOSS)
                break
        if drawn != _NO_BEAD:
            kit.drawn[turns], kit.dead_ends[turns], turns = drawn, False, turns + 1
            if plan.wrong_box:
                _move_out(kit, drawn, 1)
            choice = tree.choices[as_index(read - kit.boxes[node.box].first + node.first)]
            since_bead = -1 if choice.moves == 1 else _LONG_AGO  # or it went on by itself
        elif node.box != NO_BOX or node.by_luck:
            if node.box != NO_BOX and turns:
                kit.dead_ends[turns - 1] = True
            choice = tree.choices[as_index(node.first + below(chance, node.end - node.first))]
            since_bead = _LONG_AGO
        elif rival is not None:
            chosen = _rival_move(rival, place, rival_turns, chance)
            choice = rival.choices[chosen]
            if chosen < len(rival.kit.slots):
                rival_turns, since_rivals = rival_turns + 1, -1
            else:
                since_rivals = _LONG_AGO
        else:
            style = pick_style(phase, chance)
            if style == COACH:
                chosen = coach_move(tree, circles, node, began, chance)
            else:
                first = humans.styled[style, place]
                chosen = first + below(chance, humans.styled[style, place + 1] - first)
            if plan.has_habits:
                habit = humans.habits[group, place]
                chosen = by_habit(humans.forms, habit, phase, node, chosen, chance)
                if habit.now < 0:
                    habit.before, latest_habit = latest_habit, place
                habit.now = chosen
            for score in range(len(humans.scored)):
                humans.scored[score] += humans.scores[chosen, score]
            choice = tree.choices[as_index(chosen)]
        place, ended_by_move = choice.child, choice.ends_game
        since_bead, since_rivals = since_bead + choice.moves, since_rivals + choice.moves
    remember(humans.habits, group, latest_habit, place == LOSS)
    for turn in range(turns if plan.wrong_box else 0):
        _move_out(kit, kit.drawn[turn], -1)
    learn(kit, turns, place, _finish(ended_by_move, since_bead), plan.forget, chance)
    if rival is not None and rival_turns:
        rivals_result = LOSS + WIN - place
        learn(
            rival.kit, rival_turns, rivals_result, _finish(ended_by_move, since_rivals), 0, chance
        )
    return place, turns
