"""A graph of the user's, known by the user's keys, and the lists that are written back into it."""

import inspect
import io
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import neo4j
import pytest
from servers import temporary_server

import suchlike
from suchlike.cli import relating
from suchlike.cli.asking import command_for
from suchlike.knowledge_base import QUESTIONS
from suchlike.loaders import write_back

SHOP = """
UNWIND [[1, "Ann", "Owner", ["Tea", "Scones"]], [2, "Bob", "Clerk", ["Tea", "Scones"]],
        [3, "Cat", "Owner", ["Nails", "Glue"]], [4, "Dan", "Clerk", ["Nails", "Glue"]]] AS row
CREATE (:Buyer {buyerID: row[0], name: row[1], contact: row[2]})
       -[:PLACED]->(sale:Sale {saleID: row[0], buyerID: 1})
FOREACH (name IN row[3] | MERGE (item:Item {name: name}) CREATE (sale)-[:HAS {qty: 2}]->(item))
"""
LABELS = ["Buyer", "Sale", "Item"]
OURS = "MATCH (n:Buyer|Sale|Item)"
NODES = f"{OURS} RETURN elementId(n), labels(n), properties(n) ORDER BY elementId(n)"
BEST = """MATCH (a:Buyer)-[r]->(b:Buyer) WHERE type(r) = $name
          WITH a, b ORDER BY r.score DESC RETURN a.name, collect(b.name)[0] ORDER BY a.name"""
PAIRS = [["Ann", "Bob"], ["Bob", "Ann"], ["Cat", "Dan"], ["Dan", "Cat"]]
ALIKE = "MATCH (a)-[r:ALIKE]->(b) RETURN a.name, b.name, r.written ORDER BY a.name, b.name"


@pytest.fixture
def shop(cypher):
    cypher(SHOP)
    yield
    cypher(f"{OURS} DETACH DELETE n")


@pytest.fixture
def loaded(shop, kb):
    kb.load_neo4j(label=LABELS, id=["buyerID", "saleID"])
    return kb


def test_buyers_are_alike_by_what_they_bought_and_not_by_their_job(loaded):
    assert loaded.related("Ann")[0].name == "Bob"
    assert loaded.related("1", type="Buyer")[0].id == "2"
    assert {it.name for it in loaded.suggest(["Ann"])} <= {"Bob", "Cat", "Dan"}
    table = io.StringIO()
    loaded.related_all(type="buyers", limit=1).write_csv(table)
    assert [line.rpartition(",")[0] for line in table.getvalue().splitlines()] == [
        "name,id,related_name,related_id",
        *("Ann,1,Bob,2", "Bob,2,Ann,1", "Cat,3,Dan,4", "Dan,4,Cat,3"),
    ]


def test_the_written_lists_are_those_of_related_and_change_no_node(loaded, cypher):
    before = cypher(NODES)
    done = loaded.write_related("ALIKE", type="Buyer")
    written = cypher(
        """MATCH (:Buyer {name: "Ann"})-[r:ALIKE]->(b)
           RETURN b.name, r.score, r.reason ORDER BY r.score DESC"""
    )
    asked = loaded.related("Ann", type="Buyer")
    assert [it[:2] for it in written] == [[it.name, pytest.approx(it.score, 1e-4)] for it in asked]
    assert "Tea" in written[0][2] or "Scones" in written[0][2]
    assert (done.lists, done.written, done.replaced, done.gone) == (4, len(cypher(ALIKE)), 0, 0)
    assert cypher(NODES) == before


def test_lists_that_also_rest_on_vectors_are_written_with_reasons(shop, kb, cypher):
    cypher("MATCH (n:Buyer) SET n.taste = [1.0, CASE WHEN n.buyerID < 3 THEN 1.0 ELSE -1.0 END]")
    kb.load_neo4j(label=LABELS, vector="taste")
    kb.write_related("ALIKE", type="Buyer", limit=1)
    ((score, reason),) = cypher("MATCH ({name: 'Ann'})-[r:ALIKE]->() RETURN r.score, r.reason")
    why = kb.why("Ann", "Bob")
    assert score == pytest.approx(why.score, 1e-4)
    assert reason
    assert cypher(BEST, name="ALIKE") == PAIRS


