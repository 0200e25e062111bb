"""What the common vocabularies mean for a graph of entities."""

import re
from enum import StrEnum, auto
from typing import NamedTuple
from urllib.parse import unquote

from suchlike.core import limits

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
XSD = "http://www.w3.org/2001/XMLSchema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
XL = "http://www.w3.org/2008/05/skos-xl#"
THES = "http://purl.org/iso25964/skos-thes#"
FOAF = "http://xmlns.com/foaf/0.1/"
DC = "http://purl.org/dc/elements/1.1/"
DCT = "http://purl.org/dc/terms/"
SCHEMA = "http://schema.org/"
DBO = "http://dbpedia.org/ontology/"
WD = "http://www.wikidata.org/entity/"
WDT = "http://www.wikidata.org/prop/direct/"
WIKIBASE = "http://wikiba.se/ontology#"
OBO = "http://purl.obolibrary.org/obo/"
OIO = "http://www.geneontology.org/formats/oboInOwl#"
BLANK = "_:"  # what a blank node's name starts with


class Role(StrEnum):
    """What a statement is used for."""

    TYPE = auto()
    SUBCLASS = auto()
    BROADER = auto()
    FACT = auto()  # with a literal, a plain value
    LABEL = auto()
    SAME = auto()
    DEPRECATION = auto()
    REPLACEMENT = auto()
    OF_PROPERTY = auto()  # only shows that its subject is a property
    SYNTAX = auto()  # part of a list or of a class expression
    IMPORT = auto()
    NOTE = auto()  # left out

    # These become one of the above, depending on their two ends.
    ANNOTATION = auto()  # a note on a class or a SKOS concept, and a fact of anything else
    SUBJECT = auto()  # a page is a member of its wiki category, but a book is not its subject
    ANCESTOR = auto()  # broader, for a concept that has nothing directly broader
    SCHEME = auto()  # a type, for such a concept
    BROADER_MATCH = auto()  # broader, if the files describe both concepts


EDGE_ROLES = [Role.TYPE, Role.SUBCLASS, Role.BROADER, Role.FACT]

# The ranks of labels, best first. An alternative is shown only where there is nothing better.
PREFERRED, PLAIN, NAME, TITLE, ALTERNATIVE, HIDDEN = range(0, 12, 2)


class Meaning(NamedTuple):
    role: Role
    inverse: bool = False  # the role is that of the statement read backwards
    rank: int = 0  # of a label


def _terms(namespace: str, names: str) -> list[str]:
    return [namespace + name for name in names.split()]


_PREDICATES = {
    Meaning(Role.TYPE): [f"{RDF}type", f"{WDT}P31", f"{SCHEMA}additionalType"],
    Meaning(Role.TYPE, inverse=True): _terms(SKOS, "member memberList"),
    Meaning(Role.SUBCLASS): [f"{RDFS}subClassOf", *_terms(WDT, "P279 P171")],
    Meaning(Role.BROADER): [
        f"{SKOS}broader",
        *_terms(THES, "broaderGeneric broaderInstantial broaderPartitive superGroup"),
    ],
    Meaning(Role.BROADER, inverse=True): [
        f"{SKOS}narrower",
        *_terms(THES, "narrowerGeneric narrowerInstantial narrowerPartitive subGroup"),
    ],
    Meaning(Role.ANCESTOR): [f"{SKOS}broaderTransitive"],
    Meaning(Role.ANCESTOR, inverse=True): [f"{SKOS}narrowerTransitive"],
    Meaning(Role.SCHEME): _terms(SKOS, "inScheme topConceptOf"),
    Meaning(Role.SCHEME, inverse=True): [f"{SKOS}hasTopConcept"],
    Meaning(Role.BROADER_MATCH): [f"{SKOS}broadMatch"],
    Meaning(Role.BROADER_MATCH, inverse=True): [f"{SKOS}narrowMatch"],
    Meaning(Role.FACT): [f"{SKOS}related", *_terms(DCT, "isPartOf hasPart relation")],
    Meaning(Role.SUBJECT): [f"{DCT}subject"],
    Meaning(Role.SAME): _terms(OWL, "sameAs equivalentClass"),
    Meaning(Role.DEPRECATION): [f"{OWL}deprecated", "http://qudt.org/schema/qudt/deprecated"],
    Meaning(Role.REPLACEMENT): [
        f"{DCT}isReplacedBy",
        f"{OBO}IAO_0100001",
        f"{OIO}replacedBy",
        f"{SCHEMA}supersededBy",
    ],
    Meaning(Role.REPLACEMENT, inverse=True): [f"{DCT}replaces"],
    Meaning(Role.OF_PROPERTY): [
        *_terms(RDFS, "domain range subPropertyOf"),
        *_terms(OWL, "inverseOf equivalentProperty propertyChainAxiom"),
    ],
    Meaning(Role.SYNTAX): [
        *_terms(RDF, "first rest"),
        *_terms(OWL, "intersectionOf unionOf disjointUnionOf oneOf onProperty onClass hasValue"),
        *_terms(OWL, "someValuesFrom qualifiedCardinality minQualifiedCardinality"),
    ],
    Meaning(Role.IMPORT): [f"{OWL}imports"],
    Meaning(Role.LABEL, rank=PREFERRED): [f"{SKOS}prefLabel", f"{XL}prefLabel"],
    Meaning(Role.LABEL, rank=PLAIN): [f"{RDFS}label", f"{XL}literalForm"],
    Meaning(Role.LABEL, rank=NAME): [f"{FOAF}name", f"{SCHEMA}name", f"{OBO}IAO_0000111"],
    Meaning(Role.LABEL, rank=TITLE): [f"{DCT}title", f"{DC}title"],
    Meaning(Role.LABEL, rank=ALTERNATIVE): [
        f"{SKOS}altLabel",
        f"{XL}altLabel",
        f"{SCHEMA}alternateName",
        f"{DCT}alternative",
        f"{OBO}IAO_0000118",
        f"{OIO}hasExactSynonym",
    ],
    Meaning(Role.LABEL, rank=HIDDEN): [
        *_terms(SKOS, "hiddenLabel notation"),
        f"{XL}hiddenLabel",
        *_terms(OIO, "hasSynonym hasRelatedSynonym hasNarrowSynonym hasBroadSynonym"),
        *_terms(OIO, "id hasAlternativeId"),
    ],
    Meaning(Role.NOTE): [
        *_terms(RDFS, "comment seeAlso isDefinedBy"),
        *_terms(SKOS, "note definition scopeNote editorialNote changeNote historyNote example"),
        *_terms(DCT, "conformsTo description license modified provenance rights source"),
        *_terms(FOAF, "depiction homepage isPrimaryTopicOf page primaryTopic"),
        *_terms(SCHEMA, "sameAs url image description domainIncludes rangeIncludes"),
        *_terms(DBO, "abstract thumbnail"),
        f"{DC}description",
    ],
}
# The predicates that a subproperty takes its meaning from.
MEANINGS = {predicate: meaning for meaning, known in _PREDICATES.items() for predicate in known}


