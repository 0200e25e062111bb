"""Which words each text uses, how often, and in which of its parts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core.words import folded_words
from suchlike.loaders.features.corpus.lexicon import without_qualifier
from suchlike.loaders.features.corpus.partitions import Columns, Integers, Partition
from suchlike.loaders.features.corpus.templates import Templates, page_texts

IN_BODY, IN_HEADING, IN_DESCRIPTION = _PARTS = 1, 2, 4  # a bit for each field of a `Text`
_PART_BITS = len(_PARTS)


class Text(NamedTuple):
    body: str
    headings: str = ""  # with the title
    description: str = ""  # a page's front matter


class WordCounts(NamedTuple):
    """Texts as a sparse matrix, with a row for each text and a column for each word."""

    entities: Integers  # what each text is about
    lengths: Integers  # of each text, in words
    starts: Integers  # where each row starts in the next three
    columns: NDArray[np.int32]
    uses: NDArray[np.float32]
    parts: NDArray[np.uint8]  # the bits of the parts that have the word
    vocabulary: Columns  # for each column: its number, word, how many texts have it, and its uses


def count_page_words(templates: Templates, partition: Partition) -> WordCounts:
    return count_words(partition.pages, _texts(templates, partition))


def _texts(templates: Templates, partition: Partition) -> Iterator[Text]:
    headings = [partition.text[start:stop] for start, stop in partition.headings.tolist()]
    bounds = [*partition.headings[:, 0].searchsorted(partition.starts).tolist(), len(headings)]
    for page, text in enumerate(page_texts(partition)):
        body = f"{text}\n{partition.other_texts[page]}"
        own_headings = "\n".join(headings[bounds[page] : bounds[page + 1]])
        if templates.fits(text):
            body, own_headings = map(templates.removed_from, (body, own_headings))
        # A reader tells pages with one title apart by their folders, which are no evidence.
        title = without_qualifier(partition.titles[page])
        yield Text(body, f"{title}\n{own_headings}", partition.descriptions[page])


def count_words(entities: Integers, texts: Iterable[Text]) -> WordCounts:
    numbers: dict[bytes, int] = defaultdict(count().__next__)
    tokens, sizes = list[int](), list[int]()
    for text in texts:
        description = folded_words(text.description)
        description += list(map(b" ".join, pairwise(description)))
        for words in folded_words(text.body), folded_words(text.headings), description:
            tokens += map(numbers.__getitem__, words)
            sizes.append(len(words))

    # A key is a token's text, word and part. Sorting brings a text's uses of a word together.
    part_keys = np.arange(len(entities))[:, None] << 32 + _PART_BITS | np.array(_PARTS)
    keys = part_keys.ravel().repeat(sizes) | np.array(tokens, np.int64) << _PART_BITS
    keys.sort()
    firsts = np.flatnonzero(np.diff(keys >> _PART_BITS, prepend=-1))
    entries = np.bitwise_or.reduceat(keys, firsts)
    columns = (entries >> _PART_BITS).astype(np.int32)
    uses = np.diff(firsts, append=len(keys)).astype(np.float32)
    return WordCounts(
        entities,
        lengths=np.array(sizes[:: len(_PARTS)], np.int64),
        starts=(entries >> 32 + _PART_BITS).searchsorted(np.arange(len(entities) + 1)),
        columns=columns,
        uses=uses,
        parts=(entries & sum(_PARTS)).astype(np.uint8),
        vocabulary={
            "number": np.arange(len(numbers)),
            "word": np.array([word.decode() for word in numbers], object),
            "texts": np.bincount(columns, minlength=len(numbers)),
            "uses": np.bincount(columns, uses, len(numbers)),
        },
    )
