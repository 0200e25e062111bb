import csv
import gzip
import io

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from table_reading import read_rows

from suchlike.core import limits
from suchlike.core.errors import BadFileError, InvalidRequestError, LimitError, SuchlikeError
from suchlike.loaders.readers.edges import ISA_FIELDS, RELATED_FIELDS
from suchlike.loaders.readers.tables import Field
from suchlike.loaders.readers.tables.delimited import DelimitedFile
from suchlike.loaders.readers.tables.table import BLOCK_ROWS

CLEAN = [("apple", "fruit", 1200), ("pear", "fruit", 5)]
ORDER = ["entity", "concept", "count"]
SEEDED = settings(derandomize=True, max_examples=150, deadline=None, database=None)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")

    def read(text, columns=None, fields=ISA_FIELDS, name="t.csv", **hints):
        path = folder / name
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return read_rows(path, fields, columns=columns, **hints)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "entity,concept,count\napple,fruit,1200\npear,fruit,5",
        "entity\tconcept\tcount\r\napple\tfruit\t1,200\r\npear\tfruit\t5.0\r\n",
        "\ufeffEntity;Concept;Count\rapple;fruit;1 200\rpear;fruit;5,0\r",
        "entity;concept;count\napple;fruit;1.200\npear;fruit;5,00\n",
        "entity|concept|count\napple|fruit|1'200\npear|fruit|+5\n",
        "entity,concept,count\napple,fruit,１２００．０\npear,fruit,５\n",
        "sep=:\nentity:concept:count\napple:fruit:1.2e3\npear:fruit:5\n",
        'Frequency,Notes,Class,Instance\n"1,200","a, b\nc",fruit,apple\n5,,fruit,pear\n',
        "Fruit, as sold\n\n,,\nentity,concept,count\n\napple,fruit,1200\n,,\npear,fruit,5\n\n",
        ' entity , concept , count ,\n "apple" , fruit\u00a0, 1200 ,\npear,fruit,5,,\n',
        "entity,concept,count\napple,fruit,1200\n\ufeffEntity,Concept,Count\npear,fruit,5\n",
        '"entity"\t"concept"\t"count"\n"apple"\t"fruit"\t1200\n"pear"\t"fruit"\t5\n',
        '"entity"\t"concept"\t"count"\n"apple"\t"fruit"\t1200\n"pear"\t"fruit"\t5\n\t\t\nentity\tconcept\tcount',
        ",name,Entity name,Categories,Count (n)\n0,x,apple,fruit,1200\n1,y,pear,fruit,5\n",
        '"Entity\nname",concept,count\napple,fruit,1200\npear,fruit,5\n',
        '{"Count": 1200, "entity": "apple", "concept": ["fruit"]}\n'
        '{"entity": "pear", "note": {}, "concept": "fruit", "Count": 5}\n',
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
        (
            "entity,concept,concept\na,b,c\n",
            "both look like the concept.* --columns entity,concept,-",
        ),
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


def test_the_last_row_settles_the_decimal_mark_of_the_first(read):
    text = "entity,concept,count\n" + 'a,b,"1,250"\n' * BLOCK_ROWS + 'a,b,"0,5"\n'
    assert {count for _, _, count in read(text)} == {1.25, 0.5}


@pytest.mark.parametrize("header", ["entity;concept;weight", "entity;concept;count"])
def test_an_option_settles_what_no_cell_does(read, header):
    text = f"{header}\na;b;1,250\nc;b;3\n"
    with pytest.raises(BadFileError, match=r"line 2: .* --decimal \. for 1250, .* , for 1\.25"):
        read(text)
    assert [read(text, decimal=mark)[0][2] for mark in ".,"] == [1250, 1.25]


def test_a_column_has_one_decimal_mark(read):
    with pytest.raises(BadFileError, match=r'line 3: .* another decimal mark than "0.5" in line 2'):
        read("entity;concept;count\na;b;0.5\nc;d;2,75\n")


SORTED = "apple,fruit\nbanana,fruit\nentity,concept\npear,fruit\n"
HEADER_LIKE = "cat\tanimal\ndog\tanimal\n\nword\tcategory\nrose\tflower\n"


@pytest.mark.parametrize("text", [SORTED, HEADER_LIKE, "cat,pet\n\nentity,concept\ndog,pet\n"])
def test_data_above_a_header_is_not_dropped(read, text):
    with pytest.raises(BadFileError, match=r"--header-row \d\. .* --columns entity,concept\."):
        read(text)


