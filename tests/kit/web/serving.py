"""A real server on loopback, and ways to tap its pages."""

import csv
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import pytest

from kit.web.app import make_server
from kit.web.edits import play_taps
from kit.web.guard import Access
from kit.web.network import listen
from kit.web.room import Room
from simulator.history.in_progress import GameInProgress
from simulator.history.replay import Replay

CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def serving(machine, port=0, **access):
    """Yields the room and its address."""
    with (
        listen(port, lan=False) as listener,
        closing(Room(machine, Path("out").absolute(), 1)) as room,
    ):
        port = listener.getsockname()[1]
        server = make_server(room, Access(port, **access))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        while thread.is_alive() and not server.started:
            time.sleep(0.005)
        try:
            yield room, f"http://127.0.0.1:{port}"
        finally:
            server.should_exit = True
            thread.join()


def client_for(url):
    return httpx.Client(base_url=url, trust_env=False, verify=False, timeout=120)


def program(*names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not on PATH")


def chromium_path():
    """The headless shell opens a page in half the time."""
    return program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def rows_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


class Tab:
    """Stands in for one table's page, and plays with the Python machine."""

    def __init__(self, client, machine, number):
        self.client, self.machine, self.number = client, machine, number
        self.path = f"/tables/{number}"
        self.reload()

    @classmethod
    def start(cls, client, machine, virtual=False, name=""):
        answer = client.post("/api/tables", json={"name": name, "virtual": virtual})
        assert answer.status_code == 200, answer.text
        return cls(client, machine, answer.json())

    def reload(self):
        self.state = self.client.get(f"/api{self.path}").json()
        return self

    @property
    def notices(self):
        return " ".join(self.state["notices"])

    @property
    def contents(self):
        changed = dict(self.state["record"]["changed"])
        return [changed.get(slot, beads) for slot, beads in enumerate(self.machine.start.tolist())]

    def post(self, to="", **body):
        answer = self.client.post(
            f"/api{self.path}{to}", json={"version": self.state["version"], **body}
        )
        if answer.status_code == 200 and "memo" in answer.json():
            self.state = answer.json()
        return answer

    def commit(self, edit=None, **memo):
        return self.post(memo={**self.state["memo"], **memo}, edit=edit)

    def train(self, games, opponent):
        return self.commit({"kind": "train", "games": games, "opponent": opponent})

    def game(self, taps):
        replay = Replay(self.machine)
        replay.recount(dict(enumerate(self.contents)))
        return play_taps(GameInProgress(replay), None, taps).round

    def tap(self, name):
        """A move or a bead. It leaves out the checklist of a game that this ends."""
        kind = "bead" if name[0].isdigit() or name == "empty" else "move"
        played = self.game(taps := [*self.state["memo"]["taps"], [kind, name]])
        if played.result is None:
            return self.commit(taps=taps)
        row = {"moves": " ".join(played.move_names())}
        return self.commit({"kind": "game", "taps": taps, "starter": 0, "rows": [row]}, taps=[])

    def play(self, *games):
        """Moves and beads, such as `b1-b2 2K`."""
        for name in " ".join(games).split():
            assert (answer := self.tap(name)).status_code == 200, answer.text
        return self

    def any_tap(self, rng):
        played = self.game(self.state["memo"]["taps"])
        if not played.box:
            graph = self.machine.graph
            return graph.move_of(rng.choice(graph.edges(played.position))).name
        held = [slot for slot in played.box.slots if played.kit.contents[slot]]
        return self.machine.bead_name(rng.choice(held)) if held else "empty"


@contextmanager
def command(*arguments, before=""):
    """Runs `matchbox serve` as a process of its own. Yields it and the address that it prints."""
    code = f"{before}\nfrom kit.cli import main\nmain()"
    line = [sys.executable, "-c", code, "serve", *map(str, arguments)]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.kill()
