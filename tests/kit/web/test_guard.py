"""Who gets in. Every request goes to the test's own server on loopback."""

import pytest

NEW = {"name": "Reds"}
PAGES = ["/", "/tables/1", "/tables/1/log.csv", "/projector", "/paper", "/api/room"]


def test_other_host_names_are_refused(serve):
    client = serve()[1]
    port = client.base_url.port
    for host in (f"example.test:{port}", f"localhost.example.test:{port}", "localhost:1", "[", ""):
        assert client.get("/", headers={"host": host}).status_code == 400
    assert client.get("/", headers={"host": f"LocalHost:{port}"}).status_code == 200


def test_other_sites_cannot_write_or_frame_the_page(serve):
    room, client = serve()
    for headers in (
        {"origin": "http://example.test"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
        {"sec-fetch-site": "same-site"},
        {"content-type": "text/plain"},
    ):
        assert client.post("/api/tables", json=NEW, headers=headers).status_code == 403
    assert not room.tables
    assert (
        client.post("/api/tables", json=NEW, headers={"origin": str(client.base_url)}).status_code
        == 200
    )
    assert "frame-ancestors 'none'" in client.get("/").headers["content-security-policy"]


def test_large_requests_are_refused_whether_or_not_they_say_so(serve):
    room, client = serve()
    body = b'{"name": "Reds"' + b" " * 300_000 + b"}"
    for content in (body, iter([body])):
        answer = client.post(
            "/api/tables", content=content, headers={"content-type": "application/json"}
        )
        assert answer.status_code == 413
    assert not room.tables


def test_nonsense_gets_a_message_and_changes_nothing(serve):
    room, client = serve()
    tab, json = client.start(), {"content-type": "application/json"}
    for body in (b"", b"[]", b"\xff", b"[" * 5000, b'{"version": 1}', b'{"version": "\\ud800"}'):
        answer = client.post("/api/tables/1", content=body, headers=json)
        assert answer.status_code == 400 and answer.json()["error"]
    counts = [{"kind": "count", "counts": each} for each in ({}, {"999": 1}, {"0": -1})]
    for edit in [*counts, *({"kind": kind} for kind in ("game", "take-back", "restore", "dance"))]:
        assert tab.commit(edit).status_code == 400, edit
    tables = [f"{at}/tables/{number}" for number in ("2", "²", "9" * 5000) for at in ("", "/api")]
    for path in (*tables, "/api/standings?against=x", "/api/class", "/others/..%2f..%2fx.csv"):
        assert client.get(path).status_code == 404, path
    for ids in ([-1], [10**30]):
        assert client.post("/api/positions", json={"ids": ids}).status_code == 404
    assert room.tables[1].is_unused


@pytest.mark.parametrize("name", ["127.0.0.1", "192.0.2.7"])
def test_with_a_key_nothing_opens_without_it(serve, name):
    room, client = serve(addresses=["192.0.2.7"], key="sesame")
    client.headers["host"] = f"{name}:{client.base_url.port}"
    for path in (*PAGES, "/?key=", "/?key=sesam", "/?key=é"):
        assert client.get(path).status_code == 403
    assert client.post("/api/tables", json=NEW).status_code == 403
    assert not room.tables
    welcome = client.get("/?key=sesame")
    assert (welcome.status_code, welcome.headers["location"]) == (303, "/")
    assert "HttpOnly" in welcome.headers["set-cookie"]
    assert client.post("/api/tables", json=NEW).status_code == 200
    assert f"http://192.0.2.7:{client.base_url.port}/?key=sesame" in client.get("/api/room").text
