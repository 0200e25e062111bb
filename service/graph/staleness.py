"""Which sources of a graph are older than their files on this disk."""

import time
from collections.abc import Mapping
from contextlib import suppress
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
    from suchlike.loaders.fingerprints import listing_digest  # slow to import

    files = _files(source)
    return files is not None and listing_digest(files) != source.listing


def changed_files(source: StoredSource, digests: Mapping[str, str]) -> list[str]:
    """The paths in `digests` whose files no longer have the content that was loaded."""
    from suchlike.loaders.fingerprints import content_digests

    if not digests or (files := _files(source)) is None:
        return []
    now = content_digests({path: files[path] for path in digests if path in files})
    return [path for path, digest in digests.items() if not now.get(path, "").startswith(digest)]


def _files(source: StoredSource) -> dict[str, Path] | None:
    """None where they cannot be listed, as on another machine than the one that loaded them."""
    from suchlike.loaders.fingerprints import corpus_files

    paths = list(map(Path, source.paths))
    with suppress(OSError, SuchlikeError):
        if paths and all(path.exists() for path in paths):
            return corpus_files(paths, source.exclude)
    return None
