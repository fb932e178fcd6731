"""Tables and classes as the page reads them. script/types.js describes them."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from kit.logs.journal import vanished_words
from kit.text.catalogue import t
from kit.web.kept_table import KeptTable
from kit.web.memo import PageMemo
from kit.web.room import ClassKey, Room
from simulator.machine.cases import losing_slots

State = dict[str, Any]


def summary_of(table: KeptTable) -> State:
    """It may be made without holding the table."""
    standing = table.standing
    return {
        "number": table.number,
        "name": table.name,
        "virtual": table.virtual,
        "closed": table.memo.closed,
        "log": table.session.path.name,
        "lost": table.memo.games if table.lost_its_log else 0,
        "standing": {
            "score": standing.score,
            "worst": standing.worst_case,
            "unbeatableAfter": standing.unbeatable_after,
            "toFind": standing.to_find,
            "dry": [box.number for box in standing.dry],
        },
    }


def summaries_of(tables: Iterable[KeptTable]) -> list[State]:
    """As they are now."""
    tables = list(tables)
    for table in tables:
        table.glance()
    return [*map(summary_of, tables)]


def table_state(room: Room, table: KeptTable) -> State:
    session, replay, kit = table.session, table.session.replay, table.session.kit
    changed = np.flatnonzero(table.machine.start != kit.contents).tolist()
    notices = [*filter(None, [table.fault]), *table.notices]
    if table.machine.recipe.shared and table.memo.lesson < room.latest_class(table.virtual)[0]:
        notices.append(t("table.earlier-class"))
    return {
        **summary_of(table),
        "version": table.version,
        "memo": table.memo.model_dump(mode="json", include={*PageMemo.model_fields}),
        "notices": notices,
        "record": {
            "changed": [(slot, kit.contents[slot]) for slot in changed],
            "unsure": sorted(replay.unsure),
            "games": len(replay.games),
            "next": session.number,
            "due": replay.starters[0],
            "lostLast": kit.lost_last,
            "unused": table.is_unused,
            "luck": table.luck,
            "problems": len(replay.problems),
            "vanished": vanished_words(session.vanished) if session.vanished else "",
        },
    }


def class_state(room: Room, key: ClassKey) -> State:
    """All but its forecast, and the way to join."""
    (lesson, virtual), shared, tables = key, room.shared_class(key), room.tables_of(key)
    summaries = summaries_of(table for table in tables if not table.memo.closed)
    heard, name = shared.heard(tables), room.machine.bead_name
    return {
        "number": lesson + 1,
        "virtual": virtual,
        "version": shared.version,
        "memo": shared.memo.model_dump(mode="json"),
        "calls": [{"bead": name(call.slot), "round": call.round} for call in heard.calls],
        "groups": heard.groups,
        "round": heard.round,
        "toFind": int(losing_slots(room.machine, heard.kit).sum()),
        "unbeatableAfter": shared.unbeatable_after(heard),
        "tables": summaries,
        "notices": [],
    }
