"""The history of a class that shares its learning. It is one machine, and each round one game."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from simulator.definition.model import Result
from simulator.forecast.runs import Detail, run_kits
from simulator.forecast.scenario import USUAL_SLIPS, Scenario, against, parse_scenario
from simulator.history.band import band_of
from simulator.history.curve import JUDGES, Basis, CurveTest, has_moves
from simulator.history.fit import fit_opponent
from simulator.history.record import Game, Record
from simulator.machine.boxes import Slot
from simulator.machine.kit import Change, Kit
from simulator.machine.sharing import CheckList

MOST_ROUNDS = 500
_CLASSES, _COUNTS_AFFORDED, _MARKS = 2000, 20_000_000, 50


def calls_of(games: Iterable[Game]) -> list[Slot]:
    return [slot for game in games for slot in sorted({change.slot for change in game.changes})]


def hear_round(
    kit: Kit, check_list: CheckList, calls: Iterable[Slot], games: Sequence[Game] = ()
) -> tuple[Game, list[Slot]]:
    """Takes the calls that stand out of `kit`. Returns the round, and the calls that do not.

    A round counts as lost if one of the groups' `games` is known to have been.
    """
    changes, refused = [], []
    for slot in calls:
        if not check_list.allows(kit, slot):
            refused.append(slot)
        elif kit.contents[slot]:
            changes.append(Change(slot, -kit.contents[slot]))
            kit.set(slot, 0)
    starts, judged = kit.machine.starts, kit.machine.judged
    fair = (game for game in games if starts[game.starter] in judged)
    result, starter = max(((game.result, game.starter) for game in fair), default=(Result.WIN, 0))
    draws = tuple(draw for game in games for draw in game.draws)
    played = Game(result, draws=draws, changes=tuple(changes), starter=starter)
    return played._replace(logged_as_lost=result == Result.LOSS), refused


def calls_test(record: Record, named: Scenario | None, since: int | None, seed: int) -> CurveTest:
    """Holds the moves that the class has given up so far against simulated classes'.

    Counting stops once a machine is unbeatable, which the class's was `since` that round.
    """
    machine, rounds = record.machine, len(record.games)
    told = [group for group in record.groups if has_moves(group)]
    scenario = named or (
        against(fit_opponent(*told)) if told else parse_scenario("explorer", machine)
    )
    scenario, slots = (
        replace(scenario, sets=len(record.groups), slips=USUAL_SLIPS),
        len(machine.start),
    )
    classes = min(_CLASSES, max(200, _COUNTS_AFFORDED // (min(rounds, _MARKS) * slots)))
    detail = Detail(_MARKS, watched=classes, slots=slots)
    runs = run_kits(
        machine, scenario, classes, rounds, seed, detail, first_kit=JUDGES, until_unbeatable=True
    )
    gone = [
        (len(game.changes) if n < (since or rounds) else 0) for n, game in enumerate(record.games)
    ]
    can_go = CheckList(machine).listed | (machine.start == 0)
    band = band_of(runs.marks, (runs.contents == 0).sum(axis=2), int(can_go.sum()))
    share = float(runs.unbeatable_after[since or rounds])
    basis: Basis = "named" if named else "moves" if told else "card"
    return CurveTest(0, np.cumsum([0, *gone]), band, scenario, basis, share, False)
