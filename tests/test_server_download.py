import hashlib
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from suchlike.core.errors import UnavailableError
from suchlike.cypher.server.jars import Jar, fetch, listed_jars
from suchlike.cypher.server.managed import ManagedServer

CONTENT = random.Random(1).randbytes(200_000)
JAR = Jar("org.example:tool:1.0", len(CONTENT), hashlib.sha256(CONTENT).hexdigest())


class Mirror(BaseHTTPRequestHandler):
    """A Maven repository with one jar. Each request suffers the next of `faults`."""

    def do_GET(self):
        self.server.requests += 1
        fault = self.server.faults.pop(0) if self.server.faults else None
        if fault == "stalled":
            self.rfile.read()
            return
        if fault == "missing" or self.path != "/maven/org/example/tool/1.0/tool-1.0.jar":
            self.send_error(404)
            return
        body = {"altered": CONTENT[::-1], "longer": CONTENT * 2}.get(fault, CONTENT)
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:1000] if fault == "cut" else body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.requests, server.faults = 0, []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        address = f"http://me:hunter2@127.0.0.1:{server.server_port}/maven/"
        monkeypatch.setenv("SUCHLIKE_MAVEN_MIRROR", address)
        monkeypatch.setenv("SUCHLIKE_CACHE", str(tmp_path / "cache"))
        yield server
        server.shutdown()


def test_commands_that_race_download_a_jar_once(mirror):
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(fetch, [[JAR]] * 4))
    assert [path.read_bytes() for [path] in results] == [CONTENT] * 4
    assert mirror.requests == 1


def test_a_dropped_connection_is_retried(mirror):
    mirror.faults = ["cut"]
    assert fetch([JAR])[0].read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("cut", "closed"), ("altered", "checksum"), ("longer", "checksum"), ("missing", "404")],
)
def test_a_bad_download_is_never_kept_and_the_next_run_heals_it(mirror, tmp_path, fault, cause):
    mirror.faults = [fault] * 10
    with pytest.raises(UnavailableError, match=rf"tool-1\.0\.jar: .*{cause}") as raised:
        fetch([JAR])
    assert "hunter2" not in raised.value.message
    assert not list(tmp_path.rglob("*tool*"))
    mirror.faults = []
    assert fetch([JAR])[0].read_bytes() == CONTENT


@pytest.mark.parametrize("damaged", [b"", CONTENT[:1000], CONTENT[::-1]], ids=len)
def test_a_jar_damaged_in_the_cache_is_downloaded_again(mirror, damaged):
    [path] = fetch([JAR])
    path.write_bytes(damaged)
    path.with_suffix(".part").write_bytes(b"left by a killed download")
    assert fetch([JAR])[0].read_bytes() == CONTENT


def test_a_mirror_without_neo4j_fails_the_start_early(mirror, tmp_path):
    server = ManagedServer(tmp_path / "home")
    with pytest.raises(UnavailableError, match=r"404.*SUCHLIKE_MAVEN_MIRROR"):
        server.start()
    assert server.status() is None
    assert mirror.requests < len(listed_jars())


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
def test_ctrl_c_ends_a_stalled_download_at_once_and_the_next_run_works(mirror):
    mirror.faults = ["stalled"]
    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
        f"from suchlike.cypher.server.jars import Jar, fetch; fetch([{JAR!r}])"
    )
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE) as command:
        while not mirror.requests and command.poll() is None:
            time.sleep(0.02)
        command.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in command.communicate(timeout=10)[1]
    assert fetch([JAR])[0].read_bytes() == CONTENT


def test_status_and_stop_create_and_download_nothing(mirror, tmp_path):
    server = ManagedServer(tmp_path / "home")
    assert (server.status(), server.stop()) == (None, False)
    assert (mirror.requests, list(tmp_path.iterdir())) == (0, [])
