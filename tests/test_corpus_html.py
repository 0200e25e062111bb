import time

import pytest
from corpus_files import links_of, read, read_folder, spans_of, targets_of

from suchlike.core.errors import LimitError

MENU = '<a href="/kiln/">Kilns</a> <a href="/glaze.html">Glazes</a> <a href="/">Home</a>'
THEMES = {
    "landmarks": f"<header>{MENU}</header><main><nav>{MENU}</nav>%s</main><footer>Ours</footer>",
    "sphinx": f'<div class="related">{MENU}</div><div role="main">%s<div class="toctree-wrapper">'
    f'{MENU}</div></div><div class="sphinxsidebar">Go</div>',
    "article": f"<main><div>{MENU}</div><article>%s</article></main>",
    "classes": f'<h1>Ours</h1><div id="top-menu">{MENU}</div>%s<aside>Buy</aside>',
    "tables": f"<table><tr><td>{MENU}</td><td>%s</td></tr></table>",
}
PAGES = {
    "index.html": ("Studio", 'We have <a href="kiln/index.html#use">an\n oven</a> in the room.'),
    "kiln/index.html": ("Kiln", 'It melts <a href="../glaze.html">the coat</a> on our pots.'),
    "glaze.html": (
        "Glaze",
        'It is <a href="https://example.org/kiln/">glass</a> &amp; clay, fused.',
    ),
}


@pytest.mark.parametrize("theme", THEMES)
def test_a_site_is_read_with_its_links_and_without_its_navigation(tmp_path, theme):
    files = {
        path: f"<title>{title} | Ours</title><script>a = 1</script>"
        + THEMES[theme] % f'<h1>{title}<a class="headerlink" href="#a">¶</a></h1><p>{text}</p>'
        for path, (title, text) in PAGES.items()
    }
    pages = read(tmp_path, files)
    assert {title: links_of(page) for title, page in pages.items()} == {
        "Studio": [("Kiln", "an oven")],
        "Kiln": [("Glaze", "the coat")],
        "Glaze": [],
    }
    assert spans_of(pages["Glaze"], pages["Glaze"].other_links) == ["glass"]
    assert pages["Glaze"].text.removeprefix("Ours\n") == "Glaze\nIt is glass & clay, fused."


def test_sphinxs_indexes_and_copies_are_no_pages_and_moved_pages_lead_on(tmp_path):
    files = dict.fromkeys(["searchindex.js", "genindex.html", "search.html", "_sources/a.txt"], "x")
    files["a.html"] = '<a href="old/">b</a> <a href="gone.html">c</a> <a href="d.pdf">d</a>'
    files["old/index.html"] = '<meta http-equiv="refresh" content="0; url=https://a.org/b.html">'
    pages, summary = read_folder(tmp_path, files | {"b.html": ""})
    assert (list(pages), targets_of(pages["a"])) == (["a", "b"], ["b"])
    assert "Links that lead to no page were left out: 1, such as gone.html in a.html." in summary


def test_code_lists_columns_and_lines_are_known(tmp_path):
    html = """<meta name="description" content="On trees."><section id="navigation">
        <p>Run <code>ls</code> <img src="a.png"> <del>twice</del><span hidden>x</span>,
        then rest.<pre>plant()</pre><ul><li><p>oak</p><p>Hard.</p><li>elm</ul>
        <table><tr><th>Tree<th>Age<tr><td><p>fig</p><td>2<sup>5</sup><tr><td>yew<td>9</table>"""
    page = read(tmp_path, {"a.html": html})["a"]
    lines = [
        "Run ls … ~~twice~~, then rest.",
        "oak",
        "Hard.",
        "elm",
        "Tree | Age",
        "fig | 2^5",
        "yew | 9",
    ]
    assert page.text.split("\n") == lines
    assert (page.description, page.other_text) == ("On trees.", "plant()")
    assert spans_of(page, page.literal_spans) == ["ls", "~~twice~~"]
    items = [spans_of(page, items) for items in page.enumerations]
    assert items == [["oak", "elm"], ["fig", "yew"], ["2^5", "9"]]
    assert [page.line_at(page.text.index(word)) for word in ("Run", "then", "fig")] == [2, 3, 4]


@pytest.mark.parametrize("unit", ["<div><a href=b>x", "<div class=nav>", "<table><td>", "<header>"])
def test_hostile_markup_is_quick(tmp_path, unit):
    start = time.process_time()
    assert read(tmp_path, {"a.html": f"<p>Kept</p>{unit * 600}"})["a"].text.startswith("Kept")
    assert time.process_time() - start < 3


def test_the_end_of_a_broken_page_is_never_lost_in_silence(tmp_path):
    assert read(tmp_path, {"a.html": "<body><p>One</p></body></html>Two"})["a"].text == "One\nTwo"
    with pytest.raises(LimitError, match=r"b\.html, line 1: its elements are nested too deeply"):
        read(tmp_path, {"b.html": "<div>x" * 3_000})
