"""An OBO flat file as the statements of its OWL form.

Published ontologies often stray from the grammar of OBO 1.4 in their cross-references and dates,
so strict parsers refuse them. Only the tags that are used here have to be well formed.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode

from suchlike.core.errors import BadFileError
from suchlike.loaders.readers.files import read_lines
from suchlike.loaders.readers.rdf.files import Statement
from suchlike.loaders.readers.rdf.vocabulary import OBO, OIO, OWL, RDF, RDFS, SKOS, XSD

KINDS = {
    "Term": f"{OWL}Class",
    "Instance": f"{OWL}NamedIndividual",
    "Typedef": f"{OWL}ObjectProperty",
}
TEXT_TAGS = {
    "name": f"{RDFS}label",
    "alt_id": f"{OIO}hasAlternativeId",
    "is_obsolete": f"{OWL}deprecated",
}
LINK_TAGS = {
    "is_a": f"{RDFS}subClassOf",
    "intersection_of": f"{RDFS}subClassOf",
    "instance_of": f"{RDF}type",
    "equivalent_to": f"{OWL}equivalentClass",
    "replaced_by": f"{OBO}IAO_0100001",
}
TYPEDEF_LINK_TAGS = {"is_a": f"{RDFS}subPropertyOf", "inverse_of": f"{OWL}inverseOf"}
RELATION_TAGS = ("relationship", "intersection_of", "property_value")

_STANZA = re.compile(r"\[(\w+)\]\s*(?:!.*)?")
_TAG = re.compile(r"([\w.-]+)\s*:\s*(.*)")
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"\s*(\S*)')
_COMMENT = re.compile(r"(?:^|\s)!")
_MODIFIERS = re.compile(r"\s\{[\w:/.#-]+\s*=")
# With these modifiers, a line holds only in some cases, or denies the relation.
_QUALIFIED = re.compile(r'gci_|all_only\s*=\s*"?true|(?:maxC|\bc)ardinality\s*=\s*"?0')


class Line(NamedTuple):
    where: str
    tag: str
    text: str  # all that follows the tag


def read_obo(path: Path, encoding: str) -> Iterator[Statement]:
    translator = _Translator()
    for kind, lines in _stanzas(path, encoding):
        if not kind:
            yield from translator.header(lines)
        elif kind in KINDS:
            yield from translator.stanza(kind, lines)
        else:
            yield f"{OBO}{kind}", f"{RDFS}comment", Literal("")  # counted as left out
    yield from translator.names_of_outside_terms()


def _stanzas(path: Path, encoding: str) -> Iterator[tuple[str, list[Line]]]:
    """Each stanza's kind and lines, after those of the header, whose kind is empty."""
    kind, opening = "", ""
    lines: list[Line] = []

    def finished() -> tuple[str, list[Line]]:
        ids = [line for line in lines if line.tag == "id"]
        if kind in KINDS and not ids:
            raise BadFileError(f'{opening}: this [{kind}] has no "id:" line.')
        if extra := ids[1 if kind else 0 :]:
            raise BadFileError(f'{extra[0].where}: this "id:" lacks a "[Term]" line above it.')
        return kind, ids + [line for line in lines if line.tag != "id"]

    for number, text in enumerate(map(str.strip, read_lines(path, encoding)), 1):
        where = f"{path.name}, line {number}"
        if stanza := _STANZA.fullmatch(text):
            yield finished()
            kind, opening, lines = stanza[1].capitalize(), where, []
        elif tagged := _TAG.fullmatch(text):
            lines.append(Line(where, tagged[1], tagged[2]))
        elif text and not text.startswith("!"):
            raise BadFileError(f'{where}: this is not OBO, whose lines read "tag: value".')
    yield finished()


