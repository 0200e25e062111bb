"""Which nodes are things of the world, and what the files say of those."""

from dataclasses import dataclass

from suchlike.core.workspace import Table
from suchlike.loaders.readers.rdf import vocabulary
from suchlike.loaders.readers.rdf.labels import LANGUAGE
from suchlike.loaders.readers.rdf.triples import STATEMENT, Triples, count_left_out
from suchlike.loaders.readers.rdf.vocabulary import BLANK, EDGE_ROLES, SCHEMA, WD, XSD
from suchlike.loaders.readers.records import VALUE_CHARACTERS

IS_EDGE = f"role IN {tuple(role.value for role in EDGE_ROLES)}"
DATE = r"^\+?(-?\d+)(?:-(\d\d)(?:-(\d\d))?)?"


@dataclass(frozen=True)
class Things:
    iris: Table  # place, iri, is_class
    edges: Table  # place, subject, predicate, object, role
    values: Table  # subject, predicate, text, number


def find_things(triples: Triples, labels: Table) -> Things:
    links, work = triples.links, triples.links.work
    mentioned = work.table(
        f"""
        SELECT iri, min(place) AS place, bool_or(is_subject) AS is_described FROM (
            SELECT place, subject AS iri, true AS is_subject FROM {links} WHERE role != 'note'
            UNION ALL SELECT place, object, false FROM {links} WHERE {IS_EDGE}
            UNION ALL SELECT place, subject, true FROM {triples.literals} WHERE role = 'fact'
            UNION ALL SELECT place, iri, true FROM {labels})
        GROUP BY iri
        """
    )
    bookkeeping = _bookkeeping(triples, labels, mentioned)
    edges = work.table(
        f"""
        SELECT place, subject, predicate, object, role FROM {links}
        WHERE {IS_EDGE} AND subject NOT IN (FROM {bookkeeping})
          AND object NOT IN (FROM {bookkeeping})
        """
    )
    iris = work.table(
        f"""
        WITH classes AS (
            SELECT object FROM {edges} WHERE role IN ('type', 'subclass')
            UNION SELECT subject FROM {links}
            WHERE role = 'subclass' OR role = 'type' AND object IN $kinds
        ), stated AS (
            SELECT subject FROM {links} WHERE {IS_EDGE} UNION SELECT object FROM {edges}
            UNION SELECT subject FROM {triples.literals} WHERE role = 'fact'
            UNION SELECT iri FROM {labels}
        )
        SELECT place, iri, iri IN (FROM classes) AS is_class
        FROM {mentioned} ANTI JOIN {bookkeeping} USING (iri) WHERE iri IN (FROM stated)
        """,
        {"kinds": vocabulary.CLASS_KINDS},
    )
    _report(triples, mentioned, bookkeeping, iris)
    return Things(iris, edges, _values(triples.literals, iris))


def _bookkeeping(triples: Triples, labels: Table, mentioned: Table) -> Table:
    """The nodes that describe the data: properties, shapes, ontologies, unnamed blank nodes."""
    links = triples.links
    return links.work.table(
        f"""
        WITH of_the_schema AS (
            SELECT subject AS iri FROM {links}
            WHERE role = 'of_property' OR role = 'type' AND regexp_full_match(object, $schema)
                                          AND object NOT IN $universal
            UNION SELECT object FROM {links} WHERE role = 'label'
            UNION SELECT predicate FROM {links} UNION SELECT predicate FROM {triples.literals}
        ), also_of_the_world AS (
            SELECT subject FROM {links} WHERE role = 'type' AND object IN $entity_kinds
            UNION SELECT object FROM {links} WHERE role = 'type'
            UNION SELECT unnest([subject, object]) FROM {links}
                  WHERE role IN ('subclass', 'broader')
        ), named_and_linked AS (
            SELECT iri FROM {labels} WHERE rank < {vocabulary.HIDDEN}
            INTERSECT SELECT unnest([subject, object]) FROM {links} WHERE {IS_EDGE}
        ), wiki_pages AS (
            SELECT subject FROM {links}
            WHERE role = 'type' AND object IN $wiki_page_kinds
               OR predicate = '{SCHEMA}about' AND starts_with(object, '{WD}')
                  AND contains(subject, '/wiki/')
        )
        (FROM of_the_schema EXCEPT FROM also_of_the_world)
        UNION FROM wiki_pages
        UNION SELECT object FROM {links} WHERE role = 'note' AND starts_with(object, '{BLANK}')
        UNION SELECT iri FROM {mentioned}
              WHERE regexp_full_match(iri, $no_entity)
                 OR starts_with(iri, '{BLANK}') AND iri NOT IN (FROM named_and_linked)
        """,
        {
            "schema": vocabulary.SCHEMA_TERM,
            "no_entity": vocabulary.NO_ENTITY,
            "universal": vocabulary.UNIVERSAL_KINDS,
            "entity_kinds": vocabulary.ENTITY_KINDS,
            "wiki_page_kinds": vocabulary.WIKI_PAGE_KINDS,
        },
    )


