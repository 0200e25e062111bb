"""The second pass: which entities the pages of a partition link to or name."""

import numpy as np
from numpy.typing import NDArray

from suchlike.loaders.features.corpus.lexicon import Lexicon, Rank
from suchlike.loaders.features.corpus.partitions import Columns, Integers, Partition
from suchlike.loaders.features.corpus.spans import ascii_codes, crossing, longest, overlapping

# The form of a sighting is LINK, or else FLAGS * spelling plus these flags.
LINK = -1
CAPITALISED = 1
UNQUALIFIED = 2
FLAGS = 4

COLUMNS = """part INTEGER, page INTEGER, entity INTEGER, form INTEGER, count INTEGER,
             linked BOOLEAN, start INTEGER, stop INTEGER"""


def sight(lexicon: Lexicon, partition: Partition, targets: Columns) -> Columns:
    """For each page, entity and form: how often it is shown, and where first."""
    pages = partition.pages
    link_page, target, link_start, link_stop = partition.links.T
    link_pairs = _pairs(pages[link_page], targets["entity"][target])
    leads_somewhere = targets["entity"][target] >= 0
    linked = np.unique(link_pairs[leads_somewhere])

    letters = ascii_codes(partition.text)
    spelling, start, stop = lexicon.find(partition.text)
    kept = np.flatnonzero(~crossing(start, stop, letters == ord("\n")))
    kept = kept[longest(start[kept], stop[kept])]
    no_names = np.vstack([partition.links[:, 2:], partition.literal_spans])
    kept = kept[~overlapping(start[kept], stop[kept], no_names)]
    spelling, start, stop = spelling[kept], start[kept], stop[kept]

    page = partition.page_at(start)
    expected = np.union1d(linked, _pairs(pages, pages))
    named, sense = _choose_senses(lexicon, spelling, start, page, expected, letters)
    start, stop = start[named], stop[named]
    entity, rank = lexicon.senses["entity"][sense], lexicon.senses["rank"][sense]
    flags = CAPITALISED * ~_is_lower(letters[start]) + UNQUALIFIED * (rank == Rank.UNQUALIFIED)
    return _tally(
        np.append(_pairs(page[named], entity), link_pairs[leads_somewhere]),
        np.append(FLAGS * spelling[named] + flags, np.full(leads_somewhere.sum(), LINK)),
        np.append(start, link_start[leads_somewhere]),
        np.append(stop, link_stop[leads_somewhere]),
        linked,
    )


def _pairs(page: Integers, entity: Integers) -> Integers:
    """Two numbers as one, which NumPy can sort and search."""
    return page << 32 | entity


def _is_lower(letters: NDArray[np.uint8]) -> NDArray[np.bool_]:
    return (letters >= ord("a")) & (letters <= ord("z"))


def _among(pairs: Integers, ordered: Integers) -> NDArray[np.bool_]:
    found: NDArray[np.bool_] = np.append(ordered, -1)[np.searchsorted(ordered, pairs)] == pairs
    return found


def _choose_senses(
    lexicon: Lexicon,
    spelling: Integers,
    start: Integers,
    page: Integers,
    expected: Integers,
    letters: NDArray[np.uint8],
) -> tuple[Integers, Integers]:
    """Which matches name an entity, and the sense of each.

    A sense that the page links to, or is about, comes first. Else only an open sense will do.
    """
    senses = lexicon.senses
    # Looked up from the page's side, as thousands of titles can share a spelling.
    pair, own = lexicon.by_entity.find(expected & 0xFFFFFFFF)
    keys = _pairs(expected[pair] >> 32, senses["spelling"][own])
    order = np.lexsort((own, keys))
    keys, own, wanted = keys[order], own[order], _pairs(page, spelling)
    own_match = np.flatnonzero(_among(wanted, keys))
    own = own[np.searchsorted(keys, wanted[own_match])]

    open_match, other = lexicon.open_by_spelling.find(spelling)
    usable = (senses["rank"][other] != Rank.UNQUALIFIED) | ~_is_lower(letters[start[open_match]])

    match, sense = np.append(own_match, open_match[usable]), np.append(own, other[usable])
    capital = senses["capital"][sense]
    right_case = (capital < 0) | ~_is_lower(letters.take(start[match] + capital, mode="clip"))
    named, first = np.unique(match[right_case], return_index=True)
    return named, sense[right_case][first]


def _tally(
    pair: Integers, form: Integers, start: Integers, stop: Integers, linked: Integers
) -> Columns:
    shown = start < stop
    order = np.lexsort((~shown, form, pair))  # stable, so the first in the text stays first
    changes = np.diff(pair[order], prepend=-1) | np.diff(form[order], prepend=0)
    groups = np.flatnonzero(changes)
    first = order[groups]
    return {
        "page": pair[first] >> 32,
        "entity": pair[first] & 0xFFFFFFFF,
        "form": form[first],
        "count": np.add.reduceat(shown[order], groups, dtype=np.int64),
        "linked": _among(pair[first], linked),
        "start": start[first],
        "stop": stop[first],
    }
