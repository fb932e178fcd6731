"""A log's verdict in plain words: the answer first, and then each question with its evidence."""

from collections.abc import Iterator, Sequence

from kit.answers.names import opponent_words
from kit.answers.verdict import line_words
from kit.report.group import Group
from kit.words import listed, percent, plural
from simulator.comparison.compare import OUTLOOK_GAMES, Comparison, Outlook
from simulator.comparison.curve import CurveTest
from simulator.definition.model import Result
from simulator.machine.doubts import why_never_unbeatable
from simulator.machine.opponents import STYLES

FEW_GAMES = 20
_MISFIT_ROWS = 5
CLASS_COLUMNS = ("Log", "Games", "Lost", "Worst case", "Curve", "Shaking", "Beads", "Problems")
CLASS_NOTE = (
    "The worst case is the chance of losing to someone who knows every box; 0% is unbeatable. "
    "By chance alone, about 1 kit in 20 fails each test although nothing is wrong with it."
)
_CURVE_WORDS = {0: "as forecast", 1: "loses more", -1: "loses less"}
_NEEDS_BEADS = "That needs each game's beads or moves."


def misfits(group: Group) -> bool:
    """Whether so many rows have problems that the log is probably another kit's."""
    rows = len({problem.row for problem in group.replay.problems})
    return rows >= _MISFIT_ROWS and rows > 0.6 * len(group.replay.games)


def headline(group: Group) -> str:
    found, curve = group.found, group.found.curve
    if misfits(group):
        return (
            f"Most rows of this log do not fit {found.record.machine.name}, so there is no "
            "verdict. Is it the right kit? The problems are listed below."
        )
    if curve is None:
        return "The log holds no games yet."
    if curve.strays:
        pace = f"has lost {'more' if curve.strays > 0 else 'fewer'} games than forecast"
    elif found.updates.alarm:
        pace = "has results within the forecast, but its beads do not seem to match the log"
    else:
        pace = "is learning as predicted"
    since, worst, state = found.unbeatable_since, found.worst_case, ""
    if since is not None and not _lost_since(found):
        state = f" It has been unbeatable since {_game(since)}."
    elif worst:
        state = f" It can still be beaten: its worst case is {percent(worst)}."
    return f"The kit {pace}.{state}" + " The shaking looks uneven." * found.fairness.alarm


def score(group: Group) -> str:
    wins, draws, losses = map(group.replay.count, Result)
    games = plural(wins + draws + losses, f"{group.replay.source} game".strip())
    return f"In {games} the machine won {wins:,}, drew {draws:,} and lost {losses:,}."


def findings(group: Group) -> list[tuple[str, str]]:
    """Questions and their answers."""
    found = group.found
    if misfits(group):
        return []
    answers = [
        ("Is it learning as predicted?", _learning(found)),
        ("How did the humans play?", _opponent(found.curve)),
        ("Can it be beaten?", _beatable(group)),
        ("Does the shaking look fair?", _shaking(found)),
        ("Are the beads changed after each game?", _updates(found)),
    ]
    written = [(question, " ".join(sentences)) for question, sentences in answers]
    return [(question, answer) for question, answer in written if answer]


def _game(number: int) -> str:
    return f"game {number:,}" if number else "the start"


def _odds(chance: float) -> str:
    return "less than 1 time in 500" if chance < 0.002 else f"about 1 time in {1 / chance:.0f}"


def _lost_since(found: Comparison) -> list[int]:
    """Defeats that the replayed beads could not have suffered."""
    since, games = found.unbeatable_since, found.record.games
    later = [] if since is None else enumerate(games[since:], since + 1)
    return [number for number, game in later if game.result == Result.LOSS]


