"""Decides who may use the server: this computer's own pages, or with a key, a class's tablets."""

import re
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kit.text.catalogue import t

_LOOPBACK = ("127.0.0.1", "localhost")
_COOKIE_SECONDS, _KEY_SECONDS = 7 * 24 * 3600, 12 * 3600
_HEADERS = {
    "content-security-policy": "frame-ancestors 'none'",  # each page carries the rest of its policy
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-cache",
}


def key_for(folder: Path) -> str:
    """The same after a restart, so that tablets carry on, but not on another day."""
    path = folder / ".key"
    with suppress(OSError, ValueError):
        fresh = time.time() - path.stat().st_mtime < _KEY_SECONDS
        if fresh and re.fullmatch("[0-9a-f]{24}", key := path.read_text("ascii")):
            return key
    key = secrets.token_hex(12)
    with suppress(OSError):
        path.unlink(missing_ok=True)
        path.touch(0o600)
        path.write_text(key, "ascii")
    return key


@dataclass(frozen=True)
class Access:
    port: int
    addresses: Sequence[str] = ()  # this computer's on the network, the likeliest first
    key: str = ""  # if there is one, everybody needs it

    def url(self, address: str = _LOOPBACK[0]) -> str:
        return f"http://{address}:{self.port}/{f'?key={self.key}' if self.key else ''}"

    @property
    def hosts(self) -> set[str]:
        names = {*_LOOPBACK, *self.addresses}
        return {f"{name}:{self.port}" for name in names} | (names if self.port == 80 else set())

    def opens(self, key: str) -> bool:
        return secrets.compare_digest(key.encode("utf-8", "replace"), self.key.encode())


@dataclass(frozen=True)
class Guard:
    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await (self._turn_away(Request(scope)) or self.app)(scope, receive, send_with_headers)

    def _turn_away(self, request: Request) -> Response | None:
        access, headers = self.access, request.headers
        host = headers.get("host", "").lower()
        if host not in access.hosts:
            return PlainTextResponse(t("page.address"), 400)
        if request.method not in ("GET", "HEAD"):
            # Another site's form cannot send JSON, and its script must give its origin.
            if (
                headers.get("origin", f"http://{host}") != f"http://{host}"
                or headers.get("sec-fetch-site", "same-origin") != "same-origin"
                or headers.get("content-type", "").partition(";")[0] != "application/json"
            ):
                return PlainTextResponse(t("page.foreign"), 403)
        elif access.key and access.opens(request.query_params.get("key", "")):
            welcome = RedirectResponse("/", 303)
            welcome.set_cookie(self._cookie, access.key, _COOKIE_SECONDS, httponly=True)
            return welcome
        if access.key and not access.opens(request.cookies.get(self._cookie, "")):
            return PlainTextResponse(t("page.scan"), 403)
        return None

    @property
    def _cookie(self) -> str:
        return f"matchbox-{self.access.port}"  # a browser shares cookies between ports
