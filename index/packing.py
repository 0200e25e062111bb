"""Tables of rows of bytes by id: how they are cut into blocks, and how a row is found again.

Row `id` is in block `id % blocks`, so a table needs no directory and no room for ids that it
lacks. A block starts with pairs of little-endian uint32, the id and offset of each row, and a
last pair whose offset is the block's length. Then come the rows.
"""

import struct
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.index.blocks import BLOCKS_PER_FILL, BlockCache, block_key, fetch_blocks
from suchlike.index.lists import Ids, Lists, Reader, Records
from suchlike.index.version import Pack, Shape

if TYPE_CHECKING:
    from suchlike.core.workspace import Table, Workspace

# A question reads whole blocks, and a load pays for each: this size keeps both costs small.
BLOCK_BYTES = 4096
LARGE_BLOCK_BYTES = 2**20  # of a value that is only ever read whole
PAIR_BYTES = 8
LISTS_PER_READ = 10_000

_id_bytes = struct.Struct("<I").pack
_first_offset = struct.Struct("<4xI").unpack_from
_row_span = struct.Struct("<4xI4xI").unpack_from

# Stores the blocks of a table of the given name.
Store = Callable[[str, Iterable[bytes]], None]


class PackedTable:
    """Rows of bytes by id. An id that the table lacks has an empty row."""

    def __init__(self, cache: BlockCache, pack: Pack, name: str) -> None:
        self.blocks = pack.tables[name].blocks if name in pack.tables else 0
        self._cache, self._place = cache, (pack.owner, name)
        self._held = cache.held(pack.owner, name) if self.blocks else {}
        self._recent = cache.recent_rows(pack.owner, name) if self.blocks else {}

    def rows(self, ids: list[int]) -> list[bytes]:
        """Return the rows of `ids`, in one round trip if any is not cached."""
        if not self.blocks:
            return [b""] * len(ids)
        recent = self._recent
        try:
            return [recent[number] for number in ids]
        except KeyError:
            found = {number: recent.get(number) for number in ids}
        missing = [number for number, row in found.items() if row is None]
        cut = dict(zip(missing, self._cut_out(missing), strict=True))
        self._cache.keep_rows(recent, cut)
        return [found[number] or cut.get(number, b"") for number in ids]

    def expect(self, wanted: Iterable[Ids]) -> None:
        """Fetch the blocks of rows that are about to be read, in one round trip."""
        if len(self._held) < self.blocks:
            numbers = {number % self.blocks for ids in wanted for number in ids.tolist()}
            self._cache.fetch(*self._place, [it for it in numbers if it not in self._held])

    def lists(self, ids: Ids, dtype: np.dtype[np.void]) -> Lists:
        return Lists.of(self.rows(ids.tolist()), dtype)

    def ids(self) -> Iterator[Ids]:
        """Yield the ids of all rows, a few blocks at a time."""
        for first in range(0, self.blocks, BLOCKS_PER_FILL):
            numbers = range(first, min(first + BLOCKS_PER_FILL, self.blocks))
            blocks = {number: self._held.get(number, b"") for number in numbers}
            blocks |= self._cache.fetch(*self._place, [it for it in blocks if not blocks[it]])
            pairs = b"".join(it[: _first_offset(it)[0] - PAIR_BYTES] for it in blocks.values())
            yield np.frombuffer(pairs, "<u4")[::2].astype(np.intp)

    def scan(self) -> Iterator[tuple[Ids, list[bytes]]]:
        """All ids and rows, a few blocks at a time. They bypass the cache, not to flood it."""
        for first in range(0, self.blocks, BLOCKS_PER_FILL):
            numbers = range(first, min(first + BLOCKS_PER_FILL, self.blocks))
            keys = [block_key(*self._place, number) for number in numbers]
            ids: list[int] = []
            rows: list[bytes] = []
            for block in fetch_blocks(self._cache.gateway, keys).values():
                pairs = struct.unpack_from(f"<{_first_offset(block)[0] // 4}I", block)
                ids += pairs[:-2:2]
                rows += [block[start:end] for start, end in pairwise(pairs[1::2])]
            yield np.array(ids, np.intp), rows

    def texts(self, ids: list[int]) -> list[str]:
        return [row.decode() for row in self.rows(ids)]

    def _cut_out(self, ids: list[int]) -> list[bytes]:
        count, held = self.blocks, self._held
        try:
            blocks = [held[number % count] for number in ids]
        except KeyError:
            found = {number % count: held.get(number % count, b"") for number in ids}
            found |= self._cache.fetch(*self._place, [it for it in found if not found[it]])
            blocks = [found[number % count] for number in ids]
        rows = []
        for wanted, block in zip(map(_id_bytes, ids), blocks, strict=True):
            pairs_end = _first_offset(block)[0] - PAIR_BYTES
            at = block.find(wanted, 0, pairs_end)
            while at > 0 and at % PAIR_BYTES:  # those bytes were not an id
                at = block.find(wanted, at + 1, pairs_end)
            if at < 0:
                rows.append(b"")
            else:
                start, end = _row_span(block, at)
                rows.append(block[start:end])
        return rows


class _Pieces(NamedTuple):
    """Pieces of rows in the order of the blocks. A row may go on in the next of these."""

    ids: NDArray[Any]
    sizes: NDArray[Any]
    data: bytes


