"""Completing a set in the explorer."""

import re

from browsing import chips, copied, downloaded_rows, field, settled, suggested
from graphs import names
from playwright.sync_api import expect

from suchlike.cli.demo import SAMPLE
from suchlike.results.sets import DOUBTFUL


def test_a_set_is_built_from_the_keyboard_alone(tab, service_url, demo):
    tab.goto(service_url)
    expect(field(tab)).to_be_focused()
    tab.keyboard.type("chin")
    option = tab.get_by_role("option", name="China", exact=True)
    expect(option).to_be_visible()
    expect(field(tab)).to_have_attribute("aria-expanded", "true")
    tab.keyboard.press("ArrowDown")
    expect(option).to_have_attribute("aria-selected", "true")
    expect(field(tab)).to_have_attribute("aria-activedescendant", option.get_attribute("id"))
    tab.keyboard.press("Enter")
    expect(field(tab)).to_have_attribute("aria-expanded", "false")
    tab.keyboard.type("India\nPear\n")
    expect(chips(tab)).to_have_text(["China", "India", "Pear"])
    tab.keyboard.press("Backspace")
    expect(suggested(tab)).to_have_text(names(demo.suggest(["China", "India"])))


def test_accepting_and_rejecting_change_the_list_and_can_be_undone(tab, visit, demo):
    first = names(demo.suggest(["China", "India"]))
    second = names(demo.suggest(["China", "India", first[0]]))
    third = names(demo.suggest(["China", "India", first[0]], negatives=[second[1]]))
    visit("sets", example=["China", "India"])
    tab.get_by_role("button", name=f"Accept {first[0]}").press("Enter")
    expect(suggested(tab)).to_have_text(second)
    expect(tab.get_by_role("button", name=f"Accept {second[0]}")).to_be_focused()
    tab.get_by_role("button", name=f"Reject {second[1]}").click()
    expect(suggested(tab)).to_have_text(third)
    tab.reload()
    expect(chips(tab, "Names that do not belong")).to_have_text([second[1]])
    tab.go_back()
    expect(suggested(tab)).to_have_text(second)
    tab.go_forward()
    expect(suggested(tab)).to_have_text(third)


def test_pasted_lines_become_examples_that_are_named_and_checked(tab, visit, demo):
    visit("sets")
    field(tab).focus()
    tab.evaluate("navigator.clipboard.writeText('China\\r\\n\\r\\n India\\tBrazil\\nPear\\n')")
    tab.keyboard.press("ControlOrMeta+v")
    expect(chips(tab)).to_have_text(["China", "India", "Brazil", "Pear"])
    expect(tab.locator("aside")).to_contain_text("Pear stands out")
    tab.get_by_role("button", name="Remove Pear").click()
    expect(tab.locator("aside")).to_contain_text(re.compile("BRIC country3 of 3"))
    reason = demo.suggest(["China", "India", "Brazil"])[0].concepts[0]
    expect(tab.locator(".reasons span").first).to_have_text(f"{reason.name} {reason.share:.0%}")


def test_picking_a_sense_keeps_to_it(tab, visit, demo):
    visit("sets", example=["Apple", "Orange"])
    tab.locator(".senses").get_by_role("link", name="company").click()
    companies = names(demo.suggest(["Apple", "Orange"], concept="company"))
    expect(suggested(tab)).to_have_text(companies)
    expect(tab.locator(".senses").get_by_role("link", name="fruit")).to_be_visible()
    tab.get_by_role("link", name="Allow any concept").click()
    expect(suggested(tab).filter(has_text="Lemon")).to_be_visible()


def test_unknown_names_offer_spellings_and_a_split_at_commas(tab, visit):
    visit("sets", example="China, Brazl")
    tab.get_by_role("button", name="2 separate names").click()
    expect(tab.get_by_role("status")).to_contain_text("Brazl is in your list, but")
    expect(tab.locator(".chip.unknown span")).to_have_text(["Brazl"])
    tab.get_by_role("status").get_by_role("button", name="Brazil").click()
    expect(chips(tab)).to_have_text(["China", "Brazil"])
    expect(tab.get_by_role("status")).to_have_count(0)


