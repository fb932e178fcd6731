"""One log with its comparison: a group of the class."""

from dataclasses import asdict, dataclass
from typing import Any

from kit.logs import Replay
from simulator.comparison.compare import Comparison, compare
from simulator.comparison.curve import CurveTest
from simulator.definition.model import Result
from simulator.forecast.scenario import Scenario
from simulator.machine.opponents import STYLES


@dataclass(frozen=True)
class Group:
    name: str
    replay: Replay
    found: Comparison

    @property
    def title(self) -> str:
        source = self.replay.source
        return f"{self.name} ({source})" if source else self.name

    def to_json(self) -> dict[str, Any]:
        replay, found, graph = self.replay, self.found, self.replay.machine.graph
        line, fairness, updates = found.beating_line, found.fairness, found.updates
        judged = fairness.chance is not None
        checked = {"alarm": updates.alarm, "p": updates.chance, "missing": updates.missing}
        return {
            "source": replay.source,
            "games": len(replay.games),
            "wins": replay.count(Result.WIN),
            "draws": replay.count(Result.DRAW),
            "losses": replay.count(Result.LOSS),
            "unbeatable_since": found.unbeatable_since,
            "worst_case": found.worst_case,
            "beating_line": line and [graph.move_of(edge).name for edge in line],
            "more_games": found.coached_outlook and asdict(found.coached_outlook),
            "curve": found.curve and _curve_json(found.curve),
            "fairness": {"alarm": fairness.alarm, "p": fairness.chance} if judged else None,
            "updates": checked if found.record.has_draws else None,
            "problems": [problem._asdict() for problem in replay.problems],
            "notes": [*replay.notes, *replay.remarks],
        }


def _curve_json(curve: CurveTest) -> dict[str, Any]:
    fitted = curve.basis != "named"
    shares = curve.scenario.phases[0].opponent.shares if fitted else ()
    return {
        "alarm": bool(curve.strays),
        "p": curve.chance,
        "opponent": "fitted" if fitted else curve.scenario.name,
        "shares": dict(zip(STYLES, shares, strict=True)) if fitted else None,
    }


def study(name: str, replay: Replay, opponent: Scenario | None = None, seed: int = 0) -> Group:
    return Group(name, replay, compare(replay.record, opponent, seed))
