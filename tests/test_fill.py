import csv
import gzip
import zipfile

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.table import Table

from suchlike.core import limits
from suchlike.core.errors import BadFileError, InvalidRequestError, UnknownNameError
from suchlike.core.names import name_key
from suchlike.fill import Sense, Wishes, fill_file
from suchlike.results import Share, Suggestion, Suggestions

LISTS = {
    "fruit": ["apple", "pear", "plum", "fig", "lime"],
    "big city": ["Paris", "Rome", "Washington, D.C.", "Łódź", "Oslo"],
    "oddity": ["odd", "=1+1", "@home", "-ism", "_x0041_b"],
    "car maker": ["ford", "land_rover", "gm", "general_motors", "fords", "bmw", "rolls-royce"],
    "unit": ["mg", "kg", "mW"],
    "nut": ["pecan", "Brazil Nut"],
    "oil company": ["BP", "Shell", "Total", "Eni"],
    "code": [f"code {number}x" for number in range(limits.EXAMPLES + 300)],
}
KNOWN = {name_key(name): name for names in LISTS.values() for name in names} | {"plums": "plum"}


def suggest(examples, limit):
    """Completes whichever list has the first known example."""
    assert 0 < len(examples) <= limits.EXAMPLES
    known = [KNOWN[name_key(name)] for name in examples if name_key(name) in KNOWN]
    unknown = [name for name in examples if name_key(name) not in KNOWN]
    near = {name: ["pear"] for name in unknown if name == "paer"}
    if not known:
        raise UnknownNameError("None is known.", unknown=unknown, near=near)
    concept = next(concept for concept, names in LISTS.items() if known[0] in names)
    found = [
        Suggestion(name, 1, [Share(concept, 1)], 0, confidence=0.1 if name == "Eni" else 0.9)
        for name in LISTS[concept]
        if name not in known
    ]
    return Suggestions(found[:limit], known, unknown, near, "default", [])


@pytest.fixture
def fill(tmp_path):
    def fill(data, name="t.csv", encoding="utf-8", **wishes):
        source = tmp_path / name
        source.write_bytes(data.encode() if isinstance(data, str) else data)
        return fill_file(source, None, suggest, Wishes(**{"rows": 2} | wishes), encoding)

    return fill


def written(filled):
    with open(filled.file, "rb") as file:  # noqa: PTH123
        return file.read()


def test_each_column_continues_from_its_own_end_and_the_rest_stays_as_typed(fill):
    filled = fill('\ufeffMy lists\r\n\r\nFruit;City;Price\r\n"apple"; Paris ;1,50\r\npear;;2\r\n')
    assert filled.file.endswith("t.filled.csv")
    assert written(filled).decode() == (
        "\ufeffMy lists\r\n\r\nFruit;City;Price;Added by suchlike\r\n"
        '"apple"; Paris ;1,50;\r\n'
        "pear;Rome;2;suchlike added B\r\n"
        'plum;"Washington, D.C.";;suchlike added A B\r\n'
        "fig;;;suchlike added A\r\n"
    )
    assert [column.header for column in filled] == ["Fruit", "City", "Price"]
    assert "numbers" in filled[2].left_alone


@pytest.mark.parametrize(
    ("text", "header", "title", "added"),
    [
        ("apple\npear", None, None, ["plum", "fig"]),
        ("apple\n", None, None, ["pear", "plum"]),
        ("apple\n\npear\nplum\n", None, None, ["fig", "lime"]),
        ("Fruits\napple\n", None, "Fruits", ["pear", "plum"]),
        ("Obst\n\napple\npear\n", None, "Obst", ["plum", "fig"]),
        ("Shopping\nFruit\napple\n", None, "Fruit", ["pear", "plum"]),
        ("Shopping\n\nObst\napple\n", None, "Obst", ["pear", "plum"]),
        ("Paris\napple\npear\n", None, "Paris", ["plum", "fig"]),
        ("apple\npear\n", True, "apple", ["plum", "fig"]),
        ("Paris\napple\n", False, None, ["Rome", "Washington, D.C."]),
    ],
)
def test_a_header_is_no_example_and_a_first_row_of_data_is(fill, text, header, title, added):
    (column,) = fill(text, header=header)
    assert (column.header, column.added, column.unknown) == (title, added, [])


