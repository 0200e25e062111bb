"""One real Neo4j for each worker process, and a graph of its own for each test.

By default it is a managed server in a temporary home. With NEO4J_URI set, that server is used;
with `--testcontainers`, one in Docker.
"""

import gc
import os
import secrets
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import neo4j
import pytest
from servers import temporary_server

import suchlike
from suchlike.core import workspace
from suchlike.core.progress import SILENT
from suchlike.cypher.installing import install_procedures
from suchlike.cypher.procedures import PROCEDURES

pytest_plugins = ["browsing", "serving"]

SAMPLE = Path(suchlike.__file__).parent / "sample"

# A background job ignores Ctrl-C, and so would the processes that tests send it to.
signal.signal(signal.SIGINT, signal.default_int_handler)
# On tiny tables a second thread only costs time. Commands that tests start still use several.
workspace.THREADS = 1


def pytest_addoption(parser):
    parser.addoption("--testcontainers", action="store_true", help="run Neo4j in Docker")


def pytest_collection_finish():
    # Every library is imported by now, and each garbage collection would search all of them.
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_xdist_auto_num_workers():
    """Some tests read a whole database, so a given server is not shared between workers."""
    return 0 if os.environ.get("NEO4J_URI") else 2


@contextmanager
def _container():
    from testcontainers.community.neo4j import Neo4jContainer

    with Neo4jContainer("neo4j:5.26", password=secrets.token_hex(12)) as container:
        yield container.get_connection_url(), container.username, container.password


@contextmanager
def _given():
    user = os.environ.get("NEO4J_USERNAME", "neo4j")
    yield os.environ["NEO4J_URI"], user, os.environ["NEO4J_PASSWORD"]


@pytest.fixture(scope="session")
def neo4j_environment(request, tmp_path_factory):
    """The variables that lead a process to the tests' Neo4j."""
    home = tmp_path_factory.mktemp("home")
    if request.config.getoption("--testcontainers"):
        server = _container()
    else:
        server = _given() if os.environ.get("NEO4J_URI") else temporary_server(home)
    with server as (uri, username, password):
        yield {
            "SUCHLIKE_HOME": str(home),
            "NEO4J_URI": uri,
            "NEO4J_USERNAME": username,
            "NEO4J_PASSWORD": password,
        }


@pytest.fixture(scope="session")
def neo4j_auth(neo4j_environment):
    return neo4j_environment["NEO4J_USERNAME"], neo4j_environment["NEO4J_PASSWORD"]


@pytest.fixture(scope="session")
def driver(neo4j_environment, neo4j_auth):
    uri = neo4j_environment["NEO4J_URI"]
    with neo4j.GraphDatabase.driver(uri, auth=neo4j_auth, notifications_min_severity="OFF") as it:
        yield it


@pytest.fixture(scope="session")
def cypher(driver):
    """Runs Cypher as a person in Neo4j Browser would, and gives the rows as lists."""
    return lambda query, **parameters: [
        record.values() for record in driver.execute_query(query, parameters).records
    ]


@pytest.fixture(scope="session")
def new_graph(driver):
    """Opens a graph that no other test uses."""
    with suchlike.connect(driver, progress=SILENT) as connection:
        yield lambda: connection.using(f"test-{secrets.token_hex(4)}")


@pytest.fixture
def kb(new_graph):
    return new_graph()


@pytest.fixture(scope="session")
def demo(new_graph):
    """The sample, which tests only read."""
    kb = new_graph()
    kb.load_isa(SAMPLE / "taxonomy.csv")
    kb.load_corpus(SAMPLE / "pages.jsonl")
    return kb


@pytest.fixture(scope="session")
def procedures(new_graph, cypher):
    if not install_procedures(new_graph().gateway):
        pytest.skip("this Neo4j has no APOC Extended")
    for _ in range(300):  # APOC looks for new procedures every second
        listed = "SHOW PROCEDURES YIELD name WHERE name STARTS WITH 'custom.suchlike.'"
        if len(cypher(listed)) == len(PROCEDURES):
            return
        time.sleep(0.1)


@pytest.fixture(scope="session")
def run(neo4j_environment):
    """Runs the command line in a process of its own."""

    def run(*arguments, env=None, input="", **options):
        return subprocess.run(
            [sys.executable, "-m", "suchlike", *map(str, arguments)],
            env=os.environ | neo4j_environment | (env or {}),
            input=input,
            capture_output=True,
            text=True,
            timeout=120,
            **options,
        )

    return run


@pytest.fixture(scope="module")
def dask():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as local:
        yield local
