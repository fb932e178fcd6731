"""Says in sentences what each kit is, and why it is on the list."""

from kit.answers.names import opponent_words
from kit.words import duration, listed, percent, plural
from simulator.definition.model import Recipe, Result, Reward
from simulator.tuning.finalists import Role, Tuning
from simulator.tuning.goal import Aim, Miss
from simulator.tuning.measure import Measured

_WITHOUT_A_BOX = {
    "winning moves": "takes a win",
    "forced moves": "makes a forced move",
    "hopeless positions": "resigns if no move stops an instant loss",
    "blocking moves": "blocks if just one move does not lose at once",
}
_EMPTY_BOX = {"refill": "refill an empty box", "never": "never take a box's last bead"}
_WORTH_A_WARNING = 0.01


def title(role: Role, aim: Aim) -> str:
    best = "soonest" if aim is Aim.UNBEATABLE else "fewest losses"
    return best if role is Role.BEST else role.value


def _reward(reward: Reward) -> str:
    if reward.keep:
        box = "that move's box" if reward.target == "last move" else "the last box with a choice"
        return f"keep only the drawn colour in {box}"
    beads = abs(reward.beads)
    if reward.beads > 0:
        return f"add {beads} like {'each' if reward.target == 'every move' else 'the last'} bead"
    which = "each bead drawn" if reward.target == "every move" else "the last bead"
    taken = f"remove {which}" if beads == 1 else f"remove up to {beads} like {which}"
    further = " (and the one before, if that box had no other colour)"
    return taken + (further if reward.target == "last choice" else "")


def recipe_words(recipe: Recipe, present: Recipe) -> str:
    """How to operate a kit."""
    side = ("plays first", "plays second")[recipe.plays or 0]
    sentences = [f"Its first move is {recipe.opening}." if recipe.opening else f"It {side}."]
    if recipe.no_box_for:
        duties = listed(_WITHOUT_A_BOX[reason] for reason in recipe.no_box_for)
        sentences.append(f"With no box, the operator {duties}.")
    if recipe.symmetry and not present.symmetry:
        sentences.append("Mirror images share a box.")
    if recipe.beads != (1,):
        by_turn = ", by turn" if len(recipe.beads) > 1 else ""
        sentences.append(f"Each move starts with {listed(recipe.beads)} beads{by_turn}.")
    occasions: dict[Reward, list[str]] = {}
    for result in Result:
        if reward := recipe.reward(result):
            instant = reward.keep and reward.target == "last move"
            occasions.setdefault(reward, []).append("winning move" if instant else result.word)
    steps = [f"after a {listed(when, 'or')}, {_reward(r)}" for r, when in occasions.items()]
    steps += [_EMPTY_BOX[recipe.empty_box]] if recipe.empty_box in _EMPTY_BOX else []
    steps += [f"stop at {recipe.most_beads} beads in a box"] if recipe.most_beads else []
    learning = "; ".join(steps)
    return " ".join([*sentences, f"{learning[0].upper()}{learning[1:]}."] if steps else sentences)


def size_words(kit: Measured) -> str:
    spares = f" (and {kit.spares:,} spare)" if kit.spares else ""
    return (
        f"{plural(kit.shelf.boxes, 'box')} and {plural(kit.beads, 'bead')}{spares} "
        f"in {plural(kit.shelf.colours, 'colour')}"
    )


def result_words(kit: Measured) -> str:
    """What the kit achieves, to follow `it`."""
    forecast, against = kit.forecast, opponent_words(kit.goal.scenario)
    if kit.goal.aim is Aim.FAIR:
        return (
            f"loses {kit.losses:,.1f} of {plural(forecast.games, 'game')} against {against}, and "
            f"{percent(forecast.late_loss_rate)} of the last fifth"
        )
    if forecast.median is None or kit.minutes is None:
        return f"is seldom unbeatable even after {forecast.games:,} games against {against}"
    return (
        f"is typically unbeatable after {plural(forecast.median, 'game')} against {against} "
        f"(about {duration(kit.minutes)})"
    )


