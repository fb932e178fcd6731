"""Reads YAML into plain text, lists and dicts, remembering each value's line.

Every scalar stays text, so `no`, `on` and `010` mean what they say.
"""

import json
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import yaml

from simulator.errors import MatchboxError
from simulator.reading.text import COMMON_PAGES, decode, read_bytes

Place = tuple[str | int, ...]

MOST_BYTES = 100_000
_LETTER, _SIGN = r"[^\W\d_]", r"(?![^\W\d_])[^\x00-\x7f\xa0’´–—·×«»“”…]"
# What Windows-1252 makes of another page's word: a sign in it, or nothing but accented letters.
_GARBLED = re.compile(
    rf"{_LETTER}(?![°²³™®]){_SIGN}|(?![‘„¿¡]){_SIGN}{_LETTER}|\b[À-ÖØ-öø-ž]{{3,}}\b|\ufffd"
)
_MOST_VALUES = 5_000
_MOST_DEPTH = 12
_BARE_HEX = re.compile(r"(?<=[:,\[] )\s*(#[0-9a-fA-F]{6})(?=\s*($|[,}\]#]))")
_TIGHT_KEY = re.compile(r"^(\s*[^\W_][\w -]*):(?=[^\s:/])")
_PICTURE = re.compile(r"^(\w[\w ]*: +[|>])[-+]?(?=\s|$)")
_PROSE_KEY = re.compile(r"rules *:(.*)", re.I)
_ITEM = re.compile(r"\s*[-–•*]\s+(.*)")
_YAML_TEXT = re.compile(r"""'([^']|'')*'|"([^"\\]|\\.)*"|[|>][-+]? .*|\[.*\]""")
_LINE_BREAKS = re.compile("[\n\x85\u2028\u2029]")  # all that YAML counts
_SYNTAX_REMEDIES = {
    "mapping values are not allowed": (
        "Give each key a line of its own, indented like its neighbours, and put text that holds "
        "a colon in quotes."
    ),
    "could not find expected ':'": "Each line needs a key, a colon, a space and a value.",
    "single document": "Keep one game in a file, without a second '---'.",
    "expected ','": "Check that each [ and { is closed, and that items have commas between them.",
    "alias": "Put text that starts with * in quotes.",
    "cannot start any token": "Put text that starts with this character in quotes.",
    "end of stream": "Check that each quote mark, [ and { is closed.",
}


def plain_word(text: str) -> str:
    """A key or a keyword, without differences of case, separator or spelling."""
    return re.sub(r"[\s_\-–]+", " ", text.lower()).strip().replace("color", "colour")


@dataclass(frozen=True)
class Document:
    """A file's values, and where each stood."""

    file: str
    data: dict[str, Any] = field(default_factory=dict)
    lines: dict[Place, int] = field(default_factory=dict)
    rows: tuple[str, ...] = ()  # the file's lines, comments and all
    warnings: tuple[MatchboxError, ...] = ()

    def typed(self, *place: str | int) -> list[str]:
        """The lines of a key's value as they were typed, without the key."""
        first = self.lines.get(place, len(self.rows) + 1)
        others = (line for other, line in self.lines.items() if other[: len(place)] != place)
        end = min((line for line in others if line > first), default=len(self.rows) + 1)
        rows = list(self.rows[first - 1 : end - 1])
        key, _, value = "".join(rows[:1]).partition(":")
        return [value, *rows[1:]] if plain_word(key) == place[-1] else []

    def error(self, cause: str, remedy: str, *place: str | int, below: int = 0) -> MatchboxError:
        """An error at `place`, or at the nearest key above it that the file has."""
        while place and place not in self.lines:
            place, below = place[:-1], 0
        line = self.lines.get(place)
        return MatchboxError(cause, remedy, file=self.file, line=line and line + below)


def read_document(path: Path) -> Document:
    data = read_bytes(path, MOST_BYTES)
    # Colours' names are part of the kit code, so a file that reads as Windows-1252 must stay so.
    is_western = not _GARBLED.search(data.decode("cp1252", "replace"))
    decoded = decode(data, path, ["cp1252"] if is_western else COMMON_PAGES)
    document = parse_document(decoded.text, str(path))
    if not decoded.is_guess:
        return document
    cause = f"The file is not UTF-8. It is read as {decoded.encoding}, which is a guess."
    remedy = "If accented letters look wrong, save it as UTF-8."
    return replace(document, warnings=(MatchboxError(cause, remedy, file=path),))


