"""What Parquet, Excel and JSON hold beside text and plain numbers."""

import datetime
import gzip
import json
import os
import subprocess
import sys

import duckdb
import openpyxl
import pytest
from openpyxl.chart import BarChart

from suchlike.core.errors import BadFileError
from suchlike.core.report import Report
from suchlike.loaders.readers.tables import Hints, file_table, rows_table
from suchlike.loaders.readers.tables.table import Floats, Nested
from suchlike.loaders.readers.tables.texts import open_titled


def read(table):
    """The rows as dicts, and the summary."""
    report = Report()
    titled = open_titled(table, ["name"], report)
    rows = [row for block in titled.body.blocks(report) for row in block.rows]
    return [dict(zip(titled.titles, row, strict=True)) for row in rows], " ".join(report.lines())


def parquet(path, columns, options=""):
    query = f"SELECT 'tree' || i AS name, {columns} FROM range(4) AS numbers(i)"
    duckdb.connect().execute(f"COPY ({query}) TO '{path}' (FORMAT parquet {options})")
    return file_table(path)


def test_a_binary_column_is_no_text_and_unmarked_text_is(tmp_path):
    table = parquet(tmp_path / "t.parquet", r"'\x89PNG\xFF'::BLOB AS icon, 'oak'::BLOB AS kind")
    rows, _ = read(table)
    assert [(type(row["icon"]), row["kind"]) for row in rows] == [(Nested, "oak")] * 4


def test_the_fields_of_a_struct_are_columns(tmp_path):
    table = parquet(tmp_path / "t.parquet", "{city: 'Oslo', site: {floor: i}} AS address")
    assert read(table)[0][2] == {"name": "tree2", "address.city": "Oslo", "address.site.floor": "2"}


def test_objects_stand_for_their_names_and_fractions_for_a_vector(tmp_path):
    row = {"name": "tree0", "genres": [{"id": 1, "name": "Drama"}], "embedding": [0.0, 0.5]}
    (tmp_path / "t.json").write_text(json.dumps([row]))
    columns = "[{id: 1, name: 'Drama'}] AS genres, [0, 0.5]::FLOAT[] AS embedding"
    tables = [parquet(tmp_path / "t.parquet", columns), file_table(tmp_path / "t.json")]
    for table in *tables, rows_table([row]):
        found = read(table)[0][0]
        assert found["genres"] == ("Drama",) and isinstance(found["embedding"], Floats)
        assert list(map(float, found["embedding"].numbers)) == [0, 0.5]


def test_a_moment_is_on_the_same_day_in_any_time_zone(tmp_path):
    parquet(tmp_path / "t.parquet", "TIMESTAMPTZ '2024-01-01 00:00:00+00' AS day")
    code = """
from pathlib import Path
from suchlike.loaders.readers.tables.parquet import read_parquet
print(next(read_parquet(Path("t.parquet")).blocks).rows[1][1])"""
    zone = os.environ | {"TZ": "America/Los_Angeles"}
    assert (
        subprocess.check_output([sys.executable, "-c", code], env=zone, cwd=tmp_path)
        == b"2024-01-01\n"
    )


def test_a_folder_of_parquet_files_is_one_table(tmp_path):
    folder = tmp_path / "t.parquet"
    table = parquet(folder, "'0' || i % 2 AS zone", ", PARTITION_BY (zone)")
    (folder / "_SUCCESS").touch()
    zones = {row["name"]: row["zone"] for row in read(table)[0]}
    assert zones == {"tree0": "00", "tree1": "01", "tree2": "00", "tree3": "01"}
    (folder / "_delta_log").mkdir()
    with pytest.raises(BadFileError, match="Delta Lake"):
        read(table)


@pytest.fixture
def workbook(tmp_path):
    book = openpyxl.Workbook()
    trees, old = book.active, book.create_sheet("Old")
    trees.append([None, "name", "zip", "sku", "price", "time"])
    trees.append([None, "Alder", 2134, 7, 5, datetime.timedelta(hours=25, seconds=30)])
    for cell, shown in zip(trees["C2:E2"][0], ("00000", '"A-"000', "0.00"), strict=True):
        cell.number_format = shown
    old.append(["name"])
    old.append(["Gone"])
    old.sheet_state = "hidden"
    book.create_chartsheet().add_chart(BarChart())
    book.save(tmp_path / "t.xlsx")
    return tmp_path / "t.xlsx"


def test_a_workbooks_codes_keep_their_zeros_and_its_durations_are_minutes(workbook):
    (row,), _ = read(file_table(workbook))
    assert list(row.values())[1:] == ["Alder", "02134", "A-007", 5, "1500.5 min"]


def test_a_hidden_sheet_is_read_only_by_name(workbook):
    assert 'Hidden sheets were left out: 1, such as "Old"' in read(file_table(workbook))[1]
    assert read(file_table(workbook, hints=Hints(sheet="Old")))[0] == [{"name": "Gone"}]


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: f"\n {text}".encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_a_json_array_with_no_suffix_is_json(tmp_path, saved):
    rows = [{"name": "Alder", "kind": "a"}, {"name": "Birch", "kind": "b"}]
    (tmp_path / "stdin").write_bytes(saved(json.dumps(rows, indent=1)))
    assert read(file_table(tmp_path / "stdin"))[0] == rows
