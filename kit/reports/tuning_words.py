"""Says in sentences what each kit is, and why it is on the list."""

from collections.abc import Iterator
from functools import partial

from kit.text.catalogue import t, variant
from kit.text.names import opponent_words, shown_name
from simulator.definition.model import SIDES, Recipe
from simulator.machine.rewards import Learning
from simulator.tuning.finalists import Role, Tuning
from simulator.tuning.goal import Aim, Miss
from simulator.tuning.measure import Measured

_WORTH_A_WARNING = 0.01


def role_words(role: Role, aim: Aim) -> str:
    return t(variant(f"role.{role.replace(' ', '-')}", aim))


def recipe_words(recipe: Recipe, present: Recipe) -> Iterator[str]:
    """How to operate a kit."""
    key = "recipe.opening" if recipe.opening else f"recipe.plays.{SIDES[recipe.plays or 0]}"
    yield t("rules.order-either" if recipe.either else key, move=recipe.opening)
    if duties := [shown_name("recipe.no-box", reason) for reason in recipe.no_box_for]:
        yield t("recipe.duties", duties=duties)
    if recipe.guided:
        yield t("recipe.guided")
    if recipe.symmetry and not present.symmetry:
        yield t("recipe.symmetry")
    if recipe.beads != (1,):
        yield t(variant("recipe.beads", recipe.beads[1:] and "by turn"), beads=recipe.beads)
    learning, occasions = Learning(recipe), dict[tuple[str, int], list[str]]()
    for rule in learning.in_use:
        after = t(f"recipe.after.{rule.result.word}")
        occasions.setdefault((rule.message, abs(rule.beads)), []).append(after)
    for (message, beads), results in occasions.items():
        yield t(f"recipe.{message}", results=results, beads=beads)
    if recipe.refill:
        yield t("recipe.refill", beads=recipe.refill)
    elif learning.empty_box.name != "resign":
        yield shown_name("recipe.empty", learning.empty_box.name)
    if recipe.shared:
        yield t("recipe.shared")
    if learning.most_beads:
        yield t("recipe.most", most=learning.most_beads)
    if learning.most_of_colour:
        yield t("rules.most-of-colour", most=learning.most_of_colour)


def _facts(kit: Measured) -> dict[str, object]:
    sizes = {**vars(kit.box_set), "beads": kit.beads, "spares": kit.spares}
    return {**sizes, "size": t(variant("tune.size", kit.spares and "spares"), **sizes)}


def kit_summary(key: str, kit: Measured) -> str:
    """The sentence `key` about its size, and then what it achieves."""
    forecast = kit.forecast
    say = partial(t, who=opponent_words(kit.goal.scenario), games=forecast.games)
    if kit.goal.aim is Aim.FAIR:
        does = say("tune.loses", losses=kit.losses, late=forecast.late_loss_rate)
    elif forecast.median is None:
        does = say("tune.seldom")
    else:
        does = say("tune.typically", games=forecast.median, minutes=kit.minutes)
    return f"{t(key, **_facts(kit))} {does}"


def risk_words(kit: Measured) -> Iterator[str]:
    """A warning, if random play or slips can harm the kit."""
    shares = {"tune.spoils": kit.spoiled or 0, "tune.undoes": kit.relapsed or 0}
    harms = [t(key, share=share) for key, share in shares.items() if share >= _WORTH_A_WARNING]
    if not kit.sound:
        yield from (
            t(
                variant(
                    "tune.risk",
                    kit.machine.learning.trusts_opponent and "trusts",
                    kit.machine.learning.heals and "heals",
                )
            ),
            *harms,
        )
    elif harms:
        yield from (*harms, t("tune.slips"))


def explanation(role: Role, kit: Measured, tuning: Tuning) -> str:
    key = variant("tune.why", role)
    why = [] if key == "tune.why" else [t(key, **_facts(kit))]
    how = recipe_words(kit.machine.recipe, tuning.present.machine.recipe)
    return " ".join([*why, *how, *risk_words(kit)])


def _miss_words(miss: Miss, kit: Measured) -> str:
    key = variant(f"tune.miss.{miss.limit}", miss.needs is None and "far")
    needs = round(max(miss.needs or 0, miss.allowed + 1))
    return t(key, needs=needs, allowed=miss.allowed, **_facts(kit))


def headline(tuning: Tuning) -> str:
    best = tuning.best
    if not best.misses:
        return kit_summary("tune.present-best" if best is tuning.present else "tune.best", best)
    others_fit = any(not kit.misses for kit in tuning.finalists.values())
    limits = [f"--{miss.limit}" for miss in best.misses]
    if limits == ["--new-loses"] and best.box_set.new_loses < 0.5:  # below even the default
        return f"{t('tune.none.easy', **_facts(best))} {kit_summary('tune.has', best)}"
    missed = t("tune.separator").join(_miss_words(miss, best) for miss in best.misses)
    nearest = t("tune.nearest", count=len(limits), limits=limits, missed=missed)
    return " ".join(
        [t(variant("tune.none", others_fit and "safe")), nearest, kit_summary("tune.has", best)]
    )


def notes(tuning: Tuning) -> Iterator[str]:
    """The comparison with the present kit, and the ways round a limit."""
    present, best = tuning.present, tuning.best
    if best is not present:
        yield kit_summary("tune.present", present)
        if any(miss.limit == "new-loses" for miss in present.misses):
            yield t("tune.too-easy", **_facts(present))
    if best.machine.recipe.shared and tuning.goal.scenario.sets > 1:
        yield t("forecast.class", sets=tuning.goal.scenario.sets)
    for place, (role, kit) in enumerate(tuning.finalists.items(), 1):
        broken = [miss.limit for miss in kit.misses]
        if best.misses and role is Role.HEAD_START and broken == ["new-loses"]:
            yield t("tune.fits-easier", kit=place)
        elif best.misses and not broken and not kit.sound:
            yield t("tune.fits-risky", kit=place)
    if tuning.goal.aim is Aim.UNBEATABLE and best.forecast.median is None:
        yield t("tune.unpunished")
    elif tuning.goal.aim is Aim.UNBEATABLE and tuning.goal.scenario.name == "coach":
        yield t("tune.coach")
