"""What an exported file shows to other tools: pages, or triples."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode

from suchlike.core.workspace import Table
from suchlike.loaders.readers.rdf.vocabulary import DCT, RDF, RDFS, SKOS
from suchlike.store.staged import StagedSource

OWN = "urn:suchlike:"  # for what has no IRI of its own
FETCHED_ROWS = 10_000


def pages_of(source: StagedSource) -> Iterator[dict[str, Any]]:
    """Each entity as a page, whose text is the sentences that the graph quotes from it."""
    entities, mentions = source.entities, source.table("mentions")
    details = {name: source.details.get(name, _no_details(source)) for name in ("path", "sentence")}
    query = f"""
        WITH sentences AS (
            SELECT page AS entity, sentence FROM {mentions} UNION FROM {details["sentence"]}
        ), texts AS (
            SELECT entity, string_agg(sentence, chr(10) ORDER BY sentence) AS text
            FROM sentences WHERE sentence != '' GROUP BY entity
        ), links AS (
            SELECT page AS entity, list(name ORDER BY name) AS links
            FROM {mentions} JOIN {entities} USING (entity) WHERE linked GROUP BY page
        ), categories AS (
            SELECT typed.entity, list(name ORDER BY name) AS categories
            FROM {source.table("types")} AS typed JOIN {entities} AS kind ON kind.entity = type
            GROUP BY typed.entity
        ), aliases AS (
            SELECT entity, list(name ORDER BY name) AS aliases
            FROM {source.table("aliases")} GROUP BY entity
        ), paths AS (SELECT entity, min(text) AS path FROM {details["path"]} GROUP BY entity)
        SELECT name, text, url, path, links, categories, aliases FROM {entities}
        LEFT JOIN texts USING (entity) LEFT JOIN links USING (entity)
        LEFT JOIN categories USING (entity) LEFT JOIN aliases USING (entity)
        LEFT JOIN paths USING (entity) ORDER BY name, entity
    """
    keys = ("title", "text", "url", "path", "links", "categories", "aliases")
    for row in _streamed(entities, query):
        yield {"text": ""} | {key: value for key, value in zip(keys, row, strict=True) if value}


def triples_of(source: StagedSource) -> Iterator[str]:
    """N-Triples of the names, the hierarchy, the facts and the related pairs."""
    work = source.entities.work
    types, subtypes, facts = (source.table(it) for it in ("types", "subtypes", "facts"))
    # Where a source declares types, its isA edges follow from those.
    isa = f"(FROM {source.table('isa')} {'LIMIT 0' if len(types) + len(subtypes) else ''})"
    iris = _iris(source.entities)
    predicates = work.mapped(f"SELECT predicate FROM {facts}", lambda it: f"{OWN}{quote(it, '')}")
    query = f"""
        WITH links(entity, predicate, other) AS (
            SELECT entity, '{RDF}type', type FROM {types}
            UNION ALL SELECT type, '{RDFS}subClassOf', parent FROM {subtypes}
            UNION ALL SELECT entity, '{SKOS}broader', concept FROM {isa}
            UNION ALL SELECT entity, '{SKOS}related', other FROM {source.table("related")}
            UNION ALL SELECT entity, mapped, other
                      FROM {facts} JOIN {predicates} ON text = predicate
        ), texts(entity, predicate, text) AS (
            SELECT entity, '{RDFS}label', name FROM {source.entities}
            UNION ALL SELECT entity, '{SKOS}altLabel', name FROM {source.table("aliases")}
            UNION ALL SELECT entity, '{DCT}identifier', text
                      FROM {source.details.get("id", _no_details(source))}
        )
        SELECT one.iri, predicate, other.iri, NULL FROM links
        JOIN {iris} AS one USING (entity) JOIN {iris} AS other ON other.entity = links.other
        UNION ALL SELECT iri, predicate, NULL, text FROM texts JOIN {iris} USING (entity)
        UNION ALL SELECT mapped, '{RDFS}label', NULL, text FROM {predicates}
        ORDER BY ALL
    """
    for subject, predicate, other, text in _streamed(iris, query):
        yield f"<{subject}> <{predicate}> {f'<{other}>' if other else Literal(text)} ."


def _no_details(source: StagedSource) -> Table:
    return source.entities.work.empty("entity INTEGER, text VARCHAR")


def _iris(entities: Table) -> Table:
    """A table (entity, iri). An address serves if it is a valid IRI, and no other entity's."""
    work = entities.work
    valid = work.mapped(f"SELECT url FROM {entities} WHERE url IS NOT NULL", _valid_iri)
    return work.table(
        f"""
        SELECT entity,
               if(mapped != '' AND count(*) OVER (PARTITION BY url) = 1,
                  mapped, '{OWN}entity:' || entity) AS iri
        FROM {entities} LEFT JOIN {valid} ON text = url
        """
    )


def _valid_iri(address: str) -> str:
    try:
        return NamedNode(address).value
    except ValueError:  # the readers accept the faulty IRIs of real files, as with a space
        return ""


def _streamed(beside: Table, query: str) -> Iterator[tuple[Any, ...]]:
    with beside.work.db.cursor() as cursor:
        cursor.execute(query)
        while rows := cursor.fetchmany(FETCHED_ROWS):
            yield from rows
