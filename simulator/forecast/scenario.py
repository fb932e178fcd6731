"""What a simulation assumes beyond the definition: opponents, slips and the beads at hand."""

import re
from dataclasses import dataclass, replace

from simulator.definition.load import load_definition
from simulator.errors import MatchboxError
from simulator.machine.kit import Kit
from simulator.machine.machine import Machine
from simulator.machine.opponents import Opponent, parse_opponent
from simulator.machine.rewards import Learning
from simulator.shake.places import ShakeTables, tables_for


@dataclass(frozen=True)
class Slips:
    """How often the operator errs."""

    wrong_box: float = 0  # of turns: opens the box one number up or down
    misread: float = 0  # of beads: plays another colour's move
    forget: float = 0  # of boxes after a game: leaves the beads as they were

    def __post_init__(self) -> None:
        if not all(0 <= share <= 1 for share in (self.wrong_box, self.misread, self.forget)):
            raise MatchboxError("A slip's rate must be from 0 to 1.", "Write 0.05 for 5%.")

    @property
    def most(self) -> float:
        return max(self.wrong_box, self.misread, self.forget)

    def __bool__(self) -> bool:
        return self.most > 0


# What every figure that is promised to a class assumes.
USUAL_OPPONENT, SLIP_RATE = "explorer", 0.02
USUAL_SLIPS = Slips(SLIP_RATE, SLIP_RATE, SLIP_RATE)
USUAL_GROUPS = 7  # in a class that shares its learning


@dataclass(frozen=True)
class Phase:
    opponent: Opponent
    last_game: int | None = None  # None: to the end


@dataclass(frozen=True)
class Scenario:
    """The kit plays the opponents of `phases` in turn, or else a `rival` kit that also learns."""

    name: str
    phases: tuple[Phase, ...] = ()
    rival: Machine | None = None
    slips: Slips = Slips()
    spares: int | None = None  # beads of each colour in the bag; None never runs out
    start: tuple[int, ...] | None = None  # each slot's beads; None is a new kit
    shakes: int | None = None  # before each draw; None is a fair draw, which a rival always has
    sets: int = 1  # the groups in the class, each with its own copy
    starters: tuple[int, ...] = (0, 1)  # as for a Round: of each game in turn, and round again

    def starter(self, game: int) -> int:
        return self.starters[(game - 1) % len(self.starters)]

    @property
    def has_habits(self) -> bool:
        return any(phase.opponent.has_habits for phase in self.phases)

    def groups(self, machine: Machine) -> int:
        """How many groups' games one machine learns from."""
        return self.sets if machine.recipe.shared else 1

    def first_beads(self, machine: Machine) -> list[int]:
        """Groups copy the class's boxes, so those are repaired before the first round."""
        kit = Kit(machine, self.start)
        if machine.recipe.shared:
            for box in machine.boxes:
                kit.open(box)
        return kit.contents

    def opponent_in(self, game: int) -> Opponent:
        """Games count from 1."""
        return next(p.opponent for p in self.phases if p.last_game is None or game <= p.last_game)

    def shake_tables(self, machine: Machine) -> ShakeTables | None:
        if self.shakes is None:
            return None
        supplies = machine.definition.supplies
        return tables_for(supplies.container, supplies.bead, self.shakes)


def against(opponent: Opponent) -> Scenario:
    return Scenario(opponent.name, (Phase(opponent),))


def parse_scenario(typed: str, machine: Machine) -> Scenario:
    """An opponent, a schedule (`perfect for 20, random`), `kit`, or `kit:GAME`."""
    kind, _, game = typed.strip().partition(":")
    if kind.lower() == "kit":
        return Scenario(typed.strip(), rival=_rival(machine, game.strip()))
    if re.search(r"\d,\d", typed):
        raise MatchboxError(f"Cannot read the opponent '{typed}'.", "Write 0.75, or 1000.")
    parts = [part for part in re.split(r",|\bthen\b", typed.lower()) if part.strip()] or [typed]
    phases, names, played = [], [], 0
    for number, part in enumerate(parts, 1):
        found = re.fullmatch(r"(.*?)\sfor\s+([0-9]{1,9})( games?)?\s*", part)
        if not found and number < len(parts):
            raise MatchboxError(
                f"The schedule does not say how long '{part.strip()}' plays.",
                "Write it as 'perfect for 20, random'.",
            )
        opponent = parse_opponent(found[1] if found else part, machine.recipe.no_box_for)
        if found and number < len(parts):
            played += int(found[2])
            phases.append(Phase(opponent, played))
            names.append(f"{opponent.name} for {int(found[2])}")
        else:
            phases.append(Phase(opponent))
            names.append(opponent.name)
    return Scenario(", ".join(names), tuple(phases))


def _rival(machine: Machine, game: str) -> Machine:
    if machine.recipe.either:
        cause = "A kit that plays either side cannot be simulated against a second kit."
        raise MatchboxError(cause, "Choose another opponent, or write 'plays: first'.")
    if not game:
        symmetry = machine.alike is machine.graph.distinct
        recipe = replace(machine.recipe.for_side(1 - machine.side), shared=False, symmetry=symmetry)
        recipe = replace(recipe, number_by_heap=False)
        if machine.learning.empty_box.plays_on:
            recipe = replace(recipe, empty_box="resign")
        return machine.with_recipe(recipe, numbered=True)
    other = load_definition(game)
    if other.recipe.guided or Learning(other.recipe).empty_box.plays_on:
        cause = f"'{game}' sometimes plays by luck, which a second kit cannot be simulated to do."
        raise MatchboxError(cause, "Choose another opponent.")
    same_game = other.rules == machine.graph.rules
    rival = Machine(other, machine.most_positions, machine.graph if same_game else None)
    for differs, need in (
        (not same_game, "play the same game"),
        (rival.side == machine.side or rival.recipe.either, "play the other side"),
        (rival.graph is not machine.graph, "have boxes only for boards that can come up"),
        (rival.alike is not machine.alike or len(rival.views), "have the same 'symmetry'"),
    ):
        if differs:
            remedy = "Choose another, or write just 'kit' for the same recipe on the other side."
            raise MatchboxError(f"The second kit, {game}, must {need}.", remedy)
    return rival
