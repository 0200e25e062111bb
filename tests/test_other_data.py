"""A database may hold other graphs, and other people's data."""

import secrets

import pytest
from graphs import FRUIT, load_everything, names, remains

import suchlike


@pytest.fixture
def mark(cypher):
    mark = secrets.token_hex(4)
    yield mark
    cypher("MATCH (n {mark: $mark}) DETACH DELETE n", mark=mark)


def test_loads_and_drops_leave_nothing_of_ours_and_others_data_as_it_was(
    new_graph, cypher, mark, tmp_path
):
    kb, other = new_graph(), new_graph()
    other.load_isa(FRUIT)
    cypher("CREATE CONSTRAINT theirs IF NOT EXISTS FOR (e:Entity) REQUIRE e.name IS UNIQUE")
    cypher(
        """CREATE (:Entity {mark: $mark, graph: $graph, name: "pear", key: "pear", id: 0})
                  -[:IS_A {count: 1}]->(:Source {mark: $mark, name: "fruit"})""",
        mark=mark,
        graph=kb.graph,
    )

    def theirs():
        return (
            cypher(
                """MATCH (n) WHERE n.mark = $mark OR n.graph = $other
                   RETURN elementId(n), labels(n), properties(n), [(n)-[r]-() | properties(r)]
                   ORDER BY elementId(n)""",
                mark=mark,
                other=other.graph,
            ),
            cypher("SHOW INDEXES YIELD name, labelsOrTypes, properties ORDER BY name"),
            other.suggest(["apple", "pear"]).to_dict(),
        )

    before = theirs()
    load_everything(kb, tmp_path)
    kb.load_isa(FRUIT[:3], source="fruit")
    assert theirs() == before
    for source in names(kb.sources()):
        kb.drop(source)
        assert remains(cypher, kb.graph) == {}
    assert theirs() == before
    cypher("DROP CONSTRAINT theirs")
    ours = "MATCH (n) WHERE $graph IN [n.graph, n.name] AND n.mark IS NULL RETURN n"
    assert cypher(ours, graph=kb.graph) == []
    assert kb.graph not in names(kb.graphs())
    with pytest.raises(suchlike.UnknownGraphError):
        kb.suggest("pear")


def test_links_to_any_of_our_nodes_survive_a_drop(kb, cypher, mark, tmp_path):
    load_everything(kb, tmp_path)
    cypher(
        """MATCH (g:SuchlikeGraph {name: $graph})
           CALL (g) { RETURN g AS ours
                      UNION MATCH (g)-->(ours) RETURN ours
                      UNION MATCH (ours {graph: g.name}) RETURN ours }
           CREATE (:Note {mark: $mark})-[:ABOUT]->(ours)-[:IS_A]->(:Entity {mark: $mark})""",
        graph=kb.graph,
        mark=mark,
    )
    links = "MATCH ({mark: $mark})-[r]-() RETURN count(r)"
    before = cypher(links, mark=mark)
    assert names(kb.suggest(["apple", "pear"]))[0] == "plum"
    for source in names(kb.sources()):
        kb.drop(source)
    assert cypher(links, mark=mark) == before
    assert kb.graph not in names(kb.graphs())


def test_an_entity_kept_for_a_link_is_unknown_until_a_source_has_it_again(kb, cypher, mark):
    kb.load_isa(FRUIT, source="food")
    plum = "MATCH (e:SuchlikeEntity {graph: $graph, key: 'plum'})"
    cypher(f"{plum} CREATE (:Note {{mark: $mark}})-[:ABOUT]->(e)", graph=kb.graph, mark=mark)
    kb.load_isa([("pear", "fruit")], source="food")
    with pytest.raises(suchlike.UnknownNameError):
        kb.entity("plum")

    kb.load_isa([("pear", "fruit"), ("Plum", "fruit")], source="food")
    found = cypher(f"{plum} RETURN e.name, labels(e), COUNT {{ (e)--() }}", graph=kb.graph)
    assert found == [["Plum", ["SuchlikeEntity"], 2]]

    kb.load_isa([("pear", "fruit")], source="food")
    cypher("MATCH (n {mark: $mark}) DETACH DELETE n", mark=mark)
    kb.load_isa([("pear", "fruit")], source="food")
    assert remains(cypher, kb.graph) == {}


def test_questions_only_read(demo, driver, monkeypatch):
    # Neo4j itself refuses any write in a session opened for reading.
    modes, open_session = set(), driver.session

    def session(**options):
        modes.add(options["default_access_mode"])
        return open_session(**options)

    monkeypatch.setattr(driver, "session", session)
    with suchlike.connect(driver, graph=demo.graph, cache_mb=0) as kb:
        kb.suggest(["China", "India"])
        kb.related("Brad Pitt", type="Film")
        kb.why("Brad Pitt", "Backstreet Boys")
        kb.search("brazi")
        kb.graphs()
    assert modes == {"READ"}
