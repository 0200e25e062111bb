"""An entity's page, and why two are related, in the explorer."""

import json
from itertools import combinations

import pytest
from browsing import PHONE, settled
from graphs import write_pages
from playwright.sync_api import expect

MARKUP = '<img src=x onerror="throw 1"> & (a+b)? #1/2'


@pytest.fixture(scope="module")
def hostile(new_graph, tmp_path_factory):
    """A graph with markup in names, sentences and types, and a script for a URL."""
    folder = tmp_path_factory.mktemp("hostile")
    text = f"Ada met {MARKUP} in <b>Adamstown</b>."
    pages = [
        {"title": "Diary", "text": text, "links": ["Ada", MARKUP], "url": "javascript:throw 2"},
        {"title": "Ada", "text": "She counts.", "url": "https://example.org/Ada"},
        {"title": MARKUP, "text": "It hides.", "categories": ["<i>kind</i>"]},
        {"title": "Island", "text": "Nothing leads here.", "links": ["Reef"]},
        {"title": "Reef", "text": "Nor here."},
    ]
    (folder / "pages.jsonl").write_text("\n".join(map(json.dumps, pages)))
    (folder / "facts.ttl").write_text("@prefix : <http://example.org/> . :Ada :wrote :Diary .")
    kb = new_graph()
    kb.load_corpus(folder / "pages.jsonl")
    kb.load_rdf(folder / "facts.ttl")
    return kb


def column(tab, title):
    return tab.locator(".column", has=tab.get_by_role("heading", name=title, exact=True))


def drawn(tab):
    """What each arrow of the drawing says."""
    expect(tab.locator(".arrow").first).to_be_visible()
    return tab.locator(".arrow").evaluate_all("(arrows) => arrows.map(({ title }) => title)")


def test_related_entities_stand_in_ranked_columns_that_open(tab, visit, demo):
    visit("entity")
    tab.get_by_role("combobox", name="Entity").fill("brad p")
    tab.get_by_role("option", name="Brad Pitt", exact=True).click()
    expect(tab.get_by_role("heading", level=1)).to_have_text("Brad Pitt")
    expect(tab).to_have_title("Brad Pitt · suchlike")
    expect(column(tab, "Film")).to_contain_text("Fight Club")
    expect(column(tab, "Actor")).to_contain_text("Angelina Jolie")
    expect(tab.locator(".details")).to_contain_text("American actor")

    column(tab, "Film").get_by_role("link", name="More of the type").click()
    tab.get_by_label("Measure").select_option("wlm")
    films = demo.related("Brad Pitt", type="Film", measure="wlm", limit=60)
    expect(tab.locator(".column .name")).to_have_text([film.name for film in films])
    tab.get_by_role("link", name="Why Fight Club").click()
    expect(tab.locator(".verdict-line")).to_contain_text("Brad Pitt and Fight Club have")
    expect(tab.get_by_label("Measure")).to_have_value("wlm")


def test_paths_are_drawn_and_evidence_is_quoted_with_its_names_marked(tab, visit):
    visit("why")
    expect(tab.get_by_role("combobox", name="One entity")).to_be_focused()
    tab.keyboard.type("Brad Pitt\nBackstreet Boys\n")
    edges = drawn(tab)
    assert "Brad Pitt links to Saturday Night Live" in edges
    assert "Backstreet Boys links to Saturday Night Live" in edges
    show = tab.locator(".evidence li", has_text="mentions both").first
    expect(show).to_contain_text("Brad Pitt opened an episode in 2020")
    expect(show.locator("mark")).to_have_text(["Brad Pitt", "Backstreet Boys"])


def test_letters_typed_straight_after_the_first_name_are_kept(tab, visit):
    visit("why")
    first = tab.get_by_role("combobox", name="One entity")
    expect(first).to_be_focused()
    # In one task, so that the letters come before any event that the browser queues.
    first.evaluate("""(input) => {
        input.value = "Brad Pitt";
        input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
        document.activeElement.value = "Backst";
        return new Promise((resolve) => setTimeout(resolve, 200));
    }""")
    expect(first).not_to_have_class("awaited")
    assert tab.get_by_role("combobox", name="The other entity").input_value() == "Backst"


def test_unrelated_and_unknown_are_different_states(tab, visit, hostile):
    visit("why", graph=hostile.graph, a="Ada", b="Islend")
    expect(tab.get_by_role("status")).to_contain_text('"Islend" is not in the graph')
    expect(tab.locator("main")).not_to_contain_text("unrelated")
    tab.get_by_role("button", name="Island").click()
    expect(tab.locator(".verdict-line")).to_have_text(
        "Ada and Island are both known, and unrelated."
    )


