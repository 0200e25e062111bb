import gzip
import json
import pickle
from dataclasses import replace

import pytest
from corpus_files import read_corpus
from hypothesis import given, settings
from hypothesis import strategies as st

from suchlike.core import limits
from suchlike.core.errors import BadFileError, LimitError
from suchlike.loaders.readers import json_lines, pieces
from suchlike.loaders.readers.corpus import open_corpus
from suchlike.loaders.readers.pages import Link, Page

MARS = {"title": "Mars", "text": "A planet.", "links": ["Sun"], "categories": ["Planets"]}
SUN = {"title": "Sun", "text": "A star.", "url": "https://example.org/sun", "aliases": ["Sol"]}
PAGES = [
    Page("Mars", "A planet.", [Link("Sun")], ["Planets"]),
    Page("Sun", "A star.", aliases=["Sol"], url="https://example.org/sun"),
]
A, B = json.dumps(MARS), json.dumps(SUN)


def read(folder, text, name="pages.jsonl"):
    (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    pages, _ = read_corpus(open_corpus([folder / name]))
    return [replace(page, path=None, source_lines=[]) for page in pages]


@pytest.mark.parametrize("piece_bytes", [1, 2**20])
@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}\n",
        f"\ufeff\r\n{A}\r\n \r\n\ufeff{B}",
        f"{A}\n{B}".encode("utf-16"),
        f"{A}\n{B}".replace('"title"', '"Title"').replace('"text"', '" TEXT"'),
        json.dumps(MARS | {"url": None, "aliases": None, "categories": "Planets"}) + f"\n{B}",
        json.dumps([MARS, SUN]),
        json.dumps([MARS, SUN], indent=2),
        json.dumps(MARS, indent=2) + "\n" + json.dumps(SUN, indent=2),
    ],
)
def test_json_as_people_save_it_gives_the_same_pages(tmp_path, monkeypatch, text, piece_bytes):
    monkeypatch.setattr(pieces, "PIECE_BYTES", piece_bytes)
    monkeypatch.setattr(json_lines, "BATCH_CHARACTERS", piece_bytes)
    assert read(tmp_path, text) == PAGES


def test_the_source_is_named_without_suffixes(tmp_path):
    assert read(tmp_path, gzip.compress(f"{A}\n{B}".encode()), "sky.jsonl.gz") == PAGES
    assert open_corpus([tmp_path / "sky.jsonl.gz"]).name == "sky"


def test_numbers_stay_as_written_and_unstorable_characters_go(tmp_path):
    [page] = read(tmp_path, r'{"title": 3.10, "text": "a\u0000b\ud83d", "links": [1984, null]}')
    assert page == Page("3.10", "a b?", [Link("1984")])
    [page] = read(tmp_path, r'{"title": "Cafe\u0301", "text": "A\u00a0cafe\u0301"}')
    assert page == Page("Café", "A café")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'{A}\n\n{{"title": "Ven', "line 3: this is not JSON"),
        (f'{A}\n{{"name": "Venus"}}', 'line 2: the page has no "text". Its keys are: "name"'),
        ('{"title": "Venus", "body": "x"}', 'line 1: the page has no "text"'),
        ('{"title": "Venus", "text": ["x"]}', '"text" must be text'),
        ('{"title": "Venus", "text": "", "links": [{}]}', '"links" must be a list of names'),
        (f"[\n{A},\n{{oops}}\n]", "line 3: this is not JSON"),
        (f"[\n{A},\n{B}", "line 3: the array never ends"),
        pytest.param('{"a":' * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_an_error_names_the_line_and_the_cause(tmp_path, text, message):
    with pytest.raises(BadFileError) as raised:
        read(tmp_path, text)
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.message.startswith("pages.jsonl, line")
    assert message in error.message


def test_a_page_past_a_limit_is_refused(tmp_path, monkeypatch):
    with pytest.raises(LimitError, match="line 1: the title is longer"):
        read(tmp_path, json.dumps(MARS | {"title": "x" * 1001}))
    monkeypatch.setattr(limits, "PAGE_CHARACTERS", 8)
    with pytest.raises(LimitError, match="line 2: the page is longer"):
        read(tmp_path, f"{B}\n{A}")


def test_unknown_and_mixed_formats_are_refused(tmp_path):
    with pytest.raises(BadFileError, match="does not tell its format"):
        read(tmp_path, "Some words", "pages.doc")
    with pytest.raises(BadFileError, match=r"a\.jsonl is JSON Lines, but b\.xml is a MediaWiki"):
        open_corpus([tmp_path / "a.jsonl", tmp_path / "b.xml"])


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([A, B, *'[]{},:"\\\n 1', '"title"', '"text"', "null"])).map("".join)
)
def test_any_text_gives_pages_or_a_clear_error(tmp_path_factory, text):
    try:
        assert all(page.title for page in read(tmp_path_factory.getbasetemp(), text))
    except BadFileError as error:
        assert error.message.startswith("pages.jsonl, line")


def test_pages_with_one_title_are_told_apart_by_their_urls(kb, tmp_path):
    def page(url, text, title="Overview"):
        return {"title": title, "url": f"https://example.org/{url}", "text": text}

    def load(pages):
        (file := tmp_path / "site.jsonl").write_text("\n".join(map(json.dumps, pages)))
        return kb.load_corpus(file, meaning=False)

    pages = [
        page("kilns/", "Firing clay takes an overview of heat."),
        page("looms/", "Weaving wool takes a shuttle."),
        page("looms/#more", "Weaving linen takes patience."),
        page("glaze", "Firing clay melts it.", title="Glaze"),
        page("weft", "Weaving linen crosses it.", title="Weft"),
    ]
    loaded = load(pages)
    assert any("read as one page: 1," in note for note in loaded.notes)
    assert len(kb.related("Overview").namesakes["Overview"]) == 2
    for url, expected in ("kilns/", "Glaze"), ("looms/", "Weft"):
        related = {it.name for it in kb.related(f"https://example.org/{url}")}
        assert related - {"Overview"} == {expected}

    kb.edit.hide("https://example.org/kilns/")
    load([*pages[1:], pages[0]])
    assert kb.entity("Overview").url == "https://example.org/looms/"


def test_a_missing_link_between_records_of_one_file_shows_its_targets_name(kb, tmp_path):
    pages = {"Raku firing": "A quick way to glaze clay.", "Kilns": "Raku firing heats clay fast."}
    lines = [json.dumps({"title": title, "text": text}) for title, text in pages.items()]
    (file := tmp_path / "site.jsonl").write_text("\n".join(lines))
    kb.load_corpus(file, meaning=False)
    assert [(it["place"], it["target"]) for it in kb.links().tables()[0]] == [
        ("site.jsonl:2", "Raku firing")
    ]
