"""A real `suchlike serve`, in a process of its own, on the tests' Neo4j."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest


class Service(NamedTuple):
    url: str
    process: subprocess.Popen
    log: Path


@pytest.fixture(scope="session")
def start_service(neo4j_environment, tmp_path_factory):
    """`with start_service("--graph", name, env={...}) as service:` serves on a free port."""

    @contextmanager
    def start(*options, env=None):
        log = tmp_path_factory.mktemp("service") / "log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [sys.executable, "-m", "suchlike", "serve", "--port=0", "--workers=1", *options],
                env=os.environ | neo4j_environment | {"SUCHLIKE_TOKEN": ""} | (env or {}),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                cwd=log.parent,
            )
        try:
            deadline = time.monotonic() + 120
            while not (url := re.search(r"http://localhost:\d+(?= )", log.read_text())):
                assert process.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.05)
            yield Service(url[0], process, log)
        finally:
            process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGQUIT)
            process.wait(60)

    return start


@pytest.fixture(scope="session")
def service_url(start_service, demo):
    """The address of a service whose default graph is the sample."""
    with start_service("--graph", demo.graph) as service:
        yield service.url
