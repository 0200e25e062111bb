import functools
import http.server
import threading

import duckdb
import pandas
import pytest
from graphs import FRUIT, PAGES, names, remains, write_pages

import suchlike


def test_a_load_writes_a_plain_graph(kb, cypher):
    kb.load_isa([("Pear", "fruit", 2), ("pear", "Fruit", 3), ("plum", "fruit", 0.5)])
    edges = cypher(
        """MATCH (e:SuchlikeEntity {graph: $graph})-[isa:IS_A]->(c:SuchlikeEntity)
           RETURN e.key, c.key, isa.count ORDER BY e.key""",
        graph=kb.graph,
    )
    assert edges == [["pear", "fruit", 5], ["plum", "fruit", 0.5]]


def test_counts_from_several_sources_add_up_whatever_the_spelling(kb):
    kb.load_isa([("united_states", "country", 3)], source="a")
    kb.load_isa([("United States", "Country", 4)], source="b")
    entity = kb.entity("UNITED  STATES")
    assert (entity.name, entity.concepts[0].count) == ("United States", 7)


def test_a_spelling_goes_with_its_source(kb, cypher):
    kb.load_isa([("united_states", "country", 3)], source="a")
    kb.load_isa([("United States", "country", 4)], source="b")
    node_name = "MATCH (e:SuchlikeEntity {graph: $graph, key: 'united states'}) RETURN e.name"
    assert cypher(node_name, graph=kb.graph) == [["United States"]]
    kb.drop("b")
    assert kb.entity("United States").name == "united_states"
    assert cypher(node_name, graph=kb.graph) == [["united_states"]]


def test_loading_a_path_again_replaces_its_source(kb, cypher, tmp_path):
    file = tmp_path / "food.csv"
    file.write_text("entity,concept\npear,fruit\nplum,fruit\n")
    assert not kb.load_isa(file).replaced
    file.write_text("entity,concept\npear,fruit\nfig,fruit\n")
    assert kb.load_isa(file).replaced
    assert names(kb.sources()) == ["food"]
    assert names(kb.suggest(["pear"])) == ["fig"]
    with pytest.raises(suchlike.UnknownNameError):
        kb.entity("plum")
    assert remains(cypher, kb.graph) == {}


def test_another_file_of_the_same_name_is_refused_unless_the_source_is_named(kb, tmp_path):
    first, second = tmp_path / "food.csv", tmp_path / "food.tsv"
    first.write_text("entity,concept\npear,fruit\nplum,fruit\n")
    second.write_text("entity\tconcept\npear\tfruit\nfig\tfruit\n")
    kb.load_isa(first)
    with pytest.raises(suchlike.LoadConflictError, match="--source"):
        kb.load_isa(second)
    assert names(kb.suggest(["pear"])) == ["plum"]
    kb.load_isa(second, source="food")
    assert names(kb.suggest(["pear"])) == ["fig"]


def test_a_path_replaces_itself_under_the_name_that_it_was_given(kb, tmp_path):
    file = tmp_path / "food.csv"
    file.write_text("entity,concept,count\npear,fruit,2\n")
    kb.load_isa(file, source="pantry")
    assert kb.load_isa(file).source == "pantry"
    assert kb.entity("pear").concepts[0].count == 2


@pytest.mark.parametrize("stem", ["my\u00a0food", "caf\udce9"])
def test_a_source_can_be_dropped_whatever_its_file_was_called(kb, tmp_path, stem):
    (tmp_path / f"{stem}.csv").write_text("entity,concept\npear,fruit\n")
    kb.drop(kb.load_isa(tmp_path / f"{stem}.csv").source)
    assert kb.graph not in names(kb.graphs())


def test_rows_never_replace_other_rows_unasked(kb):
    kb.load_isa(FRUIT)
    with pytest.raises(suchlike.LoadConflictError):
        kb.load_isa([("oak", "tree")])


def test_a_bad_row_loads_nothing(kb, cypher, tmp_path):
    kb.load_isa(FRUIT, source="food")
    file = tmp_path / "food.csv"
    file.write_text("entity,concept,count\nfig,fruit,1\nlime,fruit,12x\n")
    with pytest.raises(
        suchlike.BadFileError, match=r"food.csv, line 3: .*12x.* Nothing was loaded"
    ):
        kb.load_isa(file, source="food")
    assert names(kb.suggest(["apple", "pear"]))[0] == "plum"
    assert remains(cypher, kb.graph) == {}


def test_a_dataframe_loads(kb):
    kb.load_isa(pandas.DataFrame({"Concept": ["fruit", "fruit"], "Entity": ["pear", "fig"]}))
    assert names(kb.suggest("pear")) == ["fig"]


