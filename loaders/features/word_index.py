"""The words of a source by their spelling, and how they weigh: what it takes to score a new text.

The spellings are the labels of a kind that has no rows. Each label is a bucket of a hash table,
and holds spellings with their features, such as "kiln=7 wheels=12".
"""

import re
from collections.abc import Iterable
from hashlib import md5
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from suchlike.core.tuning import step, tunable, tuned
from suchlike.index.features import Features, SourceFeatures
from suchlike.index.kinds import VOCABULARY
from suchlike.index.lists import Ids, as_ids

if TYPE_CHECKING:
    from suchlike.core.workspace import Table

BUCKET_DIGITS = 3  # a bucket's number is so many hexadecimal digits of the spelling's MD5
_ENTRY = re.compile(rb"([^ =]+)=(\d+)")


@tunable("word_weights")
class WordWeights:
    rarity_power: float = step(0.2, off=0.0)
    # Added to a text's squared length, so that a text of few words is not a close match by one.
    pivot: float = step(20.0, off=0.0)


def rarity(users: NDArray[Any], texts: float) -> NDArray[np.float64]:
    """Return the damped inverse document frequency of words that `users` of the `texts` use."""
    frequencies = np.log((texts + 1) / np.clip(users, 1, texts))
    return np.asarray(frequencies ** tuned(WordWeights).rarity_power)


def vocabulary_of(spellings: "Table") -> Features:
    """Return the stored form of rows of `word` and `feature`. No word has a space in it."""
    work = spellings.work
    labels = work.table(
        f"""SELECT ('0x' || md5(word)[:{BUCKET_DIGITS}])::INTEGER AS feature,
                   string_agg(word || '=' || spellings.feature, ' ' ORDER BY word) AS label,
                   NULL::INTEGER AS subject
            FROM {spellings} AS spellings GROUP BY 1"""
    )
    return Features(VOCABULARY, work.empty("entity INTEGER, feature INTEGER, weight FLOAT"), labels)


def features_of(source: SourceFeatures, words: Iterable[bytes]) -> Ids:
    """Return the features of the `words` that the source has, ascending and each once."""
    spellings = list(set(words))
    digests = (md5(word, usedforsecurity=False).hexdigest() for word in spellings)
    buckets = as_ids({int(digest[:BUCKET_DIGITS], 16) for digest in digests})
    features = dict(_ENTRY.findall(" ".join(source.labels(VOCABULARY, buckets)).encode()))
    return np.unique(as_ids(int(features[word]) for word in spellings if word in features))
