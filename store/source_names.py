"""Which source a load writes: a new one, or the one that it is a newer reading of."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from suchlike.core.errors import InvalidRequestError, LoadConflictError
from suchlike.core.names import is_url
from suchlike.core.report import Report
from suchlike.index.version import StoredSource, Version
from suchlike.store.marks import EDITS_SOURCE

SAMPLED_FILES = 16  # of a folder, by which it is known when it has been both moved and edited
LARGEST_READ_FILE = 4 * 2**20  # within a folder; a larger one, such as a video, counts by its size


class NewSource(NamedTuple):
    name: str
    kind: str
    origin: str | None  # None for rows in memory
    named: bool  # by the user, who may then replace another file
    fingerprint: list[str]


def fingerprint(paths: Iterable[Path]) -> list[str]:
    """A digest of the content of some files and folders, and then those of a few in the folders."""
    digests: list[str] = []
    in_folders: list[str] = []
    for path in paths:
        if path.is_dir():
            in_folders += _folder_digests(path)
        else:
            digests.append(_digest(path))
    if not digests and not in_folders:
        return []
    whole = hashlib.sha256("".join(sorted(digests + in_folders)).encode()).hexdigest()
    return [whole[:32], *(it[:12] for it in sorted(set(in_folders))[:SAMPLED_FILES])]


def _digest(path: Path, name: str = "") -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.sha256(os.fsencode(name))).hexdigest()


def _folder_digests(folder: Path) -> Iterator[str]:
    seen = set()
    for root, folders, files in os.walk(folder, followlinks=True):
        place = os.path.realpath(root)
        folders[:] = [] if place in seen else [it for it in folders if not it.startswith(".")]
        seen.add(place)
        for path in (Path(root, it) for it in files if not it.startswith(".")):
            if path.is_file() and os.access(path, os.R_OK):
                name, size = path.relative_to(folder).as_posix(), path.stat().st_size
                if size <= LARGEST_READ_FILE:
                    yield _digest(path, name)
                else:
                    yield hashlib.sha256(os.fsencode(f"{name} {size}")).hexdigest()


def settle_name(
    version: Version, graph: str, new: NewSource, counts: dict[str, int] | None, report: Report
) -> NewSource:
    """The source to write. Unless it is named, data replaces itself and nothing else.

    `counts` are what the files gave, once that is known: one file can be read in several ways.
    """
    if new.name == EDITS_SOURCE["name"]:
        raise InvalidRequestError(f'"{new.name}" is kept for the edits.', parameter="source")
    same_kind = [it for it in version.sources if it.kind == new.kind]
    copies = [it for it in same_kind if _is_copy(it, new, counts) or _was_moved(it, new)]
    if new.named:
        for copy in copies:
            if copy.name != new.name:
                report.say(
                    f'The source "{copy.name}" has the same content, so it now counts twice.'
                )
        return new
    same_path = [it for it in same_kind if it.origin == new.origin]
    if len(candidates := same_path or copies) > 1:
        names = " and ".join(f'"{it.name}"' for it in candidates)
        raise LoadConflictError(
            f'The graph "{graph}" has this data as {names}. Give --source to say which to replace.'
        )
    if same_path:
        return new._replace(name=same_path[0].name)
    if copies:
        (old,) = copies
        moved = _is_gone(old.origin)
        relation = "was moved from" if moved else "is a copy of"
        report.say(
            f'This {relation} {old.origin}, so it took the place of the source "{old.name}". '
            "To keep both, give --source a new name."
        )
        return new._replace(name=old.name, origin=new.origin if moved else old.origin)
    for source in version.sources:
        if source.name == new.name:
            raise LoadConflictError(
                f'The graph "{graph}" already has a source "{new.name}", loaded as {source.kind} '
                f'from {source.origin}. Give --source "{new.name}" to replace it, or another name '
                "to keep both."
            )
    return new


def _is_copy(old: StoredSource, new: NewSource, counts: dict[str, int] | None) -> bool:
    same_bytes = bool(new.fingerprint) and old.fingerprint[:1] == new.fingerprint[:1]
    return same_bytes and counts in (None, old.counts)


def _was_moved(old: StoredSource, new: NewSource) -> bool:
    """Whether a folder that is gone had more than half of this one's files."""
    theirs, ours = set(old.fingerprint[1:]), set(new.fingerprint[1:])
    return 2 * len(theirs & ours) > max(len(theirs), len(ours)) and _is_gone(old.origin)


def _is_gone(origin: str) -> bool:
    return not is_url(origin) and not os.path.exists(origin)  # noqa: PTH110 - it may be no path