@pytest.fixture
def web(tmp_path):
    """The host and port of a server of `tmp_path`."""
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_url_loads_and_its_secrets_are_not_stored(kb, web, tmp_path):
    (tmp_path / "food.csv").write_text("entity,concept\npear,fruit\nfig,fruit\n")
    kb.load_isa(f"http://me:secret@{web}/food.csv?key=secret")
    (source,) = kb.sources()
    assert source.name == "food"
    assert source.origin.startswith(f"http://{web}/food.csv")
    assert "secret" not in source.origin
    (tmp_path / "food.csv").write_text("entity,concept\noak,tree\n")
    with pytest.raises(suchlike.LoadConflictError):
        kb.load_isa(f"http://{web}/food.csv?sheet=2")
    with pytest.raises(suchlike.BadFileError, match="404"):
        kb.load_isa(f"http://{web}/missing.csv")


def test_relative_iris_of_a_download_resolve_against_its_url(kb, web, tmp_path):
    (tmp_path / "food.ttl").write_text("<pear> a <Fruit> .")
    kb.load_rdf(f"http://{web}/food.ttl")
    assert kb.entity("pear").url == f"http://{web}/pear"


def test_many_entities_with_one_label_are_reloaded_and_dropped(kb, cypher, tmp_path):
    label = "<http://www.w3.org/2000/01/rdf-schema#label>"
    lines = (f'<urn:x:{n}> a <urn:x:Work> ; {label} "Untitled" .' for n in range(5000))
    (tmp_path / "works.ttl").write_text("\n".join(lines))
    for _ in range(2):
        assert kb.load_rdf(tmp_path / "works.ttl").counts["entities"] == 5001
        assert remains(cypher, kb.graph) == {}
    kb.drop("works")
    assert remains(cypher, kb.graph) == {}


def test_a_failure_while_tidying_up_is_a_note_on_a_load_that_went_live(kb, monkeypatch):
    def out_of_memory(*_):
        raise duckdb.OutOfMemoryException("no room")

    monkeypatch.setattr("suchlike.store.next_version.sweep", out_of_memory)
    assert "no room" in kb.load_isa(FRUIT).notes[-1]
    assert kb.suggest(["apple", "pear"])[0].name == "plum"


def test_an_old_server_is_refused_before_anything_is_written(kb, cypher, monkeypatch):
    monkeypatch.setattr("suchlike.cypher.schema.OLDEST_SERVER", (9999, 1))
    with pytest.raises(suchlike.UnavailableError, match=r"needs 9999\.1"):
        kb.load_isa(FRUIT)
    assert cypher("MATCH (g:SuchlikeGraph {name: $graph}) RETURN g", graph=kb.graph) == []


def test_dropping_an_unknown_source_names_the_known_ones(kb, cypher):
    kb.load_isa(FRUIT, source="food")
    with pytest.raises(suchlike.UnknownSourceError, match="food"):
        kb.drop("drink")
    assert remains(cypher, kb.graph) == {}


def test_adding_a_source_rewrites_no_relationship_of_another(kb, cypher):
    kb.load_isa(FRUIT, source="a")
    edges = "MATCH (:SuchlikeEntity {graph: $graph})-[r]->() RETURN elementId(r), properties(r)"
    before = cypher(edges, graph=kb.graph)
    kb.load_isa([("pear", "fruit", 1)], source="b")
    after = cypher(edges, graph=kb.graph)
    assert len(after) == len(before) + 1
    assert all(edge in after for edge in before)


def test_two_pages_with_one_key_stay_two_entities(kb, tmp_path):
    pages = [
        {"title": "MAN", "text": "A maker of the Truck.", "links": ["Truck"]},
        {"title": "Man", "text": "An adult, unlike a Boy.", "links": ["Boy"]},
        {"title": "Truck", "text": "Heavy."},
        {"title": "Boy", "text": "He becomes a Man.", "links": ["Man"]},
        {"title": "Razor", "text": "Sharp.", "links": ["Man"]},
    ]
    file = write_pages(tmp_path / "pages.jsonl", pages)
    for _ in range(2):
        kb.load_corpus(file)
        assert kb.related("MAN")[0].name == "Truck"
        assert kb.related("Man")[0].name == "Boy"
        assert kb.related("man").names == ["Man"]  # the better connected


def test_an_alias_goes_with_its_load(kb, tmp_path):
    kb.load_isa([("Ada Lovelace", "writer")])
    kb.load_corpus(write_pages(tmp_path / "pages.jsonl", PAGES))
    assert kb.entity("Ada Byron").name == "Ada Lovelace"
    kb.drop("pages")
    assert kb.entity("Ada Lovelace").url is None
    with pytest.raises(suchlike.UnknownNameError):
        kb.entity("Ada Byron")
