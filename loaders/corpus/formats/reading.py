"""Which format some paths are in."""

from collections.abc import Sequence
from pathlib import Path

from suchlike.cypher.errors import BadFileError
from suchlike.loaders.corpus.formats.jsonl import open_jsonl
from suchlike.loaders.corpus.pages import Corpus
from suchlike.loaders.files import uncompressed


def open_corpus(paths: Sequence[Path], encoding: str = "utf-8") -> Corpus:
    """Local files or folders, all of one format, as a lazy stream of pieces."""
    for path in paths:
        if uncompressed(path).suffix.lower() not in {".jsonl", ".ndjson", ".json"}:
            raise BadFileError(f"{path.name}: its name does not end in .jsonl.")
    return open_jsonl(paths, encoding)
