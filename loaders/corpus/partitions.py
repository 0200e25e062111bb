"""The first pass: a piece of a corpus becomes rows for DuckDB, and a partition for the disk."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suchlike.core import limits
from suchlike.core.names import name_key
from suchlike.loaders.corpus.pages import Page, Piece
from suchlike.loaders.corpus.taxonomy import category_name, page_edges

Integers = NDArray[np.int64]
Columns = dict[str, NDArray[Any]]

# Pages and targets are numbered from 0 within a partition.
SCHEMA = """
CREATE TABLE pages (part INTEGER, page INTEGER, name VARCHAR, key VARCHAR, url VARCHAR);
CREATE TABLE page_aliases (part INTEGER, page INTEGER, name VARCHAR, key VARCHAR);
CREATE TABLE page_types (part INTEGER, page INTEGER, type VARCHAR);
CREATE TABLE redirects (
    part INTEGER, name VARCHAR, key VARCHAR, target VARCHAR, target_key VARCHAR);
CREATE TABLE targets (part INTEGER, target INTEGER, name VARCHAR, key VARCHAR, shown BOOLEAN);
CREATE TABLE named_isa (entity VARCHAR, concept VARCHAR, count DOUBLE);
"""


@dataclass
class Partition:
    """The text and links of some pages. Places are offsets into `text`."""

    text: str  # each page lies between two line breaks
    starts: Integers  # where each page starts
    links: Integers  # a row for each link: page, target, start, end


class Parsed(NamedTuple):
    tables: dict[str, Columns]
    partition: bytes  # pickled, as the main process only stores it
    pages: int
    refused: int  # titles and aliases that no entity can have


def is_name(name: str) -> bool:
    return bool(name.strip()) and len(name) <= limits.NAME_CHARACTERS


def parse(language: str | None, piece: Piece) -> Parsed:
    read = list(piece())
    named = [page for page in read if is_name(page.title)]
    pages = [page for page in named if page.redirect is None]
    aliases = [(number, name) for number, page in enumerate(pages) for name in page.aliases]
    usable = [(number, name, name_key(name)) for number, name in aliases if is_name(name)]
    partition, targets = _partition(pages)
    shown = set(partition.links[partition.links[:, 2] < partition.links[:, 3], 1].tolist())
    tables = {
        "pages": columns(
            "page name key url",
            [(i, page.title, name_key(page.title), page.url) for i, page in enumerate(pages)],
        ),
        "page_aliases": columns("page name key", usable),
        "page_types": columns(
            "page type",
            [
                (number, name)
                for number, page in enumerate(pages)
                for category in page.categories
                if (name := category_name(category, language)) and is_name(name)
            ],
        ),
        "redirects": columns(
            "name key target target_key",
            [
                (page.title, name_key(page.title), page.redirect, name_key(page.redirect))
                for page in named
                if page.redirect is not None
            ],
        ),
        "targets": columns(
            "target name key shown",
            [(i, name, name_key(name), i in shown) for i, name in enumerate(targets)],
        ),
        "named_isa": columns(
            "entity concept count", [edge for page in pages for edge in page_edges(page, language)]
        ),
    }
    refused = len(read) - len(named) + len(aliases) - len(usable)
    return Parsed(tables, pickle.dumps(partition), len(read), refused)


def _partition(pages: Sequence[Page]) -> tuple[Partition, list[str]]:
    targets: dict[str, int] = {}
    links = [
        (number, targets.setdefault(target, len(targets)), start, end)
        for number, page in enumerate(pages)
        for target, start, end in page.links
        if is_name(target)
    ]
    lengths = np.array([len(page.text) for page in pages], np.int64)
    starts = np.cumsum(lengths + 1) - lengths
    rows = np.array(links, np.int64).reshape(-1, 4)
    rows[:, 2:] = rows[:, 2:].clip(0, lengths[rows[:, :1]]) + starts[rows[:, :1]]
    text = "\n".join(["", *(page.text for page in pages), ""])
    return Partition(text, starts, rows), list(targets)


def columns(names: str, rows: Sequence[tuple[Any, ...]]) -> Columns:
    """Rows as arrays, by name; there are none if there are no rows.

    >>> columns("page name", [(0, "Mars"), (1, None)])
    {'page': array([0, 1]), 'name': array(['Mars', None], dtype=object)}
    """
    return {
        name: np.array(values, object if isinstance(values[0], str | None) else None)
        for name, values in zip(names.split(), zip(*rows, strict=True), strict=False)
    }


def ranges(first: Integers, sizes: Integers) -> Integers:
    """Runs of consecutive numbers, end to end.

    >>> ranges(np.array([5, 9, 0]), np.array([2, 0, 1]))
    array([5, 6, 0])
    """
    numbers: Integers = np.arange(sizes.sum()) + np.repeat(first - sizes.cumsum() + sizes, sizes)
    return numbers
