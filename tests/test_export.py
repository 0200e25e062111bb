import pytest
from graphs import load_everything

import suchlike

EDGES = """
MATCH (a:SuchlikeEntity|SuchlikeType {graph: $graph})-[r]->(b)
WHERE type(r) IN $kinds AND coalesce(r.linked, true)
RETURN DISTINCT type(r), toLower(a.name), toLower(b.name), r.predicate,
       CASE type(r) WHEN "IS_A" THEN r.count END
"""


@pytest.fixture(scope="module")
def exported(new_graph, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    kb = load_everything(new_graph(), folder)
    names = ["=1+1", "-x", "NaN", "007", 'a "b", c', "#hash", "entity"]
    kb.load_isa([(name, "@odd", 0.125) for name in names], source="../odd")
    return kb, kb.export(folder / "out")


@pytest.mark.parametrize(
    ("kind", "relationships"),
    [("isa", ["IS_A"]), ("corpus", ["MENTIONS"]), ("rdf", ["FACT", "SUBTYPE_OF"])],
)
def test_exported_edges_load_back(exported, kb, cypher, kind, relationships):
    original, files = exported
    for file in files:
        if f".{kind}." in file.name:
            getattr(kb, f"load_{kind}")(file)
    before, after = (cypher(EDGES, graph=it.graph, kinds=relationships) for it in (original, kb))
    assert before
    assert sorted(after, key=str) == sorted(before, key=str)


def test_exported_relatedness_loads_back(exported, kb):
    original, files = exported
    for file in files:
        if ".related." in file.name:
            kb.load_related(file)
    for name in "apple", "Ada Lovelace":
        expected = {it.name: it.score for it in original.related(name)}
        assert {it.name: it.score for it in kb.related(name)} == pytest.approx(expected)


def test_no_exported_cell_is_a_formula(exported):
    (file,) = (file for file in exported[1] if "odd" in file.name)
    assert " =1+1, @odd,0.125" in file.read_text().splitlines()


def test_export_overwrites_nothing(exported):
    kb, files = exported
    with pytest.raises(suchlike.BadFileError, match="not empty"):
        kb.export(files[0].parent)


def test_a_faulty_iri_is_exported_under_its_label(kb, new_graph, tmp_path):
    (tmp_path / "odd.ttl").write_text("<http://example.org/a|b> a <http://example.org/Thing2> .")
    kb.load_rdf(tmp_path / "odd.ttl")
    copy = new_graph()
    copy.load_rdf(kb.export(tmp_path / "out")[-1])
    assert copy.entity("a|b").types == kb.entity("a|b").types != []
