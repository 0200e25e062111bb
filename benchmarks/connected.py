"""From a shop's graph in Neo4j to a written list for every customer, against Jaccard in Cypher."""

import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import duckdb
import neo4j
import numpy as np

from benchmarks.generators import _ranks
from benchmarks.measuring import ROUNDS, Cost, Row, in_process, race, require
from benchmarks.setting import Setting

BEST = 10
CUSTOMERS, INVOICES, LINES, PRODUCTS = 3_314, 11_344, 225_578, 3_388  # as in Online Retail
BATCH = 20_000
LABELS = "Customer", "Invoice", "Product"

# Counting over one relationship is far quicker than over the distinct ends of two.
JACCARD = [
    """MATCH (customer:Customer) CALL (customer) {
         MATCH (customer)-[:PLACED]->()-[:HAS]->(product)
         WITH DISTINCT customer, product CREATE (customer)-[:BOUGHT]->(product)
       } IN TRANSACTIONS OF 500 ROWS""",
    f"""MATCH (customer:Customer) CALL (customer) {{
         WITH customer, COUNT {{ (customer)-[:BOUGHT]->() }} AS own
         MATCH (customer)-[:BOUGHT]->()<-[:BOUGHT]-(other)
         WITH customer, own, other, count(*) AS shared
         WITH customer, other,
              1.0 * shared / (own + COUNT {{ (other)-[:BOUGHT]->() }} - shared) AS score
         ORDER BY score DESC LIMIT {BEST}
         CREATE (customer)-[:JACCARD {{score: score}}]->(other)
       }} IN TRANSACTIONS OF 500 ROWS""",
]


class Shop(NamedTuple):
    """Rows, with customers, invoices and products numbered from 0."""

    customers: list[dict]
    invoices: list[dict]
    products: list[dict]
    placed: list[list[int]]  # customer, invoice
    lines: list[list[int]]  # invoice, product, quantity


