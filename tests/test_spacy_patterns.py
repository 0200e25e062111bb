"""Patterns, as spaCy itself matches them."""

import pytest
import spacy

from suchlike.results.spacy_patterns import spacy_patterns


def tagged(names, text, attribute=None):
    nlp = spacy.blank("en")
    config = {"validate": True, "phrase_matcher_attr": attribute}
    nlp.add_pipe("entity_ruler", config=config).add_patterns(spacy_patterns(names, "TERM"))
    return [(found.text, found.id_) for found in nlp(text).ents]


@pytest.mark.parametrize("attribute", [None, "LOWER"])
@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("trinidad and tobago", "Trinidad and Tobago"),
        ("bosnia-herzegovina", "Bosnia-Herzegovina"),
        ("Tim's Best", "Tim’s Best"),
        ("O’Neill Bakery", "O'Neill Bakery"),
        ("o'neill bakery", "O’Neill Bakery"),
        ("mcdonald's", "Mcdonald's"),
        ("HARBOUR FREIGHT INC.", "Harbour Freight Inc."),
        ("vitamin D", "vitamin D."),
        ("Henry V", "Henry V."),
        ("R", "R."),
        ("iron(III) oxide", "iron(III) oxide"),
        ("Mercury (planet)", "Mercury"),
        (".NET", ".NET"),
        ("CI/CD", "CI/CD"),
        ("us", "US"),
    ],
)
def test_a_name_is_found_as_text_writes_it(name, written, attribute):
    assert tagged([(name, [])], f"They ask us for {written}", attribute) == [(written, name)]


@pytest.mark.parametrize("attribute", [None, "LOWER"])
def test_common_words_and_namesakes_are_not_tagged(attribute):
    names = [("arsenic", ["As"]), ("Indiana", ["IN", "Robert Indiana"]), ("will", [])]
    text = "As I said, Robert Indiana will be in Gary, IN, as planned. Will he?"
    assert tagged(names, text, attribute) == [("Indiana", "Indiana"), ("IN", "Indiana")]
