"""The records of the packed neighbour lists. They are stored, so they are part of the format.

A record is one isA edge: `id` is its other end, and the fields after `count` describe that end,
so that a model needs no further look-up. `loaders.store.profiles` computes them.
"""

import numpy as np

# Stored counts are clipped to this range, in which their sums and ratios fit a 32-bit float.
LEAST_COUNT, GREATEST_COUNT = 1e-12, 1e18

# A share is stored in one byte, as a number of these parts.
SHARE_PARTS = 255

CONCEPT = np.dtype(
    [
        ("id", "<u4"),
        ("count", "<f4"),
        ("concept_total", "<f4"),  # n(c)
        ("concept_weight", "<f4"),  # w(c), the sum of log(1 + count)
        ("member_count", "<u4"),
    ]
)

MEMBER = np.dtype(
    [
        ("id", "<u4"),
        ("count", "<f4"),
        ("entity_total", "<f4"),  # n(e)
        ("entity_norm", "<f4"),  # the length of the vector of P(e|c)
        ("entity_weight", "<f4"),  # w(e)
        ("concept_count", "<u2"),  # capped
        ("head_share", "u1"),
        ("concept_share", "u1"),
    ]
)
