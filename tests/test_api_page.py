"""The examples on the API's page run on any graph, and change nothing."""

import json
import re

import pytest
from playwright.sync_api import Locator, expect

from suchlike.knowledge_base import QUESTIONS, WRITES

TOKEN = "correct-horse"
# By path, in the page's order.
POSTED_EXAMPLES = """() => Object.fromEntries(
    [...document.querySelectorAll(".opblock-post [data-path]")]
        .map(({ dataset: { path } }) => [path, ui.specSelectors.specJson().getIn(
            ["paths", path, "post", "requestBody", "content", "application/json", "example"])])
        .filter(([, example]) => example)
        .map(([path, example]) => [path, example.toJS()]))"""


@pytest.fixture(scope="module")
def service(start_service, demo):
    with start_service("--graph", demo.graph, env={"SUCHLIKE_TOKEN": TOKEN}) as service:
        yield service


def authorize(tab, address):
    tab.goto(address)
    tab.get_by_role("button", name="Authorize", exact=True).click()
    dialog = tab.locator(".modal-ux")
    dialog.get_by_role("textbox").fill(TOKEN)
    dialog.locator("button[type=submit]").click()
    dialog.get_by_role("button", name="Close").click()
    tab.wait_for_function(f"() => '/api/v1/suggest' in ({POSTED_EXAMPLES})()")


def execute(tab, operation, click=lambda button: button.dispatch_event("click")):
    """Return the answer to an operation's example. A real click waits for every animation."""
    summary = operation.locator(".opblock-summary-control")
    click(summary)
    operation.locator(".responses-wrapper").wait_for()  # Execute is shown before the parameters
    with tab.expect_response("**/api/v1/**") as answer:
        click(operation.locator("button.execute"))
    click(summary)
    return answer.value


def path_answered(answer):
    assert answer.ok and '"error"' not in answer.text(), answer.text()
    return re.search(r"/api/v1/([^?]*)", answer.url)[1]


def test_every_question_has_an_example_behind_a_token(tab, service):
    authorize(tab, f"{service.url}/api/v1/docs")
    answers = [execute(tab, operation) for operation in tab.locator(".opblock-get").all()]
    assert list(map(path_answered, answers)) == [*QUESTIONS, "health"]


def test_the_examples_fit_a_bare_taxonomy_and_leave_it_as_it_was(tab, service, kb):
    kb.load_isa([(name, "tree") for name in ("oak", "elm", "ash", "fir", "yew")])
    kb.edit.hide("yew")
    before = kb.suggest("oak"), kb.edit.list(), kb.lists()
    authorize(tab, f"{service.url}/api/v1/docs?graph={kb.graph}")
    examples = tab.evaluate(POSTED_EXAMPLES)

    operations = tab.locator(".opblock-post")
    first = execute(tab, operations.first, Locator.click)
    assert first.request.post_data_json == examples[f"/api/v1/{path_answered(first)}"]
    related = operations.filter(has=tab.locator('[data-path="/api/v1/related"]'))
    related.locator(".opblock-summary-control").click()
    expect(related.get_by_text("There is no example")).to_be_visible()
    expect(related.locator("button.execute")).to_have_count(0)

    # The page sends a body as it stands, and takes half a second to open each operation.
    headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
    ran = [
        path_answered(tab.request.post(service.url + path, data=json.dumps(body), headers=headers))
        for path, body in examples.items()
    ]
    every = {it.route for it in (QUESTIONS | WRITES).values()} | {"batch"}
    assert every - set(ran) == {"related", "links"}
    assert (kb.suggest("oak"), kb.edit.list(), kb.lists()) == before
