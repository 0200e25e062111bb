"""A Word document as HTML, through mammoth. It leaves out headers, footers and comments."""

import io
import re
import zipfile
from pathlib import Path

from suchlike.core.errors import LimitError
from suchlike.core.report import Report
from suchlike.loaders.readers.documents.unreadable import (
    DAMAGED,
    ENCRYPTED,
    WITHOUT_TEXT,
    UnreadableError,
)
from suchlike.loaders.readers.files import check_expansion

_STYLES = """
p[style-name='Title'] => h1.title:fresh
p[style-name^='toc '] => !
p[style-name^='List Bullet'] => ul > li:fresh
p[style-name^='List Number'] => ol > li:fresh
"""
_ENCRYPTED_PART = "EncryptedPackage".encode("utf-16-le")
_NOTE_LINK = re.compile(r'<a href="#(?:foot|end)note-[^<>]*>[^<>]*</a>')
_SECTION_HEADING = re.compile(r"<h1>(.*?)</h1>", re.S)
_TEXT = re.compile(r">[^<\w]*\w")


def word_to_html(data: bytes, path: str, report: Report) -> str:
    import mammoth

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(part.file_size for part in archive.infolist())
        check_expansion(Path(path), size, len(data))
        body: str = mammoth.convert_to_html(
            io.BytesIO(data),
            style_map=_STYLES,
            include_embedded_style_map=False,
            convert_image=mammoth.images.img_element(lambda _: {}),
        ).value
    except LimitError:
        raise
    except Exception:  # mammoth has no errors of its own, and raises whatever a fault leads to
        raise UnreadableError(ENCRYPTED if _ENCRYPTED_PART in data else DAMAGED) from None
    if not _TEXT.search(body):
        raise UnreadableError(WITHOUT_TEXT)
    # A heading is the document's title only if it comes first and is the only one of its level.
    if not body.startswith("<h1>") or body.count("<h1") > 1:
        body = _SECTION_HEADING.sub(r"<h2>\1</h2>", body)
    return f"<main>{_NOTE_LINK.sub('', body)}</main>"
