"""Who may ask, and what a browser may do with the answer."""

import hmac
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from flask import Response, request
from werkzeug.exceptions import Forbidden

from suchlike.core.errors import ForbiddenError, UnauthorizedError
from suchlike.protocol import is_loopback

BROWSER_RULES = {
    # The libraries that draw graphs and the API's docs write styles into the page.
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


@dataclass(frozen=True)
class AccessRules:
    """With a token the API is for those who hold it; else for this machine, unless public."""

    token: str | None = field(repr=False)
    public: bool

    @property
    def anonymous(self) -> bool:
        """Whether strangers get answers, and so should not learn this machine's paths."""
        return self.public and not self.token

    def check_place(self) -> None:
        if self.token or self.public:
            return
        # Another site's page reaches loopback by pointing its own name there, which Host shows.
        peer = request.remote_addr or "localhost"  # a Unix socket has no address
        if not (is_loopback(peer) and _names_loopback(f"//{request.headers.get('Host', '')}")):
            raise Forbidden(
                "This service answers only its own machine, as localhost. To serve others, set "
                "SUCHLIKE_TOKEN or give --public."
            )

    def check_token(self) -> None:
        if not self.token:
            return
        scheme, _, given = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise UnauthorizedError(
                'This service needs a token. Send "Authorization: Bearer TOKEN", or from Python '
                "set SUCHLIKE_TOKEN."
            )
        if not hmac.compare_digest(given.strip().encode(), self.token.encode()):
            raise UnauthorizedError("The token is not this service's.")

    def check_write(self) -> None:
        """Another site's page can send a form here, but neither JSON nor a token."""
        if self.anonymous:
            raise ForbiddenError("A public service takes no edits unless it has a SUCHLIKE_TOKEN.")
        # Behind a proxy, Host may not be what the browser sees, and the token is proof enough.
        is_own_page = not request.origin or request.origin.partition("://")[2] == request.host
        from_elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
        if not self.token and (from_elsewhere or not is_own_page):
            raise ForbiddenError("Another site's page may not edit this service's graphs.")
        if not request.is_json:
            raise ForbiddenError('An edit has to be sent with "Content-Type: application/json".')


def add_browser_rules(response: Response) -> Response:
    response.headers.extend(BROWSER_RULES)
    return response


def share_with_local_pages(response: Response) -> Response:
    """Let a page on another port of the reader's machine, such as Neo4j Browser, read this."""
    response.vary.add("Origin")
    if request.origin and _names_loopback(request.origin):
        response.access_control_allow_origin = request.origin
        if request.access_control_request_headers:
            response.access_control_allow_headers = request.access_control_request_headers
    return response


def _names_loopback(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.username is None and is_loopback(parts.hostname or "")
