"""The first pass: each piece of a corpus becomes rows of names, and a partition on the disk."""

import pickle
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from suchlike.core import limits
from suchlike.core.errors import BadFileError
from suchlike.core.names import name_key
from suchlike.core.progress import Progress
from suchlike.core.report import Report
from suchlike.core.workspace import Table, Workspace
from suchlike.loaders.features.corpus.partitions import (
    Columns,
    Integers,
    Partition,
    append_part,
    columns,
)
from suchlike.loaders.features.corpus.taxonomy import category_name, page_edges
from suchlike.loaders.features.corpus.workers import Workers
from suchlike.loaders.readers.pages import Corpus, Page, Piece, read_piece

UNUSABLE = f"blank or longer than {limits.NAME_CHARACTERS:,} characters"

# Pages and targets are numbered from 0 within a partition.
_COLUMNS = {
    "pages": "page INTEGER, name VARCHAR, key VARCHAR, url VARCHAR, path VARCHAR, "
    "untitled BOOLEAN, language VARCHAR",
    "aliases": "page INTEGER, name VARCHAR, key VARCHAR, for_lookup BOOLEAN",
    "categories": "page INTEGER, type VARCHAR",
    "redirects": "name VARCHAR, key VARCHAR, target VARCHAR, target_key VARCHAR",
    "targets": "target INTEGER, name VARCHAR, key VARCHAR, page VARCHAR",
    "statements": "entity VARCHAR, concept VARCHAR, count DOUBLE",
}


@dataclass(frozen=True)
class ParsedCorpus:
    """What the pages say, still by name. Each table has a `part`, and the columns above."""

    files: list[Path]  # a pickled `Partition` in each
    pages: Table
    aliases: Table
    categories: Table
    redirects: Table
    targets: Table  # what is linked to, each with the title of the first page that does so
    statements: Table  # of isA


class _ParsedPiece(NamedTuple):
    tables: dict[str, Columns]
    partition: bytes  # pickled, as the main process only stores it
    pages_read: int
    report: Report


def parse_corpus(
    corpus: Corpus, work: Workspace, workers: Workers, folder: Path, progress: Progress
) -> ParsedCorpus:
    tables = {name: work.empty(f"part INTEGER, {own}") for name, own in _COLUMNS.items()}
    files, pages_read = [], 0
    with progress.stage("Reading pages") as advance:
        for part, piece in enumerate(workers.map(_parse, corpus.language, corpus.pieces)):
            files.append(folder / str(part))
            files[part].write_bytes(piece.partition)
            for name, rows in piece.tables.items():
                append_part(tables[name], part, rows)
            work.report.include(piece.report)
            pages_read += piece.pages_read
            advance(piece.pages_read)
    work.report.include(corpus.report)
    parsed = ParsedCorpus(files, **tables)
    if not len(parsed.pages):
        cause = "Check that it is the right file or folder."
        if len(parsed.redirects):
            cause = "It has only redirects: load the pages they lead to with it."
        elif pages_read:
            cause = f"Its titles are {UNUSABLE}."
        raise BadFileError(f"{corpus.name} has no pages. {cause}")
    return parsed


def _is_name(name: str) -> bool:
    return bool(name.strip()) and len(name) <= limits.NAME_CHARACTERS


def _parse(language: str | None, piece: Piece) -> _ParsedPiece:
    read, report = read_piece(piece)

    def usable(name: str) -> bool:
        if not _is_name(name):
            report.count(f"Pages and aliases whose name is {UNUSABLE} were left out", f'"{name}"')
        return _is_name(name)

    named = [page for page in read if usable(page.title)]
    pages = [page for page in named if page.redirect is None]
    partition, targets = _partition(pages)
    rows: dict[str, Sequence[tuple[Any, ...]]] = {
        "pages": [
            (
                number,
                page.title,
                name_key(page.title),
                page.url,
                page.path,
                page.untitled,
                page.language,
            )
            for number, page in enumerate(pages)
        ],
        "aliases": [
            (number, name, name_key(name), for_lookup)
            for number, page in enumerate(pages)
            for names, for_lookup in ((page.aliases, False), (page.lookup_names, True))
            for name in names
            if usable(name)
        ],
        "categories": list(_categories(pages, language, report)),
        "redirects": [
            (page.title, name_key(page.title), page.redirect, name_key(page.redirect))
            for page in named
            if page.redirect is not None
        ],
        "targets": targets,
        "statements": [edge for page in pages for edge in page_edges(page, language)],
    }
    tables = {name: columns(_column_names(name), own) for name, own in rows.items()}
    return _ParsedPiece(tables, pickle.dumps(partition), len(read), report)


def _column_names(table: str) -> str:
    return " ".join(column.split()[0] for column in _COLUMNS[table].split(","))


def _categories(
    pages: Sequence[Page], language: str | None, report: Report
) -> Iterable[tuple[int, str]]:
    for number, page in enumerate(pages):
        for category in page.categories:
            if name := category_name(category, language):
                yield number, name
            else:
                report.count(
                    "Uses of categories that are about a page's upkeep were left out",
                    f'"{category}" in "{page.title}"',
                )


def _partition(pages: Sequence[Page]) -> tuple[Partition, list[tuple[int, str, str, str]]]:
    """Join pages into one partition. Also return the rows of `targets`."""
    numbers: dict[str, int] = {}
    links = _rows(
        4,
        [
            (number, numbers.setdefault(link.target, len(numbers)), link.start, link.end)
            for number, page in enumerate(pages)
            for link in page.links
            if _is_name(link.target)
        ],
    )
    lengths = np.array([len(page.text) for page in pages], np.int64)
    starts = np.cumsum(lengths + 1) - lengths
    page, target, spans = links[:, 0], links[:, 1], links[:, 2:]
    spans[:] = spans.clip(0, lengths[page, None]) + starts[page, None]

    first_pages = page[np.unique(target, return_index=True)[1]].tolist()
    targets = [
        (number, name, name_key(name), pages[first_pages[number]].title)
        for name, number in numbers.items()
    ]

    placed = list(zip(starts.tolist(), pages, strict=True))
    enumerations = ((at, items) for at, page in placed for items in page.enumerations)
    partition = Partition(
        "\n".join(["", *(page.text for page in pages), ""]),
        starts,
        links,
        literal_spans=_rows(
            2, [(at + a, at + b) for at, it in placed for a, b in it.literal_spans]
        ),
        other_links=_rows(2, [(at + a, at + b) for at, it in placed for a, b in it.other_links]),
        headings=_rows(2, [(at + a, at + b) for at, it in placed for a, b in it.headings]),
        enumerations=_rows(
            3, [(n, at + a, at + b) for n, (at, items) in enumerate(enumerations) for a, b in items]
        ),
        source_lines=_rows(2, [(at + a, line) for at, it in placed for a, line in it.source_lines]),
        numberings=[page.numbering for page in pages],
        titles=["" if page.untitled else page.title for page in pages],
        descriptions=[page.description for page in pages],
        other_texts=[page.other_text for page in pages],
    )
    return partition, targets


def _rows(width: int, rows: Sequence[tuple[int, ...]]) -> Integers:
    return np.array(rows, np.int64).reshape(-1, width)