def _values(literals: Table, iris: Table) -> Table:
    """The short literals, in English or else in the commonest language of their predicate."""
    work = literals.work
    stated = work.table(
        f"""
        SELECT * REPLACE ({LANGUAGE} AS language) FROM {literals}
        WHERE role = 'fact' AND text != '' AND subject IN (SELECT iri FROM {iris})
        """
    )
    judged = work.view(
        f"""
        WITH uses AS (SELECT predicate, language, count(*) AS uses FROM {stated} GROUP BY ALL),
        chosen AS (
            SELECT predicate, first(language ORDER BY language != '', uses DESC, language) AS chosen
            FROM uses GROUP BY predicate)
        SELECT *, length(text) <= {VALUE_CHARACTERS} AND language = chosen AS is_simple
        FROM {stated} JOIN chosen USING (predicate)
        """
    )
    count_left_out(
        work,
        f"Values of more than {VALUE_CHARACTERS} characters, or translated, were left out",
        f"SELECT place, {STATEMENT} FROM {judged} WHERE NOT is_simple",
    )
    return work.table(
        f"""
        WITH dated AS (
            SELECT *, regexp_matches(datatype, '#(date|gYear)') AND regexp_matches(text, $date)
                          AS is_date,
                   regexp_extract(text, $date, ['year', 'month', 'day']) AS date
            FROM {judged} WHERE is_simple)
        SELECT subject, predicate,
               if(is_date, ltrim(regexp_extract(text, $date), '+'), text) AS text,
               CASE WHEN is_date
                    THEN date.year::DOUBLE + ('0' || date.month)::INTEGER / 13
                         + ('0' || date.day)::INTEGER / (13 * 32)
                    WHEN datatype NOT IN $not_numbers THEN try_cast(text AS DOUBLE) END AS number
        FROM dated
        """,
        {
            "date": DATE,
            "not_numbers": [f"{XSD}string", f"{XSD}boolean", f"{vocabulary.RDF}langString"],
        },
    )


def _report(triples: Triples, mentioned: Table, bookkeeping: Table, iris: Table) -> None:
    links, work = triples.links, triples.links.work
    count_left_out(
        work,
        "Imported ontologies were not fetched",
        f"SELECT min(place), '<' || object || '>' FROM {links} WHERE role = 'import' GROUP BY 2",
        advice="To use one, name its file in the same load.",
    )
    count_left_out(
        work,
        "Properties, shapes and other descriptions of the data are no entities",
        f"""
        SELECT place, '<' || iri || '>' FROM {mentioned} SEMI JOIN {bookkeeping} USING (iri)
        WHERE is_described AND NOT starts_with(iri, '{BLANK}')
        """,
    )
    is_thing = f"IN (SELECT iri FROM {iris})"
    count_left_out(
        work,
        "Notes, cross-references and other statements that relate no two things were left out",
        f"""
        SELECT place, {STATEMENT} FROM (
            SELECT place, subject, predicate FROM {links}
            WHERE role = 'note' OR role = 'same' AND NOT object {is_thing}
               OR role = 'fact' AND NOT object {is_thing} AND NOT starts_with(object, '{BLANK}')
            UNION ALL SELECT place, subject, predicate FROM {triples.literals}
            WHERE role NOT IN ('fact', 'label', 'deprecation', 'replacement'))
        WHERE subject {is_thing} OR subject NOT IN (SELECT iri FROM {mentioned})
        """,
    )
    count_left_out(
        work,
        "Statements with a blank node that has no label were left out",
        f"""
        SELECT place, {STATEMENT} FROM {links}
        WHERE {IS_EDGE} AND (
            starts_with(object, '{BLANK}') AND NOT object {is_thing} AND subject {is_thing}
            OR starts_with(subject, '{BLANK}') AND NOT subject {is_thing} AND object {is_thing})
        """,
    )
