"""Several tables, or one of facts: which rows become entities, and what joins them."""

import random
import sqlite3
from contextlib import closing

import duckdb
import openpyxl
import pytest

from suchlike import BadFileError, InvalidRequestError
from suchlike.core.progress import SILENT
from suchlike.core.workspace import Workspace
from suchlike.loaders.readers.joined_tables.facts import FactColumns, read_facts
from suchlike.loaders.readers.joined_tables.options import TableOptions
from suchlike.loaders.readers.joined_tables.records import read_tables
from suchlike.loaders.readers.tables import rows_table

SHOP = {
    "customers": "customer_id,city\n17,Lyon\n18,Oslo",
    "invoices": "invoice_id,customer_id\n1,17\n2,18\n3,17",
    "lines": "invoice_id,product_id,quantity\n1,17,2\n1,17,3\n2,A1,1\n3,A1,4",
    "products": "product_id,name\n17,Tea\nA1,Glue",
}
SHOP_FACTS = {
    ("invoice 1", "customer", "customer 17"): (1, None),
    ("invoice 2", "customer", "customer 18"): (1, None),
    ("invoice 3", "customer", "customer 17"): (1, None),
    ("invoice 1", "product", "Tea"): (2, 5),
    ("invoice 2", "product", "Glue"): (1, 1),
    ("invoice 3", "product", "Glue"): (1, 4),
}


class Read:
    """Records, with names in place of numbers."""

    def __init__(self, records):
        source, work = records.source, records.values.work
        names = dict(work.rows(f"SELECT entity, name FROM {source.entities}"))
        ids = dict(work.rows(f"FROM {source.details['id']}"))
        self.notes = "\n".join(work.report.lines())
        self.entities = {
            (names[kind], ids.get(entity), names[entity])
            for entity, kind in work.rows(f"FROM {source.types}")
        }
        self.kinds = {kind for kind, _, _ in self.entities}
        self.facts = {
            (names[entity], predicate, names[other]): (times, quantity)
            for entity, other, predicate, times, quantity in work.rows(f"FROM {records.amounts}")
        }
        self.values = {
            (names[entity], predicate, text)
            for entity, predicate, text, _ in work.rows(f"FROM {records.values}")
        }


@pytest.fixture
def read(tmp_path):
    def read(tables, **options):
        path = tables
        if isinstance(tables, dict):
            path = tmp_path / f"tables{len(list(tmp_path.iterdir()))}"
            path.mkdir()
            for name, text in tables.items():
                (path / (name if "." in name else f"{name}.csv")).write_text(text)
        return Read(read_tables([path], TableOptions.of(**options), Workspace(tmp_path), SILENT))

    return read


@pytest.fixture
def read_pairs(tmp_path):
    return lambda rows, *titles: Read(
        read_facts(rows_table(rows), FactColumns(*titles), Workspace(tmp_path), SILENT)
    )


def test_a_folder_is_joined_by_titles_and_a_table_that_only_joins_makes_facts(read):
    shop = read(SHOP | {"README.md": "# Shop", "returns": "invoice_id,reason"})
    assert shop.facts == SHOP_FACTS
    assert shop.kinds == {"customer", "invoice", "product"}
    assert shop.entities > {("customer", "17", "customer 17"), ("product", "17", "Tea")}
    assert shop.values == {("customer 17", "city", "Lyon"), ("customer 18", "city", "Oslo")}
    for note in (
        "Joined invoices.customer_id=customers.customer_id.",
        'products: 2 of the type "product", named by "name", with the id "product_id".',
        'lines: facts between invoices and products, with the quantity "quantity".',
        'Tables with no rows were left out: 1, such as "returns".',
        "no tables, were left out: 1, such as README.md.",
    ):
        assert note in shop.notes


def test_a_workbook_and_a_spreadsheets_csv_give_what_clean_files_do(read, tmp_path):
    book = openpyxl.Workbook()
    for name, text in SHOP.items():
        sheet = book.create_sheet(name)
        sheet.append([f"Our {name}"])
        sheet.append([])
        for line in text.splitlines():
            sheet.append([int(it) if it.isdigit() else it for it in line.split(",")])
    book.save(tmp_path / "shop.xlsx")
    assert read(tmp_path / "shop.xlsx").facts == SHOP_FACTS
    saved = {name: text.replace(",", ";").replace("\n", "\r\n\r\n") for name, text in SHOP.items()}
    saved["invoices"] = saved["invoices"].replace("customer_id", "Customer ID")
    assert read(saved).facts == SHOP_FACTS


