"""Thirty tables play at once on one real server."""

import csv
import json
import random
import re
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory

from kit.text.blocks import Blocks, Heading, ReportTable
from simulator.machine.machine import load_machine

TABLES, SECONDS = 30, 30
PAUSES = (1.0, 0.25, 0)  # mean seconds between one table's taps
BUTTON = re.compile(r'data-action="(move|bead)" value="([^"]*)"(?: class=""|>)')  # none that asks


class Page:
    def __init__(self, port: int, path: str) -> None:
        self.connection, self.path = HTTPConnection("127.0.0.1", port), path
        self.html = self.version = ""

    def ask(self, press: dict | None = None) -> str | None:
        headers = {"x-version": self.version, "content-type": "application/json"}
        body = press and json.dumps({**press, "version": self.version}).encode()
        self.connection.request("POST" if press else "GET", self.path, body, headers)
        answer = self.connection.getresponse()
        self.html = answer.read().decode() or self.html
        if answer.status >= 300:
            raise SystemExit(f"{self.path} answered {answer.status}")
        self.version = answer.getheader("x-version", "")
        return answer.getheader("location")


def play(page: Page, pause: float, end: float) -> tuple[list[float], list[list[str]]]:
    """The taps' times, and the human's moves in each saved game."""
    chance, times, games, moves = random.Random(page.path), [], [], []
    poll_at = time.monotonic() + chance.random()
    page.ask()
    while time.monotonic() < end:
        tap_at = time.monotonic() + chance.uniform(0, 2 * pause)
        while poll_at < tap_at:
            time.sleep(max(0, poll_at - time.monotonic()))
            page.ask()
            poll_at = time.monotonic() + 1
        time.sleep(max(0, tap_at - time.monotonic()))
        action, value = chance.choice(BUTTON.findall(page.html) or [("next", "")])
        began = time.perf_counter()
        page.ask({"action": action, "value": value})
        times.append(time.perf_counter() - began)
        moves += [value] * (action == "move")
        if 'id="next"' in page.html:
            games.append(moves)
            moves = []
    return times, games


def human_moves(log: Path, human: int) -> list[list[str]]:
    if not log.exists():
        return []
    with log.open(encoding="utf-8-sig", newline="") as file:
        return [row["moves"].split()[human::2] for row in csv.DictReader(file) if row["moves"]]


def measure(game: str, pause: float, out: Path) -> list[str]:
    human = 1 - load_machine(game).side
    line = [sys.executable, "-m", "kit", "serve", game, "--port=0", "--no-browser", f"--out={out}"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r":(\d+)/", server.stdout.readline())[1])
            projector, home = Page(port, "/projector"), Page(port, "/")
            while "<polyline" not in projector.html:  # the first forecast may need compiling
                projector.ask()
                time.sleep(0.5)
            pages = [Page(port, home.ask({"action": "real"})) for _ in range(TABLES)]
            end = time.monotonic() + SECONDS
            with ThreadPoolExecutor(TABLES) as pool:
                running = [pool.submit(play, page, pause, end) for page in pages]
                while time.monotonic() < end:
                    projector.ask()
                    time.sleep(1)
                times, games = zip(*(table.result() for table in running), strict=True)
        finally:
            server.kill()
    [folder] = out.iterdir()
    logs = [human_moves(folder / f"table-{number}.csv", human) for number in range(1, TABLES + 1)]
    if logs != list(games):
        raise SystemExit("The logs differ from the games that were played.")
    taps = [1000 * seconds for table in times for seconds in table]
    cuts = statistics.quantiles(taps, n=100)
    found = len(taps) / SECONDS, cuts[49], cuts[94], sum(map(len, games))
    return [f"`{game}`", f"{pause} s", *(f"{figure:,.0f}" for figure in found)]


def section() -> Blocks:
    rows = []
    for game in ("hexapawn", "menace"):
        for pause in PAUSES:
            with TemporaryDirectory() as folder:
                rows.append(measure(game, pause, Path(folder)))
    yield Heading("A room of tablets")
    header = ["Kit", "Mean pause between a table's taps", "Taps a second", "Median answer, ms"]
    yield ReportTable([*header, "95% within, ms", "Games, all logged"], rows)
    yield (
        f"{TABLES} tables tap at random for {SECONDS} seconds, with the projector open. The "
        "server is then killed, and every game that a table was told is saved must be in its "
        "log, once and with the same moves. The players share the server's cores, and the times "
        "leave out Wi-Fi and the browser's drawing."
    )
