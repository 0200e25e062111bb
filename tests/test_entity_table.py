import io

import duckdb
import pandas as pd
import pytest

from suchlike.core.errors import BadFileError, InvalidRequestError
from suchlike.core.progress import SILENT
from suchlike.core.workspace import Workspace
from suchlike.index.kinds import QUANTITY
from suchlike.loaders.readers.entity_table.rows import Roles
from suchlike.loaders.readers.tables import file_table, rows_table
from suchlike.loaders.table import stage_table

FILMS = """\
id,title,director,cast,country,url
f1,Tide,Ada Reyes,Bo Lind|Cy Oak,India,https://example.org/1
f2,Ebb,ada reyes,Bo Lind|Di Fenn,India,https://example.org/2
f3,India,Ada Reyes,Eli Marsh,Peru,https://example.org/3
f4,Tide,N/A,Di Fenn|Eli Marsh,Peru,https://example.org/4
f5,Dune Walk,N/A,Fay Roe,Chile,https://example.org/5
"""


class Staged:
    def __init__(self, given, work, name="title", **roles):
        source = stage_table(given, Roles.of(name, **roles), work, SILENT)
        self.source, self.notes = source, "\n".join(work.report.lines())
        self.names = dict(
            work.rows(
                f"""SELECT entity, name FROM {source.entities}
                WHERE entity NOT IN (SELECT type FROM {source.types})"""
            )
        )
        self.holders, self.ascending = {}, {}
        for features in source.features:
            found = self.ascending if features.kind is QUANTITY else self.holders
            order = "weight, entity" if features.kind is QUANTITY else "entity"
            for label, subject, entity in work.rows(
                f"""SELECT label, subject, entity FROM {features.rows}
                JOIN {features.labels} USING (feature) WHERE label NOT LIKE '% via %'
                ORDER BY {order}"""
            ):
                label = label.rpartition("\t")[2]
                attribute = label if subject is None else f"{label}: {self.names[subject]}"
                found.setdefault(attribute, []).append(self.names[entity])


@pytest.fixture
def stage(tmp_path):
    def stage(data, **roles):
        if isinstance(data, str):
            (tmp_path / "t.csv").write_text(data)
        given = file_table(tmp_path / "t.csv") if isinstance(data, str) else rows_table(data)
        return Staged(given, Workspace(tmp_path), **roles)

    return stage


def column(stage, cells, title="x", **roles):
    return stage([{"title": f"r{at}", title: cell} for at, cell in enumerate(cells)], **roles)


def test_rows_share_attributes_and_so_do_the_values_in_them(stage):
    films = stage(FILMS, id="id", split="cast")
    assert films.holders == {
        "director: Ada Reyes": ["Tide", "Ebb", "India"],
        "cast: Bo Lind": ["Tide", "Ebb"],
        "cast: Di Fenn": ["Ebb", "Tide"],
        "cast: Eli Marsh": ["India", "Tide"],
        "country: India": ["Tide", "Ebb"],
        "country: Peru": ["India", "Tide"],
        "cast of: Ebb": ["Bo Lind", "Di Fenn"],
        "cast of: Tide": ["Bo Lind", "Cy Oak", "Di Fenn", "Eli Marsh"],
    }
    rows = films.source.entities.work.rows
    assert not rows(f"FROM {films.source.facts} WHERE other < 5")  # none leads to a film
    assert rows(f"FROM {films.source.details['id']} ORDER BY 1")[3] == (3, "f4")
    assert 'no value were left out: 2, such as "N/A" under "director" in line 5' in films.notes
    assert 'no two have the same value: "url"' in films.notes


def test_without_an_id_rows_with_one_name_merge_and_unsplit_lists_get_a_note(stage):
    films = stage(FILMS, ignore="id,url")
    assert list(films.names.values()).count("Tide") == 1
    assert 'merged with it: 1, such as "Tide" in line 5' in films.notes
    assert '"cast" looks like lists' in films.notes


