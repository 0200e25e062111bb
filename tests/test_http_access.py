"""Who gets answers. Requests from elsewhere are made up, and go to the application object."""

import pytest

import suchlike
from suchlike.web.app import create_app

TOKEN = "correct-horse"
ASK = "/api/v1/search?q=china"
STRANGER = {"environ_base": {"REMOTE_ADDR": "192.0.2.7"}, "base_url": "http://kb.example"}


@pytest.fixture(scope="module")
def local(demo):
    return create_app(demo).test_client()


@pytest.fixture(scope="module")
def guarded(demo):
    return create_app(demo, token=TOKEN).test_client()


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:8000", "127.0.0.1:9", "[::1]:8000"])
def test_loopback_is_answered_under_each_of_its_names(local, host):
    assert local.get(ASK, headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["kb.example", "localhost.example", "127.0.0.1.example:80", "a@localhost", "[", ""]
)
@pytest.mark.parametrize("path", [ASK, "/", "/api/v1/openapi.json"])
def test_another_host_name_is_refused(local, host, path):
    response = local.get(path, environ_overrides={"HTTP_HOST": host})
    assert (response.status_code, response.json["error"]["code"]) == (403, "forbidden")


def test_another_machine_is_refused_whatever_host_it_claims(local):
    assert local.get(ASK, **STRANGER | {"base_url": "http://localhost"}).status_code == 403


@pytest.mark.parametrize(
    "header", ["", "Bearer", "Bearer correct", f"Bearer {TOKEN}s", f"Basic {TOKEN}", "Bearer é"]
)
def test_every_question_needs_the_token(guarded, header):
    paths = guarded.get("/api/v1/openapi.json").json["paths"]
    del paths["/api/v1/health"]
    for path, operations in paths.items():
        for method in operations:
            response = guarded.open(path, method=method, headers={"Authorization": header})
            assert (response.status_code, response.json["error"]["code"]) == (401, "unauthorized")
            assert response.headers["WWW-Authenticate"] == "Bearer"
            assert TOKEN not in response.text


def test_the_token_opens_the_api_from_anywhere(guarded):
    response = guarded.get(ASK, headers={"Authorization": f"bearer {TOKEN}"}, **STRANGER)
    assert response.json["results"][0]["name"] == "China"


@pytest.mark.parametrize("path", ["/", "/guide", "/api/v1/health", "/api/v1/docs"])
def test_the_pages_and_the_health_check_need_no_token(guarded, path):
    assert guarded.get(path, **STRANGER).status_code == 200


def test_a_token_in_the_environment_holds_even_when_public(demo, monkeypatch):
    monkeypatch.setenv("SUCHLIKE_TOKEN", f"{TOKEN}\n")
    http = create_app(demo, public=True).test_client()
    assert http.get(ASK).status_code == 401
    assert http.get(ASK, headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 200


def test_a_token_that_no_header_can_carry_is_refused(demo):
    with pytest.raises(suchlike.InvalidRequestError, match="ASCII"):
        create_app(demo, token="sésame")


def test_a_public_service_answers_strangers_and_keeps_its_paths_to_itself(demo, local):
    http = create_app(demo, public=True).test_client()
    assert "taxonomy.csv" in local.get("/api/v1/sources").text
    sources = http.get("/api/v1/sources", **STRANGER).json
    assert [source["origin"] for source in sources["results"]] == ["", ""]
    batch = http.post("/api/v1/batch", json=[{"question": "sources"}], **STRANGER)
    assert batch.json["results"] == [sources]


@pytest.mark.parametrize("path", ["/", ASK, "/nothing"])
def test_browsers_are_told_to_load_nothing_foreign(local, path):
    headers = local.get(path).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_only_the_guide_is_shared_and_only_with_local_pages(local):
    browser = {"Origin": "http://localhost:7474"}
    asking = {"Access-Control-Request-Method": "GET", "Access-Control-Request-Headers": "pragma"}
    preflight = local.options("/guide", headers=browser | asking)
    assert preflight.status_code == 200
    assert preflight.headers["Access-Control-Allow-Headers"] == "pragma"
    for response in preflight, local.get("/guide", headers=browser):
        assert response.access_control_allow_origin == browser["Origin"]
    foreign = local.get("/guide", headers={"Origin": "http://localhost.example"})
    for response in foreign, local.get(ASK, headers=browser), local.get("/", headers=browser):
        assert response.access_control_allow_origin is None


def test_a_public_service_shows_nothing_of_the_edits_and_saved_lists(kb):
    kb.load_isa([(name, "tree") for name in ("oak", "elm", "ash", "yew")])
    kb.edit.hide("yew")
    kb.save_list("Mine", accept=["oak"])
    public = create_app(kb, public=True).test_client()
    for path in "edits", "lists", "suggest?list=Mine", "gazetteer?list=Theirs":
        assert public.get(f"/api/v1/{path}", **STRANGER).status_code == 403, path
    batch = public.post("/api/v1/batch", json=[{"question": "edits"}], **STRANGER)
    assert batch.json["results"][0]["error"]["code"] == "forbidden"
    for path in "entity?name=", "suggest?example=oak&example=":
        hidden, absent = (public.get(f"/api/v1/{path}{it}", **STRANGER) for it in ("yew", "ivy"))
        assert hidden.text.replace("yew", "ivy") == absent.text
    assert "yew" in create_app(kb).test_client().get("/api/v1/edits").text


def test_a_public_service_does_not_say_where_a_note_lies(kb, tmp_path):
    (tmp_path / "Kiln.md").write_text("It fires the [[Glaze]].")
    (tmp_path / "Glaze.md").write_text("It melts in the [[Kiln]].")
    kb.load_corpus(tmp_path, source="notes", terms=False, meaning=False)
    public, local = (create_app(kb, public=it).test_client() for it in (True, False))
    assert tmp_path.name in local.get("/api/v1/entity?name=Kiln").text
    for path in "entity?name=Kiln", "related?entity=Kiln", "why?a=Kiln&b=Glaze", "search?q=K":
        answer = public.get(f"/api/v1/{path}", **STRANGER)
        assert answer.status_code == 200 and tmp_path.name not in answer.text, path
