"""How a load weighs the words, tags and links of pages."""

import random

import pytest
from made_corpus import build as build
from made_corpus import page

from suchlike.loaders.features.corpus import words

TEMPLATE = "Morning intentions\nWhat matters most today?\nGratitude\nEvening reflection\n"


def closest(built, title):
    scores = {b: score for (a, b), score in built.related.items() if a == title}
    return sorted(scores, key=scores.get, reverse=True)


def notes_on_subjects(count, **fields_by_number):
    """Notes on five subjects, each with four of its subject's eight words."""
    chance = random.Random(0)
    return [
        page(
            f"N{n}",
            " ".join(f"subject{n % 5}word{it}" for it in chance.sample(range(8), 4)),
            **{name: field(n) for name, field in fields_by_number.items()},
        )
        for n in range(count)
    ]


def test_pages_without_links_or_mentions_are_related_by_their_words(build):
    built = build(
        page("One", "The checksum is stored."),
        page("Two", other_text="verify(CHECKSUM)"),
        page("Three", "It is the end."),
    )
    assert built.related.keys() == {("One", "Two"), ("Two", "One")}
    assert built.words_of("One").keys() == {"one", "checksum", "stored"}


def test_a_description_a_title_and_a_heading_weigh_more_than_the_text(build):
    text = "Cone\nAsh ash ash"
    built = build(
        page("Kiln", text, description="Fires stoneware", headings=[(0, 4)]),
        page("Other", "kiln, cone, ash, stoneware", description="It fires stoneware"),
    )
    weights = built.words_of("Kiln")
    assert weights["fires stoneware"] > weights["kiln"] == weights["cone"] > weights["ash"]


def test_neither_a_folder_nor_a_label_is_evidence(build):
    built = build(
        page("Title (methods)", "Ash", path="methods/title.md"),
        page("Date (methods)", "Cone", path="methods/date.md"),
        page("abstracts 1", "Elm", untitled=True),
        page("abstracts 2", "Oak", untitled=True),
    )
    assert not built.related


def test_text_without_spaces_is_related_by_its_characters(build):
    built = build(page("A", "北京很大"), page("B", "我爱北京"), page("C", "天气晴"))
    assert built.related.keys() == {("A", "B"), ("B", "A")}


def test_a_long_page_keeps_the_words_that_it_repeats(build):
    chance = random.Random(0)
    vocabulary = [f"word{number}" for number in range(3 * words.WORDS)]
    repeated = chance.sample(vocabulary, 10)
    built = build(page("A", " ".join(vocabulary + repeated)), page("B", " ".join(vocabulary)))
    assert len(built.words_of("A")) == words.WORDS
    assert built.words_of("A").keys() >= set(repeated)
    assert len(built.words_of("A").keys() & built.words_of("B").keys()) >= words.WORDS - 10


def test_the_forms_of_a_word_are_one_in_short_texts(build):
    built = build(page("A", "It was declined."), page("B", "They are declining it."))
    assert built.related["A", "B"] > 0


def test_daily_notes_match_neither_by_their_template_nor_by_their_dates(build):
    code = {"other_text": "TABLE FROM #news"}
    days = [
        page(f"2025-03-0{n}", f"{TEMPLATE}Monday, March {n}, 2025: hobby{n}", **code)
        for n in range(2, 9)
    ]
    first = page("2025-03-01", f"{TEMPLATE}Monday, March 1st, 2025: on the slope.", **code)
    built = build(first, *days, page("Skiing", "A slope and a chairlift."))
    assert closest(built, "2025-03-01") == ["Skiing"]


def test_the_versions_of_a_page_are_no_template(build):
    versions = [page(f"Install (v{n})", "Unpack it.\nAdd the path.\nRestart.") for n in range(6)]
    built = build(*versions, page("Trouble", "Restart."))
    assert closest(built, "Trouble")


@pytest.mark.parametrize(
    "status",
    [
        {"categories": lambda n: [("seedling", "budding", "evergreen")[n % 3]]},
        {"description": lambda n: ("seedling", "budding", "evergreen")[n % 3]},
    ],
)
def test_a_status_does_not_outvote_a_notes_subject(build, status):
    built = build(*notes_on_subjects(45, **status))
    on_subject = [int(it[1:]) % 5 == n % 5 for n in range(45) for it in closest(built, f"N{n}")[:4]]
    assert sum(on_subject) > 0.95 * len(on_subject)


def test_a_tag_of_one_subject_counts_for_more_than_a_tag_as_common_of_none(build):
    tags = {"categories": lambda n: ["pottery"] * (n % 5 == 0) + ["later"] * (n < 9)}
    built = build(*notes_on_subjects(45, **tags), page("A", categories=["pottery"]))
    plain = build(*notes_on_subjects(45, **tags), page("A", categories=["later"]))
    assert built.related["A", "N10"] > 2 * plain.related["A", "N1"]


def test_an_index_page_comes_after_the_pages_that_it_lists(build):
    notes = notes_on_subjects(20)
    listing = "\n".join(f"[[N{n}]] subject0word{n // 5}" for n in range(0, 20, 5))
    built = build(*notes, page("Contents", listing))
    assert all(closest(built, f"N{n}")[0] != "Contents" for n in range(0, 20, 5))


def test_a_page_with_only_a_description_comes_after_one_with_text(build):
    text = " ".join(f"filler{n}" for n in range(15))
    built = build(
        page("Abs", "Returns the absolute value.", description="Math functions"),
        page("Ceil", f"Rounds up. {text}", description="Math functions"),
        page("Section", description="Math functions"),
        *notes_on_subjects(20),
    )
    assert closest(built, "Abs")[0] == "Ceil"
