"""Writes definitions as commented YAML."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from os.path import relpath
from pathlib import Path
from textwrap import dedent
from typing import Any

import yaml

from simulator.definition.load import built_in_file, parse_definition
from simulator.definition.model import Definition, Recipe, Reward
from simulator.definition.schema import KEEP_THE_BLOCK
from simulator.errors import MatchboxError
from simulator.reading.document import MOST_BYTES, plain_word, read_document
from simulator.templates import TEMPLATES

_HERE = Path()
_TOP_KEY = re.compile(r"([^\s#][^:]*):")


def quoted(text: str) -> str:
    """Text as YAML reads it back unchanged."""
    plain = re.fullmatch(r"\w[\w ,.()'-]*", text) and text != "null" and text == text.strip()
    return text if plain else json.dumps(text, ensure_ascii=False)


def _reward(reward: Reward | None) -> str:
    if reward is None:
        return "nothing"
    keeps = reward.keep or reward == KEEP_THE_BLOCK
    return f"{{{reward.target}: {'keep' if keeps else f'{reward.beads:+}'}}}"


def _seen_from(folder: Path, file: Path) -> str:
    with suppress(ValueError):  # on another drive
        return Path(relpath(file, folder)).as_posix()
    return file.absolute().as_posix()


def _recipe_rows(recipe: Recipe, folder: Path) -> list[tuple[str, object, str]]:
    beads = recipe.beads[0] if len(recipe.beads) == 1 else list(recipe.beads)
    reasons = f"[{', '.join(recipe.no_box_for)}]" if recipe.no_box_for else "nothing"
    side = "either" if recipe.either else {0: "first", 1: "second", None: ""}[recipe.plays]
    own, empty = (
        recipe.own_boxes,
        f"{{refill: {recipe.refill}}}" if recipe.refill else recipe.empty_box,
    )
    caps = [recipe.most_beads, recipe.most_of_colour and f"{recipe.most_of_colour} of each colour"]
    return [
        ("plays", side, "first, second or either"),
        ("opening", recipe.opening, "a fixed first move, played without a box"),
        ("no box for", reasons, "winning, forced or blocking moves; hopeless positions"),
        ("beads", beads, "for each move in a new box; a list goes by turn"),
        ("after a win", _reward(recipe.after_win), "such as {every move: +3}"),
        ("after a draw", _reward(recipe.after_draw), "such as {every move: +1}"),
        ("after a loss", _reward(recipe.after_loss), "every move, last move or last choice"),
        ("empty box", empty, "such as resign, any move, refill or never"),
        (
            "most beads",
            ", ".join(map(str, filter(None, caps))),
            "stop adding when a box holds this many",
        ),
        ("learns from", ("class" if recipe.shared else ""), "class, or own games"),
        ("symmetry", "" if recipe.symmetry else "none", "mirror images get their own boxes"),
        ("twin moves", "" if recipe.merge_twins else "separate", "each twin has its own colour"),
        ("number by", ("heap size" if recipe.number_by_heap else ""), "heap size, or turn"),
        (
            "own boxes",
            own and quoted(_seen_from(folder, own.file)),
            "a table of the boxes that you have",
        ),
        (
            "other boards",
            "any move" if recipe.guided else "",
            "on a board that the table leaves out",
        ),
    ]


def recipe_text(recipe: Recipe, folder: Path = _HERE, inherited: Recipe | None = None) -> str:
    """A whole `machine` section, with each key's other values in a comment.

    It is for a file in `folder`. It also takes away what `extends` would bring as `inherited`.
    """
    lines = ["machine:"]
    pairs = zip(
        _recipe_rows(recipe, folder), _recipe_rows(inherited or recipe, folder), strict=True
    )
    for (key, value, why), (_, brought, _) in pairs:
        if (value or brought) and not (inherited and key == "own boxes" and value == brought):
            setting, why = f"  {key}: {value or ''}", why if value else "left empty: none"
            lines.append(f"{setting:<38} # {why}" if len(setting) <= 44 else setting)
    return "\n".join([*lines, ""])


def _blocks(path: Path) -> dict[str, str]:
    """Each top-level key's text, with the keys of the built-in that it extends."""
    document = read_document(path)
    parent = built_in_file(document.data.get("extends") or "")
    blocks, key = _blocks(parent) if parent else {}, ""
    for line in document.rows:
        if found := _TOP_KEY.match(line):
            key = plain_word(found[1])
            blocks[key] = ""
        if key:
            blocks[key] += line + "\n"
    return blocks


