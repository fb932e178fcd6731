"""`matchbox serve`"""

from typing import Annotated

from kit.cli.options import Game, MaxPositions, OutFolder, flag, switch
from kit.jobs.common import open_machine, out_folder
from kit.terminal.console import say, warn
from kit.text.catalogue import t


def serve(
    game: Game,
    port: Annotated[
        int | None, flag("0 takes any.", "8961, or a free one", min=0, max=65535)
    ] = None,
    no_browser: Annotated[bool, switch("--no-browser", "Do not open the page.")] = False,
    lan: Annotated[bool, switch("--lan", "Let tablets on your network join by a QR code.")] = False,
    out: OutFolder = None,
    seed: Annotated[
        int | None, flag("Makes virtual kits' draws repeatable.", "random", min=0)
    ] = None,
    max_positions: MaxPositions = None,
) -> None:
    """Run, log and watch kits by touch in a browser, with or without real boxes.

    Example: matchbox serve hexapawn
    """
    import secrets
    import signal
    import sys
    import threading
    import webbrowser
    from contextlib import closing, suppress

    from kit.text.names import kit_name
    from kit.web.app import make_server
    from kit.web.guard import Access, key_for
    from kit.web.network import lan_addresses, listen
    from kit.web.room import Room

    machine = open_machine(game, max_positions)
    addresses = lan_addresses() if lan else []
    seed = secrets.randbits(63) if seed is None else seed
    with listen(port, lan) as listener, closing(Room(machine, out_folder(game, out), seed)) as room:
        access = Access(listener.getsockname()[1], addresses, key_for(room.folder) if lan else "")
        server = make_server(room, access)
        for fault in room.faults:
            warn(fault)
        say(t("serve.ready", name=kit_name(machine), url=access.url()), bold=True, wrap=False)
        if lan:
            say(t("serve.tablets"))
            say("\n".join(f"  {access.url(address)}" for address in addresses), wrap=False)
        say(t("serve.saved", folder=room.folder), wrap=False)
        sys.stdout.flush()
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[access.url()], daemon=True).start()
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # stop as tidily as by Ctrl-C
        with suppress(KeyboardInterrupt):
            server.run([listener])