def test_a_short_first_row_of_data_is_not_a_title(fill):
    assert fill("apple,\npear,Rome\n", header=False)[0].added == ["plum", "fig"]


def test_unknown_cells_are_reported_and_other_spellings_are_not_added_again(fill):
    filled = fill("Fruit,Note\napple,buy\nplums,sell\npaer,\n")
    assert (filled[0].added, filled[0].unknown) == (["pear", "fig"], ["paer"])
    assert filled[1].left_alone == "the graph knows none of its cells"
    assert "Did you mean pear?" in repr(filled)


@pytest.mark.parametrize(
    ("cells", "added"),
    [
        ("ford\nland rover", ["gm", "bmw", "rolls-royce"]),
        ("Ford\nLand Rover", ["GM", "BMW", "Rolls-Royce"]),
        ("Ford\nGM", ["Land Rover", "BMW", "Rolls-Royce"]),
        ("FORD\nGENERAL MOTORS", ["LAND ROVER", "BMW", "ROLLS-ROYCE"]),
        ("ford\ngeneral_motors", ["land_rover", "bmw", "rolls-royce"]),
        ("mg\nkg", ["mW"]),
        ("pecan", ["brazil nut"]),
        ("paris\nrome", ["washington, d.c.", "łódź", "oslo"]),
    ],
)
def test_names_are_written_as_the_column_writes_them_and_no_thing_twice(fill, cells, added):
    assert fill(cells, rows=9, header=False)[0].added == added


def test_a_column_stops_where_confidence_falls_and_says_so(fill):
    filled = fill("BP\nShell\n", rows=5)
    assert filled[0].added == ["Total"]
    assert 'stopped after 1: the next name, "Eni", has a confidence of only 0.10' in repr(filled)
    assert fill("BP\nShell\n", "more.csv", confidence=0)[0].added == ["Total", "Eni"]


@pytest.mark.parametrize("gap", ["", "\n"])
def test_names_go_above_a_row_of_totals(fill, gap):
    filled = fill(f"Fruit,Kilos\napple,1\npear,2\n{gap}TOTAL:,3\nWeighed in May,")
    rows = csv.reader(written(filled).decode().splitlines())
    assert [row[0] for row in rows] == [
        "Fruit",
        "apple",
        "pear",
        "plum",
        "fig",
        "TOTAL:",
        "Weighed in May",
    ]
    assert filled[0].unknown == []


def test_total_is_a_name_among_its_like(fill):
    assert written(fill("BP\nShell\nTotal\n", confidence=0)).split()[3].startswith(b"Eni,")


def test_a_concept_steers_the_columns_that_have_it(fill):
    def steered(examples, limit):
        answer = suggest([*examples, "pear"], limit)
        answer.outside = [] if examples == ["apple"] else answer.names
        return answer

    filled = fill("apple,Paris\n", rows=1, sense=Sense("Fruits", steered))
    assert [(it.concept, it.added) for it in filled] == [("Fruits", ["plum"]), (None, ["Rome"])]
    with pytest.raises(InvalidRequestError, match='concept "tool"'):
        fill("BP,Paris\n", "other.csv", sense=Sense("tool", steered))


def priced_fruit():
    book = openpyxl.Workbook()
    book.active.title = "My fruit"
    for row in [("Fruit", "Kilos"), ("apple", 1), ("pear", 2), (), ("Total", "=SUM(B2:B4)")]:
        book.active.append(row)
    return book


