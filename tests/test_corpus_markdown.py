import pickle
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from suchlike.core.errors import BadFileError
from suchlike.loaders.corpus.formats.reading import open_corpus

VAULT = {
    "planets/Mars.md": "---\naliases: [Red Planet]\n---\n",
    "gods/Mars.md": "",
    "planets/gas giant.md": "---\ntitle: Jupiter\npermalink: /big/\n---\n",
    "moons/index.md": "",
    "Node.js.md": "",
    "Cafe\u0301.md": "",
}


def read(folder, notes):
    for path, text in notes.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text.encode())
    pieces = open_corpus([folder]).pieces
    return {page.title: page for piece in pieces for page in pickle.loads(pickle.dumps(piece))()}


def links_of(page):
    return [(link.target, page.text[link.start : link.end]) for link in page.links]


@pytest.mark.parametrize(
    ("markdown", "target", "label"),
    [
        ("[[mars]]", "Mars (planets)", "mars"),
        ("[[gods/Mars|the god]]", "Mars (gods)", "the god"),
        ("[[../gods/mars.md#Myths|him]]", "Mars (gods)", "him"),
        ("![[red planet#^a1]]", "Mars (planets)", "red planet"),
        ("[[Gas Giant]]", "Jupiter", "Gas Giant"),
        ("[[JUPITER]]", "Jupiter", "JUPITER"),
        ("[[Node.js]]", "Node.js", "Node.js"),
        ("[[Café]]", "Café", "Café"),
        ("[[Not written yet]]", "Not written yet", "Not written yet"),
        ("| a | [[Jupiter\\|it]] |\n|---|---|", "Jupiter", "it"),
        ("<div>\n[[Jupiter]]\n</div>", "Jupiter", "Jupiter"),
        ("- a\n\t- b\n\t\t- [[Jupiter]]", "Jupiter", "Jupiter"),
        ("A note.[^1]\n\n[^1]: [[Jupiter]]", "Jupiter", "Jupiter"),
        ("[*so* big](gas%20giant.md#size)", "Jupiter", "so big"),
        ("[a](<./gas giant>)", "Jupiter", "a"),
        ("[a](../gods/Mars.html?x=1)", "Mars (gods)", "a"),
        ("[a](../Mars/)", "Mars (planets)", "a"),
        ("[a](../moons/)", "moons", "a"),
        ("[a](/gods/mars/)", "Mars (gods)", "a"),
        ("[a](/big/)", "Jupiter", "a"),
        ("[a][b]\n\n[b]: /moons/index.html", "moons", "a"),
        ('[a]({{< ref "gods/Mars.md" >}})', "Mars (gods)", "a"),
        ("[a]({{ site.baseurl }}{% link gods/Mars.md %})", "Mars (gods)", "a"),
        ('---\nup: "[[Jupiter]]"\n---', "Jupiter", ""),
    ],
)
def test_a_link_leads_to_the_final_title_of_its_note(tmp_path, markdown, target, label):
    page = read(tmp_path, VAULT | {"planets/Note.md": markdown})["Note"]
    assert links_of(page) == [(target, label)]


def test_obsidian_comments_are_not_read(tmp_path):
    markdown = "One `%%` two%% ask [[Mars]]\n\n#private %%.\n\n```\n%%time\n```\nThree %%b%%four"
    page = read(tmp_path, VAULT | {"Note.md": markdown})["Note"]
    assert (page.text, page.links, page.categories) == ("One two.\nThree four", [], [])


def test_code_attachments_and_other_sites_give_no_links(tmp_path):
    markdown = (
        "# Head\nOne `[[Mars]] #a`\ntwo ![[a.png]] ![alt](a.png) \\[[b]]\n\n```\n[[Mars]] #b\n```\n"
        "<!-- [[Mars]] -->\n\n- [x] [c](https://example.org/Mars.md) [d](missing.md) [[#Head]]"
    )
    page = read(tmp_path, VAULT | {"Note.md": markdown})["Note"]
    assert (page.text, page.links, page.categories) == ("Head\nOne two [[b]]\nc d Head", [], [])