@pytest.mark.parametrize(
    "cells",
    [
        ["a b|c", "c"],
        ["a b; c", "c;"],
        ["a b, c", "c"],
        ["a b\nc", "c"],
        ["['a b', 'c']", "['c']"],
        ['[{"id": 1, "name": "a b"}, {"name": "c"}]', '[{"name": "c"}]'],
        [[{"name": "a b"}, {"name": "c"}], [{"name": "c"}]],
    ],
)
def test_lists_are_split_however_they_are_written(stage, cells):
    found = column(stage, [*cells, "a b"], split="x").holders
    assert (found["x: a b"], found["x: c"]) == (["r0", "r2"], ["r0", "r1"])


def test_a_suffix_after_a_comma_is_no_item(stage):
    found = column(stage, ["Al Lee, Jr., Bo", "Cy Oak, Jr.", "Al Lee, Jr."], split="x").holders
    assert [name for name in found if name.startswith("x: ")] == ["x: Al Lee Jr."]


def test_a_parquet_files_days_are_in_order_whatever_their_time_zone(tmp_path):
    rows = "SELECT 'r' || n AS title, TIMESTAMPTZ '2020-01-01' + to_years(n) AS x"
    duckdb.sql(f"{rows} FROM range(4) AS numbers(n)").to_parquet(str(tmp_path / "t"))
    staged = Staged(file_table(tmp_path / "t"), Workspace(tmp_path))
    assert staged.ascending == {"x": ["r0", "r1", "r2", "r3"]}


def test_a_dataframes_lists_need_no_option_and_keep_their_commas(stage):
    frame = pd.DataFrame({"title": ["r0", "r1"], "cast": [["Lee, Jr.", "Bo"], ["Lee, Jr."]]})
    assert stage(frame).holders["cast: Lee, Jr."] == ["r0", "r1"]


@pytest.mark.parametrize(
    "ascending",
    [
        [9, 80, 700.5, 6000],
        ["$9", "$80", "$1,200.50", "$6,000"],
        ["($9,000.50)", "-$80.00", "$ -", "$6,000.50"],
        ["$ (1,200.00)", "$80.00-", "$-9.00", "$0.50"],
        ["(1,200.5)", "(80)", "9", "1,000"],
        ["0:09", "0:50:30", "2:00:00", "25:00:30"],
        ["$950", "$900K", "$1.1M", "$3bn"],
        ["9 min", "80 min", "700 min", "6000 min"],
        ["0,5", "9", "1.200", "1.300,5"],
        ["1999-12-31", "2000-01-02T10:00:00Z", "2001-01-01", "2010-07-16"],
        ["31/12/1999", "02/01/2000", "01/02/2000", "01/01/2001"],
        ["12/31/1999", "01/02/2000", "02/01/2000", "01/01/2001"],
        ["May 3, 1999", "April 2, 2000", "25-Sep-21", "1 Jan 2022"],
    ],
)
def test_numbers_and_dates_are_put_in_order(stage, ascending):
    a, b, c, d = ascending
    table = column(stage, [c, a, d, b])
    assert (table.ascending, table.holders) == ({"x": ["r1", "r3", "r0", "r2"]}, {})


def test_columns_that_are_read_together_each_keep_their_own_form(stage):
    table = stage(
        "title,us,eu,day,length,note\n"
        'r0,"1,200.5","1.300,5",13/01/2000,90 min,1\n'
        "r1,1.300,1.200,02/02/2000,2 Seasons,2\n"
        "r2,9,9,01/01/2000,100 min,soon\n"
        "r3,N/A,None,,1 Season,7\n"
    )
    assert table.ascending == {
        "us": ["r1", "r2", "r0"],
        "eu": ["r2", "r1", "r0"],
        "day": ["r2", "r0", "r1"],
        "length (min)": ["r0", "r2"],
        "length (season)": ["r3", "r1"],
        "note": ["r0", "r1", "r3"],
    }
    assert 'stayed text: 1, such as "soon" under "note" in line 4' in table.notes


