"""What the service and its client agree on. Nothing here imports Flask."""

import ipaddress
import re

from suchlike.core.errors import InvalidRequestError

API = "/api/v1"


def is_loopback(host: str) -> bool:
    """Whether a host name or an address can only mean this machine.

    >>> [is_loopback(host) for host in ("LocalHost", "::1", "::ffff:127.0.0.1", "localhost.test")]
    [True, True, True, False]
    """
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.lower().removesuffix(".") == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def checked_token(token: str | None) -> str | None:
    """A token that a header can carry, less the line end of the file that it came from."""
    token = (token or "").strip()
    if not re.fullmatch(r"[ -~]*", token):
        raise InvalidRequestError(
            "The token (SUCHLIKE_TOKEN) should be printable ASCII characters.", parameter="token"
        )
    return token or None
