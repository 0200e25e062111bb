"""The peer of `load isa`, as a command of its own: python -m benchmarks.peers FILE LABEL."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from xopen import xopen

BATCH = 10_000


def read_edges(path: str | Path) -> Iterator[tuple[str, str, int]]:
    with xopen(path, encoding="utf-8") as lines:
        for line in lines:
            entity, concept, count = line.rstrip("\n").split("\t")
            yield entity, concept, int(count)


def nodes_first(path: str, label: str) -> None:
    """The quickest plain recipe: create each node once, then match the ends of each edge."""
    import neo4j

    edges = list(read_edges(path))
    names = list(dict.fromkeys(name for edge in edges for name in edge[:2]))
    create_nodes = f"UNWIND $rows AS name CREATE (:{label} {{name: name}})"
    create_edges = f"""
        UNWIND $rows AS row
        MATCH (entity:{label} {{name: row[0]}}), (concept:{label} {{name: row[1]}})
        CREATE (entity)-[:IS_A {{count: row[2]}}]->(concept)
    """
    auth = os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"]
    with neo4j.GraphDatabase.driver(os.environ["NEO4J_URI"], auth=auth) as driver:
        driver.execute_query(f"CREATE CONSTRAINT FOR (n:{label}) REQUIRE n.name IS UNIQUE")
        for query, rows in (create_nodes, names), (create_edges, edges):
            for start in range(0, len(rows), BATCH):
                driver.execute_query(query, rows=rows[start : start + BATCH], database_="neo4j")


if __name__ == "__main__":
    nodes_first(*sys.argv[1:])
