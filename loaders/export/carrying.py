"""The archive that goes with an exported file of pages or of triples.

The text alone would not restore a source: the graph keeps a corpus's features, but not the pages
that they were made from. So the text names an archive of the source's tables, which lies beside
it. Earlier releases spread that archive over the text itself, in Base64.
"""

import base64
import hashlib
import json
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from suchlike.core.errors import BadFileError
from suchlike.core.progress import Progress
from suchlike.core.workspace import Workspace
from suchlike.loaders.export.archive import DamagedError, read_archive, write_archive
from suchlike.loaders.readers.files import read_lines, uncompressed
from suchlike.loaders.readers.json_lines import JSON_SUFFIXES, decode, read_encoded
from suchlike.store.staged import StagedSource

PAGE_KEY = "suchlike_export"
HEADING = "# Exported by suchlike. Its source is restored exactly from the tables in: "
ARCHIVE_SUFFIX = ".zip"  # no Base64 ends so
EMBEDDING_HEADING = "# Exported by suchlike. The comments at the end restore its source exactly."
EMBEDDING_COMMENT = "# suchlike_export "

# A line's text in a form that saving it again does not change, and its marker if it has one: the
# name of the archive, or a part of it in Base64.
Parts = tuple[str, str | None]


def write_pages(source: StagedSource, pages: Iterable[dict[str, Any]], path: Path) -> None:
    marker = f", {json.dumps({PAGE_KEY: _archive_of(path).name})[1:]}"
    _write(source, map(_canonical, pages), path, "", lambda line: line[:-1] + marker)


def write_triples(source: StagedSource, triples: Iterable[str], path: Path) -> None:
    _write(source, triples, path, f"{HEADING}{_archive_of(path).name}\n", lambda line: line)


def _archive_of(path: Path) -> Path:
    return path.with_suffix(f".tables{ARCHIVE_SUFFIX}")


def _write(
    source: StagedSource, lines: Iterable[str], path: Path, heading: str, mark: Callable[[str], str]
) -> None:
    checksum = hashlib.sha256()
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(heading)
        for line in lines:
            checksum.update(line.encode())
            file.write(f"{mark(line)}\n")
    write_archive(source, checksum.hexdigest(), _archive_of(path))


def _canonical(page: dict[str, Any]) -> str:
    in_order = sorted(page.items(), key=lambda item: (item[0] != "title", item[0]))
    return json.dumps(dict(in_order), ensure_ascii=False)


def _parts_of_pages(path: Path, encoding: str) -> Generator[Parts, None, None]:
    for line, encoded in read_encoded(path, encoding):
        page = decode(path.name, line, encoded)
        if isinstance(page, dict):
            part = page.pop(PAGE_KEY, None)
            yield _canonical(page), part if isinstance(part, str) else None
        else:
            yield encoded, None


def _parts_of_triples(path: Path, encoding: str) -> Generator[Parts, None, None]:
    for line in filter(None, map(str.strip, read_lines(path, encoding))):
        if line.startswith(HEADING):
            yield "", line.removeprefix(HEADING)
        elif line == EMBEDDING_HEADING:
            yield "", ""
        elif line.startswith(EMBEDDING_COMMENT):
            yield "", line.removeprefix(EMBEDDING_COMMENT)
        elif not line.startswith("#"):
            yield line, None


class Carrier(NamedTuple):
    suffixes: set[str]
    parts: Callable[[Path, str], Generator[Parts, None, None]]
    how_to_load_plainly: str


PAGES = Carrier(JSON_SUFFIXES, _parts_of_pages, f'remove "{PAGE_KEY}" from every page')
TRIPLES = Carrier({".nt"}, _parts_of_triples, "delete the comment on its first line")


class Export(NamedTuple):
    """A file that `export` wrote."""

    path: Path
    carrier: Carrier
    encoding: str
    archive: Path | None  # None if the file holds it

    def restore(self, work: Workspace, progress: Progress) -> StagedSource:
        if self.archive and not self.archive.is_file():
            raise BadFileError(
                f"{self.path.name} is an export, and needs {self.archive.name} beside it. To load "
                "only what it shows, which gives other answers, "
                f"{self.carrier.how_to_load_plainly}."
            )
        embedded, checksum = work.folder / "restored.zip", hashlib.sha256()
        try:
            with (
                progress.stage(f"Reading {self.path.name}") as advance,
                embedded.open("wb") as file,
            ):
                for text, part in self.carrier.parts(self.path, self.encoding):
                    checksum.update(text.encode(errors="replace"))
                    if part and not self.archive:
                        file.write(_decoded(part))
                    advance(1)
            return read_archive(self.archive or embedded, checksum.hexdigest(), work)
        except DamagedError as error:
            raise BadFileError(
                f"{self.path.name} was changed or cut short after it was exported. Export it "
                "again, after `suchlike edit` for any corrections. To load only what it shows, "
                f"which gives other answers, {self.carrier.how_to_load_plainly}."
            ) from error


def find_export(paths: Sequence[Path], carrier: Carrier, encoding: str) -> Export | None:
    """The export that a load is of, if it is of one."""
    for path in paths:
        if path.is_file() and uncompressed(path).suffix.lower() in carrier.suffixes:
            with closing(carrier.parts(path, encoding)) as parts:
                _, first_part = next(parts, ("", None))
            if first_part is None:
                continue
            if len(paths) > 1:
                raise BadFileError(f"{path.name} is an export of a whole source. Load it alone.")
            is_beside = first_part.endswith(ARCHIVE_SUFFIX)
            archive = path.with_name(Path(first_part).name) if is_beside else None
            return Export(path, carrier, encoding, archive)
    return None


def _decoded(part: str) -> bytes:
    try:
        return base64.b64decode(part, validate=True)
    except ValueError as error:
        raise DamagedError from error
