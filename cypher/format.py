"""The stored format: tables of rows of bytes, cut into blocks. `docs/architecture.md` lists them.

A block is the offsets of its rows, as little-endian uint32, and then the rows.
"""

import struct
from collections.abc import Callable, Iterator
from enum import IntFlag
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from suchlike.core.errors import NewerFormatError

FORMAT = 1

FIELD = "\x1f"  # between the fields of a row of text; no key holds it
WEIGHTED = np.dtype([("id", "<u4"), ("weight", "<f4")])
TYPE = np.dtype([("id", "<u4"), ("size", "<u4")])
NUMBER = np.dtype([("id", "<u4")])
PLACE = np.dtype([("source", "<u4"), ("id", "<u4")])

MeasureName = Literal["default", "diser", "wlm"]
MEASURES: tuple[str, ...] = get_args(MeasureName)
SPELLINGS_PER_ROW = 128
NUMBERS_PER_ROW = 1024


class Shape(NamedTuple):
    rows: int
    rows_per_block: int
    size: int  # in bytes

    @property
    def blocks(self) -> int:
        return -(-self.rows // self.rows_per_block)


class Flag(IntFlag):
    """What a spelling is, and what its entity can be asked."""

    ALIAS = 1
    URL = 2
    PART = 4  # the end of a name, which is searched but never looked up
    HAS_CONCEPTS = 8
    HAS_MEMBERS = 16
    RELATABLE = 32


def block_key(owner: int, table: str, number: int | str) -> str:
    """A block's key. Its owner is a load, or the build of one version of a graph."""
    return f"{owner}/{table}/{number}"


def encode_blocks(
    lengths: NDArray[np.int64], rows_per_block: int, read: Callable[[int], bytes]
) -> Iterator[bytes]:
    """The blocks of a table whose rows have these lengths, and come end to end from `read`."""
    offsets = np.concatenate([[0], np.cumsum(lengths)])
    for first in range(0, len(lengths), rows_per_block):
        own = offsets[first : first + rows_per_block + 1]
        header = (own + (4 * len(own) - own[0])).astype("<u4")
        yield header.tobytes() + read(int(own[-1] - own[0]))


# row_span(block, 4 * row) is where that row starts and ends.
row_span = struct.Struct("<II").unpack_from


def check_format(graph: str, stored: int) -> None:
    if stored > FORMAT:
        raise NewerFormatError(
            f'The graph "{graph}" is stored in format {stored}, and this release of suchlike '
            f"reads up to format {FORMAT}. It was not touched. Upgrade suchlike."
        )
