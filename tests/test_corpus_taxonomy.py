import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from suchlike.core.english import singular
from suchlike.core.progress import SILENT
from suchlike.core.workspace import Workspace
from suchlike.loaders.features.corpus.definitions import defined_concepts
from suchlike.loaders.features.corpus.parsing import parse_corpus
from suchlike.loaders.features.corpus.patterns import statements
from suchlike.loaders.features.corpus.taxonomy import (
    SMALL_CORPUS,
    category_name,
    find_taxonomy,
    page_edges,
)
from suchlike.loaders.features.corpus.titles import resolve_titles
from suchlike.loaders.features.corpus.workers import Workers
from suchlike.loaders.readers.pages import Corpus, Page


@pytest.fixture
def build(tmp_path):
    def build(*pages, language=None):
        work = Workspace(tmp_path)
        corpus = Corpus("made", iter([lambda: pages]), language)
        parsed = parse_corpus(corpus, work, Workers(), tmp_path, SILENT)
        titles = resolve_titles(parsed, exact_titles=False)
        found = find_taxonomy(parsed.statements, titles.categories, titles.entities, titles.aliases)
        names = dict(work.rows(f"SELECT entity, name FROM {titles.entities}"))
        return {
            name: sorted((names[a], names[b], *n) for a, b, *n in work.rows(f"FROM {table}"))
            for name, table in found._asdict().items()
        }

    return build


def test_plurals_become_singular_and_other_words_stay():
    pairs = (
        "cities:city movies:movie caves:cave wolves:wolf knives:knife boxes:box beaches:beach "
        "headaches:headache houses:house viruses:virus glasses:glass volcanoes:volcano shoes:shoe "
        "women:woman genera:genus species:species specimen:specimen physics:physics gas:gas "
        "critics:critic analgesics:analgesic genetics:genetics comics:comic "
        "stamen:stamen bitumen:bitumen wives:wife prefixes:prefix vertices:vertex does:does "
        "microservices:microservice sub-species:sub-species "
        "DVDs:DVD AIDS:AIDS basis:basis People:Person"
    )
    expected = dict(pair.split(":") for pair in pairs.split())
    assert {word: singular(word) for word in expected} == expected


@pytest.mark.parametrize(
    ("category", "language", "name"),
    [
        ("Chemical_elements", None, "Chemical element"),
        ("The Planets", "en", "Planet"),
        ("Films set in Paris", "en-GB", "Film set in Paris"),
        ("Central and South American countries", "en", "Central and South American country"),
        ("Writers and critics", "en", "Writers and critics"),
        ("Mathematics", "en", "Mathematics"),
        ("Animal rights", "en", "Animal rights"),
        ("Films américains", "fr", "Films américains"),
        ("Articles of clothing", "en", "Article of clothing"),
        ("All articles with unsourced statements", "en", None),
        ("1963 births", "en", None),
        ("Voci con codice GND", "it", None),
    ],
)
def test_a_category_is_named_as_a_concept(category, language, name):
    assert category_name(category, language) == name


@pytest.mark.parametrize(
    ("title", "text", "concepts"),
    [
        (
            "Oslo",
            "Flag Area 454 km²\n\nOslo (IPA: [x] (a)) is the capital and largest city of X.",
            "capital city",
        ),
        ("Kiwi (bird)", "The kiwi is a small, flightless bird found in New Zealand.", "bird"),
        ("Otter", "Otters are small and playful mammals that swim.", "mammal"),
        ("Tern", "The tern is a species of seabird living near coasts.", "seabird"),
        (
            "Ann B. Lee",
            "Dame Ann Bo Lee, DBE (born 1950) is a poet, critic and editor.",
            "poet critic editor",
        ),
        ("Henry V of England", "Henry V was one of the great kings of his time.", "king"),
        ("Norway", "The Kingdom of Norway is a country, with many fjords.", "country"),
        ("Tea", "Tea is grown in Asia. Tea is a drink.", "drink"),
        ("Aspirin", "Aspirin is an analgesic and a drug.", "analgesic"),
        ("Tea", "Tea is not a fruit.", ""),
        ("Tea", "The price of tea is a mystery. Tea ceremony is a ritual.", ""),
        ("Blue", "Blue is the name of several things.", ""),
    ],
)
def test_the_defining_sentence_gives_the_subjects_classes(title, text, concepts):
    assert defined_concepts(title, text) == concepts.split()


