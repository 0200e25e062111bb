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


def test_the_stored_list_is_the_start_of_the_whole_ranking(kb):
    stored, whole = kb.related("Page007", limit=50), kb.related("Page007", limit=PAGES)
    assert len(whole) > 200
    assert names(stored) == names(whole)[:50]
    assert [it.score for it in stored] == pytest.approx([it.score for it in whole[:50]], 1e-5)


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
    assert kb.why("thing 3", "thing 4").paths == []
