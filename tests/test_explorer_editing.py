"""Typing, pasting, mending and judging the names of a list in the explorer."""

import pytest
from browsing import PHONE, chips, copied, downloaded_rows, field, settled, suggested
from playwright.sync_api import expect

REJECTED = "Names that do not belong"
TOWNS = [f"town with the number {number}" for number in range(70)]


@pytest.fixture(scope="module")
def odd_names(new_graph, tmp_path_factory):
    kb = new_graph()
    places = ["Washington, D.C.", "1. FC Köln", "Trinidad and Tobago", "China", "India", "Peru"]
    kb.load_isa([(name, "place", 1) for name in places + TOWNS], source="places")
    films = [{"title": title, "genre": "drama"} for title in ("Love", "Simon", "Pride", "Heat")]
    kb.load_table(films, name="title", source="films")
    horses = tmp_path_factory.mktemp("horses") / "horses.ttl"
    horses.write_text("""@prefix : <http://example.org/> .
        @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
        :one a :Thing ; rdfs:label "Horse" . :two a :Thing ; rdfs:label "horse" .""")
    kb.load_rdf(horses)
    return kb


def paste(tab, text):
    tab.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    field(tab).press("ControlOrMeta+v")


def test_lists_are_pasted_as_people_write_them(tab, visit, odd_names):
    three = ["China", "India", "Peru"]
    for text, names in {
        "China\nIndia\nPeru\n": three,
        "1. China, 2. India, 3. Peru": three,
        "1) Atlantis 2) Mu": ["Atlantis", "Mu"],
        "China, Washington, D.C., Atlantis": ["China", "Washington, D.C.", "Atlantis"],
        "Love, Simon": ["Love, Simon"],
        "Heat\nLove, Simon\nPride and Love": ["Heat", "Love, Simon", "Pride and Love"],
        "1. China\n2) India\r\n\r\n(3) Peru": three,
        "- China\n* [x] India\n• Atlantis": ["China", "India", "Atlantis"],
        "1\tChina\n2\tIndia\tPeru": three,
        "“China”,\n'India',\n\"Peru\"": three,
        '["China", "Washington, D.C."]': ["China", "Washington, D.C."],
        "China, India and Peru.": three,
        "China; Trinidad and Tobago": ["China", "Trinidad and Tobago"],
        "1. FC Köln\n2. Washington, D.C.\nDoe, J.": ["1. FC Köln", "Washington, D.C.", "Doe, J."],
    }.items():
        visit("sets", graph=odd_names.graph)
        expect(chips(tab)).to_have_count(0)
        field(tab).fill("half typ")
        paste(tab, text)
        expect(chips(tab)).to_have_text(names)
        expect(field(tab)).to_have_value("half typ")


def test_copied_names_can_be_pasted_back(tab, visit):
    names = ["China", "-ism", "India"]
    visit("sets", example=names)
    copied(tab, "Copy names")
    tab.get_by_role("button", name="New list").click()
    expect(chips(tab)).to_have_count(0)
    field(tab).press("ControlOrMeta+v")
    expect(chips(tab)).to_have_text(names)


def test_a_split_at_commas_is_told_and_can_be_taken_back(tab, visit):
    visit("sets", example="India")
    field(tab).fill("China, India")
    tab.keyboard.press("Enter")
    expect(chips(tab)).to_have_text(["India", "China"])
    expect(tab.locator(".guess")).to_contain_text("“China, India” was read as 2 names")
    tab.get_by_role("button", name="Keep as one name").click()
    expect(chips(tab)).to_have_text(["India", "China, India"])


def test_what_is_typed_or_mended_without_enter_is_downloaded_and_copied(tab, visit):
    visit("sets", example=["China", "Ind"])
    tab.get_by_role("button", name="Edit Ind").click()
    tab.keyboard.type("ia")
    assert [row["name"] for row in downloaded_rows(tab)] == ["China", "India"]
    field(tab).fill("Peru; Japan")
    assert copied(tab, "Copy names").split() == ["China", "India", "Peru", "Japan"]
    field(tab).fill("Brazil")
    tab.get_by_role("link", name="Related").click()
    expect(field(tab, "Entity")).to_be_visible()
    tab.get_by_role("link", name="Sets").click()
    expect(chips(tab).last).to_have_text("Brazil")


def test_going_to_a_second_chip_keeps_the_edit_of_the_first(tab, visit):
    visit("sets", example=["Chin", "Ind"])
    tab.get_by_role("button", name="Edit Chin").click()
    tab.keyboard.type("a")
    tab.get_by_role("button", name="Edit Ind").click()
    tab.keyboard.type("ia\n")
    expect(chips(tab)).to_have_text(["China", "India"])


