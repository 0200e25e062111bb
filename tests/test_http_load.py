"""Heavy requests beside light ones, and a database that goes away."""

import socket
import socketserver
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from itertools import islice
from urllib.parse import urlsplit

import pytest

import suchlike
from suchlike.web.app import create_app
from suchlike.web.lanes import PLACES

LIGHT = {"example": ["China", "India"]}


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("suggest", LIGHT | {"limit": 10_000}),
        ("suggest", {"example": ["China"] * 1000}),
        ("suggest", LIGHT | {"model": "knn"}),
        ("batch", [{"question": "suggest", **LIGHT}] * 100),
    ],
    ids=["results", "examples", "model", "batch"],
)
def test_light_requests_are_answered_while_heavy_ones_wait(demo, monkeypatch, path, body):
    app, go, answer = create_app(demo), threading.Event(), demo.database.answer

    def held(*asked):
        if threading.current_thread() is not threading.main_thread():
            assert go.wait(60)
        return answer(*asked)

    monkeypatch.setattr(demo.database, "answer", held)
    with ThreadPoolExecutor(PLACES + 3) as pool:
        heavy = [
            pool.submit(app.test_client().post, f"/api/v1/{path}", json=body)
            for _ in range(PLACES + 3)
        ]
        try:
            refused = [each.result() for each in islice(as_completed(heavy, 20), 3)]
            light = app.test_client().post("/api/v1/suggest", json=LIGHT)
            waiting = [each for each in heavy if not each.done()]
        finally:
            go.set()
    assert [(each.status_code, each.headers["Retry-After"]) for each in refused] == [(503, "1")] * 3
    assert light.json["results"][0]["name"] == "Brazil"
    assert [each.result().status_code for each in waiting] == [200] * PLACES


class Relay(socketserver.ThreadingTCPServer):
    """Stands between the service and Neo4j, and can be cut."""

    daemon_threads = True

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), None)
        self.target, self.up, self.links = target, True, []

    def finish_request(self, near, _):
        if self.up:
            with socket.create_connection(self.target) as far:
                self.links.append(near)
                threading.Thread(target=self.pump, args=(far, near), daemon=True).start()
                self.pump(near, far)

    @staticmethod
    def pump(source, sink):
        with suppress(OSError):
            while data := source.recv(2**16):
                sink.sendall(data)

    def cut(self):
        self.up = False
        for link in self.links:
            with suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def relay(neo4j_environment):
    address = urlsplit(neo4j_environment["NEO4J_URI"])
    with Relay((address.hostname, address.port or 7687)) as relay:
        threading.Thread(target=relay.serve_forever, args=[0.01], daemon=True).start()
        yield relay
        relay.shutdown()


@pytest.mark.parametrize("public", [False, True])
def test_an_outage_is_a_503_and_ends_by_itself(demo, relay, neo4j_auth, public):
    uri = f"bolt://127.0.0.1:{relay.server_address[1]}"
    paths = ["/api/v1/health", "/api/v1/suggest?example=China"]
    with suchlike.connect(uri, auth=neo4j_auth, graph=demo.graph, cache_mb=0) as kb:
        http = create_app(kb, public=public).test_client()
        before = [http.get(path).json for path in paths]
        relay.cut()
        during = [http.get(path) for path in paths]
        relay.up = True
        after = [http.get(path).json for path in paths]
    for response in during:
        assert (response.status_code, response.json["error"]["code"]) == (503, "unavailable")
        assert (uri in response.text) is not public
        assert neo4j_auth[1] not in response.text
    assert after == before
    assert after[1]["results"]
