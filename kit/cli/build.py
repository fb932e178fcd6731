"""`matchbox build`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from kit.cli.common import announce_compiling, as_typed, class_size, open_machine, out_folder
from kit.cli.options import (
    FromLog,
    Game,
    Json,
    MaxPositions,
    Mono,
    OutFolder,
    Pace,
    Seed,
    Sets,
    flag,
)
from kit.terminal.console import progress, say, say_json, tell, warn
from kit.text.catalogue import catalogue, english, t
from simulator.errors import MatchboxError

_USES = ("kit", "class", "fair")
_FAIR_MINUTES, _LESSON_MINUTES = 360, 25


def _labels(help: str, **more: Any) -> Any:
    return flag(help, panel="Labels and stickers", **more)


def _refuse_label_flags(**flags: object) -> None:
    if given := [name.replace("_", "-") for name, value in flags.items() if value]:
        cause = f"A class pack is all on plain paper, so --{given[0]} does not apply."
        raise MatchboxError(cause, "Leave it out, or build the labels without --for class.")


def build(
    game: Game,
    out: OutFolder = None,
    purpose: Annotated[
        str,
        typer.Option(
            "--for",
            help="kit; class, for a whole lesson with slides; or fair, for a stand and its day.",
            metavar="USE",
        ),
    ] = "kit",
    paper: Annotated[str | None, flag("a4 or letter.", "a4, or the stickers'")] = None,
    mono: Mono = False,
    sets: Sets = None,
    sheet: Annotated[
        str | None,
        _labels(
            "Stickers for the tops: L7654, 3657, L7651, L7160, 6570, OL1905, 5160, or a file "
            "that describes yours.",
            unless_given="plain paper",
        ),
    ] = None,
    end_sheet: Annotated[
        str | None,
        _labels("Stickers for the ends: L7658, OL1930, or a file.", unless_given="plain paper"),
    ] = None,
    skip: Annotated[int, _labels("Stickers already used on the first sheet.", min=0)] = 0,
    end_skip: Annotated[int, _labels("The same for the ends.", min=0)] = 0,
    right: Annotated[float, _labels("Move labels right, in mm.", min=-10, max=10)] = 0,
    down: Annotated[float, _labels("Move labels down, in mm.", min=-10, max=10)] = 0,
    measured_across: Annotated[
        float, _labels("The alignment page's 150 mm ruler, as it came out.", min=135, max=165)
    ] = 150,
    measured_down: Annotated[
        float, _labels("The same for its 200 mm ruler.", min=180, max=220)
    ] = 200,
    reprint: Annotated[
        str | None, _labels("Only these boxes' labels, such as 3,7-9.", metavar="BOXES")
    ] = None,
    opponent: Annotated[
        str | None,
        flag("Whom the figures assume, as for simulate.", "explorer; careful:0.75 at a fair"),
    ] = None,
    games: Annotated[int | None, flag("Games to shop for.", "to suit", min=1, max=10_000)] = None,
    minutes: Annotated[
        float | None, flag("Minutes of play.", "25, or 360 at a fair", min=1, max=100_000)
    ] = None,
    pace: Pace = None,
    from_log: FromLog = None,
    from_player: Annotated[
        str | None, flag("Add a filling list that copies a trained player.", metavar="PLAYER")
    ] = None,
    seed: Seed = 0,
    json: Json = False,
    max_boxes: Annotated[int, flag("Raise the limit on boxes.", min=1)] = 2000,
    max_positions: MaxPositions = None,
) -> None:
    """Write a kit's labels, rulebook and teacher's guide, or a pack for a class or a fair.

    Example: matchbox build hexapawn-class --for class
    """
    from kit.drawing.pdf import paper_size
    from kit.paper import bundle
    from kit.paper.class_pack import PACK, WORKBOOK, class_files, is_class_file
    from kit.paper.effort import effort_words
    from kit.paper.fair_pack import PLAN, fair_files
    from kit.paper.filling import trained_filling_list
    from kit.paper.folder import is_users_own, save_build
    from kit.paper.options import PrintOptions
    from kit.paper.sheets import find_sheet
    from kit.paper.teacher_pages import TEACHING_MINUTES
    from kit.terminal.named_players import choice_of, kit_from_player
    from kit.text.kit_words import KitWords
    from kit.web.one_file import play_files, why_no_page
    from simulator.forecast.lesson import LessonOptions

    purpose = _USES[choice_of(purpose, _USES, "--for")]
    for_class, for_fair = purpose == "class", purpose == "fair"
    if for_class:
        _refuse_label_flags(sheet=sheet, end_sheet=end_sheet, skip=skip, end_skip=end_skip)
        _refuse_label_flags(
            reprint=reprint,
            measured_across=measured_across != 150,
            measured_down=measured_down != 200,
        )
    minutes = minutes or (_FAIR_MINUTES if for_fair else _LESSON_MINUTES)
    if from_log and from_player:
        raise MatchboxError("A kit can copy a log or a player, not both.", "Leave one out.")
    tops, ends = (find_sheet(name) if name else None for name in (sheet, end_sheet))
    stickers = tops or ends
    machine = open_machine(game, max_positions)
    sets = sets or (class_size(machine) if for_class else 1)
    options = PrintOptions(
        paper=stickers.paper if stickers and not paper else paper_size(paper or "a4"),
        mono=mono,
        sets=sets,
        sheet=tops,
        end_sheet=ends,
        skip=skip,
        end_skip=end_skip,
        offset=(right, down),
        measured=(measured_across, measured_down),
        most_boxes=max_boxes,
        lesson=LessonOptions(opponent, games, minutes, pace, seed, sets),
    )
    trained = None
    if from_log:
        from kit.logs.reading import kit_from_log

        trained = kit_from_log(machine, from_log, warn=tell, remark=tell)
    elif from_player:
        trained = kit_from_player(machine, from_player)
    for warning in bundle.warnings(machine, options):
        warn(warning)
    effort = None
    if reprint is not None:
        files = bundle.reprint_files(machine, bundle.choose_boxes(machine, reprint), options)
    else:
        bundle.check_size(machine, len(machine.boxes), options)
        announce_compiling()
        with progress("progress.pages"):
            if for_class:
                files, effort = class_files(machine, options)
            elif for_fair:
                files = fair_files(machine, options)
            else:
                files = bundle.kit_files(machine, options)
            files |= play_files(machine)
        if note := why_no_page(machine):
            tell(note)
    if trained:
        source = Path(from_log or from_player or "").name
        files[bundle.TRAINED] = trained_filling_list(trained, source, options)
    folder = out_folder(game, out)
    if out is None and catalogue() is not english():
        folder /= catalogue().locale.language  # one room may need the kit in several

    if for_class and is_users_own(folder, WORKBOOK):
        del files[WORKBOOK]
        tell(t("build.kept", file=folder / WORKBOOK))

    def replaces(name: str) -> bool:
        return is_class_file(name) == for_class

    save_build(folder, files, machine.code, replaces if reprint is None else None)
    if json:
        facts = {"name": machine.name, "code": machine.code, "boxes": len(machine.boxes)}
        facts |= effort._asdict() if effort else {}
        copy = {"worst_case": trained.worst_case()} if trained else {}
        say_json(lambda: {**facts, **copy, "files": [str(folder / name) for name in files]})
        return
    if effort:
        say(effort_words(effort, sets), bold=True)
        say(t("build.lesson", minutes=minutes + TEACHING_MINUTES, play=minutes))
    say(KitWords(machine)("build.done"), bold=not effort)
    say("\n".join(f"  {folder / name}" for name in files), wrap=False)
    if trained:
        key = "build.unbeatable" if trained.is_unbeatable() else "build.beatable"
        say(t(key, file=bundle.TRAINED, worst=trained.worst_case()))
    if effort:
        workbook = as_typed(folder / WORKBOOK) + f" --paper {paper}" * bool(paper)
        say(t("build.class", pack=PACK, game=as_typed(game), workbook=workbook))
        return
    first = [t("build.first", guide=PLAN if for_fair else bundle.GUIDE)] * (reprint is None)
    say(" ".join([*first, t("build.size")]))
