import numpy as np
import pytest

from simulator.machine.kit import Kit
from simulator.players.filling import bead_counts, kit_from_policy
from simulator.players.minimax import Minimax
from tests.players_support import stock
from tests.support import built_in


@pytest.mark.parametrize(
    ("chances", "most", "beads"),
    [
        ([0, 1, 0], None, [0, 1, 0]),
        ([4 / 9, 4 / 9, 1 / 9], None, [4, 4, 1]),
        ([0.74, 0.25, 0.01], None, [3, 1, 0]),
        ([4 / 9, 4 / 9, 1 / 9], 4, [1, 1, 0]),
        ([0.3, 0.3, 0.4], 2, [1, 0, 1]),
        ([0, 0], None, [0, 0]),
    ],
)
def test_chances_become_few_beads(chances, most, beads):
    assert bead_counts(np.array(chances), most).tolist() == beads


@pytest.mark.parametrize("game", ["hexapawn", "menace", "menace-pocket", "menace-second", "chomp"])
def test_a_perfect_player_makes_an_unbeatable_kit_of_one_bead_a_box(game):
    machine = built_in(game)
    kit = kit_from_policy(machine, Minimax().policy(machine.graph, machine.side))
    assert kit.is_unbeatable()
    assert {kit.total(box) for box in machine.boxes} == {1}


def test_twin_moves_add_up():
    machine = built_in("menace")
    kit = kit_from_policy(machine, stock("random").policy(machine.graph, 0))
    assert kit.inside(machine.boxes[0]) == [4, 4, 1]  # corners, sides and the centre


def test_a_box_copies_the_form_of_its_board_that_the_player_meets():
    machine = built_in("menace")
    graph = machine.graph
    policy = Minimax().policy(graph, 0)
    met = {0}
    for edge in range(len(graph.child)):
        if graph.source[edge] in met and (policy[edge] or graph.side[graph.source[edge]] == 1):
            met.add(graph.child[edge])
    careless = np.where(np.isin(graph.source, list(met)), policy, stock("random").policy(graph, 0))
    assert not set(machine.label) <= met
    assert kit_from_policy(machine, careless).is_unbeatable()


def test_a_kits_own_policy_gives_its_shares_back():
    machine = built_in("hexapawn")
    kit = Kit(machine, [1 + slot % 3 for slot in range(len(machine.start))])
    copied = kit_from_policy(machine, kit.policy())
    assert copied.slot_chances() == pytest.approx(kit.slot_chances())
