"""Sets up the learner that `matchbox train` was asked for, and says how it did."""

from pathlib import Path

from kit.cli.terminal import say
from kit.players.naming import open_player, tidy_name
from kit.words import percent
from simulator.definition.model import SIDES, Result, Side
from simulator.errors import MatchboxError
from simulator.learners.catalogue import LEARNERS, check_learner, new_learner
from simulator.learners.learner import Learner, ScoringLearner
from simulator.learners.matchbox import Matchbox
from simulator.learners.training import Check, unbeatable_since
from simulator.machine.machine import Machine
from simulator.players.games import parse_rewards
from simulator.players.match import standing
from simulator.players.stock import random_policy

SPARRING_PARTNER = "careful:0.5"  # for a matchbox, which cannot play itself


def open_learner(
    machine: Machine, typed: str, side: Side, rewards: str, seed: int, **dqn: bool
) -> Learner:
    """A new learner, or a saved one that is to go on. `dqn` holds that learner's switches."""
    kind, switches = tidy_name(typed), [f"--{key.replace('_', '-')}" for key in dqn if dqn[key]]
    if kind in LEARNERS or (not Path(typed).suffix and not Path(typed).is_file()):
        check_learner(kind)
        learner = new_learner(kind, machine, side, None, seed, dqn["dueling"], dqn["noisy"])
    elif not isinstance(opened := open_player(machine, typed, None, seed), Learner):
        raise MatchboxError("This player cannot learn.", "Name it with --opponent.", file=typed)
    else:
        learner = opened
    if switches and learner.kind != "dqn":
        raise MatchboxError(f"Only 'dqn' has {switches[0]}.", "Leave it out.")
    for key in ("dueling", "noisy"):
        if dqn[key] and not getattr(learner, key):
            cause = f"This network was made without --{key}."
            raise MatchboxError(cause, "Leave it out, or train a new 'dqn'.", file=typed)
    if dqn["past_selves"]:
        learner.past_selves = True  # type: ignore[attr-defined]
    if isinstance(learner, ScoringLearner):
        learner.rewards = parse_rewards(rewards, learner.rewards)
    elif rewards:
        remedy = "Change 'after a win', 'after a draw' and 'after a loss' in its definition."
        raise MatchboxError("A matchbox's rewards are beads, so --rewards does not apply.", remedy)
    return learner


def sides_to_train(
    machine: Machine, learner: Learner, asked: int | None, needs_both: bool
) -> tuple[Side, ...]:
    """`asked` is a side, or 2 for both. The side that is reported on comes first."""
    usual = next(iter(learner.sides)) if len(learner.sides) == 1 else machine.side
    main = asked if asked in (0, 1) else usual
    assert main is not None
    both = needs_both or asked == 2 or (asked is None and len(learner.sides) == 2)
    if isinstance(learner, Matchbox) and (both or main != usual):
        cause = f"This matchbox has boxes only for playing {SIDES[usual]}."
        raise MatchboxError(cause, "Train it on that side, against an opponent other than 'self'.")
    return (main, 1 - main) if both else (main,)


def say_progress(learner: Learner, sides: tuple[Side, ...], checks: list[Check]) -> None:
    graph = learner.graph
    for side in sides:
        now = standing(graph, side, learner.policy_in_play(side), random_policy(graph))
        since = unbeatable_since(checks) if side == sides[0] else None
        if since:
            verdict = "has been unbeatable " + (
                f"since about game {since.games:,}" if since.games else "all along"
            )
        elif now.unbeatable:
            verdict = "is unbeatable"
        elif graph.first_player_gets == (Result.LOSS, Result.WIN)[side]:
            verdict = "can be beaten, as can anyone who plays that side"
        else:
            verdict = f"can still be beaten (worst case {percent(now.worst_case)})"
        say(
            f"Playing {SIDES[side]}, it {verdict}. Against random play it wins "
            f"{percent(now.wins)}, draws {percent(now.draws)} and loses {percent(now.losses)}."
        )