def test_a_double_click_judges_one_name(tab, visit):
    visit("sets", example=["China", "India"])
    first = suggested(tab).first.inner_text()
    place = tab.locator(".verdict button").first.bounding_box()
    tab.mouse.click(place["x"] + 9, place["y"] + 9)
    expect(suggested(tab).first).not_to_have_text(first)
    tab.mouse.down(click_count=2)  # the second half lands on the next name's button
    tab.mouse.up(click_count=2)
    settled(tab)
    assert chips(tab).all_inner_texts() == ["China", "India", first]


def test_the_buttons_stay_under_the_finger_as_the_chips_wrap(tab, visit, odd_names):
    tab.set_viewport_size(PHONE)
    visit("sets", graph=odd_names.graph, example=TOWNS[0])
    tops, heights = set(), set()
    for _ in range(7):
        settled(tab)
        tops.add(round(tab.locator(".suggestions").bounding_box()["y"]))
        heights.add(tab.locator(".chip-field").first.bounding_box()["height"])
        tab.locator(".verdict button").first.dispatch_event("click")
    assert len(heights) > 2
    assert max(tops) - min(tops) <= 1


def test_on_a_phone_the_verdicts_are_large_and_apart(tab, visit):
    tab.set_viewport_size(PHONE)
    visit("sets", example="China")
    accept, reject = (tab.locator(".verdict button").nth(at).bounding_box() for at in (0, 1))
    assert min(accept["width"], accept["height"], reject["width"], reject["height"]) >= 44
    assert reject["x"] - accept["x"] - accept["width"] >= 7


def test_with_forty_examples_the_first_verdict_is_near(tab, visit, odd_names):
    tab.set_viewport_size(PHONE)
    visit("sets", graph=odd_names.graph, example=TOWNS[:40])
    first = tab.locator(".verdict button").first
    expect(first).to_be_in_viewport(ratio=1)
    tab.locator("main").focus()
    for _ in range(12):
        tab.keyboard.press("Tab")
        if first.evaluate("(button) => button === document.activeElement"):
            break
    else:
        pytest.fail("more than 12 Tabs")
    tab.get_by_role("button", name="37 more").click()
    expect(chips(tab)).to_have_text(TOWNS[:40])


def test_only_spellings_of_one_entity_displace_each_other(tab, visit, odd_names):
    visit("sets", graph=odd_names.graph, example=["Horse", "china"])
    tab.get_by_role("button", name="Reject horse", exact=True).click()
    expect(chips(tab, REJECTED)).to_have_text(["horse"])
    settled(tab)
    expect(chips(tab)).to_have_text(["Horse", "china"])
    field(tab, REJECTED).fill("China")
    tab.keyboard.press("Enter")
    expect(chips(tab)).to_have_text(["Horse"])
    expect(chips(tab, REJECTED)).to_have_text(["horse", "China"])


def test_a_mended_name_is_in_one_list_once(tab, visit):
    visit("sets", example=["china", "Chinna", "Brazl"], **{"not": "brazil"})
    tab.get_by_role("status").get_by_role("button", name="China", exact=True).click()
    expect(chips(tab)).to_have_text(["china", "Brazl"])
    tab.get_by_role("status").get_by_role("button", name="Brazil", exact=True).click()
    expect(chips(tab, REJECTED)).to_have_count(0)
    expect(chips(tab)).to_have_text(["china", "Brazil"])


def test_a_chip_is_edited_in_its_place_by_mouse_or_keyboard(tab, visit):
    visit("sets", example=["China", "Ind", "Peru"])
    tab.get_by_role("button", name="Edit Ind").click()
    tab.keyboard.type("ia\n")
    expect(chips(tab)).to_have_text(["China", "India", "Peru"])
    for key in "ArrowLeft", "Enter", "x", "Escape", "ArrowLeft", "ArrowLeft", "Delete":
        tab.keyboard.press(key)
    expect(chips(tab)).to_have_text(["China", "Peru"])
    tab.keyboard.type("Japan")
    tab.keyboard.press("Tab")
    expect(chips(tab)).to_have_text(["China", "Peru", "Japan"])


def test_every_unknown_name_can_be_mended(tab, visit):
    visit("sets", example=["China", *(f"qqq{number}" for number in range(22)), "Brazl"])
    tab.get_by_text("20 more unknown names").click()
    tab.get_by_role("status").get_by_role("button", name="Brazil", exact=True).click()
    expect(chips(tab).last).to_have_text("Brazil")


def test_a_name_with_two_slips_is_offered_its_spelling(tab, visit):
    visit("sets", example=["China", "Phillipines"])
    tab.get_by_role("status").get_by_role("button", name="Philippines").click()
    expect(chips(tab)).to_have_text(["China", "Philippines"])
