from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import yaml
from hypothesis import given, settings

from simulator.definition.load import parse_definition
from simulator.errors import MatchboxError
from simulator.game.exact import outcome_chances, uniform_policy
from simulator.game.explore import explore
from simulator.game.rule_referee import RuleReferee
from simulator.game.size import estimate_boxes, in_words
from tests import plain
from tests.random_kits import machines
from tests.support import built_in, machine_from

LINES = "end: {{{} in a row: win, cannot move: draw}}"
KNOWN = [
    known
    for file in sorted(Path(__file__).parents[2].glob("fixtures/*known-games.yaml"))
    for known in yaml.safe_load(file.read_bytes())
]


def empty_board(rows, columns, rest):
    return "board: |\n" + f"  {'.' * columns}\n" * rows + rest


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: known["definition"]["name"])
def test_known_games(known):
    graph = explore(parse_definition(yaml.safe_dump(known["definition"])))
    anything = uniform_policy(graph, np.ones(len(graph.child), bool))
    playing = graph.winner < 0
    found = {
        "positions": len(graph),
        "finished": (~playing).sum(),
        "moves": len(graph.child),
        "value": graph.first_player_gets.word,
        "random first wins": round(outcome_chances(graph, anything, anything)[0], 6),
        "distinct": graph.distinct_count,
        "boxes first": len(set(graph.distinct[playing & (graph.side == 0)])),
        "boxes second": len(set(graph.distinct[playing & (graph.side == 1)])),
    }
    assert {key: found[key] for key in known["expected"]} == known["expected"]


@settings(max_examples=160)
@given(machines)
def test_the_graph_is_the_plain_rules(machine):
    graph = machine.graph
    rules = plain.by_key(machine.definition)
    solved = plain.solve(rules)
    positions = [plain.position_of(graph, number) for number in range(len(graph))]
    assert dict(zip(positions, (1 - graph.value_for(graph.side)).tolist(), strict=True)) == solved
    for number, position in enumerate(positions):
        expected = {} if plain.result(rules, position) is not None else plain.moves(rules, position)
        moves = {graph.move_of(e): positions[graph.child[e]] for e in graph.edges(number)}
        assert Counter(moves.values()) == Counter(expected.values())
        for edge, (move, after) in zip(graph.edges(number), moves.items(), strict=True):
            assert graph.find_edge(number, move.name) == edge
            is_named_by_result = move.kind == "change" or len(move.ways) > 1
            assert is_named_by_result or expected[move.name.partition("=")[0]] == after


@settings(max_examples=60)
@given(machines)
def test_symmetry_never_changes_a_value_or_where_the_moves_lead(machine):
    graph, seen = machine.graph, {}
    for position in range(len(graph)):
        ahead = sorted(graph.distinct[graph.child[edge]] for edge in graph.edges(position))
        facts = (
            graph.value_for(graph.side)[position],
            graph.side[position],
            graph.winner[position],
            ahead,
        )
        assert seen.setdefault(graph.distinct[position], facts) == facts


@pytest.mark.parametrize(
    ("game", "turnings"), [("menace", 8), ("hexapawn", 2), ("chomp", 1), ("notakto", 8)]
)
def test_symmetry_comes_from_the_rules(game, turnings):
    assert len(built_in(game).graph.symmetry.turnings) == turnings


def test_a_square_bar_of_chocolate_has_its_diagonal():
    graph = machine_from("extends: chomp\nboard: [XXX, XXX, XXX]").graph
    assert [turning.source.tolist() for turning in graph.symmetry.turnings] == [
        [*range(9)],
        [0, 3, 6, 1, 4, 7, 2, 5, 8],
    ]


def test_the_longest_line_counts_first():
    text = "board: XX.X.\nmoves: {place: anywhere}\n"
    graph = machine_from(text + "end: {3 in a row: lose, 4 in a row: win, cannot move: draw}").graph
    after = graph.child[graph.find_edge(0, "c1")]
    assert (graph.winner[after], graph.why_over(after).key) == (0, "4 in a row")


@pytest.mark.parametrize("typed", ["a1a2", "a1-a2", "A1 - A2", "a1–a2"])
def test_moves_are_read_however_they_are_typed(typed):
    graph = built_in("hexapawn").graph
    assert graph.move_of(graph.find_edge(0, typed)).name == "a1-a2"
    assert graph.find_edge(0, "a1a3") is None


def test_a_repeating_game_is_refused_with_moves_that_really_repeat():
    definition = parse_definition("extends: hexapawn\nmoves: {step: [forward, sideways]}")
    with pytest.raises(MatchboxError, match="line 2: This game can go on for ever") as refusal:
        explore(definition)
    lead, loop = refusal.value.cause.split("after ")[1].split(" repeat")[0].split(", the moves ")
    position = plain.start(plain.by_key(definition))
    for move in lead.split():
        position = plain.moves(plain.by_key(definition), position)[move]
    before = position
    for move in loop.split():
        position = plain.moves(plain.by_key(definition), position)[move]
    assert loop and position == before


def test_a_game_past_the_limit_gets_an_estimate_and_the_limit_can_be_raised():
    definition = parse_definition("extends: octapawn")
    with pytest.raises(MatchboxError, match=r"limit of 1,000 distinct.*boxes.*--max-positions"):
        explore(definition, 1000)
    assert explore(definition, 10_173).distinct_count == 10_173


@pytest.mark.parametrize(
    ("text", "boxes"),
    [
        # Connect Four has 4.5e12 positions; about 6 in 10 are unfinished, over 2 sides and 2 forms.
        (empty_board(6, 7, "moves: {place: drop}\n" + LINES.format(4)), 6.6e11),
        (empty_board(3, 4, "moves: {place: anywhere}\n" + LINES.format(3)), 10_661),
        ("heaps: [3, 4, 5]\nmoves: {take: any}\nend: {cannot move: lose}", 44),
        ("extends: chomp", 33),
    ],
)  # fmt: skip
def test_estimates_are_within_a_factor_of_three(text, boxes):
    assert 1 / 3 < estimate_boxes(RuleReferee(parse_definition(text).rules)) / boxes < 3


def test_large_numbers_in_words():
    assert [in_words(n) for n in (44, 12_345, 6.63e11, 3e40)] == [
        "44", "12,000", "660 billion", "10^40",
    ]  # fmt: skip


def test_boards_too_large_to_number_are_still_told_apart():
    rows = ["O" + "." * 13, "." * 14, "X" + "." * 12 + "X"]
    machine = machine_from(f"extends: hexapawn\nboard: {rows}\nmachine: {{plays: first}}")
    assert len(machine.graph) == len(plain.solve(plain.by_key(machine.definition)))
