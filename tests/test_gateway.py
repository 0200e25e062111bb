import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import suchlike
from suchlike.cypher import bookmarks
from suchlike.cypher.deadline import within
from suchlike.cypher.installing import install_procedures


def test_a_call_that_is_stuck_does_not_hold_up_the_next():
    release = threading.Event()
    with pytest.raises(TimeoutError):
        within(0.01, release.wait)
    assert within(60, lambda: 42) == 42
    with pytest.raises(ZeroDivisionError):
        within(60, lambda: 1 / 0)
    release.set()


def test_a_bookmark_is_replaced_by_the_next_and_is_forgotten_before_a_restore_can_end(monkeypatch):
    recent = bookmarks.RecentBookmarks()
    recent.update_bookmarks([], ["first"])
    recent.update_bookmarks([], ["of another thread"])
    recent.update_bookmarks(["first"], ["second"])
    assert recent.get_bookmarks() == {"second", "of another thread"}
    monkeypatch.setattr(bookmarks, "BOOKMARK_SECONDS", -1)
    assert recent.get_bookmarks() == set()


@pytest.mark.parametrize("scheme", ["bolt+s", "neo4j+ssc"])
def test_tls_to_a_server_without_it_is_named_as_the_cause(neo4j_environment, neo4j_auth, scheme):
    uri = neo4j_environment["NEO4J_URI"].replace("bolt", scheme, 1)
    with (
        suchlike.connect(uri, auth=neo4j_auth) as kb,
        pytest.raises(suchlike.UnavailableError, match=r"did not agree on TLS: .*\+ssc"),
    ):
        kb.graphs()


def test_installers_of_the_procedures_take_turns(kb, procedures, monkeypatch):
    transaction, installing = kb.gateway.transaction, threading.Lock()

    def watched(work, database=None):
        if database != "system":
            return transaction(work)
        assert installing.acquire(blocking=False), "two at once"
        try:
            return transaction(work, database)
        finally:
            installing.release()

    monkeypatch.setattr(kb.gateway, "transaction", watched)
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(install_procedures, [kb.gateway] * 4))