def parse_document(text: str, file: str) -> Document:
    typed = tuple(_LINE_BREAKS.split(text))
    rows = [_tidy(row, number, file) for number, row in enumerate(typed, 1)]
    rows = _with_plain_prose(rows, typed)
    try:
        root = yaml.compose("\n".join(rows), yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, rows, file) from None
    except yaml.reader.ReaderError as error:
        line = "\n".join(rows).count("\n", 0, error.position) + 1
        cause = "The line holds an invisible control character."
        raise MatchboxError(cause, "Type it again.", file=file, line=line) from None
    except (ValueError, OverflowError):  # PyYAML lets these out, for an escape such as \UFFFFFFFF
        cause = "An escape in quotes stands for no character."
        raise MatchboxError(cause, "Type the character itself.", file=file) from None
    except RecursionError:
        raise MatchboxError("The brackets nest too deeply.", file=file) from None
    if not isinstance(root, yaml.MappingNode):
        cause = "The file holds no keys."
        raise MatchboxError(cause, "Write lines such as 'name: My game'.", file=file, line=1)
    walker = _Walker(file, rows)
    return Document(file, walker.value(root, ()), walker.lines, typed)


def _tidy(row: str, number: int, file: str) -> str:
    """Undoes what word processors and quick typing do to a line."""
    row = re.sub("[\u00a0\u2007\u2009\u202f]", " ", row.replace("\u200b", "")).rstrip()
    if row.startswith("```"):  # pasted from a web page
        return ""
    if row.lstrip().startswith("#"):
        return row.replace("\t", " ")
    if re.match(r" *\t", row):
        cause = "The line is indented with a tab."
        raise MatchboxError(cause, "Indent with spaces only.", file=file, line=number)
    row = _TIGHT_KEY.sub(r"\1: ", row.replace("\t", " "))
    row = _PICTURE.sub(r"\g<1>1", row)  # so that its first row may be indented more than the rest
    return _BARE_HEX.sub(r'"\1"', row)


def _with_plain_prose(rows: list[str], typed: tuple[str, ...]) -> list[str]:
    """Puts each sentence under `rules` in quotes, so that a colon or a # in it means nothing."""
    key = next((at for at, row in enumerate(rows) if _PROSE_KEY.match(row)), None)
    if key is None:
        return rows
    inline = typed[key].partition(":")[2].strip()
    items = {key: [key]} if inline and not inline.startswith("#") else {}
    for at, row in enumerate(rows[key + 1 :], key + 1):
        if re.match(r"\w", row):
            break
        if _ITEM.match(row) and key not in items:
            items[at] = [at]
        elif row.strip() and not row.lstrip().startswith("#"):
            items.setdefault(max(items, default=at), []).append(at)
    rows = rows.copy()
    for first, lines in items.items():
        opening = inline if first == key else _ITEM.sub(r"\1", typed[first], count=1)
        said = " ".join(" ".join([opening, *(typed[at] for at in lines[1:])]).split())
        if not _YAML_TEXT.fullmatch(said):
            rows[first : lines[-1] + 1] = [""] * (lines[-1] + 1 - first)
            rows[first] = f"{'rules:' if first == key else '  -'} {json.dumps(said)}"
        elif first != key:
            rows[first] = f"  - {opening}"
            for at in lines[1:]:
                rows[at] = f"    {typed[at].strip()}"
    return rows