def generated_shop(times: int, seed: int = 0) -> Shop:
    """`times` as many customers, invoices and lines as Online Retail, and the same products."""
    random = np.random.default_rng(seed)
    customers, invoices, lines = (times * it for it in (CUSTOMERS, INVOICES, LINES))
    buyers = np.r_[:customers, _ranks(random, invoices - customers, customers, 0.7, 20 * times)]
    sizes = random.lognormal(0, 1, invoices)
    baskets = np.r_[:invoices, random.choice(invoices, lines - invoices, p=sizes / sizes.sum())]
    # Half of the lines follow the taste of their customer, which shifts the order of popularity.
    tastes = random.integers(0, 40, customers) * (PRODUCTS // 40)
    shifts = tastes[buyers[baskets]] * (random.random(lines) < 0.5)
    bought = (_ranks(random, lines, PRODUCTS, 0.95, 25) + shifts) % PRODUCTS
    return Shop(
        [
            {"customerID": it, "country": f"Country {it % 31 * (it % 9 == 0)}"}
            for it in range(customers)
        ],
        [{"invoiceID": it} for it in range(invoices)],
        [
            {"productID": it, "name": f"Product {it}", "price": 1 + it % 40 / 4}
            for it in range(PRODUCTS)
        ],
        np.c_[buyers, :invoices].tolist(),
        np.c_[baskets, bought, random.integers(1, 25, lines)].tolist(),
    )


def retail_shop(folder: Path) -> Shop:
    """The tables customers, invoices, lines and products of Online Retail."""
    with duckdb.connect() as db:
        for name in "customers", "invoices", "lines", "products":
            (file,) = folder.glob(f"{name}.csv*")
            query = f"CREATE TABLE {name} AS FROM read_csv(?, sample_size = -1)"
            db.execute(query, [str(file)])

        def nodes(query: str) -> list[dict]:
            rows = db.sql(f"{query} ORDER BY rowid")
            return [dict(zip(rows.columns, row, strict=True)) for row in rows.fetchall()]

        return Shop(
            nodes("SELECT customer_id AS customerID, country FROM customers"),
            nodes("SELECT invoice_id AS invoiceID, date FROM invoices"),
            nodes("SELECT product_id AS productID, name, price FROM products"),
            db.sql(
                """SELECT customers.rowid, invoices.rowid
                FROM invoices JOIN customers USING (customer_id)"""
            ).fetchall(),
            db.sql(
                """SELECT invoices.rowid, products.rowid, quantity
                FROM lines JOIN invoices USING (invoice_id) JOIN products USING (product_id)"""
            ).fetchall(),
        )


def create_graph(driver: neo4j.Driver, shop: Shop) -> None:
    def each(query: str, rows: list) -> list[str]:
        batches = (rows[at : at + BATCH] for at in range(0, len(rows), BATCH))
        done = (driver.execute_query(f"UNWIND $rows AS row {query}", rows=it) for it in batches)
        return [record[0] for it in done for record in it.records]

    customers, invoices, products = (
        each(f"CREATE (node:{label}) SET node = row RETURN elementId(node)", rows)
        for label, rows in zip(LABELS, shop, strict=False)
    )
    ends = "MATCH (a) WHERE elementId(a) = row[0] MATCH (b) WHERE elementId(b) = row[1]"
    each(f"{ends} CREATE (a)-[:PLACED]->(b)", [[customers[a], invoices[b]] for a, b in shop.placed])
    each(
        f"{ends} CREATE (a)-[:HAS {{quantity: row[2]}}]->(b)",
        [[invoices[a], products[b], quantity] for a, b, quantity in shop.lines],
    )


def _run(driver: neo4j.Driver, *queries: str) -> Cost:
    start = time.perf_counter()
    with driver.session() as session:
        for query in queries:
            session.run(query).consume()
    return Cost(time.perf_counter() - start)


def _delete(driver: neo4j.Driver, pattern: str) -> None:
    _run(driver, f"MATCH {pattern} CALL (it) {{ DELETE it }} IN TRANSACTIONS OF {BATCH} ROWS")


def _delete_graph(driver: neo4j.Driver) -> None:
    _delete(driver, "()-[it:PLACED|HAS]->()")
    _delete(driver, f"(it:{'|'.join(LABELS)})")


def _listed(driver: neo4j.Driver, relationship: str) -> int:
    query = f"MATCH (it:Customer)-[:{relationship}]->() RETURN count(DISTINCT it)"
    return driver.execute_query(query).records[0][0]


def _by_commands(setting: Setting, graph: str) -> list[Cost]:
    # The peers of other races leave their nodes in the same database.
    selection = [f"--label={label}" for label in LABELS]
    return [
        setting.run(graph, "load", "neo4j", *selection, "--id", "customerID"),
        setting.run(graph, "related", "--all", "--type", "Customer", "--write", "SIMILAR_TO"),
    ]


def _from_python(setting: Setting, graph: str) -> list[Cost]:
    """Like the peer, this starts no process."""
    with setting.connect(graph) as kb:
        load, _ = in_process(partial(kb.load_neo4j, label=LABELS, id="customerID"), None)
        write, _ = in_process(partial(kb.write_related, type="Customer"), "SIMILAR_TO")
    return [load, write]


INTERFACES = {"": _by_commands, ", from Python": _from_python}


def _ours(setting: Setting, job: Callable = _by_commands) -> tuple[Cost, int, str]:
    """The cost of loading and writing, the customers that got a list, and each part's time."""
    graph = f"Bench{secrets.token_hex(4)}"
    load, write = job(setting, graph)
    listed = _listed(setting.driver, "SIMILAR_TO")
    _delete(setting.driver, "()-[it:SIMILAR_TO]->()")
    with setting.connect(graph) as kb:
        kb.drop("neo4j")
    cost = Cost(load.seconds + write.seconds, max(load.megabytes, write.megabytes))
    return cost, listed, f"load {load.seconds:.1f} s, lists and writing {write.seconds:.1f} s"


def compare(setting: Setting) -> Iterator[Row]:
    """Each side has one round more, which warms Neo4j up and is not counted."""
    shop, driver = retail_shop(setting.data / "retail"), setting.driver
    create_graph(driver, shop)
    ours, remarks, theirs = defaultdict(list), {}, []
    for _ in range(ROUNDS + 1):
        theirs.append(_run(driver, *JACCARD))
        their_listed = _listed(driver, "JACCARD")
        _delete(driver, "()-[it:BOUGHT|JACCARD]->()")
        for interface, job in INTERFACES.items():
            cost, listed, remarks[interface] = _ours(setting, job)
            require(listed >= their_listed, f"{listed} customers have lists, not {their_listed}")
            ours[interface].append(cost)
    _delete_graph(driver)
    for interface, costs in ours.items():
        title = f"Written lists for {len(shop.customers):,} customers{interface}"
        yield race(title, costs[1:], "Jaccard in Cypher", theirs[1:], remarks[interface])


def scale(setting: Setting, times: int = 10) -> Iterator[Row]:
    seconds = []
    for size in 1, times:
        create_graph(setting.driver, generated_shop(size))
        if size == 1:
            _ours(setting)  # warms Neo4j up
        cost, listed, remark = _ours(setting)
        require(listed >= 0.99 * size * CUSTOMERS, f"only {listed} customers have lists")
        _delete_graph(setting.driver)
        seconds.append(cost.seconds)
        growth = f"; {seconds[-1] / seconds[0]:.1f} times the time" if size > 1 else ""
        yield Row(f"Written lists from {size * LINES:,} lines", cost, remark=remark + growth)
