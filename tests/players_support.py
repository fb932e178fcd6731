"""Helpers for the tests of players and learners."""

import pytest

from simulator.machine.opponents import parse_opponent
from simulator.players.catalogue import LEARNERS, NETWORKS, has_networks
from simulator.players.player import Turn
from simulator.players.stock import Stock
from tests.support import built_in

needs_jax = pytest.mark.skipif(not has_networks(), reason="needs the extra 'neural'")
EVERY_LEARNER = [pytest.param(k, marks=[needs_jax] if k in NETWORKS else []) for k in LEARNERS]


def stock(name):
    return Stock(parse_opponent(name))


def turn_after(game, *moves):
    turn = Turn((built_in(game) if isinstance(game, str) else game).graph, 0)
    for move in moves:
        turn = turn.after(move)
    return turn


def edge(turn, move):
    return turn.graph.find_edge(turn.position, move)
