"""In a cluster, a query has to follow the ones before it. Bookmarks ask for that."""

import threading
import time
from collections.abc import Collection

from neo4j.api import BookmarkManager

# Longer than a member of a cluster lags, and shorter than a restore takes.
BOOKMARK_SECONDS = 3


class RecentBookmarks(BookmarkManager):
    """Bookmarks that expire. A database restored from an older backup would never reach them."""

    def __init__(self) -> None:
        self._received: dict[str, float] = {}
        self._lock = threading.Lock()

    def update_bookmarks(
        self, previous_bookmarks: Collection[str], new_bookmarks: Collection[str]
    ) -> None:
        with self._lock:
            kept = self._recent() - set(previous_bookmarks if new_bookmarks else ())
            self._received = {bookmark: self._received[bookmark] for bookmark in kept}
            self._received |= dict.fromkeys(new_bookmarks, time.monotonic())

    def get_bookmarks(self) -> set[str]:
        return self._recent()

    def _recent(self) -> set[str]:
        oldest = time.monotonic() - BOOKMARK_SECONDS
        return {bookmark for bookmark, when in self._received.items() if when > oldest}