def _starting_with(*prefixes: str) -> str:
    return f"(?:{'|'.join(map(re.escape, prefixes))}).*"


# Terms that describe data rather than the world, and the classes that everything is in.
SCHEMA_TERM = (
    _starting_with(
        *(RDF, RDFS, OWL, SKOS, XSD, XL, WIKIBASE, OIO),
        "http://www.w3.org/ns/shacl#",
        "http://www.w3.org/2003/11/swrl#",
        "http://purl.org/vocommons/voaf#",
        "http://rdfs.org/ns/void#",
    )
    + rf"|https?://schema\.org/Thing|{re.escape(WD)}Q35120"
)
# Nor are Wikidata's properties and records entities, but they may be the types of one.
NO_ENTITY = (
    rf"{SCHEMA_TERM}|https?://www\.wikidata\.org/"
    r"(?:(?:prop|wiki/Special:EntityData|entity/statement|reference|value)/.*|entity/P\d+)"
)

CLASS_KINDS = [f"{OWL}Class", f"{RDFS}Class", f"{OWL}DeprecatedClass"]
CONCEPT_KINDS = _terms(SKOS, "Concept Collection OrderedCollection")
# An instance of one of these is an entity, even if it is also a shape or a property.
ENTITY_KINDS = [*CLASS_KINDS, *CONCEPT_KINDS, f"{OWL}NamedIndividual", f"{WIKIBASE}Item"]
# Being one of these says nothing. An instance of any other schema term is bookkeeping.
UNIVERSAL_KINDS = [
    f"{OWL}Thing",
    f"{RDFS}Resource",
    f"{WD}Q35120",
    f"{SCHEMA}Thing",
    "https://schema.org/Thing",
]
# Wikidata's items for disambiguation pages, categories and templates repeat the names of others.
WIKI_PAGE_KINDS = _terms(WD, "Q4167410 Q4167836 Q11266439")
DEPRECATED_KINDS = [f"{OWL}DeprecatedClass", f"{OIO}ObsoleteClass"]

_NOTE = re.compile(
    f"{NO_ENTITY}|"
    + _starting_with(
        "http://www.w3.org/ns/prov#",
        "http://creativecommons.org/ns#",
        "http://purl.org/vocab/vann/",
        f"{DBO}wikiPage",
        "http://dbpedia.org/property/wikiPage",
    )
)
_ANNOTATION = re.compile(
    _starting_with(
        *(DC, DCT, f"{OBO}IAO_"),
        "http://purl.org/pav/",
        "http://www.w3.org/2003/06/sw-vocab-status/ns#",
    )
)
_CATEGORY_PREFIX = "(?:Cat(?:e|é|%C3%A9)gor|Kategor|Категор)[^/:_]*:"
CATEGORY = f".*/{_CATEGORY_PREFIX}.+"
# DBpedia and wikis put whole titles there, slashes and all.
_TITLE = re.compile(rf"[^#]*?(?:[/.]dbpedia\.org/resource|/wiki)/(?:{_CATEGORY_PREFIX})?([^#]+)")


def role_by_namespace(predicate: str) -> Role:
    """The role of a predicate that has no meaning of its own."""
    if predicate.startswith(WDT):
        return Role.FACT
    if _NOTE.fullmatch(predicate):
        return Role.NOTE
    return Role.ANNOTATION if _ANNOTATION.fullmatch(predicate) else Role.FACT


def local_name(iri: str) -> str:
    """The readable end of an IRI.

    >>> local_name("http://example.org/id#S%C3%A3o_Paulo"), local_name("urn:fruit:pear")
    ('São Paulo', 'pear')
    >>> local_name("http://dbpedia.org/resource/AC/DC")
    'AC/DC'
    """
    if title := _TITLE.fullmatch(iri):
        end = title[1]
    else:
        end = re.split("[/#]" if "/" in iri else "[:#]", iri.rstrip("/#"))[-1]
    name = " ".join(unquote(end).replace("_", " ").replace("\0", " ").split())
    return (name or end or iri)[: limits.NAME_CHARACTERS]