def test_a_workbooks_totals_move_down_with_all_that_refers_to_them(tmp_path):
    book = priced_fruit()
    book.active["C2"] = "=B2/B$5"
    book.active.merge_cells("C5:D5")
    book.active.add_table(Table(displayName="Fruit", ref="A1:B5", totalsRowCount=1))
    book.create_sheet("Report")["B5"] = "='My fruit'!B5+B6"
    book.defined_names["Sum"] = DefinedName("Sum", attr_text="'My fruit'!$B$5")
    book.save(tmp_path / "t.xlsx")
    after = openpyxl.load_workbook(fill_file(tmp_path / "t.xlsx", None, suggest, Wishes()).file)
    sheet = after.active
    assert [cell.value for cell in sheet["A"]] == ["Fruit", *LISTS["fruit"], "Total"]
    assert (sheet["B7"].value, sheet["C2"].value) == ("=SUM(B2:B6)", "=B2/B$7")
    assert (str(sheet.merged_cells), sheet.tables["Fruit"].ref) == ("C7:D7", "A1:B7")
    assert after["Report"]["B5"].value == "='My fruit'!B7+B6"
    assert after.defined_names["Sum"].attr_text == "'My fruit'!$B$7"


def test_totals_that_cannot_move_leave_only_the_empty_rows_above_them(tmp_path):
    book = priced_fruit()
    book.active["B5"].comment = Comment("Checked", "Ada")
    book.save(tmp_path / "t.xlsx")
    fruit = fill_file(tmp_path / "t.xlsx", None, suggest, Wishes())[0]
    assert fruit.added == ["plum"]
    assert "Insert empty rows" in fruit.stopped


def test_a_column_longer_than_a_question_gets_only_new_names(fill):
    present = LISTS["code"][: limits.EXAMPLES + 200]
    assert fill("\n".join(present))[0].added == LISTS["code"][len(present) :][:2]


def test_a_filled_file_can_be_filled_again(fill):
    again = fill(written(fill("Fruit\napple\n")), name="again.csv")
    rows = list(csv.reader(written(again).decode().splitlines()))
    assert [row[0] for row in rows] == ["Fruit", *LISTS["fruit"]]
    assert [row[1:] for row in rows] == [["Added by suchlike"], [""], *[["suchlike added A"]] * 4]


def test_no_name_becomes_a_formula_in_text(fill):
    rows = csv.reader(written(fill("odd\n", rows=3)).decode().splitlines())
    assert [row[0] for row in rows] == ["odd", "'=1+1", "'@home", "'-ism"]


def test_the_encoding_and_compression_are_kept(fill):
    filled = fill(
        gzip.compress("Cité\nParis\nRome\n".encode("cp1252")), "t.tsv.gz", encoding="windows-1252"
    )
    lines = gzip.decompress(written(filled)).decode("cp1252").splitlines()
    assert [line.split("\t")[0] for line in lines] == [
        "Cité",
        "Paris",
        "Rome",
        "Washington, D.C.",
        "Oslo",
    ]
    wide = written(fill("apple\n".encode("utf-16"), rows=1))
    assert wide == "apple,\npear,suchlike added A\n".encode("utf-16")


def test_no_file_is_ever_replaced(fill, tmp_path):
    first = written(fill("apple\n"))
    with pytest.raises(BadFileError, match="exists already"):
        fill("Paris\n")
    with pytest.raises(BadFileError, match="exists already"):
        fill_file(tmp_path / "t.csv", tmp_path / "t.csv", suggest, Wishes())
    assert (tmp_path / "t.filled.csv").read_bytes() == first
    assert sorted(path.name for path in tmp_path.iterdir()) == ["t.csv", "t.filled.csv"]


def test_nothing_is_written_when_nothing_can_be_added(fill, tmp_path):
    assert fill("1,x\n2,y\n").file is None
    assert not (tmp_path / "t.filled.csv").exists()


