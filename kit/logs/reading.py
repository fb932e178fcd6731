"""Whole log files: finding the kits or the class in them.

Each file goes one way, and once: bytes (`store`), cells (`simulator.reading.table`), rows
(`parts`), games (`replaying`).
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from kit.logs.calls import CallList, call_grids, check_groups, find_calls
from kit.logs.class_log import ClassLog
from kit.logs.groups import team_key
from kit.logs.log_grid import NoLog
from kit.logs.log_replay import LogReplay
from kit.logs.notation import Notation
from kit.logs.parts import Part, check_codes, log_parts, numbers_run_on, runs_of, tally_parts
from kit.logs.replaying import Progress, replay_parts
from kit.logs.store import Store
from kit.logs.tally import tally_grids
from kit.text.catalogue import t, variant
from simulator.errors import MatchboxError
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine
from simulator.reading.table import TableFile

MOST_KITS = 100
_MOST_WARNINGS = 10
Run = list[Part]  # one set of boxes, over one or more days


class LoggedKit(NamedTuple):
    files: Sequence[Path]
    team: str  # empty if it is all that its files hold
    replay: LogReplay


def _refuse_calls(table: TableFile, machine: Machine) -> None:
    if not machine.recipe.shared and call_grids(table):
        cause = f"This is a class's list of calls, but {machine.name} learns from its own games."
        remedy = "Name the kit that the class's pack was built from."
        raise MatchboxError(cause, remedy, file=table.path)


def _read_file(machine: Machine, path: Path, by_team: bool) -> CallList | list[Part]:
    if not path.exists():
        raise MatchboxError("There is no such log.", "Check the file's name.", file=path)
    store, notation = Store(path, machine), Notation(machine)
    saved = store.saved()
    table = store.table(saved.log)
    if machine.recipe.shared and (listed := find_calls(table, notation)):
        listed.notes += check_codes(machine, sorted(listed.codes), path)
        return listed
    tabs = {}
    try:
        grids = store.grids_in(table, saved.log)
    except NoLog:
        if not (tallies := tally_grids(table, notation)):
            _refuse_calls(table, machine)
            raise
        tabs = {grid.sheet: tally_parts(machine, grid, path, by_team) for grid in tallies}
    else:
        for grid in grids:
            store.take(grid, saved)
            tabs[grid.sheet] = log_parts(machine, store, by_team)
    for tab, parts in tabs.items():
        for part in parts:
            part.tab = tab if len(tabs) > 1 else ""
    return [part for parts in tabs.values() for part in parts]


def _names(parts: Sequence[Part], among: Sequence[Part] = ()) -> list[str]:
    """Only what tells each from the others, or from those `among` which they stand."""
    everyone = among or parts
    paths = {part.path for part in everyone}
    distinct = len({path.name for path in paths}) == len(paths)
    facts = [(p.path.name if distinct else str(p.path), p.tab, p.team) for p in (*everyone, *parts)]
    telling = [place for place, fact in enumerate(zip(*facts, strict=True)) if len({*fact}) > 1]
    return [": ".join(filter(None, (f[at] for at in telling))) for f in facts[len(everyone) :]]


def _files(parts: Sequence[Part]) -> list[Path]:
    return list(dict.fromkeys(part.path for part in parts))


def _as_kit(machine: Machine, run: Run, parts: Sequence[Part], progress: Progress) -> LoggedKit:
    replay = replay_parts(machine, run, _names(run), progress)
    if run[1:]:
        key = variant("reading.one-kit", numbers_run_on(run) and "numbered")
        replay.reading = t(key, parts=_names(run))
    elif len({(part.path, part.tab) for part in parts}) > 1:
        replay.reading = t("reading.apart")
    if run[0].numbers.start > 1 and run[0].rows[0].is_game:
        replay.notes.append(t("note.starts-late", game=run[0].numbers.start))
    neighbours = [part for part in parts if part.path in _files(run)]
    own = dict.fromkeys(": ".join(filter(None, (part.tab, part.team))) for part in run)
    team = ", ".join(filter(None, own)) if len(neighbours) > len(run) else ""
    return LoggedKit(_files(run), team, replay)


def _as_class(machine: Machine, runs: Sequence[Run]) -> LoggedKit:
    parts = [part for run in runs for part in run]
    check_groups(len(runs), parts[0].path)
    log, names = ClassLog(machine), [_names(run, parts)[0] for run in runs]
    log.notes.append(t("note.one-class", groups=len(runs)))
    rows = [[row for part in run for row in part.rows] for run in runs]
    log.take_games(dict(zip(names, rows, strict=True)))
    for part, name in zip(parts, _names(parts), strict=True):
        log.problems += (problem._replace(part=name) for problem in part.problems)
        log.take_words(part.notes, part.remarks)
    log.problems.sort(key=lambda problem: problem.row)
    return LoggedKit(_files(parts), "", log)


def _by_team_name(runs: Sequence[Run]) -> list[Run]:
    """In a class without game numbers, a group is known by its name from one day to the next."""
    merged: dict[object, Run] = {}
    for place, run in enumerate(runs):
        named = run[0].team and not run[0].numbers
        merged.setdefault(team_key(run[0].team) if named else place, []).extend(run)
    return list(merged.values())


def _classes(machine: Machine, parts: list[Part], progress: Progress) -> list[LoggedKit]:
    """The kits among the parts of a kit that learns from a class."""
    rows = [row for part in parts for row in part.rows]
    stamped = all(row.time and row.kit for row in rows) and not all(row.is_game for row in rows)
    if stamped and len(_files(parts)) == len(parts) > 1:
        # Logs that were kept as the class played have the others' calls in `set` rows.
        log = ClassLog(machine)
        log.take_tables([replay_parts(machine, [part], [""]) for part in parts], _names(parts))
        return [LoggedKit(_files(parts), "", log)]
    kits, copies, classes = [], list[Run](), dict[Path, list[Run]]()
    for run in _by_team_name(runs_of(parts)):
        if run[0].team or (run[0].tab and not run[1:]):
            classes.setdefault(run[0].path, []).append(run)
        elif all(row.is_game and not row.source for part in run for row in part.rows):
            copies.append(run)
        else:  # with `set` rows, or from a screen, it already holds the other groups' calls
            kits.append(_as_kit(machine, run, parts, progress))
    for runs in filter(None, [*classes.values(), copies]):
        if runs[1:]:
            kits.append(_as_class(machine, runs))
        else:
            kits.append(_as_kit(machine, runs[0], [], progress))
    return kits


def read_kits(
    machine: Machine,
    paths: Sequence[Path],
    progress: Progress = lambda share: None,
    *,
    one_kit: bool = False,
) -> list[LoggedKit]:
    """Every kit in these files. The groups of a class that shares its learning are one."""
    kits, parts = [], list[Part]()
    for path in paths:
        found = _read_file(machine, path, by_team=not one_kit)
        if isinstance(found, CallList):
            kits.append(LoggedKit([path], "", log := ClassLog(machine)))
            log.take_calls(found)
        else:
            parts += found
    if parts and one_kit:
        return [*kits, _as_kit(machine, [p for run in runs_of(parts) for p in run], [], progress)]
    if parts and machine.recipe.shared:
        return kits + _classes(machine, parts, progress)
    if len(runs := runs_of(parts)) > MOST_KITS:
        cause = f"This would be {len(runs):,} kits, which is more than the limit of {MOST_KITS}."
        remedy = "Compare them a class at a time. If they are one kit's games, add --one-kit."
        raise MatchboxError(cause, remedy, file=paths[0] if len(paths) == 1 else None)
    return kits + [_as_kit(machine, run, parts, progress) for run in runs]


def read_log(machine: Machine, path: Path) -> LogReplay:
    """The one kit, or the one class, that a file holds."""
    if machine.recipe.shared:
        return read_kits(machine, [path])[0].replay
    parts = _read_file(machine, path, by_team=True)
    assert isinstance(parts, list)
    if len(runs := runs_of(parts)) > 1:
        names = ", ".join(_names([run[0] for run in runs])[:_MOST_WARNINGS])
        cause = (
            f"This file holds the games of {len(runs)} kits, each numbered from its start: {names}."
        )
        remedy = "Save one kit's rows as a file of their own. If all are one kit's, number them on."
        raise MatchboxError(cause, remedy, file=path)
    return _as_kit(machine, runs[0], parts, lambda share: None).replay


def known_replay(
    machine: Machine,
    path: Path,
    warn: Callable[[str], None] = lambda text: None,
    remark: Callable[[str], None] = lambda text: None,
) -> LogReplay:
    """A log that tells what the boxes hold. `warn` is told whatever makes that doubtful.

    `remark` is told what else the file holds.
    """
    replay = read_log(machine, path)
    for text in replay.remarks:
        remark(f"{path}: {text}")
    if not replay.known:
        raise MatchboxError(
            "Some games have only a winner, so the log does not tell what the boxes hold.",
            "Add those games' beads or moves, or count every box and add a 'set' row.",
            file=path,
        )
    for text in [*replay.notes, *map(str, replay.problems[:_MOST_WARNINGS])]:
        warn(f"{path}: {text}")
    if (more := len(replay.problems) - _MOST_WARNINGS) > 0:
        warn(f"{path}: " + t("note.more", count=more))
    return replay


def kit_from_log(
    machine: Machine,
    path: Path,
    warn: Callable[[str], None] = lambda text: None,
    remark: Callable[[str], None] = lambda text: None,
) -> Kit:
    return known_replay(machine, path, warn, remark).kit