@pytest.mark.parametrize(
    ("text", "members"),
    [
        (
            "Rivers such as the Nile, the Po (in Italy), and the Rio Grande are long.",
            "Nile/Po/Rio Grande",
        ),
        ("It has rivers, such as the Nile, and it has lakes.", "Nile"),
        ("They crossed many rivers, including the Elbe and the Oder.", "Elbe/Oder"),
        ("Boats go on the Rhine, Danube and other rivers.", "Danube/Rhine"),
        ("Rivers such as the Nile and the Po flood.", "Nile"),
        ("In rivers such as Smith's creek, fish thrive.", ""),
        ("By rivers such as French and German ones.", ""),
        ("He wrote of life near rivers, including fishing trips and floods.", ""),
        ("The banks of the Rhine and other places.", ""),
    ],
)
def test_patterns_give_whole_names_or_none(text, members):
    expected = [(member, "river") for member in filter(None, members.split("/"))]
    assert [statement[:2] for statement in statements(text)] == expected


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("They take analgesics such as aspirin.", "aspirin:analgesic"),
        ("Some poisons, such as cyanide or arsenic.", "cyanide:poison arsenic:poison"),
        ("Aspirin is an analgesic.", "Aspirin:analgesic"),
        ("Take senna. Senna (a herb) is a laxative that works.", "senna:laxative"),
        ("Rest. Apoptosis is a pathway essential to life.", ""),
        ("It rained. The bridge is a ruin. This is a town. In Peru tea is a drink.", ""),
    ],
)
def test_a_word_that_looks_like_an_adjective_is_a_noun_where_only_a_noun_fits(text, edges):
    found = {f"{member}:{concept}" for member, concept, _ in statements(text) if " " not in concept}
    assert found == set(edges.split())


def test_categories_sentences_and_patterns_meet_in_one_concept(build):
    built = build(
        Page("Mars", "Mars is a planet.", categories=["Planets"]),
        Page("Venus", "Venus is the second planet from the Sun."),
        Page("Earth", aliases=["Terra"]),
        Page(
            "Sun",
            "It lights planets such as Mars and Terra. Planets such as Mars and Venus are near.",
        ),
    )
    assert built["isa"] == [("Earth", "Planet", 1), ("Mars", "Planet", 4), ("Venus", "Planet", 4)]
    assert built["types"] == [("Mars", "Planet")]


def test_a_plural_finds_its_page_unless_a_page_has_the_plural(build):
    built = build(
        Page("Onion"), Page("Chives"), Page("Plant", "Grow plants such as onions and chives.")
    )
    assert built["isa"] == [("Chives", "Plant", 1), ("Onion", "Plant", 1)]


def test_a_topic_is_a_type_and_no_concept(build):
    built = build(Page("Oslo", categories=["European geography", "city"]))
    assert built["isa"] == [("Oslo", "city", 3)]
    assert built["types"] == [("Oslo", "European geography"), ("Oslo", "city")]


def test_a_narrow_category_is_a_subtype_of_its_head(build):
    built = build(
        Page("Film"),
        Page("Jaws", categories=["American films"]),
        Page("Spielberg", categories=["Film directors"]),
        language="en",
    )
    assert built["subtypes"] == [("American film", "Film")]
    assert ("Jaws", "Film", 3) in built["isa"]


def test_other_languages_give_categories_alone(build):
    page = Page("Tintin", "Tintin is a hero.", categories=["Héros belges"])
    assert build(page, language="fr")["isa"] == [("Tintin", "Héros belges", 3)]


def test_in_a_large_corpus_a_name_with_no_page_must_be_stated_twice(build):
    once = Page("A", "Use metals such as iron, tin and zinc.")
    again = Page("B", "Use metals such as iron and tin.")
    assert [edge[0] for edge in build(once)["isa"]] == ["iron", "tin", "zinc"]
    others = [Page(f"Page {number}") for number in range(SMALL_CORPUS)]
    assert build(once, again, *others)["isa"] == [("iron", "metal", 2), ("tin", "metal", 2)]


WORDS = (
    "Mars|is|are|a|the|one of|planets|type of|such as|and other|including|and|or|,|(|)|.|\n|X.|of"
)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS.split("|")) | st.text(max_size=3), max_size=25).map(" ".join))
def test_any_text_gives_edges_between_names(text):
    edges = page_edges(Page("Mars", f"Mars is {text}", categories=[text]), None)
    assert all(entity.strip() and concept.strip() and count > 0 for entity, concept, count in edges)


@pytest.mark.parametrize("piece", ["cats such as A, ", "A is a ((", " and other cats", "A" * 50])
def test_time_grows_in_step_with_the_text(piece):
    def seconds(repeats):
        start = time.process_time()
        page_edges(Page("A", piece * repeats), None)
        return time.process_time() - start

    assert seconds(4000) < 20 * seconds(500) + 0.05