def test_data_with_no_counts_above_a_header_is_not_dropped(read):
    with pytest.raises(BadFileError, match="look like data"):
        read("cat,pet\ndog,pet\n\nword,category,count\nrose,flower,2\n")


def test_a_column_of_words_that_was_taken_for_the_count_can_be_skipped(read):
    with pytest.raises(BadFileError, match=r'"daily" is not a number.* --columns'):
        read("item,group,frequency\nsweep,chore,daily\n")


@pytest.mark.parametrize(
    ("text", "hints", "entities"),
    [
        (SORTED, {"columns": ORDER[:2]}, ["apple", "banana", "pear"]),
        (SORTED, {"header_row": 3}, ["pear"]),
        (HEADER_LIKE, {"columns": ORDER[:2]}, ["cat", "dog", "word", "rose"]),
        ("a,b\nb,c\n", {"columns": ORDER[:2]}, ["a", "b"]),
        ("word,class\nrun,verb\n", {"columns": ORDER[:2], "header_row": 0}, ["word", "run"]),
        ("Ding,Art\nOfen,Gerät\n", {"columns": ORDER[:2], "header_row": 1}, ["Ofen"]),
    ],
)
def test_options_settle_where_the_data_starts(read, text, hints, entities):
    assert [row[0] for row in read(text, **hints)] == entities


def test_a_first_row_that_is_half_a_header_is_asked_about(read):
    with pytest.raises(BadFileError, match="could be the header or data"):
        read("Name,Breed\nRex,terrier\n", ORDER[:2])


@pytest.mark.parametrize(
    "header", ["entity1,entity2,score,source", "from,to,weight,source", "Word A,Word B,value,to"]
)
def test_the_titles_of_a_pair_go_together(read, header):
    rows = read(f"{header}\nMars,Venus,0.9,wikipedia\n", fields=RELATED_FIELDS)
    assert rows == [("Mars", "Venus", 0.9)]


@pytest.mark.parametrize(
    ("header", "fields"),
    [
        ("planet,related,source", RELATED_FIELDS),
        ("from,to,source,target", RELATED_FIELDS),
        ("name,type,category", ISA_FIELDS),
    ],
)
def test_titles_that_leave_a_doubt_are_refused(read, header, fields):
    with pytest.raises(BadFileError, match="--columns"):
        read(f"{header}\nx,y,z\n", fields=fields)


@pytest.mark.parametrize(
    ("header", "count"),
    [
        ("Name,Category,Price,Weight (kg)", 1),
        ("Name,Category,Price,Weight", 1),
        ("entity,concept,price,Frequency [Hz]", 1),
        ("entity,concept,price,weight", 0.5),
    ],
)
def test_a_measurement_is_not_a_count(read, header, count):
    assert read(f"{header}\nhammer,tool,12,0.5\n") == [("hammer", "tool", count)]


def test_a_line_break_in_a_name_is_a_space(read):
    text = 'entity,concept\n"gas \r\nkiln",tool\n"Washington,\nD.C.","capital\tcity"\n'
    assert read(text) == [("gas kiln", "tool", 1), ("Washington, D.C.", "capital city", 1)]


def test_a_parquet_file_is_read_whatever_its_name(tmp_path):
    rows = "SELECT 7 AS entity, ['odd', 'prime'] AS concept, 0.1::FLOAT AS count, now() AS seen"
    duckdb.sql(rows).to_parquet(str(tmp_path / "saved"))
    path = (tmp_path / "saved").rename(tmp_path / "t[1]*")
    assert read_rows(path, ISA_FIELDS) == [("7", "odd", 0.1), ("7", "prime", 0.1)]
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(BadFileError, match="could not be read as Parquet"):
        read_rows(path, ISA_FIELDS)


def test_too_many_columns_are_refused(read):
    with pytest.raises(LimitError, match="columns"):
        read("entity,concept" + ",x" * limits.TABLE_COLUMNS + "\na,b\n")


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
        assert rows and all(a and (a + b).isprintable() and n >= 0 for a, b, n in rows)


@SEEDED
@given(NOISE)
def test_records_keep_every_character(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "records.tsv"
    path.write_bytes(f"sep=\t\n{text}".encode())
    file = DelimitedFile(path, "utf-8")
    assert "".join("\t".join(record.cells) + record.end for record in file.records()) == text
