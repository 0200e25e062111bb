import math
import random

import pytest
from made_corpus import build as build
from made_corpus import page

from suchlike.core.workspace import Workspace
from suchlike.index.kinds import ATTRIBUTE, WORD
from suchlike.loaders.features.corpus import words
from suchlike.store.staged import Features


def test_pages_without_links_or_mentions_are_related_by_their_words(build):
    built = build(
        page("One", "The checksum is stored."),
        page("Two", other_text="verify(CHECKSUM)"),
        page("Three", "It is the end."),
    )
    assert built.related.keys() == {("One", "Two"), ("Two", "One")}
    assert built.words_of("One").keys() == {"checksum"}


def test_a_title_a_description_and_a_heading_weigh_more_than_the_text(build):
    text = "Cone\nAsh ash ash"
    built = build(
        page("Kiln", text, description="Fires stoneware", headings=[(0, 4)]),
        page("Other", "kiln, cone, ash, stoneware", description="It fires stoneware"),
    )
    weights = built.words_of("Kiln")
    assert weights["kiln"] == weights["fires stoneware"] > weights["cone"] > weights["ash"]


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
    assert built.words_of("A").keys() == {"北", "京"}


def test_a_long_page_keeps_the_words_that_it_repeats(build):
    chance = random.Random(0)
    vocabulary = [f"word{number}" for number in range(3 * words.WORDS)]
    repeated = chance.sample(vocabulary, 10)
    built = build(page("A", " ".join(vocabulary + repeated)), page("B", " ".join(vocabulary)))
    assert len(built.words_of("A")) == words.WORDS
    assert built.words_of("A").keys() >= set(repeated)
    assert len(built.words_of("A").keys() & built.words_of("B").keys()) >= words.WORDS - 10


def test_a_tables_texts_are_blended_with_its_attributes(tmp_path):
    work = Workspace(tmp_path)
    texts = work.table("FROM (VALUES (0, 'a heist'), (0, 'x'), (1, 'The heist')) _(entity, text)")
    rows = work.table("FROM (VALUES (0, 0, 1.0), (2, 0, 1.0)) _(entity, feature, weight)")
    weights = {
        features.kind: dict(work.rows(f"SELECT entity, weight FROM {features.rows}"))
        for features in words.with_words([Features(ATTRIBUTE, rows)], texts)
    }
    assert math.hypot(weights[ATTRIBUTE][0], weights[WORD][0]) == pytest.approx(1)
    assert (weights[WORD][1], weights[ATTRIBUTE][2]) == pytest.approx((1, 1))
