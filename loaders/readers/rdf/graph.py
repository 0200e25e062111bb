"""RDF to entities, types, a taxonomy, facts and attributes."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from suchlike.core.names import name_key
from suchlike.core.progress import Progress
from suchlike.core.workspace import Table, Workspace
from suchlike.loaders.readers.rdf.expressions import spell_out_expressions
from suchlike.loaders.readers.rdf.labels import find_labels, shown_labels
from suchlike.loaders.readers.rdf.merging import choose_representatives
from suchlike.loaders.readers.rdf.roles import assign_roles
from suchlike.loaders.readers.rdf.things import Things, find_things
from suchlike.loaders.readers.rdf.triples import (
    STATEMENT,
    count_left_out,
    nothing_usable,
    read_triples,
)
from suchlike.loaders.readers.rdf.vocabulary import BLANK, WD, WDT, local_name
from suchlike.loaders.readers.records import Records
from suchlike.store.staged import StagedSource


def read_rdf(
    paths: Sequence[Path],
    work: Workspace,
    progress: Progress,
    encoding: str = "utf-8",
    urls: Mapping[Path, str] = {},
) -> Records:
    """Read RDF files, which together are one graph.

    `urls` says where downloaded files came from, for their relative IRIs.
    """
    triples = read_triples(paths, work, progress, encoding, urls)
    with progress.stage("Sorting out types and facts"):
        spell_out_expressions(triples)
        triples = assign_roles(triples)
        labels = find_labels(triples)
        things = find_things(triples, labels)
        shown = shown_labels(labels, _classes_and_predicates(things))
        representatives = choose_representatives(triples, things, shown)
        triples.links.drop()
        triples.literals.drop()
        entities, numbers = _number_entities(representatives, shown)
        if not len(entities):
            raise nothing_usable(paths)
        predicates = _predicate_names(things, shown)
        edges = _numbered_edges(things.edges, numbers)
        facts = work.table(
            f"""
            SELECT DISTINCT entity, other, name AS predicate
            FROM {edges} JOIN {predicates} USING (predicate) WHERE role = 'fact' ORDER BY ALL
            """
        )
        values = work.table(
            f"""
            SELECT DISTINCT entity, name AS predicate, text, number
            FROM {things.values} JOIN {numbers} ON iri = subject JOIN {predicates} USING (predicate)
            WHERE NOT is_deprecated
            """
        )
        source = StagedSource(
            entities,
            aliases=_aliases(entities, numbers, things, labels, shown),
            isa=_isa(edges),
            facts=facts,
            types=_pairs(edges, "entity, other AS type", ("type", "broader")),
            subtypes=_pairs(edges, "entity AS type, other AS parent", ("subclass", "broader")),
        )
    return Records(source, values)


def _classes_and_predicates(things: Things) -> Table:
    return things.iris.work.view(
        f"""
        SELECT iri FROM {things.iris} WHERE is_class
        UNION SELECT predicate FROM {things.edges} UNION SELECT predicate FROM {things.values}
        """
    )


def _number_entities(representatives: Table, shown: Table) -> tuple[Table, Table]:
    """The entities, and a table (iri, entity, is_deprecated) that also has the merged IRIs."""
    work = shown.work
    kept = f"{representatives} LEFT JOIN {shown} USING (iri) WHERE iri = representative"
    local_names = work.mapped(f"SELECT iri FROM {kept} AND label IS NULL", local_name)
    named = work.table(
        f"""
        SELECT (row_number() OVER (ORDER BY url, name) - 1)::INTEGER AS entity, * FROM (
            SELECT iri, coalesce(label, mapped) AS name,
                   if(starts_with(iri, '{BLANK}'), NULL, iri) AS url
            FROM (FROM {kept}) LEFT JOIN {local_names} ON text = iri)
        """
    )
    keys = work.mapped(f"SELECT name FROM {named}", name_key)
    entities = work.table(
        f"""
        SELECT entity, name, mapped AS key, url FROM {named} JOIN {keys} ON text = name
        ORDER BY entity
        """
    )
    numbers = work.table(
        f"""
        SELECT thing.iri, entity, is_deprecated
        FROM {representatives} AS thing JOIN {named} AS kept ON kept.iri = representative
        """
    )
    return entities, numbers


def _aliases(entities: Table, numbers: Table, things: Things, labels: Table, shown: Table) -> Table:
    """Other labels in English or in the name's language, and local names such as SoccerPlayer."""
    work = entities.work
    judged = work.view(
        f"""
        SELECT labels.*, entity, is_deprecated,
               labels.language IN ('', coalesce(shown.language, '')) AS is_kept
        FROM {labels} AS labels JOIN {numbers} USING (iri) LEFT JOIN {shown} AS shown USING (iri)
        """
    )
    count_left_out(
        work,
        "Labels in other languages were left out",
        f"""SELECT place, '"' || label || '"@' || language FROM {judged} WHERE NOT is_kept""",
    )
    local_names = work.mapped(
        f"""
        SELECT iri FROM {things.iris} SEMI JOIN {numbers} USING (iri)
        WHERE NOT starts_with(iri, '{BLANK}') AND (
            is_class OR iri NOT IN (SELECT iri FROM {shown} UNION ALL
                                    SELECT url FROM {entities} WHERE url IS NOT NULL))
        """,
        local_name,
    )
    names = work.table(
        f"""
        SELECT entity,
               if(is_deprecated, regexp_replace(label, '(?i)^obsolete (.)', '\\1'), label) AS name
        FROM {judged} WHERE is_kept
        UNION SELECT entity, mapped FROM {local_names} JOIN {numbers} ON iri = text
        EXCEPT SELECT entity, name FROM {entities}
        """
    )
    keys = work.mapped(f"SELECT name FROM {names}", name_key)
    return work.table(
        f"""
        SELECT entity, min(name) AS name, key
        FROM (SELECT entity, name, mapped AS key FROM {names} JOIN {keys} ON text = name)
        ANTI JOIN {entities} USING (entity, key) GROUP BY entity, key ORDER BY ALL
        """
    )


