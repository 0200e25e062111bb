"""Query results as tables of rows of bytes, and those as blocks in Neo4j."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.batching import runs_of_size
from suchlike.cypher.format import Shape, block_key, encode_blocks
from suchlike.loaders.staging import Staging
from suchlike.loaders.store.lease import Lease

# A question reads whole blocks, and a load pays for each: this size keeps both costs small.
BLOCK_BYTES = 4096
BATCH_BYTES = 2**20


class Part(NamedTuple):
    """Some rows from the row `first` on. The next part may continue the last of them."""

    first: int
    lengths: NDArray[np.int64]
    data: bytes


class Packer:
    """Writes the tables of one load or one build, and remembers their shapes."""

    def __init__(self, lease: Lease, staging: Staging, owner: int) -> None:
        self._lease = lease
        self._staging = staging
        self._owner = owner
        self.shapes: dict[str, Shape] = {}

    def lists(
        self,
        table: str,
        query: str,
        dtype: np.dtype[np.void],
        profiles: Mapping[str, NDArray[Any]] = {},
    ) -> None:
        """Pack a query's records, sorted by the column `owner`, as one row for each owner.

        A field that the query lacks comes from the profile of the record's `id`.
        """

        def parts() -> Iterator[Part]:
            for batch in self._staging.batches(query):
                ids, first = batch["id"], int(batch["owner"][0])
                records = np.empty(len(ids), dtype)
                for field in dtype.names or ():
                    records[field] = batch[field] if field in batch else profiles[field][ids]
                lengths = np.bincount(batch["owner"] - first) * dtype.itemsize
                yield Part(first, lengths, records.tobytes())

        self._store(table, parts())

    def texts(self, table: str, query: str) -> None:
        """Pack a query's column `text`, one row for each."""

        def parts() -> Iterator[Part]:
            first = 0
            for batch in self._staging.batches(f"SELECT text, strlen(text) AS size FROM ({query})"):
                yield Part(first, batch["size"], "".join(batch["text"]).encode())
                first += len(batch["size"])

        self._store(table, parts())

    def rows(self, table: str, rows: Iterable[bytes]) -> None:
        self._store(table, (Part(at, np.array([len(row)]), row) for at, row in enumerate(rows)))

    def _store(self, table: str, parts: Iterable[Part]) -> None:
        # The rows wait on disk, since the size of a block follows from that of all of them.
        with tempfile.TemporaryFile(dir=self._staging.folder, buffering=BATCH_BYTES) as file:
            runs = []
            for part in parts:
                file.write(part.data)
                runs.append((part.first, part.lengths))
            if not runs:
                return
            lengths = np.zeros(part.first + len(part.lengths), np.int64)
            for first, run in runs:
                lengths[first : first + len(run)] += run
            size = file.tell() + 4 * len(lengths)
            shape = Shape(len(lengths), max(1, round(BLOCK_BYTES * len(lengths) / size)), size)
            file.seek(0)
            blocks = encode_blocks(lengths, shape.rows_per_block, file.read)
            write_blocks(self._lease, self._owner, table, blocks)
        self.shapes[table] = shape


def write_blocks(lease: Lease, owner: int, table: str, blocks: Iterable[bytes]) -> None:
    keyed = ((block_key(owner, table, number), data) for number, data in enumerate(blocks))
    runs = map(dict, runs_of_size(keyed, lambda block: len(block[1]), BATCH_BYTES))
    lease.write_all("write/blocks", ({"keys": [*run], "data": [*run.values()]} for run in runs))
