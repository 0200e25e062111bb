"""Templates: lines that many pages repeat, and that say nothing of any one of them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np

from suchlike.core.tuning import step, tunable, tuned
from suchlike.loaders.features.corpus.lexicon import without_qualifier
from suchlike.loaders.features.corpus.partitions import Columns, Partition, Partitions

LEAST_LINES = 3  # fewer that a page shares with others are a habit of writing, such as "See also"


@tunable("templates")
class Parameters:
    pages: int = step(5, off=2**31)  # that must have a line for it to count as repeated
    share: float = 0.4  # of a page's lines that must be repeated for them to be a template


class Templates(NamedTuple):
    repeated: frozenset[int]  # the checksums of lines
    share: float

    def fits(self, text: str) -> bool:
        """Return whether a page with this text was made from a template."""
        lines = _lines(text) if self.repeated else set()
        count = sum(_checksum(line) in self.repeated for line in lines)
        return count >= max(LEAST_LINES, self.share * len(lines))

    def removed_from(self, text: str) -> str:
        return "\n".join(line for line in text.split("\n") if _checksum(line) not in self.repeated)


def find_templates(partitions: Partitions) -> Templates:
    parameters, work = tuned(Parameters), partitions.page_entities.work
    lines = work.empty("line UINTEGER, title UINTEGER")
    for rows in partitions.map("Finding templates", _line_rows, None):
        lines.append(**rows)
    # Versions of one page share their title, and their lines are no template.
    repeated = work.columns(
        f"SELECT line FROM {lines} GROUP BY line HAVING count(DISTINCT title) >= {parameters.pages}"
    )
    lines.drop()
    return Templates(frozenset(repeated["line"].tolist()), parameters.share)


def page_texts(partition: Partition) -> Iterator[str]:
    bounds = [*partition.starts.tolist(), len(partition.text)]
    return (partition.text[start:stop] for start, stop in pairwise(bounds))


def _line_rows(_: None, partition: Partition) -> Columns:
    checksums, titles = list[int](), list[int]()
    pages = zip(page_texts(partition), partition.other_texts, partition.titles, strict=True)
    for text, code, title in pages:
        if len(lines := _lines(f"{text}\n{code}")) >= LEAST_LINES:
            checksums += map(_checksum, lines)
            titles += [_checksum(without_qualifier(title) or text)] * len(lines)
    return {"line": np.array(checksums, np.uint32), "title": np.array(titles, np.uint32)}


def _lines(text: str) -> set[str]:
    return set(text.split("\n")) - {""}


def _checksum(text: str) -> int:
    return crc32(text.encode(errors="surrogatepass"))
