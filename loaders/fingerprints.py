"""Digests of the files that a load reads, by which it tells a copy or a later change."""

import hashlib
import heapq
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from suchlike.core.errors import BadFileError
from suchlike.core.report import Report
from suchlike.loaders.readers.documents.folders import list_pages
from suchlike.loaders.readers.files import read_chunks
from suchlike.store.staged import StagedSource

SAMPLED_PARTS = 16
PART_CHARACTERS = 12


def corpus_files(paths: Sequence[Path], exclude: Sequence[str]) -> dict[str, Path]:
    """The files that a load of a corpus reads, by their paths within a common folder."""
    return list_pages(paths, exclude, Report()).files if paths else {}


def data_files(paths: Collection[Path]) -> dict[str, Path]:
    """The files among `paths`, and in its folders down to the parts of a Parquet table."""
    files = {path.name: path for path in paths if path.is_file()}
    for folder in filter(Path.is_dir, paths):
        within = [*folder.iterdir(), *folder.glob("*=*/**/*")]
        files |= {it.relative_to(folder).as_posix(): it for it in within if it.is_file()}
    return files


def content_digests(files: Mapping[str, Path]) -> dict[str, str]:
    """The SHA-256 of each file. One that cannot be read is left for its reader to report."""
    digests = {}
    for name, path in files.items():
        with suppress(OSError), path.open("rb") as file:
            digests[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return digests


def fingerprint(files: Mapping[str, Path], digests: Mapping[str, str]) -> list[str]:
    """A digest of all the content, and then a MinHash sample of its parts.

    The parts are the files or, of a single text file, its first lines.
    """
    if not digests:
        return []
    if len(files) > 1:
        parts = [os.fsencode(name + digest) for name, digest in digests.items()]
    else:
        parts = _first_lines(*files.values())
    sample = heapq.nsmallest(SAMPLED_PARTS, {_digest(it)[:PART_CHARACTERS] for it in parts})
    return [_digest("".join(sorted(digests.values())).encode())[:32], *sample]


def add_page_digests(source: StagedSource, digests: Mapping[str, str]) -> None:
    """Give each page that has a file to itself the detail "digest"."""
    if (paths := source.details.get("path")) is None:
        return
    by_path = paths.work.empty("path VARCHAR, digest VARCHAR")
    by_path.append(path=list(digests), digest=[it[:PART_CHARACTERS] for it in digests.values()])
    source.details["digest"] = paths.work.view(
        f"""SELECT entity, digest AS text FROM {paths} JOIN {by_path} ON path = text
            QUALIFY count(*) OVER (PARTITION BY path) = 1"""
    )


def listing_digest(files: Mapping[str, Path]) -> str:
    """A digest of the files' paths, sizes and times, which is quick as it opens none of them."""
    return _digest(repr(list(_statuses(files))).encode())[:32]


def _statuses(files: Mapping[str, Path]) -> Iterable[tuple[str, int, int]]:
    for name, path in files.items():
        with suppress(OSError):
            status = path.stat()
            yield name, status.st_size, status.st_mtime_ns


def _first_lines(path: Path) -> list[bytes]:
    with suppress(BadFileError):
        start = next(read_chunks(path), b"")[: 2**16]
        if b"\0" not in start:
            return start.splitlines()
    return []


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
