"""What the dimensions of a relatedness vector stand for.

A feature is `subject * KINDS + kind`. The subject is an entity's number within the source, so each
term of a dot product is a piece of evidence with a name.
"""

from enum import IntEnum

KINDS = 4


class Kind(IntEnum):
    DOCUMENT = 0  # the subject's page mentions both entities
    MENTION = 1  # both entities' pages mention the subject
    CATEGORY = 2  # both entities are in the subject
