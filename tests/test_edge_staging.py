from collections import namedtuple

import numpy as np
import pandas as pd
import pytest

from suchlike.core.errors import BadFileError, InvalidRequestError
from suchlike.core.progress import SILENT
from suchlike.core.workspace import Workspace
from suchlike.loaders.edges import stage_isa, stage_related
from suchlike.loaders.tables import rows_table


@pytest.fixture
def work(tmp_path):
    return Workspace(tmp_path)


def edges(source):
    rows = source.entities.work.rows
    names = dict(rows(f"SELECT entity, name FROM {source.entities}"))
    return sorted(
        (names[a], names[b], n) for a, b, n in rows(f"FROM {source.isa or source.related}")
    )


def test_repeated_rows_add_up_across_spellings(work):
    rows = [("United States", "country", 2), ("united_states", "Country", 3), ("Peru", "country")]
    source = stage_isa(rows_table(rows), work, SILENT)
    assert edges(source) == [("Peru", "Country", 1), ("United States", "Country", 5)]
    assert len(source.entities) == 3


def test_a_repeated_pair_keeps_its_highest_weight_in_either_direction(work):
    rows = [("a", "b", 0.25), ("B", "a", 0.75), ("a", "b", 0.5), ("c", "a", 1.125)]
    source = stage_related(rows_table(rows), work, SILENT)
    assert edges(source) == [("a", "B", 0.75), ("a", "c", 1.125)]


def test_rows_that_make_no_edge_are_reported(work):
    rows = [("a", "b", 1), ("a", "A", 4), ("c", "b", 0), ("d", "b", 0), ("e", "b", None)]
    source = stage_isa(rows_table(rows), work, SILENT)
    assert edges(source) == [("A", "b", 1), ("e", "b", 1)]
    assert work.report.lines() == [
        "The table: rows with no count were counted once.",
        "Rows with a count of 0 made no edge: 2.",
        "Rows that join a name to itself made no edge: 1.",
    ]


def test_a_table_with_no_edge_is_refused(work):
    with pytest.raises(BadFileError, match="no row joins two names"):
        stage_isa(rows_table([("a", "b", 0)]), work, SILENT)


@pytest.mark.parametrize(
    ("rows", "columns"),
    [
        (iter([["007", 7, 2]]), None),
        ([(7, "007", np.int64(2))], ["concept", "entity", "count"]),
        ([{"Count": 2.0, "concept": 7.0, "entity": "007", "note": None}], None),
        ([namedtuple("Edge", "concept entity count")(7, "007", 2)], None),
        (pd.DataFrame({"concept": [7], "count": [2], "entity": ["007"]}), None),
        (pd.DataFrame([("007", 7, 2)]), None),
        (pd.DataFrame({"x": ["007"], "y": [7], "z": [2]}), ["entity", "concept", "count"]),
    ],
)
def test_a_programs_rows_are_read_in_any_usual_shape(work, rows, columns):
    source = stage_isa(rows_table(rows, columns), work, SILENT)
    assert edges(source) == [("007", "7", 2)]


def test_a_first_tuple_is_data_unless_it_is_plainly_the_header(work):
    source = stage_isa(rows_table([("cat", "pet"), ("name", "type"), ("dog", "pet")]), work, SILENT)
    assert [edge[0] for edge in edges(source)] == ["cat", "dog", "name"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "is empty"),
        ([("a", "b"), "cd"], "row 2: a row is a tuple or a dict, not str"),
        ([("a", "b"), ("c", None)], "row 2: the concept is missing"),
        ([("a", "b", float("inf"))], "row 1: .* too large"),
        ([("a", "b", "many"), ("c", "d", 1)], "row 1: .* not a number"),
        ([("a", "b", "lots"), ("c", "d", 1)], "row 1: .* not a number"),
        ([("a", "b", 1, "x")], "row 1: there are more cells"),
        ([("a\ud800", "b")], "row 1: .* control character"),
        ([{"entity": "a", "concept": "b"}, {"entity": "c", "count": 2}], "row 2: the key 'count'"),
        (
            pd.DataFrame({"entity": ["a", None], "concept": ["b", "c"]}),
            "row 2: the entity is missing",
        ),
    ],
)
def test_a_programs_bad_row_is_named(work, rows, message):
    with pytest.raises(BadFileError, match=message):
        stage_isa(rows_table(rows), work, SILENT)


def test_text_is_not_taken_for_rows():
    with pytest.raises(InvalidRequestError, match="not str"):
        rows_table("edges.csv")


def test_names_matched_in_parts_are_all_found(work, monkeypatch):
    monkeypatch.setattr("suchlike.loaders.naming.NAMES_PER_JOIN", 7)
    rows = [(f"name {number:02}", "thing", number + 1) for number in range(40)]
    source = stage_isa(rows_table(rows), work, SILENT)
    assert edges(source) == rows
