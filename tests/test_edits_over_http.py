"""Who may edit over HTTP, and that people who edit at once lose nothing."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from graphs import FRUIT, names

import suchlike
from suchlike.web.app import create_app

HIDE = "/api/v1/edit/hide"


@pytest.fixture(scope="module")
def graph(new_graph):
    kb = new_graph()
    kb.load_isa(FRUIT)
    return kb


@pytest.fixture(autouse=True)
def _without_edits(graph):
    yield
    graph.edit.undo("all")


@pytest.mark.parametrize(
    ("options", "request_options", "status"),
    [
        ({}, {}, 200),
        ({}, {"headers": {"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}}, 200),
        ({}, {"headers": {"Origin": "https://example.org"}}, 403),
        ({}, {"headers": {"Origin": "http://localhost:3000"}}, 403),
        ({}, {"headers": {"Origin": "null"}}, 403),
        ({}, {"headers": {"Sec-Fetch-Site": "cross-site"}}, 403),
        ({}, {"content_type": "text/plain"}, 403),
        ({"public": True}, {}, 403),
        ({"public": True, "token": "key"}, {}, 401),
        ({"public": True, "token": "key"}, {"headers": {"Authorization": "Bearer key"}}, 200),
    ],
)
def test_only_the_service_s_own_users_may_write(graph, options, request_options, status):
    client = create_app(graph, **options).test_client()
    sent = {"data": '{"name": "plum"}', "content_type": "application/json"} | request_options
    assert client.post(HIDE, **sent).status_code == status
    assert len(graph.edit.list()) == (status == 200)


def test_neither_a_link_nor_a_batch_can_write(graph):
    client = create_app(graph).test_client()
    assert client.get(f"{HIDE}?name=plum").status_code == 405
    batch = client.post("/api/v1/batch", json=[{"question": "edit_hide", "name": "plum"}])
    assert "error" in batch.json["results"][0]
    assert list(graph.edit.list()) == []


def test_the_answer_after_an_edit_obeys_it_whichever_worker_gives_it(graph, service_url):
    with suchlike.connect(service_url, graph=graph.graph) as client:
        for _ in range(3):
            edit = client.edit.hide("plum")
            with suchlike.connect(service_url, graph=graph.graph) as other:
                assert "plum" not in names(other.suggest("pear"))
            client.edit.undo(edit.id)
            assert "plum" in names(client.suggest("pear"))


def test_people_who_edit_one_list_at_once_lose_nothing(graph, driver):
    def judge(person):
        with suchlike.connect(driver, graph=graph.graph) as own:
            for number in range(4):
                own.save_list("shared", accept=[f"{person} {number}"])

    with ThreadPoolExecutor() as pool:
        list(pool.map(judge, "abc"))
    assert len(graph.lists("shared")[0].accepted) == 12
