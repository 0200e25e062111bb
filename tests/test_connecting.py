import multiprocessing
import socket

import py2neo
import pytest

import suchlike


def test_a_programs_own_driver_is_used_and_left_open(demo, driver):
    with suchlike.connect(driver, graph=demo.graph) as kb:
        assert kb.suggest(["China", "India", "Brazil"])[0].name == "Russia"
    driver.verify_connectivity()


def test_a_py2neo_graph_connects(demo, neo4j_environment, neo4j_auth):
    theirs = py2neo.Graph(neo4j_environment["NEO4J_URI"], auth=neo4j_auth)
    with suchlike.connect(theirs, graph=demo.graph) as kb:
        assert kb.suggest(["China", "India", "Brazil"])[0].name == "Russia"


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_connection_works_on_both_sides_of_a_fork(demo, neo4j_environment, neo4j_auth):
    uri = neo4j_environment["NEO4J_URI"]
    with suchlike.connect(uri, auth=neo4j_auth, graph=demo.graph, cache_mb=0) as kb:
        expected = kb.suggest("pear")

        def ask():
            assert all(kb.suggest("pear") == expected for _ in range(20))

        child = multiprocessing.get_context("fork").Process(target=ask)
        child.start()
        ask()
        child.join(60)
    assert child.exitcode == 0


def test_an_unreachable_database_is_one_line(run):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        uri = f"bolt://127.0.0.1:{unused.getsockname()[1]}"
        failed = run("suggest", "pear", env={"NEO4J_URI": uri})
    assert failed.returncode == 1
    assert failed.stderr == f"Neo4j at {uri} cannot be reached. Is it running?\n"


def test_a_wrong_password_is_one_line_without_it(run):
    failed = run("suggest", "pear", env={"NEO4J_PASSWORD": "not-the-password"})
    (line,) = failed.stderr.splitlines()
    assert "NEO4J_PASSWORD" in line
    assert "not-the-password" not in line


@pytest.mark.parametrize("uri", ["bolt://me:secret@localhost", "localhost:7687", "ftp://localhost"])
def test_a_bad_address_is_refused_without_showing_a_password(uri):
    with pytest.raises(suchlike.SuchlikeError) as raised:
        suchlike.connect(uri).graphs()
    assert "secret" not in str(raised.value)
