"""Folders of Markdown notes."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from suchlike.core import limits
from suchlike.core.errors import BadFileError
from suchlike.loaders.corpus.formats.front_matter import read_front_matter
from suchlike.loaders.corpus.formats.markdown import read_note
from suchlike.loaders.corpus.formats.pieces import (
    MARKDOWN_SUFFIXES,
    in_batches,
    page_too_long,
)
from suchlike.loaders.corpus.formats.vault import Vault
from suchlike.loaders.corpus.pages import Corpus, Page, Piece
from suchlike.loaders.files import read_lines, uncompressed

Note = tuple[str, str, str]  # the path within the folder, the URL and the Markdown


def open_notes(paths: Sequence[Path], encoding: str) -> Corpus:
    paths = [
        path.parent.resolve() / path.name if path.is_file() else path.resolve() for path in paths
    ]
    root = Path(os.path.commonpath([path if path.is_dir() else path.parent for path in paths]))
    found = sorted({file for path in paths for file in _notes_in(path)})
    files = {uncompressed(file).relative_to(root).as_posix(): file for file in found}
    name = uncompressed(paths[0]).stem if len(paths) == 1 and paths[0].is_file() else root.name
    return Corpus(name or "notes", _pieces(files, encoding))


def _notes_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    notes = []
    for folder, subfolders, names in os.walk(path, onerror=_refuse):
        subfolders[:] = [name for name in subfolders if name[0] != "." and name != "node_modules"]
        files = (Path(folder, name) for name in names if name[0] != ".")
        notes += [
            file for file in files if file.suffix.lower() in MARKDOWN_SUFFIXES and file.is_file()
        ]
    if not notes:
        raise BadFileError(
            f"{path}: there is no Markdown file (.md) in this folder. "
            "To load dumps or JSON Lines, name the files."
        )
    return notes


def _refuse(error: OSError) -> None:
    raise BadFileError(f"{error.filename} could not be read: {error.strerror}.")


def _pieces(files: dict[str, Path], encoding: str) -> Iterator[Piece]:
    # Any link may use any note's title or alias, so those are read first.
    vault = Vault(
        {
            path: read_front_matter(_read(file, encoding))._replace(source="")
            for path, file in files.items()
        }
    )
    notes = ((path, file.as_uri(), _read(file, encoding)) for path, file in files.items())
    for batch in in_batches(notes, lambda note: len(note[2])):
        yield partial(_pages, batch, vault)


def _read(file: Path, encoding: str) -> str:
    lines, size = [], 0
    for line in read_lines(file, encoding):
        lines.append(line.rstrip("\r\n"))
        size += len(line)
        if size > limits.PAGE_CHARACTERS:
            raise page_too_long(str(file))
    return "\n".join(lines)


def _pages(notes: list[Note], vault: Vault) -> Iterator[Page]:
    return (read_note(*note, vault) for note in notes)