class Packer:
    """Writes the tables of one pack, and remembers their shapes."""

    def __init__(self, work: "Workspace", owner: int, store: Store) -> None:
        self.work, self.owner, self._store = work, owner, store
        self._shapes: dict[str, Shape] = {}

    def finish(self, totals: Mapping[str, float] = {}) -> Pack:
        return Pack(self.owner, dict(self._shapes), dict(totals))

    def lists(
        self,
        table: str,
        query: str,
        order: str,
        dtype: np.dtype[np.void],
        described: Callable[[NDArray[Any]], Records] | None = None,
    ) -> None:
        """Pack a query's records as a row for each `owner`, each row in the given order.

        With `described`, a record has the query's `id` and `count`, and what that gives for `rank`.
        """
        blocks = self._block_count(query, f"count(*) * {dtype.itemsize}")
        fields = ["id", "count"] if described else list(dtype.names or ())
        columns = ", ".join([*fields, "rank"] if described else fields)

        def pieces() -> Iterator[_Pieces]:
            for batch in self.work.batches(_in_block_order(query, columns, blocks, order)):
                owners = batch["owner"]
                records = described(batch["rank"]) if described else np.empty(len(owners), dtype)
                for field in fields:
                    records[field] = batch[field]
                yield _Pieces(owners, np.full(len(owners), dtype.itemsize), records.tobytes())

        if blocks:
            self._pack(table, blocks, pieces())

    def texts(self, table: str, query: str, order: str = "text") -> None:
        """Pack a query's column `text` as a row for each `owner`, joined in the given order."""
        self._joined_rows(table, query, order, "strlen(text)", lambda it: "".join(it).encode())

    def blobs(self, table: str, query: str) -> None:
        """Pack a query's column `text`, which holds bytes, as the row of its `owner`."""
        self._joined_rows(table, query, "owner", "octet_length(text)", b"".join)

    def _joined_rows(
        self, table: str, query: str, order: str, size: str, join: Callable[[Any], bytes]
    ) -> None:
        blocks = self._block_count(query, f"sum({size})")
        ordered = _in_block_order(query, f"text, {size} AS size", blocks, order)
        if blocks:
            pieces = (
                _Pieces(batch["owner"], batch["size"], join(batch["text"]))
                for batch in self.work.batches(ordered)
            )
            self._pack(table, blocks, pieces)

    def records(self, table: str, records: Records) -> None:
        """Pack each record as the row of its `id`."""
        if len(records):
            blocks = records.nbytes // BLOCK_BYTES + 1
            records = records[np.argsort(records["id"] % blocks, kind="stable")]
            sizes = np.full(len(records), records.itemsize)
            self._pack(table, blocks, [_Pieces(records["id"], sizes, records.tobytes())])

    def blocks(self, table: str, blocks: Iterable[bytes]) -> None:
        """Store blocks as they are."""
        sizes: list[int] = []

        def measured() -> Iterator[bytes]:
            for block in blocks:
                sizes.append(len(block))
                yield block

        self._store(table, measured())
        if sizes:
            self._shapes[table] = Shape(len(sizes), sum(sizes))

    def whole(self, table: str, data: bytes) -> None:
        """Store a value that is only ever read whole."""
        self.blocks(table, large_blocks(data))

    def _block_count(self, query: str, size: str) -> int:
        rows, data = self.work.rows(f"SELECT approx_count_distinct(owner), {size} FROM ({query})")[
            0
        ]
        return int(min(rows, (data + PAIR_BYTES * rows) // BLOCK_BYTES + 1)) if rows else 0

    def _pack(self, table: str, blocks: int, pieces: Iterable[_Pieces]) -> None:
        # The rows wait on disk, since a block's first bytes say where all its rows end.
        with tempfile.TemporaryFile(dir=self.work.folder, buffering=LARGE_BLOCK_BYTES) as file:
            rows = []
            for piece in pieces:
                file.write(piece.data)
                rows.append(_joined(piece.ids, piece.sizes))
            ids, sizes = _joined(*map(np.concatenate, zip(*rows, strict=True)))
            del rows
            file.seek(0)
            self.blocks(table, _encoded(ids, sizes, blocks, file.read))


def lists_as_table(work: "Workspace", read: Reader, ids: Ids) -> "Table":
    """Read the lists of `ids` into a table (entity, feature, weight), a row for each record."""
    table = work.empty("entity INTEGER, feature INTEGER, weight FLOAT")
    for batch in np.split(ids, range(LISTS_PER_READ, len(ids), LISTS_PER_READ)):
        lists = read(batch)
        others, weights = (
            lists.records[it].copy() for it in list(lists.records.dtype.fields or ())[:2]
        )
        table.append(entity=batch[lists.owners], feature=others, weight=weights)
    return table


def large_blocks(data: bytes) -> list[bytes]:
    return [data[at : at + LARGE_BLOCK_BYTES] for at in range(0, len(data), LARGE_BLOCK_BYTES)]


def _in_block_order(query: str, columns: str, blocks: int, order: str) -> str:
    return f"SELECT owner, {columns} FROM ({query}) ORDER BY owner % {blocks}, owner, {order}"


def _joined(ids: NDArray[Any], sizes: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Return the id and size of each row, summing consecutive pieces with the same id."""
    starts = np.flatnonzero(np.append(True, ids[1:] != ids[:-1]))
    return ids[starts].astype("<u4"), np.add.reduceat(sizes, starts).astype("<u4")


def _encoded(
    ids: NDArray[Any], sizes: NDArray[Any], blocks: int, read: Callable[[int], bytes]
) -> Iterator[bytes]:
    """Yield the blocks of rows in block order, whose bytes come end to end from `read`."""
    bounds = (ids % blocks).searchsorted(np.arange(blocks + 1)).tolist()
    offsets = np.append(0, sizes.cumsum(dtype=np.int64))
    for first, last in pairwise(bounds):
        pairs = np.zeros((last - first + 1, 2), "<u4")
        pairs[:-1, 0] = ids[first:last]
        pairs[:, 1] = offsets[first : last + 1] + (pairs.nbytes - offsets[first])
        yield pairs.tobytes() + read(int(offsets[last] - offsets[first]))
