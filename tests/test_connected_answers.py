"""Answers over joined tables, a table of facts and a graph: of the right kind, and with paths."""

import csv

import pytest
from conftest import SAMPLE

BAKERS = {"Ben Lindqvist", "Carmen Ruiz", "Kofi Mensah"}
AS_GRAPH = [
    "UNWIND $customers AS it CREATE (:Patron {key: it.customer_id, name: it.name, city: it.city})",
    """UNWIND $products AS it
       CREATE (:Good {key: it.product_id, name: it.name, price: toFloat(it.price)})""",
    """UNWIND $orders AS it MATCH (patron:Patron {key: it.customer_id})
       CREATE (patron)-[:PLACED]->(:Basket {key: it.order_id})""",
    """UNWIND $order_lines AS it MATCH (basket:Basket {key: it.order_id})
       MATCH (good:Good {key: it.product_id})
       CREATE (basket)-[:HOLDS {quantity: toInteger(it.quantity)}]->(good)""",
]


def rows_of(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def shop(new_graph):
    kb = new_graph()
    kb.load_tables(SAMPLE / "shop")
    return kb


def lists(kb, type):
    return {
        it.id: [(other.id, pytest.approx(other.score, 1e-4)) for other in it.related]
        for it in kb.related_all(type=type)
    }


def test_customers_are_completed_with_customers_and_products_with_products(shop):
    assert {it.name for it in shop.suggest(["Ada Okafor"], limit=3)} == BAKERS
    products = {it["product_id"] for it in rows_of(SAMPLE / "shop/products.csv")}
    suggested = shop.suggest(["102", "Proving basket"], limit=50)
    assert suggested[0].name in ("Bread flour", "Dough scraper")
    assert {it.id for it in suggested} <= products


def test_related_groups_look_alikes_and_what_the_entity_leads_to(shop):
    related = shop.related("Ada Okafor")
    groups = {kind: {it.name for it in own} for kind, own in related.by_type().items()}
    assert (len(related), related[0].name) == (10, "Ben Lindqvist")
    assert groups["customer"] >= BAKERS
    assert groups["order"] == {"order 5001", "order 5013"}
    assert "Bread flour" in groups["product"]
    assert [it.score for it in related] == sorted((it.score for it in related), reverse=True)
    assert {it.name for it in shop.related("Ben Lindqvist", type="product")} == {
        *("Bread flour", "Proving basket", "Dough scraper", "Rye starter")
    }


def test_a_director_has_films_actors_and_other_directors_but_a_film_has_films(kb):
    kb.load_table(SAMPLE / "films.csv", name="title", split=["cast", "genres"])
    assert kb.related("Martin Scorsese").by_type().keys() >= {"director", "cast", "film"}
    assert kb.related("Goodfellas").by_type().keys() == {"film"}
    directors = {it["director"] for it in rows_of(SAMPLE / "films.csv")}
    assert {it.name for it in kb.suggest(["Martin Scorsese"])} <= directors


def test_why_draws_the_whole_path_to_what_both_bought(shop):
    paths = [it.names for it in shop.why("Ada Okafor", "Ben Lindqvist").paths]
    assert ["Ada Okafor", "order 5001", "Rye starter", "order 5016", "Ben Lindqvist"] in paths


def test_all_lists_of_a_type_are_those_of_related(shop):
    for id, others in lists(shop, "customer").items():
        asked = shop.related(f"customer:{id}", type="customer")
        assert [(it.id, it.score) for it in asked] == others


def test_the_same_data_as_a_graph_gives_the_same_lists(shop, kb, cypher):
    tables = {it.stem: rows_of(it) for it in (SAMPLE / "shop").iterdir()}
    try:
        for query in AS_GRAPH:
            cypher(query, **tables)
        kb.load_neo4j(label=["Patron", "Basket", "Good"], id="key")
    finally:
        cypher("MATCH (n:Patron|Basket|Good) DETACH DELETE n")
    assert lists(kb, "Patron") == lists(shop, "customer")
    assert lists(kb, "Good") == lists(shop, "product")
    examples = ["Rye starter", "Loaf tin"]
    assert [it.id for it in kb.suggest(examples)] == [it.id for it in shop.suggest(examples)]


def test_one_id_in_both_columns_of_facts_is_two_entities(kb):
    pairs = [(1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 3), (3, 4), (4, 4)]
    rows = [{"viewer_id": viewer, "film_id": film} for viewer, film in pairs]
    kb.load_facts(rows, subject="viewer_id", object="film_id")
    assert kb.related("1", type="viewer")[0].name == "viewer 2"
    assert kb.related("1", type="film_id")[0].name == "film 2"
    assert [it.name for it in kb.suggest(["film:1", "2"])] == ["film 3"]
    assert {it.type for it in kb.related_all()} == {"viewer", "film"}


def test_a_placeholder_is_no_value_in_a_graph(kb, cypher):
    vendors = [["Acme", "NULL"], ["Borealis", "NULL"], ["Cobalt", "WA"], ["Delta", "WA"]]
    cypher("UNWIND $rows AS it CREATE (:Vendor {name: it[0], region: it[1]})", rows=vendors)
    try:
        kb.load_neo4j(label="Vendor")
    finally:
        cypher("MATCH (n:Vendor) DELETE n")
    assert (kb.why("Acme", "Borealis").score, kb.related("Cobalt")[0].name) == (0, "Delta")
