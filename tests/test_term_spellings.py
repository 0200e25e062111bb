"""What counts as a term, and which spellings are one term."""

import random
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from term_texts import Built

from suchlike.core.unicode import normalise
from suchlike.core.words import folded_words
from suchlike.loaders.features.terms.tokens import tokenise
from suchlike.loaders.readers.corpus import open_corpus
from suchlike.loaders.readers.documents.plain import read_plain
from suchlike.loaders.readers.pages import read_piece
from suchlike.loaders.readers.pieces import join_broken_words

DISEASES = ["pneumonia", "bronchitis", "fibrosis", "influenza", "meningitis", "tuberculosis"]


@pytest.fixture
def build(tmp_path):
    def built(text, **options):
        return Built(tmp_path, [read_plain("notes", text)], **options)

    return built


def lists(form, items, spell=str):
    chance = random.Random(1)
    return "\n".join(form.format(*map(spell, chance.sample(items, 4))) for _ in range(40))


@pytest.mark.parametrize(
    "items",
    [
        ["401k", "paid time off", "gym membership", "life insurance", "parental leave"],
        ["CI/CD", "A/B testing", "code review", "unit testing", "version control"],
        ["attention to detail", "teamwork", "patience", "work from home", "on call"],
        ["Java", "Python", ".NET", "Objective-C", "C", "R", "C#", "Node.js"],
        ["3D printing", "ISO 9001", "403(b)", "24/7 support", "welding", "Ruby on Rails", "5G"],
    ],
)
def test_a_recurring_item_of_lists_is_a_term_whatever_it_holds(build, items):
    built = build(lists("We offer {}, {}, {} and {}. The pay is good.", items))
    assert built.terms - {"offer", "pay", "good"} == set(items)
    assert set(built.suggest(*items[:2])[: len(items) - 2]) == set(items[2:])


@pytest.mark.parametrize("bullet", ["- ", "• ", "1. ", ""])
def test_an_item_on_a_line_of_its_own_is_a_term(build, bullet):
    items = ["Paid time off", "401k", "Health and safety", "Dental", "CI/CD"]
    assert build(lists("It has these:\n" + f"{bullet}{{}}\n" * 4, items)).terms == set(items)


@pytest.mark.parametrize(
    "form",
    [
        "They should have {}, {}, {} or {} well.",
        "It is, for example, in {}, {}, {} and {} in the ward.",
        "They have {} and treat them with {} or {}, but not {}.",
    ],
)
def test_the_rest_of_a_sentence_is_no_part_of_an_item(build, form):
    terms = build(lists(form, DISEASES)).terms
    assert terms >= set(DISEASES) and not any(" " in term for term in terms)


def test_a_declared_term_is_found_in_any_case_and_inside_longer_terms(build):
    text = "It has machine learning models. " * 3 + "Go to the out of office replies, or Yahoo! 42."
    declared = ["Machine Learning", "out of office reply", "out of office", "Yahoo!", "42"]
    built = build(text, vocabulary=[*declared, "office hours", "models of", "a b c d e f g"])
    assert built.terms == {*declared, "machine learning models"}
    assert 'never uses were left out: 2, such as "office hours"' in built.notes
    assert 'over 6 tokens were left out: 1, such as "a b c d e f g"' in built.notes


def test_spellings_that_differ_only_in_how_words_are_joined_are_one_term(build):
    built = build(
        "It is Power BI. " * 3
        + "It is PowerBI, Power-BI, e-mail or .NET. It is Web 2.0 or Web20. " * 2
        + "It is a net, or email. " * 3
    )
    assert built.terms >= {"Power BI", "email", ".NET", "net", "Web20"}
    assert built.aliases == {"PowerBI": "Power BI", "Power-BI": "Power BI", "e-mail": "email"}


@pytest.mark.parametrize(
    "damaged",
    [
        lambda word: f"{word[:4]}\xad{word[4:]}",
        lambda word: f"{word[:4]}\u200b{word[4:]}",
        lambda word: f"{word[:4]}-\n{word[4:]}",
        lambda word: f"{word[:4]}\xad\r\n{word[4:]}",
        lambda word: word.replace("fi", "ﬁ").replace("fl", "ﬂ"),
        lambda word: "".join(chr(ord(letter) + 0xFEE0) for letter in word),
    ],
)
def test_text_as_it_comes_out_of_documents_makes_no_second_term(build, damaged):
    form = "They have {}, {}, {} and {}, as before."
    built = build(f"{lists(form, DISEASES)}\n{lists(form, DISEASES, damaged)}")
    assert built.terms == set(DISEASES) and not built.aliases
    assert set(built.suggest(*DISEASES[:2])) == set(DISEASES[2:])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "A ﬁne pneu\xadmonia and bronc-\nhitis in Guinea-\nBissau."),
        ("a.md", "A ﬁne pneu&shy;monia and **bronc-\nhitis** in Guinea-\nBissau."),
        ("a.html", "<p>A &#xfb01;ne pneu&shy;monia and bronc-\n  hitis in Guinea-\nBissau.</p>"),
    ],
)
def test_each_format_gives_whole_plain_words(tmp_path, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    ((page,), _), *_ = map(read_piece, open_corpus([tmp_path / name]).pieces)
    assert page.text == "A fine pneumonia and bronchitis in Guinea-Bissau."


def test_a_hyphen_at_a_lines_end_stays_if_the_text_has_it_elsewhere():
    joined = join_broken_words("A well-known and well-\nknown pre-\nand post-war tale")
    assert joined.split() == [
        "A",
        "well-known",
        "and",
        "well-known",
        "pre-",
        "and",
        "post-war",
        "tale",
    ]


def test_a_sentence_that_ends_in_a_letter_keeps_its_full_stop_apart():
    tokens, forms = tokenise("Hepatitis B. The John F. Kennedy or R. Knowledge of Dr. Li.")
    with_stops = [form for form in forms.examples[tokens.forms] if form[1:].endswith(".")]
    assert with_stops == ["F.", "Dr."]


seeded = partial(settings, derandomize=True, deadline=None, max_examples=150)


@seeded()
@given(st.text("aAsé中1 .,:'-+#/_()\n", max_size=40))
def test_terms_and_word_counts_read_the_same_words(text):
    tokens, forms = tokenise(text)
    spelled = forms.examples[tokens.forms].tolist()
    assert [word for token in spelled for word in folded_words(token)] == folded_words(text)


@seeded()
@given(st.text("aB1 -\n\t<ﬁ\xadＡ\u0301", max_size=30))
def test_mending_is_stable_and_keeps_every_letter_and_line(text):
    text = normalise(text)
    joined = join_broken_words(text)
    assert normalise(text) == text and joined.count("\n") == text.count("\n")
    assert [*filter(str.isalnum, joined)] == [*filter(str.isalnum, text)]
