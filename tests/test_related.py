"""Stored lists, inverted lists and single pairs, against the definitions of the measures."""

import math
import random

import pytest
from graphs import names, write_pages

PAGES = 260


@pytest.fixture(scope="module")
def links():
    chance = random.Random(3)
    titles = [f"Page{n:03}" for n in range(PAGES)]
    return {title: set(chance.sample(titles, 25)) - {title} for title in titles}


@pytest.fixture(scope="module")
def kb(new_graph, links, tmp_path_factory):
    pages = [
        {"title": title, "text": "", "links": sorted(targets), "categories": [f"Kind{n % 20}"]}
        for n, (title, targets) in enumerate(links.items())
    ]
    kb = new_graph()
    kb.load_corpus(write_pages(tmp_path_factory.mktemp("pages") / "pages.jsonl", pages))
    return kb


def diser(a, b):
    return len(a & b) / math.sqrt(len(a) * len(b))


def wlm(a, b):
    if not a & b:
        return 0
    small, large = sorted([len(a), len(b)])
    return 1 - (math.log(large) - math.log(len(a & b))) / (math.log(PAGES) - math.log(small))


@pytest.mark.parametrize("measure", [diser, wlm])
def test_a_published_measure_follows_its_definition(kb, links, measure):
    linking = {title: {page for page in links if title in links[page]} for title in links}
    expected = {other: measure(linking["Page007"], linking[other]) for other in links}
    expected = {other: s for other, s in expected.items() if s > 1e-9 and other != "Page007"}
    answer = kb.related("Page007", measure=measure.__name__, limit=PAGES)
    assert {it.name: it.score for it in answer if it.score > 1e-9} == pytest.approx(expected, 1e-5)
    pair = kb.why("Page007", answer[5].name, measure=measure.__name__, paths=0)
    assert pair.score == pytest.approx(expected[answer[5].name], 1e-5)


def test_a_fact_is_shown_whether_few_or_many_entities_are_asked_about(new_graph, tmp_path):
    facts = ":Ada :knows :Bo, :Cy . :Di :knows :Bo, :Cy, :Ada . :Eve :knows :Bo, :Cy ."
    (tmp_path / "facts.ttl").write_text(f"@prefix : <http://example.org/> . {facts}")
    kb = new_graph()
    kb.load_rdf(tmp_path / "facts.ttl")
    for asked in ["Ada"], ["Ada", "Eve"]:
        (found,) = kb.related(asked, within=["Di"])
        assert list(map(str, found.facts)) == ["Di –knows→ Ada"]


def test_the_stored_list_is_the_start_of_the_whole_ranking(kb):
    stored, whole = kb.related("Page007", limit=25), kb.related("Page007", limit=PAGES)
    assert len(whole) > 200
    assert names(stored) == names(whole)[:25]
    assert [it.score for it in stored] == pytest.approx([it.score for it in whole[:25]], 1e-5)


def test_a_type_gives_its_true_best_even_past_the_stored_list(kb):
    whole = names(kb.related("Page007", limit=PAGES))
    expected = [name for name in whole if int(name[4:]) % 20 == 3][:10]
    assert whole.index(expected[-1]) > 100
    assert names(kb.related("Page007", type="Kind3")) == expected


def test_the_highest_source_wins_and_why_names_it(new_graph):
    kb = new_graph()
    kb.load_related([("tea", "milk", 0.2), ("tea", "lemon", 0.6)], source="a")
    kb.load_related([("Milk", "Tea", 0.9), ("tea", "lemon", 0.1)], source="b")
    assert [(it.name, it.source) for it in kb.related("tea")] == [("Milk", "b"), ("lemon", "a")]
    assert (kb.why("tea", "milk").source, kb.why("tea", "lemon").source) == ("b", "a")


def test_paths_avoid_hubs(new_graph):
    kb = new_graph()
    things = [(f"thing {n}", "thing") for n in range(100)]
    kb.load_isa([*things, ("thing 1", "tool"), ("thing 2", "tool")])
    assert [path.names[1] for path in kb.why("thing 1", "thing 2").paths] == ["tool"]
    through_hub = kb.why("thing 3", "thing 4")
    assert (through_hub.paths, through_hub.partial) == ([], True)


@pytest.fixture(scope="module")
def notes(new_graph, tmp_path_factory):
    folder = tmp_path_factory.mktemp("notes")
    (folder / "tools").mkdir()
    for path, text in {
        "tools/Kiln.md": "It fires stoneware to a cone. See the [[Wheel]].",
        "tools/Wheel.md": "It spins stoneware.",
        "Glaze.md": "A coat for stoneware, melted at a cone.",
        "Shelf.md": "---\nup: '[[Glaze]]'\n---\nPlanks.",
        "Tax.md": "Forms are due.",
    }.items():
        (folder / path).write_text(text)
    kb = new_graph()
    kb.load_corpus(folder, meaning=False)
    return kb


