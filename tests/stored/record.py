"""Record a small graph as it is stored, when a new format is made. Old recordings never change.

PYTHONPATH=tests python tests/stored/record.py
"""

import base64
import json
import tempfile
from pathlib import Path

import neo4j
from graphs import load_everything

import suchlike
from suchlike.cypher.server.managed import ManagedServer
from suchlike.index.version import FORMAT

EVERYTHING = """
MATCH (graph:SuchlikeGraph {name: $graph})-[:HAS_SOURCE]->(source)
SET source.origin = source.name
WITH graph, collect(source) AS sources
MATCH (node) WHERE node = graph OR node IN sources OR node.graph = $graph
   OR toInteger(split(node.key, "/")[0]) IN [graph.build] + [source IN sources | source.load]
RETURN node, [(node)-[edge]->() | edge] AS edges
"""

name, access = f"format-{FORMAT}", ManagedServer().start()
with (
    neo4j.GraphDatabase.driver(access.uri, auth=(access.username, access.password)) as driver,
    tempfile.TemporaryDirectory() as folder,
):
    kb = load_everything(suchlike.connect(driver, graph=name), Path(folder))
    rows = driver.execute_query(EVERYTHING, graph=name).records
    for source in kb.sources():
        kb.drop(source.name)

numbers = {node.element_id: number for number, (node, _) in enumerate(rows)}
with (Path(__file__).parent / f"{name}.jsonl").open("x", encoding="utf-8") as file:
    for node, edges in rows:
        ends = [[edge.type, numbers[edge.end_node.element_id], dict(edge)] for edge in edges]
        line = {"labels": sorted(node.labels), "properties": dict(node), "edges": ends}
        print(json.dumps(line, default=lambda data: base64.b64encode(data).decode()), file=file)
