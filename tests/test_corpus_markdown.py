import re
import time
from itertools import chain

import pytest
from corpus_files import links_of, read, spans_of
from hypothesis import given, settings
from hypothesis import strategies as st

VAULT = {
    "planets/Mars.md": "---\naliases: [Red Planet]\n---\n",
    "gods/Mars.md": "",
    "planets/gas giant.md": "---\ntitle: Jupiter\npermalink: /big/\n---\n",
    "moons/index.md": "",
    "Node.js.md": "",
    "Cafe\u0301.md": "",
}


@pytest.mark.parametrize(
    ("markdown", "target", "label"),
    [
        ("[[mars]]", "Mars (planets)", "mars"),
        ("[[gods/Mars|the god]]", "Mars (gods)", "the god"),
        ("[[../gods/mars.md#Myths|him]]", "Mars (gods)", "him"),
        ("![[red planet#^a1]]", "Mars (planets)", "red planet"),
        ("[[Gas Giant]]", "Jupiter", "Gas Giant"),
        ("[[JUPITER]]", "Jupiter", "JUPITER"),
        ("[[gas-giant#Moons#Io]]", "Jupiter", "gas-giant > Moons > Io"),
        ("a | b\n--|--\n`|` | [[Jupiter|it]]", "Jupiter", "it"),
        ('<a href="gas%20giant.md">it</a>', "Jupiter", "it"),
        ("[a](gas giant.md)", "Jupiter", "a"),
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
    assert (page.text, page.links, page.categories) == ("One %% two.\nThree four", [], [])


def test_code_attachments_and_other_sites_give_no_links(tmp_path):
    markdown = (
        "## Head\nOne `[[Mars]] #a`\n"
        "two ![[a.png]] ![alt](a.png) \\[[b]]\n\n```\n[[Mars]] #b\n```\n"
        "<!-- [[Mars]] -->\n\n- [x] [c](https://example.org/Mars.md) [d](missing.md) [[#Head]]"
    )
    page = read(tmp_path, VAULT | {"Note.md": markdown})["Note"]
    text = "Head\nOne [[Mars]] #a two … … [[b]]\nc d Head"
    assert (page.text, page.links, page.categories) == (text, [], [])
    assert spans_of(page, page.other_links)[-3:] == ["c", "d", "Head"]


@pytest.mark.parametrize(
    "matter",
    [
        "---\ntitle: 007\naliases: [no, 2024-01-02]\ntags: [spy, film]\n---",
        "\ufeff---\r\nTitle: '007'\r\nalias: no, 2024-01-02\r\ntags: spy film\r\n...",
        "---\ntitle: 007\nx: [\naliases:\n- no\n- 2024-01-02\n-\ntags: #spy, #film\n---",
        "---\ntitle: 007\naliases:\n\t- no\n\t- 2024-01-02\ntags:\n  - spy\ncategory: film\n---",
        '+++\ntitle = "007"\naliases = ["no", 2024-01-02, "/old/"]\ntags = ["spy", "film"]\n+++',
        '{\n"title": "007",\n"aliases": ["no", "2024-01-02"],\n"tags": ["spy", "film"]\n}',
        "title:: 007\nalias:: no, [[2024-01-02]]\ntags:: #spy [[film]]\n",
    ],
)
def test_front_matter_as_people_type_it_gives_the_same_page(tmp_path, matter):
    page = read(tmp_path, {"bond.md": f"{matter}\nAn #agent/secret, #1 in C#."})["007"]
    assert page.aliases == ["no", "2024-01-02"]
    assert page.lookup_names == ["bond"]
    assert page.categories == ["spy", "film", "agent/secret", "agent"]
    assert page.text == "An #agent/secret, #1 in C#."
    assert page.url == (tmp_path / "bond.md").as_uri()


def test_broken_front_matter_keeps_the_page(tmp_path):
    notes = {"a.md": "---\ntitle: Dune: Two\n---\nA", "b.md": "+++\ntitle = \n+++\nB"}
    pages = read(tmp_path, notes | {"c.md": "---\nC\n\n---", "d.md": "---\ntitle: null\n---"})
    texts = {title: page.text for title, page in pages.items()}
    assert texts == {"Dune: Two": "A", "b": "B", "c": "C", "d": ""}


@pytest.mark.parametrize(
    ("markdown", "seen"),
    [
        ("Never run `DROP TABLE` on it.", "Never run DROP TABLE on it."),
        ("We chose ~~[[MySQL]]~~ <del>tea</del> none.", "We chose ~~MySQL~~ ~~tea~~ none."),
        (
            "~~One. Two. Three~~\n\n<del><p>A</p><p>B</p></del>",
            "~~One.~~ ~~Two.~~ ~~Three~~\n~~A~~\n~~B~~",
        ),
        ("\x1b[32mGreen\x1b[0m.", "Green."),
        ("If a == b, ==stop==.", "If a == b, stop."),
        ("Press ![gear](g.png) or :material-cog: or <Gear size={{a: 1}} />.", "Press … or … or …."),
        ("It takes {{< param days >}} or {{ page.days }} days.", "It takes … or … days."),
        ("Use {{< hl >}}a | b{{< /hl >}} {% raw %}`{{ c }}`{% endraw %}.", "Use a | b {{ c }}."),
        ("{{< note >}}\nMind *it*.\n{{< /note >}}\n\n{% include a.html %}", "Mind it."),
        ("So $a*b*c$ costs $5 or $6, and 10<sup>3</sup>.", "So $a*b*c$ costs $5 or $6, and 10^3."),
        ("> [!tip]- Why\n> So.[^1] ^a1\n\n[^1]: See\n\n    more.", "Why So.\nSee\nmore."),
        (":::note[Heat]\nHot.\n:::\n## End {#end}\n{: .wide}", "Heat\nHot.\nEnd"),
        ("Kiln\n: An oven.\n\n  Hot.", "Kiln\nAn oven.\nHot."),
        ("import A from './a';\n\nWe import clay. {/* b */}", "We import clay."),
        ("- A\n  id:: 1\n  by:: me\n  :LOGBOOK:\n  x\n  :END:", "A\nby:: me"),
        ("<script>\na = 1\n\nb</script>\n<!-- x\n\ny -->The set {a=1}.", "The set {a=1}."),
    ],
)
def test_the_text_is_what_a_reader_sees_and_cuts_are_marked(tmp_path, markdown, seen):
    assert read(tmp_path, {"a.md": markdown})["a"].text == seen


def test_code_lists_and_columns_are_told_from_prose(tmp_path):
    markdown = (
        "---\ndescription: On trees.\n---\n## Kinds\n- oak\n  - red\n  - white\n- `elm`\n\n"
        "```\nplant()\n```\n| Tree | Fruit |\n|--|--|\n| fig | |\n| yew | aril |\n| ash | key |"
    )
    page = read(tmp_path, {"a.md": markdown})["a"]
    assert (page.description, page.other_text) == ("On trees.", "plant()")
    assert spans_of(page, page.literal_spans + page.headings) == ["elm", "Kinds"]
    assert [spans_of(page, items) for items in page.enumerations] == [
        ["red", "white"],
        ["oak", "elm"],
        ["fig", "yew", "ash"],
        ["aril", "key"],
    ]
    assert page.text.endswith("Tree | Fruit\nfig\nyew | aril\nash | key")


WORDS = ["w{}", "`w{}`", "**w{}**", "[w{}](a.md)", "[[w{}]]", "~~w{}~~", "<b>w{}</b>", "==w{}=="]
GAPS = [" ", "\n", "\n\n", "\n\n- ", "\n\n> ", "\n\n## ", "\n\n!!! note\n    ", " {{< a >}} "]
GAPS += ["\n\n```\nx\n```\n", "\n\n%%\nx\n%%\n\n", "\n\n{{< code >}}\nx\n{{< /code >}}\n\n"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS)), max_size=12))
def test_every_word_of_the_source_is_kept_in_order_and_knows_its_line(tmp_path_factory, parts):
    body = "".join(word.format(at) + gap for at, (word, gap) in enumerate(parts))
    note = f"---\ntitle: A\n---\n{body}"
    page = read(tmp_path_factory.getbasetemp() / "lines", {"a.md": note})["A"]
    written = [(it[0], note.count("\n", 0, it.start()) + 1) for it in re.finditer(r"w\d+", note)]
    assert [(it[0], page.line_at(it.start())) for it in re.finditer(r"w\d+", page.text)] == written


