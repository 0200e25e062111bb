"""The kinds of file of which each is one page."""

import posixpath
from enum import Enum

from suchlike.loaders.files import COMPRESSED_SUFFIXES


class Markup(Enum):
    """Each with its files' suffixes."""

    MARKDOWN = (".md", ".markdown", ".mdown", ".mkd", ".mkdn", ".mdx")
    HTML = (".html", ".htm", ".xhtml")
    PLAIN = (".txt", ".text")


BY_SUFFIX = {suffix: markup for markup in Markup for suffix in markup.value}


def without_compression(path: str) -> str:
    stem, suffix = posixpath.splitext(path)
    return stem if suffix.lower() in COMPRESSED_SUFFIXES else path


def is_document(path: str) -> bool:
    return _suffix(path) in BY_SUFFIX


def markup_of(path: str) -> Markup:
    return BY_SUFFIX.get(_suffix(path), Markup.PLAIN)


def _suffix(path: str) -> str:
    return posixpath.splitext(without_compression(path))[1].lower()
