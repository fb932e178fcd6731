"""The bead rules that the search may try, and which of them are simple enough."""

from collections.abc import Iterator
from dataclasses import replace

from simulator.definition.model import Recipe, Reward
from simulator.definition.schema import KEEP_THE_BLOCK
from simulator.machine.rewards import Learning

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
    KEEP_THE_BLOCK,
)

# Where a game repeats, sound rules leave a kit wandering. These settle it, and heal its mistakes.
_KEEP = Reward("last choice", keep=True)
HEALING = Recipe(
    after_win=_KEEP, after_draw=_KEEP, after_loss=Reward("every move", -1), empty_box="refill"
)


def one_change_from(recipe: Recipe, sets: int = 1) -> Iterator[Recipe]:
    if sets > 1:
        yield replace(recipe, shared=not recipe.shared)
    yield from (replace(recipe, beads=beads) for beads in _BEADS)
    for prize in (*_PRIZES, Reward("last move", keep=True)):
        yield replace(recipe, after_win=prize)
    yield from (replace(recipe, after_draw=prize) for prize in _PRIZES)
    yield from (replace(recipe, after_loss=penalty) for penalty in _PENALTIES)
    yield from (replace(recipe, empty_box=rule, refill=0) for rule in ("resign", "refill", "never"))
    if Learning(recipe).adds_beads:
        yield from (replace(recipe, most_beads=most) for most in (10, 20, None))


def _mildest(recipe: Recipe) -> Recipe:
    """Taking away more beads than a colour ever has is only harder to say."""
    penalty = recipe.after_loss
    if not penalty or penalty.beads >= -max(recipe.beads) or recipe.own_counts:
        return recipe
    return replace(recipe, after_loss=replace(penalty, beads=-max(recipe.beads)))


def within(recipe: Recipe, capacity: int | None) -> Recipe:
    """With a `most beads` that keeps a box from overflowing, if its beads can grow."""
    if not Learning(recipe).adds_beads:
        return replace(_mildest(recipe), most_beads=None, most_of_colour=None)
    if capacity is None:
        return recipe
    room = capacity if capacity < 20 else capacity // 10 * 10
    return replace(recipe, most_beads=min(recipe.most_beads or room, room))


def rule_count(recipe: Recipe) -> int:
    """The things that an operator must remember. Playing the only move is not one."""
    rules = (
        recipe.opening,
        recipe.guided,
        *(reason != "forced moves" for reason in recipe.no_box_for),
        recipe.after_win,
        recipe.after_draw,
        recipe.after_loss,
        recipe.empty_box != "resign",
        recipe.most_beads,
        recipe.most_of_colour,
    )
    return sum(map(bool, rules))


def is_sound(recipe: Recipe) -> bool:
    return Learning(recipe).is_sound


def is_sound_or_heals(recipe: Recipe) -> bool:
    return is_sound(recipe) or Learning(recipe).heals
