import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path

import psutil
import pytest
from made_corpus import Built, pieces_of, random_pages

from suchlike.core.errors import BadFileError, InvalidRequestError, UnavailableError
from suchlike.core.progress import Progress
from suchlike.loaders.features.corpus import build, cluster
from suchlike.loaders.features.corpus.workers import TASKS_AHEAD, Processes, cores
from suchlike.loaders.readers.corpus import open_corpus

PAGES = random_pages(300)
PIECES = pieces_of(PAGES, 15)
posix = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    """The tables from one partition, in this process."""
    return Built(tmp_path_factory.mktemp("alone") / "staging", pieces_of(PAGES, len(PAGES))).tables


@pytest.fixture
def many_cores(monkeypatch):
    monkeypatch.setattr(build, "cores", lambda: 2)


def broken_pieces(folder):
    path = folder / "pages.jsonl"
    path.write_text('{"title": "Mars", "text": ""}\n{"title": oops}\n')
    return [*PIECES[:3], *open_corpus([path]).pieces]


def test_processes_give_the_same_tables(tmp_path, alone, many_cores):
    assert Built(tmp_path / "staging", PIECES).tables == alone


def test_an_error_in_a_process_reaches_the_caller(tmp_path, many_cores):
    with pytest.raises(BadFileError, match="line 2"):
        Built(tmp_path / "staging", broken_pieces(tmp_path))


def test_a_process_that_dies_is_a_clear_error(tmp_path, many_cores):
    with pytest.raises(UnavailableError, match="worker process was killed"):
        Built(tmp_path / "staging", [*PIECES[:3], partial(os._exit, 1)])


def test_processes_read_only_a_little_ahead(tmp_path):
    items = iter(range(10_000))
    with closing(Processes(tmp_path)) as workers:
        assert next(workers.map(max, -1, items)) == 0
    assert next(items) == TASKS_AHEAD * cores()


def test_dask_gives_the_same_tables_and_errors(tmp_path, alone, dask):
    assert Built(tmp_path / "good", PIECES, dask.scheduler_address).tables == alone
    with pytest.raises(BadFileError, match="line 2"):
        Built(tmp_path / "bad", broken_pieces(tmp_path), dask.scheduler_address)


def test_dask_gives_the_same_tables_when_a_worker_is_killed_midway(tmp_path, alone, dask):
    victim = psutil.Process(dask.workers[0].pid)

    class Killer(Progress):
        @contextmanager
        def stage(self, label, total=None):
            def advance(amount):
                if label == "Finding mentions":
                    with suppress(psutil.NoSuchProcess):
                        victim.kill()

            yield advance

    assert Built(tmp_path / "staging", PIECES, dask.scheduler_address, Killer()).tables == alone
    assert not victim.is_running()


def test_a_scheduler_that_does_not_answer_is_a_clear_error(tmp_path, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(UnavailableError, match=f"{address} does not answer"):
            Built(tmp_path / "staging", PIECES, address)


def test_a_scheduler_without_dask_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InvalidRequestError, match="pip install distributed"):
        Built(tmp_path / "staging", PIECES, "unused")


# No `if __name__ == "__main__"`: workers must not run the user's script again.
SCRIPT = """
import sys, time
from functools import partial
from pathlib import Path
from made_corpus import Built
from suchlike.loaders.features.corpus import build

def pieces():
    yield from [partial(time.sleep, 60)] * 3
    print("started", flush=True)

build.cores = lambda: 2
try:
    Built(Path(sys.argv[1]), pieces())
except KeyboardInterrupt:
    print("interrupted")
"""


@contextmanager
def busy_script(folder):
    """A build whose workers have been started."""
    (folder / "script.py").write_text(SCRIPT)
    with subprocess.Popen(
        [sys.executable, folder / "script.py", folder / "staging"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(Path(__file__).parent), *sys.path])},
        start_new_session=True,
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    ) as script:
        try:
            assert script.stdout.readline() == "started\n"
            assert psutil.Process(script.pid).children()
            yield script
        finally:
            with suppress(ProcessLookupError):
                os.killpg(script.pid, signal.SIGKILL)


@posix
@pytest.mark.parametrize("delay", [0.05, 1])
def test_ctrl_c_stops_promptly_and_quietly(tmp_path, delay):
    with busy_script(tmp_path) as script:
        time.sleep(delay)
        os.killpg(script.pid, signal.SIGINT)
        assert script.communicate(timeout=15) == ("interrupted\n", "")


@posix
def test_workers_end_with_a_killed_parent(tmp_path):
    with busy_script(tmp_path) as script:
        script.kill()
        # The workers hold the pipes open for as long as they live.
        assert script.communicate(timeout=15)[0] == ""