def with_own_tables(definition: Definition, file: Path) -> tuple[Definition, dict[Path, bytes]]:
    """For a copy in `file`, which needs its own copies of any built-in's tables."""
    copies: dict[Path, bytes] = {}

    def copied(table: Path, what: str) -> Path:
        if not table.is_relative_to(TEMPLATES):
            return table
        copies[copy := file.with_name(f"{file.stem}-{what}.csv")] = table.read_bytes()
        return copy

    recipe, table = definition.recipe, definition.table_file
    if own := recipe.own_boxes:
        recipe = replace(recipe, own_boxes=replace(own, file=copied(own.file, "boxes")))
    return replace(definition, recipe=recipe, table_file=table and copied(table, "moves")), copies


def standalone_text(path: Path, definition: Definition, name: str, folder: Path) -> str:
    """The definition in `path`, renamed, with `extends` spelled out and its comments kept."""
    blocks = _blocks(path)
    if blocks.pop("extends", None) or definition.recipe.own_boxes:
        blocks["machine"] = recipe_text(definition.recipe, folder) + "\n"
        if supplies := definition.source.data.get("supplies"):
            blocks["supplies"] = f"supplies: {json.dumps(supplies, ensure_ascii=False)}\n"
    if definition.table_file:
        blocks["table"] = f"table: {quoted(_seen_from(folder, definition.table_file))}"
    blocks.pop("name", None)
    heading = "# A game for matchbox. To check your changes, run: matchbox boxes THIS-FILE"
    body = "\n\n".join(block.rstrip() for block in blocks.values())
    text, renamed = f"{heading}\nname: {quoted(name)}\n{body}\n", replace(definition, name=name)
    with suppress(MatchboxError):
        if parse_definition(text, str(folder / "copy.yaml")) == renamed:
            return text
    # A file laid out in some other way keeps its meaning, but not its comments.
    return f"{heading}\n{changed_text(definition, renamed, folder)}"


class _Dumper(yaml.SafeDumper):
    """Every value is read back as text, so only what would be read as empty needs quotes."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012 (PyYAML's own hook)

    def represent_text(self, text: str) -> yaml.ScalarNode:
        plain = re.fullmatch(r"[\w -]+", text) and text != "null"
        style = "|" if "\n" in text else None if plain else '"'
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def _given(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _given(item) for key, item in value.items() if item is not None}
    if isinstance(value, str) and "\n" in value:  # a picture, however it was indented
        lined = any(mark in value for mark in "|/\\")  # then its spaces count
        rows = dedent(value).splitlines() if lined else [row.strip() for row in value.splitlines()]
        return "".join(f"{row.rstrip()}\n" for row in rows if row.strip())
    return [_given(item) for item in value] if isinstance(value, list) else value


def changed_text(original: Definition, changed: Definition, folder: Path = _HERE) -> str:
    """`changed`, which differs in name, cover, recipe and perhaps its colours or container."""
    source = original.source
    extends = not Path(source.file).is_file() and built_in_file(source.file)
    keys: dict[str, Any] = {"extends": source.file} if extends else _given(source.data)
    if not extends:
        keys = {k: v for k, v in keys.items() if k not in ("extends", "name", "about", "machine")}
    if original.table_file:
        keys["table"] = _seen_from(folder, original.table_file)
    if changed.supplies.colour_by_square != original.supplies.colour_by_square:
        keys["supplies"] = {**keys.get("supplies", {}), "colour by": "move"}
    if (holder := changed.supplies.container) != original.supplies.container:
        keys["supplies"] = {**keys.get("supplies", {}), "container": holder.name}
    told = "".join(f"  - {json.dumps(rule, ensure_ascii=False)}\n" for rule in original.told_rules)
    keys.pop("rules", None)
    game = yaml.dump(
        keys, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=MOST_BYTES,
        default_flow_style=False if extends or original.table_file else None,
    )  # fmt: skip
    if told:
        game += f"rules:\n{told}"
    about = f"about: {quoted(changed.about)}\n" if changed.about else ""
    machine = recipe_text(changed.recipe, folder, original.recipe if extends else None)
    return f"name: {quoted(changed.name)}\n{about}{game}\n{machine}"
