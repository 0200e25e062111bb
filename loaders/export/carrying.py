"""How a file of pages or of triples carries its source's archive, and gives it back.

The text alone would not do: the graph keeps a corpus's features, but not the pages that they were
made from. So the archive is spread over the file in Base64, where other tools pass it over.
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
HEADING = "# Exported by suchlike. The comments at the end restore its source exactly."
COMMENT = "# suchlike_export "
COMMENT_BYTES = 3 * 2**10  # a multiple of 3 needs no padding in Base64

# A line's text in a form that saving it again does not change, and its part of the archive.
Parts = tuple[str, str | None]


def write_pages(source: StagedSource, pages: Iterable[dict[str, Any]], path: Path) -> None:
    """Each page has an equal part of the archive."""
    text, archive = _write_apart(source, map(_canonical, pages))
    part_bytes = 3 * (archive.stat().st_size // (3 * len(source.entities)) + 1)
    with text.open("rb") as lines, archive.open("rb") as data, path.open("wb") as file:
        for line in lines:
            part = base64.b64encode(data.read(part_bytes))
            file.write(b'%s, "%s": "%s"}\n' % (line.removesuffix(b"}\n"), PAGE_KEY.encode(), part))


def write_triples(source: StagedSource, triples: Iterable[str], path: Path) -> None:
    text, archive = _write_apart(source, triples)
    with text.open("rb") as lines, archive.open("rb") as data, path.open("wb") as file:
        file.write(f"{HEADING}\n".encode())
        file.writelines(lines)
        while part := data.read(COMMENT_BYTES):
            file.write(b"%s%s\n" % (COMMENT.encode(), base64.b64encode(part)))


def _write_apart(source: StagedSource, lines: Iterable[str]) -> tuple[Path, Path]:
    folder, checksum = source.entities.work.folder, hashlib.sha256()
    text, archive = folder / "export.txt", folder / "export.zip"
    with text.open("wb") as file:
        for line in lines:
            checksum.update(line.encode())
            file.write(f"{line}\n".encode())
    write_archive(source, checksum.hexdigest(), archive)
    return text, archive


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
        if line == HEADING:
            yield "", ""
        elif line.startswith(COMMENT):
            yield "", line.removeprefix(COMMENT)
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

    def restore(self, work: Workspace, progress: Progress) -> StagedSource:
        archive, checksum = work.folder / "restored.zip", hashlib.sha256()
        try:
            with progress.stage(f"Reading {self.path.name}") as advance, archive.open("wb") as file:
                for text, part in self.carrier.parts(self.path, self.encoding):
                    checksum.update(text.encode(errors="replace"))
                    file.write(_decoded(part or ""))
                    advance(1)
            return read_archive(archive, checksum.hexdigest(), work)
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
            return Export(path, carrier, encoding)
    return None


def _decoded(part: str) -> bytes:
    try:
        return base64.b64decode(part, validate=True)
    except ValueError as error:
        raise DamagedError from error
