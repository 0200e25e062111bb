"""The user says what alike means, and the questions that share the one join agree."""

import pytest
from graphs import names

from suchlike import InvalidRequestError, UnknownNameError

FILMS = """id,title,director,cast,plot
1,Jaws,Spielberg,Scheider;Shaw,A shark hunts swimmers off a summer beach
2,Duel,Spielberg,Weaver;Scott,A lorry hunts a driver across the desert
3,Hook,Spielberg,Williams;Hoffman,A lawyer returns to an island of pirates
4,Jaws 2,Szwarc,Scheider;Gary,Another shark comes to the summer beach
5,Sorcerer,Friedkin,Scheider;Cremer,Four drivers take a lorry through the jungle
6,Orca,Anderson,Harris;Rampling,A whale and a shark fight near a beach
7,Cruising,Friedkin,Pacino;Allen,A detective goes under cover in the city
8,Tootsie,Pollack,Hoffman;Lange,An actor in the city takes a part as a woman
"""


@pytest.fixture(scope="module")
def kb(new_graph, tmp_path_factory):
    path = tmp_path_factory.mktemp("films") / "films.csv"
    path.write_text(FILMS)
    kb = new_graph()
    kb.load_table(path, "title", id="id", split=["cast"], text="plot", meaning=False)
    kb.load_isa([("oak", "tree"), ("ash", "tree")])
    return kb


@pytest.mark.parametrize("question", ["suggest", "related"])
def test_by_keeps_only_the_aspects_that_it_names(kb, question):
    ask = getattr(kb, question)
    assert sorted(names(ask("Jaws", by="director", within=list("2345678")))) == ["Duel", "Hook"]
    assert sorted(names(ask("Jaws", by="CAST", within=list("2345678")))) == ["Jaws 2", "Sorcerer"]
    assert names(ask("Jaws", by="words"))[0] == "Jaws 2"
    assert names(ask("Jaws", ignore=["words", "cast"])) == names(ask("Jaws", by="director"))
    assert ask("Jaws", by="cast").aspects == ["cast", "director", "words"]


def test_a_weight_decides_between_aspects(kb):
    assert kb.suggest("Jaws", by={"director": 20, "cast": 1})[0].name in ("Duel", "Hook")
    assert kb.suggest("Jaws", by=["director", "cast=20"])[0].name in ("Jaws 2", "Sorcerer")
    assert kb.suggest("Jaws", by=["director=20", "words"])[0].name in ("Duel", "Hook")
    assert kb.suggest("Jaws", by=["director", "words=20"])[0].name == "Jaws 2"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "actors"}, 'no aspect "actors". The aspects are: cast, .*director'),
        ({"ignore": "actors"}, 'no aspect "actors"'),
        ({"by": "cast=much"}, "should be a number from 0"),
        ({"by": {"cast": -1}}, "should be a number from 0"),
        ({"by": "cast=nan"}, "should be a number from 0"),
        ({"by": "cast", "ignore": "cast"}, "both asked for and ignored"),
        ({"by": "concepts"}, "nothing to compare these by. Their aspects are: cast, director"),
        ({"by": "cast=0"}, "nothing to compare"),
        ({"text": " "}, "cannot be blank"),
    ],
)
def test_aspects_that_make_no_sense_are_refused(kb, options, message):
    with pytest.raises(InvalidRequestError, match=message):
        kb.suggest("Jaws", **options)


def test_a_published_model_takes_no_aspects(kb):
    with pytest.raises(InvalidRequestError, match="reads only concepts"):
        kb.suggest("oak", model="knn", by="concepts")


@pytest.mark.parametrize("options", [{}, {"by": ["cast=3", "words"]}, {"ignore": "words"}])
def test_why_gives_the_score_of_related_in_parts_that_add_up(kb, options):
    listed = kb.related("Jaws", within=list("2345678"), **options)
    assert len(listed) >= 4
    for film in listed:
        why = kb.why("Jaws", film.ref, limit=2, paths=0, **options)
        assert why.score == film.score
        assert sum(it.score for it in why.evidence) == pytest.approx(why.score)
        assert {it.aspect for it in why.evidence if it.kind != "rest"} <= set(why.aspects)


def test_rows_come_with_their_cells_and_why_sets_two_side_by_side(kb):
    assert kb.suggest("Jaws", by="director", cells=True)[0].cells["director"] == ["Spielberg"]
    for ask in kb.suggest, kb.related:
        assert "director: Spielberg; cast: " in repr(ask("Jaws", cells=True))
    cells = {it.column: (it.a, it.b) for it in kb.why("Jaws", "Sorcerer", paths=0).cells}
    assert cells["director"] == (["Spielberg"], ["Friedkin"])


def test_a_text_is_one_more_example(kb):
    text = "The driver of a lorry in the desert"
    assert kb.suggest(text=text)[0].name == "Duel"
    (first,) = kb.related(text=text, limit=1)
    assert (first.name, first.id) == ("Duel", "2")
    assert {it.name for it in first.evidence} <= set(text.lower().split()) and first.evidence
    alone, guided = (names(kb.suggest("Duel", text=it)) for it in (None, "a detective, a city"))
    assert "Cruising" in set(guided) - set(alone) and "Sorcerer" in guided


def test_a_question_needs_a_name_or_a_text(kb):
    for ask in kb.suggest, kb.related:
        with pytest.raises(InvalidRequestError, match="at least one name"):
            ask([])


def test_candidates_of_which_none_is_known_are_refused(kb):
    for ask in kb.suggest, kb.related:
        with pytest.raises(UnknownNameError, match="None of the candidates"):
            ask("Jaws", within=["zzz"])


def test_no_reason_reads_as_nothing(demo):
    for suggestion in demo.suggest(["China", "India", "Brazil"], reasons=1_000, limit=30):
        assert not any(str(it).endswith(" 0%") for it in suggestion.evidence)
        assert sum(it.share for it in suggestion.evidence) + suggestion.rest == pytest.approx(1)


def test_several_entities_are_related_by_the_mean_of_their_scores(kb):
    pairs = [("a", "b", 0.8), ("a", "c", 0.4), ("d", "c", 0.2)]
    kb.load_related(pairs, source="pairs")
    assert {it.name: it.score for it in kb.related(["a", "d"])} == pytest.approx(
        {"b": 0.4, "c": 0.3}
    )
    # The words of a film know nothing of "a", so each gives half of what it does alone.
    alone, together = (kb.related(it, by="words")[0].score for it in ("Jaws", ["Jaws", "a"]))
    assert together == pytest.approx(alone / 2)


def test_a_word_names_a_set_without_claiming_a_pair(kb):
    assert kb.concepts(["Jaws", "Orca"], by="words")[0].wording.startswith("uses the word")


def test_a_sense_that_names_nothing_is_unknown(kb):
    with pytest.raises(UnknownNameError):
        kb.suggest("Jaws", concept="zzz")