def _learning(found: Comparison) -> Iterator[str]:
    if (curve := found.curve) is None:
        return
    band, at = curve.band, curve.furthest if curve.strays else -1
    game, low, high = int(band.marks[at]), band.low[at], band.high[at]
    allowed = f"{low:,.0f}" + (f" to {high:,.0f}" if high > low else "")
    lost = f"By game {game + curve.skipped:,} it had lost {curve.defeats[game]:,}"
    if curve.strays:
        yield f"No. {lost}, where the forecast allows {allowed}."
        yield f"A kit that is run by the rulebook strays that far {_odds(curve.chance)}."
        yield "Check the boxes against the log, and that beads are changed after every game."
        if curve.basis == "named":
            yield "The humans may also play differently from the opponent that you named."
        else:
            yield "Players whose skill changes a lot along the way can also cause this."
    else:
        yield "Yes. Its curve of defeats stays inside the band that holds 95% of simulated kits."
        yield f"{lost}; the forecast allows {allowed}."
        if curve.games < FEW_GAMES:
            yield "With so few games, only a large fault would show."
    if curve.skipped:
        yield f"This counts from the reset after game {curve.skipped:,}."
    games = found.record.games[curve.skipped :]
    if len(games) > curve.games:
        yield f"Only the first {curve.games:,} games are held against the forecast."
    if recounts := sum(bool(game.recounts) for game in games[1 : curve.games]):
        yield f"The forecast takes no account of {plural(recounts, 'correction')} to the boxes."


def _opponent(curve: CurveTest | None) -> Iterator[str]:
    if curve is None:
        return
    if curve.basis == "named":
        yield f"The forecast is against {opponent_words(curve.scenario)}, as you asked."
        return
    shares = zip(curve.scenario.phases[0].opponent.shares, STYLES, strict=True)
    mixture = listed(f"{s:.0%} {style}" for s, style in sorted(shares, reverse=True) if s >= 0.005)
    if curve.basis == "moves":
        yield f"The forecast is against the mixture that best fits their moves: {mixture}."
    else:
        yield "The log has too few of their moves, so their skill is judged from the results."
        yield "A slow kit can then pass for good players; --opponent gives a sharper test."


def _more_games(outlook: Outlook) -> str:
    if outlook.median is None:
        return f"over {OUTLOOK_GAMES:,} more games"
    most = f"over {OUTLOOK_GAMES:,}" if outlook.p90 is None else f"{outlook.p90:,}"
    return f"about {plural(outlook.median, 'more game')} (8 kits in 10: {outlook.p10:,} to {most})"


def _outlook(found: Comparison) -> Iterator[str]:
    assert found.coached_outlook is not None
    coached, curve = found.coached_outlook, found.curve
    if coached.median is None and (doubt := why_never_unbeatable(found.record.machine)):
        yield doubt
        return
    hints = "even if" if coached.median is None else "if"
    yield f"To become unbeatable it needs {_more_games(coached)}"
    yield f"{hints} you follow the hints in 'matchbox log'."
    if curve and found.outlook and found.outlook.median != coached.median:
        them = opponent_words(curve.scenario) if curve.basis == "named" else "players like these"
        yield f"Against {them} it needs {_more_games(found.outlook)}."


def _beatable(group: Group) -> Iterator[str]:
    found, games = group.found, group.found.record.games
    if found.kit is None:
        yield from _without_beads(found)
    elif found.unbeatable_since is None:
        assert found.worst_case is not None
        yield f"Yes. Someone who knows every box wins {percent(found.worst_case)} of games."
        yield f"This line still beats it: {line_words(found.kit)}."
        if any(g.changes for g in games) and found.worst_case >= found.worst_cases.get(0, 2) - 0.01:
            yield "The worst case follows only its weakest line, so it can stay high as it learns."
        if found.kit.ran_dry:
            yield "It has run dry: one of its first boxes is empty."
        yield from _outlook(found)
    elif lost := _lost_since(found):
        yield f"By the log it has been unbeatable since {_game(found.unbeatable_since)}, and yet"
        yield f"it lost {plural(len(lost), 'later game')}, first game {lost[0]:,}."
        yield "A row is wrong, or the real boxes differ: check them against the report's sheet."
    else:
        yield f"No. Since {_game(found.unbeatable_since)}, no way of playing can beat it."
    if found.kit and games and (unfollowed := group.replay.unfollowed):
        yield f"This leaves out the bead changes of {plural(unfollowed, 'game')} with a problem."


