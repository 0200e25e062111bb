"""What all the explorer's views share: graphs, empty and error states, the token, the layout."""

from browsing import field, settled, suggested
from playwright.sync_api import expect


def test_every_view_offers_a_start_that_has_an_answer(tab, visit):
    visit("sets")
    for view, answer in ("Sets", ".suggestions"), ("Related", ".column"), ("Why", ".evidence"):
        tab.get_by_role("navigation").get_by_role("link", name=view).click()
        expect(tab.locator("nav [aria-current]")).to_have_text(view)
        tab.locator(".starters a").first.click()
        expect(tab.locator(answer).first).to_be_visible()


def test_a_graph_says_what_it_lacks_and_what_it_can_do(tab, visit, new_graph):
    pairs, taxonomy = new_graph(), new_graph()
    taxonomy = taxonomy.using(f"{taxonomy.graph} Jo's")
    pairs.load_related([("salt", "pepper", 1)])
    taxonomy.load_isa([("salt", "spice", 1)])
    visit("sets", graph="nowhere")
    expect(tab.locator("main")).to_contain_text("There is no graph “nowhere”")
    tab.get_by_label("Graph").select_option(pairs.graph)
    tab.get_by_role("link", name="see what is related to a name").click()
    expect(tab.locator(".starters")).to_contain_text("salt")
    tab.get_by_label("Graph").select_option(taxonomy.graph)
    expect(tab.locator(".empty")).to_contain_text("It holds only a taxonomy")
    expect(tab.locator("main")).not_to_contain_text("suchlike")
    visit("why", graph=taxonomy.graph, a="salt", b="spice")
    expect(tab.locator(".verdict-line")).to_contain_text("joined by a path")


def test_no_message_tells_the_reader_to_run_a_command(tab, visit):
    visit("sets")
    for message, shown in {
        'The index of "a. b" is damaged. `suchlike db reindex` rebuilds it.': (
            'The index of "a. b" is damaged.'
        ),
        '"ls --all" is no term. Declare it with --vocabulary. Did you mean ls?': (
            '"ls --all" is no term. Did you mean ls?'
        ),
    }.items():
        script = "async (it) => (await import('/static/api.js')).withoutCommands(it)"
        assert tab.evaluate(script, message) == shown


def test_only_models_and_measures_that_can_answer_are_offered(tab, visit, kb):
    rows = [("Heat", "Mann"), ("Thief", "Mann"), ("Jaws", "Spielberg"), ("Duel", "Spielberg")]
    kb.load_table([{"title": title, "director": name} for title, name in rows], name="title")
    kb.load_isa([("oak", "tree"), ("elm", "tree")], source="trees")
    visit("sets", graph=kb.graph, example="oak")
    tab.get_by_label("Compare with").select_option("knn")
    expect(suggested(tab)).to_have_text(["elm", "elm"])
    visit("sets", graph=kb.graph, example="Heat", compare="knn")
    expect(tab.locator(".notice")).to_contain_text("The other model has no answer to compare")
    expect(suggested(tab).first).to_have_text("Thief")
    tab.get_by_label("Compare with").select_option("")
    for label in "Compare with", "Model":
        expect(tab.get_by_role("combobox", name=label)).to_be_hidden()
    for view, state in ("entity", {"name": "Heat"}), ("why", {"a": "Heat", "b": "Thief"}):
        visit(view, graph=kb.graph, **state)
        expect(tab.locator(".column, .evidence").first).to_be_visible()
        expect(tab.get_by_label("Measure")).to_be_hidden()


def test_a_failure_is_explained_and_can_be_tried_again(tab, visit):
    visit("sets", example="China", model="best")
    expect(tab.get_by_role("alert")).to_contain_text('There is no model "best"')
    tab.route("**/suggest", lambda route: route.abort(), times=1)
    tab.get_by_label("Model").select_option("default")
    expect(tab.get_by_role("alert")).to_contain_text("The service cannot be reached")
    tab.get_by_role("button", name="Try again").click()
    expect(tab.locator(".suggestions")).to_contain_text("India")


def test_an_address_that_changes_just_as_a_view_opens_is_not_lost(tab, visit):
    tab.add_init_script(
        """const read = Response.prototype.json;
        Response.prototype.json = async function () {
          const answer = await read.call(this);
          if (this.url.includes("/sources") && location.hash.startsWith("#/sets")) {
            location.hash = "#/entity?name=Brad+Pitt";
          }
          return answer;
        };"""
    )
    visit("sets", example="China")
    settled(tab)
    assert "#/entity" in tab.url
    expect(tab.locator(".columns")).to_be_visible()