def test_writing_again_replaces_only_its_own_lists_which_are_never_loaded(loaded, cypher):
    cypher("MATCH (a:Buyer {name: 'Ann'}), (b:Buyer {name: 'Dan'}) CREATE (a)-[:ALIKE]->(b)")
    first = loaded.write_related("ALIKE", type="Buyer")
    items = loaded.write_related("ALIKE", type="Item", limit=1)
    loaded.edit.hide("Cat")
    second = loaded.write_related("ALIKE", type="Buyer", limit=1)
    assert (second.replaced, items.replaced) == (first.written, 0)
    assert [it[:2] for it in cypher(ALIKE) if it[0] in ("Ann", "Cat", "Tea")] == [
        *(["Ann", "Bob"], ["Ann", "Dan"], ["Tea", "Scones"])
    ]
    for selection in {"label": LABELS}, {"query": f"{OURS} MATCH (n)-[r]->() RETURN r"}:
        assert loaded.load_neo4j(**selection, source="neo4j").counts["facts"] == 4 + 8 + 1


def test_a_node_is_found_again_by_its_key_and_one_that_has_gone_is_counted(loaded, cypher):
    cypher("MATCH (n:Buyer) WHERE n.buyerID IN [2, 4] DETACH DELETE n")
    cypher("CREATE (:Buyer {buyerID: 9, name: 'New'}), (:Buyer {buyerID: '2', name: 'Robert'})")
    done = loaded.write_related("ALIKE", type="Buyer")
    assert (done.gone, done.first_gone) == (1, "Dan")
    assert cypher(BEST, name="ALIKE")[0] == ["Ann", "Robert"]
    assert not any("New" in it for it in cypher(ALIKE))


def test_an_element_id_that_another_node_has_now_is_not_written_to(shop, kb, cypher):
    kb.load_neo4j(label=LABELS)
    cypher("MATCH (n:Buyer {name: 'Bob'}) SET n = {name: 'Stranger'}")
    assert kb.write_related("ALIKE", type="Buyer").gone == 1
    assert not any("Stranger" in it for it in cypher(ALIKE))


def test_the_name_of_the_relationship_stays_text(loaded, cypher):
    for name in "looks like", "A`]->(end) DETACH DELETE end //", "a\\b:NAME $now":
        loaded.write_related(name, type="Buyer")
        assert cypher(BEST, name=name) == PAIRS
    for name in "", "a\nb", "A\\u0060]->(end) DETACH DELETE end //":
        with pytest.raises(suchlike.InvalidRequestError):
            loaded.write_related(name, type="Buyer")
    assert cypher("MATCH (n:Buyer) RETURN count(n)") == [[4]]


# Kills its own process when the given statement of the write has run.
KILLED = """
import os, signal, sys, suchlike
from suchlike.loaders import write_back
write_back.STATEMENT_RELATIONSHIPS = 1
write_back.TRANSACTION_RELATIONSHIPS = int(sys.argv[2])
replace, statements = write_back.ListWriter._replace_part, []
def replace_until_killed(self, lists, run):
    def counted(query, **parameters):
        statements.append(run(query, **parameters))
        if len(statements) == 7:
            os.kill(os.getpid(), signal.SIGKILL)
        return statements[-1]
    return replace(self, lists, counted)
write_back.ListWriter._replace_part = replace_until_killed
suchlike.connect(graph=sys.argv[1]).write_related("ALIKE", type="Buyer", limit=1)
"""


