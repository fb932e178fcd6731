"""The paper says what the machine does: a reader of the PDF alone plays the same game alike."""

import random
import re
from functools import cache
from itertools import product

import pytest

from kit.paper.options import PrintOptions
from kit.paper.rulebook import Rulebook
from simulator.chance import Chance
from simulator.machine.actions import Action
from simulator.machine.kit import Kit
from simulator.machine.round import Round
from simulator.templates import built_in_files
from tests import plain
from tests.kit.paper.pages import texts
from tests.kit.paper.reader import Operator, read_game
from tests.random_kits import random_machine
from tests.support import built_in, machine_from, variant

REWARDS = [
    *(f"after a loss: {{{target}: {beads}}}"
      for target, beads in product(("every move", "last move", "last choice"), (-1, -3, 2))),
    "after a win: {last move: keep}", "after a win: {last choice: keep}",
    "after a win: {every move: 3}\n  most beads: 9", "empty box: never", "empty box: refill",
    "after a loss: {block: keep}", "empty box: never any colour",
    "empty box: never the first\n  after a loss: {every move: -3}",
    "after a win: {every move: 3}\n  most beads: [9, 4 of each colour]",
    *(f"empty box: {rule}\n  after a loss: {{every move: -3}}"
      for rule in ("any move", "{refill: 3}", "refill each colour")),
]  # fmt: skip
CROSSINGS = [
    *(f"after a loss: {{{target}: -1}}" for target in ("every move", "last move", "last choice")),
    "after a win: {last move: keep}", "after a win: {last choice: keep}", "empty box: never",
    "after a loss: {block: keep}", "after a win: {last move: keep}\n  no box for: [forced moves]",
]  # fmt: skip
ON_A_SHEET = "extends: hexapawn\nsupplies: {{container: sheet}}\nmachine:\n  {}\n"
MACHINES = {
    **{name: lambda n=name: built_in(n) for name in built_in_files() if name != "octapawn"},
    **{rule: lambda r=rule: variant("hexapawn", "beads: 2", r) for rule in REWARDS},
    **{f"sheet, {rule}": lambda r=rule: machine_from(ON_A_SHEET.format(r)) for rule in CROSSINGS},
    "one bead": lambda: variant("hexapawn", "after a loss: {last choice: -1}"),
    **{
        f"random {seed}": lambda s=seed: random_machine(s)
        for seed in (*range(70), *range(400, 425), *range(500, 510))
    },
}
TAKE_A_WIN = "If the machine can win at once, play that move."
BY_LUCK = "draw no bead. Play a move that wins at once, or else let luck choose one."
# What the card says, in its order, and which of a position's moves that lets the operator play.
WITHOUT_A_BOX = {
    TAKE_A_WIN: lambda moves, wins, safe: wins,
    "If the machine has only one move, play it.":
        lambda moves, wins, safe: moves * (len(moves) == 1),
    "If every move loses at once, or lets the human win at once, the machine resigns":
        lambda moves, wins, safe: [None] * (not safe),
    "If no move can stop the human from winning next, the machine resigns":
        lambda moves, wins, safe: [None] * (not safe),
    "If just one move saves the machine from losing at once or on the human's next move, play it.":
        lambda moves, wins, safe: safe * (len(safe) == 1 < len(moves)),
}  # fmt: skip


@cache
def printed(name):
    machine = MACHINES[name]()
    pages = texts(Rulebook(machine, PrintOptions()).book.to_pdf())
    [card] = [page for page in pages if page.startswith("Operator's card")]
    return machine, " ".join(pages), card


def leaves(graph, edge):
    return plain.position_of(graph, graph.child[edge])


def check_game(machine, book, card):
    graph = machine.graph
    rules = read_game(book, machine.definition)
    for number in range(len(graph)):
        position = plain.position_of(graph, number)
        ended = graph.result(number, position[1]) if graph.is_over(number) else None
        assert plain.result(rules, position) == ended
        if ended is None:
            ahead = {leaves(graph, edge) for edge in graph.edges(number)}
            allowed = plain.moves(rules, position)
            if number == 0 and (only := re.search(r"The first move must be (.*?)\.", book)):
                allowed = {
                    name: allowed[name] for name in only[1].replace(" to ", "-").split(" or ")
                }
            if graph.rules.mirror_openings or graph.depth[number] != 1:  # the machine's own reply
                assert set(allowed.values()) == ahead
    assert ("The machine moves first" in book or "moves first. The human is" in book) == (
        machine.side == 0 and not machine.recipe.either
    )
    assert ("Take turns to begin" in book) == machine.recipe.either
    assert read_game(f" The game {card}", machine.definition).ends == rules.ends
    assert ("When the machine moves again" in card) == graph.has_extra_turns
    return rules


def is_safe(rules, there, side):
    if (result := plain.result_for(rules, there, side)) is not None:
        return result != plain.LOSS
    replies = plain.moves(rules, there).values() if there[1] != side else ()
    return all(plain.result_for(rules, reply, side) != plain.LOSS for reply in replies)


def beads_that_lose_at_once(machine, rules, game):
    """In the last box, if the human won with the very next move."""
    graph, (step, reply) = machine.graph, [None, None, *game.steps][-2:]
    if not step or step.slot is None or reply.action != Action.OPPONENT:
        return []
    moves = machine.moves_at(step.position).items()
    number = machine.box_at(step.position).number
    return [
        (number, s) for s, edge in moves if not is_safe(rules, leaves(graph, edge), machine.side)
    ]


