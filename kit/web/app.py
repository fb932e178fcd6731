"""The routes. A page is a list of parts, and its script asks for them again to stay current."""

import hashlib
import secrets
from collections.abc import Callable
from datetime import date
from functools import cache
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import segno
import uvicorn
from markupsafe import Markup
from pydantic import Base64Bytes, BaseModel, Field, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from kit.files import slug
from kit.logs.reading import read_kits
from kit.logs.session import tidy_name
from kit.text.catalogue import t
from kit.web import boards, projector
from kit.web.display import display_of
from kit.web.guard import Access, Guard
from kit.web.rendering import WEB, templates_for
from kit.web.room import Room
from kit.web.screen import box_view, screen_of, wall_of
from kit.web.sharing import classmates
from kit.web.table import Table
from kit.web.views import table_view
from simulator.errors import MatchboxError
from simulator.forecast.scenario import USUAL_OPPONENT
from simulator.machine.boxes import Box
from simulator.machine.opponents import OPPONENTS

MOST_BYTES = 16_384  # in a request
_MOST_LOG_BYTES = 14_000_000  # in one that carries a log of 10 MB
_TYPES = {".csv": "text/csv", ".pdf": "application/pdf"}


class Press(BaseModel):
    """A button, with its form's fields and the version of the page that it was on."""

    action: str
    value: str = ""
    fields: dict[str, Annotated[str, Field(max_length=500)]] = {}
    version: str = ""
    file: Base64Bytes = b""


