"""The application, for any WSGI server: `gunicorn "suchlike.web.app:create_app()"`."""

import os
from functools import partial
from importlib.metadata import version

from flask import Blueprint, Flask, render_template
from flask_openapi3.models.info import Info
from flask_openapi3.openapi import OpenAPI
from werkzeug.exceptions import HTTPException

from suchlike.connecting import connect
from suchlike.core.errors import InvalidRequestError, SuchlikeError
from suchlike.knowledge_base import KnowledgeBase
from suchlike.protocol import checked_token
from suchlike.results.sets import DOUBTFUL
from suchlike.web.access import AccessRules, add_browser_rules, share_with_local_pages
from suchlike.web.api import Api
from suchlike.web.failures import error_response, http_error_response
from suchlike.web.routes import add_api, add_docs
from suchlike.web.schemas import Failure


def create_app(
    kb: KnowledgeBase | None = None,
    *,
    graph: str = "default",
    token: str | None = None,
    public: bool = False,
) -> Flask:
    """The explorer and the API, over `kb` or else over `suchlike.connect(graph=graph)`.

    With a token (by default SUCHLIKE_TOKEN) the API answers whoever sends it. Without one it
    answers only this machine, whatever the server listens on, unless `public`.
    """
    access = AccessRules(checked_token(token or os.environ.get("SUCHLIKE_TOKEN")), public)
    kb = kb or connect(graph=graph)
    app = OpenAPI(
        __name__,
        info=Info(
            title="suchlike",
            version=version("suchlike"),
            description="Complete a set from examples and find related entities, with reasons.",
        ),
        security_schemes={"token": {"type": "http", "scheme": "bearer"}} if access.token else {},
        validation_error_status=InvalidRequestError.status,
        validation_error_model=Failure,
        doc_ui=False,  # its page needs inline scripts
    )
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.url_map.merge_slashes = False
    app.before_request(access.check_place)
    app.after_request(add_browser_rules)
    app.register_error_handler(SuchlikeError, partial(error_response, anonymous=access.anonymous))
    app.register_error_handler(HTTPException, http_error_response)
    add_api(app, Api(kb, access), needs_token=bool(access.token))
    add_docs(app)
    _add_pages(app, kb.graph, access.anonymous)
    return app


def _add_pages(app: Flask, graph: str, anonymous: bool) -> None:
    explorer = partial(
        render_template, "index.html", graph=graph, doubtful=DOUBTFUL, anonymous=anonymous
    )
    app.add_url_rule("/", "explorer", explorer)
    guide = Blueprint("guide", __name__)
    guide.add_url_rule("/guide", "page", lambda: render_template("guide.html", graph=graph))
    guide.after_request(share_with_local_pages)
    app.register_blueprint(guide)
