"""Saved lists and corrections in the explorer."""

import pytest
from browsing import chips, field, settled, suggested
from graphs import FRUIT, names
from playwright.sync_api import expect

TREES = ["oak", "elm", "ash", "fir", "yew", "oakwood", "shoe"]


@pytest.fixture
def wood(kb):
    kb.load_isa([(name, "tree", 10 - place) for place, name in enumerate(TREES)])
    return kb


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).last.click()


def saved(tab):
    expect(tab.locator(".save-state")).to_have_text("Saved")


def answer_dialog(tab, text, action):
    tab.get_by_role("dialog").locator("input").fill(text)
    tab.get_by_role("dialog").get_by_role("button", name=action).press("Enter")


def stored(kb):
    return {each.name: (each.accepted, each.rejected) for each in kb.lists()}


def test_a_list_is_saved_reopened_renamed_and_deleted(tab, visit, wood):
    visit("sets", graph=wood.graph, example="oak")
    field(tab).fill("Ent")  # without Enter
    press(tab, "Save list")
    answer_dialog(tab, "my <wood>", "Save")
    saved(tab)
    press(tab, "Accept elm")
    press(tab, "Reject shoe")
    saved(tab)
    assert stored(wood) == {"my <wood>": (["oak", "Ent", "elm"], ["shoe"])}

    press(tab, "New list")
    tab.locator(".starters", has_text="Saved lists").get_by_role("link").click()
    expect(chips(tab)).to_have_text(["oak", "Ent", "elm"])
    press(tab, "Rename")
    answer_dialog(tab, "copse", "Rename")
    expect(tab.get_by_role("heading", level=1)).to_have_text("copse")
    settled(tab)
    press(tab, "Copy link")
    expect(tab.get_by_role("button", name="Copied")).to_be_visible()
    assert "list=copse" in tab.evaluate("navigator.clipboard.readText()")

    press(tab, "Delete")
    tab.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(tab.get_by_role("button", name="Save list")).to_be_visible()
    expect(chips(tab)).to_have_text(["oak", "Ent", "elm"])
    assert stored(wood) == {}


def test_two_people_who_edit_one_list_lose_nothing(tab, visit, wood):
    wood.save_list("wood", accept=["oak"])
    visit("sets", graph=wood.graph, list="wood")
    expect(suggested(tab).first).to_be_visible()
    wood.save_list("wood", accept=["fir"], reject=["shoe"])
    press(tab, "Accept elm")
    expect(chips(tab)).to_have_text(["oak", "fir", "elm"])
    saved(tab)
    assert stored(wood) == {"wood": (["oak", "fir", "elm"], ["shoe"])}


def test_a_verdict_that_cannot_be_saved_says_so_and_is_kept(tab, visit, wood):
    wood.save_list("wood", accept=["oak"])
    tab.on("dialog", lambda warning: warning.accept())  # against leaving the page
    visit("sets", graph=wood.graph)
    tab.locator(".starters", has_text="Saved lists").get_by_role("link").click()
    tab.route("**/lists/save", lambda route: route.abort())
    press(tab, "Accept elm")
    expect(tab.get_by_role("alert")).to_contain_text("not saved")
    tab.go_back()
    expect(tab.locator(".starters", has_text="Saved lists")).to_contain_text("not saved")
    for come_back in tab.go_forward, tab.reload:
        come_back()
        expect(tab.locator(".save-state")).to_have_text("Not saved")
        expect(chips(tab)).to_have_text(["oak", "elm"])
    tab.unroute("**/lists/save")
    press(tab, "Try again")
    saved(tab)
    assert stored(wood) == {"wood": (["oak", "elm"], [])}

    wood.rename_list("wood", "copse")
    field(tab).press_sequentially("yew\n")
    press(tab, "Go on with an unsaved copy")
    expect(chips(tab)).to_have_text(["oak", "elm", "yew"])
    assert list(stored(wood)) == ["copse"]


def test_backspace_marks_a_shared_name_before_it_removes_it_and_undo_restores_it(tab, visit, wood):
    wood.save_list("wood", accept=["oak", "elm", "ash"], reject=["shoe"])
    visit("sets", graph=wood.graph, list="wood")
    field(tab).press("Backspace")
    expect(tab.get_by_role("button", name="Edit ash")).to_be_focused()
    assert chips(tab).count() == 3
    tab.keyboard.press("Backspace")
    expect(chips(tab)).to_have_text(["oak", "elm"])
    field(tab).press_sequentially("shoe\n")
    expect(chips(tab)).to_have_text(["oak", "elm", "shoe"])
    for _ in range(2):
        press(tab, "Undo your last change to this list")
    expect(chips(tab)).to_have_text(["oak", "elm", "ash"])
    saved(tab)
    assert stored(wood) == {"wood": (["oak", "elm", "ash"], ["shoe"])}


def test_a_verdict_that_is_refused_can_be_undone(tab, visit, wood):
    wood.save_list("wood", accept=["oak"])
    visit("sets", graph=wood.graph, list="wood")
    field(tab).fill("x" * 1001)
    tab.keyboard.press("Enter")
    expect(tab.locator(".save-state")).to_have_text("Not saved")
    press(tab, "Undo your last change to this list")
    saved(tab)
    expect(chips(tab)).to_have_text(["oak"])


