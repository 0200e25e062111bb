import math
import tracemalloc

import pytest
from made_corpus import build as build
from made_corpus import page, random_pages

from suchlike.core import limits
from suchlike.core.errors import BadFileError
from suchlike.index.kinds import DOCUMENT, MENTION, SHARED_NEIGHBOURS, WLM
from suchlike.loaders.features.corpus import blending
from suchlike.loaders.features.corpus.neighbours import NEIGHBOURS
from suchlike.loaders.readers.pages import Page


def test_two_notes_that_only_link_to_each_other_are_related(build):
    built = build(page("A", "[[B]]"), page("B", "[[A]]"), page("Other", "Nothing here."))
    assert built.related.keys() == {("A", "B"), ("B", "A")}
    assert built.related["A", "B"] == built.related["B", "A"] > 0.4


def test_a_link_in_one_direction_relates_both_ways(build):
    built = build(page("A", "[[B]]"), page("B"))
    assert built.related["A", "B"] == built.related["B", "A"] > 0


def test_a_single_empty_page_is_an_entity(build):
    built = build(page("Alone", url="https://example.org/alone"))
    assert built.tables["entities"] == [(0, "Alone", "alone", "https://example.org/alone")]
    assert not built.related


def test_titles_without_letters_are_related_by_their_links(build):
    assert build(page("?", "[[!]]"), page("!")).related["?", "!"] > 0


def test_a_partition_may_hold_only_redirects(build):
    assert build(Page("Ares", redirect="Mars"), page("Mars")).aliases == {"Ares": "Mars"}


@pytest.mark.parametrize(
    ("pages", "cause"),
    [([], "right file"), ([Page("A", redirect="B")], "only redirects"), ([Page(" ")], "blank")],
)
def test_a_corpus_without_pages_is_refused_with_the_cause(build, pages, cause):
    with pytest.raises(BadFileError, match=f"made has no pages.*{cause}"):
        build(*pages)


def test_unusable_names_are_left_out_with_a_note(build):
    long = "x" * (limits.NAME_CHARACTERS + 1)
    built = build(page("Mars", f"[[{long}]]", aliases=[long, " ", "Ares"]), page(long), page("?"))
    assert (built.names, built.aliases) == (["Mars", "?"], {"Ares": "Mars"})
    assert any("left out: 3, such as" in note for note in built.notes)


def test_redirect_chains_become_aliases_and_loops_are_left_out(build):
    chain = [Page(f"Step {i}", redirect=f"Step {i + 1}") for i in range(40)]
    broken = [Page(a, redirect=b) for a, b in ["XY", "YX", "ZZ", ("W", "Nowhere")]]
    built = build(
        page("Start", "[[Step 0]] [[X]]"), *chain, *broken, page("Step 40"), exact_titles=True
    )
    assert built.aliases == {f"Step {i}": "Step 40" for i in range(40)}
    assert built.counts("Start") == {"Step 40": 1}
    assert built.notes[:2] == [
        'Redirects that lead to no page were left out: 4, such as "W".',
        'Names that are linked but have no page were left out: 1, such as "X" in "Start".',
    ]


def test_a_wiki_keeps_titles_with_one_key_apart_and_ignores_red_links(build):
    pages = page("Red Meat"), page("Red meat"), page("Diet", "[[Red meat|a]] [[RED MEAT|b]]")
    built = build(*pages, exact_titles=True)
    assert built.names == ["Red Meat", "Red meat", "Diet"]
    assert built.counts("Diet") == {"Red meat": 1}


def test_links_in_notes_resolve_in_any_case_and_through_aliases(build):
    built = build(page("Mars", aliases=["Red Planet"]), page("Log", "[[mars]], [[red_planet]]"))
    assert built.counts("Log") == {"Mars": 2}


def test_a_page_wins_its_title_over_another_pages_alias(build):
    built = build(page("Mars", aliases=["Ares"]), page("Ares"), page("Log", "[[Ares]], Ares"))
    assert built.counts("Log") == {"Ares": 2}


def test_a_note_that_is_linked_but_not_yet_written_is_an_entity(build):
    built = build(page("A", "[[Idea]]"), page("B", "[[idea]]", links=["Outside"]))
    assert built.names == ["A", "B", "Idea", "Outside"]
    assert built.related["A", "B"] > 0


def test_pages_with_one_title_are_read_as_one(build):
    built = build(page("Log", "[[A]]"), page("A"), page("B"), page("Log", "[[B]] [[A]]"))
    assert built.counts("Log") == {"A": 2, "B": 1}
    assert '"Log"' in built.notes[0]


def test_a_corpus_without_links_says_so_and_works_from_titles(build):
    built = build(page("Mars"), page("Venus"), page("Sky", "Mars and Venus shine."))
    assert "No page links" in built.notes[0]
    assert built.related["Mars", "Venus"] > 0
    assert built.score("Mars", "Venus", "diser") == pytest.approx(1)


