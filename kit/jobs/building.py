"""What `matchbox build` does."""

from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from kit.drawing.pdf import paper_size
from kit.drawing.style import Style
from kit.jobs.common import announce_compiling, as_typed, class_size, out_folder
from kit.logs.log_replay import LogReplay
from kit.logs.reading import known_replay
from kit.outputs import is_users_own, save_build
from kit.paper import bundle
from kit.paper.class_pack import PACK, WORKBOOK, class_files, plan_class, set_of
from kit.paper.effort import Effort, effort_words
from kit.paper.fair_pack import PLAN, fair_files
from kit.paper.filling import trained_filling_list
from kit.paper.options import RULERS, PrintOptions
from kit.paper.promise import promise
from kit.paper.second_pack import SECOND_MINUTES, SECOND_PACK, SECOND_TEACHING, second_files
from kit.paper.sheets import find_sheet
from kit.paper.teacher_pages import TEACHING_MINUTES
from kit.paper.workbook import CALLS, calls_csv
from kit.terminal.console import progress, say, tell, warn
from kit.terminal.named_players import choice_of, kit_from_player
from kit.text.catalogue import catalogue, t, variant
from kit.text.kit_words import KitWords
from kit.web.page import PLAY, play_files, why_no_page
from simulator.errors import MatchboxError
from simulator.forecast.lesson import LessonOptions
from simulator.forecast.pace import LESSON_MINUTES
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine

_PURPOSES = ("kit", "class", "fair")
_FAIR_MINUTES = 360


@dataclass(frozen=True)
class LabelFlags:
    sheet: str | None = None
    end_sheet: str | None = None
    skip: int = 0
    end_skip: int = 0
    reprint: str | None = None
    measured_across: float = RULERS[0]
    measured_down: float = RULERS[1]

    def refuse(self) -> None:
        for name in (
            each.name for each in fields(self) if getattr(self, each.name) != each.default
        ):
            flag = name.replace("_", "-")
            cause = f"A class pack is all on plain paper, so --{flag} does not apply."
            raise MatchboxError(cause, "Leave it out, or build the labels without --for class.")

    def options(self, paper: str | None) -> PrintOptions:
        tops, ends = (find_sheet(name) if name else None for name in (self.sheet, self.end_sheet))
        stickers = tops or ends
        return PrintOptions(
            paper=stickers.paper if stickers and not paper else paper_size(paper or "a4"),
            sheet=tops,
            end_sheet=ends,
            skip=self.skip,
            end_skip=self.end_skip,
            measured=(self.measured_across, self.measured_down),
        )


