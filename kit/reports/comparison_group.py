"""One log with its comparison: a group of the class."""

from dataclasses import asdict, dataclass
from typing import Any

from kit.logs.log_replay import LogReplay
from kit.logs.rows import Problem
from kit.text.catalogue import t
from simulator.forecast.scenario import Scenario
from simulator.history.comparison import Comparison, compare
from simulator.history.curve import CurveTest
from simulator.machine.opponents import STYLES


@dataclass(frozen=True)
class Group:
    name: str
    replay: LogReplay
    found: Comparison

    @property
    def title(self) -> str:
        sources = [t(f"source.{source}") for source in sorted(self.replay.sources - {""})]
        return t("report.source", name=self.name, sources=sources) if sources else self.name

    @property
    def has_results(self) -> bool:
        """A teacher's list of calls has none."""
        return bool(self.found.record.each_game() or not self.found.record.groups)

    def to_json(self) -> dict[str, Any]:
        replay, found, graph = self.replay, self.found, self.replay.machine.graph
        line, fairness, updates = found.beating_line, found.fairness, found.updates
        groups, score = len(found.record.groups), replay.score if self.has_results else [None] * 3
        judged = fairness.chance is not None
        checked = {
            "alarm": updates.alarm,
            "p": updates.chance,
            "missing": updates.missing,
            "boxes": updates.boxes if updates.alarm else updates.wrong_boxes,
            "since": updates.since if updates.alarm else None,
        }
        return {
            "source": replay.source,
            "class": {"groups": groups, "rounds": len(replay.games)} if groups else None,
            "games": sum(replay.score) if self.has_results else groups * len(replay.games),
            **dict(zip(("wins", "draws", "losses"), score, strict=True)),
            "alarm": bool(found.alarms),
            "p": found.chance,
            "ran_dry": found.ran_dry,
            "unbeatable_since": found.unbeatable_since,
            "later_defeats": found.impossible_defeats,
            "guessed_rows": replay.guessed_rows,
            "worst_case": found.worst_case,
            "beating_line": line and [graph.move_of(edge).name for edge in line],
            "more_games": found.coached_games_to_go and asdict(found.coached_games_to_go),
            "curve": found.curve and _curve_json(found.curve),
            "fairness": {"alarm": fairness.alarm, "p": fairness.chance} if judged else None,
            "updates": checked if found.record.has_draws else None,
            "problems": list(map(_problem_json, replay.problems)),
            "notes": [*filter(None, [replay.reading]), *replay.notes, *replay.remarks],
        }


def _problem_json(problem: Problem) -> dict[str, Any]:
    cause = f"{problem.part}: {problem.cause}" if problem.part else problem.cause
    return {"row": problem.row, "cause": cause}


def _curve_json(curve: CurveTest) -> dict[str, Any]:
    facts = {"alarm": bool(curve.strays), "p": curve.chance}
    if curve.basis in ("named", "card"):
        return {**facts, "opponent": curve.scenario.name, "shares": None, "habits": None}
    fitted = curve.scenario.opponent_in(1)
    # The four `shares` are documented to add up to 1, so the explorer stands apart.
    *others, explorer = fitted.shares
    others = others if any(others) else [1, 0, 0, 0]
    return {
        **facts,
        "opponent": "fitted",
        "shares": {style: share / sum(others) for style, share in zip(STYLES, others, strict=True)},
        "habits": {"explorer": explorer, "repeats": fitted.repeats, "varies": fitted.varies},
    }


def study(name: str, replay: LogReplay, opponent: Scenario | None = None, seed: int = 0) -> Group:
    return Group(name, replay, compare(replay.record, opponent, seed))
