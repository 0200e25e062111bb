"""Texts complete sets, and a text that was never loaded finds its like."""

import pytest
from graphs import names, write_pages

TICKETS = {
    "T1": "My card has not arrived",
    "T2": "When does the card arrive by post?",
    "T3": "Still waiting for the post to bring my card",
    "T4": "The card should be arriving, I keep waiting",
    "T5": "Why was my transfer declined?",
    "T6": "A trans\u00adfer was declined twice",
    "T7": "The exchange rate of the zloty is wrong",
    "T8": "Card fees and exchange rates",
}


@pytest.fixture(scope="module", params=["rows", "pages"])
def tickets(request, new_graph, tmp_path_factory):
    kb, rows = new_graph(), [{"title": name, "text": text} for name, text in TICKETS.items()]
    if request.param == "rows":
        kb.load_table(rows, name="title", text="text", meaning=False)
    else:
        path = tmp_path_factory.mktemp("tickets") / "tickets.jsonl"
        kb.load_corpus(write_pages(path, rows), terms=False, meaning=False)
    return kb


def test_three_texts_give_more_of_them_with_their_words_as_reasons(tickets):
    best = tickets.suggest(["T1", "T2", "T3"])[0]
    assert best.name == "T4"
    assert {it.name[:4] for it in best.evidence} == {"card", "arri", "wait"}


def test_a_new_text_is_scored_by_any_spelling_and_by_a_word_of_one_text(tickets):
    assert names(tickets.related(text="RATES in Zloty")) == ["T7", "T8"]
    assert not tickets.related(text="the unheard of")


def test_a_new_text_is_one_more_example(tickets):
    assert tickets.suggest(["T5"], text="a transfer")[0].name == "T6"
