import csv
import gzip
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from suchlike.core import limits
from suchlike.core.errors import BadFileError, InvalidRequestError, LimitError, SuchlikeError
from suchlike.loaders.edges import ISA_FIELDS, RELATED_FIELDS
from suchlike.loaders.tables import Field, file_table, read_columns
from suchlike.loaders.tables.delimited import DelimitedFile
from suchlike.loaders.tables.table import BLOCK_ROWS

CLEAN = [("apple", "fruit", 1200), ("pear", "fruit", 5)]
ORDER = ["entity", "concept", "count"]
SEEDED = settings(derandomize=True, max_examples=150, deadline=None, database=None)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")

    def read(text, columns=None, fields=ISA_FIELDS, name="t.csv"):
        path = folder / name
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        batches = read_columns(file_table(path, columns), fields)
        return [row for batch in batches for row in zip(*batch.values(), strict=True)]

    return read


@pytest.mark.parametrize(
    "text",
    [
        "entity,concept,count\napple,fruit,1200\npear,fruit,5",
        "entity\tconcept\tcount\r\napple\tfruit\t1,200\r\npear\tfruit\t5.0\r\n",
        "\ufeffEntity;Concept;Count\rapple;fruit;1 200\rpear;fruit;5,0\r",
        "entity;concept;count\napple;fruit;1.200\npear;fruit;5,00\n",
        "entity|concept|count\napple|fruit|1'200\npear|fruit|+5\n",
        "sep=:\nentity:concept:count\napple:fruit:1.2e3\npear:fruit:5\n",
        'Frequency,Notes,Class,Instance\n"1,200","a, b\nc",fruit,apple\n5,,fruit,pear\n',
        "Fruit, as sold\n\n,,\nentity,concept,count\n\napple,fruit,1200\n,,\npear,fruit,5\n\n",
        ' entity , concept , count ,\n "apple" , fruit\u00a0, 1200 ,\npear,fruit,5,,\n',
        "entity,concept,count\napple,fruit,1200\n\ufeffEntity,Concept,Count\npear,fruit,5\n",
        '"entity"\t"concept"\t"count"\n"apple"\t"fruit"\t1200\n"pear"\t"fruit"\t5\n',
        '"entity"\t"concept"\t"count"\n"apple"\t"fruit"\t1200\n"pear"\t"fruit"\t5\n\t\t\nentity\tconcept\tcount',
        ",name,Entity name,Categories,Count (n)\n0,x,apple,fruit,1200\n1,y,pear,fruit,5\n",
        "entity,concept,count\napple,fruit,1200\npear,fruit,5\n".encode("utf-16"),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(read, text):
    assert read(text) == CLEAN


def test_a_compressed_file_is_read(read):
    assert read(gzip.compress(b"apple\tfruit\t1200\npear\tfruit\t5\n"), ORDER, name="t.gz") == CLEAN


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("fruit\tapple\t1200\nfruit\tpear\t5\n", ["concept", "entity", "count"]),
        ("1,apple,x,fruit,1200\n2,pear,y,fruit,5\n", ["-", "Entity", "_", " class", "count"]),
        ("entity,concept,count\napple,fruit,1200\npear,fruit,5\n", ORDER),
        ("Obst\nDing;Klasse;Anzahl\napple;fruit;1200\npear;fruit;5\n", ORDER),
    ],
)
def test_columns_can_be_named_and_a_header_is_still_not_data(read, text, columns):
    assert read(text, columns) == CLEAN


def test_data_that_looks_like_a_header_is_kept(read):
    rows = read("instance\tclass\t12\napple\tfruit\t3\nentity\tconcept\t2\n", ORDER)
    assert rows == [("instance", "class", 12), ("apple", "fruit", 3), ("entity", "concept", 2)]


@pytest.mark.parametrize("count", ["n/a", "NaN", "lots"])
def test_a_bad_first_row_is_not_taken_for_a_header(read, count):
    with pytest.raises(BadFileError, match="line 1: the count"):
        read(f"apple,fruit,{count}\npear,fruit,5\n", ORDER)


def test_a_count_that_is_left_out_is_one(read):
    assert read("entity,concept\napple,fruit\n") == [("apple", "fruit", 1)]
    assert read("entity,concept,count\na,b\nc,d,\n") == [("a", "b", 1), ("c", "d", 1)]


def test_awkward_names_are_ordinary(read):
    text = 'entity,concept\nNaN,null\n007,AC/DC\n"Washington, D.C.",#hash\n#1,5" nail\n'
    names = [name for row in read(text) for name in row[:2]]
    assert names == ["NaN", "null", "007", "AC/DC", "Washington, D.C.", "#hash", "#1", '5" nail']


def test_stray_quote_marks_in_tab_separated_text_belong_to_the_names(read):
    rows = [
        ('"open', "a", 1), ("plain", "b", 2), ('close"', "c", 3), ('"Weird Al" Y', "d", 4),
        ('"Heroes"', "e", 5), ('"left', 'right"', 6), ("x", "f", 7), ('"last', "g", 8),
    ]  # fmt: skip
    assert read("".join(f"{a}\t{b}\t{n}\n" for a, b, n in rows), ORDER) == rows


