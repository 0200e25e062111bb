"""Tables in the explorer: cells, aspects, paths across tables, and texts never loaded."""

import pytest
from browsing import PHONE, chips, downloaded_rows, settled, suggested
from graphs import names
from playwright.sync_api import expect

SHOP = {
    "customers": "customer_id,country\n1,Peru\n2,Chile\n3,Peru\n4,Japan\n",
    "products": "product_id,name\n51,teapot\n52,cup\n53,spade\n54,rake\n",
    "invoices": "invoice_id,customer_id\n"
    + "".join(f"{101 + at},{1 + at // 2}\n" for at in range(8)),
    "lines": "invoice_id,product_id\n"
    "101,51\n101,52\n102,52\n103,51\n104,52\n105,53\n105,54\n106,54\n107,53\n108,54\n",
}
FILMS = [
    ("Heat", "Mann", "crime", 1995),
    ("Ali", "Mann", "sport", 2001),
    ("Casino", "Scorsese", "crime", 1995),
    ("Hugo", "Scorsese", "family", 2011),
    ("Jaws", "Spielberg", "horror", 1975),
    ("Duel", "Spielberg", "horror", 1971),
]
TICKETS = [
    "The parcel with my new card never arrived.",
    "My card has not arrived after three weeks.",
    "The exchange rate for euros was wrong.",
    "Which exchange rate do you use for dollars?",
    "I forgot the password of the app.",
    "How do I change the password?",
]


@pytest.fixture(scope="module")
def films(new_graph):
    kb = new_graph()
    columns = "title", "director", "genre", "year"
    kb.load_table([dict(zip(columns, film, strict=True)) for film in FILMS], name="title")
    return kb


@pytest.fixture(scope="module")
def shop(new_graph, tmp_path_factory):
    kb, folder = new_graph(), tmp_path_factory.mktemp("shop")
    for table, text in SHOP.items():
        (folder / f"{table}.csv").write_text(text)
    kb.load_tables(folder)
    return kb


@pytest.fixture(scope="module")
def tickets(new_graph):
    kb = new_graph()
    rows = [{"name": f"T{number}", "body": body} for number, body in enumerate(TICKETS)]
    kb.load_table(rows, name="name", text="body")
    return kb


def test_the_starters_on_a_table_are_its_rows(tab, visit, films):
    titles = {title for title, *_ in FILMS}
    for view in "sets", "entity":
        visit(view, graph=films.graph)
        expect(tab.locator(f".starters [href*='/{view}']").first).to_be_visible()
        offered = ", ".join(tab.locator(".starters b").all_inner_texts()).split(", ")
        assert set(offered) <= titles


def test_a_row_shows_its_cells_and_stands_beside_another(tab, visit, films):
    visit("entity", graph=films.graph, name="Heat")
    cells = tab.get_by_role("region", name="Cells").locator("dl > div")
    expect(cells).to_have_count(3)
    assert set(cells.all_text_contents()) == {"directorMann", "genrecrime", "year1995"}

    visit("sets", graph=films.graph, example="Heat")
    casino = tab.locator(".suggestions > li", has_text="Casino")
    expect(casino.locator(".preview")).to_contain_text("director Scorsese")
    casino.locator("summary").click()
    casino.get_by_role("link", name="Set it beside Heat").click()
    table = tab.locator(".side-by-side")
    expect(table.locator("thead th")).to_have_text(["Heat", "Casino"])
    expect(table.locator("tr", has_text="director").locator("td")).to_have_text(
        ["Mann", "Scorsese"]
    )
    assert set(table.locator("mark").all_inner_texts()) == {"crime", "1995"}


def test_aspects_are_switched_and_go_along_to_why(tab, visit, films):
    visit("sets", graph=films.graph, example="Heat")
    tab.get_by_text("Alike by").click()
    tab.get_by_role("button", name="Only director").click()
    expect(suggested(tab)).to_have_text(["Ali"])
    expect(tab.get_by_role("button", name="Alike by director")).to_be_disabled()
    tab.get_by_role("button", name="Use all").click()
    tab.get_by_role("button", name="Alike by director").click()
    expect(tab.locator(".aspects summary")).to_have_text("Alike by all but director")
    expect(suggested(tab)).to_have_text(names(films.suggest("Heat", ignore=["director"])))

    visit("entity", graph=films.graph, name="Heat", by="genre")
    tab.get_by_role("link", name="Why Casino").click()
    expect(tab.locator(".evidence .what")).to_have_text(["genre: crime"])

    visit("sets", graph=films.graph, example="Heat", by="colour")
    expect(tab.get_by_role("alert")).to_contain_text("director")
    tab.get_by_text("Alike by").click()
    tab.get_by_role("button", name="Use all").click()
    expect(suggested(tab).first).to_be_visible()


def test_related_entities_of_a_table_stand_under_their_types(tab, visit, films):
    visit("entity", graph=films.graph, name="Mann")
    column = tab.locator(".column", has_text="Heat")
    expect(column).to_contain_text("Ali")
    expect(column.locator(".name", has_text="Scorsese")).to_have_count(0)


def test_why_draws_the_whole_path_between_two_customers(tab, visit, shop):
    tab.set_viewport_size(PHONE)
    visit("why", graph=shop.graph, a="customer:1", b="customer:2")
    lane = tab.locator(".drawing li", has_text="teapot")
    stops = ["customer 1", "invoice 101", "teapot", "invoice 103", "customer 2"]
    expect(lane.locator(".name:visible")).to_have_text(stops)
    expect(lane.locator(".arrow small:visible")).to_have_count(4)
    assert tab.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_text_that_was_never_loaded_is_asked_with(tab, visit, tickets, films):
    visit("entity", graph=tickets.graph)
    tab.get_by_text("Or ask with a text").click()
    tab.get_by_role("textbox").fill("a poor exchange rate")
    tab.keyboard.press("Enter")
    found = tab.locator(".column li")
    expect(found.first).to_contain_text("exchange rate")
    assert set(found.locator(".name").all_inner_texts()[:2]) == {"T2", "T3"}

    visit("sets", graph=tickets.graph)
    tab.get_by_text("Add a text of your own").click()
    tab.get_by_role("textbox").fill("my card has not come")
    tab.get_by_role("button", name="Ask").click()
    tab.get_by_role("button", name="Accept T1").click()
    expect(chips(tab)).to_have_text(["T1"])
    expect(suggested(tab).first).to_have_text("T0")
    expect(tab.locator(".passage").first).to_have_text(TICKETS[0])
    tab.reload()
    expect(tab.get_by_role("textbox").first).to_have_value("my card has not come")
    assert [row["name"] for row in downloaded_rows(tab)] == ["T1"]

    visit("sets", graph=films.graph, example="Heat")
    expect(chips(tab)).to_have_text(["Heat"])
    settled(tab)
    expect(tab.get_by_text("Add a text of your own")).to_be_hidden()