def test_two_models_stand_side_by_side(tab, visit, demo):
    visit("sets", example=["China", "India"])
    tab.get_by_label("Compare with").select_option("prm+fg+no")
    ours, theirs = (
        names(demo.suggest(["China", "India"], model=m)) for m in ("default", "prm+fg+no")
    )
    expect(suggested(tab)).to_have_text(ours + theirs)
    expect(tab.get_by_text("only here")).to_have_count(len({*ours} ^ {*theirs}))


def test_a_hundred_names_can_be_copied_downloaded_and_made_a_query(tab, visit, kb):
    towns = [f"town_{number}" for number in range(120)]
    kb.load_isa([(town, "place", 200 - number) for number, town in enumerate(towns)])
    visit("sets", graph=kb.graph, example=towns[:3])
    tab.get_by_label("How many").select_option("100")
    expect(suggested(tab)).to_have_count(100)
    assert [row["name"] for row in downloaded_rows(tab)] == towns[:3]
    tab.get_by_label("Add the unchecked suggestions").check()
    expected = towns[:3] + names(kb.suggest(towns[:3], limit=100))
    rows = downloaded_rows(tab)
    assert [row["name"] for row in rows] == expected
    assert [row["role"] for row in rows] == 3 * ["example"] + 100 * ["suggestion"]

    spaced = [name.replace("_", " ") for name in expected]
    tab.get_by_text("As an OR query").click()
    expect(tab.locator(".query")).to_have_text(" OR ".join(f'"{name}"' for name in spaced))
    tab.get_by_label("Write their underscores as spaces").check()
    assert copied(tab, "Copy names").splitlines() == towns[:3] + spaced[3:]


def test_no_name_leaves_as_a_formula_and_unknown_names_leave_as_typed(tab, visit):
    visit("sets", example=["china", "=1+1", "Zoë"])
    cells = ["china", "'=1+1", "Zoë"]
    assert [row["name"] for row in downloaded_rows(tab)] == cells
    assert copied(tab, "Copy names").splitlines() == cells


def test_a_file_taken_while_the_list_reloads_lacks_the_rejected_name(tab, visit):
    visit("sets", example=["China", "India"])
    tab.get_by_label("Add the unchecked suggestions").check()
    first = suggested(tab).first.inner_text()
    held = []
    tab.route("**/suggest", lambda route: held.append(route))
    tab.get_by_role("button", name=f"Reject {first}").click()
    taken = [row["name"] for row in downloaded_rows(tab)]
    assert suggested(tab).first.inner_text() == first
    assert len(taken) == 12
    assert first not in taken
    for route in held:
        route.continue_()


def test_patterns_are_downloaded_under_a_label(tab, visit, demo):
    visit("sets", example=["China", "India"])
    tab.get_by_label("Label").fill("GPE")
    with tab.expect_download() as download:
        tab.get_by_role("button", name="spaCy patterns").click()
    expected = demo.gazetteer(["China", "India"], format="spacy", label="GPE", accepted=True)
    assert download.value.path().read_text() == expected.content


def test_a_sense_that_leaves_nothing_is_named_as_the_cause(tab, visit, kb):
    kb.load_isa([("oak", "tree"), ("elm", "tree"), ("pike", "fish")])
    visit("sets", graph=kb.graph, example="pike", concept="fish")
    field(tab).fill("oak")
    tab.keyboard.press("Enter")
    settled(tab)
    expect(tab.locator(".empty")).to_contain_text("No other member of “fish”")
    expect(tab.locator(".senses")).to_contain_text("does not fit oak")
    tab.get_by_role("link", name="Allow any concept").click()
    expect(suggested(tab)).to_have_text(["elm"])


