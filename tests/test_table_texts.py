import csv

import pytest

from suchlike.core.errors import BadFileError
from suchlike.core.report import Report
from suchlike.loaders.readers.tables import Hints, column_titles, file_table, read_texts


def read(path, titles, **hints):
    batches = read_texts(file_table(path, hints=Hints(**hints)), titles, Report())
    return [row for batch in batches for row in zip(*batch.columns, strict=True)]


def test_prose_with_commas_and_line_breaks_is_not_taken_for_rows(tmp_path):
    rows = [
        ("1", "Clay is wedged\nthen thrown, slowly\nand dried, too"),
        ("2", ""),
        ("3", 'A "rib"'),
    ]
    with (tmp_path / "t.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("Notes",), ("Id", "Body Text"), *rows])
    assert read(tmp_path / "t.csv", ["id", "body_text"]) == rows
    assert column_titles(file_table(tmp_path / "t.csv")) == ["Id", "Body Text"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Notes\nid,body,year\n1,x,2\n", 'no column "text". Its columns are "id", "body", "year"'),
        ("text,text\nx,y\n", "columns 1 and 2 are both called"),
        ("1,clay\nid,text\n2,kiln\n", "line 2: .* --header-row 2"),
        ("id,text\n1,clay, wet\n", "line 2: there are more cells"),
    ],
)
def test_an_unclear_table_is_refused(tmp_path, text, message):
    (tmp_path / "t.csv").write_text(text)
    with pytest.raises(BadFileError, match=message):
        read(tmp_path / "t.csv", ["text"])
