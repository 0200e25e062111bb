"""Rows that share a name, in the explorer."""

from urllib.parse import unquote

import pytest
from browsing import chips, downloaded_rows, field, settled, suggested
from playwright.sync_api import expect

FILMS = [
    (17, "Hamlet", "Olivier", "drama"),
    (18, "Hamlet", "Branagh", "drama"),
    (19, "Macbeth", "Welles", "drama"),
    (20, "Thor", "Branagh", "action"),
    (21, "Heat", "Mann", "action"),
    (22, "Richard III", "Olivier", "history"),
]


def load(kb, films):
    rows = [dict(zip(("id", "title", "director", "genre"), film, strict=True)) for film in films]
    kb.load_table(rows, name="title", id="id", source="films")
    return kb


@pytest.fixture(scope="module")
def films(new_graph):
    return load(new_graph(), FILMS)


def hints(tab, label="Examples"):
    return tab.get_by_role("list", name=label).locator(".chip small")


def choose(tab, label, typed, hint):
    field(tab, label).fill(typed)
    tab.get_by_role("option").filter(has_text=hint).click()


def test_each_twin_is_completed_and_judged_by_itself(tab, visit, films):
    visit("sets", graph=films.graph)
    choose(tab, "Examples", "Haml", "Branagh")
    expect(hints(tab)).to_contain_text(["Branagh"])
    tab.get_by_role("button", name="Reject Hamlet (director Olivier").click()
    expect(hints(tab, "Names that do not belong")).to_contain_text(["Olivier"])
    settled(tab)
    expect(hints(tab)).to_contain_text(["Branagh"])
    tab.go_back()
    expect(hints(tab, "Names that do not belong")).to_have_count(0)
    settled(tab)
    tab.get_by_role("button", name="Accept Hamlet (director Olivier").click()
    expect(hints(tab)).to_contain_text(["Branagh", "Olivier"])

    tab.reload()
    expect(chips(tab)).to_have_text(["Hamlet", "Hamlet"])
    tab.get_by_role("button", name="Edit Hamlet").first.click()
    tab.keyboard.press("Enter")  # an unchanged name stays the same twin
    rows = downloaded_rows(tab)
    assert [(row["name"], row["id"]) for row in rows] == [("Hamlet", "18"), ("Hamlet", "17")]


def test_a_typed_name_says_which_twin_it_took_and_the_address_holds_keys(tab, visit, films):
    visit("sets", graph=films.graph, example=["Heat", "Hamlet"])
    notice = tab.locator(".bearers")
    expect(notice.locator("b")).to_contain_text("Olivier")
    notice.get_by_role("button", name="Branagh").click()
    expect(notice).to_have_count(0)
    expect(chips(tab)).to_have_text(["Heat", "Hamlet"])
    assert "example=films:21&example=films:18" in unquote(tab.url)


def test_a_twins_page_and_its_why_are_its_own(tab, visit, films):
    visit("entity", graph=films.graph)
    choose(tab, "Entity", "Haml", "Branagh")
    expect(tab.locator("header.entity")).to_contain_text("Branagh")
    tab.get_by_role("link", name="Why Hamlet (director Olivier").click()
    expect(tab.locator(".verdict-line a")).to_contain_text(["Branagh", "Olivier"])
    expect(field(tab, "One entity")).to_have_value("Hamlet")
    choose(tab, "The other entity", "Tho", "Thor")
    expect(tab.locator(".verdict-line a")).to_contain_text(["Branagh", "Thor"])


def test_a_saved_list_and_an_edit_keep_their_twin_through_a_reload(tab, visit, kb):
    load(kb, FILMS)
    visit("sets", graph=kb.graph, example="films:18")
    tab.get_by_role("button", name="Save list").click()
    tab.keyboard.type("plays\n")
    expect(tab.locator(".save-state")).to_have_text("Saved")
    settled(tab)
    tab.get_by_title("Why Hamlet").click()
    tab.locator(".reasons[open]").get_by_role("button", name="Hide this name").click()
    expect(suggested(tab).filter(has_text="Hamlet")).to_have_count(0)

    load(kb, [*reversed(FILMS), (23, "Henry V", "Branagh", "history")])
    expect(suggested(tab).filter(has_text="Henry V")).to_be_visible()
    expect(chips(tab)).to_have_text(["Hamlet"])
    assert [match.id for match in kb.search("Hamlet")] == ["18"]
    assert [row["id"] for row in downloaded_rows(tab)] == ["18"]
