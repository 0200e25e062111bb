import bz2
import gzip
import pickle

import pytest
from corpus_files import links_of, read_corpus
from hypothesis import given, settings
from hypothesis import strategies as st

from suchlike.core.errors import BadFileError, InvalidRequestError, LimitError, UnknownNameError
from suchlike.loaders.readers import pieces
from suchlike.loaders.readers.corpus import open_corpus
from suchlike.loaders.readers.documents.choices import Choices
from suchlike.loaders.readers.pages import Link, Page
from suchlike.loaders.readers.wikis import dumps

HEADER = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="de">
<siteinfo><base>https://de.example.org/wiki/Hilfe:Start/Neu</base><case>first-letter</case>
<namespaces><namespace key="0"/><namespace key="12">Hilfe</namespace>
<namespace key="14">Kategorie</namespace></namespaces></siteinfo>
"""
FOOTER = "</mediawiki>\n"


def revision(text, year=2020, model="wikitext"):
    return (
        f"<revision><timestamp>{year}-01-01T00:00:00Z</timestamp>"
        f"<model>{model}</model><text>{text}</text></revision>\n"
    )


def page(title, revisions, more="<ns>0</ns>"):
    return f"<page><title>{title}</title>{more}\n{revisions}</page>\n"


PARTS = [
    page("Mars", revision("Ein [[planet]]. [[Kategorie:Rot]]")),
    page("Roter Planet", revision("#WEITERLEITUNG [[Mars]]"), '<ns>0</ns><redirect title="Mars"/>'),
    page("Hilfe:Links", revision("[[Mars]]"), "<ns>12</ns>"),
    page("Merkur", revision("{{Begriffsklärung}}")),
    page("Daten", revision("{}", model="json")),
    page("Öl &amp; Gas?", revision("")),
]
XML = HEADER + "".join(PARTS) + FOOTER
SITE = "https://de.example.org/wiki/"
PAGES = [
    Page("Mars", "Ein planet.", [Link("Planet", 4, 10)], ["Rot"], url=f"{SITE}Mars"),
    Page("Roter Planet", redirect="Mars"),
    Page("Öl & Gas?", url=f"{SITE}%C3%96l_%26_Gas%3F"),
]


@pytest.fixture(scope="module")
def wiki(new_graph, tmp_path_factory):
    dump = tmp_path_factory.mktemp("wiki") / "dump.xml"
    dump.write_text(XML, encoding="utf-8")
    kb = new_graph()
    kb.load_corpus(dump)
    return kb


@pytest.mark.parametrize(
    "address",
    [
        f"{SITE}Roter_Planet",
        f"{SITE}Mars#Monde",
        f"{SITE}Mars?so=search",
        "https://de.example.org/w/index.php?title=Mars&oldid=7",
    ],
)
def test_a_page_is_found_by_any_of_its_addresses(wiki, address):
    assert wiki.entity(address).name == "Mars"


@pytest.mark.parametrize(
    "address", ["https://other.example.org/wiki/Mars", f"{SITE}Diskussion/Mars"]
)
def test_another_address_that_ends_in_its_title_is_not_the_page(wiki, address):
    with pytest.raises(UnknownNameError):
        wiki.entity(address)


def streams(*texts):
    return b"".join(bz2.compress(text.encode()) for text in texts)


MULTISTREAM = streams(HEADER, *PARTS, FOOTER)


def read(folder, data, name="dump.xml"):
    (folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return read_corpus(open_corpus([folder / name]))[0]


@pytest.fixture(params=[400, 2**20])
def any_piece_size(request, monkeypatch):
    monkeypatch.setattr(pieces, "PIECE_BYTES", request.param)


FORMS = {
    "plain.xml": XML,
    "windows.xml": XML.replace("\n", "\r\n").encode("utf-16"),
    "one-line.xml": XML.replace("\n", ""),
    "prefixed.xml": XML.replace("<", "<m:").replace("<m:/", "</m:").replace("xmlns", "xmlns:m"),
    "dump.xml.gz": gzip.compress(XML.encode()),
    "single.xml.bz2": streams(XML),
    "multistream1.xml-p1p9.bz2": MULTISTREAM,
    "cut-anywhere.xml.bz2": streams(XML[:400], XML[400:700], XML[700:]),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_of_a_dump_gives_its_articles_and_redirects(tmp_path, any_piece_size, name):
    assert read(tmp_path, FORMS[name], name) == PAGES


def test_the_summary_counts_the_pages_that_are_left_out(tmp_path, any_piece_size):
    shortcut = page("H", revision(""), '<ns>0</ns><redirect title="Hilfe:Links"/>')
    (tmp_path / "dump.xml").write_text(HEADER + "".join(PARTS) + shortcut + FOOTER)
    assert read_corpus(open_corpus([tmp_path / "dump.xml"]))[1] == [
        'Pages in the namespace "Hilfe" were left out: 1, such as Hilfe:Links. '
        "To load them, add --namespace Hilfe.",
        "Disambiguation pages were left out: 1, such as Merkur.",
        "Pages that are not wikitext were left out: 1, such as Daten.",
        "Redirects to other namespaces and sites were left out: 1, such as H.",
    ]


@pytest.mark.parametrize("typed", ["Hilfe", "hilfe:", "12"])
def test_a_namespace_that_is_asked_for_is_read_and_linked_to(tmp_path, typed):
    path = tmp_path / "dump.xml"
    path.write_text(HEADER + page("A", revision("[[help:links|b]]")) + PARTS[2] + FOOTER)
    (first, second), summary = read_corpus(open_corpus([path], choices=Choices(namespaces=[typed])))
    assert links_of(first) == [("Hilfe:Links", "b")]
    assert (second.title, second.aliases, summary) == ("Hilfe:Links", ["Links"], [])
    with pytest.raises(InvalidRequestError, match="Its namespaces are: Hilfe, Kategorie"):
        open_corpus([path], choices=Choices(namespaces=["Lore"]))


def test_streams_reach_the_workers_still_compressed(tmp_path):
    (tmp_path / "dump.xml.bz2").write_bytes(MULTISTREAM)
    first = next(open_corpus([tmp_path / "dump.xml.bz2"]).pieces)
    assert streams(PARTS[0]) in pickle.dumps(first)


def test_parts_of_one_wiki_are_one_source_and_other_wikis_are_refused(tmp_path):
    paths = [tmp_path / f"{number}.xml" for number in range(3)]
    paths[0].write_text(HEADER + PARTS[0] + FOOTER)
    paths[1].write_text(HEADER + PARTS[1] + FOOTER)
    paths[2].write_text(HEADER.replace("//de.", "//fr.") + FOOTER)
    corpus = open_corpus(paths[:2])
    assert (corpus.name, corpus.language, corpus.exact_titles) == ("de.example.org", "de", True)
    assert read_corpus(corpus)[0] == PAGES[:2]
    with pytest.raises(BadFileError, match=r"different wikis \(de.example.org and fr.example.org"):
        open_corpus(paths)


def test_early_versions_have_no_namespace_number_or_redirect_target(tmp_path):
    old = [
        page("Hilfe:Links", revision("x"), ""),
        page("A", revision("#redirect [[mars#Top]]"), ""),
        page("B", revision("#WEITERLEITUNG [[Mars]]"), "<redirect/>"),
    ]
    pages = read(tmp_path, HEADER + "".join(old) + FOOTER)
    assert pages == [Page("A", redirect="Mars"), Page("B", redirect="Mars")]


@pytest.mark.parametrize("years", [range(1000, 1200), range(1199, 999, -1)])
def test_a_long_history_gives_the_latest_revision_in_little_memory(
    tmp_path, monkeypatch, any_piece_size, years
):
    monkeypatch.setattr(dumps, "_PAGE_XML_CHARACTERS", 2000)
    history = page("Mars", "".join(revision(f"As of {year}", year) for year in years))
    assert [page.text for page in read(tmp_path, HEADER + history + FOOTER)] == ["As of 1199"]


def test_a_page_that_never_ends_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(pieces, "PIECE_BYTES", 400)
    monkeypatch.setattr(dumps, "_PAGE_XML_CHARACTERS", 2000)
    with pytest.raises(LimitError, match="the page is longer"):
        read(tmp_path, HEADER + page("Mars", revision("word\n" * 1000)) + FOOTER)


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        (XML[: XML.index("WEITER")], 'line 9, in or after the page "Roter Planet": .* cut short'),
        (XML.replace("{}", "<b>"), 'line 18, in or after the page "Daten"'),
        (XML.removesuffix(FOOTER), "line 23.* cut short"),
        (XML.replace('key="12"', 'key="x"'), "<siteinfo> is malformed"),
        ("<html></html>", "not a MediaWiki dump"),
        ("", "not a MediaWiki dump"),
    ],
    ids=range(6),
)
def test_a_malformed_dump_is_an_error_that_names_the_place(tmp_path, any_piece_size, xml, message):
    with pytest.raises(BadFileError, match=message):
        read(tmp_path, xml)


def test_entities_are_never_expanded(tmp_path):
    (tmp_path / "secret.txt").write_text("secret")
    for value in (f'SYSTEM "{(tmp_path / "secret.txt").as_uri()}"', '"many"'):
        doctype = f"<!DOCTYPE mediawiki [<!ENTITY x {value}>]>"
        with pytest.raises(BadFileError, match="Entity 'x' not defined"):
            read(tmp_path, doctype + HEADER + page("A", revision("&x;")) + FOOTER)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, len(MULTISTREAM) - 1), st.booleans())
def test_damage_to_a_multistream_dump_never_loses_pages_in_silence(tmp_path_factory, at, cut):
    rest = b"" if cut else bytes([MULTISTREAM[at] ^ 0x55]) + MULTISTREAM[at + 1 :]
    try:
        assert read(tmp_path_factory.getbasetemp(), MULTISTREAM[:at] + rest, "a.xml.bz2") == PAGES
    except BadFileError as error:
        assert error.message.startswith("a.xml.bz2")


@settings(derandomize=True, deadline=None)
@given(st.integers(0, len(XML)), st.integers(0, 40), st.text('<>/&"[:a\n\0', max_size=3))
def test_any_edit_gives_pages_or_a_clear_error(tmp_path_factory, at, length, typed):
    try:
        pages = read(tmp_path_factory.getbasetemp(), XML[:at] + typed + XML[at + length :])
        assert all(page.title for page in pages)
    except BadFileError as error:
        assert error.message.startswith("dump.xml")
