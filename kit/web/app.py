"""The server: one page at every address that shows one, behind the guard."""

import secrets

import uvicorn
from pydantic import ValidationError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from kit.text.catalogue import t
from kit.web.api import Api, table_numbered
from kit.web.downloads import Downloads
from kit.web.guard import Access, Guard
from kit.web.page import kit_page, plain_page
from kit.web.room import Room
from simulator.errors import MatchboxError

MOST_BYTES = 250_000  # in a request
_PAGES = ("/", "/projector", "/display", "/tables/{number}", "/tables/{number}/display")


def make_app(room: Room, access: Access) -> ASGIApp:
    run = secrets.token_hex(4)  # tells pages that the server has restarted
    api, html = Api(room, access, run), kit_page(room.machine, run).encode()

    def page(request: Request) -> Response:
        if request.path_params:
            table_numbered(room, request.path_params["number"])
        headers = {"etag": f'"{run}"'}
        if request.headers.get("if-none-match") == headers["etag"]:
            return Response(status_code=304, headers=headers)
        return HTMLResponse(html, headers=headers)

    def trouble(request: Request, error: Exception) -> Response:
        status, words = 400, str(error)
        if isinstance(error, HTTPException):
            status = error.status_code
            words = t("page.missing") if status == 404 else error.detail
        elif not isinstance(error, MatchboxError):
            words = t("page.unreadable")
        if request.url.path.startswith("/api/"):
            return JSONResponse({"error": words}, status, api.headers)
        return HTMLResponse(plain_page(t("page.trouble"), words), status)

    errors = (HTTPException, MatchboxError, ValidationError, ClientDisconnect)
    site = Starlette(
        routes=[*api.routes(), *(Route(path, page) for path in _PAGES), *Downloads(room).routes()],
        middleware=[Middleware(GZipMiddleware, minimum_size=10_000, compresslevel=3)],
        exception_handlers=dict.fromkeys(errors, trouble),
        max_body_size=MOST_BYTES,
    )
    return Guard(site, access)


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
