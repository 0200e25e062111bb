"""The user's own nodes, in the database that also holds suchlike's."""

import secrets
from urllib.parse import quote

import pytest
from rdf_files import attributes, names, rows

import suchlike
from suchlike.core.progress import SILENT
from suchlike.core.workspace import Workspace
from suchlike.loaders.property_graph import stage_neo4j
from suchlike.loaders.readers.property_graph import Selection, fetching
from suchlike.loaders.readers.property_graph.origin import auth_in_environment

FILMS = """
CREATE (nolan:Artist {name: "Nolan"}), (mann:Artist {first_name: "Michael", last_name: "Mann"}),
       (caine:Artist {name: "Caine", password: "same"}),
       (bale:Artist {name: "Bale", password: "same"}),
       (prestige:Film {title: "The Prestige", tags: ["magic", "twist"], seen: true}),
       (begins:Film {title: "Batman Begins", embedding: [0.1, 0.2], made: date("2005-06-15")}),
       (heat:Film {title: "Heat", tags: ["twist"], made: date("2005-06-15")}),
       (other:Film {title: "Heat", spot: point({x: 1, y: 2})}), (:Ticket {ticketId: 12}),
       (nolan)-[:DIRECTED]->(prestige), (nolan)-[:DIRECTED]->(begins), (mann)-[:DIRECTED]->(heat),
       (caine)-[:ACTED_IN {role: "Cutter"}]->(prestige), (bale)-[:ACTED_IN]->(prestige),
       (bale)-[:ACTED_IN]->(begins), (mann)-[:KNOWS]->(mann)
"""
FACTS = """MATCH (a:SuchlikeEntity {graph: $graph})-[fact:FACT]->(b)
           RETURN a.name, fact.predicate, b.name ORDER BY a.name, b.name"""
SHARED_BY_FILMS = {
    "directed by: Nolan": ["Batman Begins", "The Prestige"],
    "acted in by: Bale": ["Batman Begins", "The Prestige"],
    "tags: twist": ["Heat", "The Prestige"],
    "made: 2005-06-15": ["Batman Begins", "Heat"],
}
OURS = "MATCH (n:Film|Artist|Ticket)"


@pytest.fixture(scope="module")
def films(cypher):
    """What the user's nodes hold, which no load may change."""
    cypher(FILMS)
    state = f"{OURS} RETURN labels(n), properties(n), count {{ (n)--() }} ORDER BY elementId(n)"
    before = cypher(state)
    yield
    after = cypher(state)
    cypher(f"{OURS} DETACH DELETE n")
    assert after == before


@pytest.fixture(scope="module")
def loaded(films, new_graph):
    kb = new_graph()
    return kb, kb.load_neo4j(label=["Film", "Artist", "Ticket"])


@pytest.fixture
def stage(loaded, tmp_path, monkeypatch):
    monkeypatch.setattr(fetching, "PAGE_ROWS", 2)
    gateway, work = loaded[0].gateway, Workspace(tmp_path)
    return lambda **selection: stage_neo4j(gateway, Selection(**selection), work, SILENT)


def test_labels_are_types_and_relationships_are_facts(loaded, cypher):
    kb, summary = loaded
    assert summary.source == "neo4j"
    assert kb.entity("Michael Mann").types == ["Artist"]
    assert cypher(FACTS, graph=kb.graph) == [
        ["Bale", "acted in", "Batman Begins"],
        ["Bale", "acted in", "The Prestige"],
        ["Caine", "acted in", "The Prestige"],
        ["Michael Mann", "directed", "Heat"],
        ["Nolan", "directed", "Batman Begins"],
        ["Nolan", "directed", "The Prestige"],
    ]


def test_answers_give_their_reasons_and_an_id_that_finds_the_node(loaded, cypher):
    suggested = loaded[0].suggest(["The Prestige"])
    assert suggested[0].name == "Batman Begins"
    assert "directed by: Nolan" in [reason.name for reason in suggested[0].evidence]
    found = "MATCH (n) WHERE elementId(n) = $id RETURN n.title, n.tags"
    heats = [cypher(found, id=it.id) for it in suggested if it.name == "Heat"]
    assert heats == [[["Heat", ["twist"]]]]


def test_the_summary_counts_what_was_left_out(loaded):
    notes = "\n".join(loaded[1].notes)
    assert "from these properties: title, name, first_name and last_name." in notes
    assert 'label and number: 1, such as "Ticket 12".' in notes
    assert 'without their other properties: 1, such as "ACTED_IN".' in notes
    assert 'to itself were left out: 1, such as "KNOWS".' in notes
    assert "not simple were left out: 2" in notes
    assert 'secrets were left out: 2, such as "password".' in notes


def test_a_whole_database_gives_each_node_once_and_none_of_suchlikes(stage):
    source = stage()
    assert [names(source).count(it) for it in ("Nolan", "Heat", "SuchlikeEntity")] == [1, 2, 0]
    assert (
        attributes(source).items()
        >= (SHARED_BY_FILMS | {"acted in: The Prestige": ["Bale", "Caine"]}).items()
    )


