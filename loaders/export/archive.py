"""A staged source as one zip of Parquet files, which lies beside an exported file."""

import json
import shutil
import zipfile
from pathlib import Path

from suchlike.core.errors import NewerFormatError
from suchlike.core.workspace import Table, Workspace
from suchlike.index.kinds import KINDS
from suchlike.store.staged import COLUMNS, Features, StagedSource

FORMAT = 1
CONTENTS = "contents.json"
FEATURE_TABLES = ("rows", "labels", "holders")


class DamagedError(Exception):
    """The archive is not whole, or was not made for the text beside it."""


def write_archive(source: StagedSource, checksum: str, path: Path) -> None:
    """`checksum` is that of the text which the archive goes with."""
    with zipfile.ZipFile(path, "w") as archive:

        def store(holder: object, names: tuple[str, ...]) -> dict[str, str]:
            tables = {name: getattr(holder, name) for name in names}
            return {name: store_table(it) for name, it in tables.items() if it is not None}

        def store_table(table: Table) -> str:
            member, file = (
                f"{len(archive.filelist)}.parquet",
                table.work.folder / "archived.parquet",
            )
            query = table.work.db.sql(f"FROM {table} ORDER BY ALL")
            query.to_parquet(str(file), compression="zstd")
            with file.open("rb") as data, archive.open(member, "w", force_zip64=True) as stored:
                shutil.copyfileobj(data, stored)
            return member

        contents = {
            "format": FORMAT,
            "checksum": checksum,
            "settings": source.settings,
            "tables": store(source, tuple(COLUMNS)),
            "features": {it.kind.name: store(it, FEATURE_TABLES) for it in source.features},
            "details": {name: store_table(table) for name, table in source.details.items()},
        }
        archive.writestr(zipfile.ZipInfo(CONTENTS), json.dumps(contents))


def read_archive(path: Path, checksum: str, work: Workspace) -> StagedSource:
    try:
        with zipfile.ZipFile(path) as archive:
            return _source_in(archive, checksum, work)
    except (zipfile.BadZipFile, EOFError, KeyError, NotImplementedError, ValueError) as error:
        raise DamagedError from error


def _source_in(archive: zipfile.ZipFile, checksum: str, work: Workspace) -> StagedSource:
    def tables(members: dict[str, str]) -> dict[str, Table]:
        return {name: _table_in(archive, member, work) for name, member in members.items()}

    contents = json.loads(archive.read(CONTENTS))
    if contents["format"] > FORMAT or contents["features"].keys() - KINDS.keys():
        raise NewerFormatError("This export was made by a later release of suchlike. Upgrade it.")
    if contents["checksum"] != checksum:
        raise DamagedError
    return StagedSource(
        **tables(contents["tables"]),
        features=[Features(KINDS[kind], **tables(it)) for kind, it in contents["features"].items()],
        details=tables(contents["details"]),
        settings=contents.get("settings", {}),
    )


def _table_in(archive: zipfile.ZipFile, member: str, work: Workspace) -> Table:
    if archive.getinfo(member).compress_type != zipfile.ZIP_STORED:
        raise DamagedError
    file = work.folder / "restored.parquet"
    with archive.open(member) as stored, file.open("wb") as data:
        shutil.copyfileobj(stored, data)
    return work.table("FROM read_parquet($file)", {"file": str(file)})