@pytest.mark.parametrize(
    ("titles", "text", "expected"),
    [
        (["Art"], "A party of artists, and art.", {"Art": 1}),
        (["York", "New York"], "New York, York; new york", {"New York": 2, "York": 1}),
        (["Mars", "Venus"], "Mars Venus Mars", {"Mars": 2, "Venus": 1}),
        (["City", "Mouse"], "Cities have mice.", {"City": 1, "Mouse": 1}),
        (["New", "News"], "the news", {"News": 1}),
        (["AIDS"], "It aids nobody with AIDS.", {"AIDS": 1}),
        (["Machine Learning"], "machine learning", {"Machine Learning": 1}),
        (["C++", "C#", "A"], "a C++ or C program", {"C++": 1}),
        (["Go (game)"], "We go and play Go.", {"Go (game)": 1}),
        (["Mercury (planet)", "Mercury (element)"], "Mercury", {}),
        (["Io (moon)", "Io (myth)"], "[[Io (myth)|She]] is Io.", {"Io (myth)": 2}),
        (["Paris", "Troy"], "[[Troy|Paris of Troy]]", {"Troy": 1}),
        (["Apple pie", "Apple"], "apple\npie", {"Apple": 1}),
        (["Москва", "Été"], "«МОСКВА»—été, société", {"Москва": 1, "Été": 1}),
        (["O'Brien"], "😀 O’Brien’s", {"O'Brien": 1}),
        (["Cafe\u0301"], "a café", {"Cafe\u0301": 1}),
        (["北京", "北京大学", "Go"], "北京大学用Go，北京", {"北京": 1, "北京大学": 1, "Go": 1}),
    ],
)  # fmt: skip
def test_what_counts_as_a_mention(build, titles, text, expected):
    assert build(page("Log", text), *map(page, titles)).counts("Log") == expected


def test_code_labels_and_file_names_are_no_mentions(build):
    built = build(
        page("Log", "Mars and Venus copy row 1. [[copy]]", literal_spans=[(0, 4)], path="a/log.md"),
        page("Mars"),
        page("Venus"),
        page("row 1", untitled=True),
        page("resources.Copy", lookup_names=["Copy"]),
    )
    assert built.counts("Log") == {"Venus": 1, "resources.Copy": 1}
    assert built.aliases == {"Copy": "resources.Copy"}
    assert built.tables["path"] == [(0, "a/log.md")]


def test_categories_that_are_left_out_are_counted(build):
    built = build(page("A", "[[B]]", categories=["Physics stubs", "Tools"]), page("B"))
    assert built.notes[0].endswith('left out: 1, such as "Physics stubs" in "A".')


def test_a_wikis_proper_name_needs_its_capitals(build):
    built = build(page("The Who"), page("Log", "the who and why of the Who"), exact_titles=True)
    assert built.counts("Log") == {"The Who": 1}


def test_a_common_word_counts_only_where_it_is_linked(build):
    notes = [page(f"Note {i}", "[[Mars]], Mars, [[Io]] and Io for the day") for i in range(250)]
    built = build(page("The"), page("Mars"), page("Io"), page("Words", "[[The]], the"), *notes)
    assert built.counts("Note 0") == {"Mars": 2, "Io": 2}
    assert built.counts("Words") == {"The": 2}


def test_everyday_words_are_no_mentions_even_without_links(build):
    notes = [page(f"Note {i}", f"Time and again, at that time, item {i}.") for i in range(12)]
    kiln = page("Firing", "A kiln and a cone.")
    built = build(page("and"), page("Time"), page("Kiln"), kiln, *notes)
    assert built.mentions.keys() == {("Firing", "Kiln")}
    assert "and" not in built.words.values()


def test_many_titles_with_one_spelling_take_little_memory(build):
    pages = [page(f"Meeting ({day})", "Meeting " * 20) for day in range(1_000)]
    tracemalloc.start()
    built = build(*pages)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert not built.mentions
    assert peak < 50 * 2**20  # every match with every sense would be 20 million rows


def test_a_mention_is_quoted_where_it_is_linked(build):
    text = "Mars is red. Él vió 北京. We flew to [[Mars|it]] in May! Venus is hot.\nLog ends"
    built = build(page("Mars"), page("Venus"), page("Io"), page("Log", text, links=["Venus", "Io"]))
    assert built.mentions == {
        ("Log", "Mars"): (2, True, "We flew to it in May!"),
        ("Log", "Venus"): (1, True, "Venus is hot."),
        ("Log", "Io"): (1, True, None),
    }


def test_diser_and_wlm_rest_on_the_pages_that_link(build):
    linking = page("P", "[[X]] [[X]] [[X]] [[Y]]"), page("Q", "[[X]] and Yz")
    built = build(*linking, page("X"), page("Y", aliases=["Yz"]))
    tf = 1 + math.log(3)
    assert built.score("X", "Y", "diser") == pytest.approx(tf / math.hypot(tf, 1))
    p, q = (WLM, 0), (WLM, 1)
    assert (built.vectors["wlm", "X"], built.vectors["wlm", "Y"]) == ({p: 2, q: 2}, {p: 1})


def test_neighbours_are_the_best_scores_and_every_feature_has_its_mention(build):
    built = build(*random_pages(130))
    for name in built.names[:130:9]:
        factors = built.vectors[SHARED_NEIGHBOURS.name, name]
        scores = sorted(
            built.score(name, other) * factors.get((SHARED_NEIGHBOURS, number), 1)
            for number, other in enumerate(built.names)
            if other != name
        )
        assert scores[-1] <= 1
        stored = sorted(weight for (a, _), weight in built.related.items() if a == name)
        assert stored == pytest.approx([it for it in scores[-NEIGHBOURS:] if it], abs=1e-6)
        for kind, feature in built.vectors["default", name]:
            if kind in (DOCUMENT, MENTION) and (subject := built.names[feature]) != name:
                pair = (subject, name) if kind == DOCUMENT else (name, subject)
                assert pair in built.mentions


def test_no_feature_is_shared_without_bound(build, monkeypatch):
    monkeypatch.setattr(blending, "HOLDERS", 5)
    built = build(page("Hub"), *(page(f"Leaf {i}", "[[Hub]]") for i in range(20)))
    sharers = [name for name in built.names if (MENTION, 0) in built.vectors["default", name]]
    assert len(sharers) == 5
    assert "Hub" in sharers
