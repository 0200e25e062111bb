"""The formats of which each file is one page. A new one is a converter and a line in `FORMATS`."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from suchlike.core.report import Report
from suchlike.loaders.readers.documents.pdf import pdf_to_html
from suchlike.loaders.readers.documents.word import word_to_html
from suchlike.loaders.readers.files import COMPRESSED_SUFFIXES
from suchlike.loaders.readers.pages import Numbering

# Takes a file's bytes and its path. Raises `UnreadableError` for a file that is to be skipped.
Converter = Callable[[bytes, str, Report], str]


class Markup(Enum):
    MARKDOWN = auto()
    HTML = auto()
    PLAIN = auto()
    BINARY = auto()  # it is read as the HTML that its converter gives


class Format(NamedTuple):
    name: str
    suffixes: str
    markup: Markup
    to_html: Converter | None = None
    numbering: Numbering = Numbering.LINES  # what the lines of its text, or of its HTML, stand for


_PLAIN = Format("text", ".txt .text", Markup.PLAIN)
# Of two files that say the same, the one whose format comes first is read.
FORMATS = (
    Format("Markdown", ".md .markdown .mdown .mkd .mkdn .mdx", Markup.MARKDOWN),
    Format("HTML", ".html .htm .xhtml", Markup.HTML),
    Format("Word", ".docx", Markup.BINARY, word_to_html, Numbering.NONE),
    Format("PDF", ".pdf", Markup.BINARY, pdf_to_html, Numbering.PAGES),
    _PLAIN,
)
FORMAT_NAMES = f"{', '.join(it.name for it in FORMATS[:-1])} or {FORMATS[-1].name}"
BY_SUFFIX = {suffix: it for it in FORMATS for suffix in it.suffixes.split()}
_COMPRESSED = tuple(COMPRESSED_SUFFIXES)


def without_compression(path: str) -> str:
    return path.rpartition(".")[0] if path.lower().endswith(_COMPRESSED) else path


def is_document(path: str) -> bool:
    return _suffix(path) in BY_SUFFIX


def format_of(path: str) -> Format:
    return BY_SUFFIX.get(_suffix(path), _PLAIN)


def markup_of(path: str) -> Markup:
    return format_of(path).markup


def _suffix(path: str) -> str:
    # Not pathlib, which takes longer than reading a small file does.
    _, dot, suffix = without_compression(path).rpartition(".")
    return dot + suffix.lower()
