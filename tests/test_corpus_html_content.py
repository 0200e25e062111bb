"""An HTML page keeps its content, and a site's copies and translations are known."""

import pytest
from corpus_files import read, read_folder, targets_of, write

PROSE = "A pale green glaze from iron, feldspar and silica. Sieve the bucket twice."
OTHER = "Kneading the clay drives out the air, and it is done on a bench before the wheel."
FRENCH = "Un émail vert pâle de fer, de feldspath et de silice, pour les pots et les bols."


def page(title, body, head="", lang="en"):
    return f'<html lang="{lang}"><head>{head}</head><main><h1>{title}</h1>{body}</main></html>'


def canonical(path):
    return f'<link rel="canonical" href="https://studio.example/{path}">'


@pytest.mark.parametrize(
    "markup",
    [
        '<main><h1>Celadon</h1><div class="layout has-sidebar"><p>%s</p></div></main>',
        '<h1>Celadon</h1><div id="left-sidebar"><div class="sidebar">Ads</div><p>%s</p></div>',
        '<main><h1>Celadon</h1><div class="prose with-toc">%s</div><div class="toc"></div></main>',
        '<main><h1>Celadon</h1><ul class="menu"><li>%s</ul></main>',
        '<h1>Celadon</h1><form action="page.aspx">%s<button>Send it</button></form>',
        '<main><h1>Celadon</h1><div hidden="until-found">%s</div></main>',
        '<h1>Celadon</h1><i aria-controls="a"></i><div id="a" hidden>%s</div><p hidden>Old</p>',
        "<main><h1>Celadon</h1><h2><button>%s</button></h2></main>",
        '<main><h1>Celadon</h1><button class="accordion">%s</button></main>',
    ],
)
def test_content_stays_whatever_wraps_it(tmp_path, markup):
    assert read(tmp_path, {"a.html": markup % PROSE})["Celadon"].text == f"Celadon\n{PROSE}"


def test_a_page_that_loses_most_of_its_text_is_named(tmp_path):
    files = {"a.html": f"<h1>Celadon</h1><aside>{PROSE}</aside>", "b.html": page("B", PROSE)}
    assert "looks like navigation: 1, such as a.html" in read_folder(tmp_path, files)[1]


@pytest.mark.parametrize(
    "box",
    [
        '<div class="related-posts"><h3>More</h3>%s</div>',
        '<section class="post-recommendations">%s<p>A long excerpt of that page.</p></section>',
        "<section><h2>You may also like</h2>%s</section>",
        "<aside>%s</aside>",
    ],
)
def test_a_sites_own_recommendations_are_no_links(tmp_path, box):
    files = {"a.html": page("Wedging", OTHER + box % '<a href="b.html">Celadon</a>')}
    wedging = read(tmp_path, files | {"b.html": page("Celadon", PROSE)})["Wedging"]
    assert (wedging.text, wedging.links) == (f"Wedging\n{OTHER}", [])


@pytest.mark.parametrize("tag", ["label", 'button role="tab"', 'a href="#"'])
def test_the_labels_of_tabs_are_separate_words(tmp_path, tag):
    tabs = "".join(f"<{tag}>{name}</{tag.split()[0]}>" for name in ("Linux", "Windows"))
    assert (
        read(tmp_path, {"a.html": page("A", f"<div>{tabs}</div>")})["A"].text == "A\nLinux Windows"
    )


@pytest.mark.parametrize("base", ["/", "../", "https://studio.example/"])
def test_links_start_from_the_base(tmp_path, base):
    celadon = page("Celadon", '<a href="index.html">start</a>', f'<base href="{base}">')
    files = {"index.html": page("Home", ""), "a/index.html": page("Archive", "")}
    assert targets_of(read(tmp_path, files | {"a/celadon.html": celadon})["Celadon"]) == ["Home"]


