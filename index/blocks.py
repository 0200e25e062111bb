"""Blocks of bytes in Neo4j, read through a bounded cache. A block's key is `owner/table/number`."""

import os
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from suchlike.core.errors import UnavailableError
from suchlike.index.lists import ROW_BYTES
from suchlike.index.version import Pack

if TYPE_CHECKING:  # the worker processes of a load need no driver, which is slow to import
    from suchlike.cypher.gateway import Gateway

Made = TypeVar("Made")

BLOCKS_PER_QUERY = 2_000
BLOCKS_PER_FILL = 500  # few, so that questions are not kept waiting
ENTRY_BYTES = 200  # what Python spends on a block beside its data
# Rows are also kept cut out of their blocks, in this part of the capacity again.
RECENT_SHARE = 8

# A fork waits for it, or the child could inherit it held by a thread that the child lacks.
_lock = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


def block_key(owner: int, table: str, number: int | str) -> str:
    return f"{owner}/{table}/{number}"


def find_blocks(gateway: "Gateway", keys: Iterable[str]) -> dict[str, bytes]:
    """Return the blocks of `keys` by key, omitting those that Neo4j lacks."""
    found: dict[str, bytes] = {}
    rest = iter(keys)
    while some := list(islice(rest, BLOCKS_PER_QUERY)):
        (row,) = gateway.read("read/blocks", keys=some)
        found.update(pair for pair in row["blocks"] if pair[1])
    return found


def fetch_blocks(gateway: "Gateway", keys: Collection[str]) -> dict[str, bytes]:
    """Return the blocks of `keys`. A missing block is an error: its version was replaced."""
    found = find_blocks(gateway, keys)
    if len(found) < len(keys):
        raise missing_blocks()
    return found


def missing_blocks() -> UnavailableError:
    return UnavailableError(
        "Some SuchlikeBlock nodes of the graph were deleted from Neo4j. "
        "`suchlike db reindex` rebuilds them.",
        missing_blocks=True,
    )


class BlockCache:
    """A block never changes, so one leaves only to make room, the oldest first."""

    def __init__(self, gateway: "Gateway", capacity: int) -> None:
        self.gateway = gateway
        self.capacity = capacity
        self.size = 0
        self._tables: dict[tuple[int, str], dict[int, bytes]] = defaultdict(dict)
        self._arrivals: deque[tuple[dict[int, bytes], int]] = deque()
        self._made: dict[tuple[int, str], Any] = {}
        self._recent_rows: dict[tuple[int, str], dict[int, bytes]] = defaultdict(dict)
        self._recent_size = 0

    def held(self, owner: int, table: str) -> dict[int, bytes]:
        """Return the cached blocks of a table, by number."""
        with _lock:
            return self._tables[owner, table]

    def recent_rows(self, owner: int, table: str) -> dict[int, bytes]:
        """Return the recently decoded rows of a table, by id."""
        with _lock:
            return self._recent_rows[owner, table]

    def fetch(self, owner: int, table: str, numbers: Iterable[int]) -> dict[int, bytes]:
        keys = {block_key(owner, table, number): number for number in numbers}
        fetched = {keys[key]: data for key, data in fetch_blocks(self.gateway, keys).items()}
        self.keep(owner, table, fetched)
        return fetched

    def keep(self, owner: int, table: str, blocks: dict[int, bytes]) -> None:
        with _lock:
            held = self._tables[owner, table]
            for number in blocks.keys() - held.keys():
                held[number] = blocks[number]
                self._arrivals.append((held, number))
                self.size += len(blocks[number]) + ENTRY_BYTES
            while self.size > self.capacity and self._arrivals:
                held, number = self._arrivals.popleft()
                if number in held:
                    self.size -= len(held.pop(number)) + ENTRY_BYTES

    def keep_rows(self, recent: dict[int, bytes], rows: dict[int, bytes]) -> None:
        """Add `rows` to a table's `recent` rows, emptying all tables' when those are full."""
        with _lock:
            recent.update(rows)
            self._recent_size += sum(map(len, rows.values())) + ROW_BYTES * len(rows)
            if self._recent_size > self.capacity // RECENT_SHARE:
                for own in recent, *self._recent_rows.values():
                    own.clear()
                self._recent_size = 0

    def whole(self, pack: Pack, table: str) -> bytes:
        """Return a value that is stored in one piece, or no bytes if the pack lacks it."""
        if table not in pack.tables:
            return b""
        numbers, blocks = range(pack.tables[table].blocks), dict(self.held(pack.owner, table))
        blocks |= self.fetch(pack.owner, table, set(numbers) - blocks.keys())
        return b"".join(blocks[number] for number in numbers)

    def made(self, pack: Pack, name: str, make: Callable[[], Made]) -> Made:
        """Return `make()`, cached under `name` for as long as the pack is live."""
        made: Made | None = self._made.get((pack.owner, name))
        if made is None:
            made = self._made[pack.owner, name] = make()
        return made

    def already_made(self, pack: Pack, name: str) -> Any:
        """Return what `made` has kept under a name, or None."""
        return self._made.get((pack.owner, name))

    def fill(self, pack: Pack, table: str, stop: threading.Event) -> None:
        """Fetch a whole table, if it fits beside what is cached."""
        shape, held = pack.tables[table], self.held(pack.owner, table)
        needed = (shape.size / shape.blocks + ENTRY_BYTES) * (shape.blocks - len(held))
        if needed and self.size + needed <= self.capacity:
            missing = (number for number in range(shape.blocks) if number not in held)
            while not stop.is_set() and (some := list(islice(missing, BLOCKS_PER_FILL))):
                self.fetch(pack.owner, table, some)

    def forget(self, owners: Collection[int]) -> None:
        with _lock:
            for key in [key for key in self._tables if key[0] in owners]:
                held = self._tables.pop(key)
                self.size -= sum(map(len, held.values())) + ENTRY_BYTES * len(held)
                held.clear()
                self._recent_rows.pop(key, {}).clear()
            for key in [key for key in list(self._made) if key[0] in owners]:
                del self._made[key]
            if len(self._arrivals) > 2 * sum(map(len, self._tables.values())):
                self._arrivals = deque(it for it in self._arrivals if it[1] in it[0])
