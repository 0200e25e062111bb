"""Every failure as `{"error": {"code", "message", ...}}`, with its status."""

import logging
from http import HTTPStatus
from typing import Any

from flask import Response
from pydantic_core import to_json
from werkzeug.exceptions import HTTPException

from suchlike.core import limits
from suchlike.core.errors import (
    ForbiddenError,
    InvalidRequestError,
    LimitError,
    SuchlikeError,
    UnavailableError,
)
from suchlike.protocol import API

_CODES = {
    400: InvalidRequestError.code,
    403: ForbiddenError.code,
    404: "not_found",
    405: "method_not_allowed",
    413: LimitError.code,
    414: LimitError.code,
    431: LimitError.code,
}
_MESSAGES = {
    404: f"There is nothing at this address. The API is described at {API}/docs.",
    413: f"A request's body may have {limits.REQUEST_BYTES:,} bytes at most.",
    414: f"A URL may have {limits.URL_BYTES:,} bytes at most. Send the question by POST.",
}


def json_response(body: bytes, status: int = 200) -> Response:
    return Response(body, status, content_type="application/json")


def refusal(status: int, message: str | None = None) -> bytes:
    """The body of an error that belongs to HTTP rather than to a question."""
    message = _MESSAGES.get(status) or message or f"{HTTPStatus(status).description}."
    return to_json({"error": {"code": _CODES.get(status, SuchlikeError.code), "message": message}})


def error_body(error: SuchlikeError, anonymous: bool) -> dict[str, Any]:
    """For strangers, a database's address and own words go to the log instead."""
    described = error.to_dict()
    is_the_database = error.status == UnavailableError.status and "retry_after" not in error.details
    if anonymous and is_the_database:
        logging.getLogger(__name__).warning("%s", error.message)
        described["message"] = "The database could not answer. The service's log has the cause."
    return {"error": described}


def error_response(error: SuchlikeError, anonymous: bool) -> Response:
    response = json_response(to_json(error_body(error, anonymous)), error.status)
    if error.status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    if "retry_after" in error.details:
        response.retry_after = error.details["retry_after"]
    return response


def http_error_response(error: HTTPException) -> Response:
    status = error.code or HTTPStatus.INTERNAL_SERVER_ERROR
    response = json_response(refusal(status, error.description), status)
    response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
    return response
