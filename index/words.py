"""Every word of a corpus, kept only to say why a name is not one of its terms.

The words are the labels of a kind that has no rows: a few hundred to a label, found by a hash.
A label has a line for each `Cause`. In format 2 it has one line, which tells no cause.
"""

import zlib
from collections.abc import Mapping
from enum import Enum

from suchlike.core.names import name_key
from suchlike.core.unicode import normalise
from suchlike.core.words import folded_words
from suchlike.index.features import SourceFeatures
from suchlike.index.kinds import USED_WORD
from suchlike.index.lists import as_ids

LABELS = 1_024

_ADVICE = "To make it a term, list it in a file and load with `--vocabulary FILE`."


class Cause(Enum):
    """Why a word that a text uses is no term. Their order is stored."""

    UNKNOWN = "The text uses it, but not as a term."
    WORD_CLASS = "The text uses it, but it is taken for a stop word, number, participle or adverb."
    IN_PHRASES = "The text uses it mostly inside longer terms."
    RARE = "The text uses it, but too seldom to learn from."


def word_labels(texts: Mapping[Cause, str]) -> dict[int, str]:
    """Return the labels for the words of `texts`. A word has the first cause whose text has it."""
    causes: dict[bytes, Cause] = {}
    for cause, text in reversed(list(texts.items())):
        causes.update(dict.fromkeys(_words(text), cause))
    labels: dict[int, dict[Cause, list[bytes]]] = {}
    for word, cause in causes.items():
        if (number := _number(word)) not in labels:
            labels[number] = {it: [] for it in Cause}
        labels[number][cause].append(word)
    return {
        number: b"\n".join(map(b" ".join, lines.values())).decode()
        for number, lines in labels.items()
    }


def what_text_says(sources: list[SourceFeatures], name: str) -> str:
    """Say why a name is no term, with a space before it. Return "" if no source is a text."""
    texts = [it for it in sources if f"{USED_WORD.name}.labels" in it.stored.pack.tables]
    words = _words(normalise(name))
    if not texts or not words:
        return ""
    causes = next((found for text in texts if len(found := _causes(text, words)) == len(words)), [])
    if not causes:
        return " The text never uses it."
    if len(words) == 1:
        return f" {causes[0].value} {_ADVICE}"
    return (
        " The text has its words, but they do not recur together as a name, a fixed phrase or an "
        f"item of lists. {_ADVICE}"
    )


def _causes(text: SourceFeatures, words: list[bytes]) -> list[Cause]:
    """Return the cause of each word that the text has."""
    labels = text.labels(USED_WORD, as_ids(map(_number, words)))
    return [
        cause
        for word, label in zip(words, labels, strict=True)
        for cause, line in zip(Cause, label.encode().split(b"\n"), strict=False)
        if word in line.split()
    ]


def _words(text: str) -> list[bytes]:
    return folded_words(name_key(text))


def _number(word: bytes) -> int:
    return zlib.crc32(word) % LABELS