class BuildJob:
    """Call its methods in the order in which they stand."""

    def __init__(
        self, machine: Machine, purpose: str, lesson: int, labels: LabelFlags, paper: str | None
    ) -> None:
        self.machine, self.reprint, self.paper = machine, labels.reprint, paper
        self.purpose = _PURPOSES[choice_of(purpose, _PURPOSES, "--for")]
        if self.purpose == "class":
            labels.refuse()
        self.is_second = lesson == 2
        if self.is_second:
            self._only_for("class", "--lesson")
        self.options = labels.options(paper)
        self.trained: Kit | None = None
        self.log: Path | None = None
        self.sets_given = False
        self.effort: Effort | None = None
        self.promise = ""
        self.files: dict[str, bytes] = {}

    def _only_for(self, purpose: str, flag: str) -> None:
        if self.purpose != purpose:
            raise MatchboxError(f"{flag} goes with --for {purpose}.", "Add that, or leave it out.")

    def set_printer(
        self, mono: bool, offset: tuple[float, float], most_boxes: int, large_print: bool
    ) -> None:
        if large_print:
            self._only_for("class", "--large-print")
        self.options = replace(
            self.options,
            style=Style(mono),
            offset=offset,
            most_boxes=most_boxes,
            large_print=large_print,
        )

    def set_lesson(
        self, lesson: LessonOptions, minutes: float | None, sets: int | None, days: int | None
    ) -> None:
        """What is not given goes by its purpose."""
        if days:
            self._only_for("fair", "--days")
        self.sets_given = bool(sets)
        sets = sets or (class_size(self.machine) if self.purpose == "class" else 1)
        days = days or int(self.purpose == "fair")
        usual = _FAIR_MINUTES if days else SECOND_MINUTES if self.is_second else LESSON_MINUTES
        minutes = (minutes or usual) * max(1, days)
        lesson = replace(lesson, minutes=minutes, sets=sets)
        self.options = replace(self.options, sets=sets, lesson=lesson, days=days)

    def copy_beads(self, log: Path | None, player: str | None) -> None:
        self.log = log
        if self.is_second and (log or player):
            cause = "The second lesson starts with a table of zeros, not with a trained kit."
            raise MatchboxError(cause, "Leave out --from-log and --from-player.")
        if log and player:
            raise MatchboxError("A kit can copy a log or a player, not both.", "Leave one out.")
        if log:
            replay = known_replay(self.machine, log, warn=tell, remark=tell)
            self.trained = replay.kit
            if self.purpose == "class":
                self._go_on_from(replay)
        elif player:
            self.trained = kit_from_player(self.machine, player)
        if self.trained and not self._is_crossed_out:
            source = Path(log or player or "").name
            self.files[bundle.TRAINED] = trained_filling_list(self.trained, source, self.options)

    @property
    def _is_crossed_out(self) -> bool:
        """Whether the pack's own sheets show the log, so that it needs no filling list."""
        on_sheet = self.machine.definition.supplies.container.is_sheet
        return on_sheet and self.options.lesson.start is not None

    def _go_on_from(self, replay: LogReplay) -> None:
        """The class has as many groups as last time, unless the teacher says otherwise."""
        groups = 0 if self.sets_given else len(replay.record.groups)
        sets, start = groups or self.options.sets, tuple(replay.kit.contents)
        lesson = replace(self.options.lesson, sets=sets, start=start, played=len(replay.games))
        self.options = replace(self.options, sets=sets, lesson=lesson)
        if replay.record.groups:
            self.files[CALLS] = calls_csv(replay.record)

    def draw(self) -> None:
        machine, options = self.machine, self.options
        for warning in bundle.warnings(machine, options):
            warn(warning)
        if self.reprint is not None:
            boxes = bundle.choose_boxes(machine, self.reprint)
            self.files = bundle.reprint_files(machine, boxes, options) | self.files
            return
        bundle.check_size(machine, len(machine.boxes), options)
        if self.is_second:
            with progress("progress.pages"):
                self.files, self.effort = second_files(machine, options)
            return
        announce_compiling()
        with progress("progress.pages"):
            if self.purpose == "class":
                lesson = plan_class(machine, options)
                files, self.effort = class_files(machine, options, lesson)
                if options.lesson.start is None:
                    self.promise = promise(machine, lesson, options.lesson.minutes)
            else:
                files = (fair_files if self.purpose == "fair" else bundle.kit_files)(
                    machine, options
                )
            self.files = files | play_files(machine) | self.files
        if note := why_no_page(machine):
            tell(note)

    def save(self, game: str, out: Path | None) -> Path:
        """Returns the folder."""
        folder = out_folder(game, out)
        own = "second lesson" if self.is_second else "class" if self.purpose == "class" else "kit"
        if out is None and not catalogue().is_english:
            folder /= catalogue().locale.language  # one room may need the kit in several
        if WORKBOOK in self.files and is_users_own(folder / WORKBOOK):
            del self.files[WORKBOOK]
            tell(t("build.kept", file=folder / WORKBOOK))

        def replaces(name: str) -> bool:
            return set_of(name) == own

        clears = replaces if self.reprint is None else None
        if removed := save_build(folder, self.files, self.machine.code, clears):
            tell(t("build.removed", files=removed))
        return folder

    def to_json(self, folder: Path) -> dict[str, Any]:
        machine = self.machine
        facts = {"name": machine.name, "code": machine.code, "boxes": len(machine.boxes)}
        if self.effort:
            facts |= self.effort._asdict()
        if self.trained:
            facts["worst_case"] = self.trained.worst_case()
        return {**facts, "files": [str(folder / name) for name in self.files]}

    def report(self, game: str, folder: Path) -> None:
        effort, trained, minutes = self.effort, self.trained, self.options.lesson.minutes
        if effort:
            say(effort_words(effort, self.options.sets), bold=True)
            teaching = SECOND_TEACHING if self.is_second else TEACHING_MINUTES
            say(
                t("build.lesson", minutes=minutes + teaching, play=minutes)
                + f" {self.promise}".rstrip()
            )
        say(KitWords(self.machine)("build.done"), bold=not effort)
        say("\n".join(f"  {folder / name}" for name in self.files), wrap=False)
        if trained and not self._is_crossed_out:
            key = "build.unbeatable" if trained.is_unbeatable() else "build.beatable"
            say(t(key, file=bundle.TRAINED, worst=trained.worst_case()))
        if self.is_second:
            say(t("build.second", pack=SECOND_PACK))
        elif effort:
            workbook = as_typed(self.log or folder / WORKBOOK)
            workbook += f" --paper {self.paper}" if self.paper else ""
            calls = self.machine.recipe.shared and PLAY in self.files and "calls"
            key = variant("build.class", "again" if self.log else calls)
            say(t(key, page=PLAY, pack=PACK, game=as_typed(game), workbook=workbook))
        elif self.reprint is None:
            guide = PLAN if self.purpose == "fair" else bundle.GUIDE
            say(f"{t('build.first', guide=guide)} {t('build.size')}")
        else:
            say(t("build.size"))