class Site:
    def __init__(self, room: Room, access: Access) -> None:
        self.room, self.access, self.machine = room, access, room.machine
        self.forecasts = projector.Forecasts(room.machine)
        self.run = secrets.token_hex(4)  # tells pages that the server has restarted
        self.kit_files = cache(self._kit_files)
        self.address = 0  # which of this computer's the QR code carries
        self.pages = templates_for(room.machine)
        for name in self.pages.list_templates(["html"]):  # now, rather than during somebody's tap
            self.pages.get_template(name)

    def _show(
        self, request: Request, page: str, version: str, facts: Callable[[], dict[str, Any]]
    ) -> Response:
        """The whole page, or for its script only the parts, and only if they have changed."""
        headers, seen = {"x-run": self.run, "x-version": version}, request.headers.get("x-version")
        if seen == version and request.method == "GET":
            return Response(status_code=204, headers=headers)
        whole = seen is None and request.method != "POST"
        template = self.pages.get_template(f"{page}.html")
        html = template.render(whole=whole, page=page, run=self.run, version=version, **facts())
        return HTMLResponse(html, headers={**headers, "cache-control": "no-store"})

    def trouble(self, request: Request, error: Exception) -> Response:
        status, words = 400, str(error)
        if isinstance(error, HTTPException):
            status = error.status_code
            words = t("page.missing") if status == 404 else error.detail
        elif not isinstance(error, MatchboxError):
            words = t("page.unreadable")
        if request.method == "POST" or "x-version" in request.headers:
            return JSONResponse({"error": words}, status, {"x-run": self.run})
        page = self.pages.get_template("trouble.html")
        return HTMLResponse(
            page.render(whole=True, page="", run="", version="", words=words), status
        )

    def _table(self, request: Request) -> Table:
        if table := self.room.tables.get(_whole(request.path_params["number"])):
            return table
        raise HTTPException(404)

    def _box(self, typed: str) -> Box | None:
        return self.machine.box_numbered.get(_whole(typed)) if typed[:10].isdecimal() else None

    def _standings(self, *more: object) -> str:
        """A version for the pages that show every table."""
        facts: list[object] = [self.address, *more]
        for table in self.room.tables.values():
            table.glance()
            facts.append((table.name, table.memo.closed, table.lost_its_log, hash(table.standing)))
        return hashlib.sha256(repr(facts).encode()).hexdigest()[:12]

    def _join(self) -> dict[str, object] | None:
        if not (addresses := self.access.addresses):
            return None
        url = self.access.url(addresses[self.address])
        code = Markup(segno.make(url, micro=False).svg_inline(omitsize=True, light="#fff"))
        others = [address for address in addresses if address != addresses[self.address]]
        return {"url": url, "code": code, "others": others}

    def home(self, request: Request) -> Response:
        room = self.room

        def facts() -> dict[str, Any]:
            return {
                "tables": [*map(table_view, room.open_tables)],
                "closed": [table_view(each) for each in room.tables.values() if each.memo.closed],
                "notices": room.faults,
                "can_report": len(room.real_tables_with_games) > 1,
                "join": self._join(),
            }

        return self._show(request, "home", self._standings(), facts)

    async def add_table(self, request: Request) -> Response:
        press = Press.model_validate_json(await request.body())
        if press.action == "address" and press.value in self.access.addresses:
            self.address = self.access.addresses.index(press.value)
            return await run_in_threadpool(self.home, request)
        if press.action not in ("real", "virtual"):
            raise HTTPException(400, "A table's kit is real or virtual.")
        name, virtual = press.fields.get("name", ""), press.action == "virtual"
        return _go_to(await run_in_threadpool(self.room.add, name, virtual))

    async def load(self, request: Request) -> Response:
        press = Press.model_validate_json(await request.body())
        name, lost = (
            tidy_name(press.fields.get("name", "")),
            self.room.tables.get(_whole(press.value)),
        )
        return _go_to(await run_in_threadpool(self.room.load, name, press.file, lost))

    def table(self, request: Request) -> Response:
        table = self._table(request)
        with table.held():
            return self._show_table(request, table)

    async def press(self, request: Request) -> Response:
        table, press = self._table(request), Press.model_validate_json(await request.body())
        return await run_in_threadpool(self._press, request, table, press)

    def _press(self, request: Request, table: Table, press: Press) -> Response:
        if press.action in ("remove", "switch"):
            self.room.remove(table)
            switches = press.action == "switch"
            return _go_to(self.room.add(table.name, not table.virtual) if switches else None)
        with table.held():
            if press.version == table.version:
                table.act(press.action, press.value, press.fields)
                return self._show_table(request, table)
            response = self._show_table(request, table, t("table.late"))
        response.status_code = 409
        return response

    def _show_table(self, request: Request, table: Table, *notices: str) -> Response:
        def facts() -> dict[str, Any]:
            query = request.query_params
            box = None if table.virtual else self._box(query.get("recount", ""))
            # The wall is most of the page, so it is sent only when beads have changed.
            has_wall = request.headers.get("x-version", "").startswith(table.beads_version)
            return {
                "table": table_view(table),
                "screen": screen_of(table),
                "wall": None if has_wall else wall_of(table, _whole(query.get("boxes", ""))),
                "recount": box and box_view(table, box),
                "back": f"?boxes={max(1, _whole(query.get('boxes', '')))}",
                "notices": [*notices, *filter(None, [table.fault]), *table.notices],
            }

        return self._show(request, "table", table.version, facts)

    def projector(self, request: Request) -> Response:
        opponent = request.query_params.get("against", USUAL_OPPONENT)
        if opponent not in OPPONENTS:
            raise HTTPException(404)
        tables = self.room.open_tables
        sharing = min(tables, key=lambda table: table.virtual, default=None)
        sharing = sharing if self.machine.recipe.shared else None
        slips, games = projector.slips_at(tables), projector.games_shown(tables)
        forecast = None if sharing else self.forecasts.get(opponent, slips, games)
        version, fault = self._standings(forecast and forecast.games), self.forecasts.fault
        triumphs = projector.triumphs(tables)

        def facts() -> dict[str, Any]:
            return {
                "opponent": opponent,
                "styles": OPPONENTS,
                "slips": slips.most,
                "chart": forecast and projector.chart_of(forecast, tables),
                "shared": sharing and projector.class_view(self.room.class_kit(sharing)),
                "tables": [(table_view(each), projector.line_sample(each)) for each in tables],
                "triumphs": [*map(table_view, triumphs)],
                "fault": fault,
                "join": self._join(),
            }

        version += "".join(f"-{table.number}" for table in triumphs) + ("-fault" if fault else "")
        return self._show(request, "projector", version, facts)

    def display(self, request: Request) -> Response:
        """Of one table, or else of whichever was tapped last."""
        latest = max(self.room.open_tables, key=lambda table: table.tapped_at, default=None)
        if not (table := self._table(request) if request.path_params else latest):
            return self._show(request, "display", "nobody", lambda: {"table": None})
        with table.held():
            return self._show(
                request,
                "display",
                f"{table.version}-{date.today()}",
                lambda: {"table": table_view(table), **display_of(table)},
            )

    def label(self, request: Request) -> Response:
        if request.path_params["code"] != self.machine.code:
            raise HTTPException(404)
        if (box := self._box(request.path_params["number"])) is None:
            raise HTTPException(404)
        headers = {"cache-control": "private, max-age=3600"}
        return Response(boards.label_svg(self.machine, box), 200, headers, "image/svg+xml")

    def log(self, request: Request) -> Response:
        table = self._table(request)
        with table.held():
            return _download(f"{slug(table.name)}.csv", table.session.log_file())

    def report(self, request: Request) -> Response:
        table = self._table(request)
        mates = classmates(table, self.room.tables.values()) if self.machine.recipe.shared else []
        played = [each for each in mates if each.standing.results]
        return self._report(f"{slug(table.name)}-report.pdf", played or [table])

    def class_report(self, request: Request) -> Response:
        return self._report("report.pdf", self.room.real_tables_with_games)

    def _report(self, name: str, tables: list[Table]) -> Response:
        """From the logs on disk, so that the tables can play on meanwhile."""
        from kit.reports.comparison_group import study
        from kit.reports.comparison_pages import printable_name, report_pages

        if not tables or not all(table.session.replay.games for table in tables):
            raise MatchboxError("There is nothing to report yet.", "Finish a game first.")
        names = {table.session.path: printable_name(table.name, table.number) for table in tables}
        kits = read_kits(self.machine, [*names])
        groups = [study(", ".join(names[path] for path in kit.files), kit.replay) for kit in kits]
        return _download(name, report_pages(groups))

    def _kit_files(self) -> dict[str, bytes]:
        from kit.paper.bundle import kit_files

        return kit_files(self.machine)

    def paper(self, request: Request) -> Response:
        return self._show(request, "paper", "", lambda: {"files": self.kit_files()})

    def paper_file(self, request: Request) -> Response:
        name = request.path_params["name"]
        if name not in self.kit_files():
            raise HTTPException(404)
        return _download(name, self.kit_files()[name])


