"""Warnings about a machine that is sure never to become unbeatable."""

from typing import Any

import numpy as np

from simulator.arrays import Bools
from simulator.definition.model import SIDES, Result
from simulator.game.graph import START, Level
from simulator.machine.actions import Action
from simulator.machine.cases import leads_to, removes
from simulator.machine.machine import Machine


def why_always_beatable(machine: Machine) -> str | None:
    """A cause and a remedy, if no choice of beads would make this machine unbeatable."""
    graph, opening = machine.graph, machine.recipe.opening
    if graph.value[START] == (1 if machine.side else -1):
        own, other = SIDES[machine.side], SIDES[1 - machine.side]
        return (
            f"The side that plays {own} cannot avoid losing to good play, so this machine can "
            f"never become unbeatable. Write 'plays: {other}' to give it the other side."
        )
    if opening and graph.value[graph.child[machine.fixed_edge[START]]] == 1:
        return (
            f"The opening {opening} loses to good play, so this machine can never become "
            "unbeatable. Choose another opening, or remove it."
        )
    return None


def why_never_unbeatable(machine: Machine) -> str | None:
    """A cause and a remedy, if no run of games can make this machine unbeatable."""
    recipe = machine.recipe
    if doomed := why_always_beatable(machine):
        return doomed
    if _can_be_made_safe(machine):
        return None
    if not removes(recipe.after_loss):
        return (
            "No bead is removed after a loss, so the losing moves stay and this machine can "
            "never become unbeatable. Write 'after a loss: {last move: -1}'."
        )
    return (
        f"With 'empty box: {recipe.empty_box}' a box of losing moves never passes the blame back, "
        "so this machine can never become unbeatable. Write 'empty box: resign'."
    )


def warning(machine: Machine) -> str | None:
    """What a user should know before building or trusting this machine."""
    if machine.recipe.trusts_opponent and not why_always_beatable(machine):
        return (
            "'last choice: keep' trusts the opponent to win whenever it can. A careless player "
            "can make this machine keep a losing move, and spoil it for good."
        )
    return why_never_unbeatable(machine)


def _can_be_made_safe(machine: Machine) -> bool:
    """Whether every losing bead on some way of playing could ever be removed.

    It errs towards yes, so that the warning is never a false alarm.
    """
    graph, recipe = machine.graph, machine.recipe
    at_box = machine.action == Action.BOX
    lost = (graph.winner == 1 - machine.side) | (machine.action == Action.HOPELESS)
    played, removable = machine.played, _removable(machine) & at_box[graph.source]

    def combine(level: Level, safe: Bools) -> Any:
        settled = safe | ~played[level.edges] | removable[level.edges]
        some_safe = np.logical_or.reduceat(safe & played[level.edges], level.starts)
        return np.logical_and.reduceat(settled, level.starts) & some_safe

    if removes(recipe.after_win) or removes(recipe.after_draw) or recipe.trusts_opponent:
        return True
    return bool(graph.backward(~lost, combine)[START])


def _removable(machine: Machine) -> Bools:
    """edge -> whether a loss, or a win that keeps another colour, can take its beads."""
    graph, recipe, loss = machine.graph, machine.recipe, machine.recipe.after_loss
    removable = np.zeros(len(graph.child), bool)
    if recipe.after_win and recipe.after_win.keep:
        removable = (graph.count_edges(graph.wins_at_once) > 0)[graph.source]
    if loss is None or not removes(loss):
        return removable
    if loss.target != "last move" or recipe.empty_box == "resign":
        return ~np.zeros_like(removable)
    # Only the last bead drawn is blamed, so the loss must come before another box is opened.
    return removable | leads_to(machine, Result.LOSS, past_boxes=False)[graph.child]
