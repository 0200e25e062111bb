"""An entity's page, and why two are related, in the explorer."""

import json

import pytest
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
    """The drawing's edges, as Cytoscape.js holds them."""
    expect(tab.locator(".drawing canvas").first).to_be_visible()
    return tab.locator(".drawing").evaluate("""(drawing) => drawing._cyreg.cy.edges().map(
        (edge) => [edge.source().data("name"), edge.data("label"), edge.target().data("name")])""")


def test_related_entities_stand_in_ranked_columns_that_open(tab, visit, demo):
    visit("entity")
    tab.get_by_role("combobox", name="Entity").fill("brad p")
    tab.get_by_role("option", name="Brad Pitt").click()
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
    assert ["Brad Pitt", "links to", "Saturday Night Live"] in edges
    assert ["Backstreet Boys", "links to", "Saturday Night Live"] in edges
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
    expect(tab.locator(".facts li")).to_have_text(["Ada wrote Diary"])
    expect(tab.locator("a.source")).to_have_attribute("href", "https://example.org/Ada")


def test_markup_and_scripts_stay_text(tab, visit, hostile):
    made = tab.locator("main img, main [href^=javascript]")
    visit("entity", graph=hostile.graph, name="Ada")
    tab.get_by_role("link", name=f"Why {MARKUP}").click()
    diary = tab.locator(".evidence li", has_text="mentions both").first
    expect(diary).to_contain_text("in <b>Adamstown</b>.")
    expect(diary.locator("mark")).to_have_text(["Ada", MARKUP])
    expect(diary.locator("span.source")).to_have_text("javascript:throw 2")
    assert ["Diary", "links to", MARKUP] in drawn(tab)
    expect(made).to_have_count(0)

    tab.locator(".verdict-line").get_by_role("link", name=MARKUP).click()
    expect(tab.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(tab.locator("header.entity")).to_contain_text("<i>kind</i>")
    tab.get_by_role("link", name="More of its kind").click()
    expect(tab.locator(".chip span")).to_have_text([MARKUP])
    tab.get_by_role("combobox", name="Examples").fill("<img")
    expect(tab.get_by_role("listbox").get_by_role("option")).to_have_text([MARKUP])
    expect(made).to_have_count(0)