def test_a_token_is_asked_for_until_it_is_right_and_then_kept(tab, start_service, demo):
    with start_service("--graph", demo.graph, env={"SUCHLIKE_TOKEN": "open sesame"}) as service:
        tab.goto(f"{service.url}/#/sets?example=China")
        token, refusal = tab.get_by_label("Token", exact=True), tab.get_by_text("was refused")
        expect(token).to_be_focused()
        expect(refusal).to_be_hidden()
        tab.keyboard.press("Escape")
        expect(tab.get_by_role("alert")).to_contain_text("Whoever runs it can give you one")
        tab.get_by_role("button", name="Enter the token").click()
        expect(token).to_be_focused()
        tab.keyboard.type("open barley\n")
        expect(refusal).to_be_visible()
        tab.keyboard.type("open sesame\n")
        expect(tab.locator(".suggestions")).to_contain_text("India")
        tab.reload()
        expect(tab.locator(".suggestions")).to_contain_text("India")
        assert "sesame" not in tab.url


def test_no_view_is_wider_than_a_phone(tab, visit):
    tab.set_viewport_size({"width": 320, "height": 640})
    for view, state, last in [
        ("sets", {"example": ["China", "India", "x" * 200], "compare": "knn"}, ".comparison"),
        ("entity", {"name": "Brad Pitt"}, ".columns"),
        ("why", {"a": "Brad Pitt", "b": "Backstreet Boys"}, ".drawing li"),
    ]:
        visit(view, **state)
        expect(tab.locator(last).first).to_be_visible()
        expect(tab.locator("[aria-busy]")).to_have_count(0)
        assert tab.evaluate("document.documentElement.scrollWidth") == 320, view


def test_the_colours_follow_the_system(tab, visit):
    def brightness():
        colour = tab.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/g)")
        return sum(map(int, colour)) / (3 * 255)

    visit("sets")
    assert brightness() > 0.8
    tab.emulate_media(color_scheme="dark")
    assert brightness() < 0.2


def test_the_page_follows_loads_and_keeps_the_readers_work(tab, visit, new_graph):
    kb, other = new_graph(), new_graph()
    kb.load_isa([("oak", "tree", 3), ("ash", "tree", 2)], source="first")
    visit("sets", graph=kb.graph, example=["oak", "elm"])
    expect(tab.locator(".chip.unknown")).to_be_visible()
    tab.get_by_title("Why ash").click()
    field(tab).fill("half typ")
    kb.load_isa([("elm", "tree", 3), ("yew", "tree", 1)], source="second")
    other.load_isa([("pike", "fish")])
    expect(suggested(tab)).to_have_text(["ash", "yew"])
    expect(tab.locator(".chip.unknown")).to_have_count(0)
    expect(tab.get_by_label("Graph")).to_contain_text(other.graph)
    expect(field(tab)).to_be_focused()
    expect(field(tab)).to_have_value("half typ")
    expect(tab.locator(".reasons[open] summary")).to_have_attribute("title", "Why ash")

    field(tab).clear()
    tab.get_by_role("button", name="Accept yew").focus()
    kb.edit.hide("ash")
    expect(suggested(tab)).to_have_text(["yew"])
    expect(tab.get_by_role("button", name="Accept yew")).to_be_focused()


def test_a_public_service_offers_no_edits_or_saved_lists(tab, start_service, demo):
    refused = []
    tab.on("response", lambda response: response.ok or refused.append(response.url))
    with start_service("--graph", demo.graph, "--public") as service:
        tab.goto(service.url)
        tab.locator(".starters a").first.click()
        expect(tab.get_by_role("button", name="Copy link")).to_be_visible()
        expect(tab.get_by_role("button", name="Save list")).to_have_count(0)
        expect(tab.get_by_role("navigation").get_by_role("link")).to_have_count(3)
        for view, last in [
            ("sets?example=China", ".suggestions"),
            ("entity?name=Brad+Pitt", ".columns"),
            ("why?a=Brad+Pitt&b=Fight+Club", ".evidence"),
        ]:
            tab.goto(f"{service.url}/#/{view}")
            expect(tab.locator(last)).to_be_visible()
            assert tab.locator(".correction, button:text-is('Correct')").count() == 0
    assert refused == []