@pytest.mark.parametrize(
    ("transaction", "renewed"), [(write_back.TRANSACTION_RELATIONSHIPS, []), (2, ["Ann", "Bob"])]
)
def test_a_kill_leaves_each_list_old_or_new_and_the_next_run_completes_it(
    loaded, cypher, neo4j_environment, transaction, renewed
):
    loaded.write_related("ALIKE", type="Buyer")
    old = cypher(ALIKE)
    command = [sys.executable, "-c", KILLED, loaded.graph, str(transaction)]
    assert subprocess.run(command, env=os.environ | neo4j_environment).returncode == -signal.SIGKILL
    now = cypher(ALIKE)
    assert [it[:2] for it in now if it not in old] == [it for it in PAIRS if it[0] in renewed]
    assert [it for it in now if it in old] == [it for it in old if it[0] not in renewed]
    loaded.write_related("ALIKE", type="Buyer", limit=1)
    assert [it[:2] for it in cypher(ALIKE)] == PAIRS


def test_lists_go_to_the_server_that_the_source_came_from(shop, kb, cypher, tmp_path):
    with temporary_server(tmp_path) as (uri, username, password):
        auth = username, password
        with neo4j.GraphDatabase.driver(uri, auth=auth) as theirs:
            theirs.execute_query(SHOP)
            kb.load_neo4j(uri, auth=auth, id="buyerID")
            with pytest.raises(suchlike.UnavailableError, match=r"password.* Nothing was written"):
                kb.write_related("ALIKE", type="Buyer", auth=(username, "wrong"))
            kb.write_related("ALIKE", type="Buyer", auth=auth)
            assert [it.values() for it in theirs.execute_query(BEST, name="ALIKE").records] == PAIRS
    assert cypher(ALIKE) == []


def test_a_source_that_is_no_graph_is_refused(kb):
    kb.load_table([{"name": it, "job": "clerk"} for it in "ab"] + [{"name": "c"}], name="name")
    with pytest.raises(suchlike.InvalidRequestError, match="was not loaded from Neo4j"):
        kb.write_related("ALIKE")


def test_the_command_declares_every_parameter_of_the_question():
    asked = inspect.signature(command_for(QUESTIONS["related"])).parameters
    assert asked.keys() <= inspect.signature(relating.related).parameters.keys()


def test_the_recipe_of_the_manual_runs_from_a_graph_to_a_query_over_its_lists(kb, cypher, run):
    page = (Path(__file__).parents[1] / "docs/connected-data.md").read_text("utf-8")
    recipe = page.partition("## From a Neo4j graph")[2]
    graph, commands, query = re.findall(r"^```\w+\n(.*?)^```", recipe, re.S | re.M)
    cypher(graph)
    try:
        for command in commands.splitlines():
            done = run(*command.split()[1:], "--graph", kb.graph)
            assert done.returncode == 0, done.stderr
        assert "Wrote 4 lists into this database" in done.stdout
        ((product, buyer, reason),) = cypher(query)
        assert (product, buyer) == ("Jam", "Bob")
        assert reason.endswith(("Tea", "Scones"))
    finally:
        cypher("MATCH (n:Customer|Order|Product) DETACH DELETE n")


def test_written_lists_take_aspects_and_refuse_those_that_compare_nothing(loaded, cypher, run):
    write = "related", "--all", "--type=Buyer", "--write=ALIKE", "--graph", loaded.graph
    assert run(*write, "--by=contact").returncode == 0
    by_job = [["Ann", "Cat"], ["Bob", "Dan"], ["Cat", "Ann"], ["Dan", "Bob"]]
    assert cypher(BEST, name="ALIKE") == by_job
    assert cypher('MATCH ({name: "Ann"})-[r:ALIKE]->() RETURN r.reason') == [["contact: Owner"]]
    with pytest.raises(suchlike.InvalidRequestError, match="nothing to compare"):
        loaded.write_related("ALIKE", type="Buyer", by="Buyer via Sale")
    assert cypher(BEST, name="ALIKE") == by_job
