"""Record a graph as a release stores it, with that release's answers. Recordings never change.

Run it with the release installed, and NEO4J_URI at a database that holds nothing:

    PYTHONPATH=tests python tests/stored/record.py format-2
"""

import base64
import gzip
import json
import os
import random
import sys
import tempfile
from pathlib import Path

import neo4j
from graphs import load_everything, write_pages
from recordings import FOLDER, answers

import suchlike

EVERYTHING = "MATCH (node) RETURN node, [(node)-[edge]->() | edge] AS edges"


def load(kb, folder):
    """One source of each kind, two that span many blocks, and one that has been replaced."""
    chance, titles = random.Random(0), [f"Topic {number}" for number in range(60)]
    kb.load_isa([("stale", "fruit")], source="fruit")
    load_everything(kb, folder)
    pages = [
        {
            "title": title,
            "text": "",
            "links": chance.sample(titles, 6),
            "categories": [f"Field{n % 5}"],
        }
        for n, title in enumerate(reversed(titles))
    ]
    kb.load_corpus(write_pages(folder / "topics.jsonl", pages))
    kinds = [f"kind {number}" for number in range(12)]
    rows = [
        (chance.choice(titles).lower(), chance.choice(kinds), chance.randint(1, 3))
        for _ in range(300)
    ]
    kb.load_isa(rows, source="kinds")
    if hasattr(kb, "edit"):
        kb.edit.add("fig", "tree")
        kb.edit.hide("Topic 59")
        kb.edit.merge("Topic 58", "Topic 57")
        kb.edit.remove("Topic 56", "Topic 55")


def main(name):
    auth = "neo4j", os.environ["NEO4J_PASSWORD"]
    with (
        neo4j.GraphDatabase.driver(os.environ["NEO4J_URI"], auth=auth) as driver,
        suchlike.connect(driver, graph=name) as kb,
        tempfile.TemporaryDirectory() as folder,
    ):
        load(kb, Path(folder))
        rows = driver.execute_query(EVERYTHING).records
        numbers = {node.element_id: number for number, (node, _) in enumerate(rows)}
        nodes = [
            {
                "labels": sorted(node.labels),
                "properties": dict(node),
                "edges": [[it.type, numbers[it.end_node.element_id], dict(it)] for it in edges],
            }
            for node, edges in rows
        ]
        recording = {"nodes": nodes, "answers": answers(kb)}
    text = json.dumps(recording, default=lambda data: base64.b64encode(data).decode())
    with (FOLDER / f"{name}.json.gz").open("xb") as file:
        file.write(gzip.compress(text.replace(folder, "").encode(), mtime=0))


main(sys.argv[1])
