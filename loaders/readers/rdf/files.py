"""An RDF file as a stream of statements."""

import io
import re
import xml.sax
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote
from xml.sax.expatreader import ExpatParser
from xml.sax.saxutils import XMLGenerator
from xml.sax.xmlreader import AttributesImpl

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, parse

from suchlike.core import limits
from suchlike.core.errors import BadFileError, LimitError
from suchlike.loaders.readers.files import read_chunks, read_lines, uncompressed
from suchlike.loaders.readers.rdf.vocabulary import BLANK

FORMATS = {
    ".nt": RdfFormat.N_TRIPLES,
    ".ntriples": RdfFormat.N_TRIPLES,
    ".nq": RdfFormat.N_QUADS,
    ".ttl": RdfFormat.TURTLE,
    ".turtle": RdfFormat.TURTLE,
    ".n3": RdfFormat.TURTLE,
    ".trig": RdfFormat.TRIG,
} | dict.fromkeys([".owl", ".rdf", ".rdfs", ".xml"], RdfFormat.RDF_XML)

_TURTLE_START = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:[#@\[]|_:|(?:prefix|base|version)\s|<https?://|<urn:)", re.I
)
# OWL/XML, and OWL's functional and Manchester syntaxes.
_OWL_START = re.compile(rb"<Ontology\s[^<>]*\bontologyIRI=|^(?:Prefix|Ontology)[(:]", re.M)


Statement = tuple[str, str, str | Literal]  # an IRI or a blank node is plain text


def read_statements(
    path: Path, encoding: str, url: str | None = None, blank_prefix: str = BLANK
) -> Iterator[Statement]:
    """`blank_prefix` keeps the blank nodes of one file apart from those of another."""

    def node(term: NamedNode | BlankNode | Triple) -> str:
        if isinstance(term, NamedNode):
            # Such an IRI is a blank node that a store has named.
            return BLANK + term.value if "/.well-known/genid/" in term.value else term.value
        return blank_prefix + (term.value if isinstance(term, BlankNode) else "")

    if path.is_dir():
        raise BadFileError(f"{path.name} is a folder. Name the RDF files in it.")
    syntax = _syntax_of(path)
    base = quote(url, "%/:?@=&+") if url else path.resolve().as_uri()
    lines = _Lines(_plain_xml(path) if syntax == RdfFormat.RDF_XML else _utf8(path, encoding))
    try:
        # Published dumps are full of IRIs that are not quite valid.
        for quad in parse(lines, syntax, base_iri=base, lenient=True):  # type: ignore[arg-type]
            lines.triple_terms = 0
            subject, predicate, value = node(quad.subject), quad.predicate.value, quad.object
            end = value if isinstance(value, Literal) else node(value)
            iris = subject + predicate + (end if isinstance(end, str) else "")
            if "<" in iris:
                line = lines.count - iris.count("\n")
                raise _malformed(path, syntax, line, 'an IRI lacks its closing ">"')
            yield subject, predicate, end
    except RecursionError:
        raise LimitError(
            f"{path.name}, line {lines.count + 1}: it is nested more than "
            f"{limits.MARKUP_NESTING} levels deep. Save it with flat statements."
        ) from None
    except xml.sax.SAXParseException as error:
        raise _malformed(path, syntax, error.getLineNumber(), error.getMessage()) from None
    except (SyntaxError, MemoryError) as error:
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
            "End it in .nt, .ttl, .rdf, .owl, .obo, .nq or .trig."
        )
    if suffix == ".owl":  # ontology editors give this suffix to every syntax
        start = next(read_chunks(path), b"")
        if _OWL_START.search(start, 0, 2000):
            raise BadFileError(
                f"{path.name} is in one of OWL's own syntaxes, which are not RDF. "
                "Save it as Turtle or RDF/XML."
            )
        if _TURTLE_START.match(start):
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
    parser.setContentHandler(_ShallowWriter(written, "utf-8"))
    for chunk in read_chunks(path):
        for line in chunk.splitlines(keepends=True):
            try:
                parser.feed(line)
            except (LookupError, ValueError) as error:  # an encoding that Expat lacks
                raise _malformed(path, RdfFormat.RDF_XML, 1, str(error)) from None
            yield written.getvalue().encode()
            written.seek(0)
            written.truncate()
    parser.close()
    yield written.getvalue().encode()


class _ShallowWriter(XMLGenerator):
    """Refuses deep nesting, on which Oxigraph takes quadratic time."""

    _depth = 0

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        self._depth += 1
        if self._depth > limits.MARKUP_NESTING:
            raise RecursionError
        super().startElement(name, attrs)

    def endElement(self, name: str) -> None:  # noqa: N802
        self._depth -= 1
        super().endElement(name)


class _Lines:
    """A file that gives one line at a time, as Oxigraph's errors in RDF/XML have no place."""

    def __init__(self, lines: Iterator[bytes]) -> None:
        self.count = 0
        self.triple_terms = 0  # since the last statement; nested deeply, they crash Oxigraph
        self._lines = lines
        self._line = io.BytesIO()

    def read(self, size: int) -> bytes:
        while not (data := self._line.read(size)):
            line = next(self._lines, None)
            if line is None:
                break
            self.triple_terms += line.count(b"<<(")
            if self.triple_terms > limits.MARKUP_NESTING:
                raise RecursionError
            self.count += 1
            self._line = io.BytesIO(line)
        return data
