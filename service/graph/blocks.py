"""Packed tables, read through a bounded cache of their blocks."""

import os
import threading
from collections.abc import Collection, Iterable
from itertools import islice

import numpy as np

from suchlike.core.errors import UnavailableError
from suchlike.cypher.format import Shape, block_key, row_span
from suchlike.cypher.gateway import Gateway
from suchlike.scoring.taxonomy import Ids, Lists

BLOCKS_PER_QUERY = 2_000
ENTRY_BYTES = 200  # what Python spends on a block beside its data

# A fork waits for it, or the child could inherit it held by a thread that the child lacks.
_lock = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


class BlockCache:
    """Blocks by key. A block never changes, so one leaves only to make room, the oldest first."""

    def __init__(self, gateway: Gateway, capacity: int) -> None:
        self.blocks: dict[str, bytes] = {}
        self.capacity = capacity
        self.size = 0
        self._gateway = gateway

    def fetch(self, keys: Collection[str]) -> dict[str, bytes]:
        """These blocks, from Neo4j. One that is gone is an error: its version has been replaced."""
        fetched: dict[str, bytes] = {}
        rest = iter(keys)
        while some := list(islice(rest, BLOCKS_PER_QUERY)):
            (row,) = self._gateway.read("read/blocks", keys=some)
            fetched.update(row["blocks"])
        if len(fetched) < len(keys) or not all(fetched.values()):
            raise UnavailableError(
                "Some SuchlikeBlock nodes of the graph were deleted from Neo4j. Restore a backup, "
                "or load the sources under a new --graph."
            )
        if self.capacity:
            self._keep(fetched)
        return fetched

    def forget(self, owners: Iterable[int]) -> None:
        prefixes = tuple(f"{owner}/" for owner in owners)
        with _lock:
            for key in [key for key in self.blocks if key.startswith(prefixes)]:
                self._drop(key)

    def _keep(self, fetched: dict[str, bytes]) -> None:
        with _lock:
            for key, data in fetched.items():
                if key not in self.blocks:
                    self.blocks[key] = data
                    self.size += len(data) + ENTRY_BYTES
            while self.size > self.capacity:
                for key in list(islice(self.blocks, 1 + len(self.blocks) // 8)):
                    self._drop(key)

    def _drop(self, key: str) -> None:
        self.size -= len(self.blocks.pop(key)) + ENTRY_BYTES


class Table:
    """Rows of bytes by number. A row past the last is empty."""

    def __init__(self, cache: BlockCache, owner: int, name: str, shape: Shape | None) -> None:
        self.shape = shape or Shape(0, 1, 0)
        self._cache = cache
        self._prefix = block_key(owner, name, "")

    def rows(self, numbers: list[int]) -> list[bytes]:
        """These rows, at the cost of one round trip if any is not cached."""
        count, per_block, _ = self.shape
        prefix, cached = self._prefix, self._cache.blocks.get
        keys = [f"{prefix}{number // per_block}" if number < count else "" for number in numbers]
        blocks = list(map(cached, keys))
        if None in blocks:
            missing = {key for key, block in zip(keys, blocks, strict=True) if key and not block}
            fetched = self._cache.fetch(missing)
            blocks = [block or fetched.get(key) for key, block in zip(keys, blocks, strict=True)]
        rows = []
        for number, block in zip(numbers, blocks, strict=True):
            if block:
                start, end = row_span(block, number % per_block * 4)
                rows.append(block[start:end])
            else:
                rows.append(b"")
        return rows

    def lists(self, numbers: Ids, dtype: np.dtype[np.void]) -> Lists:
        rows = self.rows(numbers.tolist())
        lengths = np.fromiter(map(len, rows), np.intp, len(rows)) // dtype.itemsize
        return Lists(lengths, np.frombuffer(b"".join(rows), dtype))

    def fill_cache(self, stop: threading.Event) -> None:
        """Fetch the whole table, if it fits beside what is cached."""
        cache = self._cache
        if cache.size + self.shape.size + ENTRY_BYTES * self.shape.blocks > cache.capacity:
            return
        keys = (f"{self._prefix}{number}" for number in range(self.shape.blocks))
        missing = (key for key in keys if key not in cache.blocks)
        # In small portions, so that questions are not kept waiting.
        while not stop.is_set() and (some := list(islice(missing, 500))):
            cache.fetch(some)
