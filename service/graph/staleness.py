"""Which sources of a graph are older than their files on this disk."""

import time
from pathlib import Path

from suchlike.core.errors import SuchlikeError
from suchlike.index.version import StoredSource, Version

LEAST_PAUSE_SECONDS = 0.5
PAUSE_PER_CHECK = 50  # times as long as the check took, so that checks cost 2% at most


class Staleness:
    """The names of the stale sources of one version, remembered for a short while."""

    def __init__(self, version: Version) -> None:
        self._listed = [source for source in version.sources if source.listing]
        self._stale: list[str] = []
        self._next_check = 0.0

    def recent(self) -> list[str]:
        is_due = self._listed and time.monotonic() > self._next_check
        return self.now() if is_due else list(self._stale)

    def now(self) -> list[str]:
        start = time.monotonic()
        self._stale = [source.name for source in self._listed if has_changed(source)]
        end = time.monotonic()
        self._next_check = end + max(LEAST_PAUSE_SECONDS, PAUSE_PER_CHECK * (end - start))
        return list(self._stale)


def has_changed(source: StoredSource) -> bool:
    """Files that cannot be listed are taken to be on another machine, and not to have changed."""
    from suchlike.loaders.fingerprints import corpus_files, listing_digest  # slow to import

    paths = list(map(Path, source.paths))
    try:
        if not all(path.exists() for path in paths):
            return False
        return listing_digest(corpus_files(paths, source.exclude)) != source.listing
    except (OSError, SuchlikeError):
        return False
