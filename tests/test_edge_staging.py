from collections import namedtuple

import neo4j
import numpy as np
import pandas as pd
import pytest

from suchlike.core.errors import BadFileError, InvalidRequestError
from suchlike.core.progress import SILENT
from suchlike.core.workspace import Workspace
from suchlike.loaders.readers.edges import stage_isa, stage_related
from suchlike.loaders.readers.tables import file_table, rows_table

RECORD = neo4j.Record({"concept": 7, "entity": "007", "count": 2})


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
    assert edges(source) == [("Peru", "country", 1), ("United States", "country", 5)]
    assert len(source.entities) == 3


def test_a_repeated_pair_keeps_its_highest_weight_in_either_direction(work):
    rows = [("a", "b", 0.25), ("B", "a", 0.75), ("a", "b", 0.5), ("c", "a", 1.125)]
    source = stage_related(rows_table(rows), work, SILENT)
    assert edges(source) == [("a", "b", 0.75), ("a", "c", 1.125)]


def test_rows_that_make_no_edge_are_reported(work):
    rows = [("a", "b", 1), ("a", "A", 4), ("c", "b", 0), ("d", "b", 0), ("e", "b", None)]
    source = stage_isa(rows_table(rows), work, SILENT)
    assert edges(source) == [("a", "b", 1), ("e", "b", 1)]
    assert work.report.lines() == [
        "The table: read column 1 as the entity, column 2 as the concept, column 3 as the count.",
        "Rows with no count were counted once: 1, such as row 5.",
        'Other spellings of a name were merged: 1, such as "A", shown as "a".',
        "Rows with a count of 0 made no edge: 2, such as row 3.",
        "Rows that join a name to itself made no edge: 1, such as row 2.",
    ]


def test_the_summary_names_the_columns_and_counts_what_was_left_out(work, tmp_path):
    lines = ["Studio", "name,parent,Price", "tool,", "kiln,tool,9", "name,parent,", "kiln,tool,8"]
    (tmp_path / "t.csv").write_text("\n".join([*lines, "wheel,tool,5"]))
    source = stage_isa(file_table(tmp_path / "t.csv"), work, SILENT)
    assert edges(source) == [("kiln", "tool", 2), ("wheel", "tool", 1)]
    assert work.report.lines() == [
        'Rows above the table were left out: 1, such as line 1, "Studio".',
        't.csv: read "name" as the entity, "parent" as the concept. Not read: "Price". '
        "If one is the count, say so with --columns.",
        "Rows that repeat the header were left out: 1, such as line 5.",
        'Roots, which have no concept, made no edge: 1, such as "tool" in line 3.',
        "Repeated rows were added up: 1, such as line 6, which repeats line 4.",
    ]


@pytest.mark.parametrize(
    ("spellings", "shown"),
    [
        (["Co", "CO"], ["CO", "Co"]),
        (["mg", "Mg"], ["Mg", "mg"]),
        (["meV", "MeV"], ["MeV", "meV"]),
        (["Brca1", "BRCA1"], ["BRCA1", "Brca1"]),
        (["FRANCE", "France"], ["France"]),
        (["OAK", "oak", "oak", "Oak"], ["oak"]),
        (["ibm", "IBM"], ["IBM"]),
        (["McDonald", "Mcdonald", "McDonald"], ["McDonald"]),
    ],
)
def test_symbols_stay_apart_and_words_join_in_their_commonest_spelling(work, spellings, shown):
    rows = [(name, f"concept {at}") for at, name in enumerate(spellings)]
    assert sorted({edge[0] for edge in edges(stage_isa(rows_table(rows), work, SILENT))}) == shown


def test_a_symbol_in_lower_case_joins_the_one_with_its_concept(work):
    rows = [("Co", "metal"), ("CO", "gas"), ("co", "metal"), ("Co", "element")]
    found = edges(stage_isa(rows_table(rows), work, SILENT))
    assert found == [("CO", "gas", 1), ("Co", "element", 1), ("Co", "metal", 2)]


@pytest.mark.parametrize("concepts", [["a", "b"], ("a", None, "b"), np.array(["a", "b"])])
def test_a_cell_that_holds_a_list_makes_an_edge_for_each_item(work, concepts):
    frame = pd.DataFrame({"entity": ["x", "y"], "concept": [concepts, "a"]})
    found = edges(stage_isa(rows_table(frame), work, SILENT))
    assert found == [("x", "a", 1), ("x", "b", 1), ("y", "a", 1)]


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
        ([RECORD], None),
        (neo4j.EagerResult([RECORD], None, RECORD.keys()), None),
        (pd.DataFrame([RECORD.data()]).groupby(["entity", "concept"]).sum(), None),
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
        ([("a", {"name": "b"})], "row 1: the concept .* is not text"),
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
    monkeypatch.setattr("suchlike.loaders.readers.naming.NAMES_PER_JOIN", 7)
    rows = [(f"name {number:02}", "thing", number + 1) for number in range(40)]
    source = stage_isa(rows_table(rows), work, SILENT)
    assert edges(source) == rows