def _syntax_error(error: yaml.MarkedYAMLError, rows: list[str], file: str) -> MatchboxError:
    problem = f"{error.context or ''} {error.problem}"
    # An unclosed bracket, quote or key is noticed lines after the mistake.
    began_earlier = re.search("flow|quoted|simple key", error.context or "")
    mark = error.context_mark if began_earlier else error.problem_mark
    line = min(mark.line + 1, len(rows)) if mark else 1
    remedy = next(
        (remedy for sign, remedy in _SYNTAX_REMEDIES.items() if sign in problem),
        "Check that the line is indented like its neighbours.",
    )
    above = max((at for at, row in enumerate(rows[:line]) if ":" in row), default=line - 1)
    if rows[above].rstrip().endswith(":") and any("#" in row for row in rows[above + 1 : line - 1]):
        remedy = (
            f"If these rows are a picture, write '{rows[above].strip()} |' on line {above + 1}."
        )
    cause = f"Cannot read '{rows[line - 1].strip()[:60]}'."
    return MatchboxError(cause, remedy, file=file, line=line)


class _Walker:
    def __init__(self, file: str, rows: list[str]) -> None:
        self.file = file
        self.rows = rows
        self.lines: dict[Place, int] = {}
        self.values = 0

    def refuse(self, node: yaml.Node, cause: str, remedy: str) -> MatchboxError:
        return MatchboxError(cause, remedy, file=self.file, line=node.start_mark.line + 1)

    def value(self, node: yaml.Node, place: Place) -> Any:
        self.values += 1
        if self.values > _MOST_VALUES or len(place) > _MOST_DEPTH:
            cause = "The file holds too many values, or its aliases (*name) multiply without end."
            raise self.refuse(node, cause, "Write each value out once.")
        if isinstance(node, yaml.MappingNode):
            return self.mapping(node, place)
        if isinstance(node, yaml.SequenceNode):
            for index, item in enumerate(node.value):
                self.lines[*place, index] = item.start_mark.line + 1
            return [self.value(item, (*place, index)) for index, item in enumerate(node.value)]
        assert isinstance(node, yaml.ScalarNode)
        return self.scalar(node, place)

    def mapping(self, node: yaml.MappingNode, place: Place) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key_node, value_node in node.value:
            if not isinstance(key_node, yaml.ScalarNode):
                raise self.refuse(key_node, "A key must be plain words.", "Remove the brackets.")
            key = self.whole_letters(key_node)
            key = " ".join(key.split()) if re.search("[>→]", key) else plain_word(key)  # a picture
            if ":" in key and value_node.value == "":  # {last move:-1}
                raise self.refuse(
                    key_node, f"Cannot read '{key_node.value}'.", "Put a space after the colon."
                )
            if key in found:
                cause = f"'{key}' is given twice, here and on line {self.lines[*place, key]}."
                raise self.refuse(key_node, cause, "Keep one of them.")
            self.lines[*place, key] = key_node.start_mark.line + 1
            found[key] = self.value(value_node, (*place, key))
        return found

    def whole_letters(self, node: yaml.ScalarNode) -> str:
        """JSON writes an emoji as two escapes, which YAML leaves as two halves."""
        try:
            return str(node.value.encode("utf-16", "surrogatepass").decode("utf-16"))
        except UnicodeDecodeError:
            cause = "A \\u escape on this line stands for only half of a character."
            raise self.refuse(node, cause, "Type the character itself.") from None

    def scalar(self, node: yaml.ScalarNode, place: Place) -> str | None:
        text = self.whole_letters(node)
        start, end = node.start_mark, node.end_mark
        if node.style in ("|", ">"):
            self.lines[*place, "text"] = start.line + 2
            # Folding would join a picture's rows into one.
            last = end.line + 1 if self.rows[end.line][: end.column].strip() else end.line
            return text if node.style == "|" else "\n".join(self.rows[start.line + 1 : last])
        if node.style:
            return text
        self.lines[*place, "text"] = start.line + 1
        if re.match(r"\s+#\d", self.rows[end.line][end.column :]):
            cause = f"The # after '{text}' starts a comment, so the rest would be dropped."
            raise self.refuse(node, cause, "Put the text in quotes, or a space after the #.")
        if end.line > start.line:
            rows = self.rows[start.line : end.line + 1]
            first = " " * start.column + rows[0][start.column :]  # a picture's spaces count
            return "\n".join([first, *rows[1:-1], rows[-1][: end.column]])
        return None if text in ("", "~", "null") else re.sub("^[“‘](.*)[”’]$", r"\1", text)
