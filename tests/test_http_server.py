"""`suchlike serve` as a process."""

import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx
import psutil
import pytest

import suchlike
from suchlike.core import limits
from suchlike.web.serving import serve

pytestmark = pytest.mark.skipif(os.name == "nt", reason="these are gunicorn's ways")


@pytest.fixture(scope="module")
def http(service_url):
    with httpx.Client(base_url=f"{service_url}/api/v1", trust_env=False, timeout=60) as client:
        yield client


def connection_to(url):
    return socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=60)


def exchange(url, request):
    with connection_to(url) as connection:
        connection.sendall(request)
        return connection.makefile("rb").read()


def test_a_url_holds_a_thousand_examples(http):
    examples = ["China", "India", *["The People's Republic of Erewhon"] * 998]
    assert http.get("suggest", params={"example": examples}).json()["names"] == ["China", "India"]


def test_an_overlong_url_is_refused_with_advice(service_url):
    line = b"GET /api/v1/search?q=%b HTTP/1.1\r\n\r\n" % (b"a" * 8 * limits.URL_BYTES)
    answer = exchange(service_url, line)
    assert answer.startswith(b"HTTP/1.1 414")
    assert b'"limit_exceeded"' in answer
    assert b"POST" in answer


@pytest.mark.parametrize("chunked", [False, True])
def test_an_overlong_body_is_refused(http, chunked):
    body = b" " * (2 * limits.REQUEST_BYTES)
    response = http.post("sources", content=iter([body]) if chunked else body)
    assert (response.status_code, response.json()["error"]["code"]) == (413, "limit_exceeded")


def test_a_foreign_host_name_is_refused(http):
    assert http.get("health", headers={"Host": "kb.example"}).status_code == 403


def test_many_clients_at_once_get_their_own_answers(service_url, demo):
    names = [each.name for each in demo.suggest(["China", "France"], limit=32)]
    with suchlike.connect(service_url, graph=demo.graph) as kb, ThreadPoolExecutor(32) as pool:
        answers = list(pool.map(kb.entity, names * 4))
    assert [answer.name for answer in answers] == names * 4


def test_a_port_in_use_is_one_line(run, service_url):
    port = urlsplit(service_url).port
    done = run("serve", "--port", port)
    assert done.returncode == 1
    assert done.stderr == f"Port {port} is in use. Choose another with --port.\n"


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "kb.example"])
def test_serving_beyond_loopback_needs_a_token_or_a_choice(monkeypatch, host):
    monkeypatch.setenv("SUCHLIKE_TOKEN", " ")
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("it listened"))
    with pytest.raises(suchlike.InvalidRequestError, match=r"SUCHLIKE_TOKEN.*--public"):
        serve(host=host, port=0, graph="default", public=False, workers=1)


def test_a_service_with_a_token_stops_quietly_and_leaves_nothing(start_service, demo, tmp_path):
    token = "correct-horse"
    folders = dict.fromkeys(["HOME", "TMPDIR", "XDG_RUNTIME_DIR"], str(tmp_path))
    with start_service("--workers=2", env={"SUCHLIKE_TOKEN": token, **folders}) as service:
        with suchlike.connect(service.url, graph=demo.graph, token=token) as kb:
            assert kb.entity("china").name == "China"
        with (
            suchlike.connect(service.url, token="wrong-horse") as kb,
            pytest.raises(suchlike.UnauthorizedError) as refusal,
        ):
            kb.graphs()
        assert "horse" not in str(refusal.value)
        malformed = f"GET / HTTP/1.1\r\nAuthorization Bearer {token}\r\n\r\n"
        assert b'"invalid_request"' in exchange(service.url, malformed.encode())
        master = psutil.Process(service.process.pid)
        workers = master.children()
        for process in master, *workers:  # as Ctrl-C does
            process.send_signal(signal.SIGINT)
        assert service.process.wait(60) == 0
    assert not any(worker.is_running() for worker in workers)
    assert len(service.log.read_text().splitlines()) == 1
    assert not [*tmp_path.iterdir()]


def test_a_worker_leaves_ctrl_c_to_its_master(start_service):
    with start_service() as service:
        health = f"{service.url}/api/v1/health"
        assert httpx.get(health, trust_env=False, timeout=60).is_success
        (worker,) = psutil.Process(service.process.pid).children()
        worker.send_signal(signal.SIGINT)
        with pytest.raises(psutil.TimeoutExpired):
            worker.wait(0.5)
        assert httpx.get(health, trust_env=False, timeout=60).is_success
        assert psutil.Process(service.process.pid).children() == [worker]
