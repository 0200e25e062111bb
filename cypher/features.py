"""What the dimensions of a relatedness vector stand for.

A feature is `subject * KINDS + kind`. The subject is an entity's number within the source, or a
word's, so each term of a dot product is a piece of evidence with a name.
"""

from enum import IntEnum

KINDS = 8


class Kind(IntEnum):
    DOCUMENT = 0  # the subject's page mentions both entities
    MENTION = 1  # both entities' pages mention the subject
    LINK = 2  # both entities link to the subject, or it to them
    CATEGORY = 3  # both entities are in the subject
    WORD = 4  # both entities' pages use the word
