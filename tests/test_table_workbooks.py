import datetime
import zipfile

import openpyxl
import pytest
from table_reading import read_rows

from suchlike.core import limits
from suchlike.core.errors import BadFileError, InvalidRequestError, LimitError
from suchlike.loaders.readers.edges import ISA_FIELDS

HEADER = ("entity", "concept", "count")


def save(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def read(path, columns=None, **hints):
    return read_rows(path, ISA_FIELDS, columns=columns, **hints)


def test_cells_read_as_a_spreadsheet_shows_them(tmp_path):
    rows = [HEADER, (7, "007", 1.125), (datetime.date(2001, 9, 11), True, "1,200")]
    assert read(save(tmp_path / "t.xlsx", data=rows)) == [
        ("7", "007", 1.125),
        ("2001-09-11", "TRUE", 1200),
    ]


def test_rows_and_columns_keep_their_places_below_and_beside_empty_ones(tmp_path):
    path = save(tmp_path / "t.xlsx", data=[(), (), (None, "a", "b", 1), (None, "c", "d", -1)])
    with pytest.raises(BadFileError, match='sheet "data", row 4: the count "-1" is negative'):
        read(path, ["-", *HEADER])


def test_the_only_sheet_with_the_header_is_read(tmp_path):
    path = save(
        tmp_path / "t.xlsx", about=[("Made in", 2020)], data=[("Title",), HEADER, ("a", "b")]
    )
    assert read(path) == [("a", "b", 1)]


def test_several_sheets_that_could_be_the_table_are_refused(tmp_path):
    rows = [HEADER, ("a", "b", 1)]
    path = save(tmp_path / "t.xlsx", one=rows, two=[HEADER, ("c", "d", 2)])
    with pytest.raises(BadFileError, match=r'"one", "two"\. Choose with --sheet'):
        read(path)
    assert read(path, sheet="Two") == [("c", "d", 2)]
    with pytest.raises(InvalidRequestError, match=r'no sheet "three".* "one", "two"'):
        read(path, sheet="three")


def test_a_merged_cell_holds_for_all_its_rows(tmp_path):
    book = openpyxl.Workbook()
    rows = [
        ("Tools",),
        ("concept", "entity"),
        ("oven", "kiln"),
        (),
        (None, "raku"),
        ("rib", "steel"),
    ]
    for row in rows:
        book.active.append(row)
    book.active.merge_cells("A1:B1")
    book.active.merge_cells("A3:A5")
    book.save(tmp_path / "t.xlsx")
    assert read(tmp_path / "t.xlsx") == [
        ("kiln", "oven", 1),
        ("raku", "oven", 1),
        ("steel", "rib", 1),
    ]


@pytest.mark.parametrize("count", ["#N/A", "=1+1"])
def test_a_count_with_no_result_is_not_taken_for_one(tmp_path, count):
    with pytest.raises(BadFileError, match="row 2: the count is missing, or is a formula"):
        read(save(tmp_path / "t.xlsx", data=[HEADER, ("a", "b", count)]))


def test_an_opendocument_spreadsheet_is_read_with_its_merged_cells(tmp_path):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>"
        for row in [HEADER, ("a", "b", "2"), ("c", "", "3")]
    )
    merged = cell.format("b").replace(" office:", ' table:number-rows-spanned="2" office:')
    rows = rows.replace(cell.format("b"), merged)
    rows = rows.replace(cell.format(""), "<table:covered-table-cell/>")
    with zipfile.ZipFile(tmp_path / "t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="data">{rows}</table:table>')
    assert read(tmp_path / "t.ods") == [("a", "b", 2), ("c", "b", 3)]


def test_a_stray_cell_in_the_far_corner_is_refused_before_it_fills_the_memory(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(LimitError, match="stray cell"):
        read(tmp_path / "t.xlsx")


def test_a_workbook_that_expands_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_ALLOWANCE_BYTES", 2**20)
    path = save(tmp_path / "t.xlsx", data=[HEADER, ("a", "b", 1)])
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(2**24))
    with pytest.raises(LimitError, match="expands"):
        read(path)


def test_a_damaged_workbook_is_named(tmp_path):
    path = save(tmp_path / "t.xlsx", data=[HEADER])
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(BadFileError, match=r"t\.xlsx could not be read as a workbook"):
        read(path)