def test_work_in_progress_survives_other_views_and_a_closed_window(tab, visit, service_url):
    visit("sets")
    field(tab).press_sequentially("China\nIndia\n")
    tab.get_by_role("link", name="Related").click()
    expect(field(tab, "Entity")).to_be_visible()
    tab.get_by_role("link", name="Sets").click()
    expect(chips(tab)).to_have_text(["China", "India"])

    later = tab.context.new_page()
    tab.close()
    later.goto(service_url)
    expect(chips(later)).to_have_text(["China", "India"])
    later.get_by_role("link", name="Sets").click()
    recent = later.locator(".starters", has_text="Recent work")
    expect(recent.locator("b")).to_have_text(["China, India"])


def test_copying_works_without_the_clipboard_api(tab, visit):
    visit("sets", example="Pear")
    tab.evaluate(
        "() => { window.real = navigator.clipboard; delete Navigator.prototype.clipboard }"
    )
    tab.get_by_role("button", name="Copy names").click()
    expect(tab.get_by_role("button", name="Copied")).to_be_visible()
    assert tab.evaluate("real.readText()") == "Pear\n"


def test_a_late_answer_does_not_replace_a_newer_one(tab, visit, demo):
    # The first answer is held back after it has arrived, when cancelling can no longer stop it.
    tab.add_init_script("""
        const read = Response.prototype.json;
        Response.prototype.json = async function () {
          const body = await read.call(this);
          if (body.model && !window.release) await new Promise((go) => (window.release = go));
          return body;
        };
    """)
    visit("sets", example="Pear")
    tab.wait_for_function("() => Boolean(window.release)")
    visit("sets", graph=demo.graph, example="China")
    expect(suggested(tab)).to_have_text(names(demo.suggest(["China"])))
    tab.evaluate("() => { release(); return new Promise((done) => setTimeout(done, 50)); }")
    assert suggested(tab).all_inner_texts() == names(demo.suggest(["China"]))
    assert copied(tab, "Copy names").startswith("China\n")


def test_two_outliers_are_both_named(tab, visit):
    visit("sets", example=["China", "India", "Brazil", "Japan", "Mexico", "Hammer", "Violin"])
    odd = tab.locator(".card", has_text="Odd one out")
    expect(odd).to_contain_text("Hammer stands out")
    expect(odd).to_contain_text("Violin stands out")


def test_a_line_marks_where_confidence_ends(tab, visit, demo):
    answer = demo.suggest(["Mercury", "Venus", "Mars"], limit=50)
    last_likely = max(place for place, it in enumerate(answer) if it.confidence >= DOUBTFUL)
    visit("sets", example=answer.names, limit=50)
    row = tab.locator(".suggestions > li", has=tab.locator(".set-end"))
    expect(row.locator(".what")).to_have_text(answer[last_likely + 1].name)


def test_a_term_from_plain_text_shows_its_evidence_and_a_sentence(tab, visit, kb):
    kb.load_corpus(SAMPLE / "daybook.txt")
    best = kb.suggest(["linen", "tweed", "velvet"])[0]
    visit("sets", graph=kb.graph, example=["linen", "tweed", "velvet"])
    reasons = tab.locator(".reasons").first
    expect(reasons.locator("q mark").first).to_have_text(best.name)
    reasons.locator("summary").click()
    expect(reasons.locator("li")).to_contain_text([reason.wording for reason in best.evidence])
    assert reasons.locator("blockquote").first.inner_text() in (SAMPLE / "daybook.txt").read_text()


def test_an_excerpt_is_around_the_name_also_in_its_plural(tab, visit):
    visit("sets")
    sentence = "It was seen in many of the people who took part, " * 2 + "with C7 deficiencies."
    excerpt = tab.evaluate(
        "async (it) => (await import('/static/views/highlight.js')).excerpt(it, 'C7 deficiency')",
        sentence,
    )
    assert excerpt.startswith("…") and excerpt.endswith("C7 deficiencies.")
