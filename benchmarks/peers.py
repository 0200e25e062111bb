"""The peers that run as commands of their own: python -m benchmarks.peers NAME FILE [LABEL]."""

import json
import os
import re
import sys
from collections.abc import Iterator
from itertools import islice

from xopen import xopen

BATCH = 10_000
CONSTRAINT = "CREATE CONSTRAINT IF NOT EXISTS FOR (n:{}) REQUIRE n.name IS UNIQUE"


def read_edges(path: str) -> Iterator[tuple[str, str, int]]:
    with xopen(path, encoding="utf-8") as lines:
        for line in lines:
            entity, concept, count = line.rstrip("\n").split("\t")
            yield entity, concept, int(count)


def _batches(items: Iterator) -> Iterator[list]:
    return iter(lambda: list(islice(items, BATCH)), [])


def _auth() -> tuple[str, str]:
    return os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"]


def merge(path: str, label: str) -> None:
    import neo4j

    query = f"""
        UNWIND $rows AS row
        MERGE (entity:{label} {{name: row[0]}})
        MERGE (concept:{label} {{name: row[1]}})
        MERGE (entity)-[isa:IS_A]->(concept) SET isa.count = row[2]
    """
    with neo4j.GraphDatabase.driver(os.environ["NEO4J_URI"], auth=_auth()) as driver:
        driver.execute_query(CONSTRAINT.format(label))
        for rows in _batches(read_edges(path)):
            driver.execute_query(query, rows=rows)


def py2neo_bulk(path: str, label: str) -> None:
    from py2neo import Graph
    from py2neo.bulk import merge_nodes, merge_relationships

    graph, edges, key = (
        Graph(os.environ["NEO4J_URI"], auth=_auth()),
        list(read_edges(path)),
        (label, "name"),
    )
    graph.run(CONSTRAINT.format(label))
    for names in _batches(iter({name for edge in edges for name in edge[:2]})):
        merge_nodes(graph.auto(), [[name] for name in names], key, keys=["name"])
    for rows in _batches((entity, [count], concept) for entity, concept, count in edges):
        merge_relationships(
            graph.auto(), rows, "IS_A", start_node_key=key, end_node_key=key, keys=["count"]
        )


def word2vec(path: str) -> None:
    """Skip-gram with gensim's defaults, from its fastest kind of input, on every core."""
    import tempfile

    from gensim.models import Word2Vec

    with xopen(path, encoding="utf-8") as lines, tempfile.NamedTemporaryFile("w") as corpus:
        for page in map(json.loads, lines):
            titles = [title.replace(" ", "_") for title in [page["title"], *page["links"]]]
            print(*titles, *re.findall(r"\w+", page["text"].lower()), file=corpus)
        corpus.flush()
        Word2Vec(corpus_file=corpus.name, sg=1, workers=os.cpu_count())


if __name__ == "__main__":
    {job.__name__: job for job in (merge, py2neo_bulk, word2vec)}[sys.argv[1]](*sys.argv[2:])