SCHEMA = """
CREATE TABLE staff (nr INTEGER PRIMARY KEY, first_name TEXT, last_name TEXT, title TEXT,
                    boss INTEGER REFERENCES staff (nr), password TEXT, photo BLOB);
CREATE TABLE rooms (floor INTEGER, door TEXT, PRIMARY KEY (floor, door));
CREATE TABLE "sits in" (who INTEGER REFERENCES staff (nr), f INTEGER, d TEXT,
                        FOREIGN KEY (f, d) REFERENCES rooms (floor, door));
CREATE VIEW bosses AS SELECT boss FROM staff;
INSERT INTO staff VALUES (1, 'Ana', 'Reyes', 'Clerk', NULL, 'same', 'a');
INSERT INTO staff VALUES (2, 'Bo', 'Lind', 'Clerk', 1, 'same', NULL);
INSERT INTO rooms VALUES (1, 'A'), (2, 'A');
INSERT INTO "sits in" VALUES (1, 2, 'A'), (2, 1, 'A');
"""


@pytest.mark.parametrize("engine", ["sqlite", "duckdb"])
def test_a_database_is_joined_by_its_declared_keys_and_is_not_changed(read, tmp_path, engine):
    path = tmp_path / "an office #1.db"
    with closing({"sqlite": sqlite3, "duckdb": duckdb}[engine].connect(path)) as db:
        (db.executescript if engine == "sqlite" else db.execute)(SCHEMA)
        if engine == "sqlite":
            db.executescript("CREATE VIRTUAL TABLE f USING fts5(t); INSERT INTO f VALUES ('a')")
    before = path.read_bytes()
    office = read(path)
    assert office.facts.keys() == {
        ("Bo Lind", "boss", "Ana Reyes"),
        ("Ana Reyes", "room", "room 2/A"),
        ("Bo Lind", "room", "room 1/A"),
    }
    assert office.kinds == {"staff", "room"}
    assert {predicate for _, predicate, _ in office.values} <= {"title", "photo", "floor", "door"}
    assert "secrets were left out: 1, such as staff.password." in office.notes
    assert path.read_bytes() == before
    path.write_bytes(before[:5000])
    with pytest.raises(BadFileError, match="could not be read as a database"):
        read(path)


def test_keys_match_as_numbers_but_a_leading_zero_makes_text(read):
    shop = read(
        {
            "customers.jsonl": '{"id": 17, "name": "Ann"}\n{"id": "007", "name": "Bond"}',
            "orders": 'id,customer_id\n1,17.0\n2,"17"\n3,007\n4,7\n5,',
        }
    )
    assert [(one, other) for one, _, other in sorted(shop.facts)] == [
        *(("order 1", "Ann"), ("order 2", "Ann"), ("order 3", "Bond"))
    ]
    assert 'orders.customer_id led nowhere: 1, such as "7" in line 5.' in shop.notes


PARTIES = {
    "buyers": "party,name\n1,Ann\n2,Bob",
    "sellers": "party,name\n1,Acme\n2,Zenith",
    "deals": "deal_id,party,ref\n10,1,x\n11,2,y\n12,2,z",
}


def test_an_ambiguous_join_is_refused_until_ref_settles_it(read):
    choices = "--ref deals.party=buyers.party, or --ref deals.party=sellers.party"
    with pytest.raises(InvalidRequestError, match=choices):
        read(PARTIES)
    deals = read(PARTIES, ref="Deal.Party=sellers.party", name="deals.ref")
    assert {(one, other) for one, _, other in deals.facts} == {
        *(("x", "Acme"), ("y", "Zenith"), ("z", "Zenith"))
    }
    assert 'Joined to no other table: "buyers".' in deals.notes


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ref": "deals.party=buyers.name"}, "no value is in both.* deals.party=buyers.party"),
        ({"ref": "deals.ref=buyers.name"}, 'start with "x" and "Ann". The columns of buyers'),
        ({"ref": "deals.party"}, "should be like"),
        ({"ref": "deals.party=deals.party"}, "other columns"),
        ({"ref": "deals.party+ref=buyers.party"}, "as many"),
        ({"ref": ["deals.party=buyers.party", "deals.party=sellers.party"]}, "twice"),
        ({"ref": "deals.who=buyers.party"}, 'no column. Those of deals are "deal_id", "party"'),
        ({"name": "people.name"}, 'The tables are "buyers", "deals", "sellers"'),
        ({"name": "name"}, 'could be "buyers.name", "sellers.name"'),
    ],
)
def test_a_wrong_option_is_refused_with_what_could_be_meant(read, options, message):
    with pytest.raises(InvalidRequestError, match=message):
        read(PARTIES, **options)


def test_a_repeated_key_is_refused_unless_the_rows_are_the_same(read):
    with pytest.raises(BadFileError, match=r'line 4: "17" under customers.customer_id .* line 2'):
        read(SHOP | {"customers": SHOP["customers"] + "\n17.0,Rome"})
    shop = read(SHOP | {"customers": SHOP["customers"] + "\n17,Lyon"})
    assert shop.facts == SHOP_FACTS
    assert "repeat an earlier row were left out: 1, such as customers.csv, line 4." in shop.notes


def test_two_tables_of_one_name_and_a_folder_of_none_are_refused(read):
    with pytest.raises(BadFileError, match="would both be the table"):
        read(SHOP | {"customer.tsv": "id\tname\n1\tAnn"})
    with pytest.raises(BadFileError, match="no table with rows"):
        read({"notes.md": "Nothing"})