def _without_beads(found: Comparison) -> Iterator[str]:
    games = found.record.games
    yield "The log cannot tell: where it has only a winner, nothing says which beads changed."
    yield "So there is no worst case, no line that beats it and no sheet of what the boxes hold."
    if (known := max(found.worst_cases, default=0)) and found.record.has_draws:
        worst = percent(found.worst_cases[known])
        yield f"The beads were last known after game {known:,}, when the worst case was {worst}."
    lost = [number for number, game in enumerate(games, 1) if game.result == Result.LOSS]
    if lost and lost[-1] < len(games):
        yield f"It has not lost since game {lost[-1]:,}."
    if found.curve:
        share, by = percent(found.curve.unbeatable_share), found.curve.skipped + found.curve.games
        yield f"Of simulated kits in its place, {share} are unbeatable by game {by:,}."


def _shaking(found: Comparison) -> Iterator[str]:
    fairness, machine = found.fairness, found.record.machine
    draws = plural(int(fairness.drawn.sum()), "draw")
    if not found.record.games:
        return
    if fairness.chance is None:
        few = f"Too early to tell from {draws} that had a choice of colours."
        yield few if found.record.known else f"The log cannot tell. {_NEEDS_BEADS}"
        return
    at = fairness.oddest
    count = (
        f"{machine.colours[at].name} came out {plural(int(fairness.drawn[at]), 'time')}, where "
        f"the boxes' contents predict {fairness.expected[at]:,.0f}"
    )
    if fairness.alarm:
        yield f"It seems not. In {draws}, {count}."
        yield f"With fair shaking, a colour is that far out {_odds(fairness.chance)}."
        yield "Shake for longer, draw without looking, and check that all beads are of one size."
    else:
        yield f"Yes. In {draws}, no colour is further out than chance allows."
        yield f"The furthest: {count}."


def _updates(found: Comparison) -> Iterator[str]:
    updates = found.updates
    missing = f"{plural(updates.missing, 'bead')} came out that should not have been in the box."
    if updates.alarm:
        yield "It seems not."
        if updates.missing:
            yield missing
        if updates.leans and updates.chance is not None:
            yield "The colours drawn lean towards those of a new kit, as chance makes them do"
            yield f"{_odds(updates.chance)}."
    elif found.record.has_draws:
        yield f"Probably, though {missing}" if updates.missing else "Nothing suggests otherwise."
    elif found.record.games:
        yield f"The log cannot tell. {_NEEDS_BEADS}"


def class_row(group: Group) -> list[str]:
    found, since = group.found, group.found.unbeatable_since
    shaking = "?" if found.fairness.chance is None else "uneven" if found.fairness.alarm else "fair"
    worst = "?" if found.worst_case is None or _lost_since(found) else percent(found.worst_case)
    beads = "differ" if found.updates.alarm else "fit" if found.record.has_draws else "?"
    return [
        group.title,
        f"{len(found.record.games):,}",
        f"{group.replay.count(Result.LOSS):,}",
        worst if since is None or worst == "?" else f"0% since {since:,}",
        _CURVE_WORDS[found.curve.strays] if found.curve and not misfits(group) else "?",
        shaking,
        beads,
        f"{len(group.replay.problems):,}",
    ]


def class_headline(groups: Sequence[Group]) -> str:
    curves = [group.found.curve for group in groups if group.found.curve and not misfits(group)]
    inside = sum(not curve.strays for curve in curves)
    safe = sum(g.found.unbeatable_since is not None and not _lost_since(g.found) for g in groups)
    known = sum(group.found.kit is not None for group in groups)
    unknown = f" For {len(groups) - known}, the log cannot tell." if known < len(groups) else ""
    return (
        f"Kits learning as predicted: {inside} of {len(curves)}. Unbeatable: {safe} of "
        f"{len(groups)}.{unknown}"
    )