@pytest.mark.parametrize(
    "selection",
    [{"labels": ("Film",)}, {"query": "MATCH (f:Film) RETURN {films: collect(f)} AS all"}],
)
def test_selected_nodes_keep_their_neighbours_as_attributes(stage, selection):
    source = stage(**selection)
    assert names(source) == ["Batman Begins", "Film", "Heat", "Heat", "The Prestige"]
    assert attributes(source) == SHARED_BY_FILMS
    assert rows(source, "isa") == []


@pytest.mark.parametrize("returned", ["path", "link"])
def test_a_query_that_returns_relationships_gives_only_those(stage, returned):
    pattern = "path = (:Artist)-[link:DIRECTED]->({title: 'The Prestige'})"
    source = stage(query=f"MATCH {pattern} RETURN {returned}")
    assert rows(source, "facts") == [("Nolan", "The Prestige", "directed")]


@pytest.mark.parametrize(
    ("selection", "message"),
    [
        ({"query": f"{OURS} SET n.seen = 1 RETURN n"}, "would change the database"),
        ({"query": f"{OURS} CALL {{ WITH n DETACH DELETE n }} RETURN n"}, "would change"),
        ({"query": "CREATE INDEX FOR (n:Film) ON (n.title)"}, "would change"),
        ({"query": "CALL db.createLabel('New')"}, "would change"),
        ({"query": f"{OURS} RETURN n; {OURS} DETACH DELETE n"}, "cannot be run"),
        ({"query": "MATCH (n RETURN n"}, "cannot be run: Invalid input"),
        ({"query": f"{OURS} RETURN n.name"}, "returned no node"),
        ({"query": "MATCH (n:SuchlikeEntity) RETURN n LIMIT 3"}, "other than those that suchlike"),
        ({"query": " "}, "is empty"),
        ({"query": "MATCH (n) RETURN n", "label": "Film"}, "not both"),
        ({"label": "film"}, "The labels are: Film, "),
        ({"label": "SuchlikeEntity"}, "No node of yours"),
        ({"label": "Film`) DETACH DELETE node //"}, "No node of yours"),
        ({"uri": "ann:hunter2@localhost"}, "^The address to load from should be like[^2]*$"),
    ],
)
def test_a_bad_selection_is_refused(loaded, kb, selection, message):
    with pytest.raises(suchlike.InvalidRequestError, match=message):
        kb.load_neo4j(**selection)


def test_no_password_is_stored_or_shown(films, kb, run, cypher, neo4j_environment, neo4j_auth):
    user, password = neo4j_auth
    address = neo4j_environment["NEO4J_URI"]
    with_login = address.replace("://", f"://{user}:{quote(password, '')}@")
    done = run("load", "neo4j", "--from", with_login, "--label", "Artist", "--graph", kb.graph)
    assert done.returncode == 0, done.stderr
    stored = cypher("MATCH (:SuchlikeGraph {name: $g})-->(s) RETURN properties(s)", g=kb.graph)
    assert address in str(stored)
    assert password not in f"{stored}{done.stdout}{done.stderr}{kb.sources()}"
    wrong = secrets.token_hex(8)
    with pytest.raises(suchlike.UnavailableError, match="NEO4J_FROM_PASSWORD") as refusal:
        kb.load_neo4j(address, auth=(user, wrong), source="other")
    assert wrong not in str(refusal.value)


def test_the_password_of_one_server_is_not_sent_to_another(monkeypatch):
    for name, value in {"URI": "neo4j://ours:1", "USERNAME": "", "PASSWORD": "secret"}.items():
        monkeypatch.setenv(f"NEO4J_{name}", value)
    assert auth_in_environment("bolt://ours:1") == ("neo4j", "secret")
    assert auth_in_environment("bolt://theirs:1") is None


STAFF = """
CREATE (:Clerk {firstName: "Ana", lastName: "Reyes", title: "Owner", no: 17, desk: "a"}),
       (:Clerk:Temp {firstName: "Bo", lastName: "Lind", title: "Owner", no: 18.0, desk: "a"}),
       (:Clerk {name: "Cy"}), (:Ware {name: "Tea", no: "17"})
FOREACH (it IN range(1, 3) | CREATE (:Parcel {parcelID: it, clerkID: 17, shipName: "Acme"}))
"""


@pytest.fixture
def staff(cypher):
    cypher(STAFF)
    yield ["Clerk", "Ware", "Parcel"]
    cypher("MATCH (n:Clerk|Ware|Parcel) DELETE n")


def test_nodes_are_named_as_people_would_and_known_by_the_users_key(staff, kb):
    notes = kb.load_neo4j(label=staff, id="no").notes
    assert kb.search("Ana")[0].name == "Ana Reyes"
    found = [kb.entity(it) for it in ("Clerk:17", "18", "Ware:17", "Parcel 3")]
    assert [it.name for it in found] == ["Ana Reyes", "Bo Lind", "Tea", "Parcel 3"]
    assert [it.id for it in found[:3]] == ["17", "18", "17"]
    missing = "Nodes :Clerk with no key of their own in --id are known by their elementId: 1, such"
    assert f'{missing} as "Cy".' in notes


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("desk", '2 nodes :Clerk have the desk "a". Give each its own'),
        ("parcelId", 'No node has the property "parcelId".* are "parcelID", "clerkID"'),
    ],
)
def test_a_key_that_repeats_or_that_no_node_has_is_refused(staff, kb, key, message):
    with pytest.raises(suchlike.InvalidRequestError, match=message):
        kb.load_neo4j(label=staff, id=key)