def test_a_cycle_of_tables_and_a_table_that_refers_to_itself_load(read):
    tables = {
        "teams": "id,name,lead_person_id,parent_team_id\n1,Red,7,\n2,Blue,8,1",
        "people": "id,name,team_id,mentor_id\n7,Ann,1,7\n8,Bob,2,7",
    }
    assert 'by title and values: "people.mentor_id". See --ref.' in read(tables).notes
    firm = read(tables, ref="people.mentor_id=people.id")
    assert firm.facts.keys() == {
        *(("Red", "lead person", "Ann"), ("Blue", "lead person", "Bob")),
        *(("Blue", "parent team", "Red"), ("Bob", "mentor", "Ann")),
        *(("Ann", "team", "Red"), ("Bob", "team", "Blue")),
    }
    assert "to itself were left out: 1, such as people.csv, line 2." in firm.notes


def test_a_table_with_no_rows_of_its_own_adds_attributes_to_another(read):
    shop = read(
        {
            "products": "sku,name,kinds\nA1,Glue,sticky|wet\nB2,Tea,wet",
            "stock": "sku,shelf\na1,top\nB2,low",
            "tags": "sku,tag\nA1,new\nA1,sale",
        },
        split="kinds",
    )
    assert shop.kinds == {"product", "kind"}
    assert shop.values == {
        *(("Glue", "shelf", "top"), ("Tea", "shelf", "low")),
        *(("Glue", "tag", "new"), ("Glue", "tag", "sale")),
    }


def test_ids_that_no_table_lists_become_entities_of_their_own(read):
    films = read(
        {
            "movies": "movieId,title\n1,Tide\n2,Ebb",
            "links": "movieId,imdbId\n1,0114709\n2,0113497",
            "ratings": "userId,movieId,rating\n7,1,4.5\n7,2,3\n8,2,1",
        }
    )
    assert films.facts == {
        ("user 7", "movie", "Tide"): (1, 4.5),
        ("user 7", "movie", "Ebb"): (1, 3),
        ("user 8", "movie", "Ebb"): (1, 1),
    }
    assert "No table lists each user, so one was made from ratings.userId." in films.notes


def test_two_tables_between_the_same_two_are_told_apart_by_their_names(read):
    films = read(
        {
            "films": "id,title\n1,Tide",
            "people": "id,name\n1,Ann\n2,Bob",
            "cast": "film_id,person_id,role\n1,1,Maid\n1,,Cook",
            "crew": "id,film_id,person_id\n1,1,2",
        }
    )
    assert films.facts.keys() == {("Tide", "cast", "Ann"), ("Tide", "crew", "Bob")}
    assert 'Left out: "role".' in films.notes
    assert "no row to join were left out: 1, such as cast.csv, line 3." in films.notes


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_rows_and_of_attributes_changes_nothing(read, seed):
    chance, shuffled = random.Random(seed), {}
    for name, text in SHOP.items():
        header, *rows = (line.split(",") for line in text.splitlines())
        order = [0, 1, 2] if name == "lines" else chance.sample(range(2), 2)
        rows = [header, *chance.sample(rows, len(rows))]
        shuffled[name] = "\n".join(",".join(row[at] for at in order) for row in rows)
    assert vars(read(shuffled)) | {"notes": ""} == vars(read(SHOP)) | {"notes": ""}


LIKES = [
    {"viewer_id": 17, "Films": "Heat", "stars": 2, "day": "Monday"},
    {"viewer_id": 17.0, "Films": "heat", "stars": 3, "day": "Friday"},
    {"viewer_id": "007", "Films": ["Heat", "17"], "stars": None, "day": "Friday"},
    {"viewer_id": 18, "Films": "Heat", "stars": 0, "day": "Friday"},
    {"viewer_id": "NULL", "Films": "Heat", "stars": 1, "day": "Friday"},
]


def test_the_titles_of_a_table_of_facts_become_the_types(read_pairs):
    likes = read_pairs(LIKES, "viewer_id", "films", "stars")
    assert likes.facts == {
        ("viewer 17", "Film", "Heat"): (5, 5),
        ("viewer 007", "Film", "Heat"): (1, 1),
        ("viewer 007", "Film", "17"): (1, 1),
    }
    assert likes.entities > {("viewer", "17", "viewer 17"), ("Film", "17", "17")}
    assert 'Left out: "day".' in likes.notes
    assert 'Rows with no "viewer_id" or no "Films" were left out: 1, such as row 5.' in likes.notes
    assert "0 or less were left out: 1, such as row 4." in likes.notes


@pytest.mark.parametrize(
    ("titles", "message"),
    [
        (("viewer_id", "Films", "day"), 'row 1: the count "Monday" is not a number'),
        (("Films", "films"), "each name another column"),
        (("viewer", "Films"), 'no column "viewer"'),
    ],
)
def test_a_wrong_column_of_facts_is_refused(read_pairs, titles, message):
    with pytest.raises((BadFileError, InvalidRequestError), match=message):
        read_pairs(LIKES, *titles)
