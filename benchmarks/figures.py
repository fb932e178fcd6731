"""Rebuilds docs/figures.md: python -m benchmarks.figures [PART ...]

A part is one of this folder's modules. Its `section` measures, and says how. Parts that are not
named keep their text. Run the timed ones on an idle computer.
"""

import platform
import re
import sys
from importlib import import_module
from pathlib import Path

from kit.files import write_file
from kit.text.blocks import Blocks, Heading, ReportTable
from simulator.forecast.runs import cores

PAGE = Path(__file__).parents[1] / "docs" / "figures.md"
PARTS = (
    "built_ins",
    "classes",
    "tune",
    "guided",
    "calibration",
    "learners",
    "shake_listed",
    "shake_lazy",
    "shake_checks",
    "speed",
    "commands",
    "logs",
    "web",
    "play_file",
)
HEAD = """\
# Measured figures

`python -m benchmarks.figures` rebuilds this page in about 90 minutes. It needs Linux, every extra
and Chromium. To rebuild one section, add the name that stands under it.

All of it is simulated or timed on a computer, and none measured on real boxes or in a class.
A ± is the 95% sampling error, and leaves out any error of the model. The computer is shared, and
its timings vary by a third from run to run.
"""


def processor() -> str:
    facts = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", facts.read_text("utf-8")) if facts.exists() else None
    return named[1] if named else platform.processor()


def markdown(blocks: Blocks) -> str:
    def shown(block: str | ReportTable) -> str:
        if isinstance(block, Heading):
            return f"## {block}"
        if isinstance(block, str):
            return block
        rule = ["---" if n < block.left else "--:" for n in range(len(block.header))]
        return "\n".join(f"| {' | '.join(row)} |" for row in (block.header, rule, *block.rows))

    return "\n\n".join(map(shown, blocks))


def main(parts: list[str]) -> None:
    if unknown := set(parts) - set(PARTS):
        sys.exit(f"There is no part {min(unknown)}. Choose from {', '.join(PARTS)}.")
    for part in parts or PARTS:
        text = markdown(import_module(f"benchmarks.{part}").section())
        text += f"\n\n*`{part}`, on {cores()} cores of an {processor()}.*\n"
        print(text, flush=True)
        page = PAGE.read_text("utf-8") if PAGE.exists() else ""
        kept = re.findall(r"^(## .*?^\*`(\w+)`, on [^\n]*\n)", page, re.M | re.S)
        sections = {name: old for old, name in kept} | {part: text}
        write_file(PAGE, "\n".join([HEAD, *filter(None, map(sections.get, PARTS))]).encode())


if __name__ == "__main__":
    main(sys.argv[1:])
