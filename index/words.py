"""Every word of a corpus, kept only to tell a name that is too rare from one that is never used.

The words are the labels of a kind that has no rows: a few hundred to a label, found by a hash.
"""

import re
import zlib

from suchlike.core.names import name_key
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import USED_WORD
from suchlike.index.lists import as_ids

LABELS = 1_024

_WORD = re.compile(r"\w+")


def word_labels(text: str) -> dict[int, str]:
    """The labels that hold the words of a text, which is in the form of `name_key`."""
    groups: dict[int, list[str]] = {}
    for word in dict.fromkeys(_WORD.findall(text)):
        groups.setdefault(_number(word), []).append(word)
    return {number: " ".join(group) for number, group in groups.items()}


def what_text_says(sources: list[SourceFeatures], name: str) -> str:
    """Why a name is no term, as a sentence with a space before it; "" if no source is a text."""
    texts = [it for it in sources if f"{USED_WORD.name}.labels" in it.stored.pack.tables]
    words = _WORD.findall(name_key(name))
    if not texts or not words:
        return ""
    if not any(_has_all(text, words) for text in texts):
        return " The text never uses it."
    if len(words) > 1:
        return " The text has its words, but seldom or never together."
    return " The text uses it, but too seldom as a term to learn from."


def _has_all(text: SourceFeatures, words: list[str]) -> bool:
    labels = text.labels(USED_WORD, as_ids(map(_number, words)))
    return all(word in label.split() for word, label in zip(words, labels, strict=True))


def _number(word: str) -> int:
    return zlib.crc32(word.encode()) % LABELS
