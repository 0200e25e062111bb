import json
import re

import neo4j
import pytest
from graphs import names

from suchlike.core.names import name_key
from suchlike.cypher.gateway import FOLDER, statement
from suchlike.cypher.procedures import PROCEDURES, key_folds

CALLS = {
    "candidates": {"names": ["China", "india", "BRAZIL"]},
    "concepts": {"names": ["China", "India"]},
    "related": {"entity": "brad_pitt"},
    "paths": {"from": "Brad Pitt", "to": "Backstreet Boys"},
}


def comparable(row):
    return [
        [edge.element_id for edge in it] if isinstance(it, neo4j.graph.Path) else it for it in row
    ]


@pytest.mark.parametrize("name", PROCEDURES)
def test_a_procedure_gives_what_its_file_gives(demo, cypher, procedures, name):
    arguments = ", ".join(f"${parameter}" for parameter in ["graph", *CALLS[name]])
    called = cypher(f"CALL custom.suchlike.{name}({arguments})", graph=demo.graph, **CALLS[name])
    assert called
    pasted = [row.values() for row in demo.call(name, **CALLS[name])]
    assert list(map(comparable, called)) == list(map(comparable, pasted))


def test_candidates_and_concepts_answer_from_the_plain_graph(demo):
    assert demo.call("candidates", **CALLS["candidates"])[0]["name"] == "Russia"
    assert demo.call("concepts", **CALLS["concepts"])[0]["examples"] == 2


def test_related_agrees_with_python(demo):
    rows, answer = demo.call("related", **CALLS["related"]), demo.related("Brad Pitt")
    assert [row["name"] for row in rows] == names(answer)
    assert [row["score"] for row in rows] == pytest.approx([it.score for it in answer])


def test_paths_come_back_as_paths_and_agree_with_python(demo):
    paths = [row["path"] for row in demo.call("paths", **CALLS["paths"])]
    assert isinstance(paths[0], neo4j.graph.Path)
    expected = [path.names for path in demo.why("Brad Pitt", "Backstreet Boys").paths]
    assert [[node["name"] for node in path.nodes] for path in paths] == expected


@pytest.mark.parametrize("name", PROCEDURES)
def test_a_file_can_be_pasted_with_its_own_parameters(demo, cypher, name):
    text = (FOLDER / "browser" / f"{name}.cypher").read_text()
    parameters = json.loads(re.sub(r"(\w+):", r'"\1":', re.search(r":param (.*)", text)[1]))
    assert cypher(text, **parameters | {"graph": demo.graph})


def test_the_procedures_make_the_key_that_name_key_makes(cypher):
    line = re.search(
        r"trim\(normalize\(reduce\(.*?\[1\]\)\)\)\)", statement("browser/concepts"), re.S
    )
    for name in PROCEDURES:
        assert " ".join(line[0].split()) in " ".join(statement(f"browser/{name}").split())
    cased = [
        chr(code)
        for code in range(0x1F000)
        if chr(code).isalpha() and chr(code).swapcase() != chr(code)
    ]
    spellings = ["".join(cased[at : at + 20]) for at in range(0, len(cased), 20)]
    spellings += ["  New__York\u00a0\tCity ", "ΟΔΥΣΣΕΥΣ", "İstanbul", "Sa\u0303o Paulo", "ﬁle"]
    query = f"WITH {{folds: $folds}} AS graph UNWIND $names AS name RETURN {line[0]}"
    keys = [key for (key,) in cypher(query, folds=key_folds(), names=spellings)]
    assert keys == list(map(name_key, spellings))
