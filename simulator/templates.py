"""Finds and reads the data that ships with the program."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

_PACKAGE = Path(__file__).parent
# A wheel holds the folder inside the package; a checkout holds it beside it.
TEMPLATES = next(
    folder for folder in (_PACKAGE / "_templates", _PACKAGE.parent / "templates") if folder.is_dir()
)


@cache
def read_template(name: str) -> Any:
    """The contents of a shipped YAML file. Callers share the result and must not change it."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load((TEMPLATES / name).read_text(encoding="utf-8"), loader)


def built_in_files() -> dict[str, Path]:
    """Each built-in game's name and file."""
    files = sorted((TEMPLATES / "games").glob("*.yaml"), key=lambda file: file.stem)
    return {file.stem: file for file in files}
