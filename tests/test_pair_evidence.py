"""The wording and the quotations of `why`."""

import pytest
from graphs import write_pages


def test_a_quotation_is_credited_to_the_merged_page_that_has_it(new_graph, tmp_path):
    pages = [
        {"title": "Firing", "text": "Heat it slowly.", "url": "https://example.org/firing"},
        {
            "title": "Baking",
            "text": "A Kiln melts the Glaze.",
            "links": ["Kiln", "Glaze"],
            "url": "https://example.org/baking",
        },
        {"title": "Kiln", "text": "An oven."},
        {"title": "Glaze", "text": "A coat."},
    ]
    kb = new_graph()
    kb.load_corpus(write_pages(tmp_path / "pages.jsonl", pages), terms=False, meaning=False)
    kb.edit.merge("Baking", "Firing")
    (piece,) = kb.why("Kiln", "Glaze", paths=0).evidence
    assert {(it.page, it.text) for it in piece.sentences} == {("Baking", "A Kiln melts the Glaze.")}
    assert piece.url == "https://example.org/baking"


def test_a_hidden_name_is_in_no_reason_and_no_quotation(new_graph, tmp_path):
    pages = [
        {"title": "Log", "text": "A Kiln melts Celadon Glaze.", "links": ["Kiln", "Glaze"]},
        {"title": "Kiln", "text": "It fires celadon on stoneware."},
        {"title": "Glaze", "text": "Celadon is one for stoneware."},
        {"title": "Celadon", "text": "It is green."},
    ]
    kb = new_graph()
    kb.load_corpus(write_pages(tmp_path / "pages.jsonl", pages), terms=False, meaning=False)
    kb.edit.hide("Celadon")
    why = kb.why("Kiln", "Glaze")
    assert {"Log", "stoneware"} <= {it.name for it in why.evidence}
    assert "celadon" not in str(why.to_dict()).lower()
    assert sum(it.score for it in why.evidence) == pytest.approx(why.score)
