"""The wording and the quotations of `why`."""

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