def test_what_cannot_be_filled_is_refused(fill):
    with pytest.raises(BadFileError, match="is empty"):
        fill("\n")
    with pytest.raises(BadFileError, match=r"Save it as \.xlsx"):
        fill("", name="t.ods")
    with pytest.raises(InvalidRequestError, match="rows"):
        fill("apple\n", rows=0)


def test_a_workbook_gains_highlighted_cells_and_loses_nothing(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.active
    for row in [
        ("Fruit", "Price", "Twice", "City"),
        ("apple", 1, "=B2*2", "Paris"),
        ("pear", 2, "=B3*2"),
    ]:
        sheet.append(row)
    sheet["A4"].font = Font(bold=True)
    sheet["B9"] = "=SUM(B2:B3)"
    sheet.merge_cells("D2:D3")
    chart = BarChart()
    chart.add_data(Reference(sheet, 2, 2, 2, 3))
    sheet.add_chart(chart, "G2")
    book.create_sheet("More")["C3"] = "odd"
    book.create_sheet("Sums")["A1"] = 5
    book.save(source := tmp_path / "t.xlsx")

    filled = fill_file(source, None, suggest, Wishes(rows=4))

    after = openpyxl.load_workbook(filled.file)
    columns = [[cell.value for cell in column] for column in after.active.iter_cols(max_row=7)]
    assert columns == [
        ["Fruit", "apple", "pear", "plum", "fig", "lime", None],
        ["Price", 1, 2, None, None, None, None],
        ["Twice", "=B2*2", "=B3*2", None, None, None, None],
        ["City", "Paris", None, "Rome", "Washington, D.C.", "Łódź", "Oslo"],
    ]
    assert after.active["B9"].value == "=SUM(B2:B3)"
    assert after.active["A4"].font.bold
    assert [after.active[place].fill.fill_type for place in ("A3", "A4")] == [None, "solid"]
    odd = after["More"]["C4"]
    assert (odd.value, odd.data_type, odd.quotePrefix) == ("=1+1", "s", True)
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(filled.file) as new:
        changed = {name for name in old.namelist() if old.read(name) != new.read(name)}
        assert b">_x005F_x0041_b" in new.read("xl/worksheets/sheet2.xml")
    assert changed == {"xl/styles.xml", "xl/worksheets/sheet1.xml", "xl/worksheets/sheet2.xml"}


@pytest.mark.parametrize("header", ["", "Country,Fruit\n"])
def test_a_real_graph_continues_each_column_in_kind(demo, tmp_path, header):
    (tmp_path / "t.csv").write_text(f"{header}China,apples\nIndia,Pear\nBrazil,Cherry\n")
    countries, fruit = demo.fill(tmp_path / "t.csv", rows=1)
    assert (countries.header, countries.added) == ("Country" if header else None, ["Russia"])
    assert fruit.added[0] in {"Banana", "Orange", "Grape", "Peach", "Plum"}


def test_examples_that_are_no_set_get_nothing_under_their_header(kb, tmp_path):
    kinds = {
        "gem": "ruby sapphire diamond",
        "snake": "python boa",
        "island": "java bali",
        "tree": "oak ash elm yew",
    }
    kb.load_isa([(name, kind) for kind, members in kinds.items() for name in members.split()])
    (tmp_path / "t.csv").write_text("Language,Wood\nPython,Oak\nJava,Ash\nRuby,Elm\n")
    languages, woods = kb.fill(tmp_path / "t.csv")
    assert (languages.header, languages.added, woods.added) == ("Language", [], ["Yew"])
    assert "has a confidence of only" in languages.left_alone


def test_one_title_that_is_a_faint_peer_of_its_column_does_not_make_a_row_of_data(fill):
    header = fill("Eni,Job title,Language\nBP,apple,Paris\nShell,pear,Rome\n")
    assert [column.header for column in header] == ["Eni", "Job title", "Language"]
    assert fill("Eni\nBP\nShell\n", name="u.csv")[0].header is None
