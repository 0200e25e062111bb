"""What is the HTTP client's own: addresses, proxies, retries, and servers that are not ours."""

import json
import socket
import threading
from contextlib import ExitStack, suppress

import pytest
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import make_server
from werkzeug.wrappers import Response

import suchlike
from suchlike.web.app import create_app


@pytest.fixture
def host():
    """Serves a WSGI application on loopback, and gives its address."""
    with ExitStack() as stack:

        def start(app):
            server = stack.enter_context(make_server("127.0.0.1", 0, app))
            threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
            stack.callback(server.shutdown)
            return f"http://127.0.0.1:{server.port}"

        yield start


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


def failure(url, **options):
    with (
        pytest.raises(suchlike.SuchlikeError) as caught,
        suchlike.connect(url, **options) as kb,
    ):
        kb.graphs()
    return caught.value


def test_results_are_typed_all_the_way_down(service_url, demo):
    with suchlike.connect(service_url, graph=demo.graph) as kb:
        assert kb.why("Brad Pitt", "Fight Club") == demo.why("Brad Pitt", "Fight Club")
        assert kb.suggest({"China"}, within=("India",)) == demo.suggest("China", within=["India"])


@pytest.mark.parametrize(
    "ask",
    [
        lambda kb: kb.suggest(["Brasil"]),
        lambda kb: kb.suggest(["China"], model="magic"),
        lambda kb: kb.suggest(["China"], limit=0),
        lambda kb: kb.using("never-loaded").search("a"),
    ],
)
def test_errors_are_those_of_a_direct_connection(service_url, demo, ask):
    with pytest.raises(suchlike.SuchlikeError) as direct:
        ask(demo)
    with (
        suchlike.connect(service_url, graph=demo.graph) as kb,
        pytest.raises(direct.type) as remote,
    ):
        ask(kb)
    assert remote.value.to_dict() == direct.value.to_dict()


@pytest.mark.parametrize("path", ["/kb", "/kb/", "/kb/api/v1/", "/kb/?graph=demo#sets"])
def test_an_address_may_have_a_path_prefix(host, demo, path):
    url = host(DispatcherMiddleware(Response(status=404), {"/kb": create_app(demo)}))
    with suchlike.connect(url + path, graph=demo.graph) as kb:
        assert kb.entity("china").name == "China"


def test_loopback_never_goes_through_a_proxy(service_url, demo, host, monkeypatch):
    proxy = host(Response("proxied", status=502))
    for name in "http_proxy", "all_proxy", "HTTP_PROXY", "ALL_PROXY":
        monkeypatch.setenv(name, proxy)
    for name in "no_proxy", "NO_PROXY":
        monkeypatch.delenv(name, raising=False)
    with suchlike.connect(service_url, graph=demo.graph) as kb:
        assert kb.entity("china").name == "China"


def test_an_unreachable_service_is_named_and_the_token_is_not(closed_port):
    error = failure(closed_port, token="correct-horse")
    assert type(error) is suchlike.UnavailableError
    assert f"{closed_port} cannot be reached" in error.message
    assert "horse" not in error.message


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (200, "<html>"),
        (200, '{"results": 1}'),
        (204, ""),
        (301, ""),
        (400, '{"error": "no"}'),
        (404, "[]"),
        (502, "Bad Gateway"),
    ],
)
def test_another_kind_of_server_is_unavailable(host, status, body):
    error = failure(host(Response(body, status)))
    assert type(error) is suchlike.UnavailableError
    assert f"did not answer as suchlike does ({status}" in error.message


def test_a_server_that_echoes_does_not_put_the_token_in_the_error():
    def echo():
        connection, _ = listener.accept()
        with connection, suppress(OSError):
            lines = connection.recv(2**16).split(b"\r\n")
            connection.sendall(next(line for line in lines if b"Bearer" in line) + b"\r\n\r\n")
            while connection.recv(2**16):
                pass

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=echo, daemon=True).start()
        error = failure(f"http://127.0.0.1:{listener.getsockname()[1]}", token="correct-horse")
    assert type(error) is suchlike.UnavailableError
    assert "horse" not in error.message


@pytest.mark.parametrize("url", ["http://", "http://me:horse@localhost", "http://localhost:99999"])
def test_a_wrong_address_is_refused_without_quoting_it(url):
    error = failure(url)
    assert error.details == {"parameter": "target"}
    assert "horse" not in error.message


def test_a_token_that_no_header_can_carry_is_refused_without_quoting_it(closed_port):
    error = failure(closed_port, token="correct\nhorse")
    assert error.details == {"parameter": "token"}
    assert "horse" not in error.message


def test_a_busy_service_is_asked_again(host):
    busy = json.dumps({"error": {"code": "unavailable", "message": "Busy.", "retry_after": 0.01}})
    answers = [Response(busy, 503), Response(busy, 503), Response('{"results": []}')]
    with suchlike.connect(host(lambda *request: answers.pop(0)(*request))) as kb:
        assert kb.graphs().to_dicts() == []
    assert not answers
