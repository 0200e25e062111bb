"""Every question, through a direct connection and through HTTP."""

import sqlite3

import pytest
from graphs import load_everything, names

import suchlike

AWKWARD = [
    "NaN",
    "007",
    "null",
    "AC/DC",
    "Washington, D.C.",
    'say "cheese"',
    "O'Brien \\ sons",
    "<script>alert(1)</script>",
    "a && b || !c~^:*?",
    "}) DETACH DELETE n //",
    "100% +1 #a&b=c",
    "___",
    "東京",
    "http://example.org/x",
]


@pytest.fixture(scope="module", params=["direct", "http"])
def reach(request):
    """The same graph through the connection under test."""
    if request.param == "direct":
        yield lambda kb: kb
    else:
        with suchlike.connect(request.getfixturevalue("service_url")) as client:
            yield lambda kb: client.using(kb.graph)


@pytest.fixture(scope="module")
def small_graph(new_graph, tmp_path_factory):
    kb = load_everything(new_graph(), tmp_path_factory.mktemp("files"))
    cities = [("São Paulo", "city"), ("Kraków", "city"), ("Łódź", "city"), ("olive", "tree")]
    kb.load_isa([(name, "oddity") for name in AWKWARD] + cities, source="names")
    return kb


@pytest.fixture
def small(reach, small_graph):
    return reach(small_graph)


@pytest.fixture
def sample(reach, demo):
    return reach(demo)


def test_a_concept_shared_by_all_examples_outranks_a_commoner_one(small):
    best = small.suggest(["apple", "pear"])[0]
    assert (best.name, names(best.concepts)) == ("plum", ["fruit"])


def test_shares_of_a_score_add_up(sample):
    for suggestion in sample.suggest(["China", "India", "Brazil"], reasons=1):
        assert suggestion.concepts[0].share + suggestion.rest == pytest.approx(1)


def test_a_published_model_scores_as_its_equation(small):
    # P(fruit|pear) = 1, so each score is P(e|fruit).
    answer = small.suggest("pear", model="prm+fg+no")
    assert names(answer) == ["apple", "plum"]
    assert [it.score for it in answer] == pytest.approx([10 / 19, 4 / 19])


def test_a_negative_example_steers_the_others(sample):
    assert "Banana" in names(sample.suggest(["apple", "orange", "blackberry"]))
    steered = sample.suggest(["apple", "orange", "blackberry"], negatives=["pear", "plum", "lemon"])
    assert "Banana" not in names(steered)


def test_ambiguous_examples_offer_senses_and_can_be_held_to_one(sample):
    assert names(sample.suggest(["apple", "orange"]).senses) == ["fruit", "company"]
    for suggestion in sample.suggest(["apple", "orange"], concept="companies", limit=5):
        assert "company" in names(sample.entity(suggestion.name).concepts)


def test_ranking_within_candidates_gives_only_those(small):
    answer = small.suggest("apple", within=["pear", "plum", "nothing at all"])
    assert (names(answer), answer.unknown) == (["pear", "plum"], ["nothing at all"])


def test_ranking_within_no_candidates_gives_nothing(small):
    assert names(small.suggest("apple", within=[])) == []


def test_an_answer_says_when_a_name_was_read_as_another(small):
    for question in small.suggest, small.expand, small.concepts, small.odd:
        answer = question(["plums", "PEAR", "sao paulo"])
        assert answer.read_as == {"plums": "plum"}
        assert '"plums" was read as "plum".' in answer.remarks()


def test_an_expanded_query_has_no_more_clauses_than_lucene_takes(new_graph):
    kb = new_graph()
    kb.load_isa([(f"n{number}", "number") for number in range(1100)])
    answer = kb.expand(["n1", "n2"], limit=2000)
    assert (len(answer.query.split(" OR ")), len(answer), answer.left_out) == (1024, 1022, 76)
    assert len(kb.expand(["n1", "n2"], limit=2000, syntax="fts5").query.split(" OR ")) == 1100


