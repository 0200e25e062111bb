"""What the terms of the common vocabularies mean for a graph of entities."""

import re
from urllib.parse import unquote

from suchlike.core import limits

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
XL = "http://www.w3.org/2008/05/skos-xl#"
FOAF = "http://xmlns.com/foaf/0.1/"
DCT = "http://purl.org/dc/terms/"
DBO = "http://dbpedia.org/ontology/"
WD = "http://www.wikidata.org/entity/"
WDT = "http://www.wikidata.org/prop/direct/"

# Best first. From ALTERNATIVE on, a label names an entity only if nothing else does.
ALTERNATIVE, LITERAL_FORM = 9, 10
LABEL_RANKS = {
    f"{SKOS}prefLabel": 0,
    f"{RDFS}label": 1,
    f"{FOAF}name": 2,
    "http://schema.org/name": 2,
    "https://schema.org/name": 2,
    f"{DCT}title": 3,
    "http://purl.org/dc/elements/1.1/title": 3,
    "http://schema.org/alternateName": ALTERNATIVE,
    "https://schema.org/alternateName": ALTERNATIVE,
    f"{SKOS}altLabel": ALTERNATIVE,
    f"{SKOS}hiddenLabel": ALTERNATIVE,
    f"{XL}literalForm": LITERAL_FORM,
}

_ROLES = {
    f"{RDF}type": "type",
    f"{WDT}P31": "type",
    f"{RDFS}subClassOf": "subclass",
    f"{WDT}P279": "subclass",
    f"{SKOS}broader": "broader",
    f"{SKOS}narrower": "narrower",
    f"{SKOS}related": "fact",
    f"{DCT}subject": "subject",
    f"{XL}prefLabel": "label",
    f"{XL}altLabel": "label",
    f"{XL}hiddenLabel": "label",
} | dict.fromkeys(
    [f"{RDFS}domain", f"{RDFS}range", f"{RDFS}subPropertyOf", f"{OWL}inverseOf"], "of property"
)


def _starting_with(*prefixes: str) -> str:
    return f"(?:{'|'.join(map(re.escape, prefixes))}).*"


# Terms that describe data rather than the world, and the classes that everything is in.
SCHEMA_TERM = (
    _starting_with(
        RDF,
        RDFS,
        OWL,
        SKOS,
        "http://www.w3.org/2001/XMLSchema#",
        XL,
        "http://www.w3.org/ns/shacl#",
        "http://purl.org/vocommons/voaf#",
        "http://rdfs.org/ns/void#",
        "http://wikiba.se/ontology#",
    )
    + rf"|https?://schema\.org/Thing|{re.escape(WD)}Q35120"
)
# Nor are these entities, but they may be the types of one. The last are blank nodes with IRIs.
NO_ENTITY = (
    rf"{SCHEMA_TERM}|https?://www\.wikidata\.org/(?:prop|wiki/Special:EntityData)/.*"
    r"|.*/\.well-known/genid/.*"
)

# Instances of these are entities. Those of any other schema term are bookkeeping.
CLASS_KINDS = [f"{OWL}Class", f"{RDFS}Class", f"{OWL}DeprecatedClass"]
ENTITY_KINDS = [
    *CLASS_KINDS,
    f"{OWL}NamedIndividual",
    f"{OWL}Thing",
    f"{RDFS}Resource",
    f"{SKOS}Concept",
    f"{WD}Q35120",
    "http://schema.org/Thing",
    "https://schema.org/Thing",
    "http://wikiba.se/ontology#Item",
]

_BOOKKEEPING = re.compile(
    f"{NO_ENTITY}|"
    + _starting_with(
        "http://www.w3.org/ns/prov#",
        "http://creativecommons.org/ns#",
        "http://purl.org/vocab/vann/",
        f"{DBO}wikiPage",
        f"{DBO}thumbnail",
        "http://dbpedia.org/property/wikiPage",
        *(FOAF + name for name in ("depiction", "homepage", "isPrimaryTopicOf", "page", "primary")),
        *(DCT + name for name in ("conformsTo", "license", "provenance", "rights", "source")),
    )
    + r"|https?://schema\.org/(?:sameAs|url|image|domainIncludes|rangeIncludes)"
)
_CATEGORY_PREFIX = "(?:Cat(?:e|é|%C3%A9)gor|Kategor|Категор)[^/:_]*:"
CATEGORY = f".*/{_CATEGORY_PREFIX}.+"
# DBpedia and wikis put whole titles there, slashes and all.
_TITLE = re.compile(rf"[^#]*?(?:[/.]dbpedia\.org/resource|/wiki)/(?:{_CATEGORY_PREFIX})?([^#]+)")


def role_of(predicate: str) -> str:
    """What a statement between two IRIs is used for; nothing, if this is empty."""
    if predicate in _ROLES:
        return _ROLES[predicate]
    return "fact" if predicate.startswith(WDT) or not _BOOKKEEPING.fullmatch(predicate) else ""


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
