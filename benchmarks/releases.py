"""Holds this version to earlier releases: python -m benchmarks.releases. Needs git and every extra.

It runs the examples in each release's docs with today's code. It also has the release itself store
a file of each kind, and asks both versions what those hold.
"""

import json
import os
import re
import subprocess
import sys
import tarfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.examples import examples_in

ROOT = Path(__file__).parents[1]
RELEASES = ("f5bc290", "6cd361b")
LEARNERS = ("matchbox", "q", "approx-q", "policy-gradient", "dqn")
STORING = [
    "new mine.yaml --from nim-333",
    "tune hexapawn --same-boxes --out tuned.yaml",
    *(
        f"simulate {game} --opponent careful --kits 20 --games 60 --log {game}.csv --no-pictures"
        for game in ("hexapawn", "menace", "nim-333")
    ),
    *(f"train hexapawn {kind} --games 40 --out {kind}.json" for kind in LEARNERS),
]
# Only public names, so that it runs in every version.
BEADS_LEFT = """
import sys, kit, simulator
print(kit.replay_log(simulator.load_machine(sys.argv[1]), sys.argv[1] + ".csv").contents)
"""


def python(version: Path, folder: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    places = {**os.environ, "PYTHONPATH": str(version)}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, env=places, capture_output=True, text=True)


def failed_examples(release: Path, folder: Path) -> Iterator[str]:
    for page in (release / "README.md", *sorted(release.glob("docs/**/*.md"))):
        (own := folder / page.stem).mkdir(parents=True)
        for kind, example in examples_in(page.read_text("utf-8"), own):
            ran = python(
                ROOT, own, *(["-c", example] if kind == "python" else ["-m", "kit", *example])
            )
            prints = re.findall("# prints: (.*)", example) if kind == "python" else None
            if ran.returncode or (prints is not None and ran.stdout.splitlines() != prints):
                yield f"{page.name}: {example}\n{ran.stdout * bool(prints)}{ran.stderr}"


def contents(version: Path, folder: Path, games: list[str]) -> dict[str, object]:
    """What this version makes of each stored thing."""

    def said(line: str) -> dict[str, object]:
        return json.loads(python(version, folder, "-m", "kit", *line.split(), "--json").stdout)

    found: dict[str, object] = {}
    for game in games:
        kit = said(f"boxes {game}")
        boxes = [(box["id"], box["board"], box["moves"]) for box in kit["boxes"]]
        found[game] = kit["code"], boxes
    for log in folder.glob("*.csv"):
        found[log.name] = json.loads(python(version, folder, "-c", BEADS_LEFT, log.stem).stdout)
    for kind in LEARNERS:
        found[f"{kind}.json"] = round(said(f"match hexapawn random {kind}.json")["second"], 9)
    return found


def changed_data(release: Path, folder: Path) -> Iterator[str]:
    folder.mkdir()
    for line in STORING:
        python(release, folder, "-m", "kit", *line.split()).check_returncode()
    games = [path.stem for path in release.glob("templates/games/*.yaml")]
    games += [path.name for path in folder.glob("*.yaml")]
    then, now = (contents(version, folder, games) for version in (release, ROOT))
    print(f"{len(then)} kits, logs and players were opened by both versions.")
    yield from (f"{name} has changed." for name in then if then[name] != now[name])


def main() -> None:
    faults = []
    for commit in RELEASES:
        print(commit)
        with TemporaryDirectory() as scratch:
            release, archive = Path(scratch, "release"), ["git", "archive", commit]
            with tarfile.open(fileobj=BytesIO(subprocess.check_output(archive, cwd=ROOT))) as files:
                files.extractall(release, filter="data")
            faults += changed_data(release, Path(scratch, "stored"))
            faults += failed_examples(release, Path(scratch, "examples"))
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