class _Translator:
    def __init__(self) -> None:
        self._namespaces = {"owl": OWL, "rdf": RDF, "rdfs": RDFS, "skos": SKOS, "xsd": XSD}
        self._defined: set[str] = set()
        self._commented_names: dict[str, str] = {}

    def header(self, lines: list[Line]) -> Iterator[Statement]:
        for line in lines:
            if line.tag == "idspace":
                prefix, namespace, *_ = _words(line, 2)
                self._namespaces[prefix] = namespace
            elif line.tag == "import":
                yield f"{OIO}ontology", f"{OWL}imports", _words(line, 1)[0]

    def stanza(self, kind: str, lines: list[Line]) -> Iterator[Statement]:
        identifier = _words(lines[0], 1)[0]
        term = self._iri(identifier)
        self._defined.add(term)
        yield term, f"{RDF}type", KINDS[kind]
        yield term, f"{OIO}id", Literal(identifier)
        for line in lines[1:]:
            yield from self._statements(kind, term, line)

    def names_of_outside_terms(self) -> Iterator[Statement]:
        """A parent from another ontology is named only in a comment: `is_a: GO:01 ! growth`."""
        for term, name in self._commented_names.items():
            if term not in self._defined:
                yield term, f"{RDFS}label", Literal(name)

    def _statements(self, kind: str, term: str, line: Line) -> Iterator[Statement]:
        tag = line.tag
        value, modifiers, comment = _parts(line.text)
        link_tags = TYPEDEF_LINK_TAGS if kind == "Typedef" else LINK_TAGS
        if tag in TEXT_TAGS:
            yield term, TEXT_TAGS[tag], Literal(_unescaped(value))
        elif tag.endswith("synonym"):
            synonym, scope = _quoted(line, line.text)
            exact = scope == "EXACT" or tag == "exact_synonym"
            yield term, f"{OIO}has{'Exact' if exact else 'Related'}Synonym", Literal(synonym)
        elif tag == "is_metadata_tag" and value == "true":
            yield term, f"{RDF}type", f"{OWL}AnnotationProperty"
        elif _QUALIFIED.search(modifiers):
            yield term, OIO + tag, Literal("")
        elif tag in RELATION_TAGS and (tag not in link_tags or len(value.split()) > 1):
            yield from self._relation(kind, term, line)
        elif tag in link_tags:
            other = self._iri(_words(line, 1)[0])
            yield term, link_tags[tag], other
            if comment and tag == "is_a":
                self._commented_names.setdefault(other, comment)
        elif tag == "union_of":
            yield self._iri(_words(line, 1)[0]), f"{RDFS}subClassOf", term
        else:
            yield term, OIO + tag, Literal("")

    def _relation(self, kind: str, term: str, line: Line) -> Iterator[Statement]:
        relation, other, *_ = _words(line, 2)
        predicate = self._iri(relation)
        if line.tag == "property_value" and kind == "Term":
            yield predicate, f"{RDF}type", f"{OWL}AnnotationProperty"
        if other.startswith('"'):
            text, datatype = _quoted(line, line.text[line.text.index('"') :])
            name = datatype[4:] if re.fullmatch("xsd:[A-Za-z]+", datatype) else "string"
            yield term, predicate, Literal(text, datatype=NamedNode(XSD + name))
        else:
            yield term, predicate, self._iri(other)

    def _iri(self, identifier: str) -> str:
        prefix, colon, local = identifier.partition(":")
        if not colon:
            return f"{OBO}#{identifier}"
        if local.startswith("//"):
            return identifier
        return self._namespaces.get(prefix, f"{OBO}{prefix}_") + local


def _parts(text: str) -> tuple[str, str, str]:
    r"""A value, its modifiers and its comment.

    >>> _parts(r'X\!Tandem {source="a"} ! a program')
    ('X\\!Tandem', '{source="a"}', 'a program')
    """
    value, *comment = (part.strip() for part in _COMMENT.split(text, maxsplit=1))
    modifiers = _MODIFIERS.search(value) if value.endswith("}") else None
    end = modifiers.start() if modifiers else len(value)
    return value[:end].rstrip(), value[end:].lstrip(), "".join(comment)


def _words(line: Line, least: int) -> list[str]:
    words = _parts(line.text)[0].split()
    if len(words) < least:
        needed = "an identifier" if least == 1 else "two values"
        raise BadFileError(f'{line.where}: "{line.tag}:" needs {needed}.')
    return list(map(_unescaped, words))


def _quoted(line: Line, text: str) -> tuple[str, str]:
    """The quotation that starts a text, and the word after it."""
    if not (quoted := _QUOTED.match(text)):
        raise BadFileError(f'{line.where}: "{line.tag}:" needs its text between double quotes.')
    return _unescaped(quoted[1]), quoted[2]


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "ntW" else escape[1], text)
