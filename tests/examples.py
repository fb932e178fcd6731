"""Finds the examples on a page of the docs.

In a `sh` block, each line that begins with `matchbox` is one. A block whose first line is
`# NAME.ext` is saved under that name. Other `python` blocks are run, and a comment `# prints: X`
must match. Slow or interactive examples are marked `text`.
"""

import re
import shlex
from pathlib import Path


def examples_in(page, folder="."):
    """Gives ("python", its code) or ("sh", its arguments), and saves the files as they come."""
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", page, re.S | re.M):
        if saved := re.match(r"# ([\w-]+\.\w+)\n", block):
            body = block[saved.end() :] if kind == "csv" else block
            Path(folder, saved[1]).write_text(body, encoding="utf-8")
        elif kind == "python":
            yield kind, block
        elif kind == "sh":
            for line in re.findall(r"^matchbox (.*)", block, re.M):
                yield kind, shlex.split(line, comments=True)
