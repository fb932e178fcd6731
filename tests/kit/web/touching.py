"""Using a page in a browser, and seeing whether it can be read."""

import json
from pathlib import Path

from playwright.sync_api import expect

from kit.text.catalogue import remembered
from kit.web.page import PLAY, play_files
from tests.support import FIXTURES, built_in

_FAULTS = Path(__file__).with_name("layout_faults.js").read_text("utf-8")
_SHOWN = "main[data-shown]:not([aria-busy])"
# It returns once the page has shown its answer.
_PRESS = """async ([selector, fields]) => {
  const main = document.querySelector("main");
  const idle = async () => {
    while (main.hasAttribute("aria-busy")) await new Promise((done) => setTimeout(done));
  };
  await idle();
  for (const [name, value] of Object.entries(fields)) {
    const input = main.querySelector(`[name="${name}"]`);
    if (input.type === "checkbox") input.checked = Number(value) > 0;
    else input.value = value;
  }
  main.querySelector(selector).click();
  await idle();
  return document.querySelector("#alarm").outerHTML + main.innerHTML;
}"""


@remembered(32)
def page_of(machine):
    return play_files(machine)[PLAY]


def file_for(game="hexapawn"):
    """The address of its play.html."""
    machine = built_in(game) if isinstance(game, str) else game
    (path := Path(f"{machine.code}.html")).write_bytes(page_of(machine))
    return path.absolute().as_uri()


def layout_faults(page):
    """Text that covers other text, or that is cut off."""
    page.evaluate("dispatchEvent(new Event('resize'))")
    return page.evaluate(_FAULTS)


def visit(page, address):
    page.goto(str(address))
    page.locator(_SHOWN).wait_for()
    return page


def start(page, address, kind="real", name="Reds"):
    visit(page, address).locator("[name=name]").fill(name)
    page.locator(f"#{kind}").press("Enter")
    page.locator(f"{_SHOWN} #game").wait_for()
    return page


def tap(page, *names, settle=0):
    """Touches buttons by the names that a screen reader gives them.

    To touch one spot twice, let it `settle` for the milliseconds of a double tap.
    """
    for name in names:
        shown = page.locator(_SHOWN).get_attribute("data-shown")
        page.locator("main").get_by_role("button", name=name).tap()
        expect(page.locator(_SHOWN)).not_to_have_attribute("data-shown", shown)
        page.wait_for_timeout(settle)


def press(page, *buttons, **fields):
    """Each is a selector, or else a button's value. Returns the HTML after the last."""
    for button in buttons:
        selector = button if button[0] in "#[." else f'button[value="{button}"]'
        html = page.evaluate(_PRESS, [selector, fields])
    return html


def download(page, button="#download", name="log.csv"):
    with page.expect_download() as coming:
        press(page, button)
    coming.value.save_as(name)
    return Path(name)


def load(page, data, name="old.csv"):
    page.locator("#load").set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})


def restore(page, fixture):
    """Gives the browser what a released play.html kept in it."""
    kept = json.loads((FIXTURES / "browser" / fixture).read_bytes())
    page.evaluate("kept => Object.assign(localStorage, kept)", kept)


def other_tab(page, address=None):
    """One that never asks for news by itself, as if it were in the background."""
    other = page.context.new_page()
    other.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")
    return visit(other, address or page.url)
