"""The definition that `--out` writes."""

from dataclasses import replace
from pathlib import Path
from textwrap import wrap

from kit.outputs import check_outputs, check_place, is_users_own
from kit.reports.box_list import boxes_csv
from kit.reports.tuning_words import kit_summary, recipe_words, risk_words
from kit.text.catalogue import t
from kit.text.names import own_words
from simulator.definition.load import MOST_NAME, load_definition
from simulator.definition.model import Definition, Recipe
from simulator.definition.write import changed_text
from simulator.errors import MatchboxError
from simulator.supplies import Container
from simulator.tuning.measure import Measured

_HEADING = "# Written by 'matchbox tune', which replaces this file only while it is unchanged."


def check_definition_place(file: Path, source: Definition) -> None:
    """Refuses to write over anything but an earlier result for this game that nobody changed."""

    def check(file: Path) -> None:
        if Path(source.source.file).is_file() and file.samefile(source.source.file):
            raise MatchboxError("It is the definition that is being tuned.")
        if not is_users_own(file) and load_definition(file).rules != source.rules:
            raise MatchboxError("It is a kit for another game.")

    check_place(file, check)
    check_outputs([file])


def definition_files(
    original: Definition, kit: Measured, holder: Container, file: Path
) -> dict[Path, bytes]:
    """With its table of boxes beside it, if that is new."""
    recipe, files = kit.machine.recipe, {}
    if recipe.own_boxes and recipe.own_boxes != original.recipe.own_boxes:
        table = file.with_name(f"{file.stem}-boxes.csv")
        recipe = replace(recipe, own_boxes=replace(recipe.own_boxes, file=table))
        files[table] = boxes_csv(kit.machine, counts=False)  # so that 'beads' still decides
    return {file: _definition_text(original, kit, recipe, holder, file.parent).encode(), **files}


def _definition_text(
    original: Definition, kit: Measured, recipe: Recipe, holder: Container, folder: Path
) -> str:
    suffix = t("tune.suffix")
    stem = own_words(original.name).removesuffix(suffix)[: MOST_NAME - len(suffix)]
    about = t("tune.about", boxes=kit.box_set.boxes)
    # A built-in's sentence describes its own machine.
    inherited = original.source.lines.get(("about",)) == original.source.lines.get(("extends",))
    if Path(original.source.file).is_file() and not (inherited and original.about):
        about = original.about
    tuned = replace(kit.machine.definition, name=stem + suffix, about=about, recipe=recipe)
    tuned = replace(tuned, supplies=replace(tuned.supplies, container=holder))
    facts = kit_summary("tune.simulated", kit)
    paragraphs = facts, " ".join(recipe_words(recipe, original.recipe)), " ".join(risk_words(kit))
    comment = [f"# {line}" for paragraph in paragraphs for line in wrap(paragraph, 90)]
    return "\n".join([_HEADING, *comment, changed_text(original, tuned, folder)])
