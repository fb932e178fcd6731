"""The server's socket, and this computer's addresses on the local network."""

import errno
import socket
from ipaddress import IPv4Address

import ifaddr

from simulator.errors import MatchboxError

USUAL_PORT = 8961
_NOT_A_ROOM = ("docker", "br-", "veth", "vir", "vbox", "vmnet", "vmware", "tun", "utun", "hyper-v")


def listen(port: int | None, lan: bool) -> socket.socket:
    """Without a `port`, takes the usual one or the next that is free. Port 0 is any."""
    for wanted in [*range(USUAL_PORT, USUAL_PORT + 10), 0] if port is None else [port]:
        try:
            listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", wanted))
        except OSError as error:
            taken = error.errno == errno.EADDRINUSE
            cause = "another program has it" if taken else "the system does not allow it"
            continue
        # Connections inherit this. Without it, each answer can wait 40 ms for no reason.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    raise MatchboxError(
        f"Cannot use port {port or USUAL_PORT}: {cause}.", "Choose another, or leave out --port."
    )


def lan_addresses() -> list[str]:
    """From the system's list of adapters, with the one that tablets most likely reach first."""
    found = []
    for adapter in ifaddr.get_adapters():
        unlikely = adapter.nice_name.lower().startswith(_NOT_A_ROOM)
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not address.is_loopback:
                found.append((address.is_link_local, unlikely, not address.is_private, address))
    if not found:
        remedy = "Join the Wi-Fi that the tablets use, or leave out --lan."
        raise MatchboxError("This computer is not on a network.", remedy)
    return list(dict.fromkeys(str(address) for *_, address in sorted(found)))
