"""A graph stored by any release opens in this one, and one from a later release is left alone."""

from concurrent.futures import ThreadPoolExecutor

import neo4j
import pytest
from graphs import FRUIT, names, remains
from recordings import FILMS, NAMESAKES, answers, answers_about_namesakes, load_films, restore

import suchlike
from suchlike.index.version import FORMAT

RELATIONSHIPS = """
MATCH (:SuchlikeEntity {graph: $graph})-[r]->()
RETURN elementId(r), properties(r) ORDER BY elementId(r)
"""


def drop_whole(kb, cypher):
    for source in kb.sources():
        kb.drop(source.name)
    if kb.graph in names(kb.graphs()):
        for saved in kb.lists():
            kb.delete_list(saved.name)
        kb.edit.undo("all")
    assert remains(cypher, kb.graph) == {}


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
def test_a_stored_graph_gives_its_release_s_answers_takes_a_load_and_is_dropped_whole(
    kb, driver, cypher, number
):
    kb = kb.using(f"format-{number}")
    recorded = restore(cypher, kb.graph)
    before = cypher(RELATIONSHIPS, graph=kb.graph)
    try:
        with ThreadPoolExecutor() as pool:  # one migrates, and the other waits for it
            readers = [suchlike.connect(driver, graph=kb.graph) for _ in range(2)]
            assert list(pool.map(answers, readers)) == [recorded] * 2
        assert cypher(RELATIONSHIPS, graph=kb.graph) == before
        assert kb.check().agrees
        assert remains(cypher, kb.graph) == {}
        kb.load_isa([("oak", "tree"), ("Plum", "tree")], source="trees")
        assert "Plum" in names(kb.suggest("oak"))
    finally:
        drop_whole(kb, cypher)


@pytest.mark.parametrize("number", range(2, FORMAT + 1))
def test_stored_edits_and_lists_open_whole_and_then_stay_with_their_rows(
    kb, cypher, tmp_path, number
):
    kb = kb.using(f"format-{number}{NAMESAKES}")
    recorded = restore(cypher, kb.graph)
    try:
        assert answers_about_namesakes(kb) == recorded
        assert kb.check().agrees
        assert remains(cypher, kb.graph) == {}
        assert kb.entity("oak.md").name == "Oak"
        assert names(kb.search("Kings")) == []
        assert names(kb.entity("fruit").members) == ["apple", "pear", "plum"]

        renamed = [(id, title.replace("Henry V", "Henry 5"), *rest) for id, title, *rest in FILMS]
        load_films(kb, tmp_path, renamed[::-1])
        assert kb.entity("Hamlet").id == "18"
        assert [it.ref for it in kb.entity("favourite").members] == ["films:20"]
        assert kb.lists("Kings")[0].accepted == ["films:19", "Richard III"]
    finally:
        drop_whole(kb, cypher)


def test_a_graph_that_cannot_be_migrated_yet_stays_as_it_was(kb, driver, cypher, monkeypatch):
    kb = kb.using("format-1")
    recorded = restore(cypher, kb.graph)

    def interrupt(*_, **__):
        raise KeyboardInterrupt

    try:
        with monkeypatch.context() as patch:
            # Neo4j refuses every write in a transaction that was opened for reading.
            patch.setattr(neo4j.Session, "execute_write", neo4j.Session.execute_read)
            with pytest.raises(suchlike.OlderFormatError, match="may write"):
                kb.suggest("pear")
            assert kb.graph in names(kb.using("another").graphs())
            parameters = {"graph": kb.graph, "names": ["Pear"], "limit": 1}
            assert kb.gateway.read("browser/concepts", **parameters)[0]["name"] == "fruit"
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr("suchlike.store.next_version.Change.switch", interrupt)
            kb.suggest("pear")
        assert cypher("MATCH (g:SuchlikeGraph {name: 'format-1'}) RETURN g.format") == [[1]]
        assert answers(kb) == recorded
    finally:
        drop_whole(kb, cypher)


def test_a_newer_format_is_refused_untouched(kb, cypher):
    kb.load_isa(FRUIT, source="food")
    graph = "MATCH (g:SuchlikeGraph {name: $graph})"
    cypher(f"{graph} SET g.format = {FORMAT + 1}", graph=kb.graph)
    state = f"{graph} RETURN properties(g), COUNT {{ () }}, COUNT {{ ()-->() }}"
    before = cypher(state, graph=kb.graph)
    for attempt in (
        lambda: kb.load_isa(FRUIT, source="food"),
        lambda: kb.drop("food"),
        lambda: kb.suggest("pear"),
    ):
        with pytest.raises(suchlike.NewerFormatError):
            attempt()
    assert cypher(state, graph=kb.graph) == before
    assert kb.graph in names(kb.using("another").graphs())
