"""The text of a folder's files, which need not all have one encoding."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import webencodings

from suchlike.core import limits
from suchlike.loaders.readers.documents.markup import Markup, markup_of, without_compression
from suchlike.loaders.readers.files import CHUNK_BYTES, find_encoding, read_chunks, read_text
from suchlike.loaders.readers.pieces import page_too_long, storable

_CHARSET = re.compile(rb"""<meta\s[^<>]*?charset=["']?([\w-]+)""", re.I)
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_CONTROL_CODES = bytes([*range(9), *range(14, 26), *range(28, 32)])
BINARY_SHARE = 0.01  # of control codes, above which a file is not text


def read_document(file: Path, path: str, encoding: str) -> Iterator[str] | None:
    """A file's text in portions, or None if it is binary.

    `encoding` is for a file that is not UTF-8 and does not name its own, so that naming one for an
    odd file leaves the others as they are.
    """
    head = _head(file, path)
    codes = len(head) - len(head.translate(None, _CONTROL_CODES))
    if codes > max(1, BINARY_SHARE * len(head)) and not head.startswith(_WIDE_MARKS):
        if not find_encoding(encoding).name.startswith(("utf-16", "utf-32")):
            return None
        return read_text(file, encoding, path)
    if len(head) < CHUNK_BYTES:
        with suppress(UnicodeDecodeError):
            return iter([head.decode("utf-8-sig")])
    elif encoding == "utf-8" or _is_utf_8(file, path):
        return read_text(file, "utf-8", path)
    declared = _CHARSET.search(head) if markup_of(path) is Markup.HTML else None
    if declared and (own := webencodings.lookup(declared[1].decode())) and own.name != "utf-8":
        encoding = own.name
    return read_text(file, encoding, path)


def whole(texts: Iterator[str], path: str) -> str:
    """The text of one page, with plain line ends."""
    kept, size = [], 0
    for text in texts:
        kept.append(text)
        size += len(text)
        if size > limits.PAGE_CHARACTERS:
            raise page_too_long(path)
    return storable("".join(kept)).replace("\r\n", "\n").replace("\r", "\n")


def _head(file: Path, path: str) -> bytes:
    if without_compression(path) == path:
        # Most files are small, and to set up a decompressor takes longer than to read them.
        with suppress(OSError), file.open("rb") as stream:  # read_chunks reports the error
            return stream.read(CHUNK_BYTES)
    return next(read_chunks(file, path), b"")


def _is_utf_8(file: Path, path: str) -> bool:
    try:
        for _ in codecs.iterdecode(read_chunks(file, path), "utf-8"):
            pass
    except UnicodeDecodeError:
        return False
    return True
