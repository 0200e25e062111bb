"""Complete a set from examples and find related entities, with reasons, on Neo4j."""

from suchlike.connecting import connect
from suchlike.core.errors import (
    BadFileError,
    ForbiddenError,
    InvalidRequestError,
    LimitError,
    LoadConflictError,
    NewerFormatError,
    OlderFormatError,
    QueryTimeoutError,
    SuchlikeError,
    UnauthorizedError,
    UnavailableError,
    UnknownEditError,
    UnknownGraphError,
    UnknownListError,
    UnknownNameError,
    UnknownSourceError,
)

__all__ = [
    "BadFileError",
    "ForbiddenError",
    "InvalidRequestError",
    "LimitError",
    "LoadConflictError",
    "NewerFormatError",
    "OlderFormatError",
    "QueryTimeoutError",
    "SuchlikeError",
    "UnauthorizedError",
    "UnavailableError",
    "UnknownEditError",
    "UnknownGraphError",
    "UnknownListError",
    "UnknownNameError",
    "UnknownSourceError",
    "connect",
]
