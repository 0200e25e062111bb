"""The API's answers and errors, through the application object."""

import io
import json
import re
import tracemalloc
from urllib.parse import urljoin

import pytest

from suchlike.core import limits
from suchlike.knowledge_base import QUESTIONS, WRITES
from suchlike.web.app import create_app

COUNTRIES = {"example": ["China", "India", "Brazil"]}
ARGUMENTS = {
    "suggest": COUNTRIES | {"not": ["Russia"], "limit": 3},
    "concepts": COUNTRIES,
    "odd": {"example": ["China", "India", "pear"]},
    "expand": COUNTRIES | {"syntax": "fts5"},
    "gazetteer": {"example": ["China", "India"], "format": "csv"},
    "related": {"entity": ["Brad Pitt"]},
    "why": {"a": "Brad Pitt", "b": "Fight Club"},
    "links": {"limit": 3},
    "search": {"q": "brazi"},
    "entity": {"name": "Brad Pitt"},
    "sources": {},
    "graphs": {},
    "edits": {},
    "lists": {},
}
AWKWARD = [
    "Washington, D.C.",
    "AC/DC",
    'say "when"',
    "O'Brien",
    "<script>alert(1)</script>",
    "C++ AND (a OR b*)~2",
    "R&D=50%25#1?",
    "back\\slash",
    "007",
    "NaN",
    "東京 🗼",
]


@pytest.fixture(scope="module")
def http(demo):
    return create_app(demo).test_client()


def error_of(response, status):
    assert (response.status_code, response.mimetype) == (status, "application/json")
    assert list(response.json) == ["error"]
    assert response.json["error"]["message"]
    return response.json["error"]


@pytest.mark.parametrize("name", QUESTIONS)
def test_get_post_and_batch_give_what_python_gives(http, demo, name):
    arguments = ARGUMENTS[name]
    expected = demo.ask(QUESTIONS[name], arguments).to_dict()
    got = http.get(f"/api/v1/{name}", query_string=arguments).json
    posted = http.post(f"/api/v1/{name}", json=arguments).json
    (batched,) = http.post("/api/v1/batch", json=[{"question": name, **arguments}]).json["results"]
    assert got == posted == batched == expected


def test_a_body_may_use_python_names(http):
    body = {"examples": ["China", "India"], "negatives": "Brazil"}
    names = [result["name"] for result in http.post("/api/v1/suggest", json=body).json["results"]]
    assert names
    assert "Brazil" not in names


def test_awkward_names_stay_text_in_another_graph(http, kb):
    kb.load_isa([(name, "thing", 1) for name in AWKWARD])
    for name in AWKWARD:
        asked = {"example": name, "graph": kb.graph, "limit": 50}
        for response in (
            http.get("/api/v1/suggest", query_string=asked),
            http.post("/api/v1/suggest", json=asked),
        ):
            assert response.json["names"] == [name]
            assert {each["name"] for each in response.json["results"]} == set(AWKWARD) - {name}
        found = http.get("/api/v1/search", query_string={"q": name, "graph": kb.graph})
        assert found.json["results"][0]["name"] == name


@pytest.mark.parametrize(
    ("query", "parameter"),
    [
        ("", "example"),
        ("example=", "example"),
        ("example=" + "x" * (limits.NAME_CHARACTERS + 1), "example"),
        ("&".join(["example=a"] * (limits.EXAMPLES + 1)), "example"),
        ("example=China&limit=ten", "limit"),
        ("example=China&limit=0", "limit"),
        (f"example=China&limit={limits.RESULTS + 1}", "limit"),
        ("example=China&limit=1&limit=2", "limit"),
        ("example=China&limt=1", "limt"),
        ("exmaple=China", "exmaple"),
        ("example=China&examples=India", "examples"),
        ("example=China&model=magic", "model"),
        ("example=China&smoothing=nan", "smoothing"),
        ("example=China&graph=", "graph"),
        ("example=China&graph=a&graph=b", "graph"),
        ("example=China&not=china", "not"),
    ],
    ids=lambda value: value[:40],
)
def test_a_wrong_parameter_is_named(http, query, parameter):
    error = error_of(http.get(f"/api/v1/suggest?{query}"), 400)
    assert (error["code"], error["parameter"]) == ("invalid_request", parameter)