@pytest.mark.parametrize(
    ("title", "cells"),
    [
        ("x", [1, 2, 3, 4]),
        ("x", ["02134", "02135", "09000", "09001"]),
        ("imdbId", [10, 11, 50, 51]),
        ("ISBN-13", [10, 11, 50, 51]),
        ("EmployeeNumber", [10, 11, 50, 51]),
        ("x", [9780140449136, 9780679722762, 9781853260414, 9780141439518]),
        ("x", ["one", "two", "three", "four"]),
    ],
)
def test_a_column_that_only_tells_rows_apart_adds_nothing(stage, title, cells):
    table = column(stage, cells, title)
    assert (table.holders, table.ascending, len(table.names)) == ({}, {}, 4)
    assert "No two rows have anything in common" in table.notes


@pytest.mark.parametrize(
    ("cell", "others", "is_value"),
    [
        ("NA", ["Lee"], False),
        ("NA", ["TRUE", "FALSE"], False),
        ("NA", ["YES", "NO"], False),
        ("NA", ["PE"], True),
        ("NA", ["EMEA", "APAC"], True),
        ("None", ["x"], False),
        ("NULL", ["WA"], False),
    ],
)
def test_a_placeholder_is_no_value_but_na_may_be_a_code(stage, cell, others, is_value):
    holders = column(stage, [cell, cell, *others]).holders
    assert holders == ({f"x: {cell}": ["r0", "r1"]} if is_value else {})


@pytest.mark.parametrize(
    ("row", "roles", "message"),
    [
        ("f2,Fog,,,,", {"id": "id"}, r't\.csv, line 7: the id "f2" is also that of line 3'),
        (",Fog,,,,", {"id": "id"}, r"t\.csv, line 7: the id is missing"),
        ("f6,,,,,", {}, r"t\.csv, line 7: the name is missing"),
        ("", {"name": "film"}, r't\.csv has no column "film". Its columns are "id", "title"'),
        ("", {"split": "cast,genres"}, 'no column "genres"'),
    ],
)
def test_bad_input_is_named(stage, row, roles, message):
    with pytest.raises(BadFileError, match=message):
        stage(FILMS + row, **roles)


def test_a_column_has_one_role(stage):
    with pytest.raises(InvalidRequestError, match='"cast" is named by --ignore'):
        stage(FILMS, split="cast", ignore="Cast")


def test_a_loaded_table_answers_with_its_ids_attributes_and_words(kb):
    plots = ["A diver finds a wreck.", "A baker runs for mayor.", "A train.", "A spy."]
    films = pd.read_csv(io.StringIO(FILMS)).assign(plot=[*plots, "The wreck has a lost diver."])
    kb.load_table(films, name="title", id="id", split=["cast"], text="plot", meaning=False)
    first = kb.suggest(["Ebb"])[0]
    assert (first.name, first.id) == ("Tide", "f1")
    assert "cast: Bo Lind" in [reason.name for reason in first.evidence]
    assert kb.related("Dune Walk")[0].id == "f1"
    assert "wreck" in repr(kb.why("Dune Walk", "Tide (f1)"))
    assert {it.name for it in kb.related("Di Fenn")} >= {"Bo Lind", "Eli Marsh"}


@pytest.mark.parametrize(
    ("ending", "last", "note"),
    [
        ("Total,,30.5\n", "Shell", "The row of totals, line 4, was left out."),
        ("Total,oil,12\n", "Total", 'read "title" as the name'),
        ("```\n", "Shell", "Markdown fences were left out: 1"),
    ],
)
def test_what_follows_a_table_is_no_entity(stage, ending, last, note):
    staged = stage(f"title,sector,sales\nBP,oil,10\nShell,oil,20.5\n{ending}")
    assert set(staged.names.values()) - {"oil"} == {"BP", "Shell", last}
    assert note in staged.notes
