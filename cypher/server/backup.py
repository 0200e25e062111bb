"""Backups: Neo4j's own dump of the database, followed by a checksum of it."""

import hashlib
import os
import shutil
import struct
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from suchlike.core.errors import BadFileError, UnavailableError
from suchlike.cypher.server.home import Home
from suchlike.cypher.server.java import AdminError, Java
from suchlike.cypher.server.launch import cause, launch, set_initial_password, settle

DATABASE = "neo4j"
STORE_PARTS = ("databases", "transactions")  # each has a folder for each database

# A dump has no checksum of its own. This is a Zstandard skippable frame, which Neo4j ignores.
SEAL = struct.pack("<II", 0x184D2A50, 8 + 32) + b"suchlike"
SEAL_BYTES = len(SEAL) + 32
DUMP_HEADERS = (b"DZV1", b"DGV1")


@contextmanager
def new_file(target: Path) -> Iterator[IO[bytes]]:
    """A private file that takes the name `target` once it is whole, and replaces nothing."""
    _refuse_existing(target)
    try:
        scratch = TemporaryDirectory(prefix=".suchlike-backup-", dir=target.parent)
    except OSError as error:
        raise BadFileError(f"Cannot write {target}: {error.strerror}.") from error
    with scratch as folder:
        partial = Path(folder) / "dump"
        partial.touch(0o600)
        with partial.open("r+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        _refuse_existing(target)
        partial.rename(target)


def dump(home: Home, java: Java, file: IO[bytes]) -> None:
    """Stop the server and write its database."""
    settle(home)
    try:
        _dump_recovered(home, java, file)
    except AdminError as error:
        raise UnavailableError(f"The backup failed: {cause(str(error))}.") from None
    file.write(SEAL + _digest(file, file.seek(0, os.SEEK_END)))


def verify(source: Path) -> bool:
    """Refuse what is plainly no backup; say whether a checksum proves the file whole."""
    try:
        with source.open("rb") as file:
            if file.read(4) not in DUMP_HEADERS:
                raise _refusal(source, "it is not a Neo4j dump")
            length = file.seek(max(0, source.stat().st_size - SEAL_BYTES))
            ending = file.read()
            sealed = ending.startswith(SEAL)
            if sealed and ending != SEAL + _digest(file, length):
                raise _refusal(source, "its checksum shows that it is damaged")
            return sealed
    except OSError as error:
        raise _refusal(source, str(error.strerror)) from error


@contextmanager
def unpacked(home: Home, java: Java, source: Path, *, sealed: bool) -> Iterator[Path]:
    """A data folder that holds the backup's database, away from the present one."""
    folder = home.folder / "restoring"
    shutil.rmtree(folder, ignore_errors=True)
    for part in STORE_PARTS:
        (folder / "data" / part).mkdir(parents=True)
    try:
        try:
            with source.open("rb") as file:
                java.admin("database", "load", DATABASE, "--from-stdin", folder=folder, stdin=file)
            if not sealed:
                report = f"--report-path={folder}"
                java.admin("database", "check", DATABASE, report, folder=folder)
        except AdminError as error:
            raise _refusal(source, f"Neo4j cannot load it ({cause(str(error))})") from None
        yield folder / "data"
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def keep_present(home: Home, java: Java) -> Path | None:
    """Back up the database that a restore will replace. A damaged one is copied as it is."""
    if not home.has_database():
        return None
    target = _new_backup_path(home, "before-restore", ".dump")
    try:
        with new_file(target) as file:
            dump(home, java, file)
    except UnavailableError:
        settle(home)
        target = _new_backup_path(home, "damaged-before-restore")
        shutil.copytree(home.data, target)
    return target


def set_system_database_aside(home: Home) -> None:
    """At its next start, Neo4j makes a new system database and finds the graphs again."""
    settle(home)
    set_initial_password(home)
    target = _new_backup_path(home, "system-before-repair")
    target.mkdir()
    for part in STORE_PARTS:
        (home.data / part / "system").rename(target / part)


def _new_backup_path(home: Home, reason: str, suffix: str = "") -> Path:
    home.backups.mkdir(exist_ok=True)
    stem = f"{reason}-{time.strftime('%Y-%m-%d-%H%M%S')}"
    paths = (home.backups / f"{stem}{f'-{n}' if n else ''}{suffix}" for n in count())
    return next(path for path in paths if not path.exists())


def swap_in(home: Home, java: Java, data: Path) -> None:
    """Restart the server on `data`, keeping the password and the procedures.

    The old folder stays until the server has answered from the new one.
    """
    settle(home)
    if not home.has_database():
        launch(home, java)
        settle(home)
    shutil.copytree(home.data, data, ignore=shutil.ignore_patterns(DATABASE), dirs_exist_ok=True)
    home.data.rename(home.previous_data)
    data.rename(home.data)
    try:
        launch(home, java)
    except UnavailableError as error:
        settle(home)
        raise UnavailableError(f"{error.message} The database was not changed.") from None


def _dump_recovered(home: Home, java: Java, file: IO[bytes]) -> None:
    arguments = "database", "dump", DATABASE, "--to-stdout"
    try:
        java.admin(*arguments, stdout=file)
    except AdminError as error:
        if "Active logical log" not in str(error):
            raise
        # The server was killed, and only a start replays its log.
        launch(home, java)
        settle(home)
        java.admin(*arguments, stdout=file)


def _digest(file: IO[bytes], length: int) -> bytes:
    digest = hashlib.sha256()
    file.seek(0)
    while chunk := file.read(min(2**20, length - file.tell())):
        digest.update(chunk)
    return digest.digest()


def _refuse_existing(target: Path) -> None:
    if os.path.lexists(target):
        raise BadFileError(f"{target} already exists. Give the name of a new file.")


def _refusal(source: Path, reason: str) -> BadFileError:
    return BadFileError(
        f"Cannot restore {source}: {reason}. Give a file written by `suchlike db backup`. "
        "The database was not changed."
    )
