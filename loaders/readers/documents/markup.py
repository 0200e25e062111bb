"""The kinds of file of which each is one page."""

from enum import Enum

from suchlike.loaders.readers.files import COMPRESSED_SUFFIXES


class Markup(Enum):
    """Each with its files' suffixes."""

    MARKDOWN = (".md", ".markdown", ".mdown", ".mkd", ".mkdn", ".mdx")
    HTML = (".html", ".htm", ".xhtml")
    PLAIN = (".txt", ".text")


BY_SUFFIX = {suffix: markup for markup in Markup for suffix in markup.value}
_COMPRESSED = tuple(COMPRESSED_SUFFIXES)


def without_compression(path: str) -> str:
    return path.rpartition(".")[0] if path.lower().endswith(_COMPRESSED) else path


def is_document(path: str) -> bool:
    return _suffix(path) in BY_SUFFIX


def markup_of(path: str) -> Markup:
    return BY_SUFFIX.get(_suffix(path), Markup.PLAIN)


def _suffix(path: str) -> str:
    # Not pathlib, which takes longer than reading a small file does.
    _, dot, suffix = without_compression(path).rpartition(".")
    return dot + suffix.lower()