def test_excel_quoting_in_tab_separated_text_is_removed(read):
    text = 'entity\tconcept\tnote\n"Washington, D.C."\tcity\t"a\nb"\n"""Heroes"""\tsong\t\n'
    assert read(text) == [("Washington, D.C.", "city", 1), ('"Heroes"', "song", 1)]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (",fruit,1", "line 3: the entity is missing"),
        ("plum", "line 3: the concept is missing"),
        ("plum,fruit,12x", 'line 3: the count "12x" is not a number'),
        ("plum,fruit,1_0", "line 3: .* not a number"),
        ("plum,fruit,inf", "line 3: .* not a number"),
        ("plum,fruit,1e999", "line 3: .* too large"),
        ("plum,fruit,-2", "line 3: .* negative"),
        ("plum,fruit,1.200", 'line 3: the count "1.200" could be 1200 or 1.2'),
        ("plum,fruit,1,200", 'line 3: there are more cells .* "200"'),
        ("pl\x1bum,fruit,1", r'line 3: the entity "pl\\x1bum" has a control character'),
        ('"plum,fruit,1\nfig,fruit,2', "line 3: a quote opens"),
        ('"plum,fruit,1\nfig,fruit,2\nlime",fruit,3', "line 3: a quote opens"),
        ("plum,fruit,x\n,fruit,1\na,b,1,2", "line 3: the count"),
    ],
)
def test_the_first_bad_row_is_named_with_its_cause(read, rows, message):
    with pytest.raises(BadFileError, match=rf"t\.csv, {message}"):
        read(f"entity,concept,count\napple,fruit,3\n{rows}\n")


def test_a_quote_in_an_unread_column_cannot_swallow_rows(read):
    with pytest.raises(BadFileError, match="line 2: a quote opens"):
        read('entity,concept,note\na,b,"tall\nc,d,short\ne,f,6"\n')


def test_lines_are_counted_across_blocks_and_cells_of_several_lines(read):
    text = "entity,concept,note\n" + "a,b,\n" * (BLOCK_ROWS - 2) + 'a,b,"x\ny\nz"\n\n,b,\n'
    with pytest.raises(BadFileError, match=f"line {BLOCK_ROWS + 4}: the entity is missing"):
        read(text)


def test_a_name_past_the_limit_is_refused(read):
    longest = "x" * limits.NAME_CHARACTERS
    assert read(f"entity,concept\n{longest},b\n") == [(longest, "b", 1)]
    with pytest.raises(LimitError, match="line 2"):
        read(f"entity,concept\n{longest}x,b\n")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        (" \n,,\n", "is empty"),
        ("entity,concept\n\n", "no rows"),
        ("apple\tfruit\t3\n", "--columns entity,concept,count or --columns concept,entity,count"),
        ("entity,concept,concept\na,b,c\n", "columns 2 and 3 both"),
        ("apple,fruit,3\nentity,concept,count\npear,fruit,2\n", "rows above it look like data"),
    ],
)
def test_a_file_without_a_clear_table_is_refused(read, text, message):
    with pytest.raises(BadFileError, match=message):
        read(text)


@pytest.mark.parametrize("columns", ["entity", "entity,concept,colour", "entity,entity,concept"])
def test_wrong_column_names_are_refused(read, columns):
    with pytest.raises(InvalidRequestError, match="--columns"):
        read("a,b,1\n", columns.split(","))


def test_the_other_weights_settle_what_a_comma_means(read):
    text = "source;target;weight\na;b;1,250\n"
    assert read(text + "a;c;0,5\n", fields=RELATED_FIELDS) == [("a", "b", 1.25), ("a", "c", 0.5)]
    assert read(text + "a;c;0.5\n", fields=RELATED_FIELDS) == [("a", "b", 1250), ("a", "c", 0.5)]
    with pytest.raises(BadFileError, match=r"could be 1250 or 1\.25"):
        read(text, fields=RELATED_FIELDS)


def test_a_score_may_be_zero_or_negative(read):
    fields = [Field("a"), Field("b"), Field("score", kind="score")]
    rows = read("a,b,score\nx,y,0\nx,z,-1.125\n", fields=fields)
    assert rows == [("x", "y", 0), ("x", "z", -1.125)]


NAMES = st.text("ab \"',;|\\#é0.", min_size=1, max_size=6).map(str.strip).filter(bool)


@SEEDED
@given(
    st.lists(st.tuples(NAMES, NAMES, st.integers(0, 10**9)), min_size=1, max_size=6),
    st.sampled_from(",;|\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
    st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_what_the_csv_module_writes_is_read_back(read, rows, separator, quoting, end):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator=end).writerows(
        [ORDER, *rows]
    )
    assert read(text.getvalue()) == rows


NOISE = st.lists(st.sampled_from([*'"",,;\t\t\n\n\r \x00a1.', "entity,concept", "count"])).map(
    "".join
)


@SEEDED
@given(NOISE, st.sampled_from([None, ORDER]))
def test_any_text_gives_sound_rows_or_a_message(read, text, columns):
    try:
        rows = read(text, columns)
    except SuchlikeError as error:
        assert error.message.startswith("t.csv")
    else:
        assert rows and all(a and b and (a + b).isprintable() and n >= 0 for a, b, n in rows)


@SEEDED
@given(NOISE)
def test_records_keep_every_character(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "records.tsv"
    path.write_bytes(f"sep=\t\n{text}".encode())
    file = DelimitedFile(path, "utf-8")
    assert "".join("\t".join(record.cells) + record.end for record in file.records()) == text
