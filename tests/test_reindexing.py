"""`db check` and `db reindex`: the plain graph is the truth."""

import json

import pytest
from graphs import FRUIT, load_everything, names, remains

import suchlike

ENTITY = "(:SuchlikeEntity {{graph: $graph, key: '{}'}})".format


def findings(kb):
    return {it.what: it.examples for it in kb.check()}


def delete_blocks(kb, cypher, source, table=""):
    ((manifest,),) = cypher(
        "MATCH (g:SuchlikeGraph {name: $graph}) RETURN g.manifest", graph=kb.graph
    )
    stored = json.loads(manifest)
    packs = {it["name"]: it["pack"] for it in stored["sources"]} | stored
    prefix = f"{packs[source]['owner']}/{table}"
    cypher("MATCH (b:SuchlikeBlock) WHERE b.key STARTS WITH $prefix DELETE b", prefix=prefix)


def test_changes_made_in_browser_are_named_and_take_effect(kb, cypher, run):
    kb.load_isa(FRUIT, source="food")
    kb.load_related([("apple", "pear", 0.5)], source="tastes")
    assert kb.check().agrees
    for query in [
        f"MATCH {ENTITY('pear')}-[isa:IS_A]->() SET isa.count = 50",
        f"MATCH {ENTITY('apple')}-[isa:IS_A]->{ENTITY('fruit')} DELETE isa",
        f"MATCH {ENTITY('apple')}-[related:RELATED]-() SET related.weight = 0.75",
        "MATCH (e:SuchlikeEntity {graph: $graph, key: 'plum'}) SET e.name = 'Damson'",
        "MATCH (e:SuchlikeEntity {graph: $graph, key: 'company'}) DETACH DELETE e",
        """MATCH (e:SuchlikeEntity {graph: $graph, key: 'intel'}),
                 (c:SuchlikeEntity {graph: $graph, key: 'fruit'})
           CREATE (e)-[:IS_A]->(c),
                  (:SuchlikeEntity {graph: $graph, name: 'Fig'})-[:IS_A {count: 7}]->(c)""",
    ]:
        cypher(query, graph=kb.graph)
    assert findings(kb) == {
        "Entities of the index that Neo4j lacks": ["company"],
        "Entities that have another name in Neo4j": ["plum is called Damson"],
        "Entities in Neo4j that have no id or no key": ["Fig"],
        "IS_A relationships in Neo4j that the index lacks": ["intel → fruit"],
        "IS_A relationships of the index that Neo4j lacks": [
            "apple → company",
            "apple → fruit",
            "intel → company",
        ],
        "IS_A relationships with another count or weight in Neo4j": ["pear → fruit: 50, not 5"],
        "RELATED relationships with another count or weight in Neo4j": [
            "apple → pear: 0.75, not 0.5",
            "pear → apple: 0.75, not 0.5",
        ],
    }
    checked = run("db", "check", "--graph", kb.graph)
    assert (checked.returncode, "pear → fruit" in checked.stdout) == (1, True)

    assert kb.reindex().load_again == []
    members = {it.name: it.count for it in kb.entity("fruit").members}
    assert members == {"pear": 50, "Fig": 7, "Damson": 4, "intel": 1}
    assert names(kb.suggest("pear", model="lca")) == ["Fig", "Damson", "intel"]
    assert kb.related("pear")[0].score == 0.75
    assert kb.call("concepts", names=["damson"])[0]["name"] == "fruit"
    assert findings(kb) == {}
    kb.drop("browser")
    assert names(kb.entity("fruit").members) == ["pear", "Damson"]
    assert remains(cypher, kb.graph) == {}


def test_one_reindex_settles_counts_that_are_no_edge_and_an_entity_with_none(kb, cypher):
    kb.load_isa(FRUIT, source="food")
    kb.load_related([("apple", "pear", 0.5), ("plum", "pear", 0.5)], source="tastes")
    for query in [
        f"MATCH {ENTITY('pear')}-[isa:IS_A]->() SET isa.count = 0",
        f"MATCH {ENTITY('plum')}-[isa:IS_A]->() SET isa.count = -2",
        f"MATCH {ENTITY('apple')}-[related:RELATED]-() SET related.weight = 0",
        f"MATCH {ENTITY('plum')}-[related:RELATED]-() SET related.weight = -0.3",
        """MATCH (c:SuchlikeEntity {graph: $graph, key: 'fruit'})
           CREATE (:SuchlikeEntity {graph: $graph, name: 'Fig'})-[:IS_A {count: 0}]->(c),
                  (:SuchlikeEntity {graph: $graph, name: 'Loner'})""",
    ]:
        cypher(query, graph=kb.graph)
    assert not kb.check().agrees
    assert any("not a positive number" in note for note in kb.reindex().notes)
    assert findings(kb) == {}
    assert names(kb.entity("fruit").members) == ["apple"]


def test_deleted_blocks_are_rebuilt_or_their_source_is_named(kb, driver, cypher, tmp_path):
    load_everything(kb, tmp_path)
    kb.edit.merge("intel", "plum")
    kb.edit.add("fig", "fruit")

    def answers():
        with suchlike.connect(driver, graph=kb.graph) as anew:
            questions = anew.suggest("pear"), anew.related("apple"), anew.entity("Ada Byron")
            return *questions, anew.why("Ada Lovelace", "Charles Babbage")

    before = answers()
    for lost in "base", "edits", "fruit", "tastes":
        delete_blocks(kb, cypher, lost)
    with pytest.raises(suchlike.UnavailableError, match="db reindex"):
        answers()
    assert "Tables that lack blocks" in findings(kb)
    assert kb.reindex().load_again == []
    assert answers() == before

    delete_blocks(kb, cypher, "pages")
    rebuilt = kb.reindex()
    assert rebuilt.load_again == ["pages"]
    assert str(tmp_path / "pages.jsonl") in rebuilt.notes[0]
    kb.load_corpus(tmp_path / "pages.jsonl")
    assert answers() == before
    assert kb.check().agrees
    assert remains(cypher, kb.graph) == {}
