"""Record a graph as a release stores it, with that release's answers. Recordings never change.

Run it with the release installed. A name that ends in "-namesakes" gets the second kind of graph:

    python tests/stored/record.py format-3
    python tests/stored/record.py format-3-namesakes
"""

import base64
import gzip
import json
import random
import sys
import tempfile
from pathlib import Path

import suchlike

sys.path.insert(0, str(Path(__file__).parents[1]))
from graphs import load_everything, write_pages
from recordings import FOLDER, NAMESAKES, answers, answers_about_namesakes, load_namesakes

OWN_NODES = """
MATCH (graph:SuchlikeGraph {name: $graph}), (node)
WHERE node = graph OR node.graph = $graph OR (graph)-[:HAS_SOURCE]->(node)
   OR node:SuchlikeBlock AND graph.manifest CONTAINS split(node.key, "/")[0]
RETURN node, [(node)-[edge]->() | edge] AS edges
"""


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
    fill, ask = (
        (load_namesakes, answers_about_namesakes) if name.endswith(NAMESAKES) else (load, answers)
    )
    with suchlike.connect(graph=name) as kb, tempfile.TemporaryDirectory() as folder:
        fill(kb, Path(folder))
        rows = [row for page in kb.gateway.pages(OWN_NODES, 1000, graph=name) for row in page]
        numbers = {node.element_id: number for number, (node, _) in enumerate(rows)}
        nodes = [
            {
                "labels": sorted(node.labels),
                "properties": dict(node),
                "edges": [[it.type, numbers[it.end_node.element_id], dict(it)] for it in edges],
            }
            for node, edges in rows
        ]
        recording = {"nodes": nodes, "answers": ask(kb)}
    text = json.dumps(recording, default=lambda data: base64.b64encode(data).decode())
    with (FOLDER / f"{name}.json.gz").open("xb") as file:
        file.write(gzip.compress(text.replace(folder, "").encode(), mtime=0))


main(sys.argv[1])
