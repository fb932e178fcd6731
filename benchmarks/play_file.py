"""Times play.html in Chromium, opened from a folder."""

import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from kit.text.blocks import Blocks, Heading, ReportTable
from kit.web.page import PLAY, play_files
from simulator.machine.machine import load_machine
from tests.kit.web.serving import CHROMIUM_FLAGS, chromium_path

TAPS = 300
TIME_A_TAP = """async (selector) => {
  const main = document.querySelector("main");
  const buttons = main.querySelectorAll(selector);
  const answered = new Promise((done) => {
    new MutationObserver(done).observe(main, { attributeFilter: ["data-shown"] });
  });
  const began = performance.now();
  buttons[Math.floor(Math.random() * buttons.length)].click();
  await answered;
  main.getBoundingClientRect();
  return performance.now() - began;
}"""
ANY_TURN = '[data-action="move"], [data-action="shake"], #next'


def measure(page, game: str, folder: Path) -> list[str]:
    began = time.perf_counter()
    data = play_files(load_machine(game))[PLAY]
    making = time.perf_counter() - began
    (path := folder / f"{game}.html").write_bytes(data)
    page.goto(path.as_uri())
    page.locator("#virtual").press("Enter")
    page.locator("#game").wait_for()
    page.get_by_label("Coach").check()
    training = page.evaluate(TIME_A_TAP, "#train-1000")
    taps = [page.evaluate(TIME_A_TAP, ANY_TURN) for _ in range(TAPS)]
    return [
        f"`{game}`",
        f"{len(data) / 1000:,.0f} kB",
        f"{making:.1f} s",
        f"{statistics.quantiles(taps, n=20)[-1]:.0f} ms",
        f"{max(taps):.0f} ms",
        f"{training / 1000:.2f} s",
    ]


def section() -> Blocks:
    header = ["Game", "Size", "Time to make", "95% of taps within", "Slowest tap", "1,000 games"]
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=CHROMIUM_FLAGS)
        page = browser.new_page(viewport={"width": 1024, "height": 768}, reduced_motion="reduce")
        page.on("dialog", lambda dialog: dialog.accept())
        rows = [measure(page, game, Path(folder)) for game in ("hexapawn", "menace")]
    yield Heading("play.html")
    yield ReportTable(header, rows)
    yield (
        f"In Chromium, opened from a folder. Each of {TAPS} taps is timed from the click until the "
        "page holds its answer and is laid out. Animation is off, as a shake waits on purpose."
    )
