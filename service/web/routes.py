"""The API's addresses, its OpenAPI document, and the page that shows the document."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from typing import Any

from flask import Blueprint, Response, request
from flask_openapi3.openapi import OpenAPI
from pydantic import BaseModel

from suchlike.knowledge_base import QUESTIONS, WRITES
from suchlike.protocol import API
from suchlike.web import schemas
from suchlike.web.api import Api

# Addresses are relative, so that they hold behind a proxy's path prefix.
DOCS_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>suchlike API</title>
<link rel="icon" href="swagger/images/swagger.svg">
<link rel="stylesheet" href="swagger/css/swagger-ui.css">
<div id="docs"></div>
<script src="swagger/js/swagger-ui-bundle.js"></script>
<script type="module" src="../../static/docs.js"></script>
</html>"""

FAILURES: dict[str | int, Any] = dict.fromkeys(
    [400, 401, 403, 404, 409, 413, 414, 503], schemas.Failure
)


def add_api(app: OpenAPI, api: Api, needs_token: bool) -> None:
    security: list[dict[str, list[Any]]] | None = [{"token": []}] if needs_token else None

    def documented(name: str, summary: str, result: type[BaseModel]) -> dict[str, Any]:
        return {
            "rule": f"{API}/{name}",
            "summary": summary,
            "responses": {200: result, **FAILURES},
            "security": security,
        }

    for name, question in QUESTIONS.items():
        given = schemas.request_of(question)
        about = documented(name, question.description, schemas.response_of(question))
        app.get(**about, operation_id=name)(_view(name, partial(api.get, question), query=given))
        app.post(**about, operation_id=f"{name}_by_post")(
            _view(f"{name}_by_post", partial(api.post, question), body=given)
        )
    for name, write in WRITES.items():
        about = documented(write.route, write.description, schemas.response_of(write))
        view = _view(name, partial(api.write, write), body=schemas.request_of(write))
        app.post(**about, operation_id=name)(view)
    about = documented("batch", "Ask several questions at once.", schemas.batch_response())
    app.post(**about, operation_id="batch")(_view("batch", api.batch, body=schemas.batch_request()))
    about = documented("health", "Check that Neo4j answers.", schemas.Health) | {"security": None}
    app.get(**about, operation_id="health")(_view("health", api.health))


def add_docs(app: OpenAPI) -> None:
    swagger = files("flask_openapi3_swagger") / "templates" / "swagger"
    docs = Blueprint("docs", __name__, str(swagger), "/swagger", url_prefix=API)
    docs.add_url_rule("/docs", "page", lambda: DOCS_PAGE)
    docs.add_url_rule(
        "/openapi.json",
        "document",
        lambda: app.api_doc | {"servers": [{"url": request.script_root or "/"}]},
    )
    app.register_blueprint(docs)


def _view(name: str, respond: Callable[[], Response], **given: type[BaseModel]) -> Any:
    """A view whose request flask-openapi3 documents, and leaves to `respond` to check.

    Its own check rebuilds the schema for every request, and takes the first of repeated values.
    """

    def view() -> Response:
        return respond()

    view.__name__, view.__annotations__ = name, given
    view.__delay_validate_request__ = True  # type: ignore[attr-defined]
    return view
