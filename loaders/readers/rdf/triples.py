"""The statements of RDF files as two tables, and the counting of those that are left out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path

import numpy as np

from suchlike.core import limits
from suchlike.core.errors import BadFileError
from suchlike.core.progress import Progress
from suchlike.core.workspace import BATCH_ROWS, Parameters, Table, Workspace
from suchlike.loaders.readers.files import uncompressed
from suchlike.loaders.readers.rdf.files import Statement, read_statements
from suchlike.loaders.readers.rdf.obo import read_obo
from suchlike.loaders.readers.rdf.vocabulary import BLANK, SCHEMA


@dataclass(frozen=True)
class Triples:
    """`place` is a statement's number in the files. Later stages add the column `role`."""

    links: Table  # place, subject, predicate, object
    literals: Table  # place, subject, predicate, text, language, datatype


def read_triples(
    paths: Sequence[Path],
    work: Workspace,
    progress: Progress,
    encoding: str,
    urls: Mapping[Path, str],
) -> Triples:
    start = "place BIGINT, subject VARCHAR, predicate VARCHAR"
    triples = Triples(
        work.empty(f"{start}, object VARCHAR"),
        work.empty(f"{start}, text VARCHAR, language VARCHAR, datatype VARCHAR"),
    )
    places = count()
    for number, path in enumerate(paths):
        if uncompressed(path).suffix.lower() == ".obo":
            statements = read_obo(path, encoding)
        else:
            statements = read_statements(path, encoding, urls.get(path), f"{BLANK}{number}-")
        with progress.stage(f"Reading {path.name}") as advance:
            batch = list(islice(statements, BATCH_ROWS // 2))
            if not batch:
                raise nothing_usable([path])
            while batch:
                _add_statements(triples, zip(batch, places, strict=False))
                advance(len(batch))
                batch = list(islice(statements, BATCH_ROWS // 2))
    return triples


def nothing_usable(paths: Sequence[Path]) -> BadFileError:
    return BadFileError(
        f"{', '.join(path.name for path in paths)}: found no types, labels or relations of things "
        "that have an IRI or a name. Is it the right file?"
    )


def append_rows(table: Table, rows: Sequence[tuple[object, ...]]) -> None:
    """Add rows that have a place, and then text for each of the table's other columns."""
    if rows:
        places, *texts = zip(*rows, strict=True)
        names = table.work.db.table(table.name).columns[1:]
        table.append(place=np.array(places), **dict(zip(names, texts, strict=True)))


def count_left_out(
    work: Workspace, what: str, query: str, parameters: Parameters = None, advice: str = ""
) -> None:
    """Count a query's rows of (place, example) for the summary, which shows the first."""
    ((total, example),) = work.rows(
        f"""SELECT count(*), arg_min(example, (place, example))
        FROM ({query}) AS left_out(place, example)""",
        parameters,
    )
    work.report.count(what, example or "", total, advice)


# A statement as an example in the summary: "definition of <http://example.org/Kiln>".
STATEMENT = f"""
regexp_extract(predicate, '[^/#]*$') || ' of '
|| if(starts_with(subject, '{BLANK}'), 'a blank node', '<' || subject || '>')
"""


def _add_statements(triples: Triples, statements: Iterable[tuple[Statement, int]]) -> None:
    links: list[tuple[object, ...]] = []
    literals: list[tuple[object, ...]] = []
    for (subject, predicate, value), place in statements:
        predicate = predicate.replace("https://schema.org/", SCHEMA)
        if isinstance(value, str):
            links.append((place, subject, predicate, value))
        else:
            # Of a longer text, it is enough to know that it is too long for a name.
            words = value.value.replace("\0", " ").split(maxsplit=limits.NAME_CHARACTERS)
            text = " ".join(words)[: limits.NAME_CHARACTERS + 1]
            language = value.language or ""
            literals.append((place, subject, predicate, text, language, value.datatype.value))
    append_rows(triples.links, links)
    append_rows(triples.literals, literals)