@pytest.mark.parametrize(
    ("body", "parameter"),
    [
        (b"{", "body"),
        (b"[]", "body"),
        (b"\xff\xfe", "body"),
        (b"[" * 100_000, "body"),
        (rb'{"example": "\ud800"}', "body"),
        (b'{"example": [1]}', "example"),
        (b'{"example": {"a": 1}}', "example"),
        (b'{"example": "China", "graph": 7}', "graph"),
        (b'{"example": "China", "limit": 1e999}', "limit"),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_a_wrong_body_is_named(http, body, parameter):
    assert error_of(http.post("/api/v1/suggest", data=body), 400)["parameter"] == parameter


def test_a_post_does_not_ignore_parameters_in_its_url(http):
    response = http.post("/api/v1/suggest?graph=other", json=COUNTRIES)
    assert error_of(response, 400)["parameter"] == "graph"


def test_a_list_of_faults_is_refused_without_a_report_on_each(http):
    body = json.dumps({"example": [1] * 200_000})
    tracemalloc.start()
    response = http.post("/api/v1/suggest", data=body)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert error_of(response, 400)["parameter"] == "example"
    assert peak < 20 * len(body)


def test_unknown_names_and_graphs_are_not_found(http):
    error = error_of(http.get("/api/v1/suggest?example=Brasil"), 404)
    assert error["code"] == "unknown_name"
    assert "Brazil" in error["near"]["Brasil"]
    error = error_of(http.get("/api/v1/suggest?example=China&graph=never-loaded"), 404)
    assert error["code"] == "unknown_graph"


def test_errors_of_http_itself_have_the_same_shape(http):
    assert error_of(http.get("/api/v1/nothing"), 404)["code"] == "not_found"
    for method in "PUT", "PATCH", "DELETE":
        response = http.open("/api/v1/sources", method=method)
        assert error_of(response, 405)["code"] == "method_not_allowed"
        assert {"GET", "POST"} <= set(response.allow)
    long_url = "/api/v1/search?q=" + "a" * limits.URL_BYTES
    assert error_of(http.get(long_url), 414)["code"] == "limit_exceeded"


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_may_reach_the_limit_and_not_pass_it(http, chunked):
    def post(size):
        stream = io.BytesIO(b"{}".ljust(size))
        streamed = {"wsgi.input_terminated": True, "CONTENT_LENGTH": ""} if chunked else {}
        return http.post("/api/v1/sources", input_stream=stream, environ_overrides=streamed)

    assert post(limits.REQUEST_BYTES).status_code == 200
    for excess in 1, 1000:
        assert error_of(post(limits.REQUEST_BYTES + excess), 413)["code"] == "limit_exceeded"


def test_each_item_of_a_batch_succeeds_or_fails_alone(http):
    items = [
        {"question": "search", "q": "China", "limit": 1},
        {"question": "drop"},
        {"question": ["search"]},
        "search",
        {"question": "entity", "name": "Qqqqzz"},
        {"question": "search", "q": "China", "limit": -1},
        {"question": "entity", "name": "India"},
    ]
    first, *failed, last = http.post("/api/v1/batch", json=items).json["results"]
    assert (first["results"][0]["name"], last["name"]) == ("China", "India")
    assert [each["error"].get("parameter", each["error"]["code"]) for each in failed] == [
        *["question"] * 3,
        "unknown_name",
        "limit",
    ]


def test_a_batch_is_a_list_of_limited_length(http):
    items = [{"question": "sources"}] * limits.BATCH_QUESTIONS
    assert len(http.post("/api/v1/batch", json=items).json["results"]) == limits.BATCH_QUESTIONS
    assert error_of(http.post("/api/v1/batch", json=items * 2), 413)["code"] == "limit_exceeded"
    assert error_of(http.post("/api/v1/batch", json=items[0]), 400)["parameter"] == "body"


@pytest.mark.parametrize(
    ("limit", "value", "codes"),
    [("BATCH_SECONDS", -1, ["timeout"] * 2), ("BATCH_ANSWER_BYTES", 1, [None, "limit_exceeded"])],
)
def test_a_batch_stops_when_it_runs_out_of_time_or_room(http, monkeypatch, limit, value, codes):
    monkeypatch.setattr(limits, limit, value)
    answers = http.post("/api/v1/batch", json=[{"question": "sources"}] * 2).json["results"]
    assert [answer.get("error", {}).get("code") for answer in answers] == codes


def test_the_service_starts_before_its_graph_exists(kb):
    http = create_app(kb).test_client()
    assert http.get("/api/v1/health").json == {"status": "ok"}
    assert error_of(http.get("/api/v1/search?q=pe"), 404)["code"] == "unknown_graph"
    kb.load_isa([("pear", "fruit")])
    assert http.get("/api/v1/search?q=pe").json["results"][0]["name"] == "pear"


def test_the_document_describes_every_question(http):
    paths = http.get("/api/v1/openapi.json").json["paths"]
    writes = [write.route for write in WRITES.values()]
    assert set(paths) == {f"/api/v1/{name}" for name in [*QUESTIONS, *writes, "batch", "health"]}
    parameters = {each["name"]: each for each in paths["/api/v1/suggest"]["get"]["parameters"]}
    assert {"example", "not", "limit", "graph"} <= set(parameters)
    concepts = paths["/api/v1/concepts"]["get"]["parameters"]
    assert [each["name"] for each in concepts if each["required"]] == ["example"]
    assert parameters["example"]["schema"]["maxItems"] == limits.EXAMPLES


def test_the_docs_are_served_locally_and_under_a_prefix(http):
    addresses = re.findall(r'(?:src|href)="(.*?)"', http.get("/api/v1/docs").text)
    assert len(addresses) >= 3
    for address in addresses:
        with http.get(urljoin("/api/v1/docs", address)) as response:
            assert response.status_code == 200
    document = http.get("/api/v1/openapi.json", base_url="http://localhost/kb").json
    assert document["servers"] == [{"url": "/kb"}]
