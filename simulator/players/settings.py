"""Each learner's settings. Nothing heavy is imported here, so that --help can list them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import Field, dataclass, field, fields, replace
from math import isfinite
from typing import Any, NamedTuple, Self

from simulator.errors import MatchboxError, did_you_mean

_YES, _NO = ("yes", "true", "on"), ("no", "false", "off")
FIXED = ("width", "dueling", "noisy")  # once a network is made


class Ramp(NamedTuple):
    """A value at the start of the training, and at its end."""

    start: float
    end: float

    def at(self, done: float) -> float:
        """It changes by the same factor in each equal stretch, or evenly if an end is 0."""
        if not (self.start and self.end):
            return self.start + (self.end - self.start) * done
        return float(self.start * (self.end / self.start) ** done)

    def __str__(self) -> str:
        return f"{self.start:g}" if self.start == self.end else f"{self.start:g}:{self.end:g}"


def _about(about: str, low: float = 0, high: float = 1) -> dict[str, object]:
    return {"about": about, "low": low, "high": high}


_EXPLORATION = _about("the share of its moves in practice that are random")
_WIDTH = _about("the neurons in each hidden layer", 4, 2048)
_STEPS = _about("the size of Adam's steps")


def setting_name(typed: str) -> str:
    """`Learning rate` and `learning-rate` are `learning_rate`."""
    return re.sub(r"[\s_-]+", "_", typed.strip().lower())


def shown_name(name: str) -> str:
    return name.replace("_", "-")


def _number(typed: object, of: Field[Any]) -> float:
    low, high, whole = of.metadata["low"], of.metadata["high"], type(of.default) is int
    try:
        number = float(str(typed).replace(",", "."))
    except ValueError:
        number = float("nan")
    if not (isfinite(number) and low <= number <= high) or (whole and number % 1):
        cause = f"The setting {shown_name(of.name)} cannot be '{str(typed)[:40]}'."
        kind = "whole number" if whole else "number"
        raise MatchboxError(cause, f"Give a {kind} from {low:g} to {high:,g}.")
    return int(number) if whole else number


def _value(typed: object, of: Field[Any]) -> object:
    if isinstance(of.default, bool):
        if (word := str(typed).lower()) not in (*_YES, *_NO):
            cause = f"The setting {shown_name(of.name)} cannot be '{word[:40]}'."
            raise MatchboxError(cause, "Write yes or no.")
        return word in _YES
    if isinstance(of.default, int | float):
        return _number(typed, of)
    if typed is None and of.default is None:
        return None
    ends = typed if isinstance(typed, list | tuple) else str(typed).split(":", 1)
    return Ramp(_number(ends[0], of), _number(ends[-1], of))


@dataclass(frozen=True)
class Settings:
    """A Ramp is given as one number, or as `start:end`."""

    @classmethod
    def names(cls) -> list[str]:
        return [each.name for each in fields(cls)]

    def changed(self, given: Mapping[str, object]) -> Self:
        """The values may be text, as typed."""
        known, values = {each.name: each for each in fields(self)}, dict[str, Any]()
        for typed, value in given.items():
            if (name := setting_name(typed)) not in known:
                remedy = did_you_mean(shown_name(name), map(shown_name, known))
                raise MatchboxError(f"This learner has no setting '{typed[:40]}'.", remedy)
            values[name] = _value(value, known[name])
        return replace(self, **values)

    def described(self) -> Iterator[str]:
        for each in fields(self):
            value = getattr(self, each.name)
            shown = (_NO, _YES)[value][0] if isinstance(value, bool) else value
            given = "" if value is None else f"={shown}"
            yield f"{shown_name(each.name)}{given} ({each.metadata['about']})"


@dataclass(frozen=True)
class OwnSettings(Settings):
    exploration: Ramp = field(default=Ramp(1.0, 0.3), metadata=_EXPLORATION)


@dataclass(frozen=True)
class ScoringSettings(Settings):
    discount: float = field(
        default=0.99, metadata=_about("what a reward is worth for each turn that it lies ahead")
    )


@dataclass(frozen=True)
class QSettings(ScoringSettings):
    learning_rate: Ramp | None = field(
        default=None,
        metadata=_about(
            "how far a number moves to its target, or else 1 / n^0.7 at its nth update"
        ),
    )
    exploration: Ramp = field(default=Ramp(1.0, 0.3), metadata=_EXPLORATION)


@dataclass(frozen=True)
class ApproxQSettings(ScoringSettings):
    learning_rate: Ramp = field(
        default=Ramp(0.3, 0.003), metadata=_about("the share of an error that it corrects")
    )
    exploration: Ramp = field(default=Ramp(1.0, 0.3), metadata=_EXPLORATION)


@dataclass(frozen=True)
class PolicyGradientSettings(ScoringSettings):
    learning_rate: Ramp = field(default=Ramp(0.003, 0.001), metadata=_STEPS)
    exploration: Ramp = field(
        default=Ramp(0.3, 0.05), metadata=_about("the bonus for spreading its chances")
    )
    width: int = field(default=128, metadata=_WIDTH)
    batch: int = field(default=128, metadata=_about("the most moves in one update", 1, 4096))


@dataclass(frozen=True)
class DQNSettings(ScoringSettings):
    learning_rate: Ramp = field(default=Ramp(0.002, 0.0001), metadata=_STEPS)
    exploration: Ramp = field(default=Ramp(1.0, 0.3), metadata=_EXPLORATION)
    width: int = field(default=128, metadata=_WIDTH)
    batch: int = field(default=64, metadata=_about("the moves in one update", 1, 4096))
    capacity: int = field(
        default=30_000, metadata=_about("the moves that are kept for replay", 100, 1_000_000)
    )
    replays: int = field(
        default=2, metadata=_about("how often a move is studied, on average", 1, 100)
    )
    catch_up: float = field(
        default=0.05, metadata=_about("how far its slow copy follows it after each update")
    )
    dueling: bool = field(default=False, metadata=_about("value positions and moves apart"))
    noisy: bool = field(default=False, metadata=_about("explore mostly by shaking the weights"))
    past_selves: bool = field(
        default=False, metadata=_about("play half the games against earlier copies")
    )


USUAL_SETTINGS: dict[str, Settings] = {
    "q": QSettings(),
    "approx-q": ApproxQSettings(),
    "policy-gradient": PolicyGradientSettings(),
    "dqn": DQNSettings(),
}
