"""Which IRIs are one entity, and which are no longer in use."""

import numpy as np

from suchlike.core.workspace import Table
from suchlike.loaders.readers.rdf.things import Things
from suchlike.loaders.readers.rdf.triples import Triples, count_left_out
from suchlike.loaders.readers.rdf.vocabulary import BLANK, DEPRECATED_KINDS, OBO, SCHEMA

# A thing as an example in the summary.
_NAMED = """coalesce('"' || {0}.label || '"', '<' || {0}.iri || '>')"""


def choose_representatives(triples: Triples, things: Things, shown: Table) -> Table:
    """A table (iri, representative, is_deprecated) of the things that are kept or merged.

    Equivalent things are one, and a deprecated term joins the one that replaces it. A deprecated
    term that nothing replaces is kept only as the parent of what is still filed under it.
    """
    work = things.iris.work
    nodes = work.table(
        f"""
        SELECT row_number() OVER (ORDER BY iri) - 1 AS node, place, iri, label,
               iri IN (FROM {_deprecated(triples)}) AS is_deprecated
        FROM {things.iris} LEFT JOIN {shown} USING (iri)
        """
    )
    groups = _connected_groups(_identities(triples, nodes))
    chosen = work.table(
        f"""
        WITH degrees AS (
            SELECT iri, count(*) AS degree
            FROM (SELECT unnest([subject, object]) AS iri FROM {things.edges})
            WHERE iri IN (SELECT iri FROM {nodes} SEMI JOIN {groups} USING (node)) GROUP BY iri
        ), merged AS (
            SELECT node, first_value(iri) OVER (
                PARTITION BY grouped
                ORDER BY is_deprecated, starts_with(iri, '{BLANK}'), label IS NULL,
                         degree DESC NULLS LAST, iri) AS representative
            FROM {nodes} JOIN {groups} USING (node) LEFT JOIN degrees USING (iri)
        )
        SELECT place, iri, label, is_deprecated, coalesce(representative, iri) AS representative
        FROM {nodes} LEFT JOIN merged USING (node)
        """
    )
    _report(chosen)
    return work.table(
        f"""
        WITH in_use AS (SELECT iri FROM {chosen} WHERE NOT is_deprecated),
        parents AS (
            SELECT object FROM {things.edges} WHERE role != 'fact' AND subject IN (FROM in_use))
        SELECT iri, representative, is_deprecated FROM {chosen}
        WHERE representative IN (
            SELECT representative FROM {chosen} WHERE NOT is_deprecated OR iri IN (FROM parents))
        """
    )


def _deprecated(triples: Triples) -> Table:
    return triples.links.work.table(
        f"""
        SELECT subject FROM {triples.literals}
        WHERE role = 'deprecation' AND lower(text) IN ('true', '1')
           OR ends_with(predicate, '#term_status') AND lower(text) IN ('deprecated', 'archaic')
        UNION SELECT subject FROM {triples.links}
        WHERE role IN ('type', 'subclass') AND object IN $kinds
           OR predicate = '{SCHEMA}supersededBy'
           OR ends_with(predicate, '#status') AND regexp_matches(object, '(?i)[/#]deprecated$')
        """,
        {"kinds": DEPRECATED_KINDS},
    )


def _identities(triples: Triples, nodes: Table) -> Table:
    """A table (one, other) of the pairs of nodes that are the same entity."""
    return nodes.work.table(
        f"""
        WITH stated AS (
            SELECT subject, object, role FROM {triples.links} WHERE role IN ('same', 'replacement')
            -- OBO files may give a replacement as text, such as "GO:0000001".
            UNION SELECT subject, if(contains(text, '/'), text, '{OBO}' || replace(text, ':', '_')),
                         role
            FROM {triples.literals} WHERE role = 'replacement'
        ), unambiguous AS (
            FROM stated QUALIFY role = 'same' OR count(*) OVER (PARTITION BY subject, role) = 1
        )
        SELECT one.node AS one, other.node AS other FROM unambiguous
        JOIN {nodes} AS one ON one.iri = subject JOIN {nodes} AS other ON other.iri = object
        WHERE role = 'same' OR one.is_deprecated
        -- A blank node has nothing but its label to be known by.
        UNION ALL SELECT node, min(node) OVER (PARTITION BY label)
        FROM {nodes} WHERE starts_with(iri, '{BLANK}')
        """
    )


def _connected_groups(pairs: Table) -> Table:
    """A table (node, grouped) that numbers the groups which some pairs join."""
    groups = pairs.work.empty("node BIGINT, grouped INTEGER")
    if len(pairs):
        from scipy.sparse import coo_array, csgraph  # slow to import, and few files need it

        ends = pairs.work.columns(f"FROM {pairs}")
        nodes, places = np.unique([ends["one"], ends["other"]], return_inverse=True)
        joins = coo_array((np.ones(len(pairs)), tuple(places.reshape(2, -1))), (len(nodes),) * 2)
        groups.append(node=nodes, grouped=csgraph.connected_components(joins, directed=False)[1])
    return groups


def _report(chosen: Table) -> None:
    pairs = f"{chosen} AS thing JOIN {chosen} AS kept ON kept.iri = thing.representative"
    thing, kept = _NAMED.format("thing"), _NAMED.format("kept")
    for what, example, condition in (
        ("Deprecated terms were left out", thing, "kept.is_deprecated"),
        (
            "Deprecated terms became other names of their replacements",
            f"{thing} || ' of ' || {kept}",
            "thing.is_deprecated AND NOT kept.is_deprecated",
        ),
        (
            "Things that are declared the same, or are blank nodes with one label, were merged",
            f"{thing} || ' into ' || {kept}",
            "NOT thing.is_deprecated AND thing.iri != kept.iri",
        ),
    ):
        query = f"SELECT thing.place, {example} FROM {pairs} WHERE {condition}"
        count_left_out(chosen.work, what, query)