def test_a_direct_fact_stands_beside_the_entity_and_a_web_url_is_a_link(tab, visit, hostile):
    visit("entity", graph=hostile.graph, name="Ada")
    expect(tab.locator(".column li", has_text="Diary").locator(".tag")).to_have_text("wrote")
    expect(tab.locator(".facts li")).to_have_text(["Ada wrote Diary"], use_inner_text=True)
    expect(tab.locator("a.source")).to_have_attribute("href", "https://example.org/Ada")


def test_markup_and_scripts_stay_text(tab, visit, hostile):
    made = tab.locator("main img, main [href^=javascript]")
    visit("entity", graph=hostile.graph, name="Ada")
    tab.get_by_role("link", name=f"Why {MARKUP}").click()
    diary = tab.locator(".evidence li", has_text="mentions both").first
    expect(diary).to_contain_text("in <b>Adamstown</b>.")
    expect(diary.locator("mark")).to_have_text(["Ada", MARKUP])
    expect(diary.locator("span.source")).to_have_text("javascript:throw 2")
    assert f"Diary links to {MARKUP}" in drawn(tab)
    expect(made).to_have_count(0)

    tab.locator(".verdict-line").get_by_role("link", name=MARKUP).click()
    expect(tab.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(tab.locator("header.entity")).to_contain_text("<i>kind</i>")
    tab.get_by_role("link", name="More of its kind").click()
    expect(tab.locator(".chip span")).to_have_text([MARKUP])
    tab.get_by_role("combobox", name="Examples").fill("<img")
    expect(tab.get_by_role("listbox").get_by_role("option")).to_have_text([MARKUP])
    expect(made).to_have_count(0)


def test_every_arrow_has_its_label_and_runs_behind_no_name(tab, visit, kb, tmp_path):
    a, b = "Photosynthesis_in_cyanobacteria", "Pneumonoultramicroscopicsilicovolcanoconiosis"
    links = {
        a: [
            b,
            "Stratford-upon-Avon-and-Midland-Junction",
            "東京都立産業技術高等専門学校の歴史と沿革",
            "W" * 60,
        ],
        "Stratford-upon-Avon-and-Midland-Junction": [b],
        "東京都立産業技術高等専門学校の歴史と沿革": [
            "A very long title with a great many short words in it"
        ],
        "A very long title with a great many short words in it": [b],
        "W" * 60: [b],
        b: [],
    }
    pages = [{"title": title, "text": "Text.", "links": own} for title, own in links.items()]
    kb.load_corpus(write_pages(tmp_path / "pages.jsonl", pages))
    visit("why", graph=kb.graph, a=a, b=b)
    assert len(drawn(tab)) == 8
    for width in 320, 700, 900, 1280:
        tab.set_viewport_size({"width": width, "height": 700})
        expect(tab.locator(".arrow small:visible")).to_have_count(8)
        frame = tab.locator(".drawing").bounding_box()
        parts = tab.locator(".drawing :is(a, .arrow):visible").evaluate_all(
            "(parts) => parts.map((part) => part.getBoundingClientRect().toJSON())"
        )
        assert len(parts) >= 8 + len(links)
        for part in parts:
            assert frame["x"] <= part["left"] < part["right"] <= frame["x"] + frame["width"] + 1
        for one, other in combinations(parts, 2):
            across = min(one["right"], other["right"]) - max(one["left"], other["left"])
            down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
            assert min(across, down) <= 1, (width, one, other)


def test_a_swipe_that_starts_on_a_name_scrolls_the_page(tab, visit):
    tab.set_viewport_size(PHONE)
    browser = tab.context.new_cdp_session(tab)
    browser.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    visit("why", a="Brad Pitt", b="Backstreet Boys")
    name = tab.locator(".drawing li a").first
    start = name.bounding_box()
    for kind, moved in ("touchStart", 0), *(("touchMove", 30 * step) for step in range(1, 5)):
        finger = {"x": start["x"] + 9, "y": start["y"] + 9 - moved}
        browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    tab.wait_for_function("() => scrollY > 50")
    on_page = name.evaluate("(name) => name.getBoundingClientRect().top + scrollY")
    assert on_page == pytest.approx(start["y"], abs=1)


def test_a_type_opens_at_its_best_and_back_returns_to_the_readers_place(tab, visit):
    tab.set_viewport_size({"width": 360, "height": 400})
    visit("entity", name="Brad Pitt")
    for link in (
        tab.get_by_role("link", name="More of the type").last,
        tab.locator(".column .why").last,
    ):
        settled(tab)
        link.scroll_into_view_if_needed()
        place = tab.evaluate("scrollY")
        assert place > 200
        link.click()
        expect(tab.locator(".columns")).to_have_count(0)
        settled(tab)
        assert tab.evaluate("scrollY") == 0
        tab.go_back()
        tab.wait_for_function("(place) => scrollY === place", arg=place)


def test_a_name_typed_without_enter_is_kept(tab, visit):
    visit("why", a="Brad Pitt")
    tab.get_by_role("combobox", name="The other entity").fill("Fight Club")
    tab.get_by_role("heading", level=1).click()
    expect(tab.locator(".verdict-line")).to_contain_text("Brad Pitt and Fight Club")
    visit("entity", name="Brad Pitt")
    tab.get_by_role("combobox", name="Entity", exact=True).fill("Fight Club")
    tab.get_by_label("Measure").select_option("wlm")
    tab.get_by_role("button", name="Go").click()
    expect(tab.get_by_role("heading", level=1)).to_have_text("Fight Club")


def test_only_notes_with_something_related_are_offered_as_a_start(tab, visit, kb, tmp_path):
    pages = [
        {"title": "Alone", "text": "Quiet."},
        {"title": "Cast away", "text": "Silent."},
        {"title": "Krill", "text": "Eaten by the Whale.", "links": ["Whale"]},
        {"title": "Whale", "text": "It eats Krill.", "links": ["Krill"]},
    ]
    kb.load_corpus(write_pages(tmp_path / "pages.jsonl", pages), meaning=False)
    visit("entity", graph=kb.graph)
    expect(tab.locator(".starters b")).to_have_text(["Krill", "Whale"])


def test_a_stub_offers_the_longer_name_that_holds_it(tab, visit, kb, tmp_path):
    pages = [
        {"title": "Wolfgang Amadeus Mozart", "text": "He left Salzburg.", "links": ["Salzburg"]},
        {"title": "Salzburg", "text": "Mozart was born here.", "links": ["Mozart"]},
    ]
    kb.load_corpus(write_pages(tmp_path / "pages.jsonl", pages))
    visit("entity", graph=kb.graph, name="Mozart")
    tab.locator(".namesakes").get_by_role("link", name="Wolfgang Amadeus Mozart").click()
    expect(tab.get_by_role("heading", level=1)).to_have_text("Wolfgang Amadeus Mozart")


def test_attributes_are_evidence_in_plain_words(tab, visit, kb):
    rows = [("Heat", "Mann"), ("Thief", "Mann"), ("Jaws", "Spielberg"), ("Duel", "Spielberg")]
    kb.load_table([{"title": title, "director": name} for title, name in rows], name="title")
    visit("why", graph=kb.graph, a="Heat", b="Thief")
    expect(tab.locator(".evidence .what")).to_have_text(["director: Mann"])
    visit("sets", graph=kb.graph, example="Heat")
    expect(tab.locator(".reasons summary")).to_have_text(["director: Mann 100%"])


def test_a_mention_without_a_sentence_says_why(tab, visit, kb, tmp_path):
    pages = [{"title": "Index", "text": "See below.", "links": ["Krill", "Whale"]}]
    pages += [{"title": title, "text": ""} for title in ("Krill", "Whale", "Oak")]
    kb.load_corpus(write_pages(tmp_path / "pages.jsonl", pages))
    (reason,) = {piece.no_sentence for piece in kb.why("Krill", "Whale").evidence} - {None}
    visit("why", graph=kb.graph, a="Krill", b="Whale")
    expect(tab.locator(".evidence")).to_contain_text(reason)


def test_names_joined_only_through_a_hub_are_not_called_unrelated(tab, visit, kb):
    kb.load_isa([(f"thing {number}", "thing") for number in range(3_000)])
    visit("why", graph=kb.graph, a="thing 1", b="thing 2")
    expect(tab.locator(".verdict-line")).to_contain_text("joined by a path")


def test_an_answer_older_than_the_notes_says_so(tab, visit, kb, tmp_path):
    (tmp_path / "Krill.md").write_text("Eaten by the [[Whale]].")
    (tmp_path / "Whale.md").write_text("It eats [[Krill]].")
    kb.load_corpus(tmp_path, terms=False)
    (tmp_path / "Seal.md").write_text("It eats [[Krill]] too.")
    visit("entity", graph=kb.graph, name="Krill")
    expect(tab.locator(".stale")).to_contain_text("may be out of date")
    kb.load_corpus(tmp_path, terms=False)
    expect(tab.locator(".column")).to_contain_text("Seal")
    expect(tab.locator(".stale")).to_have_count(0)
