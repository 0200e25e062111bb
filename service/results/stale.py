"""How an answer says that it is older than the user's files."""

from collections.abc import Iterable
from dataclasses import dataclass, field


def stale_remarks(sources: Iterable[str]) -> list[str]:
    return [
        f'The files of the source "{name}" have changed since it was loaded. Load it again.'
        for name in sources
    ]


@dataclass(repr=False)
class MayBeStale:
    # The sources whose files have changed since they were loaded.
    stale: list[str] = field(default_factory=list, kw_only=True)
