"""Every error a user can meet. The code and status are the same in Python, HTTP and `--json`."""

from typing import Any


class SuchlikeError(Exception):
    """An error whose message says what happened, where, and what to do."""

    code = "error"
    status = 500

    def __init__(self, message: str, **details: Any) -> None:
        super().__init__(message)
        self.message = message
        self.details = details

    def add_sentence(self, sentence: str) -> None:
        self.message += f" {sentence}"
        self.args = (self.message,)

    def to_dict(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, **self.details}


class InvalidRequestError(SuchlikeError, ValueError):
    """A parameter is missing or wrong; `details["parameter"]` names it."""

    code = "invalid_request"
    status = 400


class UnauthorizedError(SuchlikeError):
    """The service wants a token, and got none or a wrong one."""

    code = "unauthorized"
    status = 401


class UnknownNameError(SuchlikeError, LookupError):
    """No name given can be answered for; `details["unknown"]` has near spellings."""

    code = "unknown_name"
    status = 404


class UnknownGraphError(SuchlikeError, LookupError):
    """Nothing has been loaded under this graph name."""

    code = "unknown_graph"
    status = 404


class UnknownSourceError(SuchlikeError, LookupError):
    """The graph has no source of this name."""

    code = "unknown_source"
    status = 404


class UnknownEditError(SuchlikeError, LookupError):
    """The graph has no edit of this id."""

    code = "unknown_edit"
    status = 404


class UnknownListError(SuchlikeError, LookupError):
    """The graph has no saved list of this name."""

    code = "unknown_list"
    status = 404


class LoadConflictError(SuchlikeError):
    """Another load holds the graph, or another file holds the source's name."""

    code = "load_conflict"
    status = 409


class NewerFormatError(SuchlikeError):
    """The graph was stored by a later release."""

    code = "newer_format"
    status = 409


class OlderFormatError(SuchlikeError):
    """The graph was stored by an earlier release, and this user may not write its migration."""

    code = "older_format"
    status = 409


class LimitError(SuchlikeError):
    """An input is past one of the stated limits."""

    code = "limit_exceeded"
    status = 413


class BadFileError(SuchlikeError, ValueError):
    """A file cannot be read or written as asked."""

    code = "bad_file"
    status = 422


class UnavailableError(SuchlikeError):
    """Neo4j or the service cannot be reached, or refuses the credentials."""

    code = "unavailable"
    status = 503


class QueryTimeoutError(UnavailableError):
    """Neo4j did not answer within the time limit."""

    code = "timeout"


class ForbiddenError(UnavailableError):
    """The service does not take this request from this sender."""

    code = "forbidden"
    status = 403
