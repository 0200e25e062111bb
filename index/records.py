"""The records of the packed lists. They are stored, so they are part of the format.

In an isA edge, `id` is its other end, and the fields after `count` describe that end,
so that a model needs no further look-up. `profiles.py` computes them.
"""

import numpy as np

# Stored counts are clipped to this range, in which their sums and ratios fit a 32-bit float.
LEAST_COUNT, GREATEST_COUNT = 1e-12, 1e18

# A share is stored in one byte, as a number of these parts.
SHARE_PARTS = 255

WEIGHTED = np.dtype([("id", "<u4"), ("weight", "<f4")])

CONCEPT = np.dtype(
    [
        ("id", "<u4"),
        ("count", "<f4"),
        ("concept_total", "<f4"),  # n(c)
        ("concept_weight", "<f4"),  # w(c), the sum of log(1 + count)
        ("member_count", "<u4"),
    ]
)

# The head of a name is its last word: "metal" in "toxic metal".
MEMBER = np.dtype(
    [
        ("id", "<u4"),
        ("count", "<f4"),
        ("entity_total", "<f4"),  # n(e)
        ("entity_norm", "<f4"),  # the length of the vector of P(e|c)
        ("log_weight", "<f2"),  # log w(e)
        ("head", "<u2"),  # a hash
        ("head_share", "u1"),  # the part of n(e) that goes to concepts with the same head
        ("concept_share", "u1"),  # how far the name and its head are concepts and not members
        ("words", "u1"),  # at most 4
        ("concept_count", "u1"),  # at most 255
    ]
)

# All that edges say of one name, and the two sums that are needed to bring it up to date.
PROFILE = np.dtype(
    [
        ("id", "<u4"),
        *CONCEPT.descr[2:],
        *MEMBER.descr[2:],
        ("entity_weight", "<f4"),  # w(e)
        ("degree", "<u4"),  # its number of concepts
    ]
)

# An edge whose count has changed. A count of 0 is no edge.
CHANGE = np.dtype([("start", "<u4"), ("end", "<u4"), ("old", "<f4"), ("new", "<f4")])
