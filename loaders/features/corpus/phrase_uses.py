"""Where pages use the phrases that could be links: titles, aliases and the texts of links."""

from string import ascii_letters, ascii_uppercase, digits

import numpy as np
from numpy.typing import NDArray

from suchlike.loaders.features.corpus.lexicon import Lexicon
from suchlike.loaders.features.corpus.partitions import Columns, Integers, Partition, columns
from suchlike.loaders.features.corpus.spans import (
    Flags,
    ascii_codes,
    crossing,
    filled,
    longest,
    overlapping,
)

LINK_TEXT_CHARACTERS = 60
SLACK = 3  # characters of a link or of code around its phrase, as in ".Title" or "run()"
CONTEXT = 12  # characters beside a phrase on its line, without which it is only a label
NOT_LINKED = -1

COLUMNS = """part INTEGER, page INTEGER, phrase INTEGER, is_code BOOLEAN, target INTEGER,
             start INTEGER, stop INTEGER, is_compound BOOLEAN, is_proper BOOLEAN,
             code VARCHAR"""


def link_texts(_: None, partition: Partition, targets: Columns) -> Columns:
    entities = targets["entity"][partition.links[:, 1]].tolist()
    rows = [
        (entity, partition.text[start:stop])
        for entity, (start, stop) in zip(entities, partition.links[:, 2:].tolist(), strict=True)
        if entity >= 0 and 0 < stop - start <= LINK_TEXT_CHARACTERS
    ]
    return columns("entity name", rows)


def find_uses(phrases: Lexicon, partition: Partition, targets: Columns) -> Columns:
    """Each page's first use of each phrase as the text of a link, and where a link could stand."""
    letters = ascii_codes(partition.text)
    phrase, start, stop = phrases.find(partition.text)
    kept = np.flatnonzero(~crossing(start, stop, _breaks(letters)))
    kept = kept[longest(start[kept], stop[kept])]
    kept = kept[~overlapping(start[kept], stop[kept], partition.headings)]
    phrase, start, stop = phrase[kept], start[kept], stop[kept]

    links = partition.links[partition.links[:, 2] < partition.links[:, 3]]
    links = links[np.argsort(links[:, 2], kind="stable")]
    link = filled(start, stop, links[:, 2:], SLACK)
    target = np.append(targets["entity"][links[:, 1]], NOT_LINKED)[link]
    in_other_link = overlapping(start, stop, np.vstack([links[:, 2:], partition.other_links]))

    code = filled(start, stop, partition.literal_spans, SLACK)
    is_code = code >= 0
    is_prose = ~overlapping(start, stop, partition.literal_spans) & ~_joined(letters, start, stop)
    uses = {
        "page": partition.page_at(start),
        "phrase": phrase,
        "is_code": is_code,
        "target": target,
        "start": start,
        "stop": stop,
        "is_compound": crossing(start, stop, _is_any(letters, " ._-")),
        "is_proper": _is_proper(letters, start, stop),
    }
    start[is_code], stop[is_code] = partition.literal_spans[code[is_code]].T

    can_be_link = (target != NOT_LINKED) | ~in_other_link & _in_sentence(letters, start, stop)
    usable = np.flatnonzero((is_code | is_prose) & can_be_link)
    keys = np.stack([uses[name][usable] for name in ("target", "is_code", "phrase", "page")])
    order = np.lexsort(keys)  # stable, so the first in the text stays first
    first = usable[order[np.diff(keys[:, order], prepend=-2).any(axis=0)]]
    uses = {name: column[first] for name, column in uses.items()}
    written = np.full(len(first), None, object)
    written[uses["is_code"]] = [
        partition.text[start:stop].strip(".()")
        for start, stop in partition.literal_spans[code[first][uses["is_code"]]].tolist()
    ]
    return uses | {"code": written}


def _is_any(letters: NDArray[np.uint8], choices: str) -> Flags:
    among = np.zeros(256, bool)
    among[list(choices.encode())] = True
    return among[letters]


def _breaks(letters: NDArray[np.uint8]) -> Flags:
    """The characters across which no phrase runs."""
    before_space: Flags = np.roll(letters, -1) == ord(" ")
    return _is_any(letters, "\n|;") | _is_any(letters, ",:.!)") & before_space


def _in_sentence(letters: NDArray[np.uint8], start: Integers, stop: Integers) -> Flags:
    ends = np.flatnonzero(letters == ord("\n"))
    line = ends.searchsorted(start)
    found: Flags = ends[line] - ends[line - 1] - (stop - start) > CONTEXT
    return found


def _joined(letters: NDArray[np.uint8], start: Integers, stop: Integers) -> Flags:
    """Which spans are part of a longer name, as "title" is of "page.title" and "title-case"."""
    before, after = letters[start - 1], letters[stop]
    goes_on = _is_any(letters.take(stop + 1, mode="clip"), ascii_letters + digits)
    return _is_any(before, "-_./$@") | _is_any(after, "-_./") & goes_on


def _is_proper(letters: NDArray[np.uint8], start: Integers, stop: Integers) -> Flags:
    """Which spans have a capital that the start of a sentence does not explain."""
    capitals = _is_any(letters, ascii_uppercase)
    opens = (letters[start - 1] == ord("\n")) | _is_any(letters[start - 2], ".!?:|")
    return crossing(start + opens, stop, capitals)
