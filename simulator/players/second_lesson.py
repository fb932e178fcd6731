"""The examples and answers of the second lesson, each from one of our own learners."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from simulator.definition.model import Result
from simulator.forecast.lesson import LessonOptions
from simulator.forecast.pace import games_an_hour, games_in
from simulator.forecast.scenario import Slips
from simulator.game.exact import random_policy
from simulator.game.graph import Edge, Graph
from simulator.machine.boxes import Box, Slot
from simulator.machine.machine import Machine
from simulator.players.approx_q import ApproxQ
from simulator.players.by_hand import (
    REWARD,
    HandForecast,
    SimulatedPupils,
    WorkedGame,
    forecast_by_hand,
)
from simulator.players.features import FeatureTable
from simulator.players.games import Rewards, in_order, play_games, policy_picker
from simulator.players.learner import ScoringLearner
from simulator.players.match import chances_against
from simulator.players.q import Q
from simulator.players.settings import ApproxQSettings, QSettings

PRACTICE = 5000  # games, against random play
_AT_ONCE, _MEASURED = 25, 2000
_SUMS = 30  # seconds after each game
_MOST_GAMES = 20  # that a record has room for
_SHOWN_MOVES = 3
_FOR_WINS = Rewards(REWARD, 0, -REWARD)
_FOR_MOVES = Rewards(0, 0, 0, step=1)


class ScoredMove(NamedTuple):
    slot: Slot
    inputs: list[int]
    score: float


class Neuron(NamedTuple):
    start: float  # its weights are rounded, as they are printed
    weights: list[float]
    losses: float  # against random play
    box: Box
    moves: list[ScoredMove]


class Habits(NamedTuple):
    """Of a trained learner, against random play."""

    wins: float
    moves: float  # of its own, in a game


@dataclass(frozen=True)
class SecondLesson:
    pace: float
    games: int
    by_hand: HandForecast
    example: WorkedGame
    exercise: WorkedGame
    neuron: Neuron
    random_losses: float  # of a machine that has learned nothing
    for_wins: Habits
    for_moves: Habits
    passed_over: tuple[Edge, Edge] | None  # a win, and what the badly paid learner plays instead


def _practised(learner: ScoringLearner[Any], machine: Machine) -> None:
    opponent = policy_picker(machine.graph, random_policy(machine.graph), learner.rng)
    for played in range(0, PRACTICE, _AT_ONCE):
        learner.practise(opponent, machine.side, _AT_ONCE, played / PRACTICE)


def _clues(graph: Graph) -> FeatureTable:
    """Three things that a pupil can see of a move, after the 1 that carries the neuron's start."""
    theirs = graph.side[graph.child] != graph.side[graph.source]
    can_win = graph.can_win[graph.child] & theirs
    replies = graph.move_count[graph.child] * theirs
    clues = [np.ones(len(theirs)), graph.wins_at_once, can_win, replies]
    table = np.stack(clues, axis=1, dtype=np.float32)
    return ["start", "wins", "they can win", "their moves"], table, np.arange(len(table))


def _neuron(machine: Machine, seed: int) -> Neuron:
    graph = machine.graph
    learner = ApproxQ(graph, _FOR_WINS, seed, ApproxQSettings(), _clues(graph))
    _practised(learner, machine)
    learner.weights = learner.weights.round(1)

    def kinds_of_move(box: Box) -> list[ScoredMove]:
        edges = machine.slot_edge[box.slots]
        each = zip(box.slots, learner.features(edges), learner.scores(edges).round(1), strict=True)
        moves = [ScoredMove(slot, [*map(int, clues[1:])], score) for slot, clues, score in each]
        kinds = [*{tuple(move.inputs): move for move in moves}.values()]
        return (kinds if kinds[1:] else moves)[:_SHOWN_MOVES]

    def interest(box: Box) -> tuple[int, ...]:
        moves = kinds_of_move(box)
        kinds = (len({tuple(move.inputs[:clues]) for move in moves}) for clues in (3, 2))
        return *kinds, len(moves)

    box, (start, *weights) = max(machine.boxes, key=interest), learner.weights.tolist()
    policy = learner.policy_in_play(machine.side)
    losses = chances_against(graph, machine.side, policy, random_policy(graph)).losses
    return Neuron(start, weights, losses, box, sorted(kinds_of_move(box)))


def _paid(machine: Machine, rewards: Rewards, seed: int) -> tuple[Habits, list[Edge]]:
    """With the moves that it plays."""
    graph, side = machine.graph, machine.side
    learner = Q(graph, rewards, seed, QSettings())
    _practised(learner, machine)
    opponent = policy_picker(graph, random_policy(graph), learner.rng)
    games = play_games(graph, in_order(side, learner.best_moves, opponent), _MEASURED)
    own = games.movers == side
    habits = Habits(float((games.winner == side).mean()), float(own.sum(axis=0).mean()))
    return habits, np.unique(games.moves[own]).tolist()


def _passed_over(graph: Graph, played: list[Edge]) -> tuple[Edge, Edge] | None:
    for edge in (edge for edge in played if not graph.wins_at_once[edge]):
        for other in graph.edges(int(graph.source[edge])):
            if graph.wins_at_once[other]:
                return other, edge
    return None


def _worked_games(machine: Machine, options: LessonOptions) -> tuple[WorkedGame, WorkedGame]:
    """A first game that is won, and a later one that is lost: as short and full as can be found."""
    scenario = replace(options.scenario(machine), slips=Slips())
    groups = [SimulatedPupils(machine, scenario, options.seed, stream) for stream in range(40)]
    for pupils in groups:
        for _ in range(8):
            pupils.play()

    def clarity(game: WorkedGame, wanted: Result) -> tuple[object, ...]:
        changes = sum(each.new != each.old for each in game.sums)
        rests_on = sum(each.old != 0 for each in game.sums)
        return bool(game.sums), -abs(len(game.sums) - 2), game.result == wanted, changes, rests_on

    example = max((each.worked[0] for each in groups), key=lambda g: clarity(g, Result.WIN))
    later = (game for each in groups for game in each.worked[1:])
    return example, max(later, key=lambda game: clarity(game, Result.LOSS))


def plan_second_lesson(machine: Machine, options: LessonOptions) -> SecondLesson:
    graph, seed = machine.graph, options.seed
    alone = machine.with_recipe(replace(machine.recipe, shared=False))  # so there are no calls
    pace = options.pace or round(3600 / (3600 / games_an_hour(alone) + _SUMS)) or 1
    games = min(_MOST_GAMES, max(2, games_in(options.minutes, pace)))
    for_moves, played = _paid(machine, _FOR_MOVES, seed)
    anything = random_policy(graph)
    return SecondLesson(
        pace,
        games,
        forecast_by_hand(machine, options.scenario(machine), games, seed),
        *_worked_games(machine, options),
        neuron=_neuron(machine, seed),
        random_losses=chances_against(graph, machine.side, anything, anything).losses,
        for_wins=_paid(machine, _FOR_WINS, seed)[0],
        for_moves=for_moves,
        passed_over=_passed_over(graph, played),
    )
