"""Questions over HTTP, with the results and errors of a direct connection."""

import time
from functools import cache
from typing import Any

import httpx
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from suchlike.core import errors, limits
from suchlike.core.errors import InvalidRequestError, QueryTimeoutError, UnavailableError
from suchlike.protocol import API, checked_token, is_loopback
from suchlike.questions.question import Question, Result

ERRORS = {
    kind.code: kind
    for kind in vars(errors).values()
    if isinstance(kind, type) and issubclass(kind, errors.SuchlikeError)
}
# A heavy question may wait for its turn before its own time starts.
TIMEOUT = httpx.Timeout(3 * limits.QUERY_SECONDS, connect=4)


class Client:
    """A suchlike service. Threads may share it."""

    def __init__(self, url: str, token: str | None = None) -> None:
        address = _checked_address(url)
        token = checked_token(token)
        self._place = f"The service at {str(address).rstrip('/')}"
        self._http = httpx.Client(
            base_url=address,
            headers={"Content-Type": "application/json"}
            | ({"Authorization": f"Bearer {token}"} if token else {}),
            timeout=TIMEOUT,
            # Given a transport, httpx takes no proxy from the environment.
            transport=httpx.HTTPTransport() if is_loopback(address.host) else None,
        )

    def answer(self, graph: str, question: Question[Result], arguments: dict[str, Any]) -> Result:
        body = to_json(arguments | {"graph": graph})
        patience = time.monotonic() + limits.QUERY_SECONDS
        while not (response := self._post(question.route, body)).is_success:
            error = self._error(response)
            pause = error.details.get("retry_after")
            if not pause or time.monotonic() + pause > patience:
                raise error
            time.sleep(pause)
        try:
            result: Result = _reader(question).validate_json(response.content)
        except ValidationError:
            raise self._stranger(response) from None
        return result

    def close(self) -> None:
        self._http.close()

    def _post(self, name: str, body: bytes) -> httpx.Response:
        try:
            return self._http.post(f"{API}/{name}", content=body)
        except httpx.ReadTimeout:
            raise QueryTimeoutError(f"{self._place} did not answer in time.") from None
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise UnavailableError(
                f"{self._place} cannot be reached ({error}). Is it running?", unreachable=True
            ) from None
        except httpx.RequestError:
            # The cause is not quoted: it can hold what was sent, and so the token.
            raise UnavailableError(f"{self._place} broke off, or does not speak HTTP.") from None

    def _error(self, response: httpx.Response) -> errors.SuchlikeError:
        try:
            details = dict(response.json()["error"])
            code, message = str(details.pop("code")), str(details.pop("message"))
        except (ValueError, LookupError, TypeError):
            return self._stranger(response)
        if code in ERRORS:
            return ERRORS[code](message, **details)
        return UnavailableError(f"{self._place} refused the request: {message}")

    def _stranger(self, response: httpx.Response) -> UnavailableError:
        moved = f" to {response.headers['Location']}" if response.has_redirect_location else ""
        return UnavailableError(
            f"{self._place} did not answer as suchlike does ({response.status_code} "
            f"{response.reason_phrase}{moved}). Check its address; Neo4j's starts with bolt://."
        )


@cache
def _reader(question: Question[Any]) -> TypeAdapter[Any]:
    return TypeAdapter(question.result)


def _checked_address(url: str) -> httpx.URL:
    """The service's root, from its address as typed or as copied from a browser."""
    try:
        address = httpx.URL(url)
        usable = address.host and not address.userinfo and (address.port or 0) < 2**16
    except (httpx.InvalidURL, ValueError):
        usable = False
    if not usable:
        # The address is not quoted: it may hold a secret.
        raise InvalidRequestError(
            "The address of a service should be like http://localhost:8000, with any token in "
            "SUCHLIKE_TOKEN.",
            parameter="target",
        )
    return address.copy_with(path=address.path.partition(API)[0] or "/", query=None, fragment=None)
