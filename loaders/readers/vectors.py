"""The user's own vectors, from a table's cells or a node's property."""

import re
from typing import Any

import numpy as np

from suchlike.core import limits

_BETWEEN_NUMBERS = re.compile(r"[\s,;\[\](){}]+")


class VectorReader:
    """Reads vectors, and checks that they all have the length of the first."""

    def __init__(self) -> None:
        self._length = 0

    def read(self, given: Any) -> bytes:
        """Return a vector as float32, or nothing for an empty one. A ValueError words any fault.

        >>> VectorReader().read("[0.5, -1e-2]") == VectorReader().read([0.5, -0.01])
        True
        """
        if isinstance(given, str):
            given = _BETWEEN_NUMBERS.sub(" ", given).split()
        elif given is None or (isinstance(given, float) and np.isnan(given)):
            return b""
        try:
            with np.errstate(over="ignore"):
                vector = np.array(given, np.float32)
        except (ValueError, TypeError):
            vector = np.zeros((), np.float32)
        if vector.ndim != 1:
            raise ValueError("the vector is not a list of numbers.")
        if not len(vector):
            return b""
        if not np.isfinite(vector).all():
            raise ValueError("the vector holds NaN, an infinity or a missing number.")
        if len(vector) > limits.VECTOR_NUMBERS:
            raise ValueError(f"the vector has more than {limits.VECTOR_NUMBERS:,} numbers.")
        self._length = self._length or len(vector)
        if len(vector) != self._length:
            raise ValueError(
                f"the vector has {len(vector):,} numbers, but earlier ones have {self._length:,}."
            )
        return vector.tobytes() if vector.any() else b""  # zeros have no direction
