"""An RDF file as a stream of statements."""

import io
import re
import xml.sax
from collections.abc import Iterator
from pathlib import Path
from xml.sax.expatreader import ExpatParser
from xml.sax.saxutils import XMLGenerator

from pyoxigraph import Quad, RdfFormat, parse

from suchlike.cypher.errors import BadFileError
from suchlike.loaders.files import read_chunks, read_lines, uncompressed

FORMATS = {
    ".nt": RdfFormat.N_TRIPLES,
    ".ntriples": RdfFormat.N_TRIPLES,
    ".nq": RdfFormat.N_QUADS,
    ".ttl": RdfFormat.TURTLE,
    ".turtle": RdfFormat.TURTLE,
    ".n3": RdfFormat.TURTLE,
    ".trig": RdfFormat.TRIG,
} | dict.fromkeys([".owl", ".rdf", ".rdfs", ".xml"], RdfFormat.RDF_XML)

_TURTLE_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:#|@prefix|@base|prefix\s|<https?://)", re.I)


def read_statements(path: Path, encoding: str) -> Iterator[Quad]:
    syntax = _syntax_of(path)
    lines = _Lines(_plain_xml(path) if syntax == RdfFormat.RDF_XML else _utf8(path, encoding))
    try:
        # Published dumps are full of IRIs that are not quite valid.
        yield from parse(lines, syntax, base_iri=path.resolve().as_uri(), lenient=True)  # type: ignore[arg-type]
    except xml.sax.SAXParseException as error:
        raise _malformed(path, syntax, error.getLineNumber(), error.getMessage()) from None
    except (SyntaxError, MemoryError, LookupError) as error:
        cause = re.sub(r"^Parser error .*?: ", "", getattr(error, "msg", None) or str(error))
        raise _malformed(path, syntax, getattr(error, "lineno", 0) or lines.count, cause) from None


def _malformed(path: Path, syntax: RdfFormat, line: int | None, cause: str) -> BadFileError:
    return BadFileError(
        f"{path.name}, line {line or 1}: this is not {syntax.name} ({cause[:200]}). "
        "Correct the line, or the file's suffix if it is in another syntax."
    )


def _syntax_of(path: Path) -> RdfFormat:
    suffix = uncompressed(path).suffix.lower()
    if suffix not in FORMATS:
        raise BadFileError(
            f"{path.name}: its name does not tell its syntax. "
            "End it in .nt, .ttl, .rdf, .owl, .nq or .trig."
        )
    # Ontology editors save ".owl" in either.
    if suffix == ".owl" and _TURTLE_START.match(next(read_chunks(path), b"")):
        return RdfFormat.TURTLE
    return FORMATS[suffix]


def _utf8(path: Path, encoding: str) -> Iterator[bytes]:
    return map(str.encode, read_lines(path, encoding))


def _plain_xml(path: Path) -> Iterator[bytes]:
    """Each line again, in UTF-8 and with its entities expanded.

    Oxigraph would expand a DTD's entities without limit. Expat refuses bombs and fetches nothing.
    """
    written = io.StringIO()
    parser = ExpatParser()
    parser.setContentHandler(XMLGenerator(written, "utf-8"))
    for chunk in read_chunks(path):
        for line in chunk.splitlines(keepends=True):
            parser.feed(line)
            yield written.getvalue().encode()
            written.seek(0)
            written.truncate()
    parser.close()
    yield written.getvalue().encode()


class _Lines:
    """A file that gives one line at a time, as Oxigraph's errors in RDF/XML have no place."""

    def __init__(self, lines: Iterator[bytes]) -> None:
        self.count = 0
        self._lines = lines
        self._line = io.BytesIO()

    def read(self, size: int) -> bytes:
        while not (data := self._line.read(size)):
            line = next(self._lines, None)
            if line is None:
                break
            self.count += 1
            self._line = io.BytesIO(line)
        return data
