"""The driver's errors as ours, each one line that names the cause."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager

from neo4j.exceptions import AuthError, DriverError, Neo4jError, ServiceUnavailable, SessionExpired

from suchlike.core.errors import QueryTimeoutError, UnavailableError


@contextmanager
def plain_errors(place: str) -> Iterator[None]:
    try:
        yield
    except AuthError:
        raise UnavailableError(
            f"{place} refused the user name or password. Check NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from None
    except Neo4jError as error:
        if "TransactionTimedOut" in (error.code or ""):
            raise QueryTimeoutError(f"{place} did not answer in time.") from error
        cause = (error.message or str(error)).strip().partition("\n")[0]
        raise UnavailableError(f"{place} could not answer: {cause}") from error
    except TimeoutError as error:
        raise QueryTimeoutError(f"{place} did not answer in time.", unreachable=True) from error
    except (ServiceUnavailable, SessionExpired, OSError) as error:
        raise UnavailableError(_unreachable(place, error), unreachable=True) from error
    except DriverError as error:
        raise UnavailableError(f"{place} cannot be used: {error}", unreachable=True) from error


def _unreachable(place: str, error: BaseException) -> str:
    cause = _first_cause(error)
    if isinstance(cause, ConnectionRefusedError):
        return f"{place} cannot be reached. Is it running?"
    words = " ".join(str(cause).split()).rstrip(".")
    if isinstance(cause, ssl.SSLError):
        return (
            f"{place} did not agree on TLS: {words}. An address with +s needs a trusted "
            "certificate, one with +ssc takes any, and one with neither uses no TLS."
        )
    return f"{place} cannot be reached: {words}."


def _first_cause(error: BaseException) -> BaseException:
    if isinstance(error, BaseExceptionGroup):
        return _first_cause(error.exceptions[-1])
    return _first_cause(error.__cause__) if error.__cause__ else error