def moves_without_a_box(rules, card, position):
    after = plain.moves(rules, position).values()
    wins = [there for there in after if plain.result_for(rules, there, position[1]) == plain.WIN]
    safe = [there for there in after if is_safe(rules, there, position[1])]
    steps = sorted((step for step in WITHOUT_A_BOX if step in card), key=card.index)
    return next(filter(None, (WITHOUT_A_BOX[step](list(after), wins, safe) for step in steps)), [])


def hearts_listed(book):
    listed = re.search(r"pencil one on box(?:es)? ([\d, -]+)\.", book)
    runs = [[*map(int, run.split("-"))] for run in listed[1].split(",")] if listed else []
    return [number for run in runs for number in range(run[0], run[-1] + 1)]


def check_operating(machine, rules, book, card, games=250, misreads=0):
    """Plays the real kit and the reader's with the same draws. Returns the sentences obeyed."""
    kit, pick, graph, obeyed = Kit(machine), random.Random(1), machine.graph, set()

    def held():
        return {box.number: {s: kit.contents[s] for s in box.slots} for box in machine.boxes}

    reader, chance = Operator(card, held(), hearts_listed(book)), Chance(1)
    for count in range(games):
        game = Round(kit, count)
        while game.result is None:
            if game.action == Action.OPPONENT:
                game.play(pick.choice(graph.edges(game.position)))
                continue
            opens = not game.steps and "On its first turn the machine always" in card
            again = machine.alike[game.position] == machine.alike[0]
            opens |= again and "If the starting board comes again" in card
            allowed = moves_without_a_box(rules, card, plain.position_of(graph, game.position))
            if not (opens or allowed or game.box) and BY_LUCK in card:
                wins = moves_without_a_box(
                    rules, TAKE_A_WIN, plain.position_of(graph, game.position)
                )
                allowed = wins or [leaves(graph, edge) for edge in graph.edges(game.position)]
                assert {leaves(graph, edge) for edge in game.choices} == {*allowed}
            assert bool(opens or allowed) == (game.action != Action.BOX)
            if opens or allowed:
                game.play_without_bead(chance)
                edge = game.steps[-1].edge
                assert opens or (None if edge is None else leaves(graph, edge)) in allowed
                continue
            number = game.box.number
            assert number not in dict(reader.mat)
            has_a_bead = reader.has_a_bead(number)
            assert has_a_bead == game.open_box()
            if has_a_bead:
                beads = reader.boxes[number]
                [slot] = pick.choices(list(beads), beads.values())
                reader.mat.append((number, slot))
                moves = machine.moves_at(game.position)
                game.play(moves[pick.choice([*moves]) if pick.random() < misreads else slot], slot)
            else:
                game.play_without_bead(chance)
                assert game.resigned != reader.plays_on()
        if game.repeated and (box := machine.box_at(game.position)):
            assert box.number in dict(reader.mat) and re.search("needs is already .*a draw", card)
        elif game.repeated:
            assert re.search("If (the human|a player) gets the same board again", card)
        game.finish()
        losing = beads_that_lose_at_once(machine, rules, game)
        obeyed.add(reader.after_the_game(game.result, game.steps[-1].slot is not None, losing))
        assert reader.boxes == held()
    return obeyed - {None}


def check(machine, book, card):
    rules = check_game(machine, book, card)
    if machine.learning.shows_slips and not machine.learning.minds_replies:
        check_operating(machine, rules, book, card, misreads=0.3)
    return check_operating(machine, rules, book, card)


@pytest.mark.parametrize("name", MACHINES)
def test_a_reader_of_the_rulebook_runs_the_same_machine(name):
    assert check(*printed(name))


def test_every_sentence_about_beads_is_tried():
    names = [*REWARDS, "one bead", *(f"sheet, {rule}" for rule in CROSSINGS)]
    obeyed = set().union(*(check(*printed(name)) for name in names))
    assert obeyed == set(Operator("", {})._instructions(False))


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("menace", "diagonally) wins", "diagonally) loses"),
        ("menace", "the game is a draw", "the player who filled the last square wins"),
        ("menace", "with 3 more beads", "with 2 more beads"),
        ("menace-pocket", "If the machine can win at once, play that move.", ""),
        ("hexapawn", "far row wins", "far row loses"),
        ("hexapawn", "their turn loses", "their turn wins"),
        ("hexapawn", "diagonally forward", "sideways"),
        ("nim-8", "any other box is empty, the machine resigns.",
         "the box is empty, fill it as its label says, and carry on."),
        ("nim-8", " Is this also the second defeat in a row? Only then, make that box hold "
         "what its label says.", ""),
        ("hexapawn", "boxes 1-4, 6-16", "boxes 3-4, 6-16"),
        ("nim-8", "last piece wins", "last piece loses"),
        ("toads-and-frogs", "one square to your right", "one square to your left"),
        ("domineering", "side by side", "corner to corner"),
        ("morris", "You have 3 pieces", "You have 4 pieces"),
        ("pong-hau-ki", "is already on the mat, the game is a draw", "is on the mat, use it"),
        ("wythoff", "as many as you like (at least one).", "1."),
        ("nim-8", "take 1 or 2", "take 1, 2 or 3"),
        ("nim-8", "the last bead on the mat: it goes in the bag of spares. Put any others back in "
         "their own boxes.", "every bead on the mat. They go in the bag of spares."),
        ("empty box: never", " Never take a box's very last bead; put it back instead.", ""),
    ],
)  # fmt: skip
def test_a_wrong_sentence_is_noticed(name, right, wrong):
    machine, book, card = printed(name)
    assert right in book
    with pytest.raises(AssertionError):
        check(machine, book.replace(right, wrong), card.replace(right, wrong))
