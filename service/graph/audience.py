"""Who is asking. Guests get answers, but nothing of the edits and the saved lists."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from suchlike.core.errors import ForbiddenError

_IS_GUEST = ContextVar("is_guest", default=False)


@contextmanager
def answering(*, guest: bool) -> Iterator[None]:
    """Mark the questions that this thread answers meanwhile as a guest's, or as the owner's."""
    marked = _IS_GUEST.set(guest)
    try:
        yield
    finally:
        _IS_GUEST.reset(marked)


def is_guest() -> bool:
    return _IS_GUEST.get()


def refuse_guests() -> None:
    if is_guest():
        raise ForbiddenError(
            "The edits and saved lists are shown only to those who may change them."
        )
