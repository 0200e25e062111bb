"""How a source stores vectors: as details of bytes, beside a kind of feature with one label.

For each entity, `KIND vector` is the vector that is compared. `KIND passages` has the digest and
the model's own vector of each passage of its text, and `passages` their texts as a JSON list.
"""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.index.features import BYTES, SourceFeatures
from suchlike.index.kinds import MEANING, NAME_MEANING, Kind
from suchlike.index.lists import Ids, as_ids

Vectors = NDArray[np.float32]  # a row for each

PASSAGES = "passages"
DIGEST_BYTES = 8


class Space(NamedTuple):
    """What a source's vectors are. Those of two spaces are never compared."""

    model: str  # empty for the user's own vectors
    digest: str  # of the model's weights
    mean: list[float]  # it was taken off each of the model's vectors
    dtype: str
    extent: float = 0.0  # the mean length of the texts in words, with links counted as words

    def as_label(self) -> str:
        return json.dumps(self)


def space_of(source: SourceFeatures, kind: Kind) -> Space:
    return Space(*json.loads(source.labels(kind, as_ids([0]))[0]))


def vector_detail(kind: Kind) -> str:
    return f"{kind.name} vector{BYTES}"


def passage_detail(kind: Kind) -> str:
    return f"{kind.name} passages{BYTES}"


def passage_dtype(dimensions: int) -> np.dtype[np.void]:
    return np.dtype([("digest", f"V{DIGEST_BYTES}"), ("vector", np.int8, dimensions)])


def unit_length(vectors: NDArray[Any]) -> Vectors:
    """
    >>> unit_length(np.array([[3, 4], [0, 0]])).tolist()[1]
    [0.0, 0.0]
    """
    floats = vectors.astype(np.float32, copy=False)
    lengths = np.linalg.norm(floats, axis=-1, keepdims=True)
    return (floats / np.where(lengths > 0, lengths, 1)).astype(np.float32, copy=False)


def quantised(vectors: Vectors, dtype: type[np.int8 | np.int16]) -> NDArray[Any]:
    """Scale each vector to the range of an integer type. Only its direction is kept.

    >>> quantised(np.array([[0.1, -0.4]]), np.int8).tolist()
    [[32, -127]]
    """
    largest = np.abs(vectors).max(axis=1, keepdims=True)
    scaled = vectors / np.where(largest > 0, largest, 1) * np.iinfo(dtype).max
    return np.rint(scaled).astype(dtype)


def text_vectors(vectors: NDArray[Any], passages: Sequence[str], starts: Ids) -> Vectors:
    """Average the vectors of each text's passages, by length. A text's first is at `starts`."""
    lengths = np.array(list(map(len, passages)), np.float32)
    return unit_length(np.add.reduceat(unit_length(vectors) * lengths[:, None], starts))


def read_vectors(source: SourceFeatures, kind: Kind) -> tuple[Ids, NDArray[Any]]:
    """Return the ids that have a vector, ascending and as the edits leave them, and the vectors."""
    space, ids = space_of(source, kind), np.sort(source.having(kind))
    matrix = np.zeros((len(ids), len(space.mean)), space.dtype)
    for owners, rows in source.scan_detail(vector_detail(kind)):
        matrix[ids.searchsorted(owners)] = np.frombuffer(b"".join(rows), space.dtype).reshape(
            len(rows), len(space.mean)
        )
    return ids, matrix


def passage_vectors(source: SourceFeatures, model_digest: str) -> dict[bytes, bytes]:
    """Return the vectors that a source has from one model, by the digests of their passages."""
    found = {}
    for kind in MEANING, NAME_MEANING:
        if kind in source.kinds and (space := space_of(source, kind)).digest == model_digest:
            size = passage_dtype(len(space.mean)).itemsize
            for _, rows in source.scan_detail(passage_detail(kind)):
                data = b"".join(rows)
                for at in range(0, len(data), size):
                    found[data[at : at + DIGEST_BYTES]] = data[at + DIGEST_BYTES : at + size]
    return found
