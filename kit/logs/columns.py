"""Finds a log's header, and what each column is: by its title, or else by its cells."""

import re
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from kit.logs.notation import Notation
from kit.logs.times import is_time
from kit.logs.vocabulary import firsts, meanings
from kit.text.catalogue import remembered
from kit.text.message_files import english_messages
from simulator.reading.cells import Cells, joined
from simulator.reading.table import Columns

USUAL_COLUMNS = ("game", "winner", "moves", "beads", "event", "player", "time", "kit", "source")
COLUMNS = (*USUAL_COLUMNS, "began")
LISTS = ("moves", "beads")  # which may be spread over several columns
_SAMPLED = 200  # rows


class Title(NamedTuple):
    name: str  # of the column that it means or resembles, if any
    fit: int  # 3 for the proper name, 2 for another that we know, 1 for a likeness


def _title_words(title: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"[(\[].*", "", title[:80].lower(), flags=re.S))


@remembered(8)
def _known_titles() -> tuple[dict[str, str], dict[str, str]]:
    """The column that each title means: in English, and in any language."""
    every = meanings({f"read.{name}": place for place, name in enumerate(COLUMNS)})
    known = {" ".join(_title_words(word)): COLUMNS[place] for word, place in every.items()}
    english = {w: name for name in COLUMNS for w in english_messages()[f"read.{name}"].split(", ")}
    return english, {word: name for word, name in known.items() if word[1:]}


@remembered(4096)
def read_title(title: str) -> Title:
    """Only English is read when misspelt, as one language's slip is another's word."""
    words, (english, known) = _title_words(title), _known_titles()
    if (whole := " ".join(words)) in known:
        name = known[whole]
        first = whole == name or (whole not in english and whole in firsts(f"read.{name}"))
        return Title(name, 3 if first else 2)
    like = [english[n] for word in words[:3] for n in get_close_matches(word, english, 1, 0.75)]
    like += [known[word] for word in words[:3] if word in known and word[3:]]
    names = sorted(like, key=lambda name: name not in ("winner", "moves", "beads"))
    return Title(names[0], 1) if names else Title("", 0)


def named_columns(titles: Iterable[str], least_fit: int = 2) -> dict[str, tuple[int, ...]]:
    """Of several titles for one name, those that fit best."""
    found: dict[Title, list[int]] = {}
    for place, title in enumerate(map(read_title, titles)):
        if title.fit >= least_fit:
            found.setdefault(title, []).append(place)
    return {title.name: tuple(found[title]) for title in sorted(found, key=lambda t: t.fit)}


def log_fit(titles: Cells) -> int:
    """How well they name a log's columns."""
    named, alike = named_columns(titles[:200]), named_columns(titles[:200], 1)
    if alike.keys() & {"winner", "moves"} or "event" in named or {"game", "beads"} <= {*alike}:
        return 3 * len(named) + len(alike)
    return 0


def read_columns(titles: Cells, body: Iterable[Cells], notation: Notation) -> Columns:
    """The titled columns, and those others whose cells leave no doubt."""
    rows = list(islice(filter(any, body), _SAMPLED))
    columns, alike = named_columns(titles), named_columns(titles, 1)
    if not notation.machine.recipe.either:  # for any other kit, it is more likely a time
        columns.pop("began", None)
    taken = {place for places in columns.values() for place in places}
    free = [p for p in range(min(200, max(map(len, [titles, *rows])))) if p not in taken]

    def texts(*places: int) -> list[str]:
        return [text for row in rows if (text := joined(row, places))]

    def mostly(fits: Callable[[str], object], *places: int) -> bool:
        return 2 * sum(bool(fits(text)) for text in texts(*places)) > len(texts(*places))

    def adopt(name: str, places: Sequence[int]) -> None:
        columns[name] = tuple(sorted({*columns.get(name, ()), *places}))
        free[:] = [place for place in free if place not in places]

    for name in LISTS:
        if found := _list_columns(name, columns.get(name, ()), free, texts, notation):
            adopt(name, found)
    tests: dict[str, Callable[[str], object]] = {
        "winner": notation.names_a_side,
        "game": str.isdecimal,
        "event": lambda text: text.lower() in ("set", "reset", "game"),
        "source": lambda text: text.lower() in ("simulated", "virtual"),
        "kit": lambda text: notation.machine.has_had(text.upper()),
        "player": lambda text: not text.isdecimal(),
    }
    for name, fits in tests.items():
        hinted = [place for place in alike.get(name, ()) if place in free]
        fitting = [place for place in hinted or free if mostly(fits, place)]
        if name == "game":
            fitting = [p for p in fitting if (hinted or p == 0) and _count_games(texts(p))]
        if name not in columns and len(fitting) == 1 and (hinted or name != "player"):
            adopt(name, fitting)
    for name in {"winner", *LISTS} & alike.keys() - columns.keys():
        if alike[name][0] in free and not texts(alike[name][0]):  # a sheet yet to be filled in
            adopt(name, alike[name][:1])
    # The day may stand in a column of its own, beside the hour's.
    dated = any(is_time(text, with_day=True) for text in texts(*columns.get("time", ())))
    if not dated and (times := [place for place in free if mostly(is_time, place)]):
        adopt("time", times[: 2 - len(columns.get("time", ()))])
    return columns


def _count_games(texts: list[str]) -> bool:
    numbers = {int(text[:9]) for text in texts if text.isdecimal()}
    return len(numbers) > 0.8 * max(len(texts), max(numbers) - min(numbers), 2)


def _list_columns(
    name: str,
    titled: Sequence[int],
    free: list[int],
    texts: Callable[..., list[str]],
    notation: Notation,
) -> list[int]:
    """The free columns with which most rows make a game that could be played.

    Looks are not enough, as the class 6B looks like a bead.
    """
    look = notation.looks_like_beads if name == "beads" else notation.looks_like_moves

    def score(places: Sequence[int]) -> int:
        return sum(notation.makes_a_game(name, text) for text in texts(*sorted({*titled, *places})))

    groups: list[tuple[int, ...]] = []
    for place in free:
        # A box's number may have a column of its own, before its colour's.
        pairs = [(place - 1, place)] if name == "beads" and place - 1 in free else []
        for group in ((place,), *pairs):
            if 2 * sum(map(look, texts(*group))) > len(texts(*group)):
                groups.append(group)
                break
    if not groups:
        return []
    every = [place for group in groups for place in group]
    choices = [
        every,
        *([p for p in every if p not in group] for group in groups),
        *map(list, groups),
    ]
    best = max([*choices, []], key=score)
    return best if 2 * score(best) >= len(texts(*titled, *best)) else []


def columns_for(either: bool) -> tuple[str, ...]:
    """Only a kit that plays either side needs to say who began."""
    return COLUMNS if either else USUAL_COLUMNS
