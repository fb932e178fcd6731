"""The forecast's answer in plain sentences, with the reason when it is 'not within N games'."""

from collections.abc import Sequence
from dataclasses import replace

from kit.answers.names import move_words, opponent_words
from kit.words import duration, listed, percent, plural
from simulator.definition.load import load_definition
from simulator.definition.model import Recipe, Result
from simulator.forecast.runs import run_kits
from simulator.forecast.scenario import Scenario, parse_scenario
from simulator.forecast.summary import Forecast, quantile, suitable_games
from simulator.game.exact import outcome_chances
from simulator.machine.beads import Kit
from simulator.machine.doubts import why_never_unbeatable
from simulator.machine.machine import Machine
from simulator.templates import built_in_files

_RARELY = 0.02
_MOSTLY = 0.9
_SMALL = 60  # boxes
_MOST_BOXES_TO_RETRY = 1000


def _against(forecasts: Sequence[Forecast], joint: str = "and") -> str:
    return "against " + listed([opponent_words(f.scenario) for f in forecasts], joint)


def headline(forecasts: Sequence[Forecast], pace: float) -> str:
    name = forecasts[0].machine.name
    reached = sorted((f for f in forecasts if f.median is not None), key=lambda f: f.median or 0)
    never = [f for f in forecasts if f.median is None]
    within = f"within {plural(min(f.games for f in never), 'game')}" if never else ""
    if not reached:
        drawing = [f for f in never if _typical_chances(f)[Result.DRAW] >= _MOSTLY]
        losing = [f for f in never if f not in drawing and f.late_loss_rate][:2]
        late = listed(f"{percent(f.late_loss_rate)} of games {_against([f])}" for f in losing)
        parts = [f"learns to draw {_against(drawing)}"] if drawing else []
        parts += [f"still loses {late}"] if losing else []
        learns = f": it {', but '.join(parts)}" if parts else ""
        return f"{name} does not become unbeatable {within}{learns}."
    first, *others = reached
    if not first.median:
        return f"{name} is already unbeatable."
    more = "more " if first.scenario.start else ""
    parts = [
        f"about {plural(first.median, more + 'game')} {_against([first])} "
        f"({duration(first.median * 60 / pace)})",
        *(f"{f.median:,} {_against([f])}" for f in others),
    ]
    but = f", but not {within} {_against(never, 'or')}" if never else ""
    return f"{name} becomes unbeatable after {listed(parts)}{but}."


def assumptions(scenario: Scenario) -> str | None:
    """What was asked for beyond a new kit, a fair draw and a faultless operator."""
    slips = scenario.slips
    parts = [
        f"{slip} {percent(rate)} of the time"
        for slip, rate in (
            ("a wrong box", slips.wrong_box),
            ("a misread colour", slips.misread),
            ("a forgotten change", slips.forget),
        )
        if rate
    ]
    if scenario.spares is not None:
        parts.append(f"only {plural(scenario.spares, 'spare bead')} of each colour")
    if scenario.shakes is not None:
        parts.append(f"{plural(scenario.shakes, 'shake')} before each draw")
    if scenario.start is not None:
        parts.append("the log's beads to start from")
    return f"Simulated with {listed(parts)}." if parts else None


def why_not(forecast: Forecast) -> str:
    """Why the middle kit is still beatable after the last game."""
    against = "A" + _against([forecast])[1:]
    late = percent(forecast.late_loss_rate)
    if why_never_unbeatable(forecast.machine):
        return f"{against}, it ends up losing {late} of its games."
    resigns = forecast.machine.recipe.empty_box == "resign"
    if resigns and forecast.ran_dry > max(0.05, forecast.late_loss_rate / 2):
        return (
            f"{against}, {percent(forecast.ran_dry)} of kits run dry: a first box empties, so "
            "they resign. The others keep some losing beads that are seldom drawn."
        )
    if _typical_chances(forecast)[Result.LOSS] == 0:
        return (
            f"{against}, it stops losing, and so stops learning: this opponent never tries the "
            "moves that would still beat it."
        )
    if forecast.late_loss_rate < _RARELY:
        return f"{against}, it loses only {late} of its games, too few to show up its weak spots."
    return f"{against}, it still loses {late} of its games: not all its losing beads have left."


