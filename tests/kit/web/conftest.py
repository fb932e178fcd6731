from contextlib import ExitStack

import pytest

from tests.kit.web.serving import client_for, serving
from tests.support import built_in


@pytest.fixture
def serve():
    """Starts a server for a built-in or a machine, and gives its room and a client."""
    with ExitStack() as stack:

        def start(game="hexapawn", **access):
            machine = built_in(game) if isinstance(game, str) else game
            room, url = stack.enter_context(serving(machine, **access))
            return room, stack.enter_context(client_for(url))

        yield start