def test_an_unknown_example_is_listed_with_near_spellings(sample):
    answer = sample.suggest(["China", "India", "Brasil"])
    assert (answer.names, answer.unknown) == (["China", "India"], ["Brasil"])
    assert answer.near["Brasil"][0] == "Brazil"


def test_with_no_known_example_the_error_offers_near_spellings(sample):
    with pytest.raises(suchlike.UnknownNameError, match="Did you mean Brazil") as raised:
        sample.suggest(["Brasil"])
    assert raised.value.details["unknown"] == ["Brasil"]


def test_a_name_without_what_the_question_needs_is_not_called_missing(small):
    with pytest.raises(suchlike.UnknownNameError, match="belongs to no concept"):
        small.suggest("oddity")
    with pytest.raises(suchlike.UnknownNameError, match="no corpus"):
        small.related("intel")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" ada_LOVELACE ", "Ada Lovelace"),
        ("Ada Byron", "Ada Lovelace"),
        ("http://example.org/wiki/Ada%20Lovelace", "Ada Lovelace"),
        ("sao paulo", "São Paulo"),
        ("Sa\u0303o Paulo", "São Paulo"),
        ("lodz", "Łódź"),
        ("plums", "plum"),
        ("olives", "olive"),
    ],
)
def test_look_up_tries_aliases_urls_accents_and_the_singular(small, typed, meant):
    assert small.entity(typed).name == meant


def test_a_url_is_not_taken_for_a_plain_name(small):
    with pytest.raises(suchlike.UnknownNameError):
        small.entity("https://pear")


def test_any_text_is_an_ordinary_name(small):
    for name in AWKWARD:
        assert sorted(names(small.suggest(name, limit=99))) == sorted(set(AWKWARD) - {name})
        assert small.search(name)[0].name == name
    assert small.why(*AWKWARD[5:7]).paths[0].names == [AWKWARD[5], "oddity", AWKWARD[6]]


def test_concepts_name_a_set(small):
    best = small.concepts(["apple", "pear"])[0]
    assert (best.name, best.examples) == ("fruit", ["apple", "pear"])


def test_odd_finds_the_stranger_and_says_why(sample):
    stranger = sample.odd(["apple", "pear", "hammer"])[0]
    assert stranger.name == "Hammer"
    assert "fruit" in stranger.lacks


@pytest.mark.parametrize(
    ("typed", "first", "match"),
    [
        ("brazi", "Brazil", "prefix"),
        ("BRAZIL", "Brazil", "exact"),
        ("rbazil", "Brazil", "near"),
        ("swizerl", "Switzerland", "near"),
        ("einstein", "Albert Einstein", "prefix"),
    ],
)
def test_search_completes_and_forgives(sample, typed, first, match):
    best = sample.search(typed)[0]
    assert (best.name, best.match) == (first, match)


def test_an_expanded_query_quotes_each_phrase(small):
    assert small.expand(["apple", "pear"], limit=1).query == '"apple" OR "pear" OR "plum"'
    assert small.expand(AWKWARD[5:7], limit=1).query.startswith(
        r""""say \"cheese\"" OR "O'Brien \\ sons" OR """
    )
    index = sqlite3.connect(":memory:")
    index.executescript("CREATE VIRTUAL TABLE t USING fts5(x); INSERT INTO t VALUES ('say cheese')")
    query = small.expand("NaN", limit=99, syntax="fts5").query
    assert index.execute("SELECT x FROM t WHERE t MATCH ?", [query]).fetchall() == [("say cheese",)]
    index.close()


def test_loaded_edges_relate_both_ways(small):
    assert [(it.name, it.score) for it in small.related("apple")] == [("pear", 0.5), ("plum", 0.25)]
    assert names(small.related("plum")) == ["apple"]
    answer = small.why("plum", "apple")
    assert (answer.score, answer.source, answer.evidence[0].kind) == (0.25, "tastes", "edge")


def test_related_to_several_is_the_mean(small):
    assert [(it.name, it.score) for it in small.related(["pear", "plum"])] == [("apple", 0.375)]


