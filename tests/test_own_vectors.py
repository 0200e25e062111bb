"""The user's own vectors, from a column or from a property of nodes."""

import json

import duckdb
import numpy as np
import pytest

from suchlike import BadFileError, InvalidRequestError
from suchlike.core.progress import SILENT
from suchlike.core.workspace import Workspace
from suchlike.loaders.readers.entity_table.entities import read_table
from suchlike.loaders.readers.entity_table.rows import Roles
from suchlike.loaders.readers.property_graph import Selection, read_neo4j
from suchlike.loaders.readers.tables import file_table, rows_table

VECTORS = {"Elm": [0.5, -1.0], "Oak": [0.25, 2.0]}
ROWS = [*({"name": name, "v": it} for name, it in VECTORS.items()), {"name": "Yew", "v": None}]


def vectors_of(records):
    work = records.values.work
    assert work.rows(f"FROM {records.values} WHERE predicate = 'v'") == []
    query = (
        f"SELECT name, vector FROM {records.vectors} JOIN {records.source.entities} USING (entity)"
    )
    return {name: np.frombuffer(it, np.float32).tolist() for name, it in work.rows(query)}


@pytest.fixture
def read(tmp_path):
    return lambda table: read_table(
        table, Roles.of("name", vector="v"), Workspace(tmp_path), SILENT
    )


def test_a_column_of_vectors_is_read_from_any_kind_of_table(read, tmp_path):
    lines = tmp_path / "trees.jsonl"
    lines.write_text("\n".join(map(json.dumps, ROWS)))
    for suffix in "csv", "parquet":
        duckdb.sql(f"COPY (FROM '{lines}') TO '{lines.with_suffix(f'.{suffix}')}'")
    arrays = [row | {"v": row["v"] and np.array(row["v"], np.float32)} for row in ROWS]
    files = (file_table(lines.with_suffix(it)) for it in (".jsonl", ".csv", ".parquet"))
    for table in rows_table(ROWS), rows_table(arrays), *files:
        assert vectors_of(read(table)) == VECTORS


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([[0.5, 1.0], [0.5]], "row 2: the vector has 1 numbers"),
        ([[0.5, None, 1.0]], "row 1: the vector holds NaN"),
        (["elm", "oak"], "row 1: the vector is not a list"),
        ([None, ""], 'no row has a vector under "v"'),
    ],
)
def test_a_bad_vector_is_refused_with_its_row(read, cells, message):
    with pytest.raises(BadFileError, match=message):
        read(rows_table([{"name": f"r{at}", "v": cell} for at, cell in enumerate(cells)]))


def test_a_property_of_nodes_gives_vectors(kb, cypher, tmp_path):
    def read(key):
        return read_neo4j(kb.gateway, Selection(("Tree",)), (), Workspace(tmp_path), SILENT, key)

    cypher("UNWIND $rows AS row CREATE (tree:Tree) SET tree = row", rows=ROWS)
    try:
        assert vectors_of(read("v")) == VECTORS
        with pytest.raises(InvalidRequestError, match="No node has a vector"):
            read("w")
        # Nodes are read in no fixed order, so only one of them may be at fault.
        cypher("MATCH (tree:Tree {name: 'Oak'}) SET tree.v = 'tall'")
        with pytest.raises(InvalidRequestError, match='The node "Oak": the vector is not'):
            read("v")
    finally:
        cypher("MATCH (tree:Tree) DELETE tree")
