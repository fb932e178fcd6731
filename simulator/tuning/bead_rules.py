"""The bead rules that the search may try, and which of them are simple and which sound."""

from collections.abc import Iterator
from dataclasses import replace

from simulator.definition.model import Recipe, Reward

MOST_RULES = 6  # for a child to keep in mind
_BEADS = ((1,), (2,), (3,), (4,), (2, 1), (1, 2), (3, 2, 1), (4, 2, 1), (4, 3, 2, 1), (8, 4, 2, 1))
_PRIZES = (
    None,
    *(Reward("every move", beads) for beads in (1, 2, 3, 5)),
    *(Reward("last move", beads) for beads in (1, 3)),
    Reward("last choice", keep=True),
)
_PENALTIES = (
    *(Reward("last move", -beads) for beads in (1, 2, 3, 5, 10)),
    *(Reward("last choice", -beads) for beads in (1, 2, 3, 5, 10)),
    *(Reward("every move", -beads) for beads in (1, 2)),
)


def one_change_from(recipe: Recipe) -> Iterator[Recipe]:
    yield from (replace(recipe, beads=beads) for beads in _BEADS)
    for prize in (*_PRIZES, Reward("last move", keep=True)):
        yield replace(recipe, after_win=prize)
    yield from (replace(recipe, after_draw=prize) for prize in _PRIZES)
    yield from (replace(recipe, after_loss=penalty) for penalty in _PENALTIES)
    yield from (replace(recipe, empty_box=rule) for rule in ("resign", "refill", "never"))
    if adds_beads(recipe):
        yield from (replace(recipe, most_beads=most) for most in (10, 20, None))


def adds_beads(recipe: Recipe) -> bool:
    rewards = (recipe.after_win, recipe.after_draw, recipe.after_loss)
    return any(reward and reward.beads > 0 for reward in rewards)


def within(recipe: Recipe, capacity: int | None) -> Recipe:
    """With a `most beads` that keeps a box from overflowing, if its beads can grow."""
    if not adds_beads(recipe):
        return replace(recipe, most_beads=None)
    if capacity is None:
        return recipe
    room = capacity if capacity < 20 else capacity // 10 * 10
    return replace(recipe, most_beads=min(recipe.most_beads or room, room))


def rule_count(recipe: Recipe) -> int:
    """The things that an operator must remember. Playing the only move is not one."""
    rules = (
        recipe.opening,
        *(reason != "forced moves" for reason in recipe.no_box_for),
        recipe.after_win,
        recipe.after_draw,
        recipe.after_loss,
        recipe.empty_box != "resign",
        recipe.most_beads,
    )
    return sum(map(bool, rules))


def is_sound(recipe: Recipe) -> bool:
    """Whether, without slips, no opponent can make the kit lose a bead that it needs.

    A defeat proves the last move wrong, and the last choice too. It proves nothing about earlier
    moves. A win or a draw proves a move right only if that move ended the game.
    """
    prizes = filter(None, (recipe.after_win, recipe.after_draw))
    if recipe.trusts_opponent or any(prize.beads < 0 for prize in prizes):
        return False
    penalty = recipe.after_loss
    return penalty is None or penalty.beads > 0 or penalty.target != "every move"
