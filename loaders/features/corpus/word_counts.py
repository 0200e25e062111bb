"""Which words some texts use, how often, and how prominently."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.loaders.features.corpus.folding import folded_words
from suchlike.loaders.features.corpus.lexicon import without_qualifier
from suchlike.loaders.features.corpus.partitions import Columns, Integers, Partition

# What it adds to a word's weight to stand in each place, beside the 1 of a single use.
IN_TITLE, IN_DESCRIPTION, IN_HEADING = 2.0, 2.0, 1.0


class Text(NamedTuple):
    body: str  # with its headings
    title: str = ""
    description: str = ""
    headings: str = ""


class WordCounts(NamedTuple):
    """Some texts as a sparse matrix, with a row for each text and a column for each word."""

    entities: Integers  # what each text is about
    starts: Integers  # where each row starts in the next three
    columns: NDArray[np.int32]
    uses: NDArray[np.float32]
    prominence: NDArray[np.float32]
    vocabulary: Columns  # for each column: its number, word, how many texts have it, and its uses


def count_page_words(_: None, partition: Partition) -> WordCounts:
    text, bounds = partition.text, np.append(partition.starts, len(partition.text))
    headings = [text[start:stop] for start, stop in partition.headings.tolist()]
    heading_bounds = partition.headings[:, 0].searchsorted(bounds).tolist()
    texts = map(
        Text,
        (
            f"{text[start:stop]} {other}"
            for (start, stop), other in zip(pairwise(bounds), partition.other_texts, strict=True)
        ),
        # A reader tells pages with one title apart by their folders, which are no evidence.
        map(without_qualifier, partition.titles),
        partition.descriptions,
        (" ".join(headings[first:last]) for first, last in pairwise(heading_bounds)),
    )
    return count_words(partition.pages, texts)


def count_words(entities: Integers, texts: Iterable[Text]) -> WordCounts:
    numbers: dict[bytes, int] = defaultdict(count().__next__)
    starts, columns, uses = [0], list[int](), list[int]()
    prominent: dict[int, float] = {}  # by place in `columns`
    for text in texts:
        title, description = _with_pairs(text.title), _with_pairs(text.description)
        bonuses: dict[bytes, float] = defaultdict(float)
        places = title, description, folded_words(text.headings)
        for words, bonus in zip(places, (IN_TITLE, IN_DESCRIPTION, IN_HEADING), strict=True):
            for word in dict.fromkeys(words):
                bonuses[word] += bonus
        prominent.update(enumerate(bonuses.values(), len(columns)))
        counted = Counter(dict.fromkeys(bonuses, 0))  # so that these come first
        counted.update(title + description + folded_words(text.body))
        columns += map(numbers.__getitem__, counted)
        uses += counted.values()
        starts.append(len(columns))

    column_array, use_array = np.array(columns, np.int32), np.array(uses, np.float32)
    prominence = np.zeros(len(columns), np.float32)
    prominence[list(prominent)] = list(prominent.values())
    vocabulary: Columns = {
        "number": np.arange(len(numbers)),
        "word": np.array([word.decode() for word in numbers], object),
        "texts": np.bincount(column_array, minlength=len(numbers)),
        "uses": np.bincount(column_array, use_array, len(numbers)),
    }
    return WordCounts(entities, np.array(starts), column_array, use_array, prominence, vocabulary)


def _with_pairs(text: str) -> list[bytes]:
    """
    >>> _with_pairs("Site menus")
    [b'site', b'menus', b'site menus']
    """
    words = folded_words(text)
    return words + list(map(b" ".join, pairwise(words)))
