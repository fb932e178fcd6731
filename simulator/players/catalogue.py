"""The learners by name. The two networks need JAX, so they are imported only when asked for."""

from importlib.util import find_spec

from simulator.definition.model import Side
from simulator.errors import MatchboxError, did_you_mean, how_to_install
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine
from simulator.players.approx_q import ApproxQ
from simulator.players.games import Rewards
from simulator.players.learner import Learner
from simulator.players.matchbox import Matchbox, machine_for
from simulator.players.q import Q

NETWORKS = ("policy-gradient", "dqn")
LEARNERS = ("matchbox", "q", "approx-q", *NETWORKS)
HOW_TO_INSTALL = how_to_install("neural")


def has_networks() -> bool:
    return all(find_spec(package) for package in ("jax", "optax"))


def check_learner(kind: str) -> None:
    if kind not in LEARNERS:
        raise MatchboxError(f"'{kind}' is not a learner.", did_you_mean(kind, LEARNERS))
    if kind in NETWORKS and not has_networks():
        raise MatchboxError(
            f"'{kind}' is a neural network, and needs JAX and optax.",
            HOW_TO_INSTALL,
        )


def new_learner(
    kind: str,
    machine: Machine,
    side: Side,
    rewards: Rewards | None = None,
    seed: int = 0,
    dueling: bool = False,
    noisy: bool = False,
) -> Learner:
    """One that knows nothing yet. Only a matchbox is tied to a `side`."""
    check_learner(kind)
    rewards = rewards or Rewards()
    if kind == "matchbox":
        return Matchbox(Kit(machine_for(machine, side)), seed)
    if kind == "policy-gradient":
        from simulator.players.policy_gradient import PolicyGradient

        return PolicyGradient(machine.graph, rewards, seed)
    if kind == "dqn":
        from simulator.players.dqn import DQN

        return DQN(machine.graph, rewards, seed, dueling=dueling, noisy=noisy)
    return (Q if kind == "q" else ApproxQ)(machine.graph, rewards, seed)
