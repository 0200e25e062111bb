"""The tables in folders, files, workbooks and databases, each copied into the workspace."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

from suchlike.core.errors import BadFileError
from suchlike.core.progress import Progress
from suchlike.core.report import Report
from suchlike.core.workspace import Workspace
from suchlike.loaders.readers.entity_table.rows import Attribute, stage_rows
from suchlike.loaders.readers.files import uncompressed
from suchlike.loaders.readers.joined_tables.databases import NamedSheet, database_tables
from suchlike.loaders.readers.joined_tables.staged_table import StagedTable
from suchlike.loaders.readers.json_lines import JSON_SUFFIXES
from suchlike.loaders.readers.tables import Hints, TableInput, column_titles, file_table
from suchlike.loaders.readers.tables.sources import is_table_file
from suchlike.loaders.readers.tables.table import Sheet, filled, quoted
from suchlike.loaders.readers.tables.texts import open_titled


def stage_all(
    paths: Sequence[Path], encoding: str, decimal: str | None, work: Workspace, progress: Progress
) -> list[StagedTable]:
    """Every table that has rows, in the order of their names."""
    tables: dict[str, StagedTable] = {}
    for path in _files(paths, work.report):
        given = file_table(path, encoding=encoding, hints=Hints(decimal=decimal))
        database = database_tables(path)
        hints = Hints(decimal=decimal or ".") if database else given.hints
        for named in database or _sheets(path, given):
            if (table := _stage(named, hints, work, progress)) is None:
                work.report.count("Tables with no rows were left out", quoted(named.name))
            elif (first := tables.setdefault(table.kind.casefold(), table)) is not table:
                raise BadFileError(
                    f"{first.rows.sheet.name} and {named.sheet.name} would both be the table "
                    f"{quoted(table.name)}. Rename or leave out one."
                )
    if not tables:
        raise BadFileError(f"{', '.join(it.name for it in paths)} has no table with rows.")
    return [table for _, table in sorted(tables.items())]


def _files(paths: Sequence[Path], report: Report) -> Iterator[Path]:
    for path in paths:
        if is_table_file(path) or not path.is_dir():  # a Parquet table may be a folder
            yield path
            continue
        # Office keeps a lock file beside an open workbook.
        for inside in sorted(it for it in path.iterdir() if not it.name.startswith((".", "~$"))):
            is_json = uncompressed(inside).suffix.lower() in JSON_SUFFIXES
            if is_table_file(inside) or (inside.is_file() and (is_json or database_tables(inside))):
                yield inside
            else:
                report.count("Folders, and files that are no tables, were left out", inside.name)


def _sheets(path: Path, given: TableInput) -> list[NamedSheet]:
    """A file's one table is named after the file, and each of several after its sheet."""
    sheets, stem = list(given.sheets(True)), uncompressed(path).stem
    return [NamedSheet((len(sheets) > 1 and it.title) or stem, it) for it in sheets]


def _stage(
    named: NamedSheet, hints: Hints, work: Workspace, progress: Progress
) -> StagedTable | None:
    sheet = named.sheet
    top = next((block for block in sheet.blocks if any(map(filled, block.rows))), None)
    if top is None or not any(map(filled, top.rows[1:])):
        return None

    def from_the_top(_: bool) -> list[Sheet]:
        return [replace(sheet, blocks=chain([top], sheet.blocks))]

    given = TableInput(sheet.name, from_the_top, hints)
    titled = open_titled(given, column_titles(given), work.report)
    attributes = [Attribute.of(at, title) for at, title in enumerate(titled.titles)]
    return StagedTable(named, stage_rows(titled, attributes, work, progress), hints.decimal)
