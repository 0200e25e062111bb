"""The examples on the API's page run on any graph, and change nothing."""

import json
import re
from urllib.parse import quote, urlencode

import pytest
from playwright.sync_api import expect

from suchlike.knowledge_base import QUESTIONS, WRITES

TOKEN = "correct-horse"
HEADERS = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
PATHS = "ui.specSelectors.specJson().get('paths').toJS()"


@pytest.fixture(scope="module")
def service(start_service, demo):
    with start_service("--graph", demo.graph, env={"SUCHLIKE_TOKEN": TOKEN}) as service:
        yield service


def authorized_operations(tab, address, method):
    """Give the page the token, and return one method's operations by path, in the page's order."""
    tab.goto(address)
    tab.get_by_role("button", name="Authorize", exact=True).click()
    dialog = tab.locator(".modal-ux")
    dialog.get_by_role("textbox").fill(TOKEN)
    dialog.locator("button[type=submit]").click()
    dialog.get_by_role("button", name="Close").click()
    tab.wait_for_function(f"() => !{PATHS}['/api/v1/suggest'].post['x-no-example']")
    described, shown = tab.evaluate(PATHS), tab.locator(f".opblock-{method} [data-path]")
    order = shown.evaluate_all("paths => paths.map(it => it.dataset.path)")
    return {path: described[path][method] for path in order}


def opened(tab, method, path):
    block = tab.locator(f'.opblock-{method}:has([data-path="{path}"])')
    block.locator(".opblock-summary-control").click()
    block.locator(".responses-wrapper").wait_for()  # Execute is shown before the parameters
    return block


def executed(tab, method, path):
    """Click Execute, and return the request. It takes a second, so tests send the rest directly."""
    block = opened(tab, method, path)
    with tab.expect_response(f"**{path}*") as answer:
        block.locator("button.execute").click()
    assert path_answered(answer.value)
    return answer.value.request


def path_answered(answer):
    assert answer.ok and '"error"' not in answer.text(), answer.text()
    return re.search(r"/api/v1/([^?]*)", answer.url)[1]


def query_string(operation):
    """What the page fills in: each parameter's example, or else its default."""
    pairs = []
    for parameter in operation.get("parameters", []):
        value = parameter.get("example")
        value = parameter["schema"].get("default") if value is None else value
        for item in value if isinstance(value, list) else [value]:
            if item not in (None, ""):
                pairs.append((parameter["name"], item if type(item) is str else json.dumps(item)))
    return urlencode(pairs, quote_via=quote)


def test_every_question_has_an_example_behind_a_token(tab, service):
    operations = authorized_operations(tab, f"{service.url}/api/v1/docs", "get")
    urls = {path: f"{service.url}{path}?{query_string(it)}" for path, it in operations.items()}
    for path in "/api/v1/suggest", "/api/v1/related":
        assert executed(tab, "get", path).url == urls[path]
    ran = [path_answered(tab.request.get(url, headers=HEADERS)) for url in urls.values()]
    assert ran == [*QUESTIONS, "health"]


def test_the_examples_fit_a_bare_taxonomy_and_leave_it_as_it_was(tab, service, kb):
    kb.load_isa([(name, "tree") for name in ("oak", "elm", "ash", "fir", "yew")])
    kb.edit.hide("yew")
    before = kb.suggest("oak"), kb.edit.list(), kb.lists()
    operations = authorized_operations(tab, f"{service.url}/api/v1/docs?graph={kb.graph}", "post")
    bodies = {
        path: operation["requestBody"]["content"]["application/json"]["example"]
        for path, operation in operations.items()
        if not operation.get("x-no-example")
    }
    assert executed(tab, "post", "/api/v1/suggest").post_data_json == bodies["/api/v1/suggest"]
    related = opened(tab, "post", "/api/v1/related")
    expect(related.get_by_text("There is no example")).to_be_visible()
    expect(related.locator("button.execute")).to_have_count(0)

    ran = [
        path_answered(tab.request.post(service.url + path, data=json.dumps(body), headers=HEADERS))
        for path, body in bodies.items()
    ]
    every = {it.route for it in (QUESTIONS | WRITES).values()} | {"batch"}
    assert every - set(ran) == {"related", "links"}
    assert (kb.suggest("oak"), kb.edit.list(), kb.lists()) == before