def risk_words(kit: Measured) -> str:
    """A warning, if random play or slips can harm the kit."""
    harms = []
    if (kit.spoiled or 0) >= _WORTH_A_WARNING:
        harms.append(f"spoils {percent(kit.spoiled or 0)} of kits for good")
    if (kit.relapsed or 0) >= _WORTH_A_WARNING:
        harms.append(f"makes {percent(kit.relapsed or 0)} of trained kits beatable again")
    if kit.sound:
        advice = "Stop changing the beads once it is unbeatable."
        return f"With these slips, random play {listed(harms)}. {advice}" if harms else ""
    cause = "It can throw away a good move"
    if kit.machine.recipe.trusts_opponent:
        cause = "It trusts the opponent never to miss a win"
    return f"{cause}: random play {listed(harms)}." if harms else f"{cause}."


def _to_learn(kit: Measured) -> str:
    return (
        f"it starts with {plural(kit.shelf.mistakes, 'losing move')} and loses "
        f"{percent(kit.shelf.new_loses)} of games to the coach"
    )


def explanation(role: Role, kit: Measured, tuning: Tuning) -> str:
    why = {
        Role.SAME_BOXES: "Your boxes, with new bead rules.",
        Role.FEWEST_BOXES: "The least to build.",
        Role.CARELESS: "Learns sooner from random play.",
        Role.HEAD_START: f"Little to learn: {_to_learn(kit)}.",
    }.get(role, "")
    how = recipe_words(kit.machine.recipe, tuning.present.machine.recipe)
    return " ".join(filter(None, [why, how, risk_words(kit)]))


def _miss_words(miss: Miss, kit: Measured) -> str:
    limit, allowed, needs = miss
    if limit == "new-loses":
        return _to_learn(kit)
    amount = "far more" if needs is None else f"{max(needs, allowed + 1):,.0f}"
    return f"it needs {amount} {limit}, not {allowed:,g}"


def headline(tuning: Tuning) -> str:
    best = tuning.best
    answer = f"has {size_words(best)}. It {result_words(best)}."
    if not best.misses:
        if best is tuning.present:
            return f"The search found nothing better than the present kit, which {answer}"
        return f"Kit 1 is the best found. It {answer}"
    limits = listed(f"--{miss.limit}" for miss in best.misses)
    binds = "limit in the way is" if len(best.misses) == 1 else "limits in the way are"
    others_fit = any(not kit.misses for kit in tuning.finalists.values())
    missed = "; ".join(_miss_words(miss, best) for miss in best.misses)
    return (
        f"No {'safe ' if others_fit else ''}kit was found within your limits. The {binds} "
        f"{limits}. Kit 1 is the nearest: {missed}. It {answer}"
    )


def notes(tuning: Tuning) -> list[str]:
    """The comparison with the present kit, and the ways round a limit."""
    present, best, said = tuning.present, tuning.best, []
    if best is not present:
        said.append(f"The present kit has {size_words(present)}. It {result_words(present)}.")
        if any(miss.limit == "new-loses" for miss in present.misses):
            said.append(f"It has less to learn than --new-loses asks: {_to_learn(present)}.")
    for number, (role, kit) in enumerate(tuning.finalists.items(), 1):
        broken = [miss.limit for miss in kit.misses]
        if best.misses and role is Role.HEAD_START and broken == ["new-loses"]:
            said.append(f"Kit {number} fits, if it may have less to learn.")
        elif best.misses and not broken and not kit.sound:
            said.append(f"Kit {number} fits, if you accept its risk.")
    if tuning.goal.aim is Aim.UNBEATABLE and best.forecast.median is None:
        said.append(
            "A kit unlearns only the moves that its opponent punishes. Try the coach as the "
            "opponent, fewer limits, or --aim fair."
        )
    elif tuning.goal.aim is Aim.UNBEATABLE and tuning.goal.scenario.name == "coach":
        said.append(
            "The coach looks in the boxes and aims at the weakest spot. Children who do not "
            "will need more games: see 'Random play'."
        )
    return said
