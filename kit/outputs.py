"""Saves charts, animations and reports, in place of earlier ones and of nothing else."""

import re
from collections.abc import Callable, Iterable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile

from kit.files import cannot_write, write_files
from simulator.errors import MatchboxError
from simulator.reading.text import read_bytes

_MOST_BYTES = 200_000_000


def _is_our_png(data: bytes) -> bool:
    """Bare RGB at a packing level that editors do not use. One that saves it adds notes too."""
    return (
        data[24:26] == b"\x08\x02"
        and data[37:43] == b"IDAT\x78\x5e"
        and data.endswith(b"IEND\xaeB`\x82")
    )


def _is_our_gif(data: bytes) -> bool:
    """As wide as one of ours, with a long pause on its last frame."""
    width, pause = int.from_bytes(data[6:8], "little"), rb"!\xf9\x04.(\xc8\x00|\x90\x01).\x00,"
    return width in (495, 1280) and bool(re.search(pause, data, re.S))


def _is_our_pdf(data: bytes) -> bool:
    """A viewer that saves notes in it writes a second ending, or its own name."""
    return (
        b"/Author (matchbox)" in data and b"ReportLab" in data[:200] and data.count(b"%%EOF") == 1
    )


def signed(svg: bytes) -> bytes:
    """The last line shows that nobody has changed the rest."""
    return svg + f"\n<!-- matchbox {sha256(svg).hexdigest()[:16]} -->".encode()


def _is_our_svg(data: bytes) -> bool:
    return signed(data.rpartition(b"\n")[0]) == data


def _is_our_csv(data: bytes) -> bool:
    """Titles that we write, over rows of one or two names and then only numbers."""
    header, *rows = data.decode("utf-8", "replace").split("\r\n")
    curves = r"opponent,game,win rate,.*,worst case 90%(,beads \w+(#\d+)?)+(,slips)?"
    kits = r"(?P<kits>kit,opponent,number,.*,most beads in a box(,slips,repairs)?)"
    if not (titles := re.fullmatch(f"\ufeff(?:{curves}|{kits})", header)):
        return False
    names, name = 2 if titles["kits"] else 1, r'("([^"]|"")*"|[^,]*)'
    row = re.compile(rf"{','.join([name] * names)}(,[-\d.e]*){{{header.count(',') + 1 - names}}}|")
    return all(map(row.fullmatch, rows))


_RECOGNISERS = {
    ".png": _is_our_png,
    ".gif": _is_our_gif,
    ".pdf": _is_our_pdf,
    ".svg": _is_our_svg,
    ".csv": _is_our_csv,
}


def check_place(path: Path, check_contents: Callable[[Path], None]) -> None:
    """Refuses a place that cannot be written, or a file to which `check_contents` objects."""
    remedy = "Nothing was changed. Move or delete it, or choose another name or folder."
    if path.is_dir():
        raise MatchboxError("This is a folder.", "Give a file's name.", file=path)
    try:
        if path.exists() and not (path.is_file() and path.stat().st_size == 0):
            if not path.is_file():
                raise MatchboxError("It is not an ordinary file.")
            check_contents(path)
        with TemporaryFile(dir=next(up for up in path.absolute().parents if up.exists())):
            pass
    except MatchboxError as error:
        raise MatchboxError(
            f"This file is already there. {error.cause}", remedy, file=path
        ) from None
    except OSError as error:
        raise cannot_write(path, error) from None


def _check_is_ours(path: Path) -> None:
    if not _RECOGNISERS[path.suffix](read_bytes(path, _MOST_BYTES)):
        raise MatchboxError("It was not written by matchbox, or has been changed since.")


def check_outputs(paths: Iterable[Path]) -> None:
    """Call it before slow work too, so that a refusal costs nothing."""
    for path in paths:
        check_place(path, _check_is_ours)


def save_outputs(outputs: dict[Path, bytes], checked: dict[Path, bytes] | None = None) -> None:
    """Writes them all or none, with any files whose places the caller has `checked`."""
    check_outputs(outputs)
    for path in checked or ():
        if path.resolve() in map(Path.resolve, outputs):
            raise MatchboxError("A chart needs this name.", "Choose another.", file=path)
    write_files({**outputs, **(checked or {})})
