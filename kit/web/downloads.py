"""The files that a server offers: logs, reports and the printed kit."""

from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from kit.drawing.letters import on_paper
from kit.files import slug
from kit.logs.class_log import ClassLog
from kit.logs.log_grid import MOST_BYTES
from kit.logs.log_replay import LogReplay
from kit.logs.reading import read_kits
from kit.paper.bundle import kit_files
from kit.reports.comparison_group import study
from kit.reports.comparison_pages import printable_name, report_pages
from kit.text.catalogue import t
from kit.web.api import table_numbered
from kit.web.kept_table import KeptTable
from kit.web.page import plain_page
from kit.web.room import ClassKey, Room
from simulator.errors import MatchboxError
from simulator.reading.text import read_bytes

_TYPES = {".csv": "text/csv", ".pdf": "application/pdf"}


def _download(name: str, data: bytes) -> Response:
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(data, 200, headers, _TYPES.get(Path(name).suffix, "application/octet-stream"))


class Downloads:
    def __init__(self, room: Room) -> None:
        self.room, self.machine = room, room.machine

    def routes(self) -> list[Route]:
        return [
            Route("/tables/{number}/log.csv", self.log),
            Route("/tables/{number}/report.pdf", self.report),
            Route("/report.pdf", self.class_report),
            Route("/others/{key:path}", self.other_log),
            Route("/paper", self.paper),
            Route("/paper/{name}", self.paper_file),
        ]

    def log(self, request: Request) -> Response:
        table = table_numbered(self.room, request.path_params["number"])
        with table.held():
            return _download(f"{slug(table.name)}.csv", table.session.log_file())

    def other_log(self, request: Request) -> Response:
        if not (log := self.room.files.other_logs().get(request.path_params["key"])):
            raise HTTPException(404)
        return _download(f"{slug(log.name)}-{log.code}.csv", read_bytes(log.path, MOST_BYTES))

    def report(self, request: Request) -> Response:
        table = table_numbered(self.room, request.path_params["number"])
        key = table.memo.lesson, table.virtual
        mates = self.room.tables_of(key) if self.machine.recipe.shared else []
        played = [each for each in mates if each.standing.results]
        return self._report(f"{slug(table.name)}-report.pdf", key, played or [table])

    def class_report(self, request: Request) -> Response:
        room = self.room
        return self._report("report.pdf", room.latest_class(False), room.real_tables_with_games)

    def _by_calls(self, key: ClassKey) -> list[tuple[str, LogReplay]]:
        """If its teacher has tapped any, the tables' logs tell only a part."""
        if not self.machine.recipe.shared or not (shared := self.room.shared_class(key)).memo.calls:
            return []
        heard, log = shared.heard(self.room.tables_of(key)), ClassLog(self.machine)
        memo = shared.memo
        rounds = max(heard.round - 1, *(call.round for call in heard.calls), *memo.won, 1)
        log.take_rounds(heard.groups, rounds, heard.calls, {n for n in memo.won if memo.won[n]})
        return [(printable_name(memo.name or t("teach.class", number=key[0] + 1), key[0] + 1), log)]

    def _by_logs(self, tables: list[KeptTable]) -> list[tuple[str, LogReplay]]:
        """From the disk, so that the tables can play on meanwhile."""
        if not tables or not all(table.session.replay.games for table in tables):
            raise MatchboxError("There is nothing to report yet.", "Finish a game first.")
        names = {table.session.path: printable_name(table.name, table.number) for table in tables}
        kits = read_kits(self.machine, [*names])
        return [(", ".join(names[path] for path in kit.files), kit.replay) for kit in kits]

    @on_paper()
    def _report(self, name: str, key: ClassKey, tables: list[KeptTable]) -> Response:
        kits = self._by_calls(key) or self._by_logs(tables)
        return _download(name, report_pages([study(*kit) for kit in kits]))

    @cached_property
    def _kit_files(self) -> dict[str, bytes]:
        return kit_files(self.machine)

    def paper(self, request: Request) -> Response:
        links = ((f"/paper/{quote(n)}", n) for n in self._kit_files if n.endswith(".pdf"))
        return HTMLResponse(plain_page(t("page.print"), t("page.paper").replace("*", ""), links))

    def paper_file(self, request: Request) -> Response:
        if (name := request.path_params["name"]) not in self._kit_files:
            raise HTTPException(404)
        return _download(name, self._kit_files[name])
