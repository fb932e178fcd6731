"""How soon a class that shares its learning is done."""

from kit.text.blocks import Blocks, Heading, ReportTable
from kit.text.catalogue import percent
from simulator.forecast.lesson import GUIDE_KITS, LessonOptions, plan_lesson
from simulator.machine.machine import load_machine

CASES = (("hexapawn-class", 7), ("hexapawn-class", 4), ("hexapawn-class", 1), ("menace-class", 7))


def row(game: str, groups: int) -> list[str]:
    lesson = plan_lesson(load_machine(game), LessonOptions(sets=groups))
    rounds = (str(lesson.long_run.games_until_unbeatable(share)) for share in (0.5, 0.9))
    return [f"`{game}`", str(groups), *rounds, str(lesson.games), percent(lesson.chance)]


def section() -> Blocks:
    yield Heading("A class that learns as one machine")
    header = ["Kit", "Groups", "Rounds that half of classes need", "Nine classes in ten"]
    header += ["Rounds in 25 minutes", "Unbeatable by then"]
    yield ReportTable(header, [row(*case) for case in CASES])
    yield (
        f"These are the class pack's own figures, from {GUIDE_KITS:,} classes, so a share is "
        "good to two points. The challengers play by their card, the groups make each slip 2% of "
        "the time, the teacher makes none, and every group hears every call."
    )
