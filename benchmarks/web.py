"""Thirty tables play at once on one real server."""

import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from kit.logs.reading import read_log
from kit.text.blocks import Blocks, Heading, ReportTable
from simulator.machine.machine import Machine, load_machine
from tests.kit.web.serving import Tab, client_for, command

TABLES, SECONDS = 30, 20
PAUSES = (1.0, 0.25)  # mean seconds between one table's taps
PROJECTOR = "/api/standings?against=explorer"


def play(url: str, machine: Machine, number: int, pause: float) -> tuple[list[float], Tab]:
    """The times of its taps. Like a page, it also asks for news every second."""
    chance, times, end = random.Random(number), [], time.monotonic() + SECONDS
    with client_for(url) as client:
        tab, poll_at = Tab(client, machine, number), time.monotonic() + chance.random()
        while time.monotonic() < end:
            tap_at = time.monotonic() + chance.uniform(0, 2 * pause)
            while poll_at < tap_at:
                time.sleep(max(0, poll_at - time.monotonic()))
                client.get(f"/api{tab.path}?seen={tab.state['version']}")
                poll_at = time.monotonic() + 1
            time.sleep(max(0, tap_at - time.monotonic()))
            times.append(tab.tap(tab.any_tap(chance)).raise_for_status().elapsed.total_seconds())
    return times, tab


def measure(game: str, pause: float, out: Path) -> list[str]:
    machine = load_machine(game)
    with (
        command(game, "--port=0", "--no-browser", f"--out={out}") as (_, url),
        client_for(url) as client,
        ThreadPoolExecutor(TABLES) as pool,
    ):
        while not client.get(PROJECTOR).json()["band"]:  # the first may need compiling
            time.sleep(0.5)
        numbers = [Tab.start(client, machine).number for _ in range(TABLES)]
        running = [pool.submit(play, url, machine, number, pause) for number in numbers]
        while not all(table.done() for table in running):
            client.get(PROJECTOR)
            time.sleep(1)
    times, tabs = zip(*(table.result() for table in running), strict=True)
    [folder], games = out.iterdir(), [tab.state["record"]["games"] for tab in tabs]
    for tab, count in zip(tabs, games, strict=True):
        replay = count and read_log(machine, folder / f"table-{tab.number}.csv")
        if replay and (len(replay.games), replay.kit.contents) != (count, tab.contents):
            raise SystemExit("The logs differ from the games that were played.")
    taps = [1000 * seconds for table in times for seconds in table]
    cuts = statistics.quantiles(taps, n=100)
    found = len(taps) / SECONDS, cuts[49], cuts[94], sum(games)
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
        f"{TABLES} programs that stand in for tablets tap at random for {SECONDS} seconds, with "
        "the projector open. The server is then killed, and each log must hold the games and "
        "beads that its table was last told of. The programs share the server's cores, and the "
        "times leave out Wi-Fi and the browser's drawing."
    )