def test_another_spelling_of_a_saved_name_loses_no_verdict(tab, visit, wood):
    wood.save_list("wood", accept=["oak", "elm"], reject=["shoe"])
    visit("sets", graph=wood.graph, list="wood")
    field(tab).press_sequentially("Oak\nShoe\n")
    expect(chips(tab, "Names that do not belong")).to_have_count(0)
    expect(chips(tab)).to_have_text(["oak", "elm", "shoe"], ignore_case=True)
    tab.get_by_role("button", name="Edit elm").click()
    field(tab).fill("Elm")
    tab.keyboard.press("Enter")
    for _ in range(3):
        saved(tab)
        settled(tab)
        press(tab, "Undo your last change to this list")
    expect(chips(tab)).to_have_count(2)
    saved(tab)
    accepted, rejected = stored(wood)["wood"]
    assert (sorted(accepted), rejected) == (["elm", "oak"], ["shoe"])


def test_a_list_keeps_its_sense_and_joins_a_concept_only_when_asked(tab, visit, kb):
    kb.load_isa(FRUIT)
    visit("sets", graph=kb.graph, example=["apple", "intel"], concept="company")
    press(tab, "Save list")
    answer_dialog(tab, "fruit", "Save")
    saved(tab)
    visit("sets", graph=kb.graph, list="fruit")
    expect(tab.locator(".senses b")).to_have_text("company")
    assert kb.lists()[0].concept == "company"
    tab.get_by_role("link", name="Allow any concept").click()
    expect(suggested(tab)).to_contain_text(["pear"])
    saved(tab)
    assert kb.lists()[0].concept is None
    assert names(kb.entity("intel").concepts) == ["company"]

    press(tab, "Put into a concept…")
    answer_dialog(tab, "fruit", "Put them in")
    expect(tab.locator("#receipt")).to_contain_text("to “fruit”")
    assert "fruit" in names(kb.entity("intel").concepts)
    press(tab, "Undo")
    expect(tab.locator("#receipt")).to_contain_text("Undone")
    assert names(kb.entity("intel").concepts) == ["company"]


def test_one_of_two_facts_between_the_same_names_is_removed_alone(tab, visit, kb):
    films = [
        {"title": "Unforgiven", "director": "Clint Eastwood", "cast": "Clint Eastwood"},
        {"title": "Sully", "director": "Clint Eastwood", "cast": "Tom Hanks"},
        {"title": "Dirty Harry", "director": "Don Siegel", "cast": "Clint Eastwood"},
    ]
    kb.load_table(films, name="title")
    visit("why", graph=kb.graph, a="Unforgiven", b="Clint Eastwood")
    expect(tab.locator(".arrow small")).to_contain_text(["cast", "director"])
    visit("entity", graph=kb.graph, name="Unforgiven")
    press(tab, "Correct")
    press(tab, "Remove “cast” between Unforgiven and Clint Eastwood")
    expect(tab.locator(".facts i")).to_have_text(["director"])


def test_a_wrong_reason_is_removed_a_name_hidden_two_merged_and_each_undone(tab, visit, wood):
    def correct(name, button):
        settled(tab)
        tab.get_by_title(f"Why {name}", exact=True).click()
        tab.locator(".reasons[open]").get_by_role("button", name=button).click()

    visit("sets", graph=wood.graph, example="oak")
    correct("shoe", "Remove what joins shoe and tree")
    expect(suggested(tab)).to_have_text(TREES[1:-1])
    press(tab, "Undo")
    expect(suggested(tab)).to_have_text(TREES[1:])
    correct("shoe", "Hide this name")
    expect(suggested(tab)).to_have_text(TREES[1:-1])
    correct("oakwood", "Merge into")
    answer_dialog(tab, "oka", "Merge")
    expect(tab.get_by_role("dialog").get_by_role("alert")).to_contain_text("oak")
    answer_dialog(tab, "oak", "Merge")
    expect(suggested(tab)).to_have_text(TREES[1:-2])
    assert names(wood.suggest("oak")) == TREES[1:-2]

    tab.get_by_role("link", name="Edits").click()
    expect(tab.locator(".edits .what")).to_have_text(["Merged “oakwood” into “oak”", "Hid “shoe”"])
    tab.locator(".edits").get_by_role("button", name="Undo").last.click()
    expect(tab.locator(".edits li")).to_have_count(1)
    assert "shoe" in names(wood.suggest("oak"))


def test_an_entity_is_corrected_on_its_page(tab, visit, wood):
    visit("entity", graph=wood.graph, name="shoe")
    press(tab, "Correct")
    press(tab, "Add a concept…")
    answer_dialog(tab, "footwear", "Add")
    expect(tab.locator(".cloud .name")).to_have_count(2)
    press(tab, "Remove what joins shoe and tree")
    expect(tab.locator(".cloud .name")).to_have_text(["footwear"])
