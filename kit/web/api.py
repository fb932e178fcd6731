"""What the page asks of the server: the other end of script/stores/served.js."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import Annotated, Any, TypeVar

import numpy as np
import segno
from pydantic import Base64Bytes, BaseModel, Field
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from kit.logs.calls import MOST_GROUPS
from kit.logs.session import tidy_name
from kit.web.bands import LONGEST, Bands, class_band, defeats_band, games_shown
from kit.web.display import story_of
from kit.web.edits import Edit, play_taps
from kit.web.guard import Access
from kit.web.kept_table import KeptTable
from kit.web.machine_data import batch_data, with_next
from kit.web.memo import ClassMemo, PageMemo
from kit.web.room import Room
from kit.web.states import State, class_state, summaries_of, table_state
from simulator.forecast.scenario import USUAL_SLIPS, Slips
from simulator.history.in_progress import GameInProgress
from simulator.machine.opponents import OPPONENTS

_MOST_LOG_BYTES = 14_000_000  # in a request that carries a log of 10 MB
Body = TypeVar("Body", bound=BaseModel)


class Seen(BaseModel):
    version: str  # of what the page was showing


class TablePress(Seen):
    memo: PageMemo
    edit: Annotated[Edit, Field(discriminator="kind")] | None = None


class ClassPress(Seen):
    number: int
    virtual: bool
    memo: ClassMemo


class NewTable(BaseModel):
    name: str = ""
    virtual: bool = False


class Upload(BaseModel):
    name: str
    file: Base64Bytes
    table: int | None = None  # that has lost its log


class WantedPositions(BaseModel):
    ids: Annotated[list[int], Field(min_length=1, max_length=5000)]


class ChosenAddress(BaseModel):
    address: str


def table_numbered(room: Room, typed: str) -> KeptTable:
    if table := room.tables.get(int(typed) if typed.isdecimal() and len(typed) < 10 else 0):
        return table
    raise HTTPException(404)


class Api:
    """A method that returns None says that nothing is new."""

    def __init__(self, room: Room, access: Access, run: str) -> None:
        self.room, self.access, self.machine = room, access, room.machine
        self.headers = {"x-run": run, "cache-control": "no-store"}
        self.bands, self.others = Bands(room.machine), room.files.other_logs()
        self._join = self._joining(access.addresses[0]) if access.addresses else None

    def routes(self) -> list[Route]:
        return [
            self._get("room", self.home),
            self._post("address", ChosenAddress, self.choose_address),
            self._post("positions", WantedPositions, self.positions),
            self._post("tables", NewTable, self.add),
            self._post("logs", Upload, self.load, max_body_size=_MOST_LOG_BYTES),
            self._get("tables/{number}", self.table),
            self._post("tables/{number}", TablePress, self.commit),
            self._post("tables/{number}/hint", Seen, self.hint),
            self._post("tables/{number}/switch", Seen, self.switch),
            self._post("tables/{number}/remove", Seen, self.remove),
            self._get("standings", self.standings),
            self._get("display", self.display),
            *(self._class_routes() if self.machine.recipe.shared else ()),
        ]

    def _class_routes(self) -> list[Route]:
        return [
            self._get("class", self.shared_class),
            self._post("class", ClassPress, self.commit_class),
            self._post("classes", ClassMemo, lambda _, memo: self.room.add_class(memo)),
        ]

    def _answer(self, state: object) -> Response:
        if state is None:
            return Response(status_code=204, headers=self.headers)
        return JSONResponse(state, headers=self.headers)

    def _get(self, path: str, work: Callable[[Request], object]) -> Route:
        return Route(f"/api/{path}", lambda request: self._answer(work(request)))

    def _post(
        self, path: str, body: type[Body], work: Callable[[Request, Body], object], **limits: Any
    ) -> Route:
        async def endpoint(request: Request) -> Response:
            sent = body.model_validate_json(await request.body())
            return self._answer(await run_in_threadpool(work, request, sent))

        return Route(f"/api/{path}", endpoint, methods=["POST"], **limits)

    def _joining(self, address: str) -> State:
        url = self.access.url(address)
        code = segno.make(url, micro=False).svg_inline(omitsize=True, light="#fff")
        others = [other for other in self.access.addresses if other != address]
        return {"url": url, "code": code, "others": others}

    def home(self, request: Request) -> State:
        room, shared = self.room, self.machine.recipe.shared
        real = sorted(key for key in room.class_keys() if shared and not key[1])
        return {
            "tables": summaries_of(room.tables.values()),
            "classes": [{"number": k[0] + 1, "name": room.shared_class(k).memo.name} for k in real],
            "others": [
                {"key": key, "code": log.code, "name": log.name} for key, log in self.others.items()
            ],
            "notices": room.faults,
            "join": self._join,
            "canReport": len(room.real_tables_with_games) > 1,
        }

    def choose_address(self, request: Request, chosen: ChosenAddress) -> State:
        if chosen.address in self.access.addresses:
            self._join = self._joining(chosen.address)
        return self.home(request)

    def positions(self, request: Request, wanted: WantedPositions) -> State:
        if not 0 <= min(wanted.ids) <= max(wanted.ids) < len(self.machine.graph):
            raise HTTPException(404)
        return batch_data(self.machine, with_next(self.machine, np.array(wanted.ids)))

    def add(self, request: Request, new: NewTable) -> int:
        return self.room.add(new.name, new.virtual).number

    def load(self, request: Request, upload: Upload) -> list[int]:
        lost = table_numbered(self.room, str(upload.table)) if upload.table else None
        return [table.number for table in self.room.load(tidy_name(upload.name), upload.file, lost)]

    def table(self, request: Request) -> State | None:
        table = table_numbered(self.room, request.path_params["number"])
        with table.held():
            is_same = request.query_params.get("seen") == table.version
            return None if is_same else table_state(self.room, table)

    @contextmanager
    def _as_seen(self, request: Request, seen: Seen) -> Iterator[KeptTable]:
        table = table_numbered(self.room, request.path_params["number"])
        with table.held():
            if seen.version != table.version or self.room.tables.get(table.number) is not table:
                raise HTTPException(409)
            yield table

    def commit(self, request: Request, press: TablePress) -> State:
        with self._as_seen(request, press) as table:
            self.room.commit(table, press.memo, press.edit)
            return table_state(self.room, table)

    def hint(self, request: Request, seen: Seen) -> State:
        with self._as_seen(request, seen) as table:
            game = GameInProgress(table.session.replay)
            edges, chance = play_taps(game, table.memo.starter, table.memo.taps).hint() or ((), 0)
        return {"moves": [self.machine.graph.move_of(e).name for e in edges], "chance": chance}

    def switch(self, request: Request, seen: Seen) -> State | None:
        with self.room.lock, self._as_seen(request, seen) as table:
            self.room.remove(table, switch=True)
        return self.table(request)

    def remove(self, request: Request, seen: Seen) -> None:
        with self.room.lock, self._as_seen(request, seen) as table:
            self.room.remove(table)

    def standings(self, request: Request) -> State:
        """The forecast has the guide's slips, unless every table is virtual."""
        if (opponent := request.query_params.get("against")) not in OPPONENTS:
            raise HTTPException(404)
        tables = self.room.open_tables
        summaries, real = summaries_of(tables), [table for table in tables if not table.virtual]
        slips = USUAL_SLIPS if real or not tables else Slips()
        played = [
            [len(t.standing.results) for t in some if t.standing.results] for some in (real, tables)
        ]
        for summary, table in zip(summaries, tables, strict=True):
            summary["results"] = table.standing.results[:LONGEST]
        band = self.bands.get(defeats_band, opponent, slips, games_shown(played[0] or played[1]))
        return {"tables": summaries, "slips": slips.most, "join": self._join, **band}

    def display(self, request: Request) -> State | None:
        """Of one table, or else of whichever was tapped last."""
        number, seen = (request.query_params.get(name, "") for name in ("number", "seen"))
        latest = max(self.room.open_tables, key=lambda table: table.memo.tapped, default=None)
        if not (table := table_numbered(self.room, number) if number else latest):
            return {"table": None} if seen else None
        with table.held():
            if seen == (version := f"{table.version}-{date.today()}"):
                return None
            story = story_of(table.session.replay)
            return {"table": {**table_state(self.room, table), "version": version, "story": story}}

    def _class_state(self, key: tuple[int, bool]) -> State:
        state = class_state(self.room, key)
        band = self.bands.get(class_band, min(state["groups"], MOST_GROUPS))
        return {**state, **band, "join": self._join}

    def shared_class(self, request: Request) -> State:
        keys = {str(key[0] + 1): key for key in self.room.class_keys() if not key[1]}
        if (number := request.query_params.get("number")) and number not in keys:
            raise HTTPException(404)
        return self._class_state(keys[number] if number else self.room.shown_class())

    def commit_class(self, request: Request, press: ClassPress) -> State:
        key = press.number - 1, press.virtual
        with self.room.lock:
            known = key in {*self.room.class_keys(), self.room.shown_class()}
            if not known or press.version != self.room.shared_class(key).version:
                raise HTTPException(409)
            self.room.shared_class(key).keep(press.memo)
        return self._class_state(key)
