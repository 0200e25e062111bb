"""A graph stored by any release opens in this one, and one from a later release is left alone."""

import base64
import json
from pathlib import Path

import pytest
from graphs import FRUIT, names, remains

import suchlike
from suchlike.index.version import FORMAT

RESTORE = """
UNWIND $nodes AS stored
CREATE (node:$(stored.labels)) SET node = stored.properties
WITH collect(node) AS nodes
UNWIND range(0, size(nodes) - 1) AS number
UNWIND $nodes[number].edges AS stored
WITH stored, nodes[number] AS start, nodes[stored[1]] AS end
CREATE (start)-[edge:$(stored[0])]->(end) SET edge = stored[2]
"""


@pytest.mark.parametrize("number", range(1, FORMAT))
def test_a_stored_graph_answers_takes_a_load_and_is_dropped_whole(kb, cypher, number):
    lines = (Path(__file__).parent / "stored" / f"format-{number}.jsonl").read_text("utf-8")
    nodes = [json.loads(line) for line in lines.splitlines()]
    for properties in (node["properties"] for node in nodes if "data" in node["properties"]):
        properties["data"] = base64.b64decode(properties["data"])
    cypher(RESTORE, nodes=nodes)
    kb = kb.using(f"format-{number}")
    try:
        for _ in range(2):  # as stored, and then as packed anew from its ledgers
            assert kb.suggest(["apple", "pear"])[0].name == "plum"
            assert kb.suggest("pear", model="prm+fg+no")[0].score == pytest.approx(10 / 19)
            assert [(it.name, it.score) for it in kb.related("plum")] == [("apple", 0.25)]
            (babbage,) = kb.related("Ada Byron", type="Person")
            assert (babbage.name, babbage.facts[0].predicate) == ("Charles Babbage", "colleague")
            for measure in "default", "diser", "wlm":
                answer = kb.why("Ada Lovelace", "Charles Babbage", measure=measure)
                assert "It was designed by Charles Babbage." in answer.text()
            assert names(kb.search("analyt")) == ["Analytical Engine"]
            kb.load_isa([("oak", "tree")], source="trees")
    finally:
        for source in kb.sources():
            kb.drop(source.name)
    assert remains(cypher, kb.graph) == {}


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