def _predicate_names(things: Things, shown: Table) -> Table:
    """A table (predicate, name). A label that is a whole sentence is a description, not a name."""
    work = shown.work
    local_names = work.mapped(
        f"SELECT predicate FROM {things.edges} UNION ALL SELECT predicate FROM {things.values}",
        local_name,
    )
    return work.table(
        f"""
        WITH names AS (FROM {shown} WHERE label NOT LIKE '% % % %.')
        SELECT text AS predicate, replace(coalesce(own.label, item.label, mapped), '_', ' ') AS name
        FROM {local_names} LEFT JOIN names AS own ON own.iri = text
        -- Wikidata labels the item of a property, and not its predicate.
        LEFT JOIN names AS item ON item.iri = replace(text, '{WDT}', '{WD}')
        """
    )


def _numbered_edges(edges: Table, numbers: Table) -> Table:
    """A table (entity, other, role, predicate), without what deprecated terms say of themselves."""
    work = edges.work
    numbered = work.view(
        f"""
        WITH in_use AS (SELECT entity FROM {numbers} WHERE NOT is_deprecated)
        SELECT edge.*, one.entity, other.entity AS other FROM {edges} AS edge
        JOIN {numbers} AS one ON one.iri = subject JOIN {numbers} AS other ON other.iri = object
        WHERE NOT one.is_deprecated AND (role != 'fact' OR other.entity IN (FROM in_use))
        """
    )
    count_left_out(
        work,
        "Statements that join a thing to itself were left out",
        f"SELECT place, {STATEMENT} FROM {edges} WHERE subject = object",
    )
    return work.table(
        f"SELECT DISTINCT entity, other, role, predicate FROM {numbered} WHERE entity != other"
    )


def _pairs(edges: Table, columns: str, roles: tuple[str, str]) -> Table:
    return edges.work.table(
        f"SELECT DISTINCT {columns} FROM {edges} WHERE role IN {roles} ORDER BY ALL"
    )


def _isa(edges: Table) -> Table:
    """An instance is also in the two levels above its class, so that a footballer and a swimmer
    meet in Athlete. Higher classes say little, and would multiply the rows."""
    return edges.work.table(
        f"""
        WITH parents AS (SELECT entity AS other, other AS parent FROM {edges}
                         WHERE role = 'subclass'),
        one_up AS (SELECT DISTINCT entity, parent AS other FROM {edges} JOIN parents USING (other)
                   WHERE role = 'type'),
        two_up AS (SELECT entity, parent FROM one_up JOIN parents USING (other))
        SELECT entity, other AS concept, 1::DOUBLE AS count
        FROM (SELECT entity, other FROM {edges} WHERE role != 'fact'
              UNION FROM one_up UNION FROM two_up)
        WHERE entity != other ORDER BY ALL
        """
    )