def test_shared_words_are_evidence_that_adds_up(notes):
    (glaze,) = (it for it in notes.related("Kiln") if it.name == "Glaze")
    why = notes.why("Kiln", "Glaze")
    assert [(it.kind, it.name) for it in why.evidence] == [("word", "cone"), ("word", "stoneware")]
    assert sum(it.score for it in why.evidence) == pytest.approx(glaze.score, 1e-5)
    assert glaze.path == "Glaze.md"


def test_a_link_without_a_sentence_says_why(notes):
    (piece,) = (it for it in notes.why("Shelf", "Glaze").evidence if it.kind == "document")
    assert (piece.summary, piece.sentences) == ("Shelf mentions Glaze", [])
    assert piece.no_sentence == "Shelf links to Glaze outside its running text."


def test_related_can_be_narrowed_to_the_unlinked_or_to_candidates(notes):
    assert set(names(notes.related("Wheel"))) == {"Kiln", "Glaze"}
    assert names(notes.related("Wheel", unlinked=True)) == ["Glaze"]
    assert names(notes.related("Kiln", unlinked=True)) == ["Glaze"]
    assert names(notes.related("Kiln", within=["wheel", "Tax", "Nothing"])) == ["Wheel"]
    assert not notes.related("Kiln", within=[])


def test_shared_neighbours_raise_a_score_alike_in_a_list_and_in_why(new_graph, tmp_path):
    pages = [{"title": f"N{n}", "text": f"topic{n % 7} trait{n % 5}"} for n in range(70)]
    kb = new_graph()
    kb.load_corpus(write_pages(tmp_path / "pages.jsonl", pages), terms=False, meaning=False)
    (best,) = kb.related("N0", limit=1)
    why = kb.why("N0", best.name, paths=0)
    assert [it.name for it in why.evidence] == ["topic0", "trait0"]
    assert sum(it.score for it in why.evidence) == pytest.approx(best.score, 1e-5)
    assert kb.why(best.name, "N0", paths=0).score == pytest.approx(best.score, 1e-5)
    assert kb.related(text="topic0 trait0", within=[best.name])[0].score < best.score / 2


def test_facts_relate_in_both_directions(new_graph, tmp_path):
    (tmp_path / "films.ttl").write_text(
        """@prefix : <https://example.org/> .
        :Dune :director :Lena ; :actor :Ann, :Bo .
        :Moon :director :Lena . :Rain :actor :Cy, :Di ."""
    )
    kb = new_graph()
    kb.load_rdf(tmp_path / "films.ttl")
    assert names(kb.related("Dune")) == ["Moon"]
    assert [it.summary for it in kb.why("Dune", "Moon").evidence] == ["director: Lena"]
    assert [it.summary for it in kb.why("Ann", "Bo").evidence] == ["actor of: Dune"]
    assert kb.why("Ann", "Moon").verdict == "joined by a path"
    assert kb.why("Ann", "Cy").verdict == "unrelated"


def test_loaded_pairs_make_paths(new_graph):
    kb = new_graph()
    kb.load_related([("Kiln", "Clay", 0.5), ("Clay", "Wheel", 0.5), ("Tax", "Form", 1)])
    why = kb.why("Kiln", "Wheel")
    assert [path.names for path in why.paths] == [["Kiln", "Clay", "Wheel"]]
    assert "unrelated" not in why.heading()
    assert kb.why("Kiln", "Tax").verdict == "unrelated"


def test_terms_are_related_to_terms_and_stay_out_of_a_pages_list(new_graph, tmp_path):
    chance = random.Random(0)
    trees, tools = ["oak", "elm", "birch", "maple"], ["hammer", "chisel", "wrench", "spanner"]
    pages = [
        {
            "title": f"Day{n}",
            "text": "We planted {}, {} and {} in the forest. ".format(*chance.sample(trees, 3))
            + "He repaired it with a {}, a {} or a {}. ".format(*chance.sample(tools, 3))
            + f"It was week{n % 5}.",
        }
        for n in range(40)
    ]
    kb = new_graph()
    kb.load_corpus(write_pages(tmp_path / "pages.jsonl", pages))
    answer = kb.related("oak", limit=3)
    assert set(names(answer)) == {"elm", "birch", "maple"}
    why = kb.why("oak", answer[0].name, paths=0)
    assert sum(it.score for it in why.evidence) == pytest.approx(answer[0].score, 1e-5)
    assert all(name.startswith("Day") for name in names(kb.related("Day0", limit=100)))