def test_notes_with_one_title_stay_apart(tmp_path):
    same = "---\ntitle: A\n---"
    titles = set(read(tmp_path, {"a.md": "", "x/b.md": same, "x/c.md": same}))
    assert titles == {"a", "A (x/b.md)", "A (x/c.md)"}


@pytest.mark.parametrize(
    "unit",
    [
        "![",
        "[a][",
        "> ",
        "- ",
        "<!",
        "*a ",
        "{{< a ",
        "{% raw %}",
        "`",
        "``a`",
        "<a b={",
        "$a ",
        "==a",
        "<s>",
        ": ",
        "#",
        "](a b",
        "<!--",
    ],
)
def test_hostile_markup_is_quick(tmp_path, unit):
    start = time.process_time()
    assert links_of(read(tmp_path, {"a.md": f"[[b]]\n\n{unit * 10_000}"})["a"]) == [("b", "b")]
    assert time.process_time() - start < 3


MARKUP = [
    *"[]()<>!#*_`|\\^:-+,'\"&{} \n\ta/.",
    *["[[", "]]", "](a.md)", "[[a]]", "---\n", "+++\n", "title: ", "tags: ", "aliases: ", "\n- "],
    *[
        "!!! a\n",
        "    ",
        ": ",
        "[^a]: ",
        "<li>",
        "<td>",
        "<tr>",
        "</a>",
        "~~",
        "%%",
        "$",
        "\n|-|\n",
    ],
    *["&#1;", "&#10;", "%00", "<a href='a'>", "<http://a>", "\n\n", '"\\ud800"', '"\\U99999999"'],
]


@settings(derandomize=True, deadline=None)
@given(*[st.lists(st.sampled_from(MARKUP), min_size=4).map("".join)] * 2)
def test_any_note_gives_a_storable_page_with_spans_within_it(tmp_path_factory, title, body):
    folder = tmp_path_factory.getbasetemp() / "any-note"
    [page] = read(folder, {"a.md": f"---\ntitle: {title}\n---\n{body}\0"}).values()
    assert page.title
    assert b"\0" not in "".join([page.title, page.text, *page.aliases, *page.categories]).encode()
    assert all(link.target and 0 <= link.start <= link.end <= len(page.text) for link in page.links)
    for start, end in [*page.literal_spans, *page.headings, *chain(*page.enumerations)]:
        assert 0 <= start < end <= len(page.text)


@pytest.mark.parametrize(
    "matter",
    [
        "---\nsummary: Hot.\nlayout: tool\ndate: 2020-01-02\n"
        "params:\n  fuel: [wood]\n  at: a/b\n---",
        '+++\nsummary = "Hot."\nlayout = "tool"\nold = true\n[params]\nfuel = ["wood"]\n+++',
    ],
)
def test_a_description_has_the_front_matters_words_but_not_the_pages_place(tmp_path, matter):
    assert read(tmp_path, {"a.md": matter})["a"].description == "Hot.\nwood"
