"""Which format a corpus is in. Each reader is imported when it is needed, as that takes a while."""

import os
import re
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import chain
from pathlib import Path
from typing import Any

from suchlike.core.errors import BadFileError, InvalidRequestError
from suchlike.core.report import Report
from suchlike.loaders.readers.documents.choices import NO_CHOICES, Choices
from suchlike.loaders.readers.documents.markup import FORMAT_NAMES, FORMATS, is_document
from suchlike.loaders.readers.documents.records import Records
from suchlike.loaders.readers.files import find_encoding, read_chunks, uncompressed
from suchlike.loaders.readers.pages import Corpus, Piece
from suchlike.loaders.readers.pieces import storable_path

PYTHON_SOURCE = "texts"

_DUMP_START = re.compile(rb"[\xef\xbb\xbf\s]*(?:<\?xml[^>]*>\s*)?<mediawiki")


class _Format(Enum):
    JSON_LINES = "JSON Lines"
    TABLE = "a table"
    DUMP = "a MediaWiki dump"
    DOCUMENTS = FORMAT_NAMES


# Each choice, with its option and the formats that it is for.
_OPTIONS = {
    "text": ("--text", [_Format.TABLE, _Format.JSON_LINES]),
    "title": ("--title", [_Format.TABLE, _Format.JSON_LINES]),
    "sheet": ("--sheet", [_Format.TABLE]),
    "header_row": ("--header-row", [_Format.TABLE]),
    "exclude": ("--exclude", [_Format.DOCUMENTS]),
    "namespaces": ("--namespace", [_Format.DUMP]),
}


def open_corpus(
    paths: Sequence[Path], encoding: str = "utf-8", choices: Choices = NO_CHOICES
) -> Corpus:
    """Local files or folders, all of one format, as a lazy stream of pieces."""
    if not paths:
        raise InvalidRequestError("Name a file or folder to load.", parameter="paths")
    find_encoding(encoding)
    paths = list({path.resolve(): path for path in paths}.values())
    wanted = _format_of(paths[0], choices)
    for path in paths[1:]:
        if (found := _format_of(path, choices)) != wanted:
            raise BadFileError(
                f"{paths[0].name} is {wanted.value}, but {path.name} is {found.value}. "
                "Load each on its own."
            )
    _check_choices(choices, wanted, paths[0].name)
    if wanted is _Format.DUMP:
        from suchlike.loaders.readers.wikis.dumps import open_dumps

        return open_dumps(paths, encoding, choices.namespaces)
    if wanted is _Format.DOCUMENTS:
        from suchlike.loaders.readers.documents.documents import open_documents

        return open_documents(paths, encoding, choices.exclude)
    return _open_records(paths, wanted, encoding, choices)


def open_data(data: Any, choices: Choices = NO_CHOICES) -> Corpus:
    """A DataFrame, or an iterable of strings or of dicts."""
    from suchlike.loaders.readers.documents.columns import data_pieces

    _check_choices(choices, _Format.TABLE, "the data")
    report, records = Report(), Records(choices.source or PYTHON_SOURCE)
    return Corpus(PYTHON_SOURCE, data_pieces(data, records, choices, report), report=report)


def _open_records(paths: list[Path], kind: _Format, encoding: str, choices: Choices) -> Corpus:
    report = Report()
    paths = [path.parent.resolve() / path.name for path in paths]
    folder = Path(os.path.commonpath([path.parent for path in paths]))

    def pieces_of(path: Path) -> Iterator[Piece]:
        within = storable_path(path.relative_to(folder).as_posix())
        label = within if len(paths) > 1 else choices.source or uncompressed(Path(within)).stem
        if kind is _Format.JSON_LINES:
            from suchlike.loaders.readers.documents.jsonl import json_pieces

            return json_pieces(path, Records(label, within), encoding, choices, report)
        from suchlike.loaders.readers.documents.columns import table_pieces
        from suchlike.loaders.readers.tables import Hints, file_table

        table = file_table(
            path, None, encoding, Hints(sheet=choices.sheet, header_row=choices.header_row)
        )
        return table_pieces(table, Records(label, within), choices, report)

    pieces = chain.from_iterable(map(pieces_of, paths))
    return Corpus(uncompressed(paths[0]).stem, pieces, folder=folder, report=report)


def _check_choices(choices: Choices, found: _Format, name: str) -> None:
    for choice, (option, formats) in _OPTIONS.items():
        if getattr(choices, choice) and found not in formats:
            raise InvalidRequestError(
                f"{option} is for {' or '.join(it.value for it in formats)}, "
                f"but {name} is {found.value}.",
                parameter=choice,
            )


def _format_of(path: Path, choices: Choices) -> _Format:
    suffix = uncompressed(path).suffix.lower()
    if path.is_dir():
        return _Format.TABLE if suffix == ".parquet" else _Format.DOCUMENTS
    # Wikimedia names the parts of a dump like "enwiki-pages-articles1.xml-p1p41242.bz2".
    if re.fullmatch(r"\.xml(-p\d+p\d+.*)?", suffix):
        return _Format.DUMP
    if not suffix and _DUMP_START.match(next(read_chunks(path), b"")):  # such as standard input
        return _Format.DUMP
    if is_document(path.name):  # spreadsheets save tables with tabs as .txt
        return _Format.TABLE if choices.text and suffix == ".txt" else _Format.DOCUMENTS
    from suchlike.loaders.readers.tables.sources import is_table_file, table_format

    if (kind := table_format(path)) == "json":
        return _Format.JSON_LINES
    if is_table_file(path) or (not suffix and (choices.text or kind != "text")):
        return _Format.TABLE
    if not suffix:
        return _Format.DOCUMENTS
    documents = ", ".join(f"{it.name} ({it.suffixes.split()[0]})" for it in FORMATS)
    raise BadFileError(
        f"{path.name}: its name does not tell its format. A corpus is {documents}, "
        "a folder of those, a table (.csv, .tsv, .xlsx, .parquet), "
        "JSON Lines (.jsonl) or a MediaWiki dump (.xml)."
    )
