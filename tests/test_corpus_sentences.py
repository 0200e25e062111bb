import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from suchlike.core.words import fold
from suchlike.loaders.features.corpus.sentences import SENTENCE_CHARACTERS, sentences


def around(text, word):
    start = np.array([text.index(word)])
    return sentences(text, start, start + len(word))[0]


@pytest.mark.parametrize(
    "sentence",
    [
        "J. R. Smith saw Mars at 3.5 km.",
        "The U.S. Navy saw Mars, e.g. twice.",
        "Is it Mars?",
        "Mars has no DNA.",
        "Mrs. Li et al. (2020) saw Mars in Fig. 2.",
        'She said "Go to Mars."',
        "Mars etc. était là.",
        "É. Zola saw Mars c. 1880.",
        "Mars is in Python 3.1.",
        "Mars was seen by J. Smith.",
        "Mars runs on Objective-C.",
    ],
)
def test_a_sentence_is_quoted_whole(sentence):
    assert around(f"It was late. {sentence} Nobody knew.", "Mars") == sentence


def test_sentences_end_in_text_without_spaces():
    assert around("天黑了。我看见火星。很好。", "火星") == "我看见火星。"


@settings(derandomize=True, max_examples=60, deadline=None)
@given(*[st.lists(st.sampled_from(["a", "été", "lengthier", "😀"]), max_size=90)] * 2)
def test_a_long_sentence_is_cut_between_words_around_the_mention(before, after):
    text = " ".join([*before, "Mars", *after])
    quoted = around(text, "Mars")
    assert "Mars" in quoted
    assert f" {quoted.strip('…')} " in f" {text} "
    assert len(quoted) <= SENTENCE_CHARACTERS + 2
    assert (quoted == text) == (len(text) <= SENTENCE_CHARACTERS)


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(exclude_characters="qQ")))
def test_folding_keeps_track_of_places_in_any_script(before):
    folded = fold(f"{before} Q")
    assert folded.original(np.array([folded.text.index(b"q")])) == [len(before) + 1]
