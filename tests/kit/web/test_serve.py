"""The command and its socket."""

import os
import random
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
import ifaddr
import pytest

from kit.logs.reading import read_log
from kit.web import network
from simulator.errors import MatchboxError
from tests.kit.web.serving import Tab, client_for, command
from tests.support import built_in, run

ONE_ADDRESS = "import kit.web.network as network; network.lan_addresses = lambda: ['192.0.2.7']"
SAYS_WHAT_IT_OPENS = "import webbrowser; webbrowser.open = lambda url: print(url, flush=True)"


def test_it_listens_on_loopback_and_moves_on_from_a_taken_port(monkeypatch):
    with network.listen(0, lan=False) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(network, "USUAL_PORT", port)
        with network.listen(None, lan=False) as free:
            assert free.getsockname()[0] == "127.0.0.1" and free.getsockname()[1] != port
        ran = run("serve", "nim-8", "--port", port, "--no-browser")
    assert ran.status == 2 and f"Cannot use port {port}" in ran.err
    assert not Path("out").exists()


def test_the_likeliest_address_comes_first_and_none_is_a_message(monkeypatch):
    listed = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "a": "169.254.1.1", "b": "192.168.1.9"}
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in listed.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "_routing_table", str)
    assert network.lan_addresses() == ["192.168.1.9", "172.17.0.1", "169.254.1.1"]
    del adapters[1:]
    ran = run("serve", "nim-8", "--lan")
    assert ran.status == 2 and "not on a network" in ran.err


@pytest.mark.parametrize(
    "routes",
    [
        "Iface\tDestination\tGateway\nwlan0\t00000000\t0101140A\t0003\n",
        "Destination  Gateway  Flags\n0/1  10.8.0.1  UGSc\ndefault  10.20.1.1  UGScg  en0\n",
        " 0.0.0.0  0.0.0.0  10.8.0.1  10.8.0.2  5\n 0.0.0.0  0.0.0.0  10.20.1.1  10.20.1.7  35\n",
    ],
)
def test_the_default_routes_address_goes_before_a_tunnels_or_a_virtual_adapters(
    monkeypatch, routes
):
    listed = {"TAP-Windows Adapter V9": "10.8.0.2", "Realtek PCIe GbE": "10.0.0.5",
              "VirtualBox Host-Only": "10.0.56.1", "Intel(R) Wi-Fi 6": "10.20.1.7"}  # fmt: skip
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in listed.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "_routing_table", lambda: routes)
    assert network.lan_addresses() == ["10.20.1.7", "10.0.0.5", "10.0.56.1", "10.8.0.2"]


def test_a_port_is_taken_if_either_address_has_it(monkeypatch):
    """As on macOS and Windows, where the server's own socket would not notice."""
    with network.listen(0, lan=False) as taken:
        monkeypatch.setattr(network.socket, "create_server", pytest.fail)
        with pytest.raises(MatchboxError, match="another program has it"):
            network.listen(taken.getsockname()[1], lan=True)


def test_the_teacher_can_switch_the_codes_address(serve):
    client = serve(addresses=["192.0.2.7", "192.0.2.8"])[1]
    assert "http://192.0.2.7:" in client.get("/api/room").json()["join"]["url"]
    client.post("/api/address", json={"address": "192.0.2.8"})
    assert "http://192.0.2.8:" in client.get("/api/room").json()["join"]["url"]


def keep_tapping(url, number, saved):
    """About once a second, until the server has gone. `saved` counts what it has confirmed."""
    rng = random.Random(number)
    with client_for(url) as client, suppress(httpx.TransportError):
        tab = Tab(client, built_in("hexapawn"), number)
        while tab.tap(tab.any_tap(rng)).status_code == 200:
            saved[number] = tab.state["record"]["games"]
            time.sleep(rng.uniform(0, 2))
        pytest.fail("A tap was refused.")


def test_thirty_tables_lose_no_game_when_the_server_is_killed():
    saved, machine = Counter(), built_in("hexapawn")
    with (
        ThreadPoolExecutor(30) as pool,
        command("hexapawn", "--port", 0, "--no-browser") as (_, url),
        client_for(url) as client,
    ):
        numbers = [Tab.start(client, machine).number for _ in range(30)]
        tables = [pool.submit(keep_tapping, url, number, saved) for number in numbers]
        while sum(dict(saved).values()) < 30 and not any(table.done() for table in tables):
            time.sleep(0.05)
    assert [table.result() for table in tables] == [None] * 30
    [folder] = Path("out/hexapawn").iterdir()
    for number, games in (+saved).items():
        replay = read_log(machine, folder / f"table-{number}.csv")
        assert games <= len(replay.games) <= games + 1 and not replay.problems


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_lan_opens_the_page_with_its_key_and_ctrl_c_stops_tidily():
    before = f"{ONE_ADDRESS}\n{SAYS_WHAT_IT_OPENS}"
    with command("nim-8", "--port", 0, "--lan", before=before) as (process, url):
        assert f"{url}\n" in iter(process.stdout.readline, "")
        address, key = url.split("?key=")
        with client_for(address) as client:
            assert len(key) >= 24 and client.get("/").status_code == 403
            assert client.get(url, follow_redirects=True).status_code == 200
            Tab.start(client, built_in("nim-8")).play("1K")
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
    assert '"1K"' in next(Path("out").rglob("table-1.json")).read_text("utf-8")
    port = address.split(":")[2].strip("/")
    with (
        command("nim-8", "--port", port, "--lan", "--no-browser", before=before),
        client_for(address) as again,
    ):
        assert again.get("/tables/1").status_code == 403
        again.cookies = client.cookies  # a tablet that joined before the restart
        assert again.get("/api/tables/1").json()["memo"]["taps"] == [["bead", "1K"]]
