from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.kit.web.serving import CHROMIUM_FLAGS, Tab, chromium_path, client_for, serving
from tests.kit.web.touching import file_for
from tests.support import built_in

PHONE = {"width": 390, "height": 844}
expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    path = chromium_path()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture
def page(browser):
    """It agrees to whatever it is asked, and lists that in `page.asked`."""
    errors, asked = [], []
    with browser.new_context(viewport=PHONE, has_touch=True, reduced_motion="reduce") as context:
        context.set_default_timeout(15_000)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("dialog", lambda d: (asked.append(d.message or d.type), d.accept()))
        page = context.new_page()
        page.asked = asked
        yield page
    assert not errors


@pytest.fixture
def serve():
    """Starts a server for a built-in or a machine. Gives its room, and a client for it."""
    with ExitStack() as stack:

        def start(game="hexapawn", **access):
            machine = built_in(game) if isinstance(game, str) else game
            room, url = stack.enter_context(serving(machine, **access))
            client = stack.enter_context(client_for(url))
            client.start = lambda *given, **named: Tab.start(client, machine, *given, **named)
            return room, client

        yield start


@pytest.fixture(params=["file", "served"])
def either_store(request, serve):
    """Gives a kit's address: that of its play.html, and then that of a server."""

    def address(game="hexapawn"):
        return file_for(game) if request.param == "file" else str(serve(game)[1].base_url)

    return address
