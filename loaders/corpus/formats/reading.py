"""Which format some paths are in."""

import re
from collections.abc import Sequence
from pathlib import Path

from suchlike.core.errors import BadFileError, InvalidRequestError
from suchlike.loaders.corpus.formats.pieces import MARKDOWN_SUFFIXES
from suchlike.loaders.corpus.pages import Corpus
from suchlike.loaders.files import uncompressed

JSON_LINES, DUMP, MARKDOWN = "JSON Lines", "a MediaWiki dump", "Markdown"


def open_corpus(paths: Sequence[Path], encoding: str = "utf-8") -> Corpus:
    """Local files or folders, all of one format, as a lazy stream of pieces."""
    if not paths:
        raise InvalidRequestError("Name a file or folder to load.", parameter="paths")
    paths = list({path.resolve(): path for path in paths}.values())
    wanted = _format_of(paths[0])
    for path in paths:
        if (found := _format_of(path)) != wanted:
            raise BadFileError(
                f"{paths[0].name} is {wanted}, but {path.name} is {found}. Load each on its own."
            )
    # Each reader's libraries take a while to import.
    if wanted == DUMP:
        from suchlike.loaders.corpus.formats.dumps import open_dumps

        return open_dumps(paths, encoding)
    if wanted == MARKDOWN:
        from suchlike.loaders.corpus.formats.notes import open_notes

        return open_notes(paths, encoding)
    from suchlike.loaders.corpus.formats.jsonl import open_jsonl

    return open_jsonl(paths, encoding)


def _format_of(path: Path) -> str:
    suffix = uncompressed(path).suffix.lower()
    if path.is_dir() or suffix in MARKDOWN_SUFFIXES:
        return MARKDOWN
    if suffix in {".jsonl", ".ndjson", ".json"}:
        return JSON_LINES
    # Wikimedia names the parts of a dump like "enwiki-pages-articles1.xml-p1p41242.bz2".
    if re.fullmatch(r"\.xml(-p\d+p\d+.*)?", suffix):
        return DUMP
    raise BadFileError(
        f"{path.name}: its name does not tell its format. A corpus is a MediaWiki dump (.xml), "
        "JSON Lines (.jsonl), either of them compressed, or Markdown (.md, or a folder)."
    )
