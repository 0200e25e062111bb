"""Every page's list, and the links that pages should have."""

import csv
import io
import json
import random

import pytest
from graphs import names, write_pages

from suchlike.core.errors import InvalidRequestError

NOTES = {
    "tools/Electric kiln.md": "It fires stoneware. See [[Glaze]], [[Unwritten]].",
    "tools/Wheel.md": "It spins stoneware, which then goes into the [[Electric kiln|oven]].",
    "Glaze.md": "---\ntags: [finish]\n---\nA coat for stoneware.\n\nMelt it in an electric kiln.",
    "Shop.md": "Hi.\n## Electric kiln\nBuy an [electric kiln](http://a.org), `electric kiln 2`.",
    "=Tax.md": "Forms are due.",
}


@pytest.fixture(scope="module")
def site(new_graph, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "tools").mkdir()
    for path, text in NOTES.items():
        (folder / path).write_text(text)
    kb = new_graph()
    kb.load_corpus(folder, meaning=False)
    return kb


def test_every_page_gets_its_list_with_paths(site):
    lists = {page["path"]: page for page in site.related_all().to_dict()["results"]}
    assert lists.keys() == NOTES.keys()
    assert lists["=Tax.md"] == {"name": "=Tax", "path": "=Tax.md", "related": []}
    expected = [it for it in site.related("Electric kiln") if it.name != "Unwritten"]
    assert lists["tools/Electric kiln.md"]["related"] == [
        {"name": it.name, "path": it.path, "score": pytest.approx(it.score, abs=1e-6)}
        for it in expected
    ]


def test_unlinked_leaves_out_links_in_both_directions(site):
    lists = {page.name: names(page.related) for page in site.related_all(unlinked=True)}
    assert lists["Electric kiln"] == ["Shop"]


@pytest.mark.parametrize("unlinked", [False, True])
def test_the_lists_are_those_of_related(new_graph, tmp_path, unlinked):
    chance = random.Random(1)
    pages = [
        {"title": f"P{n}", "text": f"t{n % 4} u{n % 5}", "links": [f"P{chance.randrange(30)}"]}
        for n in range(30)
    ]
    kb = new_graph()
    kb.load_corpus(write_pages(tmp_path / "pages.jsonl", pages), terms=False, meaning=False)
    lists = kb.related_all(limit=3, unlinked=unlinked)
    assert len(lists) == 30
    for page in lists:
        assert names(page.related) == names(kb.related(page.name, limit=3, unlinked=unlinked))


def test_the_rows_of_a_table_are_listed_by_their_ids(new_graph):
    kb = new_graph()
    rows = [{"id": key, "name": "Dune", "genre": "epic"} for key in "ab"]
    kb.load_table(rows, name="name", id="id", source="films")
    file = io.StringIO()
    kb.related_all().write_csv(file)
    assert "Dune,a,Dune,b,1.0" in file.getvalue().splitlines()
    with pytest.raises(InvalidRequestError, match="These do: films"):
        kb.related_all(source="books")
    with pytest.raises(InvalidRequestError, match="has no corpus"):
        kb.links()


def test_the_command_writes_json_or_csv(site, run):
    asked = "related", "--all", "--graph", site.graph
    assert json.loads(run(*asked, "--json").stdout) == site.related_all().to_dict()
    rows = list(csv.DictReader(io.StringIO(run(*asked, "--limit", "1").stdout)))
    assert [row["path"] for row in rows if row["name"] == "Wheel"] == ["tools/Wheel.md"]


def test_a_missing_link_has_its_place_and_is_no_heading_link_or_code(site):
    (link,) = site.links()
    assert (link.path, link.line, link.text) == ("Glaze.md", 6, "electric kiln")
    assert (link.target_path, link.sentence) == (
        "tools/Electric kiln.md",
        "Melt it in an electric kiln.",
    )
    assert list(site.links("Glaze")) == list(site.links("Glaze.md")) == [link]
    assert not site.links("Shop")


def test_a_pages_list_has_only_pages_of_its_language(new_graph, tmp_path):
    notes = {
        "celadon.md": ("Celadon", "green", "It is a glaze that is fired in the kiln."),
        "raku.md": ("Raku", "smoke", "The pot is taken from the kiln while it is hot."),
        "celadon.fr.md": ("Céladon", "green", "C'est un émail qui est cuit dans le four."),
        "raku.fr.md": ("Bols", "smoke", "On sort le bol du four quand il est encore chaud."),
    }
    for path, (title, tag, text) in notes.items():
        (tmp_path / path).write_text(f"---\ntitle: {title}\ntags: [{tag}]\n---\n{text}", "utf-8")
    kb = new_graph()
    kb.load_corpus(tmp_path, terms=False, meaning=False)
    expected = {"Celadon": ["Raku"], "Raku": ["Celadon"], "Céladon": ["Bols"], "Bols": ["Céladon"]}
    assert {page.name: names(page.related) for page in kb.related_all(limit=1)} == expected
    assert {title: names(kb.related(path)) for path, (title, *_) in notes.items()} == expected