def _whole(typed: str) -> int:
    """0 for anything but a small whole number."""
    return int(typed) if typed.isdecimal() and len(typed) < 10 else 0


def _go_to(table: Table | None) -> Response:
    return Response(
        status_code=201, headers={"location": f"/tables/{table.number}" if table else "/"}
    )


def _download(name: str, data: bytes) -> Response:
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
    return Response(data, 200, headers, _TYPES.get(Path(name).suffix, "application/octet-stream"))


def _static(name: str, kind: str) -> Route:
    """The type is given here, as Windows can be set up to guess a script's wrongly."""
    data = (WEB / "static" / name).read_bytes()
    return Route(f"/static/{name}", lambda request: Response(data, media_type=kind))


def make_app(room: Room, access: Access) -> ASGIApp:
    site = Site(room, access)
    routes = [
        Route("/", site.home),
        Route("/", site.add_table, methods=["POST"]),
        Route("/tables/{number}", site.table),
        Route("/tables/{number}", site.press, methods=["POST"]),
        Route("/logs", site.load, methods=["POST"], max_body_size=_MOST_LOG_BYTES),
        Route("/display", site.display),
        Route("/tables/{number}/display", site.display),
        Route("/tables/{number}/log.csv", site.log),
        Route("/tables/{number}/report.pdf", site.report),
        Route("/report.pdf", site.class_report),
        Route("/projector", site.projector),
        Route("/labels/{code}/{number}.svg", site.label),
        Route("/paper", site.paper),
        Route("/paper/{name}", site.paper_file),
        _static("page.js", "text/javascript"),
        _static("served.js", "text/javascript"),
        _static("style.css", "text/css"),
        _static("icon.svg", "image/svg+xml"),
    ]
    errors = (HTTPException, MatchboxError, ValidationError, ClientDisconnect)
    handlers = dict.fromkeys(errors, site.trouble)
    return Guard(
        Starlette(routes=routes, exception_handlers=handlers, max_body_size=MOST_BYTES), access
    )


def make_server(room: Room, access: Access) -> uvicorn.Server:
    config = uvicorn.Config(
        make_app(room, access),
        log_level="error",
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)
