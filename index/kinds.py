"""The kinds of feature that entities have. A new kind is an entry here and a stage that fills it.

The index stores a kind under its name, and knows nothing else of it.
"""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Kind:
    name: str
    wording: str = "{}"  # how a feature reads as evidence, with its label in the braces
    of_entities: bool = False  # a feature is an entity, whose name is its label
    relates: bool = False  # whoever has one can be asked `related`
    completes_sets: bool = False  # whoever has one can be an example of `suggest`


# An entity's most related others: the best of a corpus, or all the pairs that were loaded.
NEIGHBOUR = Kind("neighbour", of_entities=True, relates=True)

# What the default measure of relatedness reads.
DOCUMENT = Kind("document", "{} mentions both", of_entities=True, relates=True)
MENTION = Kind("mention", "Both mention {}", of_entities=True, relates=True)
CATEGORY = Kind("category", "Both are in {}", of_entities=True, relates=True)
WORD = Kind("word", 'Both use the word "{}"', relates=True, completes_sets=True)
# It has only labels: each spelling of a word with its feature, so that a new text can be scored.
VOCABULARY = Kind("vocabulary")
# The factor by which the score of two pages grows because they have neighbours in common.
SHARED_NEIGHBOURS = Kind("shared neighbours", of_entities=True)
# Only sources stored in format 2 have it.
RESEMBLANCE = Kind("resemblance", "Both resemble {}", of_entities=True, relates=True)

# The pages that a page links to or is linked from, and those that it should link to.
LINKED = Kind("linked", of_entities=True)
MISSING_LINK = Kind("missing link", of_entities=True)

# The pages that link to an entity, as each published measure weighs them.
DISER = Kind("diser", "{} mentions both", of_entities=True, relates=True)
WLM = Kind("wlm", "{} mentions both", of_entities=True, relates=True)

# A fact seen from either end, or a plain value: "director: Nolan", "year: 1990 to 1994".
ATTRIBUTE = Kind("attribute", relates=True, completes_sets=True)
# A number or a date, which is compared by closeness.
QUANTITY = Kind("quantity", relates=True, completes_sets=True)
# It has only labels: the columns, predicates and paths of a source.
ASPECT = Kind("aspect")

# What a text says of its terms. Only a term's own are stored, and not who else has a feature.
LIST = Kind("list", "in a list with {}")
CO_LISTED = Kind("mate", "listed with {}", of_entities=True)
SLOT = Kind("slot", "used as in “{}”")
NEAR = Kind("near", "used near {}", of_entities=True)
HEAD = Kind("head", "named with “{}”")
# The terms that share most of those with a term.
PEER = Kind("peer", "used like {}", of_entities=True, relates=True, completes_sets=True)
# It has only labels, which hold the words of a text.
USED_WORD = Kind("used_word")

# Each has one feature, which says that an entity has a vector. See `vectors.py`.
MEANING = Kind("meaning", "its vector is close to that of {}", relates=True, completes_sets=True)
NAME_MEANING = Kind("name meaning", "its name is close in meaning to {}")

# These two are evidence, but are stored as isA edges and as neighbours.
CONCEPT = Kind("concept", "is a {}", of_entities=True, completes_sets=True)
EDGE = Kind("edge", "A weight loaded from {}")

# In an exported source, the entities that an edit had parted from one: they are never related.
APART = Kind("apart", of_entities=True)

KINDS = {kind.name: kind for kind in list(vars().values()) if isinstance(kind, Kind)}