def test_related_shows_types_and_direct_relations(small):
    (babbage,) = small.related("Ada Lovelace", type="Person")
    assert babbage.name == "Charles Babbage"
    assert {"Inventor", "Person"} <= set(babbage.types)
    assert list(map(str, babbage.facts)) == ["Ada Lovelace –colleague→ Charles Babbage"]


def test_without_rdf_categories_are_types(small):
    assert names(small.related("Ada Lovelace", type="machines")) == ["Analytical Engine"]


def test_an_unknown_type_is_an_error(sample):
    with pytest.raises(suchlike.UnknownNameError, match="Film"):
        sample.related("Brad Pitt", type="Flim")


@pytest.mark.parametrize("measure", ["default", "diser", "wlm"])
def test_evidence_adds_up_to_the_score_that_related_gives(sample, measure):
    for entity in sample.related("Brad Pitt", measure=measure, limit=3):
        answer = sample.why("Brad Pitt", entity.name, measure=measure, limit=2, paths=0)
        assert answer.score == pytest.approx(entity.score, rel=1e-5)
        assert sum(piece.score for piece in answer.evidence) == pytest.approx(answer.score)


def test_why_quotes_the_document_that_connects_the_two(small):
    answer = small.why("Ada Lovelace", "Charles Babbage")
    (engine,) = (
        it for it in answer.evidence if (it.name, it.kind) == ("Analytical Engine", "document")
    )
    assert engine.url == "https://example.org/wiki/Analytical_Engine"
    assert [sentence.text for sentence in engine.sentences] == [
        "Ada Lovelace described a program for it.",
        "It was designed by Charles Babbage.",
    ]
    assert answer.paths[0].names == ["Ada Lovelace", "Charles Babbage"]
    assert ["Ada Lovelace", "Analytical Engine", "Charles Babbage"] in [
        p.names for p in answer.paths
    ]


def test_a_page_that_mentions_the_other_is_one_piece_of_evidence_with_its_own_url(small):
    (piece,) = (
        it
        for it in small.why("Ada Lovelace", "Charles Babbage").evidence
        if [sentence.text for sentence in it.sentences] == ["She knew Charles Babbage."]
    )
    assert (piece.name, piece.url) == ("Ada Lovelace", "https://example.org/wiki/Ada_Lovelace")


def test_unrelated_and_unknown_are_different_answers(small):
    answer = small.why("Krill", "London")
    assert (answer.scored, answer.score, answer.evidence, answer.paths) == (True, 0, [], [])
    assert not small.why("Krill", "intel").scored
    with pytest.raises(suchlike.UnknownNameError):
        small.why("Krill", "Atlantis")


@pytest.mark.parametrize(
    ("arguments", "parameter"),
    [
        ({"examples": []}, "example"),
        ({"examples": [" "]}, "example"),
        ({"examples": ["x" * 1001]}, "example"),
        ({"examples": ["pear"] * 1001}, "example"),
        ({"examples": "pear", "limit": 0}, "limit"),
        ({"examples": "pear", "limit": 10_001}, "limit"),
        ({"examples": "pear", "model": "magic"}, "model"),
        ({"examples": "pear", "smoothing": 1}, "smoothing"),
        ({"examples": "pear", "negatives": "Pear"}, "not"),
        ({"examples": "pear", "colour": "red"}, "colour"),
    ],
)
def test_a_wrong_parameter_is_named(small, arguments, parameter):
    with pytest.raises(suchlike.InvalidRequestError) as raised:
        small.suggest(**arguments)
    assert raised.value.details["parameter"].startswith(parameter)


def test_an_unknown_graph_is_an_error(small):
    with pytest.raises(suchlike.UnknownGraphError, match="nowhere"):
        small.using("nowhere").suggest("pear")


def test_results_convert_and_show(small):
    answer = small.suggest("NaN", limit=99)
    assert answer.to_dataframe()["name"].tolist() == names(answer)
    assert answer.to_dict()["results"] == answer.to_dicts()
    assert "&lt;script&gt;" in answer._repr_html_()
    assert "<script>" not in answer._repr_html_()
    assert repr(answer).splitlines()[0].split() == ["name", "score", "confidence", "concepts"]
