"""The definition that `--out` writes."""

from dataclasses import replace
from pathlib import Path
from textwrap import wrap

from kit.tuning.words import recipe_words, result_words, risk_words, size_words
from kit.words import plural
from simulator.definition.load import MOST_NAME
from simulator.definition.model import Definition
from simulator.definition.write import changed_text
from simulator.errors import MatchboxError
from simulator.tuning.measure import Measured

HEADING = "# Written by 'matchbox tune', which may replace this file unless you delete this line."
_SUFFIX = ", tuned"


def check_place(file: Path, source: Path) -> None:
    """Refuses to write over anything but an earlier result."""
    if file.is_dir():
        raise MatchboxError("This is a folder.", "Give a name such as my-kit.yaml.", file=file)
    if not file.exists():
        return
    try:
        with file.open("rb") as opened:
            replaceable = opened.read(len(HEADING)) in (b"", HEADING.encode())
    except OSError:
        replaceable = False
    if not replaceable or file.samefile(source):
        raise MatchboxError("This file is already there.", "Choose another name.", file=file)


def definition_text(original: Definition, kit: Measured) -> str:
    recipe = kit.machine.recipe
    stem = original.name.removesuffix(_SUFFIX)[: MOST_NAME - len(_SUFFIX)]
    about = f"A machine of {plural(kit.shelf.boxes, 'box')} that learns as it plays."
    # A built-in's sentence describes its own machine.
    inherited = original.source.lines.get(("about",)) == original.source.lines.get(("extends",))
    if Path(original.source.file).is_file() and not inherited:
        about = original.about
    tuned = replace(kit.machine.definition, name=stem + _SUFFIX, about=about, recipe=recipe)
    facts = f"It has {size_words(kit)}. In simulation it {result_words(kit)}."
    paragraphs = (facts, recipe_words(recipe, original.recipe), risk_words(kit))
    comment = [f"# {line}" for paragraph in paragraphs for line in wrap(paragraph, 90)]
    return "\n".join([HEADING, *comment, changed_text(original, tuned)])
