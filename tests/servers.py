"""A managed Neo4j that is set up for thousands of tiny graphs.

Planning queries is most of what it would otherwise do. The servers that test_server.py starts
through commands have Java's flags and Neo4j's settings as shipped.
"""

from contextlib import contextmanager

import pytest

from suchlike.cypher.server import java, launch, settings
from suchlike.cypher.server.managed import ManagedServer

# The queries are too short to repay the optimising compiler, so use the quick one, and early.
java.FLAGS += [
    "-XX:TieredStopAtLevel=1",
    "-XX:CompileThresholdScaling=0.2",
    "-XX:ReservedCodeCacheSize=240m",
]
# One plan for each query, and not one for each length of its lists and each size of the database.
SETTINGS = """
internal.cypher.use_parameter_size=false
dbms.cypher.min_replan_interval=1h
"""


def _write_settings(home, ports):
    settings.write_settings(home, ports)
    with (home.conf / "neo4j.conf").open("a") as file:
        file.write(SETTINGS)


@contextmanager
def temporary_server(home):
    """Yield the address, user name and password of a server in `home`."""
    server = ManagedServer(home)
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(launch, "write_settings", _write_settings)
            access = server.start()
        yield access.uri, access.username, access.password
    finally:
        server.stop()
