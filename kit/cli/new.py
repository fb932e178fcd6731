"""`matchbox new`"""

from pathlib import Path
from typing import Annotated

import typer

from kit.cli.options import argument, switch
from kit.jobs.common import as_typed
from kit.terminal.console import say, warn
from kit.text.catalogue import t
from simulator.errors import MatchboxError

SCHEMA = "matchbox.schema.json"


def new(
    file: Annotated[Path, argument("FILE", "The definition to write.")],
    source: Annotated[
        str, typer.Option("--from", metavar="GAME", help="The game to start from.")
    ] = "hexapawn",
    schema: Annotated[
        bool, switch("--schema", "Add a file with which editors complete and check the keys.")
    ] = False,
) -> None:
    """Start your own game from a commented copy of another.

    Example: matchbox new my-game.yaml --from nim-8
    """
    from kit.files import write_file
    from simulator.definition.json_schema import schema_text
    from simulator.definition.load import MOST_NAME, find_definition, load_definition
    from simulator.definition.write import standalone_text, with_own_tables
    from simulator.reading.text import one_line

    if file.is_dir():
        raise MatchboxError("This is a folder.", "Give a name such as my-game.yaml.", file=file)
    file = file if file.suffix else file.with_suffix(".yaml")
    if file.exists() or file.is_symlink():
        raise MatchboxError("This file is already there.", "Choose another name.", file=file)
    name = one_line(file.stem)[:MOST_NAME]
    definition = load_definition(source)
    for misread in definition.source.warnings:
        warn(misread)
    definition, tables = with_own_tables(definition, file)
    for path in filter(Path.exists, tables):
        raise MatchboxError("This file is already there.", "Choose another name.", file=path)
    for path, data in tables.items():
        write_file(path, data)
    text = standalone_text(find_definition(source), definition, name, file.parent)
    if schema:
        write_file(beside := file.with_name(SCHEMA), schema_text().encode("utf-8"))
        text = f"# yaml-language-server: $schema={SCHEMA}\n{text}"
    write_file(file, text.encode("utf-8"))
    say(t("new.wrote", file=file))
    for command in ("boxes", "simulate", "build"):
        say(f"  matchbox {command} {as_typed(file)}")
    if schema:
        say(t("new.schema", file=beside))
