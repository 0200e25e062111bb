"""The guide and the procedures, in the managed server's Neo4j Browser."""

from pathlib import Path

import lxml.html
import pytest
from playwright.sync_api import expect

from suchlike.cypher.server.managed import ManagedServer
from suchlike.web.app import create_app


@pytest.fixture(scope="module")
def access(neo4j_environment, procedures):
    status = ManagedServer(Path(neo4j_environment["SUCHLIKE_HOME"])).status()
    return status or pytest.skip("only the managed server is sure to have Browser")


def queries(kb):
    guide = create_app(kb).test_client().get("/guide").text
    return [block.text_content() for block in lxml.html.fromstring(guide).find_class("runnable")]


def test_every_query_of_the_guide_has_an_answer_on_the_sample(access, demo, cypher):
    answers = [cypher(query) for query in queries(demo) if not query.startswith(":")]
    assert len(answers) == 7
    assert all(answers)
    cameo = "He has made cameo appearances on Saturday Night Live."
    assert ["Brad Pitt", "Saturday Night Live", cameo] in answers[-1]


def test_the_graphs_name_stays_text_in_the_guide(kb, cypher):
    kb = kb.using(kb.graph + """ "}) it's </pre><b> &amp; \\u0022 é 😀 \\""")
    kb.load_isa([("oak", "tree", 1)])
    assert sorted(cypher(queries(kb)[0])) == [["oak", 1], ["tree", 1]]


def test_browser_plays_the_guide_and_draws_its_paths(access, chromium, service_url):
    page = chromium.new_page(viewport={"width": 1280, "height": 1600})
    page.set_default_timeout(60_000)
    page.goto(access.browser_url)
    page.get_by_test_id("username").fill(access.username)
    page.get_by_test_id("password").fill(access.password)
    page.get_by_test_id("connect").click()
    expect(page.get_by_text("You are connected").first).to_be_visible()

    editor = page.locator("#monaco-main-editor")
    editor.click()
    page.keyboard.insert_text(f":play {service_url}/guide")
    page.keyboard.press("ControlOrMeta+Enter")
    guide = page.get_by_test_id("frame").filter(has_text=f"{service_url}/guide")
    expect(guide.get_by_role("heading")).to_have_text("suchlike in Neo4j Browser")
    guide.get_by_label("6", exact=True).click()
    for place, query in enumerate([":config", "custom.suchlike.paths"]):  # from top to bottom
        guide.locator(".runnable").nth(place).click()
        expect(editor).to_contain_text(query)
        editor.click()
        page.keyboard.press("ControlOrMeta+Enter")
        expect(editor).not_to_contain_text(query)

    drawing = page.get_by_test_id("frame").first
    expect(drawing.locator("svg .node", has_text="Brad Pitt")).to_be_visible()
    expect(drawing.locator("svg .relationship", has_text="MENTIONS").first).to_be_attached()
    expect(drawing.locator("svg .relationship", has_text="RELATED")).to_have_count(0)
