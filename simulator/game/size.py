"""Estimates how many boxes a game would need when it is too big to explore."""

from math import comb, floor, log10

import numpy as np

from simulator.arrays import Cells, Ints
from simulator.definition.model import CAPTURES, Rules, Side
from simulator.game.moves import EMPTY, ENEMY
from simulator.game.referee import PLAYING
from simulator.game.rule_referee import RuleReferee
from simulator.game.symmetry import rule_turnings

_BOX_METRES = 0.035
_GLUING_SECONDS = 30
_NUMBER_WORDS = ("", "thousand", "million", "billion", "trillion")


def estimate_boxes(referee: RuleReferee) -> float:
    """Roughly how many unfinished distinct positions one side can meet."""
    rules = referee.rules
    if rules.heaps:
        return _sets_of_heaps(rules)
    forms = len(rule_turnings(referee))
    if rules.setting("bite"):
        return comb(rules.rows + rules.columns, rules.rows) / forms
    return _sampled_positions(referee) / 2 / forms


def _sets_of_heaps(rules: Rules) -> float:
    """Counts the rising sequences that fit under the sorted heaps."""
    ending_at = np.ones(1)
    for heap in sorted(rules.heaps):
        ending_at = np.cumsum(np.pad(ending_at, (0, heap + 1 - len(ending_at))))
    return float(ending_at.sum())


def _sampled_positions(referee: RuleReferee) -> float:
    """Plays random games, and weighs each by the moves out of and the ways into its positions.

    This is Knuth's estimate of a tree's size, with positions that are reached in several ways
    counted once.
    """
    rng = np.random.default_rng(0)
    games = max(20, min(2000, 20_000_000 // (len(referee.moves) * len(referee.start))))
    boards = np.repeat(referee.start[None], games, axis=0)
    total = layer = 1.0
    for played in range(4 * len(referee.start)):
        side = played % 2
        legal = referee.legal(boards, side)
        moves = np.argmax(legal * (1 + rng.random(legal.shape)), axis=1)
        boards = referee.play(boards, moves, side)
        weight = legal.sum(axis=1) / _ways_in(referee, boards, side)
        weight[referee.winners(boards, 1 - side) != PLAYING] = 0
        if not weight.any() or layer > 1e290:
            break
        layer *= float(weight.mean())
        total += layer
        boards = boards[rng.choice(games, games, p=weight / weight.sum())]
    return total


def _ways_in(referee: RuleReferee, boards: Cells, mover: Side) -> Ints:
    """How many moves by `mover` could have led to each board, going by the board alone."""
    enemy = referee.piece(mover, ENEMY)
    none_taken = (boards == enemy).sum(axis=1) == (referee.start == enemy).sum()
    possible = np.repeat(referee.allowed[mover][:, None], len(boards), axis=1)
    cells = np.ascontiguousarray(boards.T)
    for index, move in enumerate(referee.moves):
        for square, value in move.effects:
            possible[index] &= cells[square] == referee.piece(mover, value)
        if move.kind == "place":
            possible[index] &= referee.start[move.target] == EMPTY
        elif move.kind in CAPTURES and not referee.adds_pieces:
            possible[index] &= ~none_taken
    placing = {
        move.target: index for index, move in enumerate(referee.moves) if move.kind == "place"
    }
    for move in (referee.moves[index] for index in placing.values()):
        for support, _ in move.contexts[0]:  # a piece that another rests on was not the last
            possible[placing[support]] &= cells[move.target] == EMPTY
    return np.asarray(np.maximum(possible.sum(axis=0), 1))


def in_words(number: float) -> str:
    """One or two figures of a large number: `700 billion`, `10^35`."""
    power = floor(log10(max(number, 1)))
    if power >= 3 * len(_NUMBER_WORDS):
        return f"10^{power}"
    rounded = round(number, 1 - power)
    if power < 6:
        return f"{rounded:,.0f}"
    return f"{rounded / 1000 ** (power // 3):g} {_NUMBER_WORDS[power // 3]}"


def describe_size(referee: RuleReferee) -> str:
    if referee.rules.repeat:  # sampled games would count the same positions again and again
        return ""
    boxes = estimate_boxes(referee)
    # Boards with travelling pieces have parents that no game reaches, so the sample runs low.
    about = "at least" if referee.rules.travels else "roughly"
    kilometres, days = boxes * _BOX_METRES / 1000, boxes * _GLUING_SECONDS / 86_400
    if kilometres < 2:
        return f"Its machine would need {about} {in_words(boxes)} boxes."
    time = f"{in_words(days)} days" if days < 1000 else f"{in_words(days / 365)} years"
    return (
        f"Its machine would need {about} {in_words(boxes)} boxes: a shelf {in_words(kilometres)} "
        f"km long, and {time} of gluing, day and night, at two labels a minute."
    )