def test_a_link_to_the_sites_own_host_is_followed(tmp_path):
    addresses = ["http://www.studio.example/docs/b/", "https://other.example/docs/b/"]
    links = " and ".join(f'<a href="{it}">this</a>' for it in addresses)
    files = {
        "a/index.html": page("A", links, canonical("docs/a/")),
        "b/index.html": page("B", PROSE, canonical("docs/b/")),
    }
    assert targets_of(read(tmp_path, files)["A"]) == ["B"]


@pytest.mark.parametrize(
    ("path", "copy"),
    [
        ("top/celadon/index.html", page("Celadon", f"{PROSE} New!", canonical("posts/celadon/"))),
        ("mirror/of/celadon.html", page("Celadon", PROSE)),
        ("posts/celadon/print.html", page("Celadon", f"{PROSE} Printed today.")),
        ("amp/celadon.html", page("Celadon", f"{PROSE} Fast.")),
        ("print.html", page("Celadon", f"{PROSE}<h1>Wedging</h1>{OTHER}")),
    ],
)
def test_a_copy_is_left_out(tmp_path, path, copy):
    files = {
        "posts/celadon/index.html": page("Celadon", PROSE, canonical("posts/celadon/")),
        "wedging.html": page("Wedging", f'{OTHER} <a href="{path}">See</a>'),
    }
    pages, summary = read_folder(tmp_path, files | {path: copy})
    assert {it.path for it in pages.values()} == set(files) and f"1, such as {path}" in summary
    assert len(pages["Wedging"].links) == 1


def test_pages_that_only_look_like_copies_stay(tmp_path):
    files = {
        "index.html": page("Home", PROSE, canonical("")),
        "print.html": page("Printing on clay", OTHER, canonical("")),
    }
    assert len(read(tmp_path, files)) == 2


@pytest.mark.parametrize(
    ("own", "translated"),
    [("{}.md", "{}.fr.md"), ("en/{}.md", "fr/{}.md"), ("docs/{}.md", "i18n/fr-CA/docs/{}.md")],
)
def test_translations_have_their_language(tmp_path, own, translated):
    files = {own.format("celadon"): PROSE, own.format("wedging"): OTHER}
    french = {translated.format("celadon"): FRENCH, translated.format("bols"): FRENCH}
    pages, summary = read_folder(tmp_path, files | french)
    languages = {it.path: it.language for it in pages.values()}
    assert languages == dict.fromkeys(files, "") | dict.fromkeys(french, "fr")
    assert pages["celadon"].path in files and "within their language: 2" in summary


def test_a_translation_is_also_known_by_its_markup(tmp_path):
    head = '<link rel="alternate" hreflang="x-default" href="/">'
    files = {"a.html": page("Celadon", PROSE, head), "b.html": page("Celadon", FRENCH, head, "fr")}
    languages = {title: it.language for title, it in read(tmp_path, files).items()}
    assert languages == {"Celadon": "", "Celadon (fr)": "fr"}


def test_a_folder_that_is_only_named_like_a_language_is_none(tmp_path):
    pages = read(tmp_path, {"index.md": PROSE, "it/index.md": OTHER, "hr/index.md": OTHER})
    assert [it.language for it in pages.values()] == [""] * 3


def test_a_page_is_linked_only_within_its_language(kb, tmp_path):
    english = {"celadon": f"{PROSE} See Raku ware.", "raku": f"{OTHER} It takes a green glaze."}
    french = {"celadon": f"{FRENCH} Le Raku ware est un autre.", "raku": f"{FRENCH} Au feu."}
    titles = {"celadon": "Celadon", "raku": "Raku ware", "celadon.fr": "Céladon", "raku.fr": "Bols"}
    texts = english | {f"{name}.fr": text for name, text in french.items()}
    notes = {
        f"{it}.md": f"---\ntitle: {titles[it]}\ntags: [{it[:4]}]\n---\n{texts[it]}" for it in texts
    }
    kb.load_corpus(write(tmp_path, notes))
    assert [(it.page, it.target) for it in kb.links()] == [("Celadon", "Raku ware")]