@pytest.mark.parametrize(
    "matter",
    [
        "---\ntitle: 007\naliases: [no, 2024-01-02]\ntags: [spy, film]\n---",
        "\ufeff---\r\nTitle: '007'\r\nalias: no, 2024-01-02\r\ntags: spy film\r\n...",
        "---\ntitle: 007\nx: [\naliases:\n- no\n- 2024-01-02\n-\ntags: #spy, #film\n---",
        "---\ntitle: 007\naliases:\n\t- no\n\t- 2024-01-02\ntags:\n  - spy\ncategory: film\n---",
        '+++\ntitle = "007"\naliases = ["no", 2024-01-02, "/old/"]\ntags = ["spy", "film"]\n+++',
    ],
)
def test_front_matter_as_people_type_it_gives_the_same_page(tmp_path, matter):
    page = read(tmp_path, {"bond.md": f"{matter}\nAn #agent/secret, #1 in C#."})["007"]
    assert page.aliases == ["no", "2024-01-02", "bond"]
    assert page.categories == ["spy", "film", "agent/secret"]
    assert page.text == "An #agent/secret, #1 in C#."
    assert page.url == (tmp_path / "bond.md").as_uri()


def test_broken_front_matter_keeps_the_page(tmp_path):
    notes = {"a.md": "---\ntitle: Dune: Two\n---\nA", "b.md": "+++\ntitle = \n+++\nB"}
    pages = read(tmp_path, notes | {"c.md": "---\nC\n\n---", "d.md": "---\ntitle: null\n---"})
    texts = {title: page.text for title, page in pages.items()}
    assert texts == {"Dune: Two": "A", "b": "B", "c": "C", "d": ""}


def test_hidden_folders_are_skipped_and_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(BadFileError, match="no Markdown file"):
        read(tmp_path, {".trash/Old.md": "", "a.txt": ""})
    assert list(read(tmp_path, {"New.MD": ""})) == ["New"]
    assert open_corpus([tmp_path]).name == tmp_path.name
    assert open_corpus([tmp_path / "New.MD"]).name == "New"


def test_notes_with_one_title_stay_apart(tmp_path):
    same = "---\ntitle: A\n---"
    titles = set(read(tmp_path, {"a.md": "", "x/b.md": same, "x/c.md": same}))
    assert titles == {"a", "A (x/b.md)", "A (x/c.md)"}


@pytest.mark.parametrize("unit", ["![", "[a][", "> ", "- ", "<!", "*a "])
def test_hostile_markup_is_quick(tmp_path, unit):
    start = time.process_time()
    assert links_of(read(tmp_path, {"a.md": f"[[b]]\n\n{unit * 10_000}"})["a"]) == [("b", "b")]
    assert time.process_time() - start < 3


MARKUP = [
    *"[]()<>!#*_`|\\^:-+,'\"&{} \n\ta/.\0\x01\x02",
    *["[[", "]]", "](a.md)", "[[a]]", "---\n", "+++\n", "title: ", "tags: ", "aliases: ", "\n- "],
    *["&#1;", "&#10;", "%00", "<a href='a'>", "<http://a>", "\n\n", '"\\ud800"', '"\\U99999999"'],
]


@settings(derandomize=True, deadline=None)
@given(*[st.lists(st.sampled_from(MARKUP), min_size=4).map("".join)] * 2)
def test_any_note_gives_a_storable_page_with_spans_within_it(tmp_path_factory, title, body):
    folder = tmp_path_factory.getbasetemp() / "any-note"
    [page] = read(folder, {"a.md": f"---\ntitle: {title}\n---\n{body}"}).values()
    assert page.title
    assert b"\0" not in "".join([page.title, page.text, *page.aliases, *page.categories]).encode()
    assert all(link.target and 0 <= link.start <= link.end <= len(page.text) for link in page.links)
