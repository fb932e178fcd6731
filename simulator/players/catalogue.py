"""Players and learners by name. The two networks need JAX, so are imported only when asked for."""

from collections.abc import Mapping
from importlib.util import find_spec

from simulator.definition.model import Side
from simulator.errors import MatchboxError, did_you_mean, how_to_install
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine
from simulator.machine.opponents import OPPONENTS, parse_opponent
from simulator.players.alphabeta import AlphaBeta
from simulator.players.approx_q import ApproxQ
from simulator.players.expectimax import Expectimax
from simulator.players.games import Rewards
from simulator.players.learner import Saveable
from simulator.players.matchbox import Matchbox, machine_for
from simulator.players.minimax import Minimax
from simulator.players.player import Player
from simulator.players.q import Q
from simulator.players.settings import (
    USUAL_SETTINGS,
    ApproxQSettings,
    DQNSettings,
    PolicyGradientSettings,
    QSettings,
)
from simulator.players.stock import Stock
from simulator.reading.document import plain_word

NETWORKS = ("policy-gradient", "dqn")
LEARNERS = ("matchbox", *USUAL_SETTINGS)
HOW_TO_INSTALL = how_to_install("neural")
_SEARCHES: dict[str, type[Player]] = {
    "minimax": Minimax,
    "alphabeta": AlphaBeta,
    "expectimax": Expectimax,
}
PLAYERS = ("matchbox", *OPPONENTS, *_SEARCHES)  # that need no training
_NO_SETTINGS = "Change 'beads', 'after a win' or 'after a loss' in its definition."


def player_name(typed: str) -> str:
    """`Policy_Gradient` is `policy-gradient`."""
    name = plain_word(typed).replace(" ", "-")
    return "alphabeta" if name == "alpha-beta" else name


def has_networks() -> bool:
    return all(find_spec(package) for package in ("jax", "optax"))


def learners_at_hand(self_play: bool) -> list[str]:
    """All that can run here. A matchbox cannot play itself."""
    left_out = [*(["matchbox"] if self_play else []), *(() if has_networks() else NETWORKS)]
    return [name for name in LEARNERS if name not in left_out]


def check_learner(kind: str) -> None:
    if kind not in LEARNERS:
        raise MatchboxError(f"'{kind}' is not a learner.", did_you_mean(kind, LEARNERS))
    if kind in NETWORKS and not has_networks():
        cause = f"'{kind}' is a neural network, and needs JAX and optax."
        raise MatchboxError(cause, HOW_TO_INSTALL)


def refuse_for_matchbox(settings: Mapping[str, object] | None, rewards: object = None) -> None:
    if settings or rewards:
        what = "settings" if settings else "rewards but beads"
        raise MatchboxError(f"A matchbox has no {what}.", _NO_SETTINGS)


def new_learner(
    kind: str,
    machine: Machine,
    side: Side,
    rewards: Rewards | None = None,
    seed: int = 0,
    settings: Mapping[str, object] | None = None,
) -> Saveable:
    """One that knows nothing yet. Only a matchbox is tied to a `side`."""
    check_learner(kind)
    if kind == "matchbox":
        refuse_for_matchbox(settings)
        return Matchbox(Kit(machine_for(machine, side)), seed)
    graph, rewards, given = machine.graph, rewards or Rewards(), settings or {}
    if kind == "policy-gradient":
        from simulator.players.policy_gradient import PolicyGradient

        return PolicyGradient(graph, rewards, seed, PolicyGradientSettings().changed(given))
    if kind == "dqn":
        from simulator.players.dqn import DQN

        return DQN(graph, rewards, seed, DQNSettings().changed(given))
    if kind == "q":
        return Q(graph, rewards, seed, QSettings().changed(given))
    return ApproxQ(graph, rewards, seed, ApproxQSettings().changed(given))


def ready_player(machine: Machine, typed: str, side: Side, seed: int = 0) -> Player | None:
    """One of PLAYERS, if that is what was typed."""
    name = player_name(typed)
    if name in _SEARCHES:
        return _SEARCHES[name]()
    if name.partition(":")[0] in OPPONENTS:
        return Stock(parse_opponent(typed, machine.recipe.no_box_for))
    return new_learner(name, machine, side, seed=seed) if name == "matchbox" else None
