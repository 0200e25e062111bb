"""Complete a set from examples and find related entities, with reasons, on Neo4j."""

from suchlike.connecting import connect
from suchlike.core.errors import (
    BadFileError,
    InvalidRequestError,
    LimitError,
    LoadConflictError,
    NewerFormatError,
    QueryTimeoutError,
    SuchlikeError,
    UnauthorizedError,
    UnavailableError,
    UnknownGraphError,
    UnknownNameError,
    UnknownSourceError,
)

__all__ = [
    "BadFileError",
    "InvalidRequestError",
    "LimitError",
    "LoadConflictError",
    "NewerFormatError",
    "QueryTimeoutError",
    "SuchlikeError",
    "UnauthorizedError",
    "UnavailableError",
    "UnknownGraphError",
    "UnknownNameError",
    "UnknownSourceError",
    "connect",
]