def _typical_chances(forecast: Forecast) -> tuple[float, ...]:
    """By Result, for one more game of the typical kit. A second kit's are the mean over the run."""
    if not forecast.scenario.phases:
        return tuple(forecast.runs.mean_results[-1] / forecast.games)
    kit = forecast.typical_kit()
    graph, side = kit.machine.graph, kit.machine.side
    other = forecast.scenario.phases[-1].opponent.policy(graph, kit.loss_chances())
    if side:
        return outcome_chances(graph, other, kit.policy())[::-1]
    return outcome_chances(graph, kit.policy(), other)


def line_words(kit: Kit) -> str | None:
    """The likeliest game in which this kit is beaten."""
    line, graph = kit.beating_line(), kit.machine.graph
    if line is None:
        return None
    moves = [
        f"{'machine' if graph.side[graph.source[edge]] == kit.machine.side else 'you'} "
        f"{move_words(graph, edge)}"
        for edge in line
    ]
    ended = bool(line) and graph.is_over(int(graph.child[line[-1]]))
    return ", ".join(moves if ended else [*moves, "machine resigns"])


def _games_with_coach(machine: Machine) -> int | None:
    coach = parse_scenario("coach", machine)
    kits = 4000 if len(machine.boxes) <= _SMALL else 200
    runs = run_kits(machine, coach, kits, suitable_games(machine, coach), until_unbeatable=True)
    return quantile(runs.unbeatable_at, 0.5)


def what_would(forecasts: Sequence[Forecast], game: str) -> str:
    """A way to get there, when none of these forecasts does."""
    machine = forecasts[0].machine
    if doubt := why_never_unbeatable(machine):
        return doubt
    if (games := _games_with_coach(machine)) is not None:
        return (
            f"A new kit gets there in about {plural(games, 'game')} against the coach, with an "
            "operator who makes no slips."
        )
    ways = []
    if len(machine.boxes) <= _MOST_BOXES_TO_RETRY:
        plain = Recipe()
        recipe = replace(machine.recipe, beads=plain.beads, after_win=None, after_draw=None,
                         after_loss=plain.after_loss, empty_box=plain.empty_box)  # fmt: skip
        same_boxes = Machine(replace(machine.definition, recipe=recipe), machine.most_positions)
        if games := _games_with_coach(same_boxes):
            ways.append(
                "The same boxes with one bead a move, no rewards, and only the last bead removed "
                f"after a loss get there in about {plural(games, 'game')} against the coach."
            )
    if sibling := quicker_built_in(machine):
        ways.append(sibling)
    return " ".join([*ways, f"'matchbox tune {game}' searches for a kit that fits your lesson."])


def quicker_built_in(machine: Machine, than: int | None = None) -> str | None:
    """Names the small built-in of this game that is unbeatable soonest, if clearly sooner."""
    definitions = {name: load_definition(name) for name in built_in_files()}
    siblings = [(n, Machine(d)) for n, d in definitions.items() if d.rules == machine.graph.rules]
    found = [
        (games, name, len(sibling.boxes))
        for name, sibling in siblings
        if len(sibling.boxes) <= _SMALL and (games := _games_with_coach(sibling))
    ]
    if not found or (than and min(found)[0] > 0.8 * than):
        return None
    games, name, boxes = min(found)
    return (
        f"The ready-made kit {name} needs {plural(boxes, 'box')}, and about "
        f"{plural(games, 'game')} against the coach."
    )


def explanations(forecasts: Sequence[Forecast], game: str) -> list[str]:
    never = [forecast for forecast in forecasts if forecast.median is None]
    notes = [why_not(forecast) for forecast in never]
    notes += [
        f"A{_against([f])[1:]}, {percent(f.relapsed)} of kits get there and then lose it again."
        for f in forecasts
        if f.relapsed >= 0.01
    ]
    if never:
        shown = min(never, key=lambda forecast: (forecast.ran_dry > 0.5, forecast.late_loss_rate))
        kit = shown.typical_kit()
        if line := line_words(kit):
            notes.append(
                f"After {plural(shown.games, 'game')} {_against([shown])}, a typical kit loses "
                f"{percent(kit.worst_case())} of games to someone who knows its boxes. This line "
                f"still beats it: {line}."
            )
    if len(never) == len(forecasts):
        notes.append(what_would(forecasts, game))
    return notes
