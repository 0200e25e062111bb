"""The examples on the API's page run on any graph, and change nothing."""

import re

import pytest
from playwright.sync_api import expect

from suchlike.knowledge_base import QUESTIONS, WRITES

TOKEN = "correct-horse"


@pytest.fixture(scope="module")
def service(start_service, demo):
    with start_service("--graph", demo.graph, env={"SUCHLIKE_TOKEN": TOKEN}) as service:
        yield service


def toggle(operation):
    # A real click would wait for each of Swagger UI's animations to end.
    operation.locator(".opblock-summary-control").dispatch_event("click")


def run_examples(tab, address, method):
    """Execute each example of a method in the page's order, and return the paths that had one."""
    tab.goto(address)
    tab.get_by_role("button", name="Authorize", exact=True).click()
    dialog = tab.locator(".modal-ux")
    dialog.get_by_role("textbox").fill(TOKEN)
    dialog.locator("button[type=submit]").click()
    dialog.get_by_role("button", name="Close").click()
    first = tab.locator(f".opblock-{method}").first
    toggle(first)
    expect(first.get_by_role("button", name="Execute")).to_be_visible()
    toggle(first)
    paths = []
    for operation in tab.locator(f".opblock-{method}").all():
        toggle(operation)
        execute = operation.get_by_role("button", name="Execute")
        expect(execute.or_(operation.get_by_text("There is no example"))).to_be_visible()
        if execute.is_visible():
            with tab.expect_response("**/api/v1/**") as answer:
                execute.dispatch_event("click")
            assert answer.value.ok and '"error"' not in answer.value.text(), answer.value.text()
            paths.append(re.search(r"/api/v1/([^?]*)", answer.value.url)[1])
        toggle(operation)
    return paths


def test_every_question_has_an_example_behind_a_token(tab, service):
    assert run_examples(tab, f"{service.url}/api/v1/docs", "get") == [*QUESTIONS, "health"]


def test_the_examples_fit_a_bare_taxonomy_and_leave_it_as_it_was(tab, service, kb):
    kb.load_isa([(name, "tree") for name in ("oak", "elm", "ash", "fir", "yew")])
    kb.edit.hide("yew")
    before = kb.suggest("oak"), kb.edit.list(), kb.lists()
    ran = run_examples(tab, f"{service.url}/api/v1/docs?graph={kb.graph}", "post")
    every = {it.route for it in (QUESTIONS | WRITES).values()} | {"batch"}
    assert every - set(ran) == {"related", "links"}
    assert (kb.suggest("oak"), kb.edit.list(), kb.lists()) == before
