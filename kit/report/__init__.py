"""What `matchbox compare` says and draws."""

from collections.abc import Iterable

from kit.logs import Replay
from kit.report.group import study
from kit.report.pages import report_pages


def report_pdf(logs: Iterable[tuple[str, Replay]]) -> bytes:
    """The report on named logs of one kind of kit, each against its own fitted opponent."""
    return report_pages([study(name, replay) for name, replay in logs])
